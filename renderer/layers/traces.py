"""The marks that beats leave: trails, scorches and numbers.

A mark stays once it has appeared. That makes the last frame a record of the whole turn, and
leaves nothing in an animation to flash.
"""

import math
from collections.abc import Sequence
from itertools import pairwise

from renderer.drawing.canvas import WIDTH, Canvas
from renderer.drawing.colours import (
    HARM,
    HELP,
    MUTED,
    PAPER,
    RGB,
    RULE,
    darker,
    legible,
    lighter,
    rgb,
)
from renderer.drawing.stamps import icon, sprite_stamp
from renderer.drawing.text import inked, plated
from renderer.scene import Blast, Hit, Miss, Missile, Move, Point, Scene, Vanish
from renderer.timeline import Timed, between
from renderer.view import View

_ARROWS = {
    (1, 0): "##.. .##. ..## .##. ##..",
    (-1, 0): "..## .##. ##.. .##. ..##",
    (0, 1): "#...# ##.## .###. ..#..",
    (0, -1): "..#.. .###. ##.## #...#",
    (1, 1): "...# ..## .### ####",
    (-1, 1): "#... ##.. ###. ####",
    (1, -1): "#### .### ..## ...#",
    (-1, -1): "#### ###. ##.. #...",
}
_BURST = """.....#..... .#...#...#. ..#.#y#.#.. ...#yyy#... ..#yywyy#.. ##yywwwyy##
    ..#yywyy#.. ...#yyy#... ..#.#y#.#.. .#...#...#. .....#....."""
_SLASH = "......w ....w#. ...w#.. ..w#... .w#.... #......"
_PUFF = "..++.... .+##+.+. +####+#+ +######- .-####-. ..----.."
_BOLT = ".##. #ww# #ww# .##."
_WIDEST_BLAST = 8
_MOST_MISSILES = 6  # More trails than this would hide the fight.


def draw_trails(
    canvas: Canvas, scene: Scene, view: View, timeline: Sequence[Timed], time: float
) -> None:
    """The marks that lie on the ground, under the figures."""
    arrows: dict[Point, tuple[str, RGB]] = {}
    sparks: dict[Point, tuple[str, RGB]] = {}
    for timed in timeline:
        progress = timed.progress(time)
        match timed.beat:
            case Move() as move:
                arrows |= _arrows(scene, move, progress)
            case Blast() as blast if progress:
                sparks |= _sparks(scene, blast, progress)
            case Vanish(figure) if progress == 1 and figure.at in scene.cells:
                canvas.centre(icon(_PUFF, MUTED), *view.middle(figure.at), view.zoom)
    for at, arrow in arrows.items():
        canvas.centre(icon(*arrow), *view.middle(at), view.detail)
    for at, spark in sparks.items():
        canvas.centre(inked(*spark), *view.middle(at), max(2, view.zoom * 2 // 3))


def _arrows(scene: Scene, move: Move, progress: float) -> dict[Point, tuple[str, RGB]]:
    side = next((figure.side for figure in scene.figures if figure.key == move.key), "foe")
    colour = {"you": PAPER, "ally": HELP, "foe": lighter(HARM)}.get(side, MUTED)
    arrows = {}
    for here, there in pairwise(move.path[: int(progress * (len(move.path) - 1)) + 1]):
        cell, step = scene.cells.get(here), (there[0] - here[0], there[1] - here[1])
        if cell and (cell.visible or side == "you") and step in _ARROWS:
            arrows[here] = _ARROWS[step], colour
    return arrows


def _sparks(scene: Scene, blast: Blast, progress: float) -> dict[Point, tuple[str, RGB]]:
    """Rays of ASCII around the middle of a blast."""
    colour, radius = legible(rgb(blast.colour)), min(blast.radius, _WIDEST_BLAST)
    sparks = {}
    for y in range(-radius, radius + 1):
        for x in range(-radius, radius + 1):
            at, distance = (blast.at[0] + x, blast.at[1] + y), math.hypot(x, y)
            if distance <= (radius + 0.5) * progress and at in scene.cells:
                ray = "-\\|/"[round(math.atan2(y, x) / math.pi * 4) % 4] if distance else "*"
                sparks[at] = ray, colour if distance > 1.5 else lighter(colour)
    return sparks


def draw_blows(
    canvas: Canvas, scene: Scene, view: View, timeline: Sequence[Timed], time: float
) -> None:
    """The marks that go over the figures. Blows at one cell add up to one number."""
    amounts: dict[Point, list[int]] = {}
    missiles: dict[Missile, float] = {}
    for timed in timeline:
        if time <= timed.start:
            continue
        match timed.beat:
            case Missile() as missile:
                missiles[missile] = timed.progress(time)
            case Blast(at, _, colour) if time < timed.end and at in scene.cells:
                scale = round(view.zoom * (1 + 2 * timed.progress(time)))
                canvas.centre(icon(_BURST, rgb(colour)), *view.middle(at), scale)
            case Hit(at, amount):
                amounts.setdefault(at, []).append(amount)
            case Miss(at):
                amounts.setdefault(at, [])
    for missile, progress in [*missiles.items()][-_MOST_MISSILES:]:
        _draw_missile(canvas, scene, view, missile, progress)
    for at, dealt in amounts.items():
        if at in scene.cells and view.holds(at):
            _draw_numbers(canvas, view, at, dealt)


def _draw_missile(
    canvas: Canvas, scene: Scene, view: View, missile: Missile, progress: float
) -> None:
    colour = legible(rgb(missile.colour))
    dots = min(max(round(math.dist(missile.source, missile.target) * 3), 1), 90)
    last = min(round(dots * progress), dots - 1)
    for dot in range(min(2, last), last + 1):
        spot = between(missile.source, missile.target, dot / dots)
        if (round(spot[0]), round(spot[1])) not in scene.cells:
            continue
        if dot < last:
            stamp = icon("#" if dot < dots / 2 else "## ##", colour)
        elif missile.sprite and progress < 1:
            stamp = sprite_stamp(missile.sprite, "", scene.sprites, "*")
        else:
            stamp = icon(_BOLT, colour)
        canvas.centre(stamp, *view.middle(spot), view.detail)


def _draw_numbers(canvas: Canvas, view: View, at: Point, dealt: Sequence[int]) -> None:
    harm = sum(amount for amount in dealt if amount > 0)
    healing = -sum(amount for amount in dealt if amount < 0)
    totals = ("-", harm, darker(HARM, 0.25)), ("+", healing, darker(HELP, 0.5))
    words = [(f"{sign}{total}", plate) for sign, total, plate in totals if total]
    x, y = view.middle(at)
    if harm:
        canvas.centre(icon(_SLASH, HARM), x, y, view.detail)
    scale = 3 if words and view.zoom >= 4 else 2
    y -= view.cell // 2 + view.detail * 4
    for word, plate in words or [("0" if dealt else "miss", RULE)]:
        stamp = plated(word, plate)
        width, y = stamp.width * scale, y - stamp.height * scale
        canvas.stamp(stamp, min(max(x - width // 2, 0), WIDTH - width), max(y, 0), scale)
