"""What a verb is: a way to say no without doing anything, and a way to do it over many rounds."""

from __future__ import annotations

from collections.abc import Callable, Generator
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

from toader_service.engine.plan import Step
from toader_service.engine.state import Thing

if TYPE_CHECKING:
    from toader_service.engine.world import World


class Effort(Enum):
    """What a part of an action took. The rule system says how many of each fit in a round."""

    FREE = auto()
    APPROACH = auto()  # a move that arrived
    DASH = auto()  # a move with further to go
    ACTION = auto()


# A verb yields each effort after which it has more to do, and returns its last. Others may act at
# any yield, so it must look again before it goes on.
Doing = Generator[Effort, None, Effort]
Preliminary = Generator[Effort, None, None]


class RefusedError(Exception):
    """The step cannot be done. `reason` picks the template that says why."""

    def __init__(
        self, reason: str, thing: Thing | None = None, amount: int = 0, instead: Step | None = None
    ) -> None:
        super().__init__(reason)
        self.reason, self.thing, self.amount, self.instead = reason, thing, amount, instead


@dataclass(slots=True)
class Act:
    """A step in the hands of an actor, with its ids and sorts turned into things."""

    world: World
    actor: Thing
    step: Step
    target: Thing | None = None
    other: Thing | None = None
    by_order: bool = False  # a standing order asks for it, so it must refuse to be reckless
    # Another step goes with it. An order then yields FREE once it is given, and is resumed after.
    alongside: bool = False
    improvised: bool = False  # its verb did not suit, and has handed over to an attempt

    def need_target(self) -> Thing:
        if self.target is None:
            raise RefusedError("no_target")
        return self.target

    def instead(self, verb: str, target: Thing | None, other: Thing | None = None) -> Act:
        """The same actor's attempt at another verb, for one verb to hand over to."""
        step = Step(
            verb, target.id if target else None, other.id if other else None, word=self.step.word
        )
        return Act(self.world, self.actor, step, target, other, self.by_order)

    def did(
        self, key: str, target: Thing | None = None, other: Thing | None = None, amount: int = 0
    ) -> None:
        self.world.did(key, self.actor, target, other, amount)


# A verb is called twice over. The call itself changes nothing: it chooses whatever the step left
# out, and raises RefusedError if it can't be done. Running what it returns does the deed.
Verb = Callable[[Act], Doing]


def after(
    *preliminaries: Preliminary, do: Callable[[], object], effort: Effort = Effort.ACTION
) -> Doing:
    """A deed that takes one effort, once its preliminaries are done."""
    for preliminary in preliminaries:
        yield from preliminary
    do()
    return effort


def at_once(deed: Callable[[], object], effort: Effort = Effort.ACTION) -> Doing:
    return after(do=deed, effort=effort)


def then(preliminary: Preliminary, rest: Callable[[], Doing]) -> Doing:
    """Hands over to another verb, which is not asked until the preliminary is done."""
    yield from preliminary
    return (yield from rest())
