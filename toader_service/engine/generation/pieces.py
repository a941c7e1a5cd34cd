"""Finds room for set pieces, and stamps them in."""

from toader_service.engine.content.places import SetPiece
from toader_service.engine.dice import Stream
from toader_service.engine.generation.blueprint import Placement
from toader_service.engine.generation.drawing import Drawing
from toader_service.engine.generation.passages import dig
from toader_service.engine.generation.site import (
    WALKABLE,
    Box,
    NoRoomError,
    Site,
    beside,
    regions,
)
from toader_service.engine.space.geometry import Pos, shift

# A piece needs a way round it, and the place's border beyond that.
MARGIN = 2
_TRIES = 40


def arrange(drawings: list[Drawing], width: int, height: int, stream: Stream) -> list[Box]:
    """A box for each drawing, leaving at least half of the place for everything else."""
    if sum((d.width + 2) * (d.height + 2) for d in drawings) > width * height // 2:
        raise NoRoomError("the set pieces would crowd the place")
    boxes: list[Box] = []
    for drawing in drawings:
        boxes.append(_free_box(drawing, boxes, width, height, stream))
    return boxes


def _free_box(drawing: Drawing, boxes: list[Box], width: int, height: int, stream: Stream) -> Box:
    right, bottom = width - MARGIN - drawing.width, height - MARGIN - drawing.height
    for _ in range(_TRIES if min(right, bottom) >= MARGIN else 0):
        x, y = stream.between(MARGIN, right), stream.between(MARGIN, bottom)
        box = Box(x, y, drawing.width, drawing.height)
        if not any(box.grown(2).overlaps(other) for other in boxes):
            return box
    raise NoRoomError("there is no room for a set piece")


def open_ground_for(site: Site, piece: SetPiece, drawing: Drawing) -> Box:
    """On a drawn map: the first stretch of empty ground that leaves a way round the piece."""
    empty = set(site.open_squares()) - site.taken
    for x, y in site.open_squares():
        around = Box(x, y, drawing.width + 2, drawing.height + 2)
        if around.centre in empty and empty.issuperset(around.squares()):
            return around.grown(-1)
    raise NoRoomError(
        f"the set piece {piece.id!r} needs {drawing.width + 2} x {drawing.height + 2} squares "
        "of empty ground"
    )


def stamp(site: Site, piece: SetPiece, drawing: Drawing, box: Box) -> None:
    corner = box.x, box.y
    for pos, terrain in drawing.ground.items():
        site.ground[shift(pos, corner)] = terrain
    for pos, mark in drawing.marks.items():
        for kind in piece.legend.get(mark, ()):
            site.put(Placement(kind, shift(pos, corner), piece=piece.id))
    site.sealed.update(box.squares())
    site.pieces.append(box)
    for pos in drawing.openings() or [_breach(site, drawing, corner)]:
        outside = [p for p in beside(shift(pos, corner)) if p not in site.sealed]
        site.porches += outside
        site.kept.update(outside)


def clear_porches(site: Site, floor: str) -> None:
    """Opens the ground outside every opening, and round each corner that has one on both sides."""
    porches = set(site.porches)
    corners = [
        (x, y)
        for box in site.pieces
        for x in (box.x - 1, box.x + box.width)
        for y in (box.y - 1, box.y + box.height)
        if len(porches.intersection(beside((x, y)))) >= 2
    ]
    dig(site, site.porches + corners, floor)


def _breach(site: Site, drawing: Drawing, corner: Pos) -> Pos:
    """Opens the shortest way into the largest room of a piece that is walled all round."""
    inside = [pos for pos, terrain in drawing.ground.items() if terrain in WALKABLE]
    free = [pos for pos in inside if shift(pos, corner) not in site.blocked]
    tunnels = [
        _to_the_edge(drawing, pos, step)
        for pos in regions(free or inside)[0]
        for step in beside((0, 0))
    ]
    # A tunnel through another room would open a vault that the author shut.
    tunnel = min(tunnels, key=lambda way: (any(pos in inside for pos in way[1:]), len(way)))
    for pos in tunnel:
        site.ground[shift(pos, corner)] = drawing.ground[tunnel[0]]
    return tunnel[-1]


def _to_the_edge(drawing: Drawing, pos: Pos, step: Pos) -> list[Pos]:
    way = [pos]
    while not drawing.on_edge(way[-1]):
        way.append(shift(way[-1], step))
    return way
