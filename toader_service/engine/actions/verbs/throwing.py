"""Throw: anything light enough, creatures included."""

from dataclasses import replace

from toader_service.engine import harm
from toader_service.engine.action import Act, Doing, Effort, RefusedError, after
from toader_service.engine.actions import fetching, targets
from toader_service.engine.actions.approaching import reach
from toader_service.engine.actions.verbs.improvising import have_a_go
from toader_service.engine.actions.verbs.swaying import receive_gift
from toader_service.engine.actors import holds, moods
from toader_service.engine.content.script import Check
from toader_service.engine.declaration import verb
from toader_service.engine.events import Fell, Moved
from toader_service.engine.physics import conditions, matter
from toader_service.engine.physics.interactions import results
from toader_service.engine.plan import Step
from toader_service.engine.space import spawning, walking
from toader_service.engine.space.geometry import COMPASS, Pos, heading, line, shift
from toader_service.engine.state import Thing
from toader_service.engine.world import World

RANGE = 6
CLATTER = 6


@verb(
    "pack_first", "countable", "hands_on", "presents", "from_afar", "violent", "dumps",
    "mere_means", "in_a_fight", "answers_foes", "spoils",
    restraint="throwing", usual_object="junk", said=("throw something", "throw", "at"),
    variants={"gently": ("toss something", "toss", "to")},
)  # fmt: skip
def throw(act: Act) -> Doing:
    world, actor = act.world, act.actor
    missile = targets.obvious(act, lambda t: t.props & {"junk", "explosive"}, "nothing_to_throw")
    if missile is actor:
        raise RefusedError("not_yourself", instead=Step("wait"))
    if act.step.topic == "gently":
        return _toss(act, missile)
    at_a_spot = act.step.direction or act.step.offset or act.step.topic == "wall"
    mark = act.other or (None if at_a_spot else targets.best_foe(world, actor, act.step.but))
    if mark is not None:
        mark = world.bearer(mark)
    if mark is missile or mark is actor:
        mark = None
    if missile.is_creature:
        if missile.kind.size >= actor.kind.size or "heavy" in missile.props:
            raise RefusedError("too_heavy", missile, instead=Step("push", missile.id))
        return _heave(act, missile, mark)
    aiming = [reach(act, mark, RANGE)] if mark else []
    return after(fetching.fetch(act, missile), *aiming, do=lambda: _let_fly(act, missile, mark))


def _toss(act: Act, toy: Thing) -> Doing:
    """A game of catch or fetch, in which nothing is hurt or broken."""
    if toy.is_creature:
        return have_a_go(act, "flourish")
    catcher = act.other if act.other and act.other.is_creature else act.actor
    getting = fetching.fetch(act, toy), reach(act, catcher, RANGE)
    return after(*getting, do=lambda: _play_catch(act, toy, catcher))


def _play_catch(act: Act, toy: Thing, catcher: Thing) -> None:
    world = act.world
    if not toy.exists:
        raise RefusedError("gone", toy)
    if catcher is act.actor:
        act.did("tossed_up", toy)
        return
    act.did("tossed", toy, catcher)
    friendly = catcher.side == "party" or (
        catcher.side == "neutral" and moods.mood(world, catcher) >= 0
    )
    if not friendly or not conditions.can_act(world, catcher) or "mindless" in catcher.props:
        world.did("let_fall", catcher, toy)
        toy.wielded = False
        walking.land(world, toy, catcher.pos)
    elif "speaks" not in catcher.props:
        world.did("brought_back", catcher, toy)
    elif catcher.side == "party":
        world.did("caught", catcher, toy)
        receive_gift(act, toy, catcher)
    else:
        world.did("tossed_back", catcher, toy)


def _heave(act: Act, creature: Thing, mark: Thing | None) -> Doing:
    world, actor = act.world, act.actor
    yield from reach(act, creature)
    resists = creature.side == "foe" and conditions.can_act(world, creature)
    grab = Check(approach="force", talent="throw", edge=actor.kind.size - creature.kind.size - 1)
    if resists and actor.id not in creature.held_by:
        moods.provoke(world, creature, actor)
        if not world.rules.check(world, actor, grab, creature):
            act.did("wriggled_free", creature)
            return Effort.ACTION
    if mark and not walking.in_range(world, actor.pos, mark.pos, RANGE):
        holds.seize(world, actor, creature)
        yield from reach(act, mark, RANGE)
        if actor.id not in creature.held_by:
            raise RefusedError("gone", creature)
    _let_fly(act, creature, mark)
    return Effort.ACTION


