"""Which aim a command has, if it has one beyond its verb's."""

from functools import cache
from re import Pattern

from toader_service.engine.actions import dispatch
from toader_service.engine.content.aims import AIMS, DEEDS, SPEECH, Aim
from toader_service.engine.plan import Step
from toader_service.english.categories import forms
from toader_service.language.data import Words, compile_pattern, listed, meanings, pattern, table
from toader_service.language.frames.risks import innocent_victim
from toader_service.language.frames.shapes import Deed
from toader_service.language.frames.steps import steps_for
from toader_service.language.grounding.mentions import Discourse
from toader_service.language.model.clues import PLAIN
from toader_service.language.model.opinion import Opinion
from toader_service.language.proposing.candidate import Asked
from toader_service.language.scene import Scene
from toader_service.language.syntax.mood import Request, is_plain
from toader_service.language.syntax.triggers import Terms

_HINT = 0.35  # what a listed verb adds to the odds on its aim
_SURELY_MORE = 0.8  # the odds that an ordinary verb needs, to be given an aim
MAYBE_MORE = 0.65  # the odds on a plain deed, below which a far-fetched one is taken as an idea
_LIKELY = 0.45  # below these odds, a deed that has no hint and no purpose is only play

_TRICKS: tuple[Aim, ...] = ("hinder", "distract", "lure", "frighten", "deceive")
_ASKING: tuple[Aim, ...] = ("ask", "request", "offer", "challenge", "recruit")
# The aims that each verb can have. One that is not here has none.
_POSSIBLE: dict[str, tuple[Aim, ...]] = {
    **dict.fromkeys(("improvise", "befriend", "intimidate", "show"), AIMS),
    **dict.fromkeys(("craft", "put", "use", "defend"), DEEDS),
    **dict.fromkeys(("drop", "light", "break", "push", "open", "close"), _TRICKS),
    **dict.fromkeys(("pull", "take", "steal", "remove"), (*_TRICKS, "obtain", "mend")),
    **dict.fromkeys(("move", "climb", "unlock"), ("get_past", "hide", "play", "deceive")),
    **dict.fromkeys(("eat", "drink", "look", "search"), ("learn", "compete", "play")),
    "read": (*_TRICKS, "win_over", "play"),
    "talk": (*SPEECH, "recruit", "signal", "name"),
    "give": (*_TRICKS, "offer", "name", "win_over"),
    "sell": ("offer",),
    "throw": (*_TRICKS, "play", "signal", "obtain"),
    "wear": ("hide", "deceive", "protect", "frighten", "make"),
    "hide": ("hide", "deceive", "get_past"),
    "grapple": ("hinder", "compete", "play", "win_over"),
    "pray": ("play",),
}
_AS_SPEECH: dict[str, Aim] = {
    "deceive": "tell", "frighten": "threaten", "win_over": "flatter", "compete": "challenge",
    "learn": "ask", "hide": "tell", "obtain": "request", "get_past": "request",
}  # fmt: skip
_NEVER_FIGURATIVE = ("improvise", "talk", "craft", "order", "continue", "again", "flee", "heal")
_THEIR_OWN: dict[str, Aim] = {"befriend": "win_over", "intimidate": "frighten"}
_OWN_AIMS: dict[str, tuple[Aim, ...]] = {
    "befriend": ("win_over", "recruit"),
    "intimidate": ("frighten", "threaten"),
    "hide": ("hide",),
    "defend": ("protect",),
}
_VAGUE = ("tell", "say", "talk", "speak", "chat", "ask", "make", "inform", "explain", "announce")


