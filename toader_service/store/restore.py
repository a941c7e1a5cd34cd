"""Puts a backup's rows in place of a database's, SQLite or PostgreSQL."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, MetaData, func, select

from toader_service.errors import ToaderError, UsageError
from toader_service.settings.home import Home
from toader_service.store import backup, integrity, schema
from toader_service.store.database import DamagedError, connect
from toader_service.store.store import Store, open_store

_SQLITE_HEADER = b"SQLite format 3\0"


@contextmanager
def open_copy(path: Path, now: float) -> Iterator[Store]:
    """A checked copy of the backup, at today's version and free to change."""
    _require_sqlite(path)
    with tempfile.TemporaryDirectory(prefix="toader-") as folder, ExitStack() as stack:
        scratch = Home.apart(Path(folder), {})
        shutil.copyfile(path, scratch.folder / "toader.db")
        try:
            with open_store(scratch, now) as store:
                integrity.check(store)
        except DamagedError:
            raise ToaderError(
                f"{path} is damaged. Nothing was changed. Try an earlier backup."
            ) from None
        except UsageError:
            raise _not_a_backup(path) from None
        yield stack.enter_context(open_store(scratch, now))


def replace_rows(source: Store, url: URL) -> None:
    """All or nothing. The caller holds the lock.

    A SQLite file is refilled and not swapped, since a tick that waits for the lock has it open.
    """
    source.session.commit()
    with connect(url) as target:
        if schema.revision(target) != schema.HEAD:
            schema.upgrade(target)
        tables = MetaData()
        tables.reflect(target)
        for table in tables.sorted_tables:
            if table.name != "alembic_version":
                target.execute(table.delete())
        backup.copy_rows(source.connection, target)
        if target.dialect.name == "postgresql":
            _move_sequences_on(target, tables)
        target.commit()


def set_aside(path: Path, now: float) -> Path:
    """Keeps a damaged SQLite file, and leaves it empty.

    The copy is not put among the backups, because it may hold players' words.
    """
    kept = backup.backup_path(path.parent, now, "damaged")
    kept.touch(mode=0o600)
    shutil.copyfile(path, kept)
    path.write_bytes(b"")
    return kept


def _move_sequences_on(target: Connection, tables: MetaData) -> None:
    """Rows that bring their own ids leave the counters behind, and the next insert would clash."""
    for table in tables.sorted_tables:
        if (key := table.autoincrement_column) is not None and key.server_default is not None:
            sequence = func.pg_get_serial_sequence(table.name, key.name)
            target.execute(select(func.setval(sequence, func.coalesce(func.max(key), 0) + 1)))


def _require_sqlite(path: Path) -> None:
    if path.is_dir():
        newest = backup.newest_in(path)
        hint = f": the newest is {newest}" if newest else "."
        raise UsageError(f"{path} is a folder. Name a backup in it{hint}")
    if not path.is_file():
        raise UsageError(f"There is no file {path}. Name one that `toader backup` wrote.")
    with path.open("rb") as file:
        if file.read(len(_SQLITE_HEADER)) != _SQLITE_HEADER:
            raise _not_a_backup(path)


def _not_a_backup(path: Path) -> UsageError:
    return UsageError(f"{path} is not a TOADER backup. Name a file that `toader backup` wrote.")
