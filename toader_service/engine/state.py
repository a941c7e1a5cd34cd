"""Everything that changes in play, and so everything that a saved game holds."""

import zlib
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import PlainSerializer, PlainValidator, ValidationInfo

from toader_service.engine.content.kinds import Kind, Side
from toader_service.engine.content.script import Choice
from toader_service.engine.plan import Order, Step, Trait
from toader_service.engine.records import Records, SavedRecords, Words
from toader_service.engine.space.geometry import Pos

DAWN = 6 * 60
DUSK = 20 * 60
DAY = 24 * 60

# What has passed between a creature and the party.
Dealing = Literal[
    "greeted",
    "judged",  # a rule system has given it a view of the hero
    "gift",
    "bribed",
    "haggled",  # on this visit
    "bargain",  # the haggling went the party's way
    "eyed",  # it has looked up, and will notice the party next
    "fooled",  # it has failed to find the party in hiding
    "scared",
    "attacked",
    "suspects",  # a theft that it has not yet discovered
    "robbed",
    "has_stolen",  # it is the thief
    "obliged",  # it has parted with something for nothing, which it does only once
    "inspected",  # it has had its chance to see through a disguise
]
FactKind = Literal[
    "name", "mark", "made", "mended", "disguise", "title", "belief", "found_out", "promise", "debt",
    "won", "lost", "bond",
]  # fmt: skip


def _find_kind(name: Any, info: ValidationInfo) -> Kind:
    kinds: dict[str, Kind] = info.context or {}
    if isinstance(name, dict):
        return Kind.model_validate(name)
    if not isinstance(name, str) or name not in kinds:
        raise ValueError(f"the campaign no longer has the kind {name!r}")
    return kinds[name]


def _saved_kind(kind: Kind) -> Any:
    return kind.model_dump(mode="json", exclude_defaults=True) if kind.is_coined else kind.id


# A campaign's kind is saved by its id, and a bit mask as hex.
SavedKind = Annotated[Kind, PlainValidator(_find_kind), PlainSerializer(_saved_kind)]
Mask = Annotated[int, PlainValidator(lambda text: int(str(text), 16)), PlainSerializer(hex)]


@dataclass(slots=True)
class Thing:
    """A creature, item or fixture. It lies at `pos` in a `place`, or is in a `holder`'s `slot`.

    Slots are those of `Kind.slot`, `pack`, `stock` (for sale), `inside`, `attached` and `detail`.
    """

    id: str
    kind: SavedKind
    props: Words = field(default_factory=set)
    place: str | None = None
    pos: Pos = (0, 0)
    holder: str | None = None
    slot: str | None = None
    name: str = ""  # a name of its own: a hero's, or the one on a grave
    nickname: str = ""  # the crowd's name for it, which `engine.canon` keeps
    label: str = ""  # tells it from others of its kind: "B"
    seen: bool = False
    leads_to: str | None = None
    piece: str | None = None
    money: int = 0
    wielded: bool = False  # chosen as its holder's weapon
    thrown: bool = False
    dropped: bool = False  # on purpose, so that standing orders leave it
    spent: Words = field(default_factory=set)  # its scripts that may run only once, and have
    conditions: dict[str, int] = field(default_factory=dict)  # rounds left; 0 is lasting

    side: Side = "neutral"
    mood: int = 0
    alert: bool = False  # a foe that knows the party is there
    home: Pos | None = None
    lure: Pos | None = None  # where it last saw or heard something
    task: Step | None = None  # what an ally was told to do
    held_by: list[str] = field(default_factory=list)
    dead: bool = False
    defeated: bool = False  # ever, so that it counts only once
    dealings: Annotated[set[Dealing], PlainSerializer(sorted)] = field(default_factory=set)
    asked: Words = field(default_factory=set)  # the topics that it has answered
    wavered: int = 0  # successes towards swaying it
    tried: dict[str, int] = field(default_factory=dict)  # how often each aim has been tried on it

    # These belong to the rule system. `known` lists what the party has learned of them.
    stats: dict[str, int] = field(default_factory=dict)
    talents: dict[str, int] = field(default_factory=dict)
    notes: dict[str, str] = field(default_factory=dict)
    memory: Words = field(default_factory=set)
    spells: list[str] = field(default_factory=list)
    known: Words = field(default_factory=set)
    records: SavedRecords = field(default_factory=Records)

    @property
    def is_creature(self) -> bool:
        return self.kind.role == "creature"

    @property
    def is_untouchable(self) -> bool:
        """A child. Its kind is asked too, since a campaign may have said so after it was saved."""
        return "untouchable" in self.props or "untouchable" in self.kind.props

    @property
    def has_history(self) -> bool:
        """Whether the party has had anything to do with it."""
        return any((self.dealings, self.asked, self.spent, self.wavered, self.defeated))

    @property
    def exists(self) -> bool:
        """False once it is destroyed. Events go on referring to it, so that it can be named."""
        return self.place is not None or self.holder is not None


