"""A reply and what is in view, made into a reading. `docs/language.md` describes the stages."""

from dataclasses import replace

from toader_service.engine.events import Refusal
from toader_service.engine.plan import MAX_STEPS, Step
from toader_service.language.choosing import rereading
from toader_service.language.choosing.case import NOTHING_ASKED, Case, hear
from toader_service.language.frames import evidence
from toader_service.language.frames.draft import Asked, Draft
from toader_service.language.frames.steps import settle
from toader_service.language.model.opinion import Adviser
from toader_service.language.reading import Reading
from toader_service.language.scene import Scene
from toader_service.language.syntax.lexicon import UNPRINTED

LONGEST_REPLY = 2000
_DOUBTFUL = evidence.COMMAND + 0.3


def interpret(text: str, scene: Scene, adviser: Adviser | None = None) -> Reading:
    if len(text) > LONGEST_REPLY:
        return Reading("chatter", reason=f"longer than {LONGEST_REPLY:,} characters")
    case = hear(text, scene)
    opinion = adviser.consider(case.words) if adviser and not rereading.is_clear(case) else None
    if opinion is None:
        return _reading(case)
    reading = _reading(rereading.reread(case, opinion))
    return replace(reading, spiteful=rereading.is_spiteful(case, opinion))


def _reading(case: Case) -> Reading:
    if case.weight == NOTHING_ASKED:
        return Reading("chatter", reason="it asks for nothing")
    if case.weight < evidence.COMMAND:
        return Reading("chatter", reason="it reads as talk, not as a command")
    reading = _command(case.asked, case.draft) if case.asked else Reading("standing")
    wishes = tuple(case.draft.wishes)
    return replace(reading, standing=case.standing, wishes=wishes, doubtful=case.weight < _DOUBTFUL)


def _command(asked: tuple[Asked, ...], draft: Draft) -> Reading:
    """Whatever can't be meant here is passed over, unless there is nothing else."""
    scene = draft.talk.scene
    real = [one for one in asked if one.deed.is_real]
    kept = real[:MAX_STEPS] or [asked[0]]
    steps: list[Step] = []
    for one in kept:
        for step in _steps(one, draft):
            if step not in steps[-1:] or step.verb == "move":
                steps.append(step)
    first = steps[0]
    if real:
        refusal = scene.vet(first)
    else:
        reason = "wishful" if kept[0].deed.wishful else "not_here"
        refusal = Refusal(reason, first, scene.world.lead, instead=Step("search"))
    obvious = len(kept) == len(asked) and all(map(_is_obvious, kept))
    return Reading("command", tuple(steps[:MAX_STEPS]), refusal=refusal, obvious=obvious)


def _steps(asked: Asked, draft: Draft) -> tuple[Step, ...]:
    if asked.deed.step.verb == "continue":
        return draft.talk.scene.world.state.pending or (Step("explore"),)
    step, source = settle(asked.deed, draft.talk), asked.deed.other.thing
    if step.verb == "take" and step.every and source and "container" in source.props:
        opening = () if "open" in source.props else (Step("open", source.id),)
        return (*opening, step)
    until = asked.terms.until
    if until and until.what == "night" and step.verb in ("wait", "rest"):
        hour = "morning" if until.negated else "night"
        return (replace(step, topic=hour if step.verb == "wait" else "long"),)
    return (replace(step, until=until) if until else step,)


def _is_obvious(asked: Asked) -> bool:
    deed, sense = asked.deed, asked.request.sense
    guessed = deed.target.loose or deed.other.loose or "late" in asked.request.leads
    in_own_words = deed.step.verb == "improvise" and sense.word not in ("", UNPRINTED)
    plain = (deed.step.verb, "go", "walk", "pick", "ask")
    return not guessed and (in_own_words or sense.word.partition(" ")[0] in plain)
