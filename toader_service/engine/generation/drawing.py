"""Reads a map that an author drew."""

import textwrap
from collections import Counter
from dataclasses import dataclass

from toader_service.engine.generation.site import WALKABLE
from toader_service.engine.space.geometry import Pos, neighbours
from toader_service.engine.terrain import FLOOR, TERRAIN

START = "@"
SOLID = " "


@dataclass(frozen=True, slots=True)
class Drawing:
    """`marks` are the characters that are not terrain. `ground` covers every square."""

    width: int
    height: int
    ground: dict[Pos, str]
    marks: dict[Pos, str]

    def on_edge(self, pos: Pos) -> bool:
        return pos[0] in (0, self.width - 1) or pos[1] in (0, self.height - 1)

    def openings(self) -> list[Pos]:
        return [pos for pos, char in self.ground.items() if char in WALKABLE and self.on_edge(pos)]


def rows_of(text: str) -> list[str]:
    """The map without its indent, or the blank lines and trailing spaces around it."""
    lines = "\n".join(line.rstrip() for line in text.split("\n"))
    return textwrap.dedent(lines).strip("\n").split("\n")


def read(text: str, rock: str) -> Drawing:
    """Spaces, and whatever a short row leaves out, become `rock`."""
    rows = rows_of(text)
    width = max(map(len, rows))
    drawn = {
        (x, y): rock if char == SOLID else char
        for y, row in enumerate(rows)
        for x, char in enumerate(row.ljust(width))
    }
    marks = {pos: char for pos, char in drawn.items() if char not in TERRAIN}
    usual = _commonest(list(drawn.values()), FLOOR)
    under = {
        pos: _commonest([drawn.get(square, rock) for square in neighbours(pos)], usual)
        for pos in marks
    }
    return Drawing(width, len(rows), drawn | under, marks)


def _commonest(chars: list[str], default: str) -> str:
    counts = Counter(char for char in chars if char in WALKABLE)
    return max(counts, key=counts.__getitem__, default=default)
