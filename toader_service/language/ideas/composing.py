"""Makes the steps of each part of a reply, with its idea."""

from dataclasses import replace
from itertools import accumulate

from toader_service.engine.content.aims import Aim
from toader_service.engine.plan import Step
from toader_service.engine.scripts import reactions
from toader_service.engine.scripts.goals import is_open
from toader_service.language.data import Words, listed
from toader_service.language.frames.steps import steps_for
from toader_service.language.grounding.mentions import Discourse
from toader_service.language.ideas.aims import is_the_verbs_own
from toader_service.language.ideas.grouping import Part, is_said_outright
from toader_service.language.ideas.particulars import Said, with_idea
from toader_service.language.ideas.retelling import Retelling
from toader_service.language.scene import Scene
from toader_service.language.syntax.lexicon import UNPRINTED
from toader_service.language.syntax.segments import Segments
from toader_service.language.text import tidy

_GREETING = 6  # words, at most, in "go and talk to the merchant"


def steps_of(
    part: Part, segments: Segments, retelling: Retelling, talk: Discourse
) -> tuple[Step, ...]:
    steps = steps_for(part.asked.deed, part.asked.terms, talk)
    if part.aim is None or len(steps) != 1:
        return steps
    said = _said(part, segments, retelling, talk.scene)
    step = replace(steps[0], until=None, every=False, sort=None) if steps[0].target else steps[0]
    step = _with_idea(step, part.aim, said, talk)
    mimed = steps[0].sought is not None and step.sought is None and step.verb != "talk"
    figurative = part.figurative and not is_the_verbs_own(part.aim, step.verb)
    if step.idea and (figurative or mimed) and not _is_scripted(step, talk.scene):
        step = replace(step, verb="improvise", word=UNPRINTED, topic=None, direction=None)
    return (talk.scene.details.attach(step),)


def _is_scripted(step: Step, scene: Scene) -> bool:
    """Whether the author has an answer to this very verb."""
    things = filter(None, map(scene.thing, (step.target, step.other)))
    scripts = (script for thing in things for script in reactions.of(scene.world, thing))
    return any(step.verb in script.on and not script.using for script in scripts)


def _said(part: Part, segments: Segments, retelling: Retelling, scene: Scene) -> Said:
    first, last = part.choices[0], part.choices[-1]
    lengths = accumulate((len(clause.words) for clause in segments.clauses), initial=0)
    starts = {id(clause): at for clause, at in zip(segments.clauses, lengths, strict=False)}
    begin, end = starts[id(first.clause)], starts[id(last.clause)] + len(last.clause.words)
    verb_at = _find_verb(part)
    if is_said_outright(part):
        speech = retelling.speech(begin, end)
        mark = "?" if part.aim == "ask" else "."
        told, words = speech and f"say, “{speech}{mark}”", ("say", *segments.words[begin:end])
    else:
        told = "" if verb_at is None else retelling.deed(begin + verb_at, end)
        words = segments.words[begin + (verb_at or 0) : end]
        who = part.opening.deed.actor and part.opening.deed.actor.thing
        if told and who and not scene.is_ally(who) and words[0] not in listed("getting_to"):
            told = f"ask {'' if who.kind.grammar == 'proper' else 'the '}{who.kind.name} to {told}"
    quoted = tidy.words_of(" ".join(segments.speeches))
    spelt = tuple(w for word in words for w in (quoted if word == tidy.SPEECH else (word,)))
    return Said(
        spelt,
        told,
        retelling.speech(begin, end),
        first.opinion.stretch("speech") if first.opinion else (),
    )


def _find_verb(part: Part) -> int | None:
    words, opinion = part.choices[0].clause.words, part.choices[0].opinion
    said: Words = tuple(part.opening.request.said.split())
    if said[1:] and words[1 - len(said) :] == said[1:] and len(said) <= len(words):
        return len(words) - len(said)
    guesses = (*said[:1], *(opinion.span("deed")[:1] if opinion else ()))
    return next((words.index(word) for word in guesses if word in words), None)


def _with_idea(step: Step, aim: Aim, said: Said, talk: Discourse) -> Step:
    asked = talk.scene.thing(step.target)
    if step.task and asked and asked.side != "party":
        return with_idea(step, "request", said, talk.scene)
    if step.task:
        said = replace(said, told="") if said.words[0] in listed("getting_to") else said
        return replace(step, task=with_idea(step.task, aim, said, talk.scene))
    full = with_idea(step, aim, said, talk.scene)
    who = talk.scene.world.state.things.get(step.target or "")
    by_topic = who and full.topic and step.speech.startswith("about ")
    plain_talk = (not step.speech and len(said.words) <= _GREETING) or (
        who and by_topic and is_open(talk.scene.world, who, step.topic)
    )
    return step if step.verb == "talk" and aim in ("greet", "ask") and plain_talk else full
