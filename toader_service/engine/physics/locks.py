"""Doors, lids and locks."""

from toader_service.engine.action import RefusedError
from toader_service.engine.actors import knowledge, moods, perception
from toader_service.engine.content.script import Check
from toader_service.engine.plan import Step
from toader_service.engine.state import Thing
from toader_service.engine.world import World


def key_for(world: World, lock: Thing) -> Thing | None:
    return knowledge.first_carried(world, lock.kind.key) if lock.kind.key else None


def need_key(world: World, lock: Thing) -> None:
    """Refuses a locked thing that the party has no key to, and says what else might work."""
    if "locked" in lock.props and key_for(world, lock) is None:
        if "sealed" in lock.props:
            raise RefusedError("sealed", lock, instead=Step("look", lock.id))
        raise RefusedError("locked", lock, instead=Step("unlock", lock.id))


def unlock(world: World, lock: Thing) -> None:
    lock.props.discard("locked")
    world.board.changed()


def use_key(world: World, actor: Thing, lock: Thing) -> None:
    need_key(world, lock)
    if "locked" in lock.props:
        world.did("unlocked", actor, lock, key_for(world, lock))
        unlock(world, lock)


def pick(world: World, actor: Thing, lock: Thing, tool: Thing | None) -> bool:
    """A proper pick is an advantage; anything else, or nothing, is a disadvantage."""
    edge = 1 if tool and "lockpick" in tool.props else -1
    if world.rules.check(world, actor, Check(approach="finesse", talent="unlock", edge=edge), lock):
        world.did("picked_lock", actor, lock, tool)
        unlock(world, lock)
        return True
    world.did("lock_held", actor, lock, tool)
    moods.make_noise(world, world.where(lock), 3)
    return False


def swing_open(world: World, actor: Thing, thing: Thing) -> None:
    if "open" in thing.props:
        return
    thing.props.add("open")
    world.board.changed()
    world.befall(thing, "opened", actor)
    if "container" not in thing.props:
        return
    contents = world.contents(thing)
    world.did("opened", actor, thing)
    for held in contents:
        if not held.seen and "hidden" not in held.props:
            perception.spot(world, held)
    if thing.money:
        world.did("found_money", actor, thing, amount=thing.money)
        world.hero.money, thing.money = world.hero.money + thing.money, 0
    elif not contents:
        world.did("empty", actor, thing)
