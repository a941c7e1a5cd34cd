"""Tumblr's allowance of calls, remembered from one tick to the next."""

from toader_service.settings.durations import MINUTE
from toader_service.settings.schedule import leeway
from toader_service.store.tables import Allowance
from toader_service.tumblr.errors import RateLimitedError
from toader_service.turns.game import Game

# Calls that reading leaves unspent, so that the turn can still be posted.
RESERVE = 3
# Tumblr allows an address 300 calls a minute. A rested reader may also take this many at once.
PAGES_A_MINUTE = 140
LARGEST = 2**31 - 1  # that a column holds on PostgreSQL
# Once the share left falls below the first number, polls are the second number times as far apart.
_SLOWING = ((0.1, float("inf")), (0.25, 4.0), (0.5, 2.0))


def remember(game: Game) -> None:
    if game.connected is None:
        return
    quota = game.connected.quota
    for period, window in (("hour", quota.hour), ("day", quota.day)):
        if window:
            allowance = Allowance(
                period=period,
                most=min(window.limit, LARGEST),
                remaining=min(window.remaining, LARGEST),
                resets_at=game.clock() + window.reset_in,
            )
            game.store.session.merge(allowance)


def allowances(game: Game) -> list[Allowance]:
    """Those whose windows have not yet reset."""
    return [known for known in game.store.all(Allowance) if known.resets_at > game.clock()]


def poll_is_due(game: Game) -> bool:
    share = min((a.remaining / max(a.most, 1) for a in allowances(game)), default=1.0)
    gap = game.settings.poll_every * next((n for below, n in _SLOWING if share < below), 1.0)
    return game.clock() - game.store.polling.polled_at >= gap - leeway(gap)


def keep_pace(game: Game) -> None:
    """For after each page of notes. It waits if they are coming too fast. The caller commits."""
    polling, now = game.store.polling, game.clock()
    owed = min(max(polling.paced_until - now, 0), MINUTE) + MINUTE / PAGES_A_MINUTE
    polling.paced_until = now + owed
    if owed > MINUTE:
        game.stop.wait(owed - MINUTE)


def is_low(game: Game) -> bool:
    remaining = game.tumblr.quota.remaining
    return remaining is not None and remaining <= RESERVE


def spent(game: Game) -> RateLimitedError:
    quota = game.tumblr.quota
    waits = [w.reset_in for w in (quota.hour, quota.day) if w and w.remaining <= RESERVE]
    return RateLimitedError(
        "The post has more pages of notes than Tumblr's quota allows just now. "
        "The turn will wait, and reading will go on from here when the quota resets.",
        wait=max(waits, default=None),
    )
