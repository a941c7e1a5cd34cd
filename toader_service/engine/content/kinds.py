"""Kinds of thing, spells and conditions.

Kinds and spells accept keys that are not listed here: those belong to the rule system.
"""

from functools import cached_property
from typing import Any, Literal

from pydantic import ConfigDict, Field, model_validator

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

Side = Literal["party", "foe", "neutral"]
Slot = Literal["hands", "head", "body", "feet", "back", "neck"]
Grammar = Literal["count", "plural", "mass", "proper"]
Behaviour = Literal[
    "brute",  # closes and fights to the end
    "coward",  # fights until it is hurt, then runs
    "archer",  # backs away to shoot
    "caster",  # backs away to cast its spells
    "healer",  # casts on hurt friends first
    "guard",  # never strays from its post
    "pack",  # hangs back unless a friend is near
    "ambusher",  # lies hidden until someone comes close
    "thief",  # snatches something and runs
    "wrestler",  # takes hold before it hits
    "bomber",  # runs up and explodes
    "runner",  # keeps out of reach, and never fights
    "wanderer",  # drifts about
    "rooted",  # never moves
]

COINED = "~"  # begins the id of a kind that no campaign has
DETAIL = "detail"  # the tag of a detail's kind, and its slot until it is moved
_YOUNG = {"baby", "boy", "child", "girl", "infant", "kid", "teenager", "toddler", "youth"}

PROPERTIES = {
    "edible": "food",
    "drinkable": "a drink",
    "flammable": "catches fire, and burns up",
    "fireproof": "a creature that fire does not hurt",
    "explosive": "blows up when lit, burnt, broken or thrown",
    "fragile": "breaks at a blow or a throw",
    "breakable": "a fixture that force or a blast can wreck",
    "heavy": "cannot be carried or thrown, only pushed",
    "movable": "a fixture that can be pushed and pulled",
    "solid": "blocks the way",
    "opaque": "blocks sight",
    "soft_cover": "soft cover for whoever is behind it",
    "hard_cover": "heavy cover for whoever is behind it",
    "climbable": "gives the high ground",
    "door": "blocks the way and sight until it is opened",
    "container": "holds things, out of sight until it is opened",
    "open": "starts open",
    "locked": "a door, container or exit that needs its key, a pick or force",
    "sealed": "a lock that neither picks nor force will open",
    "lockpick": "picks locks",
    "lamp": "can be lit, and does not burn up",
    "lit": "starts lit; sets light to other things",
    "igniter": "sets light to other things",
    "oil": "spills oil when poured or broken",
    "water": "spills water when poured or broken; as a fixture, a supply of water",
    "metal": "conducts",
    "sticky": "good for hindering and mending: glue, honey",
    "slippery": "good for hindering and for getting past: soap, a kipper",
    "binding": "good for tying, fishing and mending: string, a scarf",
    "shiny": "good for luring and distracting",
    "noisy": "good for distracting, frightening and signalling",
    "official": "good for deceiving: a form, a badge, a uniform",
    "scary": "good for frightening",
    "sharp": "good for hurting, marking and making",
    "long": "good for reaching and tripping: a pole, a broom",
    "cloth": "good for disguising, blindfolding and patching",
    "hidden": "unseen until it is searched for or spotted",
    "snare": "tangles the first foe to come beside it",
    "decoy": "distracts each foe that comes near it, once",
    "scenery": "not worth stopping or listing for",
    "junk": "sold by 'sell the junk'",
    "coins": "turns into its value in money when taken",
    "quest": "cannot be sold, eaten or destroyed",
    "speaks": "a creature that talks, and can be bribed with money",
    "flying": "passes over water, oil, fire and traps",
    "mindless": "cannot be charmed, bribed or frightened",
    "stubborn": "cannot be recruited; as a foe, must be charmed or frightened three times",
    "yields": "gives up when defeated, instead of perishing",
    "essential": "yields, and can never be killed",
    "untouchable": "never fights, and is never attacked, hurt or courted: for children",
    "asleep": "starts asleep",
    "nocturnal": "sleeps by day",
}


class Topic(Outcome):
    """Something to ask a creature about. `text` is what it says; `price` is paid first."""

    name: str
    words: Names = ()
    needs: Needs = Needs()
    price: int = Field(default=0, ge=0)
    once: bool = False


class Shop(Data):
    """`buys` names sorts; with none, it buys anything. Wares are restocked between visits."""

    sells: Names = ()
    buys: Names = ()
    markup: float = Field(default=1.0, gt=0)


