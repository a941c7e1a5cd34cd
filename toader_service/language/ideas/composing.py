"""Gives each command its idea. Clauses that are parts of one idea become one step."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from toader_service.engine.content.aims import SPEECH, Aim
from toader_service.engine.plan import Step
from toader_service.engine.scripts.goals import is_open
from toader_service.language.choosing.choices import Choice
from toader_service.language.data import Words, pattern
from toader_service.language.frames.steps import steps_for
from toader_service.language.grounding.mentions import Discourse
from toader_service.language.ideas.aims import aim_of
from toader_service.language.ideas.particulars import Said, with_idea
from toader_service.language.ideas.retelling import Retelling
from toader_service.language.proposing.candidate import Asked
from toader_service.language.syntax.segments import Segments
from toader_service.language.text import tidy

_BLENDING = ("improvise", "talk", "show", "befriend", "intimidate", "hide")
_STANDING_ALONE = ("make", "name", "mark")
_SLIGHT = ("play", "greet", "signal", "learn")  # beside another aim, these are only its trimmings


@dataclass(slots=True)
class Part:
    """A command, with the clauses from `first` to `last` that go to make it."""

    asked: Asked
    aim: Aim | None
    first: Choice
    last: Choice
    opening: Asked  # the request in `first`
    steps: tuple[Step, ...] = ()


def compose(
    text: str, segments: Segments, choices: list[Choice], commands: list[Asked], talk: Discourse
) -> tuple[list[Part], list[Choice]]:
    """The parts, and the choices that are not inside somebody's speech."""
    parts: list[Part] = []
    for asked in commands:
        choice = next(c for c in choices if c.chosen.asked and _is_from(c.chosen.asked, asked))
        part = Part(asked, aim_of(asked, choice.opinion, talk.scene), choice, choice, asked)
        if parts and _is_more_speech(parts[-1], part, choices):
            parts[-1].last = choice
        elif parts and _blends(parts[-1], part, choices):
            parts[-1] = _blended(parts[-1], part)
        else:
            parts.append(part)
    spoken = [choice for part in parts for choice in _rest_of_speech(part, choices)]
    retelling = Retelling(text, segments.words, talk.scene)
    for part in parts:
        part.steps = steps_for(part.asked.deed, part.asked.terms, talk)
        if part.aim and len(part.steps) == 1 and part.asked.deed.step.verb != "continue":
            said = _said(part, segments, retelling)
            part.steps = (_with_idea(part.steps[0], part.aim, said, talk),)
    return parts, [choice for choice in choices if all(choice is not one for one in spoken)]


def _is_from(chosen: Asked, command: Asked) -> bool:
    return chosen.request is command.request


def _is_more_speech(before: Part, part: Part, choices: Sequence[Choice]) -> bool:
    """ "Tell him I am the inspector, and must take three oranges" takes none."""
    clause, opinion = part.first.clause, part.first.opinion
    if before.aim not in SPEECH or not clause.joiner or clause.joiner == "then":
        return False
    if _index(choices, part.first) != _index(choices, before.last) + 1:
        return False
    if opinion and 2 * len(opinion.span("speech")) > len(clause.words) + 2:
        return not opinion.span("deed")
    return bool(pattern("more_speech").match(clause.text))


def _blends(before: Part, part: Part, choices: Sequence[Choice]) -> bool:
    both = (before, part)
    if not all(p.aim and p.aim not in _STANDING_ALONE and p.asked.verb in _BLENDING for p in both):
        return False
    things = [p.asked.deed.target.thing for p in both]
    hearers = {thing.id for thing in things if thing and thing.is_creature}
    next_to = _index(choices, part.first) == _index(choices, before.last) + 1
    tied = part.first.clause.joiner not in ("", "then") and not part.asked.terms.provided
    topics = any(p.asked.deed.step.topic and p.aim == "ask" for p in both)
    return next_to and tied and len(hearers) < 2 and not topics


def _blended(before: Part, part: Part) -> Part:
    """The weightier gives the step, and the other's things are kept where there is room."""
    goes_on_speaking = before.aim in SPEECH and before.aim != "greet"
    first_leads = part.aim in _SLIGHT or (
        goes_on_speaking and part.aim not in ("threaten", "offer")
    )
    main, minor = (before, part) if first_leads else (part, before)
    deed, extra = main.asked.deed, minor.asked.deed.target
    if extra.thing and extra.thing is not deed.target.thing:
        if not deed.target.things and (extra.thing.is_creature or main.aim not in SPEECH):
            deed = replace(deed, target=extra)
        elif not deed.other.things:
            deed = replace(deed, other=extra)
    asked = replace(main.asked, deed=deed, terms=before.asked.terms)
    return Part(asked, main.aim, before.first, part.last, before.opening)


def _rest_of_speech(part: Part, choices: Sequence[Choice]) -> Iterator[Choice]:
    """What follows speech in the same sentence, and asks for nothing, is more of the speech."""
    for choice in choices[_index(choices, part.last) + 1 :] if part.aim in SPEECH else ():
        joiner = choice.clause.joiner
        asks = choice.chosen.kind == "question" and part.aim in ("ask", "greet")
        direct = part.first.chosen.source == "wording"
        if choice.chosen.acts or not (joiner in ("and", "but", "or", ":") or asks or direct):
            return
        part.last, part.aim = choice, "ask" if asks else part.aim
        yield choice


def _index(choices: Sequence[Choice], choice: Choice) -> int:
    return next(at for at, one in enumerate(choices) if one is choice)


def _said(part: Part, segments: Segments, retelling: Retelling) -> Said:
    lengths = accumulate((len(clause.words) for clause in segments.clauses), initial=0)
    starts = {id(clause): at for clause, at in zip(segments.clauses, lengths, strict=False)}
    begin = starts[id(part.first.clause)]
    end = starts[id(part.last.clause)] + len(part.last.clause.words)
    verb_at = _find_verb(part)
    if part.first.chosen.source == "wording":  # It was said straight to somebody.
        speech = retelling.speech(begin, end)
        mark = "?" if part.aim == "ask" else "."
        told, words = speech and f"say, “{speech}{mark}”", ("say", *segments.words[begin:end])
    else:
        told = "" if verb_at is None else retelling.deed(begin + verb_at, end)
        words = segments.words[begin + (verb_at or 0) : end]
    quoted = tidy.words_of(" ".join(segments.speeches))
    spelt = tuple(w for word in words for w in (quoted if word == tidy.SPEECH else (word,)))
    opinion = part.first.opinion
    return Said(spelt, told, opinion.stretch("speech") if opinion else ())


def _find_verb(part: Part) -> int | None:
    words, opinion = part.first.clause.words, part.first.opinion
    said: Words = tuple(part.opening.request.said.split())
    if said[1:] and words[1 - len(said) :] == said[1:] and len(said) <= len(words):
        return len(words) - len(said)
    guesses = (*said[:1], *(opinion.span("deed")[:1] if opinion else ()))
    return next((words.index(word) for word in guesses if word in words), None)


def _with_idea(step: Step, aim: Aim, said: Said, talk: Discourse) -> Step:
    if step.task:
        return replace(step, task=with_idea(step.task, aim, said, talk.scene))
    full = with_idea(step, aim, said, talk.scene)
    who = talk.scene.world.state.things.get(step.target or "")
    by_topic = who and full.topic and step.speech.startswith("about ")
    plain_talk = not step.speech or (
        who and by_topic and is_open(talk.scene.world, who, step.topic)
    )
    return step if step.verb == "talk" and aim in ("greet", "ask") and plain_talk else full
