"""Turns sheet tiles, text grids and glyphs into coloured stamps."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

import numpy as np
from PIL import Image

from renderer.drawing.canvas import Mask, Stamp
from renderer.drawing.colours import PAPER, RGB, darker, legible, lighter, mix, rgb
from renderer.drawing.text import inked, tidy
from renderer.scene import Sprite
from renderer.sprites import ART, INKS, SIZE, SheetTile, library


def from_grid(rows: Sequence[str], colour: RGB, palette: Mapping[str, str] | None = None) -> Stamp:
    """A letter that nothing defines takes the main colour."""
    tints = {"+": lighter(colour), "-": darker(colour)}
    inks = {**INKS, **(palette or {})}
    letters = sorted(set("".join(rows)) - {".", " "})
    tones = np.zeros((len(rows), max(map(len, rows))), np.uint8)
    for y, row in enumerate(rows):
        tones[y, : len(row)] = [
            0 if letter in ". " else letters.index(letter) + 1 for letter in row
        ]
    colours = (
        rgb(inks[letter], colour) if letter in inks else tints.get(letter, colour)
        for letter in letters
    )
    return Stamp(tones, tuple(colours))


@lru_cache(256)
def icon(rows: str, colour: RGB) -> Stamp:
    """An outlined stamp from a grid whose rows are separated by spaces."""
    return from_grid(rows.split(), colour).outlined()


def sprite_stamp(name: str, colour: str, own: Mapping[str, Sprite], glyph: str = "?") -> Stamp:
    """The outlined sprite of that name from `own` or the library, or else the glyph."""
    if name in own and "".join(row[:SIZE] for row in own[name].rows[:SIZE]).strip(". "):
        return _drawn(own[name], colour).outlined()
    if name in library():
        return _from_library(name, colour)
    return inked(tidy(glyph)[:1], legible(rgb(colour)))


@lru_cache(512)
def _from_library(name: str, colour: str) -> Stamp:
    entry = library()[name]
    if isinstance(entry, Sprite):
        return _drawn(entry, colour).outlined()
    return _shaded(_cut(entry), legible(rgb(colour, rgb(entry.colour)))).outlined()


def _drawn(sprite: Sprite, colour: str) -> Stamp:
    main = legible(rgb(colour, rgb(sprite.colour, PAPER)))
    stamp = from_grid([row[:SIZE] for row in sprite.rows[:SIZE]], main, sprite.palette)
    return _shaded(stamp.tones > 0, main) if stamp.colours == (main,) else stamp


def _shaded(shape: Mask, colour: RGB) -> Stamp:
    """Give one-colour art some body: lit from above, and darker towards the feet."""
    covered = np.zeros_like(shape)
    covered[1:] = shape[:-1]
    row = np.arange(len(shape))[:, None]
    tones = np.where(row >= 8, np.where(covered, 3, 1), np.where(covered, 1, 2)) * shape
    return Stamp(
        tones.astype(np.uint8), (colour, lighter(colour), mix(colour, darker(colour), 0.7))
    )


def _cut(tile: SheetTile) -> Mask:
    # The sheets have a margin of one pixel, and one pixel between tiles.
    x, y = 1 + tile.column * (SIZE + 1), 1 + tile.row * (SIZE + 1)
    return _sheet(tile.sheet)[y : y + SIZE, x : x + SIZE]


@cache
def _sheet(name: str) -> Mask:
    with Image.open(ART / "urizen" / f"{name}.png") as image:
        return np.asarray(image.convert("L")) > 127
