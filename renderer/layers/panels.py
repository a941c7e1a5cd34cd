"""The bands above and below the map: the header, the gauges and the legend."""

from collections.abc import Sequence
from dataclasses import replace

from renderer.drawing.canvas import WIDTH, Canvas, Palette
from renderer.drawing.colours import (
    GOLD,
    MUTED,
    PANEL,
    PAPER,
    RGB,
    RULE,
    VOID,
    darker,
    legible,
    lighter,
    rgb,
)
from renderer.drawing.stamps import icon
from renderer.drawing.text import LETTER_WIDTH, fit, lettering, tidy
from renderer.layers.figures import Placed, draw_body, draw_side
from renderer.scene import Badge, Gauge, LegendEntry, Scene

MARGIN = 28
_SCALE = 2  # At this size the text is 11 pixels tall on a phone.
_LETTER = LETTER_WIDTH * _SCALE
_ROOM = WIDTH - 2 * MARGIN
_ROW = 60
_GAP = 36
_BAR = 144
_ICON = 68
_MOST_STATUS_ROWS = 2
_MOST_LEGEND_ROWS = 4
_NORTH = "...#... ..###.. ..###.. .#####. .#####. ###.### #.....#"


def accent(scene: Scene) -> RGB:
    return legible(rgb(scene.theme.accent, GOLD), 150)