@dataclass(slots=True)
class Surface:
    """Fire, smoke, oil, a puddle or a mess, on top of the terrain."""

    kind: str
    rounds: int = 0  # 0 is lasting


@dataclass(slots=True)
class Level:
    """The ground of a place that the party has been to. Square (x, y) is number y * width + x."""

    rows: list[str]
    start: Pos
    seen: Mask = 0
    surfaces: dict[int, Surface] = field(default_factory=dict)


@dataclass(slots=True)
class Standing:
    """An adopted order or trait. `served` keeps it from doing the same to one thing twice."""

    number: int
    order: Order | None = None
    trait: Trait | None = None
    last_used: int = 0
    served: Words = field(default_factory=set)
    renewed: int = 0  # the number that it would have, had it been new when it was last asked for
    backers: dict[str, int] = field(default_factory=dict)  # the turn in which each last asked

    @classmethod
    def of(cls, number: int, rule: Order | Trait) -> "Standing":
        return cls(number, rule) if isinstance(rule, Order) else cls(number, trait=rule)

    @property
    def rule(self) -> Order | Trait:
        rule = self.order or self.trait
        assert rule is not None
        return rule

    @property
    def rank(self) -> int:
        """Where orders overlap, the higher wins."""
        return max(self.number, self.renewed)

    @property
    def given(self) -> int:
        """The last turn in which a blog asked for it."""
        return max(self.backers.values(), default=0)


@dataclass(slots=True)
class Shelved:
    """An order or trait that blogs have ended. A ban on them all brings it back."""

    entry: Standing
    by: tuple[str, ...]
    turn: int


@dataclass(frozen=True, slots=True)
class Fact:
    """One piece of canon. `wording` is a player's, screened, and may be empty.

    | what | Is about | `wording` |
    |---|---|---|
    | name | a thing or a place | its name |
    | mark | a thing or a place | what is on it, with its article: "a moustache", "“KICK ME”" |
    | made | a made thing, hole, trip-line or decoy | its noun |
    | mended | a thing | |
    | disguise | one of the party | whom they look like: "a mummy" |
    | title | who believes it | whom it takes the hero for: "the Royal Inspector of Citrus" |
    | belief | who was told some other lie | |
    | found_out | who has seen through one | the title, if it was one |
    | promise | who was promised something: the kind `due`, if it is known | |
    | debt | who is owed `amount` in money | |
    | won, lost | whom the hero beat in a contest, or lost to | |
    | bond | whom or what the hero has married | |
    """

    what: FactKind
    thing: str = ""  # an id
    wording: str = ""
    place: str = ""  # if it is about a place, and no thing
    due: str = ""
    amount: int = 0
    turn: int = 0  # in which it came about
    rank: int = 0  # among those of that turn
    recalled: int = 0  # the turn in which it last came up

    @property
    def about(self) -> str:
        return self.thing or f"@{self.place}"


@dataclass(slots=True)
class Grave:
    name: str
    place: str
    run: int


@dataclass(slots=True)
class State:
    seed: int
    turn: int = 0
    run: int = 0
    round: int = 0
    minutes: int = 9 * 60
    place: str = ""
    came_from: str = ""
    haven: str = ""  # the last safe place
    hero: str = ""
    things: dict[str, Thing] = field(default_factory=dict)
    made: dict[str, int] = field(default_factory=dict)  # how many of each kind, for new ids
    levels: dict[str, Level] = field(default_factory=dict)
    flags: Words = field(default_factory=set)
    reputation: dict[str, int] = field(default_factory=dict)  # by faction
    standing: list[Standing] = field(default_factory=list)
    shelf: list[Shelved] = field(default_factory=list)  # oldest first
    adopted: int = 0
    pending: tuple[Step, ...] = ()  # what "continue" would resume
    choices: list[Choice] = field(default_factory=list)  # the first is open to votes
    fuses: dict[str, int] = field(default_factory=dict)  # rounds left, by the explosive's id
    acted: list[str] = field(default_factory=list)  # who has gone before the lead this round
    tallies: dict[str, int] = field(default_factory=dict)  # the rule system's own, as are `records`
    records: SavedRecords = field(default_factory=Records)
    fighting: bool = False
    fought: bool = False
    graves: list[Grave] = field(default_factory=list)
    canon: list[Fact] = field(default_factory=list)  # oldest first
    worded_by: dict[str, list[str]] = field(default_factory=dict)  # each wording's backers
    tricks: list[str] = field(default_factory=list)  # the aims of the latest contested attempts
    details: list[str] = field(default_factory=list)  # ids of those made real, oldest first
    ending: str | None = None
    # The narrator's own notes, such as when a line was last used. The engine never reads them.
    told: dict[str, int] = field(default_factory=dict)

    @property
    def night(self) -> bool:
        return not DAWN <= self.minutes % DAY < DUSK

    def was_told(self, line: str) -> bool:
        """Whether a post has lately had this line."""
        return line_mark(line) in self.told


def line_mark(line: str) -> str:
    return f"{zlib.crc32(line.encode(errors='replace')):x}"
