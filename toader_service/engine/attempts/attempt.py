"""An attempt with its parts worked out, and the declaration of an aim."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from toader_service.engine.action import Act
from toader_service.engine.actors import moods
from toader_service.engine.content.aims import Aim
from toader_service.engine.content.script import Approach
from toader_service.engine.events import Replied
from toader_service.engine.physics import conditions
from toader_service.engine.plan import Idea
from toader_service.engine.space.geometry import distance
from toader_service.engine.state import Thing
from toader_service.engine.world import World

AUDIENCE = 6  # spaces


@dataclass(slots=True)
class Attempt:
    act: Act
    idea: Idea
    subject: Thing | None  # whom or what it is aimed at
    means: tuple[Thing, ...] = ()  # the other things that it involves
    edge: int = 0

    @property
    def world(self) -> World:
        return self.act.world

    @property
    def actor(self) -> Thing:
        return self.act.actor

    @property
    def creature(self) -> Thing | None:
        """The subject, if it is a creature other than the actor."""
        who = self.subject
        return who if who and who.is_creature and who is not self.actor else None

    @property
    def stranger(self) -> Thing | None:
        """The subject, if it is a creature outside the party."""
        return self.creature if self.creature and self.creature.side != "party" else None

    @property
    def tool(self) -> Thing | None:
        return next((thing for thing in self.means if not thing.is_creature), None)

    @property
    def wanted(self) -> Thing | None:
        thing = self.world.state.things.get(self.idea.wanted or "")
        return thing if thing and self.world.is_here(thing) else None

    def did(self, key: str, other: Thing | None = None, amount: int = 0, word: str = "") -> None:
        subject = None if self.subject is self.actor else self.subject
        self.world.did(key, self.actor, subject, other, amount, word)

    def reply(self, occasion: str, word: str = "") -> None:
        if self.subject and self.subject is not self.actor:
            reply(self.world, self.subject, occasion, word)


Result = Callable[[Attempt], None]


@dataclass(frozen=True, slots=True)
class Pursuit:
    """How one aim is resolved."""

    succeed: Result
    fail: Result
    approach: Approach
    talent: str
    tools: tuple[str, ...] = ()  # the sorts of thing that suit it
    # Whom it is for, if it names nobody: a foe, or else anybody; only a foe; nobody in particular.
    implies: Literal["anybody", "foe", ""] = ""
    rolls: Callable[[Attempt], bool] = lambda attempt: attempt.stranger is not None
    within: int = 1  # spaces
    gentle: bool = False  # it may be aimed at a child


def reply(world: World, who: Thing, occasion: str, word: str = "") -> None:
    if who.exists and "asleep" not in who.conditions and "down" not in who.conditions:
        world.show(Replied(who, occasion, word), who)


def onlookers(world: World, actor: Thing) -> list[Thing]:
    """Those outside the party who can see what it does: foes first, and then the nearest."""
    found = [
        creature
        for creature in world.creatures
        if creature.side != "party" and distance(creature.pos, actor.pos) <= AUDIENCE
        if world.sees(creature) and conditions.can_act(world, creature)
    ]
    return sorted(found, key=lambda c: (c.side != "foe", distance(c.pos, actor.pos)))


def please(world: World, who: Thing) -> None:
    """Talk and tricks can make a friend, but not a devotee."""
    if who.mood < moods.MOOD_LIMIT - 1:
        moods.sway(world, who, 1)


def annoy(world: World, who: Thing) -> None:
    """A foe is alerted. Anybody else cools, though never to the point of blows."""
    if who.side == "foe":
        moods.alarm(world, who)
    elif who.side == "neutral" and who.is_creature and who.mood > 1 - moods.MOOD_LIMIT:
        moods.sway(world, who, -1)


def make_a_din(this: Attempt) -> None:
    conditions.cure(this.world, this.actor, "hidden")
    moods.make_noise(this.world, this.actor.pos, AUDIENCE)


def has_a_mind(this: Attempt) -> bool:
    return this.stranger is not None and "mindless" not in this.stranger.props


def never(attempt: Attempt) -> bool:
    return False


def always(attempt: Attempt) -> bool:
    return True


Pursuits = dict[Aim, Pursuit]
