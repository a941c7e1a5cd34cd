"""The heights of a place's squares, and the distances over them for those who cannot fly."""

from functools import lru_cache
from typing import Any

import numpy as np
import tcod.path
from numpy.typing import NDArray

from toader_service.engine.generation.drawing import rows_of
from toader_service.engine.space.geometry import COMPASS

Grid = NDArray[Any]

LEVELS = "0123456789"


@lru_cache(maxsize=64)
def read_heights(drawing: str, width: int, height: int) -> Grid:
    """By [y, x], and shared between callers. What is not a digit is at height 0.

    The drawing is centred, since a map that is open at the edge has been given a border.
    """
    rows = rows_of(drawing)
    left, top = (width - max(map(len, rows))) // 2, (height - len(rows)) // 2
    heights = np.zeros((height, width), np.int8)
    for y, row in enumerate(rows, top):
        for x, char in enumerate(row, left):
            if char in LEVELS and 0 <= x < width and 0 <= y < height:
                heights[y, x] = int(char)
    return heights


def graph_of(costs: Grid, heights: Grid, stride: int, exempt: Grid) -> tcod.path.CustomGraph:
    """Neighbours are joined if they are within a stride in height, or if either is exempt."""
    graph = tcod.path.CustomGraph(costs.shape)
    for dx, dy in COMPASS.values():
        beyond = np.roll(heights, (-dy, -dx), (0, 1))
        joined = (abs(beyond - heights) <= stride) | exempt | np.roll(exempt, (-dy, -dx), (0, 1))
        graph.add_edge((dy, dx), 3 if dx and dy else 2, cost=costs, condition=joined)
    return graph


def spread_over(graph: tcod.path.CustomGraph, distances: Grid) -> Grid:
    finder = tcod.path.Pathfinder(graph)
    finder.distance[:] = distances
    finder.rebuild_frontier()
    finder.resolve()
    return finder.distance
