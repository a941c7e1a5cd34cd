"""Getting hold of a thing, and getting past one."""

from toader_service.engine.actions import fetching
from toader_service.engine.actors import gear, moods, perception
from toader_service.engine.attempts import making
from toader_service.engine.attempts.attempt import Attempt, Pursuit, Pursuits
from toader_service.engine.attempts.thwarting import backfire
from toader_service.engine.physics import conditions, locks
from toader_service.engine.space import spawning, walking
from toader_service.engine.space.geometry import distance, heading, shift
from toader_service.engine.state import Thing


def _prize(this: Attempt) -> Thing | None:
    """What is to be had: the thing named, or else something that the subject holds."""
    world, subject = this.world, this.subject
    held = world.contents(subject) if subject else []
    within_reach = (
        thing
        for thing in filter(None, (this.wanted, this.act.target, *held))
        if fetching.is_portable(this.actor, thing) and not fetching.is_carried(world, thing)
        if not ((holder := world.holder(thing)) and {"locked", "sealed"} <= holder.props)
        if thing.slot != "stock" or thing not in held or thing is this.act.target
    )
    return next(within_reach, None)


def _is_guarded(this: Attempt) -> bool:
    prize = _prize(this)
    return this.stranger is not None or (prize is not None and prize.holder is not None)


def _obtain(this: Attempt) -> None:
    world, prize = this.world, _prize(this)
    if prize is None:
        making.take_a_piece(this)
        return
    victim = fetching.owner(world, prize)
    world.did("obtained", this.actor, prize)
    gear.acquire(world, this.actor, prize)
    if victim:
        victim.dealings.add("suspects")
        world.befall(victim, "robbed", this.actor)


def _get_past(this: Attempt) -> None:
    world, actor, thing = this.world, this.actor, this.subject
    if thing is None:
        this.did("passed_nothing")
    elif "locked" in thing.props and "sealed" in thing.props:
        this.did("still_sealed")
    elif "locked" in thing.props:
        this.did("bypassed")
        locks.unlock(world, thing)
        if not thing.leads_to:
            locks.swing_open(world, actor, thing)
    else:
        this.did("got_past")
        beyond = spawning.free_square(world, shift(thing.pos, heading(actor.pos, thing.pos)))
        reachable = world.board.passable(beyond) and distance(beyond, thing.pos) <= 2
        if reachable and world.board.connected(actor.pos, beyond):
            walking.land(world, actor, beyond)
            perception.update_view(world)
        if thing.side == "foe" and moods.gives_way(world, thing):
            thing.alert, thing.lure = False, None
            thing.dealings.add("fooled")
            conditions.afflict(world, actor, "hidden", 12)


PURSUITS: Pursuits = {
    "obtain": Pursuit(
        _obtain, backfire, "finesse", "steal", ("long", "binding", "sticky", "sharp"),
        rolls=_is_guarded, within=2,
    ),
    "get_past": Pursuit(
        _get_past, backfire, "finesse", "sneak",
        ("lockpick", "slippery", "oil", "long", "binding"), "foe",
        rolls=lambda this: this.subject is not None and "sealed" not in this.subject.props,
    ),
}  # fmt: skip
