"""What happened in a turn, in order, and only as much as the party could see.

Events carry no English of the engine's: only keys, and text that a campaign or rule system wrote.
"""

from dataclasses import dataclass, field
from typing import Literal

from toader_service.engine.content.aims import Aim
from toader_service.engine.content.script import Choice, Option
from toader_service.engine.dice import Roll
from toader_service.engine.plan import Step, Test
from toader_service.engine.space.geometry import Pos
from toader_service.engine.state import Standing, Thing

Fate = Literal["down", "beaten", "dead", "burst"]
Reason = Literal["threat", "discovery", "decision", "harm", "weary"]
OrderChange = Literal[
    "adopted", "merged", "overridden", "repealed", "fired", "finished", "retired", "lapsed",
    "reinstated",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Did:
    """A plain deed. `key` picks its template, which can name each of the other fields."""

    key: str
    actor: Thing | None = None
    target: Thing | None = None
    other: Thing | None = None
    amount: int = 0
    word: str = ""


@dataclass(frozen=True, slots=True)
class Refusal:
    """Why a step cannot be done, and the nearest thing that can."""

    reason: str
    step: Step
    actor: Thing
    thing: Thing | None = None
    amount: int = 0
    instead: Step | None = None


@dataclass(frozen=True, slots=True)
class Skipped:
    """A step was not tried: `unmet` did not hold, or else it depended on one that was refused."""

    step: Step
    unmet: Test | None = None


@dataclass(frozen=True, slots=True)
class Requested:
    """Somebody outside the party was asked to do something."""

    actor: Thing
    who: Thing
    task: Step
    agreed: bool


@dataclass(frozen=True, slots=True)
class Told:
    """Narration that a campaign wrote, as a template."""

    text: str
    actor: Thing | None = None
    target: Thing | None = None
    other: Thing | None = None
    setback: bool = False  # it tells of a failed roll, which can be tried again


@dataclass(frozen=True, slots=True)
class Said:
    """Speech. `lines` are alternatives: choosing is wording, so it is left to the narrator."""

    who: Thing
    lines: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Looked:
    """The lead took a good look at a thing, or with None at the whole place."""

    thing: Thing | None
    by: Thing | None = None  # an ally, if it was not the lead


@dataclass(frozen=True, slots=True)
class Offered:
    """A catalogue of wares with prices, and the topics that the creature will talk about."""

    who: Thing
    wares: tuple[tuple[Thing, int], ...]
    topics: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Moved:
    who: Thing
    path: tuple[Pos, ...]  # from where it stood
    thrown: bool = False


@dataclass(frozen=True, slots=True)
class Entered:
    place: str
    first: bool


@dataclass(frozen=True, slots=True)
class Spotted:
    """The party saw this for the first time."""

    thing: Thing


@dataclass(frozen=True, slots=True)
class Rolled:
    """`label` is what for ("DEX save") and `working` the sum ("d20 14 − 2 = 12 vs 11")."""

    who: Thing
    label: str
    working: str
    rolls: tuple[Roll, ...]
    passed: bool | None = None


@dataclass(frozen=True, slots=True)
class Attacked:
    """Comes after its roll and before its damage. A thrown thing is its own weapon."""

    attacker: Thing
    target: Thing
    weapon: Thing | None
    hit: bool
    origin: Pos
    at: Pos


@dataclass(frozen=True, slots=True)
class Hurt:
    """`amount` is what got through, which may be nothing."""

    who: Thing
    amount: int
    element: str
    at: Pos
    source: Thing | None = None


@dataclass(frozen=True, slots=True)
class Changed:
    """A statistic on a sheet, by the label that the sheet gives it."""

    who: Thing
    label: str
    before: int
    after: int


@dataclass(frozen=True, slots=True)
class Afflicted:
    who: Thing
    condition: str
    gained: bool


@dataclass(frozen=True, slots=True)
class Fell:
    who: Thing
    fate: Fate
    at: Pos
    by: Thing | None = None
    element: str = ""


@dataclass(frozen=True, slots=True)
class Blast:
    at: Pos
    radius: int
    element: str
    source: Thing | None = None


@dataclass(frozen=True, slots=True)
class Cast:
    caster: Thing
    spell: str
    target: Thing | None
    result: Literal["cast", "fizzled", "mishap"]


@dataclass(frozen=True, slots=True)
class Improvised:
    """A player's own idea. Its results follow as their own events.

    With no `aim`, a verb or a script deals with it, and there is only the idea to take up.
    """

    actor: Thing
    aim: Aim | None
    target: Thing | None = None
    passed: bool = True
    word: str = ""  # the player's verb, if the verb and the target are all that was said
    told: str = field(default="", repr=False)  # see `Idea.told`


@dataclass(frozen=True, slots=True)
class Reckoning:
    """One reason for an advantage, or with a negative `edge` for a disadvantage."""

    why: str
    edge: int
    thing: Thing | None = None


@dataclass(frozen=True, slots=True)
class Judged:
    """How good an idea is. It comes just before the roll."""

    reasons: tuple[Reckoning, ...]


@dataclass(frozen=True, slots=True)
class Replied:
    """It answers in its own voice for the occasion, or else as anything of its sort would."""

    who: Thing
    occasion: str
    word: str = ""
    other: Thing | None = None


@dataclass(frozen=True, slots=True)
class Levelled:
    who: Thing
    level: int


@dataclass(frozen=True, slots=True)
class NewHero:
    """From here on, "you" is `hero`. Until here it was `fallen`, if anyone."""

    hero: Thing
    fallen: Thing | None
    was_ally: bool = False


@dataclass(frozen=True, slots=True)
class Ordered:
    standing: Standing
    change: OrderChange


@dataclass(frozen=True, slots=True)
class GoalChanged:
    text: str
    done: bool
    side: bool


@dataclass(frozen=True, slots=True)
class Decided:
    choice: Choice
    option: Option


@dataclass(frozen=True, slots=True)
class Stopped:
    """A command was cut short, and "continue" would resume it."""

    reason: Reason
    thing: Thing | None = None


@dataclass(frozen=True, slots=True)
class Began:
    """A run opens."""

    run: int


@dataclass(frozen=True, slots=True)
class Ended:
    """A run is over. The next turn begins another, whatever its plan."""

    ending: str
    epilogue: tuple[str, ...]


Event = (
    Did | Refusal | Told | Said | Looked | Offered | Moved | Entered | Spotted | Rolled | Attacked
    | Hurt | Changed | Afflicted | Fell | Blast | Cast | Improvised | Levelled | NewHero | Ordered
    | GoalChanged | Decided | Stopped | Began | Ended | Skipped | Requested | Judged
    | Replied
)  # fmt: skip
