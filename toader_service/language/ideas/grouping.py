"""Finds the clauses that are parts of one idea: "hold up the book and threaten to bend it"."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from toader_service.engine.actions import fetching
from toader_service.engine.content.aims import SPEECH, Aim
from toader_service.engine.plan import Step
from toader_service.language.choosing.choices import Choice
from toader_service.language.data import pattern
from toader_service.language.frames.shapes import NOTHING, Deed
from toader_service.language.grounding.mentions import Discourse
from toader_service.language.ideas.aims import aim_of
from toader_service.language.model.clues import PLAIN
from toader_service.language.proposing.candidate import Asked
from toader_service.language.syntax.lexicon import UNPRINTED, Sense
from toader_service.language.syntax.mood import Request, is_accounted_for
from toader_service.language.syntax.triggers import Terms

_BLENDING = ("improvise", "talk", "show", "befriend", "intimidate", "hide", "pray", "craft")
_LASTING = ("make", "name", "mark")
_SLIGHT = (None, "play", "greet", "signal", "learn")  # beside another aim, only its trimmings


@dataclass(slots=True)
class Part:
    """A command, and the clauses that go to make it."""

    asked: Asked
    aim: Aim | None
    choices: list[Choice]
    opening: Request  # the request in the first of them


def group(choices: Sequence[Choice], commands: Sequence[Asked], talk: Discourse) -> list[Part]:
    parts: list[Part] = []
    follows = False  # the clause before is the end of the last part
    for choice in choices:
        own = list(_parts_of(choice, commands, talk))
        before = parts[-1] if follows and choice.clause.joiner not in ("", "then") else None
        follows = True
        if before and _only_goes_on(before, choice, own):
            before.choices.append(choice)
            asks = choice.chosen.kind == "question" and before.aim == "greet"
            before.aim = "ask" if asks else before.aim
        elif before and len(own) == 1 and _blend(before, own[0], talk):
            parts[-1] = _blended(before, own[0])
        else:
            needless = before and own and own[0].aim and _takes_what_we_have(before, talk)
            parts[len(parts) - bool(needless) :] = own
            follows = bool(own)
    return parts


def _parts_of(choice: Choice, commands: Sequence[Asked], talk: Discourse) -> Iterator[Part]:
    chosen = choice.chosen.asked
    own = [asked for asked in commands if chosen and asked.request is chosen.request]
    for asked in own or _harmless_reading(choice, talk):
        yield Part(asked, aim_of(asked, choice.opinion, talk), [choice], asked.request)


def _harmless_reading(choice: Choice, talk: Discourse) -> list[Asked]:
    """A deed that was withheld as a guess can still be attempted, since no attempt does harm."""
    opinion = choice.opinion
    if not (choice.withheld and opinion and opinion.aims[PLAIN] < 0.5):
        return []
    if max(opinion.aims, key=opinion.aims.__getitem__) == "hurt":
        return []
    spoken = sum(opinion.aims[aim] for aim in SPEECH) > 0.5
    step = Step("improvise", word=UNPRINTED, manner="flourish")
    target = talk.find(opinion.span("target"), "talk" if spoken else "")
    deed = Deed(step, target if target.things else NOTHING)
    literal = choice.candidates[0].asked
    said = literal.request.said if literal else ""
    return [Asked(Request(Sense("improvise"), (), said=said), deed, Terms())]


def _only_goes_on(before: Part, choice: Choice, own: list[Part]) -> bool:
    """It is more of the speech, another material, or a flourish that asks for nothing."""
    clause, opinion = choice.clause, choice.opinion
    if before.aim == "make" and choice.chosen.source == "noun":
        return True
    if before.aim in SPEECH:
        spans = opinion and not opinion.span("deed") and opinion.span("speech")
        if pattern("more_speech").match(clause.text) or 2 * len(spans or ()) > len(clause.words):
            return not choice.chosen.lasts
        direct = before.choices[0].chosen.source == "wording"
        if not choice.chosen.acts and (direct or choice.chosen.kind == "question"):
            return direct or before.aim in ("ask", "greet")
    guessed = choice.chosen.by_model and not any(part.aim for part in own)
    guessed = guessed and choice.chosen.kind == "command" and choice.candidates[0].asked is None
    idle = guessed or not (own or choice.chosen.acts or choice.withheld == "unsure")
    return idle and before.aim is not None and clause.joiner in ("and", "but", "or", ":")


def _blend(before: Part, part: Part, talk: Discourse) -> bool:
    both = (before, part)
    deeds = [each.asked.deed for each in both]
    aims = {each.aim for each in both}.difference(_SLIGHT)
    hearers = {t.id for t in (deed.target.thing for deed in deeds) if t and t.is_creature}
    return (
        all(
            each.asked.verb in _BLENDING and (each.aim or each.asked.verb == "show")
            for each in both
        )
        and not all(is_accounted_for(each.opening, talk.scene) for each in both)
        and not (len(aims) > 1 and aims.intersection(_LASTING))
        and not any(deed.target.absent or (deed.step.topic and "ask" in aims) for deed in deeds)
        and not part.asked.terms.provided
        and len(hearers) < 2
    )


def _blended(before: Part, part: Part) -> Part:
    """The weightier gives the step, and the other's thing is kept where there is room."""
    opinion = part.choices[0].opinion

    def weight(each: Part) -> tuple[bool, float]:
        odds = opinion.aims_of_reply[each.aim] if opinion and each.aim else 0
        return each.aim not in _SLIGHT, odds

    main, minor = sorted((part, before), key=weight, reverse=True)
    deed, extra = main.asked.deed, minor.asked.deed.target
    if extra.thing and extra.thing is not deed.target.thing:
        if not deed.target.things and (extra.thing.is_creature or main.aim not in SPEECH):
            deed = replace(deed, target=extra)
        elif not deed.other.things:
            deed = replace(deed, other=extra)
    asked = replace(main.asked, deed=deed, terms=before.asked.terms)
    return Part(asked, main.aim, before.choices + part.choices, before.opening)


def _takes_what_we_have(part: Part, talk: Discourse) -> bool:
    """As in "take the bandages and wrap up", when they are in the pack."""
    thing = part.asked.deed.target.thing
    held = thing is not None and fetching.is_carried(talk.scene.world, thing)
    return held and part.asked.verb == "take"
