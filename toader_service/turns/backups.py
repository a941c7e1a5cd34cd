"""Backups on request, and the daily one that a tick makes."""

import re
from collections import defaultdict
from pathlib import Path

from toader_service.errors import ToaderError, UsageError
from toader_service.settings.home import Home
from toader_service.store import integrity
from toader_service.store.backup import backup_path, stamp
from toader_service.store.database import sqlite_file
from toader_service.store.store import open_store
from toader_service.store.tables import Turn
from toader_service.turns.game import Game

# Those that nobody asked for by name. The operator's own are `-backup`, and are never deleted.
_AUTOMATIC = re.compile(r"\d{8}-\d{6}-(daily|before-rewind|before-restore|before-upgrade).*\.db")


def back_up(home: Home, now: float, to: Path | None, is_folder: bool = False) -> Path:
    """It needs no settings, so a broken toader.toml does not stop it."""
    with open_store(home, now) as store:
        path = to or home.backups
        if to is None or is_folder or to.is_dir():
            path = backup_path(path, now, "backup")
        if path.exists():
            raise UsageError(f"{path} is already there, and was left alone. Choose another name.")
        integrity.check(store)
        store.back_up(path)
    return path


def back_up_daily(game: Game, posted: int | None) -> None:
    """For after a turn is posted. A failure is raised, or cron would keep it to itself."""
    folder = game.home.backups
    try:
        if _is_due(game):
            # Checked first, or copies of a damaged game would push out the good ones.
            integrity.check(game.store)
            path = backup_path(folder, game.clock(), "daily")
            game.store.back_up(path)
            _prune(folder, game.settings.keep_backups, path)
    except (ToaderError, OSError) as error:
        done = f"Turn {posted} was posted, but the" if posted else "The"
        raise ToaderError(f"{done} daily backup failed. {error}") from None


def _is_due(game: Game) -> bool:
    """A host that uses PostgreSQL may keep no files, and would then back up at every turn."""
    if not game.settings.keep_backups or sqlite_file(game.store.connection.engine.url) is None:
        return False
    today, first = _day(game.clock()), game.store.session.get(Turn, 1)
    began_today = first is None or _day(first.played_at) == today
    return not began_today and not any(game.home.backups.glob(f"{today}-*-daily.db"))


def _day(moment: float) -> str:
    return stamp(moment).partition("-")[0]


def _prune(folder: Path, keep: int, fresh: Path) -> None:
    kinds = defaultdict(list)
    # Newest first. A clock that was once wrong can leave names later than today's.
    for path in sorted(folder.iterdir(), key=lambda p: (p == fresh, p.stem), reverse=True):
        if match := _AUTOMATIC.fullmatch(path.name):
            kinds[match[1]].append(path)
    old = [path for paths in kinds.values() for path in paths[keep:]]
    # We hold the lock, so any draft was left by a process that died.
    for path in (*old, *folder.glob(".*.db.part*")):
        path.unlink()
