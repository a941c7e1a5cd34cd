"""Where things are from the lead, and the time of day, in words."""

from collections.abc import Sequence

from toader_service.engine.space.geometry import Pos, bearing, distance
from toader_service.engine.state import DAWN, DAY, DUSK, Thing
from toader_service.engine.world import World
from toader_service.english.grammar import counted

_HOURS = ((DAWN, "night"), (DAWN + 90, "dawn"), (12 * 60, "morning"), (17 * 60, "afternoon"),
          (DUSK - 90, "evening"), (DUSK, "dusk"), (DAY, "night"))  # fmt: skip


def time_of_day(world: World) -> str:
    return next(name for before, name in _HOURS if world.state.minutes % DAY < before)


def roughly(world: World, things: Sequence[Thing]) -> str:
    """For prose: "to the north", "beside you". The nearest thing's way comes first."""
    origin = world.lead.pos
    spots = sorted((world.where(thing) for thing in things), key=lambda at: distance(origin, at))
    ways = dict.fromkeys(bearing(origin, spot) for spot in spots)
    if len(ways) > 2:
        return "all around"
    away = distance(origin, spots[0])
    if away <= 1 and not any(thing.leads_to for thing in things):
        low = all(thing.kind.role == "item" for thing in things)
        return "at your feet" if low else "beside you"
    return f"to the {' and '.join(filter(None, ways))}" if away else "right here"


def exactly(world: World, pos: Pos) -> str:
    """For finding the way: "three spaces north"."""
    origin = world.lead.pos
    away = distance(origin, pos)
    return f"{counted(away, 'space')} {bearing(origin, pos)}" if away else "where you stand"
