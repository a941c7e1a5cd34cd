"""What a distortion is given to work on, and whom it may touch without spoiling the story."""

from dataclasses import dataclass

from toader_service.engine.actors import holds
from toader_service.engine.content.script import Amount
from toader_service.engine.physics import conditions
from toader_service.engine.space import spawning
from toader_service.engine.space.geometry import distance
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.rules.weavers import peel, rolls
from toader_service.rules.weavers.book import Book

RANGE = 10
_ELBOW_ROOM = 3  # between the lead and whatever is summoned
_MOST_CREATURES = 40


class NobodyError(Exception):
    """The distortion needs someone to happen to, and there is nobody. Nothing has changed."""


@dataclass(frozen=True, slots=True)
class Stage:
    book: Book
    world: World

    def tell(self, key: str, target: Thing | None = None, amount: int = 0, word: str = "") -> None:
        self.world.did(f"distortion_{key}", self.world.lead, target, amount=amount, word=word)

    def roll(self, label: str, dice: Amount) -> int:
        return rolls.amount(self.world, self.world.lead, label, dice)

    def cause(self) -> Thing | None:
        """The nearest of the Strange that is still at large."""
        strange = (c for c in self.near() if self.book.keys(c).strange and c.side == "foe")
        return next(strange, None)

    def near(self) -> list[Thing]:
        """The creatures in the scene, nearest first."""
        here = self.world.lead.pos
        found = (c for c in self.world.creatures if distance(c.pos, here) <= RANGE)
        return sorted(found, key=lambda creature: distance(creature.pos, here))

    def afflicted(self) -> list[Thing]:
        """Those whom a passing condition falls on: all but the Strange."""
        return [creature for creature in self.near() if not self.book.keys(creature).strange]

    def extras(self) -> list[Thing]:
        """Those outside the party whom the story can do without."""
        return [c for c in self.near() if c.side != "party" and self.is_spare(c)]

    def bystanders(self) -> list[Thing]:
        return [creature for creature in self.extras() if creature.side == "neutral"]

    def exposed(self) -> list[Thing]:
        """Those who may come to real harm."""
        return [*self.world.party(), *self.extras()]

    def is_spare(self, thing: Thing) -> bool:
        return thing is not self.world.hero and self.book.can_spare(thing)

    def succumbs(self, who: Thing) -> bool:
        """Only a Weaver gets a check."""
        return not (peel.is_weaver(who) and rolls.resists(self.world, who))

    def afflict(self, creatures: list[Thing], condition: str) -> None:
        for creature in creatures:
            conditions.afflict(self.world, creature, condition)

    def vanish(self, thing: Thing) -> None:
        """Whatever it held stays behind."""
        world = self.world
        if not thing.exists:
            return
        world.did("vanished_for_good", thing)
        holds.let_go(world, thing)
        holds.release(world, thing)
        world.state.fuses.pop(thing.id, None)
        world.remove(thing)

    def summon(self, kind: str, count: int) -> None:
        world = self.world
        here = world.lead.pos
        squares = spawning.squares_around(world, here)
        lair = next((pos for pos in squares if distance(pos, here) >= _ELBOW_ROOM), here)
        for _ in range(min(count, _MOST_CREATURES - len(world.creatures))):
            spawning.spawn(world, kind, lair).lure = here


def someone(creatures: list[Thing]) -> list[Thing]:
    if not creatures:
        raise NobodyError
    return creatures
