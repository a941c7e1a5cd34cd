"""Failures, and how long to keep away after one. It is all saved, so cron remembers too."""

import traceback
from contextlib import suppress
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from toader_service.errors import ToaderError, TryLaterError
from toader_service.settings.durations import HOUR, MINUTE, say_duration
from toader_service.store import words
from toader_service.store.database import explain
from toader_service.store.tables import Allowance
from toader_service.tumblr.errors import DailyLimitError, TumblrError
from toader_service.turns.game import Game
from toader_service.turns.monitoring import quota

LONGEST_BACK_OFF = HOUR
LASTING = 30 * MINUTE
# Two hosts may take turns to tick, and their disagreement is not a jump.
CLOCKS_DIFFER_BY = 2 * MINUTE


class HaltedError(ToaderError):
    """The operator may have to step in. Meanwhile, ticks try again at long intervals."""


def note_tick(game: Game) -> None:
    health, now = game.store.health, game.clock()
    if health.ticked_at is not None and now < health.ticked_at - CLOCKS_DIFFER_BY:
        _follow_clock(game, now - health.ticked_at)
    health.ticked_at = now
    game.store.commit()


def reason_to_wait(game: Game) -> ToaderError | None:
    health = game.store.health
    if health.retry_at is None or game.clock() >= health.retry_at:
        return None
    wait = say_duration(health.retry_at - game.clock())
    return _fault(game, f"Waiting {wait} more before trying again. {health.error}")


def standing_fault(game: Game) -> ToaderError | None:
    health = game.store.health
    return _fault(game, health.error) if health.failures else None


def _fault(game: Game, message: str) -> ToaderError:
    return HaltedError(message) if game.store.health.halted else TryLaterError(message)


def note_success(game: Game) -> None:
    clear(game)
    quota.remember(game)
    game.store.commit()


def clear(game: Game) -> None:
    """Keeps the last error's text, for `toader status`."""
    health = game.store.health
    health.failures, health.failing_since, health.retry_at = 0, None, None
    health.halted = health.alerted = False


def note_error(game: Game, message: str) -> None:
    """For `toader status`, of something that does not fail the tick. The caller commits."""
    game.store.health.error, game.store.health.error_at = message, game.clock()


def note_failure(game: Game, error: Exception) -> None:
    # If the database is what failed, the first error is the one to report.
    with suppress(DBAPIError):
        game.store.session.rollback()
        health, now = game.store.health, game.clock()
        explained = _explained(game, error)
        health.error, health.error_at = str(explained), now
        health.failures += 1
        health.failing_since = health.failing_since or now
        health.halted = not isinstance(explained, TryLaterError)
        if isinstance(error, TumblrError):
            health.retry_at = now + _back_off(error, health.failures)
        elif isinstance(error, HaltedError):
            health.retry_at = now + LONGEST_BACK_OFF
        quota.remember(game)
        game.store.commit()


def is_lasting(game: Game) -> bool:
    health = game.store.health
    since = health.failing_since
    return health.halted or (since is not None and game.clock() - since >= LASTING)


def where(error: BaseException) -> str:
    """An unforeseen error without its message, which could hold a player's words."""
    frames = traceback.extract_tb(error.__traceback__)
    place = "".join(f" at {Path(last.filename).name}:{last.lineno}" for last in frames[-1:])
    return type(error).__name__ + place


def _explained(game: Game, error: Exception) -> ToaderError:
    if isinstance(error, DBAPIError):
        return explain(error, game.store.connection.engine.url)
    return error if isinstance(error, ToaderError) else ToaderError(f"A bug: {where(error)}.")


def _back_off(error: TumblrError, failures: int) -> float:
    doubling = min(MINUTE * 2.0 ** min(failures - 1, 10), LONGEST_BACK_OFF)
    least = LONGEST_BACK_OFF if isinstance(error, DailyLimitError) else 0
    return max(doubling, least, error.wait or 0)


def _follow_clock(game: Game, jump: float) -> None:
    """The clock has gone back. Every timer goes with it, or the game would sleep for the gap.

    Bans stay as they are, since it may be this tick's clock that is wrong, or only the last one's.
    """
    store = game.store
    timers: list[tuple[object, tuple[str, ...]]] = [
        (store.health, ("retry_at", "failing_since")),
        (store.polling, ("opened_at", "polled_at")),
        (store.newest_turn(), ("played_at", "published_at")),
        *((allowance, ("resets_at",)) for allowance in store.all(Allowance)),
    ]
    for row, names in timers:
        for name in names:
            if (moment := getattr(row, name, None)) is not None:
                setattr(row, name, moment + jump)
    words.shift(store, jump)
