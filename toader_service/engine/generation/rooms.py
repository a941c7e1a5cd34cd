"""The layout `rooms`: halls of several shapes, with corridors and doors between them."""

from collections.abc import Callable

from toader_service.engine.content.places import Layout
from toader_service.engine.dice import Stream
from toader_service.engine.generation import passages
from toader_service.engine.generation.blueprint import Placement
from toader_service.engine.generation.pieces import clear_porches
from toader_service.engine.generation.site import Box, NoRoomError, Site, beside
from toader_service.engine.space.geometry import Pos, neighbours
from toader_service.engine.terrain import FLOOR

# A shape says whether a square is floor, from how far it is from the room's side and end walls.
Shape = Callable[[int, int], bool]
_SHAPES: tuple[Shape, ...] = (
    lambda x, y: True,
    lambda x, y: x + y > 0,  # clipped corners
    lambda x, y: x + y > 1,  # round
    lambda x, y: x > 1 or y > 0,  # a cross
    lambda x, y: (x, y) != (1, 1),  # four pillars
    lambda x, y: y != 1 or x % 2 == 0,  # a colonnade
    lambda x, y: y > 0 or x % 2 == 1,  # alcoves
)
_SMALLEST_SHAPED = 5
# Corridors pay this to break a room's wall, so that they cross it instead of running along it.
_WALL_TOLL = 12
_DOOR_CHANCE = 0.7


def lay_out(site: Site, layout: Layout, stream: Stream) -> None:
    boxes = _plots(site, stream)
    if not boxes:
        raise NoRoomError("the set pieces leave no space for a room")
    for box in boxes:
        _carve(site, box, stream)
    clear_porches(site, FLOOR)
    around = (pos for box in boxes + site.pieces for pos in box.grown(1).squares())
    tolls = {pos: _WALL_TOLL for pos in around if not site.is_open(pos)}
    ways_in = [
        next(porch for porch in stream.shuffled(site.porches) if _touches(box, porch))
        for box in site.pieces
    ]
    for origin, goal in passages.links([box.centre for box in boxes] + ways_in, stream):
        passages.dig(site, passages.route(site, origin, goal, tolls), FLOOR)
    passages.join_up(site, FLOOR, tolls)
    if layout.door:
        _hang_doors(site, list(tolls), layout.door, stream)


def _touches(box: Box, pos: Pos) -> bool:
    return box.grown(1).overlaps(Box(*pos, 1, 1))


def _plots(site: Site, stream: Stream) -> list[Box]:
    """Large rooms are tried first, and smaller ones then fill the gaps."""
    boxes: list[Box] = []
    used = [box.grown(2) for box in site.pieces]
    tries = 30 + site.width * site.height // 8
    for attempt in range(tries):
        longest = 11 - 6 * attempt // tries
        width = stream.between(4, min(longest, site.width // 2 - 2))
        height = stream.between(3, min(longest - 2, site.height // 2 - 2))
        x, y = (
            stream.between(1, site.width - 1 - width),
            stream.between(1, site.height - 1 - height),
        )
        box = Box(x, y, width, height)
        if not any(box.overlaps(other) for other in used):
            boxes.append(box)
            used.append(box.grown(stream.between(1, 3)))
    return boxes


def _carve(site: Site, box: Box, stream: Stream) -> None:
    shaped = min(box.width, box.height) >= _SMALLEST_SHAPED
    shape = stream.pick(_SHAPES if shaped else _SHAPES[:1])
    for x, y in box.squares():
        from_side = min(x - box.x, box.x + box.width - 1 - x)
        from_end = min(y - box.y, box.y + box.height - 1 - y)
        if shape(from_side, from_end):
            site.shape((x, y), FLOOR)


def _hang_doors(site: Site, walls: list[Pos], door: str, stream: Stream) -> None:
    for pos in filter(site.is_open, walls):
        north, east, south, west = map(site.is_open, beside(pos))
        is_doorway = north == south != east == west
        if is_doorway and site.taken.isdisjoint(neighbours(pos)) and stream.chance(_DOOR_CHANCE):
            site.put(Placement(door, pos))
            site.kept.update(beside(pos))
