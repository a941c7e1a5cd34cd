"""Harmless readings of a clause that would otherwise go unanswered: an attempt, or speech."""

from collections.abc import Sequence
from dataclasses import replace

from toader_service.engine.plan import Step
from toader_service.engine.state import Thing
from toader_service.language.choosing.choices import Choice
from toader_service.language.data import Words, listed
from toader_service.language.frames.shapes import NOTHING, Deed
from toader_service.language.grounding.mentions import Discourse, Mention
from toader_service.language.ideas.aims import MAYBE_MORE, first_fitting
from toader_service.language.model.clues import PLAIN
from toader_service.language.proposing.candidate import Asked
from toader_service.language.scene import Scene
from toader_service.language.syntax.lexicon import UNPRINTED, Sense
from toader_service.language.syntax.mood import Request
from toader_service.language.syntax.triggers import Terms

_SURE = 0.85
_SECOND_PERSON = frozenset({"you", "your", "yourself"})


def harmless_reading(choice: Choice, talk: Discourse) -> list[Asked]:
    """A deed whose every reading was vetoed can still be attempted, since no attempt does harm."""
    opinion = choice.opinion
    if opinion is None or choice.chosen.acts or opinion.aims[PLAIN] >= MAYBE_MORE:
        return []
    unread = min(choice.acting, opinion.kinds["command"]) > _SURE
    if not (choice.withheld or unread) or max(opinion.aims, key=opinion.aims.__getitem__) == "hurt":
        return []
    target, literal = talk.find(opinion.span("target")), choice.candidates[0].asked
    step = Step("improvise", word=UNPRINTED, manner="flourish")
    request = Request(Sense("improvise"), (), said=literal.request.said if literal else "")
    return [Asked(request, Deed(step, target if target.things else NOTHING), Terms())]


def speech_reading(choice: Choice, choices: Sequence[Choice], talk: Discourse) -> Asked | None:
    """A remark is speech if it is made to somebody here: "uncle, it need not be good"."""
    opinion, words = choice.opinion, choice.clause.words
    if opinion is None or choice.withheld or opinion.span("deed"):
        return None
    naming = first_fitting("speech", choice.clause.text) == "name"
    spoken = len(opinion.span("speech")) >= max(3, len(words) / 2)
    if not (naming or (spoken and opinion.verbs["talk"] >= _SURE)):
        return None
    if naming or not _SECOND_PERSON.isdisjoint(words):
        hearer = _named((*words, *(w for c in choices for w in c.clause.words)), talk.scene)
    else:  # "the fox is hungry" is about the fox, and not to it
        about = not listed("finite_verbs").isdisjoint(words[1:2])
        hearer = None if about else _named(opinion.span("target")[:1], talk.scene)
    if hearer is None or (naming and not talk.scene.is_ally(hearer)):
        return None
    to_them = Mention((hearer,), hearer.kind.id, named=True)
    return Asked(Request(Sense("talk"), ()), Deed(Step("talk"), to_them), Terms())


def to_the_hearer(asked: Asked) -> Asked:
    """Whoever is called by name and then talked to is not being told to talk."""
    deed = asked.deed
    if deed.step.verb != "talk" or asked.request.sense.word or not deed.actor:
        return asked
    return replace(asked, deed=replace(deed, target=deed.actor, actor=None))


def _named(words: Words, scene: Scene) -> Thing | None:
    present = [who for who in scene.at_hand if who.is_creature and who is not scene.world.lead]
    return next((who for word in words for who in present if scene.calls(word, who) >= 0.9), None)