class Kind(Data):
    model_config = ConfigDict(extra="allow")

    id: str
    role: Literal["creature", "item", "fixture"]
    name: str
    description: str
    brief: str = ""  # a phrase for lists and alt text: "a tall skeleton in running shoes"
    aliases: Names = ()
    plural: str = ""  # when adding an s is wrong
    grammar: Grammar = "count"
    pronoun: Literal["it", "he", "she", "they"] = "it"
    sprite: str = ""
    glyph: str = Field(default="", max_length=1)
    colour: Colour = "#d8d0c0"
    light: int = Field(default=0, ge=0, le=12)  # a lamp shines only while it is lit
    size: int = Field(default=1, ge=1, le=6)
    props: Names = ()
    tags: Names = ()  # the author's own sorts
    value: int = Field(default=0, ge=0)
    reactions: tuple[Reaction, ...] = ()
    carries: Names = ()
    loot: Names = ()  # one of these is carried too
    money: Amount = 0

    # Items and fixtures
    slot: Slot | None = None
    grants: Names = ()  # conditions that its wearer has
    taste: str = ""
    effects: tuple[Effect, ...] = ()  # on whoever eats it, drinks it or is splashed by it
    writing: str = ""
    key: str = ""  # the sort of thing that unlocks it
    direction: str = ""  # of an exit: a compass point, up or down
    blast: Amount = "2d6"
    remains: Names = ()

    # Creatures
    side: Side = "neutral"
    behaviour: Behaviour = "brute"
    faction: str = ""
    mood: int = Field(default=0, ge=-3, le=3)
    likes: Names = ()  # sorts that win it over as gifts
    fears: Names = ()  # sorts that make it easier to frighten
    spells: Names = ()
    shop: Shop | None = None
    topics: dict[str, Topic] = Field(default_factory=dict)
    # What it says: greet, friendly, wary, alarm, gift, theft, scared, join, refuse or defeat.
    lines: dict[str, Names] = Field(default_factory=dict)

    @property
    def is_coined(self) -> bool:
        """It came about in play, and so is saved whole."""
        return self.id.startswith(COINED)

    @property
    def is_detail(self) -> bool:
        return self.is_coined and DETAIL in self.tags

    @cached_property
    def sorts(self) -> frozenset[str]:
        """Every name by which an order, a shop or a reaction can mean this kind."""
        name = "" if self.is_detail else self.name.lower()  # a key in the prose opens no lock
        names = {self.id, self.role, name, self.faction, *self.tags}
        return frozenset(names - {""})

    @cached_property
    def is_young(self) -> bool:
        """It is never courted, though unless it is `untouchable` it may be a foe."""
        words = " ".join((self.name, *self.aliases)).lower().split()
        return "untouchable" in self.props or (self.role == "creature" and bool(_YOUNG & {*words}))


class DetailLine(Data):
    """What a look at a detail says. With no `text`, the noun is not there after all."""

    text: str
    portable: bool | None = None  # by default, as its noun suggests
    props: Names | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, value: Any) -> Any:
        return {"text": value} if isinstance(value, str) else value


class Spell(Outcome):
    """Its effects fall on the target unless they say otherwise."""

    model_config = ConfigDict(extra="allow")

    id: str
    name: str
    description: str
    aliases: Names = ()
    aim: Literal["foe", "friend", "self", "thing"] = "foe"
    range: int = Field(default=6, ge=0, le=20)
    colour: Colour = "#c08cff"


class Condition(Data):
    name: str
    edge: int = 0  # advantages on its own rolls; negative for disadvantages
    exposed: int = 0  # advantages that others have against it
    speed: float = Field(default=1.0, ge=0)
    helpless: bool = False
    effects: tuple[Effect, ...] = ()  # each round
    rounds: int = Field(
        default=0, ge=0
    )  # how long it lasts by default; 0 is until something ends it


def standard_conditions() -> dict[str, Condition]:
    """The conditions that the engine itself hands out. A campaign may redefine them."""
    scorch = Effect(do="damage", amount="d4", what="fire")
    return {
        "afraid": Condition(name="Afraid", edge=-1, rounds=12),
        "asleep": Condition(name="Asleep", helpless=True, exposed=2),
        "beaten": Condition(name="Beaten", helpless=True, exposed=1),
        "burning": Condition(name="Burning", effects=(scorch,), rounds=2),
        "distracted": Condition(name="Distracted", edge=-1, exposed=1, rounds=4),
        "dizzy": Condition(name="Dizzy", edge=-1, rounds=6),
        "down": Condition(name="Critically damaged", helpless=True, exposed=1),
        "elevated": Condition(name="On high ground", edge=1),
        "grappled": Condition(name="Grappled", edge=-1, exposed=1, speed=0),
        "guarded": Condition(name="Guarded", exposed=-1, rounds=4),
        "hidden": Condition(name="Hidden"),
        "inspired": Condition(name="Inspired", edge=1, rounds=6),
        "oily": Condition(name="Oily", rounds=30),
        "prone": Condition(name="Prone", edge=-1, exposed=1, speed=0, rounds=2),
        "queasy": Condition(name="Queasy", edge=-1, rounds=10),
        "surprised": Condition(name="Surprised", helpless=True, rounds=2),
        "tangled": Condition(name="Tangled up", edge=-1, exposed=1, speed=0, rounds=5),
        "wet": Condition(name="Wet", rounds=15),
    }
