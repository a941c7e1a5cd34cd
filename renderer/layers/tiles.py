"""The unlit picture of one cell, which depends on its neighbours."""

from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from renderer.drawing.canvas import Mask
from renderer.drawing.colours import RGB, legible, mix, rgb
from renderer.drawing.stamps import from_grid
from renderer.scene import Terrain, Theme
from renderer.sprites import INKS, SIZE, read_art

Colours = NDArray[np.float32]

VARIANTS = 12
_TOP = 4  # Rows of a wall's top that show above its face.
_GRASS: RGB = (92, 146, 74)
_ROAD: RGB = (186, 156, 112)
_WATER: RGB = (44, 104, 184)
_SKY: RGB = (30, 36, 78)
_NOTHING: RGB = (150, 110, 190)
_TIMBER: RGB = (170, 118, 70)


class Joins(NamedTuple):
    """The neighbours that a wall, a road or water runs into."""

    north: bool = False
    east: bool = False
    south: bool = False
    west: bool = False
    south_east: bool = False
    south_west: bool = False


@cache
def _art() -> dict[str, Any]:
    return read_art("terrain")


@lru_cache(4096)
def tile(theme: Theme, terrain: Terrain, on_grass: bool, joins: Joins, variant: int) -> Colours:
    """The result is shared between callers, so it must not be changed."""
    if terrain == "grass" or on_grass:
        ground = _floor("grass", mix(_GRASS, _floor_colour(theme), 0.2), variant)
    else:
        # A floor is kept darker than what stands on it.
        ground = _floor(theme.floor_style, _floor_colour(theme), variant) * np.float32(0.78)
    match terrain:
        case "floor" | "grass":
            return ground
        case "wall":
            return _wall(theme, joins, variant)
        case "water":
            return _water(ground, joins, variant)
        case "road":
            road = _floor("dirt", mix(_ROAD, _floor_colour(theme), 0.2), variant)
            return np.where(_blob(joins, variant)[..., None], road, ground)
        case "air":
            return _air(ground, joins, variant)
        case "void":
            return _texture("3000 0303 0030 0303", _NOTHING)
        case "bridge":
            return _bridge(joins)
    colours, solid = cover(terrain, variant)
    return np.where(solid[..., None], colours, ground * np.float32(0.85))


@cache
def cover(name: str, variant: int) -> tuple[Colours, Mask]:
    """Something that lies on the ground, and the pixels that it hides."""
    art = _art()["cover"][name]
    stamp = from_grid(art["variants"][variant % len(art["variants"])].split(), rgb(art["colour"]))
    # Trees and mountains are lit from the west, so only the others can face either way.
    flipped = variant >= VARIANTS // 2 and name not in ("tree", "mountain")
    tones = stamp.tones[:, ::-1] if flipped else stamp.tones
    return np.array([(0, 0, 0), *stamp.colours], np.float32)[tones], tones > 0


def _floor_colour(theme: Theme) -> RGB:
    return legible(rgb(theme.floor, rgb(Theme.floor)), 75)


