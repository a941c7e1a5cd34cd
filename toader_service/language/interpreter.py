"""A reply and what is in view, made into a reading. `docs/language.md` describes the stages."""

from collections.abc import Iterable
from dataclasses import replace

from toader_service.engine.events import Refusal
from toader_service.engine.plan import MAX_STEPS, Manner, Repeal, Step, Withheld
from toader_service.language.choosing import scorer
from toader_service.language.choosing.choices import Choice, choose
from toader_service.language.data import pattern
from toader_service.language.frames import orders
from toader_service.language.grounding.mentions import Discourse
from toader_service.language.ideas.composing import steps_of
from toader_service.language.ideas.grouping import Part, group
from toader_service.language.ideas.retelling import Retelling
from toader_service.language.model.opinion import Adviser
from toader_service.language.proposing.candidate import Asked
from toader_service.language.proposing.context import Context
from toader_service.language.questions.asking import find_questions
from toader_service.language.reading import Reading
from toader_service.language.scene import Scene
from toader_service.language.syntax.lexicon import UNPRINTED
from toader_service.language.syntax.mood import find_request, is_plain
from toader_service.language.syntax.segments import Segments, segment
from toader_service.language.text.clauses import Clause

LONGEST_REPLY = 2000
MAX_STANDING = 8
_DOUBTFUL = 0.75  # odds that it asks for something, below which the operator may want to look
_SPITEFUL = 0.7  # odds on griefing
_FEW_WORDS = 2


def interpret(text: str, scene: Scene, adviser: Adviser | None = None) -> Reading:
    if len(text) > LONGEST_REPLY:
        return Reading("chatter", reason=f"longer than {LONGEST_REPLY:,} characters")
    segments = segment(text, scene)
    opinions = (
        adviser.consider(segments.clauses) if adviser and needs_advice(segments, scene) else None
    )
    context = context_for(segments, scene)
    choices = list(choose(segments, context, opinions, scorer.shipped()))
    possible = [asked for asked in context.commands if not asked.deed.wishful]
    commands = possible or context.commands[:1]  # a wish is passed over, unless it is all there is
    parts, left = group(choices, commands, context.talk)
    retelling = Retelling(text, segments.words, scene)
    steps = _steps(((p, steps_of(p, segments, retelling, context.talk)) for p in parts), adviser)
    reading = _reading(segments, context, choices, left, steps)
    asked = (choice.clause for choice in left if choice.chosen.kind == "question")
    return replace(
        reading,
        question=" ".join(clause.text for clause in asked),
        questions=find_questions([c.clause for c in left if not c.chosen.acts], scene),
        spiteful=_is_spiteful(choices, reading),
    )


def context_for(segments: Segments, scene: Scene) -> Context:
    generalises = pattern("generalising").search(" ".join(segments.words)) is not None
    return Context(Discourse(scene, speeches=segments.speeches), segments.for_good, generalises)


def needs_advice(segments: Segments, scene: Scene) -> bool:
    """Unless the rules account for every word, or there are none that could hide a request."""
    words = segments.words
    if len(words) <= _FEW_WORDS and not pattern("filler").sub("", " ".join(words)).strip():
        return False
    bare = (pattern("lasting").sub("", clause.text).split() for clause in segments.clauses)
    requests = (find_request(Clause(tuple(words)), scene) for words in bare if words)
    return not all(request and is_plain(request, scene) for request in requests)


def _reading(
    segments: Segments,
    context: Context,
    choices: list[Choice],
    left: list[Choice],
    steps: list[Step],
) -> Reading:
    """`left` are the choices that are in no step."""
    standing = tuple(dict.fromkeys(orders.merged(context.standing)))[:MAX_STANDING]
    withheld: Withheld | None = next((one.withheld for one in left if one.withheld), None)
    if len(steps) > MAX_STEPS or (steps and segments.overflows):
        withheld = "too_many"
    steps = steps[:MAX_STEPS]
    if withheld and (steps or not standing):
        steps.append(Step("improvise", word=UNPRINTED, withheld=withheld))
    if not steps and not standing:
        asks = any(one.acts for choice in choices for one in choice.candidates)
        reason = "it reads as talk, not as a command" if asks else "it asks for nothing"
        return Reading("chatter", reason=reason)
    return Reading(
        "command" if steps else "standing",
        tuple(steps),
        standing,
        wishes=tuple(context.wishes),
        refusal=_refusal(steps[0], context) if steps else None,
        obvious=not withheld
        and (all(s.idea for s in steps) or all(map(_is_obvious, context.commands))),
        doubtful=max(choice.acting for choice in choices) < _DOUBTFUL,
    )


def _steps(parts: Iterable[tuple[Part, tuple[Step, ...]]], adviser: Adviser | None) -> list[Step]:
    steps: list[Step] = []
    for part, own in parts:
        sense = part.asked.request.sense
        for step in own:
            if adviser and step.manner and sense.variant == "guessed":
                manner: Manner = adviser.manner(sense.word) or step.manner
                step = replace(step, manner=manner)
            again = steps and replace(step, word=steps[-1].word) == steps[-1] and not step.manner
            if not (again or step in steps[-1:]) or step.verb == "move":
                steps.append(step)
    return steps


def _refusal(first: Step, context: Context) -> Refusal | None:
    scene = context.talk.scene
    if context.commands and all(asked.deed.wishful for asked in context.commands):
        return Refusal("wishful", first, scene.world.lead, instead=Step("search"))
    return scene.vet(first)


def _is_obvious(asked: Asked) -> bool:
    deed, sense = asked.deed, asked.request.sense
    guessed = deed.target.loose or deed.other.loose or "late" in asked.request.leads
    in_own_words = deed.step.verb == "improvise" and sense.word not in ("", UNPRINTED)
    plain = (deed.step.verb, "go", "walk", "pick", "ask")
    return not guessed and (in_own_words or sense.word.partition(" ")[0] in plain)


def _is_spiteful(choices: list[Choice], reading: Reading) -> bool:
    """To forbid an outrage is not to ask for one, though it has all the same words."""
    opinion = choices[0].opinion if choices else None
    requests = [one.asked.request for c in choices if (one := c.candidates[0]).asked]
    forbids = bool(requests) and all(request.negated for request in requests)
    repeals = bool(reading.standing) and all(isinstance(one, Repeal) for one in reading.standing)
    set_wording = all(choice.chosen.source == "wording" for choice in choices)
    innocent = forbids or repeals or set_wording
    return opinion is not None and opinion.of_reply["grief"] >= _SPITEFUL and not innocent
