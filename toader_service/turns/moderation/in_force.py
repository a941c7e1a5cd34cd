"""The orders and traits in force, as the operator sees them, and what a change did to them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from toader_service.engine.standing import backing
from toader_service.engine.state import Standing
from toader_service.engine.world import World
from toader_service.narration.phrases.wording import say_rule
from toader_service.turns import worlds
from toader_service.turns.game import Game
from toader_service.turns.moderation import history
from toader_service.turns.moderation.standards import Standards


@dataclass(frozen=True, slots=True)
class Listed:
    number: int
    kind: str
    text: str
    by: list[str]


@dataclass(slots=True)
class Outcome:
    removed: list[Listed] = field(default_factory=list)
    returned: list[Listed] = field(default_factory=list)
    posts: list[int] = field(default_factory=list)  # the turns whose saved posts were changed
    shown: list[int] = field(default_factory=list)  # those of them that are on the blog

    def __str__(self) -> str:
        """For the log, which holds no player's wording."""
        changes = (("removed", self.removed), ("brought back", self.returned))
        return "".join(
            f"; {done} {', '.join(f'{each.kind} {each.number}' for each in entries)}"
            for done, entries in changes
            if entries
        )


def moderated(game: Game, world: World) -> World:
    """Changes the world as the next turn will, before anything else."""
    backing.moderate(world, Standards(game, world).verdict().moderation)
    return world


def in_force(game: Game) -> list[Listed]:
    world = moderated(game, worlds.current(game))
    return listed(game, world, world.state.standing)


def listed(game: Game, world: World, entries: list[Standing]) -> list[Listed]:
    standards = Standards(game, world)
    names = standards.aliases.names() if entries else {}
    return [
        Listed(
            entry.number,
            "order" if entry.order else "trait",
            say_rule(world, entry.rule),
            [names[backer] for backer in standards.backers(entry) if backer in names],
        )
        for entry in entries
    ]


@contextmanager
def applying(game: Game) -> Iterator[Outcome]:
    """Whatever the block bars is then taken out of the saved posts. The caller commits."""
    outcome = Outcome()
    last = game.store.open_turn()
    before = in_force(game) if last else []
    yield outcome
    if last:
        after = in_force(game)
        outcome.removed, outcome.returned = _only_in(before, after), _only_in(after, before)
        outcome.posts = history.scrub(game, worlds.current(game))
        outcome.shown = [number for number in outcome.posts if number <= last.number]


def _only_in(these: list[Listed], others: list[Listed]) -> list[Listed]:
    numbers = {entry.number for entry in others}
    return [entry for entry in these if entry.number not in numbers]
