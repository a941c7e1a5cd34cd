"""A player's question, as game data."""

from dataclasses import dataclass
from typing import Literal

MOST_ANSWERED = 3  # in one post

Asks = Literal[
    # Of a subject
    "about", "friendly", "dangerous", "weakness", "noticed", "talks", "alive", "locked", "edible",
    "worth", "flammable", "heavy", "secret", "sells", "wants", "holds", "writing", "where", "leads",
    "present", "have", "seller",
    # Of the surroundings
    "place", "here", "company", "exits", "threats", "time",
    # Of the party
    "inventory", "gear", "money", "health", "healing", "spells", "who", "stats", "party",
    # Of the story
    "goal", "why", "hint", "recap",
    # Of a deed
    "possible", "how",
    # Of the game
    "play", "voting", "draw", "ordering", "orders", "death",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Question:
    """What is asked, and of which one subject. It holds nothing in a player's own words."""

    asks: Asks
    thing: str = ""  # an id
    place: str = ""
    landmark: str = ""  # of the place where the party is
    spell: str = ""
    condition: str = ""
    stat: str = ""  # a label on the hero's sheet
    sort: str = ""  # a class of things, such as `weapon`
    mention: str = ""  # a phrase of the campaign's prose, as it is written there
    detail: str = ""  # the description of `mention`, if that is a detail and not yet a thing
    noun: str = ""  # one of the game's nouns, for something that the party has not come across
    verb: str = ""  # one that the game declares, with `thing` for its target
