"""An open game database."""

import logging
import shlex
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from threading import Event
from typing import TypeVar

from sqlalchemy import Connection
from sqlmodel import Session, SQLModel, col, select

from toader_service.errors import UsageError
from toader_service.settings.home import Home
from toader_service.store import backup, lock, schema
from toader_service.store.database import DamagedError, connect, database_url, sqlite_file
from toader_service.store.tables import Health, Polling, Setup, Turn

log = logging.getLogger(__name__)
Row = TypeVar("Row", bound=SQLModel)

PATIENCE = 120.0


class Store:
    def __init__(self, connection: Connection, session: Session, locked: bool) -> None:
        self.connection = connection
        self.session = session
        self.locked = locked
        self.rehearsing = False  # nothing is saved while this is set

    def commit(self) -> None:
        if self.rehearsing:
            self.session.flush()
        else:
            self.session.commit()

    @property
    def has_game(self) -> bool:
        return self.session.get(Setup, 1) is not None

    # The session forgets a row that nobody holds, and would read these again at every use.
    @cached_property
    def setup(self) -> Setup:
        return self._row(Setup, 1)

    @cached_property
    def health(self) -> Health:
        return self._row(Health, 1)

    @cached_property
    def polling(self) -> Polling:
        return self._row(Polling, 1)

    def all(self, table: type[Row]) -> list[Row]:
        """In the order of its key."""
        key = SQLModel.metadata.tables[table.__name__.lower()].primary_key
        return list(self.session.exec(select(table).order_by(*key)))

    def turn(self, number: int) -> Turn:
        return self._row(Turn, number)

    def newest_turn(self) -> Turn | None:
        return self.session.exec(select(Turn).order_by(col(Turn.number).desc()).limit(1)).first()

    def open_turn(self) -> Turn | None:
        """The last turn that was published, whose post takes the replies."""
        newest = self.newest_turn()
        if newest is None or newest.published_at is not None:
            return newest
        return self.session.get(Turn, newest.number - 1)

    def last_sent(self) -> int:
        """The number of the last turn that may be on the blog, or 0. One in doubt counts."""
        newest = self.newest_turn()
        if newest is None:
            return 0
        sent = newest.published_at is not None or newest.sent_at is not None
        return newest.number if sent else newest.number - 1

    def back_up(self, path: Path) -> None:
        self.session.commit()
        backup.write_backup(self.connection, path)

    def _row(self, table: type[Row], key: int) -> Row:
        row = self.session.get(table, key)
        if row is None:
            raise DamagedError(f"row {key} of its table {table.__name__.lower()} is missing")
        return row


@contextmanager
def open_store(
    home: Home,
    now: float,
    *,
    patience: float | None = PATIENCE,
    create: bool = False,
    stop: Event | None = None,
) -> Iterator[Store]:
    """Holds the lock, unless `patience` is None, which is for reading only.

    Whatever has not been committed when the block ends is dropped.
    """
    url = database_url(home)
    path = sqlite_file(url)
    if path and not path.exists():
        if not create:
            raise _no_game(home)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
    with connect(url) as connection, ExitStack() as stack:
        current = schema.revision(connection) == schema.HEAD
        if locked := patience is not None or not current:
            stack.enter_context(
                lock.hold(connection, PATIENCE if patience is None else patience, stop)
            )
        if not current:
            _migrate(connection, home, now, create)
        session = stack.enter_context(Session(connection, expire_on_commit=False))
        store = Store(connection, session, locked)
        if not create and not store.has_game:
            raise _no_game(home)
        yield store


def _migrate(connection: Connection, home: Home, now: float, create: bool) -> None:
    # Read again, since another process may have migrated while we waited for the lock.
    found = schema.revision(connection)
    if found == schema.HEAD:
        return
    if found is None and not create:
        raise _no_game(home)
    if found is not None:
        schema.require_known(found)
        path = backup.backup_path(home.backups, now, f"before-upgrade-from-{found}")
        backup.write_backup(connection, path)
        log.info("Upgrading the database. It was backed up to %s.", path)
    schema.upgrade(connection)


def _no_game(home: Home) -> UsageError:
    where = "the database at TOADER_DATABASE_URL" if home.database_url else home.folder
    if newest := backup.newest_in(home.backups):
        return UsageError(
            f"There is no game in {where}, but there are backups of one. "
            f"Put the newest back with `toader restore {shlex.quote(str(newest))}`."
        )
    return UsageError(
        f"There is no game in {where}. Make one with `toader init`, or try `toader demo`."
    )
