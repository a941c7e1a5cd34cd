"""Places: drawn by hand, or generated from the seed with set pieces laid into them."""

from typing import Literal

from pydantic import Field

from toader_service.engine.content.script import (
    Amount,
    Colour,
    Data,
    Effect,
    Names,
    Needs,
    Outcome,
    Reaction,
)


class Theme(Data):
    """How a place looks. `walls` and `floors` name the renderer's styles."""

    walls: str = "brick"
    floors: str = "flags"
    wall: Colour = "#9a7b68"
    floor: Colour = "#5c4a42"
    accent: Colour = "#ffd37f"
    ambient: Colour = "#8c86a8"


class Exit(Data):
    """A fixture of `kind` that leads `to` a place. On a drawn map it stands at `mark`."""

    kind: str
    to: str
    mark: str = Field(default="", max_length=1)


class Scatter(Data):
    """`count` things, each of a kind picked from `kinds`, on free squares away from the way in."""

    kinds: Names = Field(min_length=1)
    count: Amount = 1


class Layout(Data):
    style: Literal["rooms", "caves", "wilds"] = "rooms"
    width: int = Field(default=40, ge=16, le=80)
    height: int = Field(default=28, ge=12, le=60)
    door: str = ""  # the kind of fixture that fills doorways
    water: float = Field(default=0, ge=0, le=0.4)
    foliage: float = Field(default=0, ge=0, le=0.4)


class Solution(Reaction):
    """A reaction of the set piece's `target` kind that, when it succeeds, solves the piece."""

    target: str


class Opening(Outcome):
    """Any plan that achieves one of `aims` against a `target` kind, `times` times, solves it."""

    target: Names = Field(min_length=1)
    aims: Names = Field(min_length=1)
    times: int = Field(default=1, ge=1, le=5)
    needs: Needs = Needs()


class SetPiece(Data):
    """An authored encounter. Solving it gives `reward` and sets the flag `solved:ID`."""

    id: str
    name: str
    intro: str
    map: str = ""  # without one, it is those things on a drawn place that its solutions name
    legend: dict[str, Names] = Field(default_factory=dict)
    solutions: tuple[Solution, ...] = ()
    openings: tuple[Opening, ...] = ()
    reward: Outcome = Outcome()


class Landmark(Data):
    """A named part of a place. Without `at`, it is the set piece that has its id."""

    name: str
    aliases: Names = ()
    at: tuple[int, int] | None = None  # a column and a row of the drawn map, counted from 1
    building: bool = False  # the floor that joins `at` is indoors


class Place(Data):
    """Has a `map` (terrain characters, `legend` characters, `@` for the start) or a `layout`."""

    id: str
    name: str
    description: str
    briefs: Names = ()  # one line each, for coming back
    ambience: Names = ()  # passing flavour
    aliases: Names = ()
    theme: str = ""
    depth: int = 0  # floors below ground
    safe: bool = False
    outdoors: bool = False
    dark: bool = False  # sight is short without a light
    overworld: bool = False  # a round is half an hour, and the party knows the map
    map: str = ""
    heights: str = ""  # drawn like the map, with a digit for each raised square
    legend: dict[str, Names] = Field(default_factory=dict)
    layout: Layout | None = None
    exits: tuple[Exit, ...] = ()
    scatter: tuple[Scatter, ...] = ()
    set_pieces: Names = ()
    landmarks: dict[str, Landmark] = Field(default_factory=dict)
    prowlers: Names = ()  # kinds that may find the party at night
    arrival: tuple[Effect, ...] = ()  # on the first visit
