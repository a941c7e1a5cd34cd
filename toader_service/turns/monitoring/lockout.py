"""Ticks that cannot open or write to the database. A file remembers them instead."""

import tomllib
from contextlib import suppress

from toader_service.errors import ToaderError, TryLaterError
from toader_service.settings.durations import say_duration
from toader_service.settings.file import lone_setting
from toader_service.settings.home import Home
from toader_service.turns.monitoring import alerts
from toader_service.turns.monitoring.health import LASTING


def report(home: Home, error: ToaderError, now: float) -> ToaderError:
    """Tells the webhook once. Returns what to raise: a fault that lasts is no longer "later"."""
    since, told = _recall(home, now)
    if isinstance(error, TryLaterError) and now - since >= LASTING:
        error = ToaderError(f"No tick has opened the game for {say_duration(now - since)}. {error}")
    if not told and not isinstance(error, TryLaterError):
        url, blog = (lone_setting(home.settings_file, key) for key in ("webhook_url", "blog"))
        told = bool(url) and alerts.tell(url, blog, "failing", f"The game is stuck. {error}")
    if home.settings_file.exists():
        with suppress(OSError):
            home.lockout_file.write_text(f"since = {since}\ntold = {str(told).lower()}\n")
    return error


def clear(home: Home) -> None:
    with suppress(OSError):
        home.lockout_file.unlink()


def _recall(home: Home, now: float) -> tuple[float, bool]:
    try:
        saved = tomllib.loads(home.lockout_file.read_text())
        return min(float(saved["since"]), now), bool(saved["told"])
    except (OSError, ValueError, KeyError):
        return now, False
