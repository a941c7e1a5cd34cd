"""Runs what a campaign has scripted for its things and set pieces."""

from collections.abc import Iterator

from toader_service.engine.action import Act, Doing, Effort, after
from toader_service.engine.actions.approaching import reach
from toader_service.engine.actions.fetching import fetch_tool
from toader_service.engine.actors import knowledge
from toader_service.engine.cause import Cause
from toader_service.engine.content.aims import DONE_ANYWAY, is_among
from toader_service.engine.content.places import Solution
from toader_service.engine.content.script import HAPPENINGS, Effect, Outcome, Reaction, spent_notes
from toader_service.engine.events import Improvised
from toader_service.engine.physics import matter
from toader_service.engine.plan import Step
from toader_service.engine.scripts import effects, goals, pieces
from toader_service.engine.sorts import is_a
from toader_service.engine.state import Thing
from toader_service.engine.world import World

MAX_ECHOES = 300  # so that scripts which set each other off come to an end


def of(world: World, thing: Thing) -> list[Reaction]:
    """The reactions that it has left and whose needs are met, its set piece's first."""
    return [
        reaction
        for _, reaction in _unspent(world, thing)
        if goals.are_met(world, reaction.needs, thing)
    ]


def hints(world: World) -> list[str]:
    """The campaign's example replies for what is in view or carried, where they would work."""
    found = (
        reaction.hint
        for thing in (*knowledge.in_view(world), *knowledge.carried(world))
        if thing.slot != "stock"
        for reaction in of(world, thing)
        if reaction.hint and (not reaction.using or _at_hand(world, reaction.using))
    )
    return list(dict.fromkeys(found))


def intercept(act: Act) -> Doing | None:
    """The scripted stand-in for this act's verb, if one of the things involved has one."""
    best = _best_match(act)
    return _perform(act, *best) if best else None


def effects_for(act: Act) -> tuple[Effect, ...]:
    """All that the act's scripted stand-in could bring about, whether it succeeds or fails."""
    best = _best_match(act)
    if best is None:
        return ()
    _, reaction, cause = best
    piece = cause.source.piece if cause.source and isinstance(reaction, Solution) else None
    reward = act.world.campaign.set_pieces[piece].reward.effects if piece else ()
    return (*reaction.effects, *reaction.fail_effects, *reward)


def text_for(act: Act) -> str:
    """What the act's scripted stand-in says when it succeeds."""
    best = _best_match(act)
    return best[1].text if best else ""


def _best_match(act: Act) -> tuple[str, Reaction, Cause] | None:
    matches = list(_matches(act))
    # The one that accounts for both of the things named is the one that was meant.
    exact = (match for match in matches if match[1].using and act.target and act.other)
    return next(exact, matches[0] if matches else None)


def _matches(act: Act) -> Iterator[tuple[str, Reaction, Cause]]:
    world = act.world
    for owner, second in _pairings(act):
        for key, reaction in _unspent(world, owner):
            if not _is_called_for(world, act.step, reaction, offered=second is not None):
                continue
            tool = second or (_at_hand(world, reaction.using) if reaction.using else None)
            if reaction.using and not (tool and is_a(world, tool, reaction.using)):
                continue
            explains_itself = reaction.fail_text and not reaction.check
            if explains_itself or goals.are_met(world, reaction.needs, owner):
                yield key, reaction, Cause(act.actor, owner, owner, tool)


def settle(world: World) -> None:
    """Runs the reactions to all that has just happened, and to what those cause."""
    for _ in range(MAX_ECHOES):
        if not world.echoes:
            return
        happening, cause = world.echoes.popleft()
        thing = cause.source
        assert thing is not None
        world.rules.heed(world, happening, cause)
        if happening not in HAPPENINGS:
            _run_built_in(world, happening, thing, cause)
        elif thing.kind.reactions or thing.piece:
            for key, reaction in list(_unspent(world, thing)):
                if happening in reaction.on and goals.are_met(world, reaction.needs, thing):
                    _react(world, key, reaction, cause)
    world.echoes.clear()


