"""A place as it is before anyone has been there: what `generation` makes from the seed."""

from dataclasses import dataclass

from toader_service.engine.space.geometry import Pos


@dataclass(frozen=True, slots=True)
class Placement:
    kind: str
    pos: Pos
    leads_to: str | None = None
    piece: str | None = None


@dataclass(frozen=True, slots=True)
class Blueprint:
    """`rows` are equally long, hold only terrain characters, and have an impassable border."""

    rows: tuple[str, ...]
    start: Pos
    things: tuple[Placement, ...]
