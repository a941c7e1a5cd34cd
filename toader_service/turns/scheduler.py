"""Ticks for good. Each tick opens the game afresh, so `run` is only cron in one process."""

import logging
import time
from datetime import UTC, datetime
from threading import Event

from apscheduler.schedulers.background import BackgroundScheduler

from toader_service.errors import ToaderError
from toader_service.settings.durations import MINUTE
from toader_service.settings.home import Home
from toader_service.store.lock import BusyError
from toader_service.turns.game import Clock, StoppedError, open_game
from toader_service.turns.monitoring import lockout
from toader_service.turns.monitoring.health import where
from toader_service.turns.tick import open_and_tick

log = logging.getLogger(__name__)


def run(home: Home, stop: Event, clock: Clock = time.time) -> None:
    """Returns once `stop` is set and the tick in hand has come to a safe place."""
    period = _start(home, clock)
    scheduler = BackgroundScheduler(timezone=UTC)
    job = scheduler.add_job(
        tick_and_log,
        "interval",
        args=(home, stop, clock),
        seconds=period,
        next_run_time=datetime.now(UTC),
        coalesce=True,
        misfire_grace_time=None,
    )
    scheduler.start()
    try:
        while not stop.wait(1):
            # The scheduler would sleep through all of the time by which the clock went back.
            if scheduler.get_job(job.id).next_run_time.timestamp() > time.time() + 2 * period:
                job.modify(next_run_time=datetime.now(UTC))
    finally:
        scheduler.shutdown()


def _start(home: Home, clock: Clock) -> int:
    """Checks what no tick could do without, and returns the seconds between ticks."""
    try:
        with open_game(home, clock, patience=None) as game:
            home.credentials()
            log.info("Running %s on %s. Press Ctrl+C to stop.", game.campaign.id, game.blog)
            return min(MINUTE, game.settings.poll_every)
    except ToaderError as error:
        raise lockout.report(home, error, clock()) from None


def tick_and_log(home: Home, stop: Event, clock: Clock) -> None:
    try:
        outcome = open_and_tick(home, clock, stop, patience=0)
        log.log(logging.DEBUG if outcome.routine else logging.INFO, "%s", outcome.message)
    except (BusyError, StoppedError) as error:
        log.debug("%s", error)
    except ToaderError as error:
        log.error("%s", error)
    except Exception as error:
        log.error("The tick failed (%s). Please report this.", where(error))
