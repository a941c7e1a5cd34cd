"""The layouts `caves` and `wilds`, and the pools and undergrowth of any layout."""

import numpy as np

from toader_service.engine.content.places import Layout
from toader_service.engine.dice import Stream
from toader_service.engine.generation import passages
from toader_service.engine.generation.pieces import clear_porches
from toader_service.engine.generation.site import BRIDGE, GRASS, ROAD, RUBBLE, Site, beside
from toader_service.engine.space.geometry import Pos, disc, shift
from toader_service.engine.terrain import FLOOR, WATER


def lay_out_caves(site: Site, layout: Layout, stream: Stream) -> None:
    _erode(site, FLOOR, 0.52, stream)
    _clearings(site, FLOOR, stream)
    clear_porches(site, FLOOR)
    passages.join_up(site, FLOOR, _rough_going(site, stream))
    for pos in site.open_squares():
        if stream.chance(0.06) and site.by_a_wall(pos):
            site.shape(pos, RUBBLE)


def lay_out_wilds(site: Site, layout: Layout, stream: Stream) -> None:
    _erode(site, GRASS, 0.56, stream)
    for pos in site.open_squares():
        if stream.chance(0.05):
            site.shape(pos, site.rock)
    centres = _clearings(site, GRASS, stream)
    for box in site.pieces:
        passages.dig(site, box.grown(1).squares(), GRASS)
    tolls = _rough_going(site, stream)
    for origin, goal in passages.links(centres + site.porches[:1], stream):
        for pos in passages.route(site, origin, goal, tolls):
            site.shape(pos, ROAD)
    passages.join_up(site, GRASS, tolls)


def spread(site: Site, terrain: str, share: float, stream: Stream) -> None:
    """Covers that share of the plain ground in patches. Water under a road makes a bridge."""
    plain = [pos for pos in site.open_squares() if site.ground[pos] in (FLOOR, GRASS)]
    wanted = int(len(plain) * share)
    free = set(plain) - site.taken
    for seed in stream.shuffled(plain) if wanted else ():
        edge = [seed]
        size = min(wanted, stream.between(6, 30))
        while edge and size:
            pos = edge.pop(stream.below(len(edge)))
            if pos in free:
                free.remove(pos)
                site.shape(pos, terrain)
                edge += beside(pos)
                size, wanted = size - 1, wanted - 1
            elif terrain == WATER and site.ground[pos] == ROAD and site.can_shape(pos):
                site.shape(pos, BRIDGE)
                edge += beside(pos)
        if not wanted:
            return


def _erode(site: Site, floor: str, openness: float, stream: Stream) -> None:
    """Noise, smoothed by letting each square follow the majority around it."""
    width, height = site.inner.width, site.inner.height
    noise = [stream.chance(openness) for _ in range(width * height)]
    hollow = np.array(noise, np.int8).reshape(height, width)
    for _ in range(3):
        padded = np.pad(hollow, 1)
        around = [padded[y : y + height, x : x + width] for y in range(3) for x in range(3)]
        hollow = (np.sum(around, axis=0) >= 5).astype(np.int8)
    for y, x in np.argwhere(hollow).tolist():
        site.shape((x + 1, y + 1), floor)


def _clearings(site: Site, floor: str, stream: Stream) -> list[Pos]:
    """Opens a round space in each quarter, so that no seed leaves part of the map unused."""
    across, down = site.inner.width // 2, site.inner.height // 2
    centres = []
    for corner in (1, 1), (1 + across, 1), (1, 1 + down), (1 + across, 1 + down):
        centre = shift(corner, (stream.between(2, across - 3), stream.between(2, down - 3)))
        passages.dig(site, list(disc(centre, stream.between(2, 3))), floor)
        if site.can_shape(centre):
            centres.append(centre)
    return centres


def _rough_going(site: Site, stream: Stream) -> dict[Pos, int]:
    """Rock of uneven hardness, which makes a tunnel wander."""
    return {pos: stream.below(8) for pos in site.ground}
