"""Going back. History is never erased: the next turn simply starts from an earlier one's state."""

from dataclasses import replace
from pathlib import Path

from sqlalchemy import delete

from toader_service.engine.events import Looked
from toader_service.errors import TryLaterError, UsageError
from toader_service.store.backup import backup_path
from toader_service.store.tables import Directive, Turn
from toader_service.turns import worlds
from toader_service.turns.game import Game
from toader_service.turns.moderation.in_force import moderated
from toader_service.turns.monitoring import health
from toader_service.turns.publishing import composing, delivery, outbox
from toader_service.turns.resolution.planning import Decision


def target_turn(game: Game, number: int) -> Turn:
    last, newest = game.store.open_turn(), game.store.newest_turn()
    if last is None or newest is None:
        raise UsageError("No turn has been posted yet, so there is none to go back to.")
    if not 1 <= number <= last.number:
        raise UsageError(f"Choose a turn from 1 to {last.number}.")
    if delivery.is_in_doubt(game, newest):
        raise TryLaterError(
            f"Turn {newest.number} may or may not be on the blog. "
            "Settle that first with `toader tick --now`, up to three times."
        )
    return game.store.turn(number)


def rewind(game: Game, number: int) -> tuple[Turn, Path]:
    """Puts the new turn in the outbox, and returns it with the backup that was made first."""
    store = game.store
    target = target_turn(game, number)
    # Loaded first, so that a turn which no longer fits the campaign leaves no backup behind.
    worlds.after(game, target)
    backup = backup_path(game.home.backups, game.clock(), "before-rewind")
    store.back_up(backup)
    last = _drop_unpublished(game)
    turn = queue_return(game, target, last, f"Time has been rewound to turn {number}.")
    health.clear(game)
    game.note("rewind", f"to turn {number}, as turn {turn.number}")
    store.commit()
    return turn, backup


def queue_return(game: Game, target: Turn, last: Turn | None, why: str) -> Turn:
    """Adds a turn after `last` that shows the world as `target` left it. The caller commits."""
    # The next turn's plan withdraws whatever has been barred since. This post already omits it.
    world, shown = worlds.after(game, target), moderated(game, worlds.after(game, target))
    occasion = replace(
        composing.occasion_for(game, shown, last, Decision()),
        notices=(f"{why} Nothing since then has happened.",),
    )
    post = composing.write_post(game, shown, [Looked(None)], occasion)
    world.state.told = shown.state.told
    turn = outbox.add(game, world, post, occasion, Decision())
    turn.parent, turn.plan = target.number, None
    return turn


def _drop_unpublished(game: Game) -> Turn | None:
    """Returns the last turn that was published."""
    newest = game.store.newest_turn()
    if newest is not None and newest.published_at is None:
        outbox.withdraw(game, newest)
    game.store.session.exec(delete(Directive))
    last = game.store.open_turn()
    if last is not None:
        # If it was waiting to be posted again, it need not be now.
        last.status, last.sent_at = "published", None
    return last
