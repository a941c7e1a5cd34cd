"""Builds a place: from its drawn map, or from its layout and the seed."""

from contextlib import suppress

from toader_service.engine.content.campaign import Campaign
from toader_service.engine.content.places import Layout, Place
from toader_service.engine.dice import Stream
from toader_service.engine.generation import drawing, furnishing, nature, pieces, rooms
from toader_service.engine.generation.blueprint import Blueprint, Placement
from toader_service.engine.generation.site import FOLIAGE, MOUNTAIN, TREE, NoRoomError, Site
from toader_service.engine.space.geometry import Pos, shift
from toader_service.engine.terrain import WALL, WATER

_STYLES = {
    "rooms": (rooms.lay_out, WALL),
    "caves": (nature.lay_out_caves, WALL),
    "wilds": (nature.lay_out_wilds, TREE),
}


def build(campaign: Campaign, place_id: str, stream: Stream) -> Blueprint:
    place = campaign.places[place_id]
    if place.layout is None:
        site, start = _copy_map(campaign, place)
        with suppress(NoRoomError):  # A drawn map takes as many things as it has room for.
            furnishing.scatter(site, place.scatter, start, stream)
        return site.finish(start)
    # A story may hang on any piece or any thing, so the place grows until all of them fit.
    layout = place.layout
    while True:
        try:
            return _generate(campaign, place, layout, stream)
        except NoRoomError:
            larger = {"width": layout.width + 2, "height": layout.height + 2}
            layout = layout.model_copy(update=larger)


def _generate(campaign: Campaign, place: Place, layout: Layout, stream: Stream) -> Blueprint:
    lay_out, rock = _STYLES[layout.style]
    chosen = [campaign.set_pieces[name] for name in place.set_pieces]
    drawings = [drawing.read(piece.map, rock) for piece in chosen]
    boxes = pieces.arrange(drawings, layout.width, layout.height, stream)
    site = Site(campaign.kinds, layout.width, layout.height, rock)
    for piece, drawn, box in zip(chosen, drawings, boxes, strict=True):
        pieces.stamp(site, piece, drawn, box)
    lay_out(site, layout, stream)
    site.taken.update(site.porches)
    start = furnishing.place_exits(site, place.exits, stream)
    nature.spread(site, WATER, layout.water, stream)
    nature.spread(site, FOLIAGE, layout.foliage, stream)
    furnishing.scatter(site, place.scatter, start, stream)
    return site.finish(start)


def _copy_map(campaign: Campaign, place: Place) -> tuple[Site, Pos]:
    drawn = drawing.read(place.map, WALL)
    border = 1 if drawn.openings() else 0
    rock = MOUNTAIN if place.overworld else TREE if place.outdoors else WALL
    site = Site(campaign.kinds, drawn.width + 2 * border, drawn.height + 2 * border, rock)
    site.ground.update({shift(pos, (border, border)): char for pos, char in drawn.ground.items()})
    marks = {shift(pos, (border, border)): mark for pos, mark in drawn.marks.items()}
    for way in place.exits:
        for pos in (pos for pos, mark in marks.items() if mark == way.mark):
            site.put(Placement(way.kind, pos, leads_to=way.to))
    starts = [pos for pos, mark in marks.items() if mark == drawing.START]
    ways_in = [thing.pos for thing in site.things]
    chosen = [campaign.set_pieces[name] for name in place.set_pieces]
    cast = {way.target: piece.id for piece in chosen if not piece.map for way in piece.solutions}
    for pos, mark in marks.items():
        for kind in place.legend.get(mark, ()):
            site.put(Placement(kind, pos, piece=cast.get(kind)))
    start = starts[0] if starts else furnishing.start_beside(site, ways_in[0])
    site.taken.add(start)
    for piece in (piece for piece in chosen if piece.map):
        inset = drawing.read(piece.map, rock)
        pieces.stamp(site, piece, inset, pieces.open_ground_for(site, piece, inset))
    return site, start
