"""Title, level-up, death and victory cards."""

import random
from dataclasses import dataclass

import numpy as np

from renderer.drawing.canvas import WIDTH, Canvas, Palette, Stamp, enlarge
from renderer.drawing.colours import GOLD, PAPER, RGB, VOID, darker, lighter, mix
from renderer.drawing.text import LETTER_WIDTH, inked, lettering, tidy, wrap
from renderer.layers.figures import Placed, draw_body
from renderer.scene import Card, CardKind, Figure, Point, Scene

_GRAIN = 6  # The size of the backdrop's pixels.
_SHADES = 6
_LINE = 40
_DITHER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) / 16


@dataclass(frozen=True)
class _Look:
    ink: RGB
    glow: RGB
    rays: int
    confetti: str
    sprite: str


_LOOKS: dict[CardKind, _Look] = {
    "title": _Look(GOLD, (104, 72, 176), 0, "..+*", "toad"),
    "level": _Look((140, 245, 200), (28, 122, 124), 8, "^+^", "star"),
    "death": _Look((255, 120, 110), (116, 30, 48), 0, "'|,", "grave"),
    "victory": _Look(GOLD, (190, 108, 40), 14, "*+$*", "crown"),
}


def banner(card: Card, scene: Scene, palette: Palette) -> Canvas:
    """A band for the top of a scene, with the figure beside the words."""
    heading, scale = _heading(card.heading, 720, 6)
    lines = _lines(card, 44, 5)
    words = len(heading) * 14 * scale + 12 + len(lines) * _LINE
    height = -(-max(words + 64, 288) // _GRAIN) * _GRAIN
    canvas = _backdrop(card, scene, palette, height, (164, height // 2), 14)
    y = _write(canvas, card, heading, scale, 680, (height - words) // 2)
    _write_lines(canvas, lines, 680, y + 12)
    return canvas


def poster(card: Card, scene: Scene, palette: Palette) -> Canvas:
    """A whole picture, with the figure above the words."""
    heading, scale = _heading(card.heading, 980, 10)
    lines = _lines(card, 60, 12)
    height = -(-(560 + len(heading) * 14 * scale + len(lines) * _LINE) // _GRAIN) * _GRAIN
    canvas = _backdrop(card, scene, palette, height, (WIDTH // 2, 250), 24)
    y = _write(canvas, card, heading, scale, WIDTH // 2, 476)
    _write_lines(canvas, lines, WIDTH // 2, y + 20)
    return canvas


def _heading(text: str, room: int, largest: int) -> tuple[list[str], int]:
    """One line if it can be large, and otherwise two."""
    text = tidy(text.upper())
    scale = min(room // (LETTER_WIDTH * max(len(text), 1)), largest)
    scale = max(scale, largest // 2 + 1 if len(text) < 36 else 3)
    return wrap(text, room // (LETTER_WIDTH * scale), 2), scale


def _lines(card: Card, columns: int, most: int) -> list[str]:
    lines = [part for line in card.lines for part in wrap(line, columns, most) or [""]]
    return lines if len(lines) <= most else [*lines[: most - 1], lines[most - 1][:-2] + ".."]


def _backdrop(
    card: Card, scene: Scene, palette: Palette, height: int, middle: Point, scale: int
) -> Canvas:
    look = _LOOKS[card.kind]
    rows, columns = np.indices((height // _GRAIN, WIDTH // _GRAIN))
    down, across = rows * _GRAIN - middle[1], columns * _GRAIN - middle[0]
    glow = np.exp(-np.hypot(down, across) / (scale * 13)) * 1.25
    if look.rays:
        glow *= np.where(np.sin(np.arctan2(down, across) * look.rays) > 0, 1.25, 0.7)
    levels = (glow * _SHADES + _DITHER[rows % 4, columns % 4] * 0.6).astype(int).clip(0, _SHADES)
    inks = [palette.index(mix(VOID, look.glow, level / _SHADES)) for level in range(_SHADES + 1)]
    canvas = Canvas(enlarge(np.array(inks, np.uint8)[levels], _GRAIN), palette)

    scatter = random.Random(card.kind)
    for _ in range(26):
        speck = inked(scatter.choice(look.confetti), mix(look.glow, look.ink, 0.45))
        x, y = (round(part + scatter.uniform(-10, 10) * scale) for part in middle)
        canvas.centre(Stamp(speck.tones * (speck.tones == 1), speck.colours), x, min(y, 440), 2)
    draw_body(canvas, scene, Placed(card.figure or Figure(look.sprite), *middle, scale, scale))
    for y in (0, height - _GRAIN):
        canvas.box(0, y, WIDTH, _GRAIN, darker(look.ink))
    return canvas


def _write(canvas: Canvas, card: Card, heading: list[str], scale: int, x: int, y: int) -> int:
    """Write the heading like struck metal, and return the y below it."""
    ink = _LOOKS[card.kind].ink
    bands = np.array([1] * 5 + [2] * 4 + [3] * 7, np.uint8)[:, None]
    for line in heading:
        shadow = lettering(line, darker(ink, 0.75))
        face = Stamp(shadow.tones * bands, (lighter(ink), ink, darker(ink, 0.2)))
        canvas.centre(shadow, x, y + 8 * scale, scale)
        canvas.centre(face, x, y + 7 * scale, scale)
        y += 14 * scale
    return y


def _write_lines(canvas: Canvas, lines: list[str], x: int, y: int) -> None:
    for number, line in enumerate(lines):
        canvas.centre(lettering(line, PAPER), x, y + number * _LINE + _LINE // 2, 2)
