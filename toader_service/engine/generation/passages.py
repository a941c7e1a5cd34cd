"""Digs the ways that make a place one connected whole."""

import heapq
from collections.abc import Mapping

from toader_service.engine.dice import Stream
from toader_service.engine.generation.site import WALKABLE, Site, beside, regions
from toader_service.engine.space.geometry import Pos

_OPEN, _ROCK, _TURN = 2, 4, 2
_SMALLEST_POCKET = 8


def steps_between(a: Pos, b: Pos) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def route(site: Site, origin: Pos, goal: Pos, tolls: Mapping[Pos, int]) -> list[Pos]:
    """A cheap way through rock and open ground that stays out of set pieces (by A*)."""
    came_from = {origin: origin}
    costs = {origin: 0}
    queue = [(0, origin)]
    while goal not in came_from:
        _, pos = heapq.heappop(queue)
        before = came_from[pos]
        ahead = 2 * pos[0] - before[0], 2 * pos[1] - before[1]
        for square in beside(pos):
            if square in came_from or not site.can_shape(square):
                continue
            effort = _OPEN if site.ground[square] in WALKABLE else _ROCK + tolls.get(square, 0)
            costs[square] = costs[pos] + effort + (square != ahead) * _TURN
            came_from[square] = pos
            heapq.heappush(queue, (costs[square] + _ROCK * steps_between(square, goal), square))
    way = [goal]
    while way[-1] != origin:
        way.append(came_from[way[-1]])
    return way


def dig(site: Site, way: list[Pos], floor: str) -> None:
    for pos in way:
        if not site.is_open(pos):
            site.shape(pos, floor)


def links(points: list[Pos], stream: Stream) -> list[tuple[Pos, Pos]]:
    """The shortest pairs that join all the points, and a few more that make loops."""
    joined, waiting = points[:1], points[1:]
    pairs = []
    while waiting:
        _, old, new = min((steps_between(a, b), a, b) for a in joined for b in waiting)
        pairs.append((old, new))
        joined.append(new)
        waiting.remove(new)
    for point in stream.shuffled(points)[: 1 + len(points) // 5]:
        others = [p for p in points if p != point and not {(p, point), (point, p)} & set(pairs)]
        if others:
            pairs.append((point, _nearest(others, point)))
    return pairs


def join_up(site: Site, floor: str, tolls: Mapping[Pos, int]) -> None:
    """Fills in the smallest pockets, and digs from every other to the largest."""
    whole, *pockets = regions(site.open_squares())
    worth_reaching = []
    for pocket in pockets:
        if len(pocket) >= _SMALLEST_POCKET or not site.kept.isdisjoint(pocket):
            worth_reaching.append(pocket)
        else:
            site.ground.update(dict.fromkeys(pocket, site.rock))
    for pocket in worth_reaching:
        goal = _nearest(whole, pocket[len(pocket) // 2])
        dig(site, route(site, _nearest(pocket, goal), goal, tolls), floor)
        whole += pocket


def _nearest(squares: list[Pos], goal: Pos) -> Pos:
    return min(squares, key=lambda pos: steps_between(pos, goal))
