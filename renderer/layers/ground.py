"""The lit map, without its figures."""

from itertools import product
from typing import NamedTuple

import numpy as np
from PIL import Image

from renderer.drawing.canvas import WIDTH, Canvas, Mask, Palette, Pixels, enlarge
from renderer.drawing.colours import VOID, legible, mix, rgb
from renderer.layers.light import STEPS, ambient_light, lamplight
from renderer.layers.relief import Relief, emboss, relief_at
from renderer.layers.tiles import VARIANTS, Colours, Joins, cover, tile
from renderer.scene import Cell, Point, Scene, Surface, Terrain, Theme
from renderer.sprites import SIZE
from renderer.view import View

_AROUND = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, 1), (-1, 1))
# None is an unknown cell. Roads and water are taken to go on into it, since a bank would be a lie.
_RUNS_INTO: dict[Terrain, set[Terrain | None]] = {
    "wall": {"wall"},
    "water": {"water", "bridge", "wall", None},
    "road": {"road", "bridge", "floor", "wall", None},
    "bridge": {"water", "air"},
    "air": {"air", "void", None},
}
_ALONE = Joins()
_MEMORY = np.array([0.36, 0.39, 0.62], np.float32)
_WALL_SHADOW = np.array([0.55, 0.68, 0.85], np.float32)[:, None, None]
_SAMPLES = 2500
# Colours are chosen with the darks stretched, because banding shows most in the shadows.
_GAMMA = 0.6
_STRETCH = [round((level / 255) ** _GAMMA * 255) for level in range(256)]


class _Look(NamedTuple):
    terrain: Terrain
    surface: Surface | None
    on_grass: bool
    joins: Joins
    variant: int
    wall_to_north: bool
    wall_to_west: bool
    relief: Relief | None = None


def paint_ground(scene: Scene, view: View, plain: bool) -> Pixels:
    """The view in RGB, at the size of the art. A `plain` one has one colour to a cell."""
    cells, known, visible = _unlit(scene, view)
    _light(cells, scene, view, visible)
    remembered = known & ~visible
    cells[remembered] = _remembered(cells[remembered], scene)
    _kindle(cells, scene, view)
    cells[~known] = _unknown(scene.theme)[_nearness(known)[~known]]
    if "colourless" in scene.effects:
        cells[:] = _luma(cells)
    if plain:
        cells[:] = cells.mean(axis=(2, 3), keepdims=True)
    pixels = np.minimum(cells, 255, out=cells).astype(np.uint8).transpose(0, 2, 1, 3, 4)
    x, y = view.left % SIZE, view.top % SIZE
    return pixels.reshape(len(cells) * SIZE, -1, 3)[y : y + view.height, x : x + view.width]


