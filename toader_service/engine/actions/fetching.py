"""Getting a thing into one's hands: the preliminary to eating, wearing, throwing or giving it."""

from toader_service.engine.action import Act, Preliminary, RefusedError
from toader_service.engine.actions.approaching import reach
from toader_service.engine.actors import gear
from toader_service.engine.physics import conditions, locks
from toader_service.engine.plan import Step
from toader_service.engine.state import Thing
from toader_service.engine.world import World


def owner(world: World, thing: Thing) -> Thing | None:
    """The stranger or foe that has it and would mind losing it."""
    bearer = world.bearer(thing)
    minds = bearer is not thing and bearer.is_creature and bearer.side != "party"
    return (
        bearer if minds and ("beaten" not in bearer.conditions or thing.slot == "stock") else None
    )


def is_carried(world: World, thing: Thing) -> bool:
    return thing.holder is not None and world.bearer(thing).side == "party"


def is_portable(actor: Thing, thing: Thing) -> bool:
    fits = thing.kind.size <= max(actor.kind.size, 3)
    return thing.kind.role == "item" and "heavy" not in thing.props and fits


def fetch(act: Act, thing: Thing) -> Preliminary:
    """Refuses at once what can't be had; what it returns walks over and picks the thing up."""
    world = act.world
    if thing.holder == act.actor.id:
        return _take_hold(act, thing)
    if not is_portable(act.actor, thing):
        shove = Step("push", thing.id) if thing.props & {"heavy", "movable"} else None
        raise RefusedError("too_heavy" if shove else "fixed", thing, instead=shove)
    if owner(world, thing):
        if thing.slot == "stock":
            raise RefusedError("for_sale", thing, instead=Step("buy", thing.id))
        raise RefusedError("not_yours", thing, instead=Step("steal", thing.id))
    if container := world.holder(thing):
        locks.need_key(world, container)
    return _take_hold(act, thing)


def fetch_tool(act: Act, tool: Thing | None) -> list[Preliminary]:
    """A second thing is fetched if it can be carried, and used where it stands if not."""
    return [fetch(act, tool)] if tool and is_portable(act.actor, tool) else []


def _take_hold(act: Act, thing: Thing) -> Preliminary:
    world, actor = act.world, act.actor
    if thing.holder == actor.id:
        return
    yield from reach(act, thing)
    holder = world.holder(thing)
    if owner(world, thing):
        raise RefusedError("not_yours", thing, instead=Step("steal", thing.id))
    if is_carried(world, thing):
        if world.bearer(thing) is not actor:
            world.did("borrowed", actor, thing, world.bearer(thing))
        world.hand(thing, actor)
        return
    if holder and "container" in holder.props:
        locks.use_key(world, actor, holder)
        locks.swing_open(world, actor, holder)
    if "coins" not in thing.props:
        world.did("took", actor, thing, holder)
    if "lit" in thing.props and "lamp" not in thing.props and "flammable" in thing.props:
        conditions.afflict(world, actor, "burning")
        thing.props.discard("lit")
    gear.acquire(world, actor, thing)
    if not thing.exists and act.step.verb != "take":
        raise RefusedError("pocketed", thing)