def _run_built_in(world: World, happening: str, thing: Thing, cause: Cause) -> None:
    if happening == "consumed":
        effects.run(world, thing.kind.effects, cause)
    elif happening == "arrived":
        effects.run(world, world.place.arrival, cause)
    elif happening == "detonated":
        matter.blow_up(world, thing)


def _unspent(world: World, thing: Thing) -> Iterator[tuple[str, Reaction]]:
    if thing.piece and pieces.is_unsolved(world, thing):
        solutions = world.campaign.set_pieces[thing.piece].solutions
        for key, solution in zip(spent_notes("solution", solutions), solutions, strict=True):
            if solution.target == thing.kind.id and not (solution.once and key in thing.spent):
                yield key, solution
    reactions = thing.kind.reactions
    for key, reaction in zip(spent_notes("reaction", reactions), reactions, strict=True):
        if not (reaction.once and key in thing.spent):
            yield key, reaction


def _pairings(act: Act) -> Iterator[tuple[Thing, Thing | None]]:
    if act.target:
        yield act.target, act.other
    if act.other:
        yield act.other, act.target
    idea = act.step.idea
    if idea and (whom := act.world.state.things.get(idea.whom or "")):
        yield from ((whom, means) for means in (act.target, act.other))
    aimless = not (act.target or act.other or act.step.direction)
    if aimless and not act.world.verb(act.step.verb).has("self_sufficient"):
        for thing in knowledge.in_view(act.world):
            yield thing, None


def _at_hand(world: World, sort: str) -> Thing | None:
    return knowledge.first_carried(world, sort) or next(
        (t for t in knowledge.in_view(world) if t.holder is None and is_a(world, t, sort)), None
    )


def _is_called_for(world: World, step: Step, reaction: Reaction, offered: bool) -> bool:
    if step.word and any(f"{step.word} ".startswith(f"{word} ") for word in reaction.words):
        return True
    if step.verb == "talk" and step.topic:
        return False
    if idea := step.idea:
        touched = idea.aim != "ask" and not set(idea.keywords).isdisjoint(reaction.words)
        if (touched or is_among(idea.aim, reaction.aims)) and (offered or not reaction.using):
            return True
    by_verb = step.verb in reaction.on or step.verb in reaction.words
    verb = world.verb(step.verb)
    costs = verb.has("keeps") and any(effect.do == "take" for effect in reaction.effects)
    return by_verb or (bool(reaction.using) and offered and verb.has("presents") and not costs)


def _perform(act: Act, key: str, reaction: Reaction, cause: Cause) -> Doing:
    assert cause.source is not None
    world, idea = act.world, act.step.idea

    def react() -> None:
        at = len(world.events)
        passed = _react(world, key, reaction, cause)
        if idea:
            done = passed or idea.aim in DONE_ANYWAY
            world.events.insert(at, Improvised(act.actor, None, passed=done, told=idea.told))

    within = 5 if act.world.verb(act.step.verb).has("from_afar") else 1
    return after(
        *(fetch_tool(act, cause.other) if reaction.using else []),
        reach(act, cause.source, within),
        do=react,
        effort=Effort.FREE if act.world.verb(act.step.verb).has("instant") else Effort.ACTION,
    )


def _react(world: World, key: str, reaction: Reaction, cause: Cause) -> bool:
    """Returns whether it succeeded."""
    thing = cause.source
    assert thing is not None
    if isinstance(reaction, Solution) and not pieces.is_unsolved(world, thing):
        return False
    roller = cause.actor if cause.actor.is_creature and cause.actor.exists else world.lead
    ready = goals.are_met(world, reaction.needs, thing)
    if not ready or (
        reaction.check and not world.rules.check(world, roller, reaction.check, thing)
    ):
        failure = Outcome(text=reaction.fail_text, effects=reaction.fail_effects)
        if not failure.text:
            world.did("no_luck", cause.actor, thing)
        effects.narrate(world, failure, cause, setback=ready)
        return False
    if reaction.once:
        thing.spent.add(key)
    effects.narrate(world, reaction, cause)
    if isinstance(reaction, Solution) and thing.piece:
        pieces.solve(world, thing, cause.other)
    return True
