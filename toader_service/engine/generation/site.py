"""A place under construction.

Ways are judged by steps north, south, east and west, which is stricter than play, and as if
set pieces were solid rock. So nothing that an author draws in a piece can cut the place in two.
"""

from dataclasses import dataclass

from toader_service.engine.content.kinds import Kind
from toader_service.engine.generation.blueprint import Blueprint, Placement
from toader_service.engine.space.geometry import Pos
from toader_service.engine.terrain import TERRAIN

WALKABLE = frozenset(char for char, terrain in TERRAIN.items() if terrain.walkable)
FOLIAGE, TREE, GRASS, ROAD, RUBBLE, MOUNTAIN, BRIDGE = '"&,=:^_'

_RING = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
# The first thing of a kind gets the kind's own id. Loose items come first, so that the potion on
# the floor is `potion`, and the one in a chest or on a stall is not.
_ROLES = ("item", "fixture", "creature")


class NoRoomError(ValueError):
    """There is no space for something that must stand in the place."""


@dataclass(frozen=True, slots=True)
class Box:
    x: int
    y: int
    width: int
    height: int

    @property
    def centre(self) -> Pos:
        return self.x + self.width // 2, self.y + self.height // 2

    def squares(self) -> list[Pos]:
        columns = range(self.x, self.x + self.width)
        return [(x, y) for y in range(self.y, self.y + self.height) for x in columns]

    def grown(self, by: int) -> "Box":
        return Box(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    def overlaps(self, other: "Box") -> bool:
        return (
            self.x < other.x + other.width
            and other.x < self.x + self.width
            and self.y < other.y + other.height
            and other.y < self.y + self.height
        )


def beside(pos: Pos) -> tuple[Pos, Pos, Pos, Pos]:
    x, y = pos
    return (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)


def bars_the_way(kind: Kind) -> bool:
    return "solid" in kind.props or ("door" in kind.props and "locked" in kind.props)


class Site:
    def __init__(self, kinds: dict[str, Kind], width: int, height: int, rock: str) -> None:
        self.kinds, self.width, self.height, self.rock = kinds, width, height, rock
        self.ground = dict.fromkeys(Box(0, 0, width, height).squares(), rock)
        self.inner = Box(1, 1, width - 2, height - 2)
        self.things: list[Placement] = []
        self.pieces: list[Box] = []
        self.porches: list[Pos] = []  # just outside each opening of a set piece
        self.sealed: set[Pos] = set()  # the squares of set pieces
        self.taken: set[Pos] = set()
        self.blocked: set[Pos] = set()
        self.kept: set[Pos] = set()  # to be left passable, since they lead to something

    def can_shape(self, pos: Pos) -> bool:
        x, y = pos
        return 0 < x < self.width - 1 and 0 < y < self.height - 1 and pos not in self.sealed

    def shape(self, pos: Pos, terrain: str) -> None:
        if self.can_shape(pos):
            self.ground[pos] = terrain

    def is_open(self, pos: Pos) -> bool:
        return (
            self.ground.get(pos) in WALKABLE and pos not in self.sealed and pos not in self.blocked
        )

    def open_squares(self) -> list[Pos]:
        walkable = [pos for pos, terrain in self.ground.items() if terrain in WALKABLE]
        return [pos for pos in walkable if pos not in self.sealed and pos not in self.blocked]

    def walk_from(self, *origins: Pos) -> dict[Pos, int]:
        """The steps from the nearest origin to each square that can be reached."""
        return flood(list(origins), set(self.open_squares()))

    def ring(self, pos: Pos) -> list[bool]:
        """Which of the eight neighbours are open, clockwise from north."""
        return [self.is_open((pos[0] + dx, pos[1] + dy)) for dx, dy in _RING]

    def by_a_wall(self, pos: Pos) -> bool:
        return any(self.ground.get(square) not in WALKABLE for square in beside(pos))

    def can_block(self, pos: Pos) -> bool:
        """Whether all who would cross the square could step round it instead."""
        if pos in self.kept:
            return False
        ring = self.ring(pos)
        sides = [side for side in (0, 2, 4, 6) if ring[side]]
        corners = sum(ring[side - 1] and ring[side - 2] for side in sides)
        return bool(sides) and len(sides) - corners <= 1

    def put(self, thing: Placement) -> None:
        self.things.append(thing)
        self.taken.add(thing.pos)
        if bars_the_way(self.kinds[thing.kind]):
            self.block(thing.pos)

    def block(self, pos: Pos) -> None:
        self.blocked.add(pos)
        self.kept.update(beside(pos))

    def finish(self, start: Pos) -> Blueprint:
        squares = "".join(self.ground.values())
        rows = [squares[at : at + self.width] for at in range(0, len(squares), self.width)]
        things = sorted(self.things, key=lambda thing: _ROLES.index(self.kinds[thing.kind].role))
        return Blueprint(tuple(rows), start, tuple(things))


def flood(origins: list[Pos], squares: set[Pos]) -> dict[Pos, int]:
    steps = dict.fromkeys(origins, 0)
    queue = list(origins)
    for x, y in queue:
        further = steps[x, y] + 1
        for square in (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y):
            if square in squares and square not in steps:
                steps[square] = further
                queue.append(square)
    return steps


def regions(squares: list[Pos]) -> list[list[Pos]]:
    """The groups of squares that touch, largest first."""
    left = set(squares)
    found = []
    for pos in squares:
        if pos in left:
            found.append(list(flood([pos], left)))
            left.difference_update(found[-1])
    return sorted(found, key=len, reverse=True)
