"""The renderer's front door: a Scene in, a PNG or a GIF out."""

import io
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from renderer.drawing.canvas import WIDTH, Canvas, Palette, Pixels, stack
from renderer.layers.cards import banner, poster
from renderer.layers.ground import ground_canvas, paint_ground
from renderer.layers.panels import footer, header
from renderer.layers.stage import draw_stage
from renderer.scene import Picture, Scene
from renderer.timeline import Timed, schedule
from renderer.view import View, choose_view

TALLEST = 1620
PNG_LIMIT = 100_000
GIF_LIMIT = 2_000_000

_GROUND_COLOURS = 128
_MOST_FRAMES = 14
_OPENING_MS = 1600
_REWIND_MS = 500
_STEP_MS = 180
_REST_MS = 1800


def render(scene: Scene, animate: bool = True) -> Picture:
    """A GIF if `animate` is set and the scene is eventful, and otherwise a PNG."""
    if not scene.cells:
        return _without_map(scene)
    layout = _Layout.of(scene)
    if animate and scene.eventful:
        for frames in (_MOST_FRAMES, _MOST_FRAMES // 3):
            picture = _animation(layout, frames)
            if len(picture.data) < GIF_LIMIT:
                return picture
    for simpler in chain([layout], _simplified(scene)):
        picture = png(simpler.frame(math.inf), simpler.ground.palette)
        if len(picture.data) < PNG_LIMIT:
            break
    return picture


def _simplified(scene: Scene) -> Iterator["_Layout"]:
    """Ever smaller versions of a scene, giving up first what a player needs least."""
    yield _Layout.of(scene, _GROUND_COLOURS // 4)
    yield _Layout.of(scene, plain=True)
    bare = replace(scene, beats=(), effects=())
    yield _Layout.of(bare, plain=True)
    hero = next((figure.at for figure in scene.figures if figure.side == "you"), (0, 0))
    nearest = sorted(scene.figures, key=lambda figure: math.dist(figure.at, hero))
    for kept in (40, 10):
        yield _Layout.of(replace(bare, figures=nearest[:kept]), _GROUND_COLOURS // 8, plain=True)


def png(pixels: Pixels, palette: Palette) -> Picture:
    image = palette.image(pixels)
    # Quick compression is nearly always enough.
    for effort in (3, 7):
        file = io.BytesIO()
        image.save(file, "PNG", compress_level=effort)
        if file.tell() < PNG_LIMIT:
            break
    return Picture(file.getvalue(), "image/png", WIDTH, len(pixels))


@dataclass(frozen=True)
class _Layout:
    """All that stays the same from one frame to the next."""

    scene: Scene
    view: View
    timeline: Sequence[Timed]
    above: Sequence[Canvas]
    ground: Canvas
    below: Canvas

    @classmethod
    def of(cls, scene: Scene, colours: int = _GROUND_COLOURS, plain: bool = False) -> "_Layout":
        palette = Palette(reserved=colours)
        # The panels take their colours first, so that they match from post to post.
        top, below = header(scene, palette), footer(scene, palette)
        above = [banner(scene.card, scene, palette), top] if scene.card else [top]
        view = choose_view(scene, TALLEST - sum(band.height for band in (*above, below)))
        ground = ground_canvas(paint_ground(scene, view, plain), view, palette)
        return cls(scene, view, schedule(scene.beats), above, ground, below)

    def frame(self, time: float) -> Pixels:
        stage = draw_stage(self.ground, self.scene, self.view, self.timeline, time)
        return stack([*self.above, stage, self.below])


def _without_map(scene: Scene) -> Picture:
    palette = Palette()
    top = poster(scene.card, scene, palette) if scene.card else header(scene, palette)
    return png(stack([top, footer(scene, palette)]), palette)


def _animation(layout: _Layout, most: int) -> Picture:
    """The final state, a replay, and the final state again: a paused GIF shows its first frame."""
    end = max(timed.end for timed in layout.timeline)
    times = np.linspace(0, end, min(end, most), endpoint=False)
    final = layout.frame(math.inf)
    frames = [final, *(layout.frame(float(time)) for time in times), final]
    # A long turn skips moments, so each of its frames needs longer to be taken in.
    step = _STEP_MS if end <= most else _STEP_MS * 2
    durations = [_OPENING_MS, _REWIND_MS, *[step] * (len(times) - 1), _REST_MS]
    first, *rest = map(layout.ground.palette.image, frames)
    file = io.BytesIO()
    first.save(
        file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0, optimize=False
    )
    return Picture(file.getvalue(), "image/gif", WIDTH, len(final))
