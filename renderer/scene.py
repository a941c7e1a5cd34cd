"""Everything that a picture shows, as plain data. `renderer.picture.render` draws it.

Points are (x, y) in cells: x grows eastwards and y southwards. A colour is "#rrggbb" or a CSS
name. Unknown colours, styles, sprites and characters are drawn with a fallback.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

Point = tuple[int, int]

Terrain = Literal[
    "wall", "floor", "water", "foliage", "tree", "grass", "road", "rubble", "mountain", "bridge",
    "air", "void",
]  # fmt: skip
Surface = Literal["fire", "smoke", "oil", "puddle", "mess"]
Side = Literal["you", "ally", "foe", "neutral", "thing"]
Slot = Literal["hands", "head", "face", "body", "feet", "back"]
CardKind = Literal["title", "level", "death", "victory"]
Effect = Literal["colourless", "mirrored", "vines", "rain", "snow"]

WALL_STYLES = ("brick", "stone", "cave", "hedge", "wood", "shelves", "metal", "ice", "bone")
FLOOR_STYLES = ("flags", "dirt", "planks", "grass", "tiles", "cobbles", "carpet", "grate", "sand")


@dataclass(frozen=True)
class Cell:
    """A known cell: in sight now, or remembered if `visible` is false. `height` is 0 to 9."""

    terrain: Terrain = "floor"
    visible: bool = True
    surface: Surface | None = None
    height: int = 0


@dataclass(frozen=True)
class Theme:
    """The look of a place. `ambient` is the light that falls everywhere: white is noon."""

    wall: str = "#a08c80"
    floor: str = "#6e6058"
    accent: str = "#ffd37a"
    ambient: str = "#6a6a94"
    wall_style: str = "brick"
    floor_style: str = "flags"


@dataclass(frozen=True)
class Gear:
    """Something worn or held, drawn small on its bearer."""

    sprite: str
    slot: Slot = "hands"
    colour: str = ""


@dataclass(frozen=True)
class Figure:
    """A creature or a thing. `glyph` is drawn when there is no such sprite.

    An empty `colour` means the sprite's own. `key` is what a `Move` calls it. Of the `marks`,
    alarm, asleep, fleeing, burning, hidden, down and held each have a look of their own, and any
    other word is shown as a swirl. `health` runs from 0 to 1 and is shown when below 1.
    `blocks_light` is for closed doors.
    """

    sprite: str
    at: Point = (0, 0)
    glyph: str = "?"
    colour: str = ""
    side: Side = "thing"
    key: str = ""
    label: str = ""
    marks: Sequence[str] = ()
    health: float | None = None
    gear: Sequence[Gear] = ()
    remembered: bool = False
    blocks_light: bool = False


@dataclass(frozen=True)
class Light:
    """A lamp. Burning cells and figures give light without one."""

    at: Point
    colour: str = "#ffb866"
    radius: float = 6


@dataclass(frozen=True)
class Move:
    """The figure with this key walks a path, which includes the cell that it starts from."""

    key: str
    path: Sequence[Point]


@dataclass(frozen=True)
class Hit:
    """Damage at a cell, or healing if `amount` is negative. `source` is where the blow began."""

    at: Point
    amount: int
    source: Point | None = None


@dataclass(frozen=True)
class Miss:
    at: Point
    source: Point | None = None


@dataclass(frozen=True)
class Missile:
    """Something flies: the named sprite, or else a bolt."""

    source: Point
    target: Point
    colour: str = "#ffe9a8"
    sprite: str = ""


@dataclass(frozen=True)
class Blast:
    at: Point
    radius: int = 1
    colour: str = "#ff9a3c"


@dataclass(frozen=True)
class Vanish:
    """A figure that is no longer in the scene. It is shown until this beat, and can move before."""

    figure: Figure


Beat = Move | Hit | Miss | Missile | Blast | Vanish


@dataclass(frozen=True)
class Gauge:
    label: str
    value: int
    maximum: int
    colour: str = "#ef5350"


@dataclass(frozen=True)
class Badge:
    """A few words beside the gauges, such as a purse or a condition."""

    text: str
    colour: str = "#ffd37a"


@dataclass(frozen=True)
class LegendEntry:
    """A figure and what replies may call it. Put the most important first: twelve fit."""

    name: str
    figure: Figure


@dataclass(frozen=True)
class Card:
    """A banner above the scene, or the whole picture if the scene has no cells."""

    kind: CardKind
    heading: str
    lines: Sequence[str] = ()
    figure: Figure | None = None


@dataclass(frozen=True)
class Sprite:
    """Up to 12 rows of 12 characters.

    "." and " " are clear. "#" is the figure's colour, "+" a lighter tone of it, "-" a darker one,
    "o" near-black and "w" white. `palette` gives colours to other letters, and `colour` is used
    when the figure names none.
    """

    rows: Sequence[str]
    palette: Mapping[str, str] = field(default_factory=dict)
    colour: str = ""


@dataclass(frozen=True)
class Scene:
    """One picture. Leave unknown cells out of `cells`: nothing is drawn on them.

    Figures stand where they are after the last beat. `travel` asks for a map of all known cells,
    where the view would otherwise close in on the visible ones. `sprites` add to the library's,
    and replace those of the same name.
    """

    cells: Mapping[Point, Cell] = field(default_factory=dict)
    theme: Theme = Theme()
    figures: Sequence[Figure] = ()
    lights: Sequence[Light] = ()
    beats: Sequence[Beat] = ()
    place: str = ""
    turn: int | None = None
    time: str = ""
    gauges: Sequence[Gauge] = ()
    badges: Sequence[Badge] = ()
    legend: Sequence[LegendEntry] = ()
    card: Card | None = None
    travel: bool = False
    effects: Sequence[Effect] = ()
    sprites: Mapping[str, Sprite] = field(default_factory=dict)

    @property
    def eventful(self) -> bool:
        """Whether the turn held more than walking."""
        return any(not isinstance(beat, Move) for beat in self.beats)


@dataclass(frozen=True)
class Picture:
    data: bytes
    media_type: Literal["image/png", "image/gif"]
    width: int
    height: int
