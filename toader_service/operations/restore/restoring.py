"""Going back to a backup without contradicting the blog.

All the work is done on a copy of the backup, so the game is untouched until the last step.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from toader_service.errors import ToaderError, UsageError
from toader_service.operations.restore import catching_up
from toader_service.operations.restore.carrying_over import Records, carry_over, records_of
from toader_service.settings.file import load_settings
from toader_service.settings.home import Home
from toader_service.store import lock, schema
from toader_service.store import restore as rows
from toader_service.store.backup import backup_path, write_backup
from toader_service.store.database import DamagedError, connect, database_url, sqlite_file
from toader_service.store.store import PATIENCE
from toader_service.turns import worlds
from toader_service.turns.changes import save
from toader_service.turns.game import Clock, Game
from toader_service.turns.moderation.upgrade import screen_old_game


@dataclass(frozen=True, slots=True)
class Restored:
    turn: int  # the last published one in the backup
    returns_as: int | None  # the turn that will tell the players, if the blog had gone further
    kept: Path | None  # what was replaced
    was_damaged: bool
    kept_moderation: bool  # the bans, filters and removals since the backup


@dataclass(frozen=True, slots=True)
class Replaced:
    kept: Path | None = None
    last_sent: int = 0
    damaged: bool = False
    records: Records | None = None


def describe(path: Path, now: float) -> str:
    with rows.open_copy(path, now) as store:
        last = store.open_turn()
        reached = f"at turn {last.number}" if last else "before its opening"
        return f"{store.setup.campaign_id} on {store.setup.blog}, {reached}"


def restore(home: Home, clock: Clock, path: Path) -> Restored:
    url = database_url(home)
    with rows.open_copy(path, clock()) as store:
        game = Game(home, load_settings(home.settings_file), store, clock)
        worlds.after(game, store.newest_turn())
        last = store.open_turn()
        # With the lock held from here, no tick can post a turn that we have not counted.
        with game.tumblr, _locked(home):
            on_blog = catching_up.newest_on_blog(game)
            replaced = _keep_current(game)
            if not store.setup.screened:
                screen_old_game(game)
            if replaced.records:
                carry_over(game, replaced.records)
            returning = catching_up.catch_up(game, on_blog, replaced.last_sent)
            save(game, "restore backup", path.name)
            kept = replaced.kept
            if replaced.damaged and (file := sqlite_file(url)):
                kept = rows.set_aside(file, clock())
            rows.replace_rows(store, url)
        carried = replaced.records is not None
        return Restored(last.number if last else 0, returning, kept, replaced.damaged, carried)


@contextmanager
def _locked(home: Home) -> Iterator[None]:
    """Unlike `open_store`, this takes a database that is missing or damaged."""
    url = database_url(home)
    if (file := sqlite_file(url)) and not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(mode=0o600)
    with connect(url) as connection, lock.hold(connection, PATIENCE):
        yield


def _keep_current(game: Game) -> Replaced:
    """Backs up what is about to be replaced, and learns how far it had got."""
    home, url = game.home, database_url(game.home)
    path = backup_path(home.backups, game.clock(), "before-restore")
    try:
        with connect(url) as connection:
            version = schema.revision(connection)
            if version is None:
                return Replaced()
            schema.require_known(version)
            write_backup(connection, path)
    except DamagedError:
        # Only a file can be kept as it is, and nothing is replaced that has not been kept.
        if sqlite_file(url) is None:
            raise ToaderError(
                "The game in PostgreSQL cannot be backed up, so it was left alone. "
                "Point TOADER_DATABASE_URL at an empty database, and restore into that."
            ) from None
        return Replaced(last_sent=_last_frame(home), damaged=True)
    try:
        with rows.open_copy(path, game.clock()) as current:
            newest, uid = current.newest_turn(), current.setup.uid
            last_sent, records = current.last_sent(), records_of(current)
    except ToaderError:
        # Its rows could be copied, but some are damaged, or it never held a game.
        return Replaced(path, _last_frame(home))
    if newest is None:
        return Replaced(path)
    if uid != game.store.setup.uid:
        path.unlink()
        raise UsageError(
            "That is a backup of another game. Nothing was changed. "
            "To restore it, set TOADER_HOME to a new folder, with a database of its own."
        )
    # A turn in doubt counts: a gap in the numbers is better than a number used twice.
    return Replaced(path, last_sent, records=records)


def _last_frame(home: Home) -> int:
    """A frame is saved for each published turn, so they know of one that the listing lags on."""
    numbers = (path.stem.removeprefix("turn-") for path in home.frames.glob("*/turn-*"))
    return max((int(number) for number in numbers if number.isdecimal()), default=0)
