"""Getting there, however many rounds and places it takes: the commonest preliminary."""

from collections.abc import Callable

from toader_service.engine.action import Act, Effort, Preliminary, RefusedError
from toader_service.engine.actors import holds, knowledge, moods
from toader_service.engine.physics import conditions, locks
from toader_service.engine.plan import Step
from toader_service.engine.space import places, walking
from toader_service.engine.space.board import is_shut
from toader_service.engine.space.geometry import Pos, distance
from toader_service.engine.state import Thing
from toader_service.engine.world import World

_PATIENCE = 3  # rounds without a step, or dodges, before giving up


def reach(act: Act, thing: Thing, within: int = 1) -> Preliminary:
    """Brings the actor within so many spaces of the thing, with a clear line to it."""
    world, actor = act.world, act.actor
    for _ in range(_PATIENCE):
        if thing.exists and not world.is_here(thing):
            yield from journey(act, world.bearer(thing).place or "")
        yield from go_to(act, lambda: _locate(act, thing), within, thing)
        quarry = world.bearer(thing)
        if within > 1 or not _dodges(act, quarry):
            return
        world.did("dodged", quarry, actor)
        if act.step.verb == "attack":
            moods.provoke(world, quarry, actor)
        yield Effort.ACTION
    raise RefusedError("too_quick", world.bearer(thing), instead=Step("hide"))


def go_to(
    act: Act, goal: Callable[[], Pos], within: int, thing: Thing | None = None
) -> Preliminary:
    """The goal is asked for anew each round, since it may be running away."""
    world, actor = act.world, act.actor
    stalled = 0
    while not walking.in_range(world, actor.pos, goal(), within, world.gait(actor)):
        if not world.board.connected(actor.pos, goal(), world.gait(actor)):
            yield from clear_the_way(act, thing)
            continue
        stalled = 0 if walking.approach(world, actor, goal(), within) else stalled + 1
        if stalled and actor.held_by:
            raise RefusedError("held", instead=Step("flee"))
        if stalled >= _PATIENCE or (stalled and conditions.speed(world, actor)):
            raise _obstructed(act, thing)
        arrived = walking.in_range(world, actor.pos, goal(), within, world.gait(actor))
        yield Effort.APPROACH if arrived else Effort.DASH


def barred_door(world: World) -> Thing | None:
    """A known locked door that can be walked up to, one with a key to hand for choice."""
    doors = [
        door
        for door in world.here
        if door.seen and is_shut(door) and "locked" in door.props and not door.leads_to
        if world.board.connected(world.lead.pos, door.pos, world.gait(world.lead))
    ]
    return min(doors, key=lambda door: locks.key_for(world, door) is None, default=None)


def clear_the_way(act: Act, thing: Thing | None) -> Preliminary:
    """Unlocks a door that may be what cuts the goal off, or refuses."""
    world = act.world
    door = barred_door(world) if act.actor is world.lead else None
    if door is None:
        raise RefusedError("no_way", thing, instead=Step("explore"))
    locks.need_key(world, door)
    yield from go_to(act, lambda: door.pos, 1, door)
    locks.use_key(world, act.actor, door)
    yield Effort.ACTION


def route(world: World, place: str) -> list[Thing]:
    """The known exits that lead from here to the place, by the fewest."""
    exits = sorted(knowledge.known_exits(world), key=lambda way: "locked" in way.props)
    routes: dict[str, list[Thing]] = {world.state.place: []}
    queue = [world.state.place]
    for here in queue:
        for way in exits:
            if way.place == here and way.leads_to and way.leads_to not in routes:
                routes[way.leads_to] = [*routes[here], way]
                queue.append(way.leads_to)
    if place not in routes:
        raise RefusedError("unknown_way", instead=Step("explore"))
    return routes[place]


def journey(act: Act, place: str) -> Preliminary:
    if act.actor is not act.world.lead:
        raise RefusedError("no_way")
    while act.world.state.place != place:
        yield from go_through(act, route(act.world, place)[0])
        if act.world.state.place != place:
            yield Effort.DASH


def go_through(act: Act, way: Thing) -> Preliminary:
    """Walks to an exit and takes the party through. With foes at their heels, that is a retreat."""
    world, actor = act.world, act.actor
    yield from reach(act, way)
    locks.use_key(world, actor, way)
    pressed = any(distance(foe.pos, actor.pos) <= 1 for foe in knowledge.threats(world))
    if actor.held_by:
        raise RefusedError("held", instead=Step("flee"))
    if pressed and not world.rules.may_retreat(world, world.party()):
        yield Effort.ACTION
        raise RefusedError("cut_off", instead=Step("flee"))
    depart(world, way)


def depart(world: World, way: Thing) -> None:
    world.did("went_through", world.lead, way)
    places.enter(world, way.leads_to or world.state.place, travellers(world))


def travellers(world: World) -> list[Thing]:
    """The party, lead first, and anyone whom it has hold of."""
    party = sorted(world.party(), key=lambda member: member is not world.lead)
    captives = {c.id: c for member in party for c in holds.captives(world, member)}
    return [*party, *(captive for captive in captives.values() if captive.side != "party")]


def _locate(act: Act, thing: Thing) -> Pos:
    if not thing.exists or not act.world.is_here(thing):
        raise RefusedError("gone", thing)
    return act.world.where(thing)


def _obstructed(act: Act, thing: Thing | None) -> RefusedError:
    world, actor = act.world, act.actor
    beside = (c for c in world.creatures if distance(c.pos, actor.pos) == 1)
    foe = next((creature for creature in beside if moods.is_enemy(actor, creature)), None)
    if foe:
        return RefusedError("blocked", foe, instead=Step("attack", foe.id))
    return RefusedError("no_way", thing)


def _dodges(act: Act, quarry: Thing) -> bool:
    """A runner with twice the actor's speed is gone before a hand can close on it."""
    world, actor = act.world, act.actor
    return (
        quarry.kind.behaviour == "runner"
        and quarry.side != actor.side
        and world.verb(act.step.verb).has("hands_on")
        and "hidden" not in actor.conditions
        and "distracted" not in quarry.conditions
        and conditions.can_act(world, quarry)
        and conditions.speed(world, quarry) >= 2 * max(1, conditions.speed(world, actor))
        and walking.dart(world, quarry, actor.pos) > 0
    )
