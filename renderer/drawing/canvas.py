"""Drawing in indexed colour.

A full-size frame is never held as RGB. Reducing one to 256 colours would take longer than all
the rest of the drawing, and the frames of a GIF would not agree on a palette.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from renderer.drawing.colours import RGB, VOID

Pixels = NDArray[np.uint8]
Mask = NDArray[np.bool_]

WIDTH = 1080
_SAME_COLOUR = 60  # Squared distance below which two colours share an entry.


class Palette:
    """Hands out up to 256 entries. When they are gone, a new colour gets the nearest.

    The first `reserved` entries are kept for the ground, which chooses all its colours at once.
    """

    def __init__(self, reserved: int = 0) -> None:
        self.reserved = reserved
        self._colours = np.zeros((256, 3), np.int32)
        self._used = reserved
        self._known: dict[RGB, int] = {}

    def fill_reserved(self, colours: Pixels) -> None:
        self._colours[: len(colours)] = colours

    def index(self, colour: RGB) -> int:
        if colour not in self._known:
            self._known[colour] = self._find_or_add(colour)
        return self._known[colour]

    def _find_or_add(self, colour: RGB) -> int:
        distances = ((self._colours[self.reserved : self._used] - colour) ** 2).sum(axis=1)
        if self._used == 256 or (distances.size and distances.min() < _SAME_COLOUR):
            return self.reserved + int(distances.argmin())
        self._colours[self._used] = colour
        self._used += 1
        return self._used - 1

    def image(self, pixels: Pixels) -> Image.Image:
        image = Image.fromarray(pixels)
        image.putpalette(self._colours[: self._used].astype(np.uint8).tobytes())
        return image


@dataclass(frozen=True, eq=False)
class Stamp:
    """A small picture. Tone 0 is clear, and tone n has `colours[n - 1]`."""

    tones: Pixels
    colours: tuple[RGB, ...]

    @property
    def width(self) -> int:
        return int(self.tones.shape[1])

    @property
    def height(self) -> int:
        return int(self.tones.shape[0])

    def recoloured(self, change: Callable[[RGB], RGB]) -> "Stamp":
        return Stamp(self.tones, tuple(map(change, self.colours)))

    def outlined(self) -> "Stamp":
        """One pixel larger on every side, with a dark edge that reads on any ground."""
        tones = np.zeros((self.height + 2, self.width + 2), np.uint8)
        solid = self.tones > 0
        for y, x in ((0, 1), (2, 1), (1, 0), (1, 2)):
            tones[y : y + self.height, x : x + self.width][solid] = len(self.colours) + 1
        tones[1:-1, 1:-1][solid] = self.tones[solid]
        return Stamp(tones, (*self.colours, VOID))


def enlarge(pixels: Pixels, scale: int) -> Pixels:
    return pixels.repeat(scale, axis=1).repeat(scale, axis=0)


@dataclass(frozen=True, eq=False)
class Canvas:
    """A band of the picture. Whatever falls outside it is clipped."""

    pixels: Pixels
    palette: Palette

    @classmethod
    def blank(cls, height: int, colour: RGB, palette: Palette) -> "Canvas":
        return cls(np.full((height, WIDTH), palette.index(colour), np.uint8), palette)

    @property
    def height(self) -> int:
        return len(self.pixels)

    def copy(self) -> "Canvas":
        return Canvas(self.pixels.copy(), self.palette)

    def box(self, x: int, y: int, width: int, height: int, colour: RGB) -> None:
        self._area(x, y, width, height)[:] = self.palette.index(colour)

    def stamp(self, stamp: Stamp, x: int, y: int, scale: int) -> None:
        area = self._area(x, y, stamp.width * scale, stamp.height * scale)
        if not area.size:
            return
        inks = np.array([0, *map(self.palette.index, stamp.colours)], np.uint8)
        top, left = max(-y, 0), max(-x, 0)
        shown = np.s_[top : top + area.shape[0], left : left + area.shape[1]]
        solid = enlarge(stamp.tones, scale)[shown] > 0
        np.copyto(area, enlarge(inks[stamp.tones], scale)[shown], where=solid)

    def centre(self, stamp: Stamp, x: int, y: int, scale: int) -> None:
        self.stamp(stamp, x - stamp.width * scale // 2, y - stamp.height * scale // 2, scale)

    def _area(self, x: int, y: int, width: int, height: int) -> Pixels:
        return self.pixels[max(y, 0) : max(y + height, 0), max(x, 0) : max(x + width, 0)]


def stack(bands: Sequence[Canvas]) -> Pixels:
    return np.concatenate([band.pixels for band in bands])
