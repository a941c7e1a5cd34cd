"""Taking hold, keeping it, breaking free and letting go."""

from collections.abc import Sequence
from functools import partial

from toader_service.engine.action import Act, Doing, Effort, RefusedError, at_once
from toader_service.engine.actions import approaching, targets
from toader_service.engine.actors import holds, moods
from toader_service.engine.physics import conditions
from toader_service.engine.plan import Step
from toader_service.engine.space.geometry import distance
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.rules.toader import rolls
from toader_service.rules.toader.book import Book


def grapple(book: Book, act: Act) -> Doing:
    if act.step.topic == "escape":
        if not act.actor.held_by:
            raise RefusedError("not_grappled")
        return at_once(partial(_escape, book, act))
    if act.step.topic == "release":
        return _let_go(act)
    return _take_hold(book, act, _choose_target(book, act))


def needed(grapplers: Sequence[Thing], target: Thing) -> int:
    """One can hold something a size larger. Each size beyond that doubles the number."""
    gap = target.kind.size - max(grappler.kind.size for grappler in grapplers)
    return 1 << max(0, gap - 1)


def check_holds(world: World) -> None:
    """A hold ends when too few of those who took it can keep it up."""
    for held in [creature for creature in world.creatures if creature.held_by]:
        able = _holders(world, held)
        if not able or len(able) < needed(able, held):
            holds.release(world, held)
            world.did("hold_lost", held)


def _choose_target(book: Book, act: Act) -> Thing:
    target = act.target or targets.foe(act)
    if not target.is_creature:
        raise RefusedError("grapple_object", target, instead=Step("push", target.id))
    if target is act.actor:
        raise RefusedError("grapple_self")
    attack = Step("attack", target.id)
    if not book.uses("grappling"):
        raise RefusedError("no_grappling", target, instead=attack)
    if act.actor.id in target.held_by:
        raise RefusedError("already_holding", target, instead=attack)
    team = _team(act, target)
    if len(team) < needed(team, target):
        raise RefusedError("too_big_to_grapple", target, needed(team, target), attack)
    return target


def _team(act: Act, target: Thing) -> list[Thing]:
    """The actor and as many friends as it takes, of those who are a move away from the target."""
    world, team = act.world, [act.actor]
    for friend in sorted(world.creatures, key=lambda other: distance(other.pos, target.pos)):
        if len(team) >= needed(team, target):
            break
        if (
            friend is not act.actor
            and friend is not target
            and friend.side == act.actor.side != "neutral"
            and not friend.held_by
            and conditions.can_act(world, friend)
            and distance(friend.pos, target.pos) <= 1 + conditions.speed(world, friend)
        ):
            team.append(friend)
    return team


def _take_hold(book: Book, act: Act, target: Thing) -> Doing:
    world = act.world
    yield from approaching.reach(act, target)
    team = [member for member in _team(act, target) if _closes_in(act, member, target)]
    if len(team) < needed(team, target):
        raise RefusedError("too_big_to_grapple", target, needed(team, target))
    for helper in team[1:]:
        world.did("grapple_joins", helper, target)
    gripped = all(_strain(book, world, member, "take hold", target) for member in team)
    if gripped and not _resists(book, world, target):
        act.did("grappled", target)
        for member in team:
            holds.seize(world, member, target)
    else:
        act.did("grapple_resisted" if gripped else "grapple_slipped", target)
    if target.side != act.actor.side:
        moods.provoke(world, target, act.actor)
    return Effort.ACTION


def _closes_in(act: Act, member: Thing, target: Thing) -> bool:
    """Gives a helper one move in which to get there."""
    if member is act.actor:
        return True
    try:
        next(approaching.reach(Act(act.world, member, act.step, target), target), None)
    except RefusedError:
        return False
    return distance(member.pos, target.pos) <= 1


def _resists(book: Book, world: World, target: Thing) -> bool:
    if not conditions.can_act(world, target):
        return False
    approach = "finesse" if target.stats["dex"] > target.stats["str"] else "force"
    return rolls.save(book, world, target, approach, "grapple", "resist")


def _escape(book: Book, act: Act) -> None:
    world, held = act.world, act.actor
    holders = _holders(world, held)
    if holders:
        free = _strain(book, world, held, "break free")
        if free:
            firm = [one for one in holders if _strain(book, world, one, "keep hold", held)]
            free = len(firm) < needed(holders, held)
        if not free:
            act.did("still_held", holders[0])
            return
    act.did("broke_free")
    holds.release(world, held)


def _let_go(act: Act) -> Doing:
    held = holds.captives(act.world, act.actor)
    if not held:
        raise RefusedError("holding_nobody")
    target = act.target if act.target in held else held[0]

    def release() -> None:
        act.did("let_go", target)
        holds.release(act.world, target)

    return at_once(release, Effort.FREE)


def _holders(world: World, held: Thing) -> list[Thing]:
    return [
        creature
        for creature in world.creatures
        if creature.id in held.held_by and conditions.can_act(world, creature)
    ]


def _strain(book: Book, world: World, who: Thing, why: str, about: Thing | None = None) -> bool:
    label = f"STR check ({why})"
    return rolls.attempt(book, world, who, "force", "grapple", label=label, about=about).passed
