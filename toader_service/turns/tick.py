"""One step of the service: finish an unsent post, poll, and play a turn if one is due.

    notes -> Reply -> Reading -> Ballot -> Plan -> Events -> Post -> outbox -> Tumblr
       polling  |_________________ resolve ____________________________|  delivery

The engine is slow to import, so a tick loads it only once there is something to read or play.
"""

import logging
from dataclasses import dataclass
from threading import Event

from toader_service.errors import ToaderError
from toader_service.settings.home import Home
from toader_service.store.tables import Turn
from toader_service.tumblr.errors import TumblrError, UnavailableError
from toader_service.turns import backups, timing
from toader_service.turns.game import Clock, Game, StoppedError, open_game
from toader_service.turns.intake import polling
from toader_service.turns.moderation import amending
from toader_service.turns.monitoring import alerts, health, lockout, quota
from toader_service.turns.publishing import blog_check, delivery

log = logging.getLogger(__name__)

EDITS_A_TICK = 5


@dataclass(frozen=True, slots=True)
class Outcome:
    message: str
    posted: int | None = None  # a turn's number
    routine: bool = False  # not worth a line in a log
    put_off: bool = False  # a turn is ready, and was not tried


def open_and_tick(
    home: Home, clock: Clock, stop: Event, patience: float, now: bool = False
) -> Outcome:
    """As cron and `toader run` do. The operator hears of it even if the database has failed."""
    try:
        with open_game(home, clock, patience=patience, stop=stop) as game:
            try:
                result: Outcome | ToaderError = tick(game, now=now)
            except ToaderError as recorded:
                result = recorded
    except ToaderError as error:
        raise lockout.report(home, error, clock()) from None
    lockout.clear(home)
    if isinstance(result, ToaderError):
        raise result
    return result


def tick(game: Game, *, now: bool = False) -> Outcome:
    """With `now`, no deadline, poll interval, quiet hour or back-off is waited for."""
    health.note_tick(game)
    if game.store.setup.paused:
        alerts.beat(game)
        return Outcome("The game is paused. `toader resume` starts it again.", routine=True)
    if not now:
        _require_ready(game)
    try:
        game.home.credentials()
        outcome = _step(game, now)
        _go_on_amending(game)
        # A fault is over only when all that might have failed has been done again.
        if outcome.posted or game.store.health.failures:
            backups.back_up_daily(game, outcome.posted)
    except StoppedError:
        raise
    except Exception as error:
        health.note_failure(game, error)
        alerts.tell_of_failure(game)
        raise
    if outcome.put_off and (fault := health.standing_fault(game)):
        raise fault
    health.note_success(game)
    alerts.beat(game)
    return outcome


def rehearse(game: Game) -> Turn | None:
    """The turn that a tick would post now. Open the game as a rehearsal for this."""
    newest = game.store.newest_turn()
    if newest is not None and newest.status != "published":
        return newest
    try:
        _read_to_the_end(game, newest)
        return _play(game, newest)
    except polling.PostGoneError:
        return newest


def _require_ready(game: Game) -> None:
    if refusal := health.reason_to_wait(game):
        alerts.tell_of_failure(game)
        raise refusal


def _step(game: Game, now: bool) -> Outcome:
    game.screen_if_old()
    turn = game.store.newest_turn()
    if turn is not None and turn.sent_at is not None:
        delivery.settle_doubt(game, turn, now)
    if turn is not None and turn.status != "published":
        return _finish(game, turn, now)
    try:
        if turn is None or now or timing.turn_is_due(game):
            return _take_turn(game, turn)
        return _poll(game, turn)
    except polling.PostGoneError as gone:
        blog_check.require_our_turn(game)
        if delivery.prepare_repost(game, gone.turn, now):
            return _finish(game, gone.turn, now, surveyed=True)
        return Outcome(alerts.tell_of_second_deletion(game, gone.turn))


def _go_on_amending(game: Game) -> None:
    """What a takedown could not finish. It never costs a turn."""
    try:
        amending.amend(game, amending.due(game)[:EDITS_A_TICK])
    except TumblrError as error:
        log.warning("%s Posts that were taken down will be edited later.", error)


def _poll(game: Game, turn: Turn) -> Outcome:
    # Only a tick that does the work again can tell that a fault is over.
    retrying = game.store.health.failures > 0
    if not (retrying or quota.poll_is_due(game)):
        return Outcome("Nothing is due.", routine=True)
    found = polling.read_newest(game, turn)
    if found or retrying:
        from toader_service.turns.intake.reading import read_new

        read_new(game, turn)
    return Outcome(f"New replies: {found:,}." if found else "No new replies.", routine=not found)


def _take_turn(game: Game, last: Turn | None) -> Outcome:
    _read_to_the_end(game, last)
    # As late as can be, so that a second copy of the game has the least time to get in first.
    blog_check.require_our_turn(game)
    turn = _play(game, last)
    if turn is not None:
        return _finish(game, turn, now=True, surveyed=True)
    if game.store.polling.dead_ends > polling.MOST_DEAD_ENDS:
        raise UnavailableError("Tumblr will not show the replies, and no command is known.")
    if timing.turn_is_due(game):
        open_post = game.store.polling
        open_post.opened_at = game.settings.timetable.opening(open_post.opened_at, game.clock())
    return Outcome("Nobody has given a command, so the post stays open.", routine=True)


def _read_to_the_end(game: Game, last: Turn | None) -> None:
    if last is not None:
        polling.read_everything(game, last)
        delivery.read_back(game, last)


def _play(game: Game, last: Turn | None) -> Turn | None:
    from toader_service.turns.resolve import resolve

    return resolve(game, last)


def _finish(game: Game, turn: Turn, now: bool, surveyed: bool = False) -> Outcome:
    if turn.status == "held" and not timing.review_has_timed_out(game, turn):
        alerts.tell_of_held_turn(game, turn)
        return Outcome(f"Turn {turn.number} is held. See `toader review`.", routine=not now)
    if not now and game.settings.timetable.is_quiet(game.clock()):
        return Outcome(
            f"Turn {turn.number} waits for the quiet hours to end.", routine=True, put_off=True
        )
    listed = None if surveyed else blog_check.require_our_turn(game)
    if turn.status == "held":
        game.note("review time-out", f"turn {turn.number}")
    if listed and listed.number == turn.number and turn.sent_at is not None:
        delivery.adopt(game, turn, listed.post)
    else:
        delivery.send(game, turn)
    return Outcome(f"Posted turn {turn.number}: {turn.url or turn.post_id}", turn.number)
