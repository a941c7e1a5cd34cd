"""The ground of the current place: what blocks the way, what is in sight, how far things are."""

from collections.abc import Iterator

import numpy as np
import tcod.constants
import tcod.map
import tcod.path

from toader_service.engine.space import heights
from toader_service.engine.space.geometry import Pos, line
from toader_service.engine.state import Level, Surface, Thing
from toader_service.engine.terrain import AIR, TERRAIN, WALKING, WALL, WATER, Gait, Terrain

UNREACHABLE = int(np.iinfo(np.int32).max)
Grid = heights.Grid

_WALKABLE = np.array([chr(c) in TERRAIN and TERRAIN[chr(c)].walkable for c in range(128)])
_CLEAR = np.array([chr(c) in TERRAIN and TERRAIN[chr(c)].transparent for c in range(128)])
# How many dry steps a walker would take to go round each of these.
_DETOURS = {"fire": 30, "oil": 3}
_SQUEEZE = 12


def is_movable(thing: Thing) -> bool:
    return thing.kind.role != "fixture" or "movable" in thing.props


def is_shut(thing: Thing) -> bool:
    return "door" in thing.props and "open" not in thing.props


def is_handhold(thing: Thing) -> bool:
    return "climbable" in thing.props and "solid" not in thing.props and not is_movable(thing)


