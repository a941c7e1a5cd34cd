"""The small language in which a campaign says what happens: needs, checks, effects, reactions."""

import hashlib
from collections import Counter
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from toader_service.engine.dice import parse_dice

Approach = Literal["force", "finesse", "charm", "magic", "wits", "nerve", "notice", "luck"]

# What can befall a thing, beside being the object of a verb. A reaction to a verb replaces the
# verb; a reaction to a happening adds to it.
HAPPENINGS = {
    "seen": "the party first sees it",
    "approached": "the lead comes next to it",
    "trodden": "a creature steps on it",
    "taken": "one of the party picks it up",
    "opened": "it is opened, by any means",
    "hit": "as a weapon or an attacker, it lands a blow on the target",
    "hurt": "it takes damage",
    "defeated": "it is beaten or killed",
    "destroyed": "it is broken, burnt up or blown up",
    "ignited": "it catches fire or is lit",
    "doused": "it gets wet",
    "calmed": "it stops being a foe without being beaten",
    "scared": "it is frightened",
    "robbed": "something is stolen from it",
}


def _valid_dice(notation: str | int) -> str | int:
    parse_dice(notation)
    return notation


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


Amount = Annotated[str | int, AfterValidator(_valid_dice)]
Names = Annotated[tuple[str, ...], BeforeValidator(_listed)]
Colour = Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")]


class Data(BaseModel):
    # Building validators lazily keeps start-up quick for commands that load no campaign.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Effect(Data):
    """One change to the world. `engine.scripts.effects` lists each `do`, and what `what` names.

    `on` is `actor`, `target`, `self` (the thing that reacts), `hero`, `party`, `foes` (those in
    view), or a sort, meaning all of that sort in the place. Each effect has its own default.
    """

    do: str
    on: str = ""
    what: str = ""
    amount: Amount = 0
    radius: int = Field(default=0, ge=0, le=12)
    rounds: int = Field(default=0, ge=0, le=10_000)
    text: str = ""


class Needs(Data):
    """All that is given must hold. `has` names sorts that the party carries."""

    flags: Names = ()
    not_flags: Names = ()
    has: Names = ()
    money: int = 0
    mood: int | None = None
    night: bool | None = None


class Check(Data):
    """`edge` counts advantages, or disadvantages when it is negative."""

    approach: Approach
    talent: str = ""
    edge: int = Field(default=0, ge=-5, le=5)


class Outcome(Data):
    text: str = ""
    effects: tuple[Effect, ...] = ()


class Reaction(Outcome):
    """What a thing does when a verb or a happening in `on`, or a verb in `words`, befalls it.

    `words` are players' own verbs ("tickle"). `using` is the sort of the second thing involved.
    `aims` are what an attempt or a speech must be meant for, to set it off in any words.
    `hint` is an example reply, which posts offer while the reaction can happen.
    `id` is how a saved game knows one that happens `once`: see `spent_notes`.
    """

    id: str = Field(default="", pattern=r"^([a-z][\w-]{0,59})?$")
    on: Names = ()
    words: Names = ()
    aims: Names = ()
    using: str = ""
    needs: Needs = Needs()
    check: Check | None = None
    fail_text: str = ""
    fail_effects: tuple[Effect, ...] = ()
    once: bool = False
    hint: str = ""


def spent_notes(sort: str, scripts: tuple[Reaction, ...]) -> list[str]:
    """What a thing remembers of each, once it is spent: its id, or else what sets it off."""
    notes, alike = [], Counter[str]()
    for script in scripts:
        name = script.id
        if script.once and not name:
            needs = script.needs.model_dump_json(exclude_defaults=True)
            trigger = repr((sorted(script.on), sorted(script.words), script.using, needs))
            alike[trigger] += 1
            name = f"#{hashlib.sha256(trigger.encode()).hexdigest()[:8]}-{alike[trigger]}"
        notes.append(f"{sort} {name}")
    return notes


class Option(Outcome):
    label: str
    words: Names = ()


class Choice(Data):
    """A question for the crowd to vote on."""

    question: str
    options: tuple[Option, ...] = Field(min_length=2, max_length=10)
    method: Literal["majority", "lottery"] = "majority"
    personal: bool = False  # about the hero, so that it lapses with their death
