"""Puts the figures, the marks of the turn and the weather on the ground, at one moment."""

import random
from collections.abc import Sequence

from renderer.drawing.canvas import WIDTH, Canvas
from renderer.drawing.stamps import from_grid
from renderer.layers.figures import Placed, draw_body, draw_frame, draw_notes
from renderer.layers.traces import draw_blows, draw_trails
from renderer.scene import Figure, Scene
from renderer.timeline import Spot, Timed, cast
from renderer.view import View

_DEPTH = {"thing": 0, "neutral": 1, "ally": 1, "foe": 1, "you": 2}
_MOST_FIGURES = 200
_SMALLEST_CREATURE = 3  # Any smaller and it cannot be made out on a phone.
_SMALLEST_LANDMARK = 4
_WEATHER = {"rain": "..# ..# .#. .#. #.. #..", "snow": ".+. +w+ .+."}


def draw_stage(
    ground: Canvas, scene: Scene, view: View, timeline: Sequence[Timed], time: float
) -> Canvas:
    canvas = ground.copy()
    _draw_weather(canvas, scene, view)
    draw_trails(canvas, scene, view, timeline, time)
    shown = [entry for entry in cast(scene, timeline, time) if _is_shown(scene, view, *entry)]
    shown.sort(key=lambda entry: (_DEPTH[entry[0].side], entry[1][1]))
    placed = [_place(scene, view, *entry) for entry in shown[-_MOST_FIGURES:]]
    for one in placed:
        if one.figure.side == "you":
            draw_frame(canvas, one)
        draw_body(canvas, scene, one)
    for one in placed:
        if not one.figure.remembered:
            draw_notes(canvas, one)
    draw_blows(canvas, scene, view, timeline, time)
    return canvas


def _is_shown(scene: Scene, view: View, figure: Figure, spot: Spot) -> bool:
    """Whatever the caller sends, nobody is drawn where the hero can neither see nor remember."""
    at = round(spot[0]), round(spot[1])
    cell = scene.cells.get(at)
    seen = cell is not None and (cell.visible or figure.remembered)
    return view.holds(at) and (seen or figure.side == "you")


def _place(scene: Scene, view: View, figure: Figure, spot: Spot) -> Placed:
    least = (
        _SMALLEST_LANDMARK if scene.travel else 1 if figure.side == "thing" else _SMALLEST_CREATURE
    )
    scale = max(view.zoom, least)
    return Placed(figure, *view.middle(spot), scale, view.detail)


def _draw_weather(canvas: Canvas, scene: Scene, view: View) -> None:
    scatter = random.Random(scene.turn or 0)
    for effect, rows in _WEATHER.items():
        if effect in scene.effects:
            drop = from_grid(rows.split(), (150, 180, 230))
            for _ in range(canvas.height // 8):
                x, y = scatter.randrange(WIDTH), scatter.randrange(canvas.height)
                canvas.stamp(drop, x, y, min(view.detail, 3))