class Board:
    """A level with its fixtures, as arrays. Call `changed` after altering either."""

    def __init__(self, level: Level, things: list[Thing], drawn: str = "") -> None:
        self.level = level
        self.width, self.height = len(level.rows[0]), len(level.rows)
        self.heights = heights.read_heights(drawn, self.width, self.height) if drawn else None
        self.visible = 0  # a bit for each square that the lead sees now
        self.glimpsed = 0  # and for each seen since `perception` last took note
        self._things = things
        self._transparent: Grid | None = None
        self._costs: dict[Gait, Grid] = {}
        self._graphs: dict[Gait, tcod.path.CustomGraph] = {}
        self._fields: dict[tuple[Pos, Gait], Grid] = {}
        self._frontiers: dict[tuple[int, Gait], Grid] = {}
        self._view: tuple[Pos, int] | None = None

    def changed(self) -> None:
        self._transparent = self._view = None
        self._costs.clear()
        self._graphs.clear()
        self._fields.clear()
        self._frontiers.clear()

    def inside(self, pos: Pos) -> bool:
        return 0 <= pos[0] < self.width and 0 <= pos[1] < self.height

    def index(self, pos: Pos) -> int:
        return pos[1] * self.width + pos[0]

    def terrain(self, pos: Pos) -> Terrain:
        return TERRAIN[self.level.rows[pos[1]][pos[0]] if self.inside(pos) else WALL]

    def reshape(self, pos: Pos, terrain: str) -> bool:
        """Changes a square, unless it is on the border, which keeps everyone on the map."""
        x, y = pos
        if not (0 < x < self.width - 1 and 0 < y < self.height - 1):
            return False
        row = self.level.rows[y]
        self.level.rows[y] = row[:x] + terrain + row[x + 1 :]
        self.changed()
        return True

    def surface(self, pos: Pos) -> str | None:
        surface = self.level.surfaces.get(self.index(pos))
        return surface.kind if surface else None

    def surfaces(self) -> Iterator[tuple[Pos, Surface]]:
        for index, surface in list(self.level.surfaces.items()):
            yield (index % self.width, index // self.width), surface

    def cover_with(self, pos: Pos, surface: Surface | None) -> None:
        if self.surface(pos) in _DETOURS or (surface and surface.kind in _DETOURS):
            self.changed()
        if surface:
            self.level.surfaces[self.index(pos)] = surface
        else:
            self.level.surfaces.pop(self.index(pos), None)

    def is_wet(self, pos: Pos) -> bool:
        return self.terrain(pos) is TERRAIN[WATER] or self.surface(pos) == "puddle"

    def is_air(self, pos: Pos) -> bool:
        return self.terrain(pos) is TERRAIN[AIR]

    def height_at(self, pos: Pos) -> int:
        if self.heights is None or not self.inside(pos):
            return 0
        return int(self.heights.item(pos[1], pos[0]))

    def is_sheer(self, a: Pos, b: Pos, gait: Gait) -> bool:
        """Whether their heights differ by more than this gait takes without a handhold."""
        if self.heights is None or gait.flies or gait.digs or self.is_air(a) or self.is_air(b):
            return False
        return abs(self.height_at(a) - self.height_at(b)) > gait.stride

    def joins(self, a: Pos, b: Pos, gait: Gait) -> bool:
        """Whether height lets this gait go between two squares."""
        if not self.is_sheer(a, b, gait):
            return True
        return gait.climbs and any(is_handhold(t) and t.pos in (a, b) for t in self._things)

    def nearest_ground(self, pos: Pos) -> Pos:
        ys, xs = np.nonzero(self.costs())
        nearest = np.argmin((xs - pos[0]) ** 2 + (ys - pos[1]) ** 2)
        return int(xs[nearest]), int(ys[nearest])

    def costs(self, gait: Gait = WALKING) -> Grid:
        """The effort of entering each square, by [y, x]; 0 where this gait can't."""
        costs = self._costs.get(gait)
        if costs is None:
            costs = self._costs[gait] = self._survey(gait)
        return costs

    @property
    def transparent(self) -> Grid:
        if self._transparent is None:
            self._transparent = _CLEAR[self._codes()]
            for thing in self._things:
                if "opaque" in thing.props or is_shut(thing):
                    self._transparent[thing.pos[1], thing.pos[0]] = False
        return self._transparent

    def passable(self, pos: Pos, gait: Gait = WALKING) -> bool:
        """A door counts unless it is locked, since walking into one opens it."""
        x, y = pos
        return 0 <= x < self.width and 0 <= y < self.height and self.costs(gait).item(y, x) > 0

    def can_step(self, origin: Pos, goal: Pos, gait: Gait) -> bool:
        return self.passable(goal, gait) and (
            self.heights is None or self.joins(origin, goal, gait)
        )

    def in_sight(self, pos: Pos) -> bool:
        x, y = pos
        return 0 <= x < self.width and y >= 0 and self.visible >> y * self.width + x & 1 == 1

    def remembered(self, pos: Pos) -> bool:
        return self.inside(pos) and bool(self.level.seen >> self.index(pos) & 1)

    def clear_line(self, origin: Pos, goal: Pos) -> bool:
        return all(self.transparent.item(y, x) for x, y in line(origin, goal)[:-1])

    def look_from(self, pos: Pos, radius: int) -> None:
        if self._view == (pos, radius):
            return
        lit = tcod.map.compute_fov(
            self.transparent,
            (pos[1], pos[0]),
            radius,
            algorithm=tcod.constants.FOV_SYMMETRIC_SHADOWCAST,
        )
        self._view = pos, radius
        self.visible = int.from_bytes(np.packbits(lit, bitorder="little").tobytes(), "little")
        self.glimpsed |= self.visible
        self.level.seen |= self.visible

    def reveal(self) -> None:
        """Maps the place, with its plain things. Those with a script must be seen in person."""
        self.level.seen = (1 << self.width * self.height) - 1
        for thing in self._things:
            plain = not (thing.is_creature or thing.piece or thing.kind.reactions)
            if (plain or thing.leads_to) and "hidden" not in thing.props:
                thing.seen = True

    def unpack(self, mask: int) -> Grid:
        """A bit mask, such as `visible`, as booleans by [y, x]."""
        size = self.width * self.height
        packed = np.frombuffer(mask.to_bytes((size + 7) // 8, "little"), np.uint8)
        bits = np.unpackbits(packed, count=size, bitorder="little")
        return bits.reshape(self.height, self.width).astype(bool)

    def field(self, goal: Pos, gait: Gait = WALKING) -> Grid:
        """How far each square is from the goal. It is kept, since pursuers share a goal."""
        if (goal, gait) not in self._fields:
            if len(self._fields) > 64:
                self._fields.clear()
            distances = np.full((self.height, self.width), UNREACHABLE, np.int32)
            distances[goal[1], goal[0]] = 0
            self._fields[goal, gait] = self.spread(distances, gait)
        return self._fields[goal, gait]

    def frontier(self, gait: Gait) -> Grid:
        """How far each square is from ground not yet seen. It is kept until more is seen."""
        key = self.level.seen, gait
        if key not in self._frontiers:
            unseen = ~self.unpack(self.level.seen) & (self.costs() > 0)
            distances = np.where(unseen, np.int32(0), np.int32(UNREACHABLE))
            self._frontiers = {key: self.spread(distances, gait) if unseen.any() else distances}
        return self._frontiers[key]

    def spread(self, distances: Grid, gait: Gait = WALKING) -> Grid:
        """How far each square is from those that are 0 in `distances`. A step counts 2."""
        if self.heights is None or gait.flies or gait.digs:
            return tcod.path.dijkstra2d(distances, self.costs(gait), 2, 3, out=distances)
        if gait not in self._graphs:
            exempt = self._codes() == ord(AIR)
            for x, y in (t.pos for t in self._things if gait.climbs and is_handhold(t)):
                exempt[y, x] = True
            costs = self.costs(gait)
            self._graphs[gait] = heights.graph_of(costs, self.heights, gait.stride, exempt)
        return heights.spread_over(self._graphs[gait], distances)

    def connected(self, origin: Pos, goal: Pos, gait: Gait = WALKING) -> bool:
        return bool(self.field(goal, gait).item(origin[1], origin[0]) != UNREACHABLE)

    def _codes(self) -> Grid:
        codes = np.frombuffer("".join(self.level.rows).encode(), np.uint8)
        return codes.reshape(self.height, self.width)

    def _survey(self, gait: Gait) -> Grid:
        codes = self._codes()
        costs: Grid = _WALKABLE[codes].astype(np.int32)
        if not gait.swims:
            costs += codes == ord(WATER)
        if gait.flies:
            costs[1:-1, 1:-1] += codes[1:-1, 1:-1] == ord(AIR)
        for (x, y), surface in self.surfaces():
            costs[y, x] *= _DETOURS.get(surface.kind, 1)
        for thing in self._things:
            if gait.digs and "sealed" not in thing.props:
                continue
            x, y = thing.pos
            if "solid" in thing.props:
                # What can be shoved about can be squeezed past, so that it never seals a passage.
                costs[y, x] *= _SQUEEZE if is_movable(thing) else 0
            if is_shut(thing) and "locked" in thing.props:
                costs[y, x] = 0
        return costs
