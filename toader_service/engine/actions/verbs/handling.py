"""Take, drop and put."""

from toader_service.engine.action import Act, Doing, Effort, RefusedError, after, at_once
from toader_service.engine.actions import fetching, targets
from toader_service.engine.actions.approaching import reach
from toader_service.engine.actions.verbs.dressing import craft
from toader_service.engine.actions.verbs.improvising import have_a_go, wrestle
from toader_service.engine.actions.verbs.moving import move
from toader_service.engine.actions.verbs.trading import steal
from toader_service.engine.actors import gear, holds
from toader_service.engine.declaration import verb
from toader_service.engine.physics import locks, matter
from toader_service.engine.plan import Step
from toader_service.engine.space import walking
from toader_service.engine.state import Thing
from toader_service.engine.world import World

LIQUID = frozenset({"oil", "water", "drinkable"})


@verb(
    "out_of_sight", "journeys", "countable", "hands_on", "in_bulk", "favour",
    restraint="harmless", said=("pick things up", "take", "from"),
)  # fmt: skip
def take(act: Act) -> Doing:
    world = act.world
    thing = targets.obvious(
        act,
        lambda t: fetching.is_portable(act.actor, t) and not world.bearer(t).is_creature,
        "nothing_to_take",
    )
    if thing.leads_to:
        return move(act.instead("move", thing))
    if thing.is_creature:
        return wrestle(act.instead("grapple", thing))
    if world.bearer(thing) is act.actor:
        raise RefusedError("already_have", thing, instead=Step("use", thing.id))
    if fetching.owner(world, thing) and thing.slot != "stock":
        return steal(act.instead("steal", thing))
    return after(fetching.fetch(act, thing), do=lambda: setattr(thing, "dropped", False))


@verb(
    "mere_means", "from_pack", "countable", "dumps", "spoils", "in_bulk",
    restraint="spares_only", rivals=("take",),
)  # fmt: skip
def drop(act: Act) -> Doing:
    world, thing = act.world, act.need_target()
    if act.actor.id in thing.held_by:
        return at_once(lambda: holds.release(world, thing), Effort.FREE)
    if not fetching.is_carried(world, thing):
        raise RefusedError("not_carried", thing, instead=Step("take", thing.id))
    keep_if_needed(world, thing)
    return at_once(lambda: _set_down(act, thing, world.bearer(thing)), Effort.FREE)


def keep_if_needed(world: World, thing: Thing) -> None:
    if needed := gear.needed_part(world, thing):
        raise RefusedError("needed", needed, instead=Step("look", needed.id))


def _set_down(act: Act, thing: Thing, beside: Thing) -> None:
    world = act.world
    if beside.side == "party":
        act.did("dropped", thing)
    else:
        act.did("put_by", thing, beside)
    # Standing orders leave alone what the crowd chose to put down.
    thing.dropped = True
    spot = world.where(beside)
    walking.land(world, thing, spot if world.board.passable(spot) else act.actor.pos)


@verb(
    "mere_means", "from_pack", "presents", "dumps",
    restraint="spares_only", said=("put something down", "put", "in"),
)  # fmt: skip
def put(act: Act) -> Doing:
    world, thing, place = act.world, act.need_target(), act.other
    if thing.is_creature or place is thing:
        return have_a_go(act, "force" if thing.side == "foe" else "flourish")
    if place is not None and thing.props & LIQUID and "container" not in place.props:
        return pour(act, thing, place)
    if place is None:
        return drop(act)
    if "container" not in place.props and world.bearer(place).side == "party":
        return craft(act)
    keep_if_needed(world, thing)
    if "container" in place.props:
        locks.need_key(world, place)
    deed = _stow if "container" in place.props else _set_on
    return after(fetching.fetch(act, thing), reach(act, place), do=lambda: deed(act, thing, place))


def _stow(act: Act, thing: Thing, container: Thing) -> None:
    world = act.world
    if any(held is container for held in world.everything_in(thing)):
        raise RefusedError("inside_itself", thing)
    locks.use_key(world, act.actor, container)
    locks.swing_open(world, act.actor, container)
    thing.dropped = True
    world.hand(thing, container, "inside")
    act.did("put_in", thing, container)


def _set_on(act: Act, thing: Thing, place: Thing) -> None:
    _set_down(act, thing, place)
    if "lit" in place.props:
        matter.ignite(act.world, thing, act.actor)
    elif "lit" in thing.props and not place.is_creature:
        matter.ignite(act.world, place, act.actor)


def pour(act: Act, liquid: Thing, onto: Thing) -> Doing:
    """A fixture such as a well is a supply, and is not used up."""
    world = act.world
    keep_if_needed(world, liquid)
    portable = fetching.is_portable(act.actor, liquid)

    def tip() -> None:
        act.did("poured", liquid, onto)
        if portable:
            world.remove(liquid)
        matter.empty_out(world, liquid, world.where(onto))
        if "water" in liquid.props and onto.holder:
            matter.douse(world, onto)

    source = fetching.fetch(act, liquid) if portable else reach(act, liquid)
    return after(source, reach(act, onto), do=tip)