@lru_cache(256)
def _texture(pattern: str, colour: RGB) -> Colours:
    shades = {str(level): np.multiply(colour, level / 6) for level in range(10)}
    inks = shades | {letter: np.multiply(rgb(ink), 0.8) for letter, ink in INKS.items()}
    pixels = np.array([[inks[letter] for letter in row] for row in pattern.split()], np.float32)
    return np.tile(pixels, (SIZE // 2, SIZE // 2, 1))[:SIZE, :SIZE]


def _floor(style: str, colour: RGB, variant: int) -> Colours:
    art = _art()["floor"].get(style, _art()["floor"]["flags"])
    pixels = _texture(art["pattern"], colour).copy()
    if variant < len(art["specks"]):
        _speck(pixels, art["specks"][variant], variant, 1.45)
    return pixels


def _speck(pixels: Colours, character: str, variant: int, brightness: float) -> None:
    shape = np.array([[dot == "#" for dot in row] for row in _art()["specks"][character].split()])
    x, y = 2 + variant * 3 % 4, 3 + variant * 2 % 5
    pixels[y : y + shape.shape[0], x : x + shape.shape[1]][shape] *= brightness


def _wall(theme: Theme, joins: Joins, variant: int) -> Colours:
    art = _art()["wall"].get(theme.wall_style, _art()["wall"]["brick"])
    colour = legible(rgb(theme.wall, rgb(Theme.wall)), 105)
    pixels = _texture(art["top"], colour) * np.float32(1.1)
    depth = SIZE if joins.south else _TOP
    rim = np.zeros((SIZE, SIZE), bool)
    rim[0] = not joins.north
    rim[depth - 1] |= not joins.south
    for x, beside, below in ((0, joins.west, joins.south_west), (-1, joins.east, joins.south_east)):
        rim[:depth, x] |= not beside
        rim[_TOP - 1 : depth, x] |= not below
    solid = _blob(joins, variant) if art.get("rough") else np.ones((SIZE, SIZE), bool)
    rim |= _edge(solid)
    pixels[rim] = pixels[rim] * 0.5 + np.multiply(colour, 0.95)
    if not joins.south:
        face = art["faces"][variant % len(art["faces"])]
        pixels[_TOP:] = _texture(face, colour)[: SIZE - _TOP]
    pixels[~solid] *= 0.2
    return pixels


def _edge(shape: Mask) -> Mask:
    """The pixels of a shape that touch a gap in it."""
    inner = shape.copy()
    inner[1:] &= shape[:-1]
    inner[:-1] &= shape[1:]
    inner[:, 1:] &= shape[:, :-1]
    inner[:, :-1] &= shape[:, 1:]
    return shape & ~inner


def _blob(joins: Joins, variant: int) -> Mask:
    """A shape that fills the joined sides of its cell, and is ragged and rounded on the others."""
    near = np.arange(SIZE)
    far = np.full(SIZE, SIZE)
    down = np.minimum(far if joins.north else near, far if joins.south else near[::-1])[:, None]
    across = np.minimum(far if joins.west else near, far if joins.east else near[::-1])[None, :]
    ragged = (near + variant * 5) % 7 < 3
    return np.asarray((down >= ragged[None, :]) & (across >= ragged[:, None]) & (down + across > 3))


def _water(bank: Colours, joins: Joins, variant: int) -> Colours:
    water = _texture("66 66", _WATER).copy()
    if variant % 2:
        _speck(water, "~", variant, 1.7)
    wet = _blob(joins, variant)
    shore = _edge(wet)
    for edge, joined in zip((shore[0], shore[:, -1], shore[-1], shore[:, 0]), joins, strict=False):
        edge |= not joined
    water[shore] = mix(_WATER, (200, 235, 255), 0.45)
    return np.where(wet[..., None], water, bank * np.float32(0.7))


def _air(ground: Colours, joins: Joins, variant: int) -> Colours:
    """A dark gulf with a wisp of cloud. The ground to the north hangs over it in a ragged lip."""
    air = _texture("66 66", _SKY).copy()
    if variant % 4 == 0:
        y = 6 + variant // 4
        air[y, 4:8] = air[y + 1, 2:10] = mix(_SKY, (255, 255, 255), 0.4)
    if not joins.north:
        lip = np.arange(SIZE)[:, None] < 2 + (np.arange(SIZE) * 5 + variant) % 4
        air[lip] = ground[lip] * 0.4 + np.multiply(_TIMBER, 0.35)
    return air


def _bridge(water: Joins) -> Colours:
    """The planks lie along the stream, with a rail on each side that faces it."""
    deck = _texture("763 663 653 663", _TIMBER).copy()
    crosses_east = water.north + water.south >= water.east + water.west
    first, second = (water.north, water.south) if crosses_east else (water.west, water.east)
    rail = _texture("889 222", _TIMBER)[:2]
    if first:
        deck[:2] = rail
    if second:
        deck[-2:] = rail
    return deck if crosses_east else deck.transpose(1, 0, 2)
