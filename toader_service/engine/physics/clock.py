"""The time of day."""

from toader_service.engine.physics import conditions
from toader_service.engine.space import places, spawning
from toader_service.engine.space.geometry import distance
from toader_service.engine.state import DAWN, DAY, DUSK
from toader_service.engine.world import World

TRAVEL_MINUTES = 30
_PROWL_CHANCE = 0.004  # each minute of the night


def pass_time(world: World, minutes: int) -> None:
    """A stretch of time without rounds, such as a rest. Passing conditions run their course."""
    for creature in list(world.creatures):
        conditions.wear_off(world, creature, minutes)
    _advance(world, minutes)


def tick(world: World) -> None:
    """One round: a minute, or half an hour on the road."""
    state = world.state
    minutes = TRAVEL_MINUTES if world.place.overworld and not state.fighting else 1
    state.round += 1
    _advance(world, minutes)
    if state.night and world.place.prowlers and world.dice.chance(_PROWL_CHANCE * minutes):
        _prowl(world)


def minutes_until(world: World, night: bool) -> int:
    return ((DUSK if night else DAWN) - world.state.minutes) % DAY


def _advance(world: World, minutes: int) -> None:
    was_night = world.state.night
    world.state.minutes += minutes
    if world.state.night == was_night:
        return
    if world.place.outdoors or world.place.overworld:
        if was_night:
            world.did("dawn", world.lead)
        else:
            world.did("dusk", world.lead)
    for creature in world.creatures:
        places.follow_the_sun(world, creature)


def _prowl(world: World) -> None:
    if any(creature.side == "foe" for creature in world.creatures):
        return
    here = world.lead.pos
    lair = next((p for p in spawning.squares_around(world, here) if distance(p, here) >= 4), None)
    if lair:
        spawning.spawn(world, world.dice.pick(world.place.prowlers), lair).lure = here
