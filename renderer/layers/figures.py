"""Draws a creature or a thing, with its gear, side, label, marks and health."""

from dataclasses import dataclass

import numpy as np

from renderer.drawing.canvas import WIDTH, Canvas, Stamp
from renderer.drawing.colours import GOLD, HARM, HELP, PANEL, PAPER, RGB, RULE, VOID, grey, mix
from renderer.drawing.stamps import icon, sprite_stamp
from renderer.drawing.text import fit, plated
from renderer.scene import Figure, Scene, Side, Slot
from renderer.sprites import SIZE

# Each side has a shape as well as a colour. The hero has a frame instead, and things have nothing.
_PIPS: dict[Side, tuple[str, RGB]] = {
    "ally": ("##.## ##### ##### .###. ..#..", HELP),
    "foe": ("#.....# ####### #oo#oo# ####### .#####. .#.#.#.", HARM),
    "neutral": (".###. ##.## #...# ##.## .###.", GOLD),
}
_MARKS: dict[str, tuple[str, RGB]] = {
    "alarm": ("### ### ### ### .#. ... ### ###", GOLD),
    "asleep": ("....#### ......#. .....#.. ###.#### .#...... ###.....", (170, 205, 255)),
    "fleeing": ("#..#... .#..#.. ..#..#. .#..#.. #..#...", PAPER),
    "burning": ("..r.. .rr.r .rar. raarr rayar ryyyr .ryr.", HARM),
    "held": (".###. .#.#. ##### ##o## ##o## #####", (200, 208, 225)),
    "hidden": (".#######. ##oo#oo## .###.###.", (170, 205, 255)),
    "down": ("#.#.#.# .#...#. #.#.#.#", PAPER),
}
_OTHER_MARK = ("##### ....# ###.# #...# #####", (210, 150, 255))
_MOST_MARKS = 3
# Where gear goes, in the art's pixels from the bearer's middle, and its size beside the bearer's.
_SLOTS: dict[Slot, tuple[float, float, float]] = {
    "back": (-4, 0, 0.7),
    "body": (0, 1.5, 0.5),
    "feet": (0, 4.5, 0.5),
    "face": (0, -2, 0.6),
    "head": (0, -6, 0.6),
    "hands": (6.5, 1, 0.7),
}


@dataclass(frozen=True)
class Placed:
    """A figure at a point on a canvas, with the scales of its body and of its marks."""

    figure: Figure
    x: int
    y: int
    scale: int
    detail: int

    @property
    def half(self) -> int:
        return SIZE * self.scale // 2


def draw_body(canvas: Canvas, scene: Scene, placed: Placed) -> None:
    figure = placed.figure
    body = sprite_stamp(figure.sprite, figure.colour, scene.sprites, figure.glyph)
    if "down" in figure.marks:
        body = Stamp(np.rot90(body.tones), body.colours)
    if figure.remembered and scene.travel:
        body = body.recoloured(lambda colour: mix(colour, RULE, 0.25))
    elif figure.remembered:
        body = body.recoloured(
            lambda colour: mix(VOID, mix(grey(colour), (90, 100, 200), 0.4), 0.75)
        )
    elif "hidden" in figure.marks:
        body = body.recoloured(lambda colour: mix(colour, RULE, 0.5))
    if "colourless" in scene.effects and figure.side not in ("you", "ally"):
        body = body.recoloured(grey)
    _draw_gear(canvas, scene, placed, ("back",))
    canvas.centre(body, placed.x, placed.y, placed.scale)
    _draw_gear(canvas, scene, placed, ("body", "feet", "face", "head", "hands"))


def _draw_gear(canvas: Canvas, scene: Scene, placed: Placed, slots: tuple[Slot, ...]) -> None:
    for slot in slots:
        across, down, size = _SLOTS[slot]
        worn = [gear for gear in placed.figure.gear if gear.slot == slot]
        for number, gear in enumerate(worn[: 2 if slot in ("hands", "face", "body") else 1]):
            stamp = sprite_stamp(gear.sprite, gear.colour, scene.sprites)
            if number and slot == "hands":
                stamp, across = Stamp(stamp.tones[:, ::-1], stamp.colours), -across
            x, y = placed.x + round(across * placed.scale), placed.y + round(down * placed.scale)
            canvas.centre(stamp, x, y, max(1, round(placed.scale * size)))


def draw_frame(canvas: Canvas, placed: Placed) -> None:
    """Four corners that pick out the hero."""
    corner = icon("### #.. #..", PAPER)
    reach = placed.half + placed.detail // 2
    for across in (1, -1):
        for down in (1, -1):
            turned = Stamp(corner.tones[::down, ::across], corner.colours)
            canvas.centre(turned, placed.x - across * reach, placed.y - down * reach, placed.detail)


def draw_side(canvas: Canvas, placed: Placed) -> None:
    if placed.figure.side in _PIPS:
        reach = placed.half - placed.detail
        pip = icon(*_PIPS[placed.figure.side])
        canvas.centre(pip, placed.x - reach, placed.y - reach, max(2, placed.detail - 1))


def draw_notes(canvas: Canvas, placed: Placed) -> None:
    """All that is written around a figure. It goes on after every body, so that none hides it."""
    figure = placed.figure
    draw_side(canvas, placed)
    if figure.health is not None and figure.health < 1:
        _draw_health(canvas, placed, figure.health)
    marks = list(dict.fromkeys(_MARKS.get(mark, _OTHER_MARK) for mark in figure.marks))
    x, y = placed.x + placed.half + placed.detail * 2, placed.y - placed.half + placed.detail * 3
    for mark in marks[:_MOST_MARKS]:
        stamp = icon(*mark)
        x -= (stamp.width - 1) * placed.detail
        canvas.stamp(stamp, x, max(0, y - stamp.height * placed.detail), placed.detail)
    if figure.label.strip():
        label, scale = plated(fit(figure.label, 3), PANEL), 3 if placed.scale >= 8 else 2
        x = min(placed.x + placed.half - label.width * scale // 3, WIDTH - label.width * scale)
        canvas.stamp(label, x, placed.y + placed.half - label.height * scale, scale)


def _draw_health(canvas: Canvas, placed: Placed, health: float) -> None:
    width, height = placed.half * 2 - placed.scale * 2, placed.detail + 2
    x, y = placed.x - width // 2, placed.y + placed.half + 2
    canvas.box(x - 2, y - 2, width + 4, height + 4, VOID)
    canvas.box(x, y, width, height, RULE)
    if health > 0:
        canvas.box(x, y, max(2, round(width * health)), height, HELP if health > 0.5 else HARM)
