"""Snares and decoys, which work on foes as they come near."""

from toader_service.engine import canon
from toader_service.engine.physics import conditions
from toader_service.engine.space.geometry import distance
from toader_service.engine.state import Thing
from toader_service.engine.world import World

DECOY_RANGE = 4


def spring(world: World) -> None:
    foes = [who for who in world.creatures if who.side == "foe"]
    for thing in list(world.here) if foes else ():
        if "snare" in thing.props:
            _snare(world, thing, foes)
        elif "decoy" in thing.props:
            _decoy(world, thing, foes)


def _snare(world: World, snare: Thing, foes: list[Thing]) -> None:
    walkers = (foe for foe in foes if "flying" not in foe.props)
    if caught := next((foe for foe in walkers if distance(foe.pos, snare.pos) <= 1), None):
        world.did("snared", caught, snare)
        conditions.afflict(world, caught, "tangled")
        if made := canon.latest(world, "made", snare):
            canon.forget(world, made)
        else:
            world.remove(snare)


def _decoy(world: World, decoy: Thing, foes: list[Thing]) -> None:
    for foe in foes:
        if "decoy" not in foe.tried and distance(foe.pos, decoy.pos) <= DECOY_RANGE:
            foe.tried["decoy"] = 0
            world.did("decoyed", foe, decoy)
            conditions.afflict(world, foe, "distracted")