def _let_fly(act: Act, missile: Thing, mark: Thing | None) -> None:
    world, actor = act.world, act.actor
    if not missile.exists:
        raise RefusedError("gone", missile)
    act.did("threw", missile, mark)
    if mark and mark.is_creature and not missile.is_creature and _is_welcome(missile, mark):
        receive_gift(act, missile, mark)
        return
    first_event = len(world.events)
    goal = mark.pos if mark else _unmarked_goal(act)
    damage = None
    if mark and mark.is_creature:
        damage = world.rules.attack(world, actor, mark, missile, thrown=True)
        conditions.cure(world, actor, "hidden")
        if mark.exists and "beaten" not in mark.conditions:
            moods.provoke(world, mark, actor)
        if damage is None:
            goal = shift(goal, heading(actor.pos, goal))
    flight = _flight(world, actor.pos, goal)
    world.events.insert(first_event, Moved(missile, (actor.pos, *flight), thrown=True))
    spot = flight[-1] if flight else actor.pos
    if missile.is_creature:
        _crash(act, missile, spot, damage)
        _note_burst(world, first_event, missile, mark)
    else:
        _come_down(act, missile, spot, mark if damage is not None or spot == goal else None)
    moods.make_noise(world, spot, CLATTER)


def _is_welcome(missile: Thing, catcher: Thing) -> bool:
    liked = not missile.kind.sorts.union(missile.props).isdisjoint(catcher.kind.likes)
    return missile.props.isdisjoint(("explosive", "quest")) and (catcher.side == "party" or liked)


def _unmarked_goal(act: Act) -> Pos:
    """The square or direction asked for, or else wherever there is most room.

    With the topic "wall", it is the furthest wall that the throw can reach.
    """
    world, origin, step = act.world, act.actor.pos, act.step
    if step.offset:
        asked = line(origin, shift(origin, (step.offset[0], -step.offset[1])))
        return asked[:RANGE][-1] if asked else origin
    ends = {name: shift(origin, way, RANGE) for name, way in COMPASS.items()}
    room = {name: len(_flight(world, origin, end)) for name, end in ends.items()}
    walled = [name for name in ends if room[name] < RANGE] if step.topic == "wall" else []
    return ends.get(step.direction or "") or ends[max(walled or ends, key=room.__getitem__)]


def _flight(world: World, origin: Pos, goal: Pos) -> list[Pos]:
    """It sails over furniture, but comes down somewhere that it can be fetched from."""
    flight: list[Pos] = []
    for x, y in line(origin, goal):
        if not world.board.inside((x, y)) or not world.board.transparent.item(y, x):
            break
        flight.append((x, y))
    while flight and not world.board.passable(flight[-1]):
        flight.pop()
    return flight


def _come_down(act: Act, missile: Thing, spot: Pos, struck: Thing | None) -> None:
    world = act.world
    missile.wielded, missile.thrown = False, True
    walking.land(world, missile, spot)
    if "lit" in missile.props:
        if world.board.surface(spot) == "oil" or world.board.terrain(spot).burns_to:
            matter.kindle(world, spot)
        if struck and (not struck.is_creature or "oily" in struck.conditions):
            matter.ignite(world, struck, act.actor)
    for thing in (missile, struck):
        if thing and "shatters" in results(world, "force", thing):
            matter.shatter(world, thing, act.actor)


def _crash(act: Act, creature: Thing, spot: Pos, damage: int | None) -> None:
    """A living missile takes as much as it deals. Allies know how to land."""
    world = act.world
    world.put(creature, spot)
    if sum(other.pos == spot for other in world.creatures) > 1:
        spot = spawning.free_square(world, spot)
    walking.land(world, creature, spot)
    if creature.side != "party":
        harm.hurt(world, creature, damage or 1, "impact", act.actor)
    if creature.exists:
        conditions.afflict(world, creature, "prone")


def _note_burst(world: World, since: int, missile: Thing, mark: Thing | None) -> None:
    if mark is None or mark.exists or missile.exists:
        return
    for index, event in enumerate(world.events[since:], since):
        if isinstance(event, Fell) and (event.who is missile or event.who is mark):
            world.events[index] = replace(event, fate="burst")
    matter.spill(world, "mess", mark.pos, 1)