def ground_canvas(ground: Pixels, view: View, palette: Palette) -> Canvas:
    """Reduce the ground to the palette's reserved colours, and enlarge it."""
    stretched = Image.fromarray(ground).point(_STRETCH * 3)
    flat = np.asarray(stretched).reshape(1, -1, 3)
    # Choosing colours is slow, so it looks at a sample. The stride must not keep step with tiles.
    sample = Image.fromarray(flat[:, :: flat.shape[1] // _SAMPLES // 6 * 6 + 7].copy())
    chosen = sample.quantize(palette.reserved, Image.Quantize.MAXCOVERAGE)
    indexed = stretched.quantize(palette=chosen, dither=Image.Dither.NONE)
    colours = np.array(chosen.getpalette()).reshape(-1, 3)[: palette.reserved]
    palette.fill_reserved(((colours / 255) ** (1 / _GAMMA) * 255).round().astype(np.uint8))
    return Canvas(enlarge(np.asarray(indexed), view.zoom)[:, :WIDTH], palette)


def _variant(at: Point) -> int:
    """Looks random, and is the same for a cell in every picture."""
    mixed = (at[0] * 374761393 + at[1] * 668265263) & 0xFFFFFFFF
    return ((mixed ^ mixed >> 13) * 1274126177 >> 16) % VARIANTS


def _unlit(scene: Scene, view: View) -> tuple[Colours, Mask, Mask]:
    """The picture of each cell in the view, and which cells are known and visible."""
    terrain = {at: cell.terrain for at, cell in scene.cells.items()}
    hilly = any(cell.height for cell in scene.cells.values())
    # Most cells look like some other, so each look is painted once. Look 0 is the unknown.
    looks: dict[_Look, int] = {}
    numbers, sight = [], []
    for y, x in product(view.rows, view.columns):
        cell = scene.cells.get((x, y))
        sight.append(bool(cell and cell.visible))
        if cell:
            look = _look(cell, [terrain.get((x + a, y + b)) for a, b in _AROUND], _variant((x, y)))
            if hilly:
                look = look._replace(relief=relief_at(scene.cells, (x, y)))
            numbers.append(looks.setdefault(look, len(looks) + 1))
        else:
            numbers.append(0)
    blank = np.zeros((SIZE, SIZE, 3), np.float32)
    painted = np.array([blank, *(_paint(look, scene) for look in looks)])
    grid = np.reshape(numbers, (len(view.rows), -1))
    return painted[grid], grid > 0, np.reshape(sight, grid.shape)


def _look(cell: Cell, around: list[Terrain | None], variant: int) -> _Look:
    runs_into = _RUNS_INTO.get(cell.terrain)
    joins = Joins(*[other in runs_into for other in around]) if runs_into else _ALONE
    indoors = "floor" in around or (cell.terrain == "rubble" and "grass" not in around)
    on_grass = cell.terrain not in ("floor", "wall") and not indoors
    shaded = cell.terrain != "wall"
    north, west = shaded and around[0] == "wall", shaded and around[3] == "wall"
    return _Look(cell.terrain, cell.surface, on_grass, joins, variant, north, west)


def _paint(look: _Look, scene: Scene) -> Colours:
    pixels = tile(scene.theme, look.terrain, look.on_grass, look.joins, look.variant).copy()
    if look.terrain in ("floor", "wall"):
        pixels *= 0.94 + look.variant % 3 * 0.06
    if look.relief:
        emboss(pixels, look.relief)
    if look.wall_to_north:
        pixels[:3] *= _WALL_SHADOW
    if look.wall_to_west:
        pixels[:, :2] *= 0.75
    if "vines" in scene.effects and look.variant % 3 == 0:
        _lay(pixels, "vines", look.variant)
    if look.surface in ("oil", "puddle", "mess"):
        _lay(pixels, look.surface, look.variant)
    return pixels


def _lay(pixels: Colours, name: str, variant: int, brightness: float = 1) -> None:
    colours, solid = cover(name, variant)
    np.copyto(pixels, colours * np.float32(brightness), where=solid[..., None])


def _light(cells: Colours, scene: Scene, view: View, visible: Mask) -> None:
    ambient, lamps = ambient_light(scene.theme), lamplight(scene, view)
    steps = lamps.reshape(len(cells), STEPS, -1, STEPS, 3).transpose(0, 2, 1, 3, 4)[visible]
    falling = steps.repeat(SIZE // STEPS, axis=1).repeat(SIZE // STEPS, axis=2)
    # A little of the lamplight hangs in the air, so that it shows even on dark ground.
    cells[visible] = cells[visible] * (ambient + falling) + falling * 16


def _remembered(cells: Colours, scene: Scene) -> Colours:
    """Dim and blue. A traveller's map keeps more of its colour, since most of it is memory."""
    faded, kept = (0.55, 0.42) if scene.travel else (0.85, 0.08)
    # In the dark it dims further, so that it never outshines what is in sight.
    dusk = min(float(ambient_light(scene.theme).mean()) * (1 if scene.travel else 1.5), 1)
    return np.asarray(_luma(cells) * (_MEMORY * faded * dusk) + cells * (kept * dusk))


def _luma(cells: Colours) -> Colours:
    # A matrix product would wake the BLAS threads, which costs more than this whole sum.
    return np.asarray(cells[..., :1] * 0.3 + cells[..., 1:2] * 0.59 + cells[..., 2:] * 0.11)


def _kindle(cells: Colours, scene: Scene, view: View) -> None:
    """Flames and smoke go on after the lighting, whose glare would wash them out."""
    for at, cell in scene.cells.items():
        if cell.surface in ("fire", "smoke") and cell.visible and view.holds(at):
            pixels = cells[at[1] - view.rows.start, at[0] - view.columns.start]
            pixels *= 0.6
            _lay(pixels, cell.surface, _variant(at), 1 if cell.surface == "fire" else 0.8)


def _nearness(known: Mask) -> Pixels:
    """2 beside a known cell, 1 a step further out, and otherwise 0."""
    nearness = np.zeros(known.shape, np.uint8)
    for _ in range(2):
        padded = np.pad(known, 1)
        known = known | padded[:-2, 1:-1] | padded[2:, 1:-1] | padded[1:-1, :-2] | padded[1:-1, 2:]
        nearness += known
    return nearness


def _unknown(theme: Theme) -> Colours:
    """A tile for each nearness: a mapmaker's hatching, which thins out into dots."""
    ink = mix(VOID, mix(legible(rgb(theme.wall)), (90, 90, 190), 0.6), 0.17)
    y, x = np.indices((SIZE, SIZE))
    marks = [(x == 5) & (y == 5), (x % 6 == 5) & (y % 6 == 5), ((x + y) % 4 == 2) & (x % 6 > 1)]
    return np.where(np.array(marks)[..., None], ink, VOID).astype(np.float32)
