"""The multitool: locks, robots and surveillance."""

from functools import partial

from toader_service.engine.action import Act, Doing, RefusedError
from toader_service.engine.actions import targets
from toader_service.engine.actions.verbs import VERBS
from toader_service.engine.actors import knowledge, moods, perception
from toader_service.engine.physics import locks
from toader_service.engine.plan import Step
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.rules.monopole.book import Book
from toader_service.rules.monopole.kit import kits

HACKING_RANGE = 5


def unlock(book: Book, act: Act) -> Doing:
    """The engine's own, but a lock with no key to hand takes a multitool."""
    lock = targets.obvious(act, lambda thing: "locked" in thing.props, "no_lock")
    if lock.props & {"locked", "sealed"} == {"locked"} and not locks.key_for(act.world, lock):
        kits.need(book, act.world, act.actor, "multitool", Step("break", lock.id))
    # With no tool named, the multitool stays in its owner's slot.
    return VERBS["unlock"](act.instead("unlock", lock))


def open_(book: Book, act: Act) -> Doing:
    if act.target and "locked" in act.target.props and not locks.key_for(act.world, act.target):
        return unlock(book, act)
    return VERBS["open"](act)


def hack(book: Book, act: Act) -> Doing:
    def hackable(thing: Thing) -> bool:
        return "locked" in thing.props or (book.keys(thing).robot and thing.side == "foe")

    named = kits.subject(book, act, "multitool")
    thing = named or next(filter(hackable, knowledge.in_view(act.world)), None)
    if thing is None or (thing.kind.role == "fixture" and not hackable(thing)):
        return scan(book, act)
    if "locked" in thing.props:
        return unlock(book, act.instead("unlock", thing))
    if not hackable(thing):
        raise RefusedError("no_port", thing)
    if "stubborn" in thing.props:
        raise RefusedError("firewalled", thing, instead=Step("attack", thing.id))
    return kits.job(book, act, "multitool", thing, partial(_switch_off, act, thing), HACKING_RANGE)


def _switch_off(act: Act, robot: Thing) -> None:
    """Being beaten as well as calm keeps it from rejoining a fight that its friends are in."""
    act.did("hacked", robot)
    moods.calm(act.world, robot)
    robot.conditions["beaten"] = 0


def unvisited(world: World) -> Thing | None:
    """Part of an unsolved set piece that is on the map, where that has nothing left to explore."""
    flags = world.state.flags
    parts = [t for t in world.here if t.piece and t.seen and f"solved:{t.piece}" not in flags]
    if knowledge.unexplored(world) or any(map(world.sees, parts)):
        return None
    return targets.nearest(world, world.lead, parts)


def explore(act: Act) -> Doing:
    """The engine's own, but after a scan it heads for what the cameras showed."""
    if goal := unvisited(act.world):
        return VERBS["move"](act.instead("move", goal))
    return VERBS["explore"](act)


def scan(book: Book, act: Act) -> Doing:
    """Surveillance: the map of this place, and all about everyone in it."""
    world = act.world

    def watch() -> None:
        world.board.reveal()
        # A mapped place has nothing left to explore, so what it holds must be known as well.
        for thing in world.here:
            if thing.piece and not thing.seen:
                perception.spot(world, thing)
            thing.seen |= not thing.is_creature and "hidden" not in thing.props
        for creature in world.creatures:
            world.rules.study(world, creature, fully=True)
            if creature.side == "foe":
                creature.props.discard("hidden")
        act.did("scanned", amount=sum(creature.side == "foe" for creature in world.creatures))

    return kits.job(book, act, "multitool", None, watch)
