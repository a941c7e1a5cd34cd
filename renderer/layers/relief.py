"""Height, shown without colour: higher is lighter, ledges have faces, and brinks are numbered."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from renderer.layers.tiles import Colours
from renderer.scene import Cell, Point
from renderer.sprites import SIZE

# Three pixels by five, a row to each octal digit.
_DIGITS = ("75557", "26227", "71747", "71317", "55711", "74717", "74757", "71122", "75757", "75717")
_SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))
_NOT_GROUND = ("wall", "mountain", "air", "void")
_ROCK = np.array([150, 122, 98], np.float32)


class Relief(NamedTuple):
    """A cell's height, and how far the ground drops on each side; a rise is negative."""

    height: int
    north: int
    east: int
    south: int
    west: int


def relief_at(cells: Mapping[Point, Cell], at: Point) -> Relief | None:
    cell = cells[at]
    if cell.terrain in _NOT_GROUND:
        return None
    around = (cells.get((at[0] + dx, at[1] + dy), cell) for dx, dy in _SIDES)
    drops = (0 if other.terrain in _NOT_GROUND else cell.height - other.height for other in around)
    return Relief(min(max(cell.height, 0), len(_DIGITS) - 1), *drops)


def emboss(pixels: Colours, relief: Relief) -> None:
    pixels *= 0.8 + relief.height * 0.08
    if relief.north < 0:
        face = pixels[: min(1 - relief.north, SIZE // 2)]
        face[:] = _ROCK * 0.62
        face[:, 1::3] = face[-1] = _ROCK * 0.25
    shadow = 1 + (min(relief.west, relief.east) < -1)
    if relief.west < 0:
        pixels[:, :shadow] *= 0.35
    if relief.east < 0:
        pixels[:, -shadow:] *= 0.35
    rims = (pixels[0], pixels[:, -1], pixels[-1], pixels[:, 0])
    for rim, drop in zip(rims, relief[1:], strict=True):
        if drop > 0:
            rim[:] = rim * 0.5 + (130 if drop > 1 else 75)
    if max(relief[1:]) > 0:
        digit = [[int(row) >> bit & 1 for bit in (2, 1, 0)] for row in _DIGITS[relief.height]]
        pixels[4:9, 5:8][np.array(digit, bool)] *= 0.45
