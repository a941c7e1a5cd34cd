"""The orders, traits and canon in force, as the operator sees them, and what a change did."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from toader_service.engine.standing import backing
from toader_service.engine.state import Standing
from toader_service.engine.world import World
from toader_service.narration.phrases.canon import own_name_of
from toader_service.narration.phrases.wording import say_rule
from toader_service.turns import worlds
from toader_service.turns.game import Game
from toader_service.turns.moderation import history
from toader_service.turns.moderation.aliases import Aliases
from toader_service.turns.moderation.standards import Standards, fact_id


@dataclass(frozen=True, slots=True)
class Listed:
    number: int
    kind: str
    text: str
    by: list[str]


@dataclass(frozen=True, slots=True)
class Piece:
    """Of canon."""

    id: str
    what: str
    about: str
    wording: str
    by: list[str]

    def __str__(self) -> str:
        return f"{self.what} {self.id}: {self.about}" + (self.wording and f", {self.wording}")


@dataclass(slots=True)
class Outcome:
    removed: list[Listed] = field(default_factory=list)
    returned: list[Listed] = field(default_factory=list)
    canon: list[Piece] = field(default_factory=list)  # what has gone, or lost its wording
    posts: list[int] = field(default_factory=list)  # the turns whose saved posts were changed
    shown: list[int] = field(default_factory=list)  # those of them that are on the blog

    def __str__(self) -> str:
        """For the log, which holds no player's wording."""
        changes = (("removed", self.removed), ("brought back", self.returned))
        canon = f"; removed canon {', '.join(p.id for p in self.canon)}" if self.canon else ""
        return canon + "".join(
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


def canon_in_force(game: Game) -> list[Piece]:
    world = moderated(game, worlds.current(game))
    state = world.state
    names = Aliases(game).names() if state.worded_by else {}
    return [
        Piece(
            fact_id(fact),
            fact.what.replace("_", " "),
            own_name_of(world, fact),
            fact.wording,
            [names[backer] for backer in state.worded_by.get(fact.wording, ()) if backer in names],
        )
        for fact in state.canon
    ]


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
    before, pieces = (in_force(game), canon_in_force(game)) if last else ([], [])
    yield outcome
    if last:
        after = in_force(game)
        outcome.removed, outcome.returned = _only_in(before, after), _only_in(after, before)
        left = {(piece.id, piece.wording) for piece in canon_in_force(game)}
        outcome.canon = [piece for piece in pieces if (piece.id, piece.wording) not in left]
        outcome.posts = history.scrub(game, worlds.current(game))
        outcome.shown = [number for number in outcome.posts if number <= last.number]


def _only_in(these: list[Listed], others: list[Listed]) -> list[Listed]:
    numbers = {entry.number for entry in others}
    return [entry for entry in these if entry.number not in numbers]
