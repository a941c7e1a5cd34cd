"""Squares and directions. A position is (column, row), so y grows southwards, as on a page."""

from collections.abc import Iterator

Pos = tuple[int, int]

COMPASS: dict[str, Pos] = {
    "north": (0, -1),
    "east": (1, 0),
    "south": (0, 1),
    "west": (-1, 0),
    "northeast": (1, -1),
    "southeast": (1, 1),
    "southwest": (-1, 1),
    "northwest": (-1, -1),
}
_NAMES = {step: name for name, step in COMPASS.items()}


def distance(a: Pos, b: Pos) -> int:
    """Spaces between two squares. A diagonal step counts as one."""
    across, down = abs(a[0] - b[0]), abs(a[1] - b[1])
    return across if across > down else down


def heading(origin: Pos, goal: Pos) -> Pos:
    """The one of the eight steps that points most nearly at the goal."""
    dx, dy = goal[0] - origin[0], goal[1] - origin[1]
    return (
        (dx > 0) - (dx < 0) if 2 * abs(dx) >= abs(dy) else 0,
        (dy > 0) - (dy < 0) if 2 * abs(dy) >= abs(dx) else 0,
    )


def bearing(origin: Pos, goal: Pos) -> str | None:
    """The compass name of `heading`, or None for the same square."""
    return _NAMES.get(heading(origin, goal))


def shift(pos: Pos, step: Pos, times: int = 1) -> Pos:
    return pos[0] + step[0] * times, pos[1] + step[1] * times


def neighbours(pos: Pos) -> list[Pos]:
    return [(pos[0] + dx, pos[1] + dy) for dx, dy in COMPASS.values()]


def disc(centre: Pos, radius: int) -> Iterator[Pos]:
    """The squares of a rough circle, the centre included."""
    span = range(-radius, radius + 1)
    for dy in span:
        for dx in span:
            if dx * dx + dy * dy <= radius * (radius + 1):
                yield centre[0] + dx, centre[1] + dy


def line(origin: Pos, goal: Pos) -> list[Pos]:
    """The squares that a missile crosses: the goal, but not the origin."""
    steps = distance(origin, goal)
    dx, dy = goal[0] - origin[0], goal[1] - origin[1]
    return [
        (origin[0] + round(dx * i / steps), origin[1] + round(dy * i / steps))
        for i in range(1, steps + 1)
    ]
