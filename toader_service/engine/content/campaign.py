"""A whole campaign, as the loader hands it to the engine."""

from typing import Any

from pydantic import Field

from toader_service.engine.content.kinds import (
    Condition,
    DetailLine,
    Kind,
    Spell,
    standard_conditions,
)
from toader_service.engine.content.places import Place, SetPiece, Theme
from toader_service.engine.content.script import Amount, Choice, Data, Names, Needs
from toader_service.engine.content.voices import Voice

# The flags that the engine sets, and the table whose ids follow the colon.
AUTOMATIC_FLAGS = {
    "visited": "places",
    "met": "kinds",
    "got": "kinds",
    "defeated": "kinds",
    "studied": "kinds",
    "found": "set_pieces",
    "solved": "set_pieces",
}

# What each force can do to a thing, beside nothing at all, which is "withstands".
RESULTS = {
    "fire": ("burns", "catches", "feeds", "fuses", "glows", "unhurt"),
    "water": ("dissolves",),
    "lightning": ("conducts",),
    "blast": ("shatters",),
    "force": ("shatters", "cracks", "breaks"),
    "spilling": ("oil", "puddle", "mess"),
}


class Heroes(Data):
    """How a new hero is made. One kind is picked from each table in `gear`."""

    kind: str
    names: Names = Field(min_length=1)
    gear: tuple[Names, ...] = ()
    money: Amount = 0
    companions: Names = ()  # with the first hero of a run
    choice: str = ""  # a vote that is held for each new hero
    grave: str = ""  # the kind of fixture that marks where one fell
    lives: int = Field(default=0, ge=0)  # deaths that end the run with `last_ending`; 0 is no limit
    last_ending: str = ""


class Goal(Data):
    """Open from the flag `after` until the flag `until`. The first open main goal is *the* goal.

    Beside a campaign's own flags there are `visited:PLACE`, `met:KIND`, `got:KIND`,
    `defeated:KIND`, `studied:KIND`, `found:SET_PIECE` and `solved:SET_PIECE`.
    """

    text: str
    until: str
    after: str = ""
    side: bool = False
    hints: Names = ()  # example replies that work towards it


class Epilogue(Data):
    text: str
    needs: Needs = Needs()


class Ending(Data):
    title: str
    text: str
    victory: bool = True
    epilogue: tuple[Epilogue, ...] = ()


class Interactions(Data):
    """For each force, what it does to things of each sort."""

    fire: dict[str, Names] = Field(default_factory=dict)
    water: dict[str, Names] = Field(default_factory=dict)
    lightning: dict[str, Names] = Field(default_factory=dict)
    blast: dict[str, Names] = Field(default_factory=dict)
    force: dict[str, Names] = Field(default_factory=dict)
    spilling: dict[str, Names] = Field(default_factory=dict)


class Renamed(Data):
    """Old ids and today's, so that saved games play on. A reaction's old id is `OWNER.ID`."""

    flags: dict[str, str] = Field(default_factory=dict)
    kinds: dict[str, str] = Field(default_factory=dict)
    places: dict[str, str] = Field(default_factory=dict)
    set_pieces: dict[str, str] = Field(default_factory=dict)
    conditions: dict[str, str] = Field(default_factory=dict)
    spells: dict[str, str] = Field(default_factory=dict)
    endings: dict[str, str] = Field(default_factory=dict)
    reactions: dict[str, str] = Field(default_factory=dict)

    @property
    def has_names(self) -> bool:
        """Whether anything but reactions has been renamed."""
        return any(table for name, table in self if name != "reactions")


class Campaign(Data):
    id: str
    title: str
    blurb: str = ""
    opening: str
    start: str
    system: str = "toader"
    rules: dict[str, Any] = Field(default_factory=dict)  # the rule system's own settings
    heroes: Heroes
    goals: tuple[Goal, ...] = ()
    kinds: dict[str, Kind]
    places: dict[str, Place]
    set_pieces: dict[str, SetPiece] = Field(default_factory=dict)
    voices: dict[str, Voice] = Field(default_factory=dict)  # by kind
    # By a kind, place or set piece, and then by names with commas between them.
    details: dict[str, dict[str, DetailLine]] = Field(default_factory=dict)
    spells: dict[str, Spell] = Field(default_factory=dict)
    conditions: dict[str, Condition] = Field(default_factory=standard_conditions)
    themes: dict[str, Theme] = Field(default_factory=dict)
    choices: dict[str, Choice] = Field(default_factory=dict)
    endings: dict[str, Ending] = Field(default_factory=dict)
    sprites: dict[str, str] = Field(default_factory=dict)  # 12 x 12 text grids
    words: dict[str, Names] = Field(default_factory=dict)  # more ways to say a verb
    prose: dict[str, Names] = Field(default_factory=dict)  # templates that replace the standard
    renamed: Renamed = Renamed()
    interactions: Interactions = Interactions()
