"""Finds the clauses that are parts of one idea: "hold up the book and threaten to bend it".

People wrap an idea in props, purposes and jokes, each of which can look like a command. So the
weightiest idea takes in whatever stands beside it and is not plainly a step of its own.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from toader_service.engine.actions import fetching
from toader_service.engine.content.aims import SPEECH, Aim
from toader_service.language.choosing.choices import Choice
from toader_service.language.data import listed, pattern
from toader_service.language.grounding.mentions import Discourse
from toader_service.language.ideas.aims import aim_of, is_bare, is_figurative
from toader_service.language.ideas.fallbacks import harmless_reading, speech_reading, to_the_hearer
from toader_service.language.proposing.candidate import Asked
from toader_service.language.scene import Scene
from toader_service.language.syntax.mood import is_plain

_SURE = 0.9  # the odds that a clause asks for something
_LASTING = ("make", "name", "mark")
_SLIGHT = ("play", "greet", "signal", "learn")  # beside another aim, only its trimmings
_PROPS = ("show", "wield", "look", "wait", "rest", "open", "hide")  # "hold out the book and say…"


@dataclass(slots=True)
class Part:
    """A command, and the clauses that go to make it."""

    asked: Asked
    aim: Aim | None
    choices: list[Choice]
    opening: Asked  # the command in the first of them
    figurative: bool = False  # its verb is only the nearest that the reader had


@dataclass(slots=True)
class _Clause:
    choice: Choice
    parts: list[Part]


def group(
    choices: Sequence[Choice], commands: Sequence[Asked], talk: Discourse
) -> tuple[list[Part], list[Choice]]:
    """The parts, and the choices that are neither in one nor a mere aside."""
    scene = talk.scene
    sure = any(choice.acting > _SURE and choice.chosen.acts for choice in choices)
    clauses = [
        _Clause(choice, [] if _is_a_stray(choice, sure) else [*_parts_of(choice, commands, talk)])
        for choice in choices
    ]
    if not any(each.parts or each.choice.chosen.acts for each in clauses):
        clauses = [_Clause(choice, [*_spoken_part(choice, choices, talk)]) for choice in choices]
    done: set[int] = set()
    while ideas := [p for c in clauses for p in c.parts if p.aim and id(p) not in done]:
        main = max(ideas, key=_weight)
        said_already = any(id(p) in done and _is_like(p, main) for c in clauses for p in c.parts)
        if said_already or (done and not _names_something(main)):
            _drop(clauses, main)
        else:
            done.add(id(_gather(clauses, main, scene)))
    if any(_names_something(part) or part.aim for each in clauses for part in each.parts):
        clauses = [each for each in clauses if not _is_an_aside(each, bool(done), scene)]
    parts = [part for each in clauses for part in each.parts]
    return parts, [each.choice for each in clauses if not each.parts]


def _parts_of(choice: Choice, commands: Sequence[Asked], talk: Discourse) -> Iterator[Part]:
    chosen = choice.chosen.asked
    own = [asked for asked in commands if chosen and asked.request is chosen.request]
    for asked in map(to_the_hearer, own or harmless_reading(choice, talk)):
        figurative = is_figurative(asked, choice.opinion, talk.scene)
        yield Part(asked, aim_of(asked, choice.opinion, talk), [choice], asked, figurative)


def _spoken_part(choice: Choice, choices: Sequence[Choice], talk: Discourse) -> Iterator[Part]:
    if asked := speech_reading(choice, choices, talk):
        yield Part(asked, aim_of(asked, choice.opinion, talk), [choice], asked)


def _is_a_stray(choice: Choice, beside_a_command: bool) -> bool:
    """Only the model found a deed in it, and doubtfully: "penthouse time", or a blow at nobody."""
    opinion, asked = choice.opinion, choice.chosen.asked
    if not (opinion and asked and choice.chosen.by_model and choice.chosen.kind == "command"):
        return False
    aimless = asked.verb in listed("hostile_verbs") and not asked.deed.target.named
    aimless = aimless and choice.candidates[0].asked is None
    return choice.acting < 0.8 and (
        aimless or (beside_a_command and opinion.kinds["command"] < 0.5)
    )


def _weight(part: Part) -> float:
    choice = part.choices[0]
    odds = choice.opinion.aims[part.aim] if choice.opinion and part.aim else 0
    return odds + choice.acting + (part.aim not in _SLIGHT) + _names_something(part) / 2


def _names_something(part: Part) -> bool:
    deed, step = part.asked.deed, part.asked.deed.step
    going = step.place or step.direction or step.landmark or step.target or step.topic
    return bool(deed.target.things or deed.target.every or deed.other.named or deed.actor or going)


def _is_like(one: Part, other: Part) -> bool:
    return one.aim == other.aim and one.asked.deed.target.thing is other.asked.deed.target.thing


def _drop(clauses: list[_Clause], part: Part) -> None:
    clauses[:] = [each for each in clauses if all(one is not part for one in each.parts)]


def _gather(clauses: list[_Clause], main: Part, scene: Scene) -> Part:
    """Puts one part in place of the main one and its neighbours in the sentence."""
    first = last = next(at for at, c in enumerate(clauses) if any(p is main for p in c.parts))
    if len(clauses[first].parts) > 1:
        return main
    while first and _is_joined(clauses[first]) and _leads_in(clauses[first - 1], main, scene):
        first -= 1
    while last + 1 < len(clauses) and _goes_on(clauses[last + 1], main, scene):
        last += 1
    run = clauses[first : last + 1]
    deed = main.asked.deed
    for extra in (part.asked.deed.target for each in run for part in each.parts):
        if extra.thing is None or extra.thing is deed.target.thing:
            continue
        if deed.target.is_empty and (extra.thing.is_creature or main.aim not in SPEECH):
            deed = replace(deed, target=extra)
        elif deed.other.is_empty:
            deed = replace(deed, other=extra)
    chatting = main.aim == "greet" or (main.aim in ("tell", "joke") and is_said_outright(main))
    asks = chatting and any(each.choice.chosen.kind == "question" for each in run)
    choices = [choice for c in run for choice in (c.parts[0].choices if c.parts else [c.choice])]
    whole = replace(
        main,
        asked=replace(main.asked, deed=deed),
        aim="ask" if asks else main.aim,
        choices=choices,
        opening=run[0].parts[0].opening,
    )
    clauses[first : last + 1] = [_Clause(run[0].choice, [whole])]
    return whole


def _is_joined(clause: _Clause) -> bool:
    return clause.choice.clause.joiner not in ("", "then")


def _leads_in(before: _Clause, main: Part, scene: Scene) -> bool:
    if len(before.parts) != 1:
        return False
    part = before.parts[0]
    whom, hearer = part.asked.deed.target.thing, main.asked.deed.target.thing
    if part.asked.verb == "move" and whom and whom.is_creature and main.aim in SPEECH:
        return hearer in (None, whom)  # "walk up to him and say…"
    if all(is_bare(each.asked.request, scene) for each in (part, main)):
        return False
    thing = part.asked.deed.target.thing
    in_hand = thing is not None and fetching.is_carried(scene.world, thing)
    if _asks_for_a_missing_thing(part):
        return False
    a_prop = part.asked.verb in _PROPS and not is_plain(part.asked.request, scene)
    a_prop |= part.asked.verb == "open" and in_hand
    return a_prop or (in_hand and part.asked.verb == "take") or not _stands_apart(part, main, scene)


def _goes_on(after: _Clause, main: Part, scene: Scene) -> bool:
    choice, clause = after.choice, after.choice.clause
    direct = main.aim in SPEECH and is_said_outright(main)
    if choice.chosen.lasts or len(after.parts) > 1 or not (_is_joined(after) or direct):
        return False
    if main.aim in SPEECH and pattern("more_speech").match(clause.text):
        return True
    if after.parts:
        another_material = main.aim == "make" and choice.chosen.source == "noun"
        return another_material or not _stands_apart(after.parts[0], main, scene)
    if choice.withheld == "unsure" and any(scene.weight(word) > 0.7 for word in clause.words):
        return False
    a_remark = not listed("subjects", "finite_verbs").isdisjoint(clause.words)
    return main.aim in SPEECH or clause.joiner in ("and", "but", "or", "while") or not a_remark


def _stands_apart(part: Part, main: Part, scene: Scene) -> bool:
    """It is an ordinary step in clear words, or an idea that could not be part of the other."""
    asked, deed = part.asked, part.asked.deed
    if asked.terms.provided or deed.actor or main.asked.deed.actor:
        return True
    if part.aim is None:
        return _is_firm(part, scene)
    things = (deed.target.thing, main.asked.deed.target.thing)
    return (
        len({thing.id for thing in things if thing and thing.is_creature}) > 1
        or (part.aim in _LASTING and part.aim != main.aim and _names_something(part))
        or all(is_bare(each.asked.request, scene) for each in (part, main))
        or bool(part.aim == "ask" and deed.step.topic)
    )


def _is_firm(part: Part, scene: Scene) -> bool:
    request, choice = part.asked.request, part.choices[0]
    if _asks_for_a_missing_thing(part):
        return True
    if part.asked.deed.absent or (choice.chosen.by_model and not _names_something(part)):
        return False
    by_name = request.sense.word == request.sense.verb
    return by_name or _names_something(part) or is_bare(request, scene)


def _asks_for_a_missing_thing(part: Part) -> bool:
    """In plain words, so that the post must say that it is not here."""
    literal = part.choices[0].candidates[0].asked
    if not (literal and literal.deed.absent) or part.aim:
        return False
    sense = literal.request.sense
    return sense.word in (sense.verb, *listed("plain_verbs")) and "the" in literal.request.rest[:2]


def _is_an_aside(clause: _Clause, beside_an_idea: bool, scene: Scene) -> bool:
    """A joke in a sentence of its own, which names nothing here: "rip the bandaid off"."""
    choice = clause.choice
    if choice.clause.carries_on or any(scene.weight(word) > 0.7 for word in choice.clause.words):
        return False
    if not clause.parts:
        return choice.withheld is not None
    return beside_an_idea and not any(p.aim or _is_firm(p, scene) for p in clause.parts)


def is_said_outright(part: Part) -> bool:
    """It is speech with no verb of speaking: "Granny, what big teeth you have"."""
    choice = part.choices[0]
    unsaid = choice.opinion and not choice.opinion.span("deed")
    literal = choice.candidates[0].asked
    verbless = choice.chosen.by_model and (literal is None or "you" in literal.request.leads)
    unsaid = unsaid and (verbless or not choice.chosen.acts)
    return part.aim in SPEECH and bool(choice.chosen.source == "wording" or unsaid)
