"""Plain grappling, for a system whose source is silent on it: one check to seize, one to escape.

The system's prose supplies the deeds and refusals that are named here.
"""

from collections.abc import Callable

from toader_service.engine.action import Act, Doing, Effort, RefusedError, after, at_once
from toader_service.engine.actions import approaching, targets
from toader_service.engine.actors import holds, moods
from toader_service.engine.content.script import Check
from toader_service.engine.physics import conditions
from toader_service.engine.plan import Step
from toader_service.engine.state import Thing
from toader_service.engine.world import World

Struggle = Callable[[World, Thing, Thing], bool]  # whether the first gets the better of the second


def _by_force(world: World, who: Thing, rival: Thing) -> bool:
    return world.rules.check(world, who, Check(approach="force"), rival)


def grapple(act: Act, slips: Struggle = _by_force) -> Doing:
    world, who = act.world, act.actor
    if act.step.topic == "escape":
        if not who.held_by:
            raise RefusedError("not_held")
        return at_once(lambda: _escape(act, slips))
    if act.step.topic == "release":
        if not holds.captives(world, who):
            raise RefusedError("holding_nobody")
        return at_once(lambda: _let_go(act), Effort.FREE)
    target = targets.foe(act)
    if not target.is_creature or target is who or target.kind.size > who.kind.size + 1:
        raise RefusedError("no_grip", target, instead=Step("push", target.id))
    return after(approaching.reach(act, target), do=lambda: _seize(act, target))


def _seize(act: Act, target: Thing) -> None:
    world = act.world
    if _by_force(world, act.actor, target):
        act.did("seized", target)
        holds.seize(world, act.actor, target)
    else:
        act.did("lost_grip", target)
    moods.provoke(world, target, act.actor)


def _escape(act: Act, slips: Struggle) -> None:
    world, who = act.world, act.actor
    holders = [c for c in world.creatures if c.id in who.held_by and conditions.can_act(world, c)]
    if all(slips(world, who, holder) for holder in holders):
        act.did("slipped_free")
        holds.release(world, who)
    else:
        act.did("held_fast", holders[0])


def _let_go(act: Act) -> None:
    act.did("let_go", holds.captives(act.world, act.actor)[0])
    holds.let_go(act.world, act.actor)
