"""Plays the logged plans again, and compares each result with the turn that was saved."""

from collections.abc import Iterator
from dataclasses import dataclass

from toader_service.engine import turn
from toader_service.engine.saving import snapshot
from toader_service.errors import UsageError
from toader_service.store import snapshots
from toader_service.store.tables import Turn
from toader_service.turns import worlds
from toader_service.turns.game import Game
from toader_service.turns.monitoring.health import where


@dataclass(frozen=True, slots=True)
class Mismatch:
    turn: int
    problem: str
    campaign_edited: bool


def replay(game: Game, numbers: range) -> Iterator[Mismatch]:
    """Each turn starts from its parent's snapshot, so one difference does not spoil the rest."""
    today = game.edition.fingerprint
    for number in numbers:
        saved = game.store.turn(number)
        if problem := _problem(game, saved):
            yield Mismatch(number, problem, saved.fingerprint != today)


def _problem(game: Game, saved: Turn) -> str | None:
    plan = worlds.plan_of(saved)
    try:
        expected = snapshot.checksum(worlds.after(game, saved).state)
        if snapshot.checksum_as_saved(snapshots.unpack(game.store, saved)) != saved.checksum:
            return "its snapshot does not match its checksum"
        world = worlds.after(game, game.store.turn(saved.parent) if saved.parent else None)
    except UsageError:
        return "it cannot be loaded with this campaign"
    try:
        if plan is not None:
            turn.play(world, plan)
    except Exception as error:
        return f"the engine raised {where(error)}"
    return None if snapshot.checksum(world.state) == expected else "it plays out differently"
