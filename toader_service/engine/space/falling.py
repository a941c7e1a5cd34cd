"""Coming down lower than one set off, or where there is nothing to come down on."""

from toader_service.engine import fate
from toader_service.engine.physics import matter
from toader_service.engine.space import spawning
from toader_service.engine.space.geometry import Pos
from toader_service.engine.state import Thing
from toader_service.engine.world import World


def is_unsupported(world: World, thing: Thing, pos: Pos) -> bool:
    return world.board.is_air(pos) and not (thing.is_creature and world.gait(thing).flies)


def plunge(world: World, thing: Thing) -> None:
    """Empty air is the end of it. What it leaves, and what a story needs, stays at the edge."""
    if thing.is_creature:
        bring_to_edge(world, thing)
        world.did("plunged", thing)
        fate.fall(world, thing, "dead", element="fall")
    elif matter.is_destructible(thing):
        world.did("plunged", thing)
        world.remove(thing)
    else:
        bring_to_edge(world, thing)


def bring_to_edge(world: World, thing: Thing) -> None:
    world.put(thing, spawning.free_square(world, world.board.nearest_ground(thing.pos)))


def drop(world: World, who: Thing, origin: Pos) -> None:
    """Hands a fall that is longer than its stride to the rule system."""
    gait = world.gait(who)
    spaces = world.board.height_at(origin) - world.board.height_at(who.pos)
    if spaces > gait.stride and not gait.flies:
        world.did("fell_down", who, amount=spaces)
        world.rules.dropped(world, who, spaces)