def header(scene: Scene, palette: Palette) -> Canvas:
    canvas = Canvas.blank(84, PANEL, palette)
    _rule(canvas, canvas.height - 4, accent(scene))
    canvas.centre(icon(_NORTH, accent(scene)), WIDTH - MARGIN - 10, 38, 3)
    turn = "" if scene.turn is None else f"TURN {scene.turn}"
    facts = "  ".join(filter(None, (fit(scene.time.upper(), 18), turn, "N")))
    left = WIDTH - MARGIN - 28 - len(facts) * _LETTER
    canvas.stamp(lettering(facts, MUTED), left, 26, _SCALE)

    place, room = tidy(scene.place.upper()), left - MARGIN - _LETTER
    scale = 3 if len(place) * LETTER_WIDTH * 3 <= room else _SCALE
    place = fit(place, room // (LETTER_WIDTH * scale))
    title = lettering(place, accent(scene), "mirrored" in scene.effects)
    canvas.stamp(title, MARGIN, 40 - 7 * scale, scale)
    return canvas


def footer(scene: Scene, palette: Palette) -> Canvas:
    status: list[Gauge | Badge] = [*scene.gauges, *scene.badges]
    places = _flow([_status_width(item) for item in status], _MOST_STATUS_ROWS)
    status_height = (places[-1][1] + 1) * _ROW if places else 0
    columns, entries = _legend_layout(scene.legend)
    height = status_height + -(-len(entries) // columns) * _ROW
    canvas = Canvas.blank(height + 32 if height else 4, PANEL, palette)
    _rule(canvas, 0, accent(scene))
    for item, (x, row) in zip(status, places, strict=False):
        if isinstance(item, Gauge):
            _draw_gauge(canvas, item, MARGIN + x, 28 + row * _ROW)
        else:
            _draw_badge(canvas, item, MARGIN + x, 28 + row * _ROW)
    for number, entry in enumerate(entries):
        row, column = divmod(number, columns)
        x, y = MARGIN + column * (_ROOM // columns), 48 + status_height + row * _ROW
        _draw_entry(canvas, scene, entry, x, y, _name_room(columns))
    return canvas


def _rule(canvas: Canvas, y: int, colour: RGB) -> None:
    canvas.box(0, y, WIDTH, 4, RULE)
    for x in (0, WIDTH - 96):
        canvas.box(x, y, 96, 4, darker(colour))


def _flow(widths: Sequence[int], rows: int) -> list[tuple[int, int]]:
    """The x and the row of as many items as fit."""
    places, x, row = [], 0, 0
    for width in widths:
        if x and x + width > _ROOM:
            x, row = 0, row + 1
        if row == rows:
            break
        places.append((x, row))
        x += width + _GAP
    return places


def _words(gauge: Gauge) -> tuple[str, str]:
    return fit(gauge.label, 12), f"{gauge.value}/{gauge.maximum}"


def _status_width(item: Gauge | Badge) -> int:
    if isinstance(item, Gauge):
        return len("".join(_words(item))) * _LETTER + _BAR + 24
    return len(fit(item.text, 28)) * _LETTER + 24


def _draw_gauge(canvas: Canvas, gauge: Gauge, x: int, y: int) -> None:
    label, figures = _words(gauge)
    colour = legible(rgb(gauge.colour))
    canvas.stamp(lettering(label, PAPER), x, y + 2, _SCALE)
    x += len(label) * _LETTER + 12
    canvas.box(x, y, _BAR, 32, RULE)
    canvas.box(x + 2, y + 2, _BAR - 4, 28, VOID)
    inner, whole = _BAR - 8, max(gauge.maximum, 1)
    filled = -(-inner * min(max(gauge.value, 0), whole) // whole)
    for top, height, tone in ((4, 4, lighter(colour)), (8, 14, colour), (22, 6, darker(colour))):
        canvas.box(x + 4, y + top, filled, height, tone)
    if whole <= 16:
        for notch in range(1, whole):
            canvas.box(x + 3 + inner * notch // whole, y + 4, 2, 24, VOID)
    canvas.stamp(lettering(figures, PAPER), x + _BAR + 12, y + 2, _SCALE)


def _draw_badge(canvas: Canvas, badge: Badge, x: int, y: int) -> None:
    colour, width = legible(rgb(badge.colour), 150), _status_width(badge)
    canvas.box(x, y, width, 32, darker(colour, 0.82))
    canvas.box(x + 4, y - 4, width - 8, 40, darker(colour, 0.82))
    canvas.stamp(lettering(fit(badge.text, 28), colour), x + 12, y + 2, _SCALE)


def _name_room(columns: int) -> int:
    return (_ROOM // columns - _ICON - 12) // _LETTER


def _legend_layout(legend: Sequence[LegendEntry]) -> tuple[int, Sequence[LegendEntry]]:
    """As many columns as the names allow, but never so few that twelve entries do not fit."""
    longest = max((len(tidy(entry.name)) for entry in legend[:12]), default=0)
    if longest <= _name_room(4):
        columns = 4
    else:
        columns = 3 if longest <= _name_room(3) or len(legend) > 2 * _MOST_LEGEND_ROWS else 2
    return columns, legend[: columns * _MOST_LEGEND_ROWS]


def _without_adjectives(name: str, room: int) -> str:
    """The noun is what a reply needs: "candles" is more use than "everlasting ca.."."""
    words = name.split()
    if any(word in ("of", "in", "on", "with") for word in words):
        return name
    tails = (" ".join(words[at:]) for at in range(len(words)))
    return next((tail for tail in tails if 2 < len(tail) <= room), name)


def _draw_entry(
    canvas: Canvas, scene: Scene, entry: LegendEntry, x: int, y: int, room: int
) -> None:
    placed = Placed(replace(entry.figure, gear=(), marks=()), x + 28, y, 4, 3)
    draw_body(canvas, scene, placed)
    draw_side(canvas, replace(placed, x=placed.x - 6))
    name, label = _without_adjectives(tidy(entry.name), room), f" {entry.figure.label}"
    # A reply needs the label, so a long name is shortened in front of it.
    if name.endswith(label) and len(label) < room // 2:
        name = fit(name.removesuffix(label), room - len(label)) + label
    colour = MUTED if entry.figure.side == "thing" else PAPER
    words = lettering(fit(name, room), colour, "mirrored" in scene.effects)
    canvas.stamp(words, x + _ICON, y - 14, _SCALE)
