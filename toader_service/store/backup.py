"""A backup is a SQLite file, whatever the database is, and holds no words of any player."""

from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from sqlalchemy import Connection, MetaData

from toader_service.store import schema
from toader_service.store.database import connect, sqlite_url

_LEFT_OUT = ("words", "alembic_version")
_ROWS_AT_ONCE = 500


def stamp(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment, UTC):%Y%m%d-%H%M%S}"


def backup_path(folder: Path, now: float, reason: str) -> Path:
    """A name that no file has yet."""
    stem = f"{stamp(now)}-{reason}"
    names = (f"{stem}-{n}.db" if n > 1 else f"{stem}.db" for n in count(1))
    return next(folder / name for name in names if not (folder / name).exists())


def newest_in(folder: Path) -> Path | None:
    return max(folder.glob("[0-9]*-*.db"), default=None)


def write_backup(source: Connection, path: Path) -> None:
    """The caller holds the lock. The file appears whole or not at all."""
    version = schema.revision(source)
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    draft.unlink(missing_ok=True)
    # It holds the key to every future draw.
    draft.touch(mode=0o600)
    try:
        with connect(sqlite_url(draft)) as target:
            schema.upgrade(target, version or schema.HEAD)
            copy_rows(source, target)
            target.commit()
        draft.replace(path)
    finally:
        source.rollback()
        draft.unlink(missing_ok=True)


def copy_rows(source: Connection, target: Connection) -> None:
    """Between two databases of one version, which need not be today's. Does not commit."""
    tables = MetaData()
    tables.reflect(target)
    for table in tables.sorted_tables:
        if table.name not in _LEFT_OUT:
            for rows in source.execute(table.select()).mappings().partitions(_ROWS_AT_ONCE):
                target.execute(table.insert(), [dict(row) for row in rows])