def aim_of(asked: Asked, opinion: Opinion | None, talk: Discourse) -> Aim | None:
    deed, sense, scene = asked.deed, asked.request.sense, talk.scene
    if (
        sense.own
        or deed.wishful
        or (deed.step.verb not in _POSSIBLE and not is_figurative(asked, opinion, scene))
    ):
        return None
    hinted = _hinted(asked, scene)
    if deed.step.verb == "give" and pattern("in_exchange").search(asked.request.said):
        return "offer"
    if deed.actor and not scene.is_ally(deed.actor.thing):
        return "request" if opinion and not is_bare(asked.request, scene) else None
    if (
        deed.step.verb == "talk"
        and deed.step.topic
        and sense.verb in ("buy", "take", "rest", "wait")
    ):
        return None  # "rent a room"
    if hinted == "name" or sense.word in ("become", "turn into"):
        return hinted or "play"
    if deed.step.verb in ("improvise", "craft", "talk"):
        if opinion:
            return _best(asked, opinion, hinted)
        return (
            hinted
            or aim_of_purpose(f"{asked.request.said} {deed.step.reason}")
            or _by_verb(deed.step)
        )
    if opinion is None or is_plain(asked.request, scene) or deed.actor or _is_a_hurling(deed):
        return None
    step = steps_for(deed, Terms(), talk)[0]
    unsuited = dispatch.is_unsuited(scene.world, step)
    if unsuited or is_figurative(asked, opinion, scene):
        social = _POSSIBLE.get(step.verb) is AIMS or bool(opinion.span("speech"))
        best = _best(asked, opinion, hinted, AIMS if social else DEEDS)
        return best or ("play" if unsuited or _is_far_fetched(asked, scene) else None)
    return _best(asked, opinion, hinted) if _has_more(asked, opinion, hinted, scene) else None


def is_figurative(asked: Asked, opinion: Opinion | None, scene: Scene) -> bool:
    """The reply is an idea, and this verb is only the nearest to "slap", "launch" or "dunk"."""
    deed, step, word = asked.deed, asked.deed.step, asked.request.sense.word
    if opinion is None or step.verb in _NEVER_FIGURATIVE or _is_a_hurling(deed):
        return False
    far_fetched = _is_far_fetched(asked, scene)
    if opinion.aims[PLAIN] > (MAYBE_MORE if far_fetched else 1 - _SURELY_MORE):
        return False
    if far_fetched:
        return True
    thing, mark = deed.target.thing, deed.other.thing
    at_a_creature = thing if step.verb == "attack" else mark if step.verb == "throw" else None
    if at_a_creature and at_a_creature.is_creature and thing is not scene.world.lead:
        return bool(step.reason)
    going = step.place or step.landmark or step.direction or (thing and thing.leads_to)
    if (going and step.verb == "move") or (step.topic and step.verb in ("cast", "sell")):
        return False
    plainly = word in (step.verb, *listed("plain_verbs")) and deed.target.named
    return not (plainly and not deed.target.loose) and not is_bare(asked.request, scene)


def _is_a_hurling(deed: Deed) -> bool:
    """To throw one creature at another has rules of its own, whatever it is hoped to do."""
    both = (deed.target.thing, deed.other.thing)
    return deed.step.verb == "throw" and all(one and one.is_creature for one in both)


def _is_far_fetched(asked: Asked, scene: Scene) -> bool:
    """Taken at its verb, it needs what is not here, or a spell or a victim that it never names."""
    deed, sense = asked.deed, asked.request.sense
    if sense.word in (sense.verb, *listed("plain_verbs")):
        return False
    victim = innocent_victim(deed, scene.world)
    unnamed = victim is not None and not any(
        scene.calls(word, victim) > 0.5 or word in ("him", "her", "them")
        for word in asked.request.rest
    )
    no_spell = deed.step.verb == "cast" and not deed.step.topic
    return deed.absent or no_spell or (unnamed and len(asked.request.rest) > 1)


def is_the_verbs_own(aim: Aim, verb: str) -> bool:
    return aim in _OWN_AIMS.get(verb, ())


def is_bare(request: Request, scene: Scene) -> bool:
    """A listed verb, with nothing after it but small words and what things here are called."""
    small = listed("determiners", "prepositions", "compass", "plain_words", "surroundings")
    listed_verb = bool(request.sense.word) and request.sense.variant != "guessed"
    return listed_verb and all(word in small or scene.weight(word) > 0.5 for word in request.rest)


def _by_verb(step: Step) -> Aim | None:
    if step.verb == "talk":
        return "greet"
    return "play" if step.manner in ("flourish", "magic") else None


