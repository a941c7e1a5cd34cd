"""Chooses the zoom and the crop."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from renderer.drawing.canvas import WIDTH
from renderer.scene import Move, Point, Scene
from renderer.sprites import SIZE

_CLOSEST = 10
_LEAST_HEIGHT = 480
_REMEMBERED_REACH = 2  # Cells of remembered ground that are worth making the picture taller for.

Span = tuple[int, int]


@dataclass(frozen=True)
class View:
    """A window on the map. `left`, `top`, `width` and `height` count the art's own pixels."""

    zoom: int
    left: int
    top: int
    width: int
    height: int

    @property
    def cell(self) -> int:
        return SIZE * self.zoom

    @property
    def detail(self) -> int:
        """The scale of marks and trails."""
        return min(self.zoom // 2 + 2, 5)

    @cached_property
    def columns(self) -> range:
        return range(self.left // SIZE, (self.left + self.width - 1) // SIZE + 1)

    @cached_property
    def rows(self) -> range:
        return range(self.top // SIZE, (self.top + self.height - 1) // SIZE + 1)

    def holds(self, point: Point) -> bool:
        return point[0] in self.columns and point[1] in self.rows

    def middle(self, point: tuple[float, float]) -> Point:
        """Where the middle of a cell falls on the canvas."""
        x, y = (round((part + 0.5) * SIZE) for part in point)
        return (x - self.left) * self.zoom, (y - self.top) * self.zoom


def choose_view(scene: Scene, tallest: int) -> View:
    """The closest view that holds the hero and all that is visible, within `tallest` pixels."""
    heroes = [figure.at for figure in scene.figures if figure.side == "you"]
    needed = [at for at, cell in scene.cells.items() if cell.visible] + heroes or [*scene.cells]
    zoom = _zoom_for(needed, tallest)
    # The way that the hero came is worth two steps of zoom, but not a map too small to read.
    walked = needed + _walked(scene)
    if _zoom_for(walked, tallest) >= max(zoom - 2, 4):
        needed, zoom = walked, _zoom_for(walked, tallest)
    if scene.travel:
        zoom = min(zoom, max(2, _zoom_for([*scene.cells], tallest)))

    across, down = _spans(needed)
    hero_across, hero_down = _spans(heroes[:1] or needed)
    width = -(-WIDTH // zoom)
    left = _place(width, across, _spans([*needed, *scene.cells])[0], hero_across)

    _, known = _spans(needed + _in_full_rows(scene, left, width))
    reach = tallest if scene.travel else _REMEMBERED_REACH * SIZE
    worth = min(known[1], down[1] + reach) - max(known[0], down[0] - reach)
    height = min(max(worth + SIZE, _LEAST_HEIGHT // zoom), tallest // zoom)
    return View(zoom, left, _place(height, down, known, hero_down), width, height)


def _in_full_rows(scene: Scene, left: int, width: int) -> list[Point]:
    """The known cells of rows that fill a third of the window: others would add mostly darkness."""
    inside = [(x, y) for x, y in scene.cells if left <= x * SIZE < left + width]
    filled = Counter(y for _, y in inside)
    return [(x, y) for x, y in inside if scene.travel or filled[y] * SIZE * 3 >= width]


def _walked(scene: Scene) -> list[Point]:
    keys = {figure.key for figure in scene.figures if figure.side == "you"}
    moves = (beat for beat in scene.beats if isinstance(beat, Move) and beat.key in keys)
    return [at for move in moves for at in move.path if at in scene.cells]


def _zoom_for(points: Collection[Point], tallest: int) -> int:
    (left, right), (top, bottom) = _spans(points)
    return max(1, min(WIDTH // (right - left), tallest // (bottom - top), _CLOSEST))


def _spans(points: Collection[Point]) -> tuple[Span, Span]:
    xs, ys = zip(*points, strict=True)
    return (min(xs) * SIZE, (max(xs) + 1) * SIZE), (min(ys) * SIZE, (max(ys) + 1) * SIZE)


def _place(size: int, needed: Span, known: Span, hero: Span) -> int:
    """Where the window starts on one axis: over as much known ground as `needed` allows."""
    start = (sum(needed) - size) // 2
    if known[1] - known[0] <= size:
        return (sum(known) - size) // 2
    start = min(max(start, known[0] - SIZE // 2), known[1] + SIZE // 2 - size)
    kept = needed if needed[1] - needed[0] <= size else hero
    return min(max(start, kept[1] - size), kept[0])
