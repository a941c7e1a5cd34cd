"""Push and pull."""

from toader_service.engine import harm
from toader_service.engine.action import Act, Doing, RefusedError, after
from toader_service.engine.actions import fetching
from toader_service.engine.actions.approaching import reach
from toader_service.engine.actions.verbs.improvising import have_a_go
from toader_service.engine.actions.verbs.opening import close, open_
from toader_service.engine.actors import moods
from toader_service.engine.content.script import Check
from toader_service.engine.declaration import verb
from toader_service.engine.physics import conditions, matter
from toader_service.engine.physics.interactions import results
from toader_service.engine.plan import Step
from toader_service.engine.space import walking
from toader_service.engine.space.board import is_movable
from toader_service.engine.space.geometry import COMPASS, heading, shift
from toader_service.engine.state import Thing

SHOVE = 3


@verb("hands_on", "violent", restraint="shoving", said=("push", "push", "at"))
def push(act: Act) -> Doing:
    return _budge(act, towards_actor=False)


@verb("hands_on", "violent", restraint="shoving")
def pull(act: Act) -> Doing:
    return _budge(act, towards_actor=True)


def _budge(act: Act, towards_actor: bool) -> Doing:
    thing = act.need_target()
    if thing is act.actor:
        raise RefusedError("not_yourself", instead=Step("wait"))
    if "door" in thing.props:
        return (close if "open" in thing.props else open_)(act)
    if fetching.is_carried(act.world, thing):
        return have_a_go(act, "flourish")
    thing = act.world.bearer(thing)
    return after(reach(act, thing), do=lambda: _heave(act, thing, towards_actor))


def _heave(act: Act, thing: Thing, towards_actor: bool) -> None:
    world, actor = act.world, act.actor
    rooted = thing.is_creature and thing.kind.behaviour == "rooted"
    resists = "heavy" in thing.props or (thing.is_creature and thing.side != "party")
    edge = max(-3, min(3, actor.kind.size - thing.kind.size)) if thing.is_creature else 0
    check = Check(approach="force", talent="push", edge=edge)
    if (
        rooted
        or not is_movable(thing)
        or (resists and not world.rules.check(world, actor, check, thing))
    ):
        act.did("wont_budge", thing)
    elif towards_actor:
        _drag(act, thing)
    else:
        _shove(act, thing)
    if thing.exists and "beaten" not in thing.conditions:
        moods.provoke(world, thing, actor)


def _drag(act: Act, thing: Thing) -> None:
    world, actor = act.world, act.actor
    act.did("pulled", thing)
    vacated = actor.pos
    if walking.knock(world, actor, heading(thing.pos, actor.pos), 1):
        walking.land(world, thing, vacated)
    if thing.is_creature and thing.side != "party":
        conditions.afflict(world, thing, "prone")


def _shove(act: Act, thing: Thing) -> None:
    world = act.world
    step = COMPASS.get(act.step.direction or "") or (
        heading(thing.pos, world.where(act.other))
        if act.other
        else heading(act.actor.pos, thing.pos)
    )
    step = step if step != (0, 0) else COMPASS["north"]
    act.did("pushed", thing, act.other)
    cut_short = walking.knock(world, thing, step, SHOVE) < SHOVE
    victim = world.creature_at(shift(thing.pos, step)) if cut_short else None
    if victim and victim is not act.actor and thing.kind.size >= 2:
        world.did("collided", thing, victim)
        conditions.afflict(world, victim, "prone")
        harm.hurt(world, victim, world.dice.die(2 * thing.kind.size), "impact", act.actor)
    if thing.is_creature and thing.side != "party":
        conditions.afflict(world, thing, "prone")
    elif "cracks" in results(world, "force", thing):
        matter.shatter(world, thing, act.actor)
