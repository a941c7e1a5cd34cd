"""The narrator's means of making a line, and the line itself."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Literal

from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.narration.phrasebook import Phrasebook
from toader_service.narration.phrases.naming import Voice
from toader_service.narration.post import Block
from toader_service.narration.template import Roles, Value, fill, roles_in, things_of

PLAIN_ENOUGH = 4  # characters more than the plainest line: no room for a joke
# Failing is dull enough without hearing of it in the same words, so these use their whole pool.
_SETBACK = re.compile(r"again|refused\..*|.*\.failed|did\.(?:no_luck|rebuffed|.*_(?:failed|badly))")

Part = Literal["arrival", "deeds", "fight", "survey"]


class Weight(IntEnum):
    """When a post runs long, flavour is dropped and then the lightest lines go under the fold."""

    FLAVOUR = 0
    ROUTINE = 1
    NEWS = 2
    VITAL = 3


@dataclass(frozen=True, slots=True)
class Cue:
    """What a joke about a line would be made from."""

    quips: tuple[str, ...]  # pools of remarks, the most apt first
    voice: Voice
    roles: Roles
    phrasings: Sequence[str] = ()  # more colourful ways to say the line itself


@dataclass(frozen=True, slots=True)
class Line:
    """A sentence or a few. With `blocks`, it stands apart from the paragraphs, in those."""

    text: str
    weight: Weight = Weight.NEWS
    part: Part = "deeds"
    cue: Cue | None = None
    blocks: tuple[Block, ...] = ()
    authored: bool = False  # the campaign's own text
    # Whom a sentence of narration's own names, so that the next can say "it".
    mentions: tuple[Thing, ...] = field(default=(), compare=False)

    @property
    def words(self) -> int:
        return len(self.text.split())

    def but(self, weight: Weight | None = None, part: Part | None = None) -> "Line":
        return replace(
            self, weight=self.weight if weight is None else weight, part=part or self.part
        )

    def remarked(self, *quips: str, **roles: Value) -> "Line":
        """With other pools of remarks in place of its own."""
        cue = self.cue and replace(self.cue, quips=quips, roles={**self.cue.roles, **roles})
        return replace(self, cue=cue)


class Teller:
    def __init__(self, world: World, you: Thing, may_echo: bool = False) -> None:
        self.world = world
        self.may_echo = may_echo  # whether an idea may be told in the player's own words
        self.echoes: dict[str, str] = {}  # each sentence that was, and the game's own for it
        self.book = Phrasebook(world)
        self.voice = Voice(you)
        self.new: set[str] = set()  # the ids of things first seen this turn
        self.adopted: set[int] = set()  # the numbers of this turn's new orders and traits
        self.advised = False  # whether a refusal has already named something to do instead
        self.authored = ""  # the campaign's own text so far, in lower case

    def was_named(self, thing: Thing) -> bool:
        return bool(re.search(rf"\b{re.escape(thing.kind.name.lower())}\b", self.authored))

    def fact(self, key: str, *variants: str, **roles: Value) -> Line:
        """A plain line from the pool `key`, or from a more particular pool `key/variant`."""
        keys = (*(f"{key}/{variant}" for variant in (*variants, *self._variants(roles))), key)
        known = [name for name in keys if self.book.facts(name)]
        if not known:
            return Line("")
        if self.book.is_authored(key):
            known = [name for name in known if self.book.is_authored(name)]
        plain, pool = self.book.plainest(known[0]), self.book.facts(known[0])
        mild = [line for line in pool if len(line) <= len(plain) + PLAIN_ENOUGH]
        phrasings = [line for line in pool if line not in mild]
        template = self.book.fresh(mild)
        if template is None and _SETBACK.fullmatch(key):
            template, phrasings = self.book.fresh(phrasings), []
        line = self.line(template or plain, **roles)
        return replace(line, cue=Cue(keys, self.voice, roles, phrasings))

    def aside(self, key: str, **roles: Value) -> Line:
        """A quip that follows no fact, or silence."""
        return self.remark(Cue((key,), self.voice, roles))

    def line(self, template: str, **roles: Value) -> Line:
        return _line(template, self.voice, roles)

    def flavour(self, lines: Sequence[str], **roles: Value) -> Line:
        """One of these that has not been heard lately, or silence."""
        return Line(fill(self.book.fresh(lines) or "", self.voice, roles), Weight.FLAVOUR)

    def remark(self, cue: Cue) -> Line:
        for key in cue.quips:
            if template := self.book.fresh(self.book.quips(key)):
                return _line(template, cue.voice, cue.roles).but(Weight.FLAVOUR)
        return Line("")

    def rephrase(self, cue: Cue) -> Line:
        return _line(self.book.fresh(cue.phrasings) or "", cue.voice, cue.roles)

    def _variants(self, roles: Roles) -> list[str]:
        """The most particular first: to what you did it, that you did it, or who did."""
        actors, targets = things_of(roles.get("actor")), things_of(roles.get("target"))
        if not any(map(self.voice.is_you, actors)):
            return ["on_you"] if any(map(self.voice.is_you, targets)) else ["them"]
        if len(targets) != 1:
            return ["many", "you"] if targets else ["you"]
        target = targets[0]
        if self.voice.is_you(target):
            return ["self", "you"]
        return [*sorted(target.props), target.kind.role, "you"]


def _line(template: str, voice: Voice, roles: Roles) -> Line:
    named = [thing for role in roles_in(template) for thing in things_of(roles.get(role))]
    mentions = () if ". " in template else tuple(t for t in named if not voice.is_you(t))
    return Line(fill(template, voice, roles), mentions=mentions)
