"""Puts the exits and the scattered things into a place whose ground is finished."""

from collections.abc import Sequence

from toader_service.engine.content.kinds import Kind
from toader_service.engine.content.places import Exit, Scatter
from toader_service.engine.dice import Stream
from toader_service.engine.generation.blueprint import Placement
from toader_service.engine.generation.site import (
    NoRoomError,
    Site,
    bars_the_way,
    beside,
)
from toader_service.engine.space.geometry import COMPASS, Pos, disc, distance
from toader_service.engine.terrain import WATER

FOE_DISTANCE = 8  # spaces between the start and a scattered foe, where the place allows
_PIECE_DISTANCE = 4


def place_exits(site: Site, exits: Sequence[Exit], stream: Stream) -> Pos:
    """Puts each exit as far as it can from those before it. Returns the start."""
    squares = site.open_squares()
    walked = site.walk_from(stream.pick(squares))
    near_pieces = {pos for box in site.pieces for pos in box.grown(_PIECE_DISTANCE).squares()}
    if not exits:
        return _best_spot(site, walked, near_pieces)
    spots: list[Pos] = []
    for way in exits:
        east, south = COMPASS.get(site.kinds[way.kind].direction, (0, 0))
        scores = {(x, y): far + 3 * (east * x + south * y) for (x, y), far in walked.items()}
        pos = _best_spot(site, scores, set() if spots else near_pieces)
        site.put(Placement(way.kind, pos, leads_to=way.to))
        site.block(pos)
        spots.append(pos)
        if len(spots) < len(exits):
            walked = _remoteness(site, spots)
    return start_beside(site, spots[0])


def _remoteness(site: Site, spots: list[Pos]) -> dict[Pos, int]:
    """Counts both the walk and the straight line, so that exits also look far apart."""
    return {
        pos: steps + 2 * min(distance(pos, spot) for spot in spots)
        for pos, steps in site.walk_from(*spots).items()
    }


def start_beside(site: Site, way_in: Pos) -> Pos:
    free = [pos for pos in beside(way_in) if _is_free(site, pos)]
    return max(free, key=lambda pos: sum(site.ring(pos)), default=way_in)


def _best_spot(site: Site, scores: dict[Pos, int], shunned: set[Pos]) -> Pos:
    """The highest-scoring square that is in nobody's way, with space around it if possible."""
    ranked = sorted(scores, key=lambda pos: (pos in shunned, -scores[pos]))
    for space in 5, 1:
        for pos in ranked:
            has_doorstep = _is_free(site, pos) and any(_is_free(site, p) for p in beside(pos))
            if has_doorstep and sum(site.ring(pos)) >= space and site.can_block(pos):
                return pos
    raise NoRoomError("there is no room for every exit")


def scatter(site: Site, tables: Sequence[Scatter], start: Pos, stream: Stream) -> None:
    if not tables:
        return
    # The party arrives at the start, or beside any exit.
    arrivals = [start, *(thing.pos for thing in site.things if thing.leads_to)]
    site.taken.update(square for pos in arrivals for square in disc(pos, 1))
    squares = stream.shuffled(list(site.walk_from(start)))
    for table in tables:
        for _ in range(stream.roll(table.count).total):
            kind = site.kinds[stream.pick(table.kinds)]
            pos = _spot_for(site, kind, squares, arrivals)
            site.put(Placement(kind.id, pos))
            squares.remove(pos)
            if kind.role == "creature":
                site.block(pos)


def _spot_for(site: Site, kind: Kind, squares: list[Pos], arrivals: list[Pos]) -> Pos:
    """The first square that suits the kind, or else the allowed one furthest from the start."""
    blocks = kind.role == "creature" or bars_the_way(kind)

    def is_allowed(pos: Pos) -> bool:
        return _is_free(site, pos) and (not blocks or site.can_block(pos))

    for pos in squares:
        if _suits(site, kind, pos, arrivals) and is_allowed(pos):
            return pos
    allowed = list(filter(is_allowed, squares))
    if not allowed:
        raise NoRoomError("there is no room for everything that is scattered")
    return max(allowed, key=lambda pos: distance(pos, arrivals[0]))


def _suits(site: Site, kind: Kind, pos: Pos, arrivals: list[Pos]) -> bool:
    if site.ground[pos] == WATER:
        return False
    if kind.side == "foe":
        start, *exits = arrivals
        return distance(pos, start) >= FOE_DISTANCE and all(distance(pos, p) > 3 for p in exits)
    is_furniture = kind.light or "scenery" in kind.props or "container" in kind.props
    if kind.role == "fixture" and is_furniture:
        return site.by_a_wall(pos) and sum(site.ring(pos)) >= 3
    return True


def _is_free(site: Site, pos: Pos) -> bool:
    return pos not in site.taken and site.is_open(pos)
