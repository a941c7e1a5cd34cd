"""Coloured light, which walls and closed doors block."""

from collections.abc import Iterator

import numpy as np
import tcod.constants
import tcod.map

from renderer.drawing.canvas import Mask
from renderer.drawing.colours import legible, mix, rgb
from renderer.layers.tiles import Colours
from renderer.scene import Blast, Light, Scene, Theme
from renderer.view import View

STEPS = 3  # Light is worked out this many times across a cell.
_MOST_LIGHTS = 48
_LONGEST_REACH = 16
_FIRELIGHT = "#ff8a30"


def ambient_light(theme: Theme) -> Colours:
    """1 shows a colour as it is. It is paled, or a blue night would blacken warm floors."""
    sky = mix(rgb(theme.ambient, rgb(Theme.ambient)), (255, 255, 255), 0.08)
    return np.divide(legible(sky, 124), 255).astype(np.float32)


def lamplight(scene: Scene, view: View) -> Colours:
    """The light that lamps and fires add to each step of the view."""
    # The margin lets a lamp outside the view shine into it.
    margin = _LONGEST_REACH
    left, top = view.columns.start - margin, view.rows.start - margin
    clear = np.zeros((len(view.rows) + 2 * margin, len(view.columns) + 2 * margin), bool)
    shut = {figure.at for figure in scene.figures if figure.blocks_light}
    inside = set()
    for (x, y), cell in scene.cells.items():
        if 0 <= y - top < clear.shape[0] and 0 <= x - left < clear.shape[1]:
            inside.add((x, y))
            clear[y - top, x - left] = cell.terrain != "wall" and (x, y) not in shut

    lamps = np.zeros((clear.shape[0] * STEPS, clear.shape[1] * STEPS, 3), np.float32)
    for light in [light for light in _lights(scene) if light.at in inside][:_MOST_LIGHTS]:
        _shine(lamps, clear, light, light.at[0] - left, light.at[1] - top)
    edge = margin * STEPS
    lamps = lamps[edge:-edge, edge:-edge]
    # Lamps add up to a limit without losing their hue, and count for little in daylight.
    lamps /= 1 + 0.7 * lamps.max(axis=2, keepdims=True)
    lamps *= 2.6 * (1.12 - ambient_light(scene.theme).mean())
    return lamps


def _lights(scene: Scene) -> Iterator[Light]:
    yield from scene.lights
    for beat in scene.beats:
        if isinstance(beat, Blast):
            yield Light(beat.at, beat.colour, beat.radius + 2)
    for figure in scene.figures:
        cell = scene.cells.get(figure.at)
        if "burning" in figure.marks and cell and cell.visible:
            yield Light(figure.at, _FIRELIGHT, 3)
    fires = [at for at, cell in scene.cells.items() if cell.surface == "fire" and cell.visible]
    for at in sorted(fires)[:: len(fires) // (_MOST_LIGHTS // 2) + 1]:
        yield Light(at, _FIRELIGHT, 3.5)


def _shine(lamps: Colours, clear: Mask, light: Light, x: int, y: int) -> None:
    radius = min(max(light.radius, 0), _LONGEST_REACH) + 0.75
    reach = int(radius) + 1
    left, top = max(x - reach, 0), max(y - reach, 0)
    reached = tcod.map.compute_fov(
        clear[top : y + reach + 1, left : x + reach + 1],
        (y - top, x - left),
        algorithm=tcod.constants.FOV_SYMMETRIC_SHADOWCAST,
    )
    lit = reached.repeat(STEPS, axis=0).repeat(STEPS, axis=1)
    down, across = (
        (np.arange(size, dtype=np.float32) + 0.5) / STEPS - 0.5 - middle
        for size, middle in zip(lit.shape, (y - top, x - left), strict=True)
    )
    strength = np.clip(1 - np.hypot(down[:, None], across) / radius, 0, 1) ** 1.5 * lit
    colour = np.array(rgb(light.colour, rgb(Light.colour)), np.float32) / 255
    area = lamps[top * STEPS :, left * STEPS :][: lit.shape[0], : lit.shape[1]]
    area += strength[..., None] * colour**1.15