def _best(
    asked: Asked, opinion: Opinion, hinted: Aim | None, possible: tuple[Aim, ...] = ()
) -> Aim | None:
    step, word = asked.deed.step, asked.request.sense.word
    possible = possible or (_ASKING if word == "ask" else _POSSIBLE.get(step.verb, DEEDS))
    aimed = max(1 - opinion.aims[PLAIN], 1 - _SURELY_MORE)  # Below this the odds are noise.
    odds: dict[str, float] = {aim: opinion.aims[aim] / aimed for aim in AIMS}
    clause = " ".join(word for word, _ in opinion.spans)
    if step.verb == "talk" and not hinted:
        hinted = _as_aim(first_fitting("speech", clause))
    if hinted:
        odds["play"] /= 3  # It is what the model says of whatever it cannot place.
        odds[hinted] += _HINT / (4 if word in _VAGUE and hinted != "make" else 1)
    for deed, speech in _AS_SPEECH.items() if step.verb == "talk" else ():
        odds[speech] += opinion.aims[deed] / aimed
    for aim, evidence in _patterns("evidence"):
        if aim != hinted and not evidence.search(clause):
            odds[aim] *= odds[aim] ** 2  # It then takes near certainty.
    if purpose := aim_of_purpose(clause):
        odds[purpose] += _HINT
    if pattern("so_that").search(step.reason):
        odds["play"] = 0  # What is done to some end is not done for its own sake.
    best = max(possible, key=odds.__getitem__)
    if step.verb == "craft":
        return best if odds[best] * aimed > opinion.aims[PLAIN] or best == hinted else None
    if step.verb == "talk" or odds[best] >= _LIKELY or best == hinted:
        return best
    if step.reason and odds[best] >= _LIKELY / 2:
        return best
    return "play" if step.verb == "improvise" else _THEIR_OWN.get(step.verb)


def _has_more(asked: Asked, opinion: Opinion, hinted: Aim | None, scene: Scene) -> bool:
    """Whether an ordinary verb is meant for more than it does by itself."""
    deed, mark = asked.deed, asked.deed.other.thing
    step, thing = deed.step, deed.target.thing
    if step.verb == "throw" and not step.reason and mark and mark.is_creature:
        return False
    if deed.target.every:
        return False
    if step.topic or step.place or step.direction or step.landmark:
        return False
    if step.verb in _THEIR_OWN and thing and thing.side != "party":
        return True
    if (hinted == "hinder" and step.verb == "grapple") or aim_of_purpose(step.reason):
        return True
    if is_bare(asked.request, scene) and not step.reason:
        return False
    return opinion.aims[PLAIN] < (_SURELY_MORE if step.reason else 1 - _SURELY_MORE)


def _hinted(asked: Asked, scene: Scene) -> Aim | None:
    word, said, thing = asked.request.sense.word, asked.request.said, asked.deed.target.thing
    aims = meanings("ideas", "aims")
    found = aims.get(word) or aims.get(said.partition(" ")[0])
    ours = thing is not None and (not thing.is_creature or scene.is_ally(thing))
    if word == "call" and ours and asked.deed.step.speech:
        found = "name"
    elif asked.deed.step.verb == "talk":
        found = first_fitting("speech", said) if word in ("", *_VAGUE) and word != "ask" else found
        found = found or aims.get(word) or ("tell" if asked.deed.step.speech else None)
    return _as_aim(found)


def aim_of_purpose(text: str) -> Aim | None:
    """The aim that a stated end suggests: "so he thinks…", "until it slips"."""
    opened = pattern("to_an_end").search(text)
    found = opened and first_fitting("purposes", text[opened.start() :])
    return _as_aim(found)


def _as_aim(name: str | None) -> Aim | None:
    return next((aim for aim in AIMS if aim == name), None)


def style_of(section: str, words: Words) -> str:
    """The sort that the earliest telling word belongs to."""
    sorts = meanings("ideas", section)
    return next((sorts[f] for word in words for f in sorted(forms(word)) if f in sorts), "")


def first_fitting(section: str, text: str) -> str:
    return next((name for name, pattern in _patterns(section) if pattern.search(text)), "")


@cache
def _patterns(section: str) -> list[tuple[str, Pattern[str]]]:
    return [(name, compile_pattern(source)) for name, source in table("ideas")[section].items()]
