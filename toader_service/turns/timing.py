"""When the next thing is due."""

from toader_service.store.tables import Turn
from toader_service.turns.game import Game


def next_turn_at(game: Game) -> float:
    """One beat after the last, however many were missed, so an outage leaves no debt."""
    return max(game.settings.timetable.after(game.store.polling.opened_at), _soonest(game))


def turn_is_coming(game: Game) -> bool:
    """Whether the schedule is all that the next turn waits for."""
    newest = game.store.newest_turn()
    return newest is not None and newest.status == "published" and not game.store.setup.paused


def turn_is_due(game: Game) -> bool:
    opened, now = game.store.polling.opened_at, game.clock()
    return game.settings.timetable.is_due(opened, now) and now >= _soonest(game)


def _soonest(game: Game) -> float:
    """After a very late post, the next beat may leave nobody time to reply."""
    last, pace = game.store.open_turn(), game.settings.schedule
    return (last.published_at or 0) + pace / 4 if last and isinstance(pace, int) else 0


def review_ends_at(game: Game, turn: Turn) -> float | None:
    timeout = game.settings.review_timeout
    return None if timeout is None else turn.played_at + timeout


def review_has_timed_out(game: Game, turn: Turn) -> bool:
    ends = review_ends_at(game, turn)
    return ends is not None and game.clock() >= ends
