"""What the crowd asks of a turn: steps, standing orders and traits, already parsed.

A *sort* is a word for many things at once: see `engine.sorts`.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from pydantic import Field

from toader_service.engine.content.aims import Aim
from toader_service.engine.content.kinds import COINED, Grammar, Slot
from toader_service.engine.content.script import Choice, Effect
from toader_service.engine.questions import Question

MAX_STEPS = 8
MOST_EACH = 5  # orders and traits for one blog, unless the operator says otherwise

Manner = Literal["force", "finesse", "charm", "magic", "flourish"]
# It would be a risky guess; it asks for something, but not clearly; it is past MAX_STEPS.
Withheld = Literal["unsure", "unclear", "too_many"]
# A player's own words. They are left out whenever a plan or a state is saved.
Unsaved = Annotated[str, Field(exclude=True)]


@dataclass(frozen=True, slots=True)
class Test:
    """Something that is true or false of the moment.

    | what | holds when |
    |---|---|
    | hurt | the lead's health is under `amount` per cent |
    | sees | a thing of the sort `of` is in view |
    | has | the party carries `amount` things of the sort `of` (at least one) |
    | at, near | the party is in the place `of`; or in it, or in sight of a way into it |
    | fighting, fought | foes are upon the party; a fight has ended and nobody has rested since |
    | condition | the lead has the condition `of` |
    | night, blocked | it is night; the step has nowhere further to go |
    | is | the thing with the id `of` has the property, condition or attitude `quality` |
    | failed | the step before was refused, passed over, or lost its roll |
    | unknown | never: the game cannot tell what was asked |
    """

    __test__ = False  # not for pytest

    what: Literal[
        "hurt", "sees", "has", "at", "near", "fighting", "fought", "condition", "night", "blocked",
        "is", "failed", "unknown",
    ]  # fmt: skip
    of: str | None = None
    amount: int = 0
    negated: bool = False
    quality: str | None = None


@dataclass(frozen=True, slots=True)
class Idea:
    """What a step is meant to bring about. Only `wording` and `told` hold words of the player's."""

    aim: Aim
    whom: str | None = None  # the id of whom it is aimed at, if that is not the step's target
    wanted: str | None = None  # the id of a thing that it is meant to get
    about: str | None = None  # the kind that is spoken of
    place: str | None = None  # or the place
    # A finer sort: the play ("dance"), the thing made ("headgear"), the question ("where").
    style: str = ""
    keywords: tuple[str, ...] = ()  # those of the campaign's own words that the reply had
    wording: str = ""  # what is to last: a name, a mark, a role, the noun for a made thing
    # The idea in the second person, less its subject: "tie the skeleton's laces together".
    told: Unsaved = field(default="", compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Detail:
    """Something that only the prose has, or that goes without saying. No word is a player's."""

    name: str
    text: str  # what a look at it says
    props: tuple[str, ...] = ()
    portable: bool = False
    slot: Slot | None = None
    grammar: Grammar = "count"
    owner: str = ""  # the id of the thing that it belongs to
    place: str = ""  # or else where it is
    at: tuple[int, int] | None = None  # by default, wherever the lead stands

    @property
    def id(self) -> str:
        return f"{COINED}{self.owner or '@' + self.place}/{self.name}"

    @staticmethod
    def name_in(thing_id: str) -> str:
        """The name of the detail that has this id, if one has."""
        return thing_id.partition("/")[2] if thing_id.startswith(COINED) else ""


@dataclass(frozen=True, slots=True)
class Step:
    """One verb. Whatever is left out, the verb chooses sensibly.

    `target` and `other` (tool, recipient, destination) are things' ids. `sort` and `other_sort`
    mean the nearest fitting thing instead, and outrank the ids; with `every`, all of them.
    """

    verb: str
    target: str | None = None
    other: str | None = None
    sort: str | None = None
    other_sort: str | None = None
    every: bool = False
    direction: str | None = None  # a compass point, up, down or back
    offset: tuple[int, int, int] | None = None  # east, north and up from the lead
    place: str | None = None
    landmark: str | None = None  # with `move`: the id of a landmark or a set piece in `place`
    seeking: str | None = None  # with `move`: a kind to look for in `place`, and go up to
    amount: int | None = None  # spaces, floors, rounds, coins or things
    topic: str | None = None  # a topic's or spell's id, a talent, or a verb's variant
    word: str | None = None  # the player's own verb, uninflected: "tickle", "sit on"
    manner: Manner | None = None  # how an improvised action is gone about
    until: Test | None = None
    task: "Step | None" = None  # with `order`: what the creature in `target` is asked to do
    but: tuple[str, ...] = ()  # the ids and sorts that `sort` leaves out
    # The noun for a target or a second thing that was not there when the reply was read. It is
    # looked for when the step's time comes. An empty noun is one that may not be printed.
    sought: str | None = None
    other_sought: str | None = None
    provided: Test | None = None  # the step is passed over unless this holds when its time comes
    together: bool = False  # it is done at the same time as the step before
    purpose: "Step | None" = None  # what it is meant to bring about, as far as the game can name it
    idea: Idea | None = None
    details: tuple[Detail, ...] = ()  # those that its ids name, which the turn makes real
    withheld: Withheld | None = None  # why it is not done: the post says so instead
    speech: Unsaved = field(default="", compare=False, repr=False)  # what is said aloud
    reason: Unsaved = field(default="", compare=False, repr=False)  # the purpose

    def with_words_of(self, twin: "Step") -> "Step":
        """With the player's words that were lost when `twin` was saved."""
        return replace(
            self,
            speech=twin.speech,
            idea=self.idea and replace(self.idea, told=(twin.idea or self.idea).told),
            reason=twin.reason,
            task=self.task and self.task.with_words_of(twin.task or self.task),
            purpose=self.purpose and self.purpose.with_words_of(twin.purpose or self.purpose),
        )


def flattened(steps: Iterable[Step]) -> Iterator[Step]:
    """Each step, and then its task and its purpose, however deep."""
    for step in steps:
        yield step
        yield from flattened(filter(None, (step.task, step.purpose)))


def repeating(steps: Iterable[Step], last: tuple[Step, ...]) -> tuple[Step, ...]:
    """With the last command, if there was one, in place of each "again"."""
    parts = (last if last and s.verb == "again" and not s.withheld else (s,) for s in steps)
    return tuple(step for part in parts for step in part)


@dataclass(frozen=True, slots=True)
class Order:
    """A standing order.

    `do` takes each step whenever it can and all of `when` holds. `never` keeps other orders,
    traits and allies from its steps. `prefer` says whom to attack first. `keep_back` keeps the
    ally that its step names out of melee. A higher `priority` goes first, and then the newer.
    """

    steps: tuple[Step, ...]
    mode: Literal["do", "never", "prefer", "keep_back"] = "do"
    when: tuple[Test, ...] = ()
    until: Test | None = None
    once: bool = False
    priority: int = 0


@dataclass(frozen=True, slots=True)
class Repeal:
    """Ends the orders that have this verb and concern this sort, and traits about the sort.

    None matches anything. A `number` names one instead. With nothing else, `traits` ends every
    trait in place of every order.
    """

    verb: str | None = None
    sort: str | None = None
    number: int | None = None
    traits: bool = False
    spares_bans: bool = False  # as "stop stealing" must, or it would end "never steal"

    @property
    def is_wipe(self) -> bool:
        return self.verb is None and self.sort is None and self.number is None


@dataclass(frozen=True, slots=True)
class Trait:
    """`text` is for the sheet ("Obsessed with oranges"). `about` is a sort, or a catchphrase."""

    text: str
    feeling: Literal["fixation", "fear", "love", "hatred", "speech", "flavour"] = "flavour"
    about: str | None = None


Rule = Order | Trait | Repeal


@dataclass(frozen=True, slots=True)
class Motion:
    """A rule that the crowd has carried, and the blogs that asked for it, by their aliases."""

    rule: Rule
    backers: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Moderation:
    """The operator's changes to the orders and traits, each named by its number, and to canon."""

    withdrawn: tuple[int, ...] = ()
    reinstated: tuple[int, ...] = ()  # from the shelf
    backers: tuple[tuple[int, tuple[str, ...]], ...] = ()  # all that each has from now on
    drop_pending: bool = False
    most_each: int = 0  # that one blog may have in force; 0 is any number
    facts: tuple[int, ...] = ()  # to be forgotten, by their places in `State.canon`
    wording: tuple[str, ...] = ()  # to be taken out of canon, and of this turn's ideas


@dataclass(frozen=True, slots=True)
class Ruling:
    """The game master's word on this turn's improvised action or mishap, in place of the dice."""

    passed: bool = True
    text: str = ""
    effects: tuple[Effect, ...] = ()


@dataclass(frozen=True, slots=True)
class Plan:
    steps: tuple[Step, ...] = ()
    # Rules that no blog backs, as in solo play. A later one can undo an earlier.
    standing: tuple[Rule, ...] = ()
    vote: int | None = None  # the index of the option that won the open choice
    edicts: tuple[Effect, ...] = ()  # the game master's changes, made before anything else
    ruling: Ruling | None = None
    ask: Choice | None = None  # a question that the game master puts to the crowd
    motions: tuple[Motion, ...] = ()
    backer: str = ""  # whose steps they are, if they hold wording
    moderation: Moderation = Moderation()  # made before anything else
    questions: tuple[Question, ...] = ()  # for the narrator to answer. They change nothing
    paused: bool = False  # the post only answers questions, and nothing is played

    def with_words_of(self, twin: "Plan") -> "Plan":
        """With the player's words that were lost when `twin` was saved."""
        steps = tuple(a.with_words_of(b) for a, b in zip(self.steps, twin.steps, strict=True))
        return replace(self, steps=steps)

    @property
    def rules(self) -> tuple[Rule, ...]:
        """Every order, trait and repeal in it, whoever backs it."""
        return (*self.standing, *(motion.rule for motion in self.motions))
