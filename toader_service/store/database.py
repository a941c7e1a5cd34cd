"""Opens the database, SQLite or PostgreSQL, and says in plain words what is wrong with it."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

import sqlalchemy
from sqlalchemy import URL, Connection, NullPool, event, exc

from toader_service.errors import ToaderError, TryLaterError, UsageError
from toader_service.settings.home import Home

_BUSY_SECONDS = 60
_URL_CURE = "Write it like postgresql://user:password@host/name, or unset it to use SQLite."

# Hosts add these for other clients, and PostgreSQL's own library refuses them.
_FOREIGN_OPTIONS = ("pgbouncer", "connection_limit", "pool_timeout", "pool_mode", "supa")
# A failure to connect has no error code, so only its words tell a refusal from an outage.
_REFUSAL = re.compile(
    "authentication failed|no password supplied|does not exist|no such (?:database|user)"
    "|pg_hba|not permitted to log in|permission denied|unsupported startup|invalid .* value"
    "|user not found|certificate|does not support SSL",
    re.IGNORECASE,
)


class DamagedError(ToaderError):
    def __init__(self, cause: object) -> None:
        super().__init__(
            f"The database is damaged ({cause}). Nothing was changed. "
            "Put a backup in its place with `toader restore`."
        )


def database_url(home: Home) -> URL:
    if not home.database_url:
        return sqlite_url(home.folder / "toader.db")
    try:
        url = sqlalchemy.make_url(home.database_url)
    except (exc.ArgumentError, ValueError):
        raise UsageError(f"TOADER_DATABASE_URL is not an address. {_URL_CURE}") from None
    backend = url.get_backend_name()
    if "@" in (url.host or ""):
        # The rest of the password would be looked up as a host, and then quoted in the error.
        raise UsageError("In TOADER_DATABASE_URL, write each @ of the password as %40.")
    if backend in ("postgres", "postgresql"):
        foreign = [*_FOREIGN_OPTIONS, *["schema"] * (url.query.get("schema") == "public")]
        return url.set(drivername="postgresql+psycopg").difference_update_query(foreign)
    if backend != "sqlite" or url.database in (None, "", ":memory:"):
        raise UsageError(f"TOADER_DATABASE_URL must name PostgreSQL or a SQLite file. {_URL_CURE}")
    return sqlite_url(Path(url.database or ""))


def sqlite_url(path: Path) -> URL:
    return URL.create("sqlite", database=str(path))


def sqlite_file(url: URL) -> Path | None:
    return Path(url.database or "") if url.get_backend_name() == "sqlite" else None


@contextmanager
def connect(url: URL) -> Iterator[Connection]:
    """One connection. A database error inside the block becomes one of ours."""
    try:
        with _engine(url).connect() as connection:
            yield connection
    except exc.DBAPIError as error:
        raise explain(error, url) from None


def explain(error: exc.DBAPIError, url: URL) -> ToaderError:
    cause = str(error.orig).strip().partition("\n")[0][:200]
    path = sqlite_file(url)
    if path is None:
        if error.statement is None and (
            _REFUSAL.search(str(error.orig)) or isinstance(error, exc.ProgrammingError)
        ):
            return UsageError(
                f"PostgreSQL would not let us in ({cause}). Mend TOADER_DATABASE_URL."
            )
        if isinstance(error, exc.OperationalError | exc.InterfaceError):
            return TryLaterError(
                f"Could not use PostgreSQL ({cause}). Check the server and TOADER_DATABASE_URL."
            )
        return ToaderError(f"PostgreSQL refused a request ({cause}). Run `toader doctor`.")
    code = getattr(error.orig, "sqlite_errorcode", 0) & 0xFF
    if code == sqlite3.SQLITE_BUSY:
        return TryLaterError(f"Another program has {path} locked. Close it, or try again later.")
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        return ToaderError(
            f"Could not write to {path} ({cause}). Free some disk space; nothing was lost."
        )
    if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM):
        return ToaderError(f"Could not open {path} for writing ({cause}). Check its permissions.")
    return DamagedError(f"{path}: {cause}")


@lru_cache(maxsize=4)
def _engine(url: URL) -> sqlalchemy.Engine:
    """Kept for its compiled statements. It holds no connection between uses."""
    on_sqlite = sqlite_file(url) is not None
    # Behind a pooler, a prepared statement would be left on another client's connection.
    remote = {"connect_timeout": 15, "prepare_threshold": None}
    options = {"timeout": _BUSY_SECONDS} if on_sqlite else remote
    try:
        # Parameters hold players' words, so they are kept out of error messages.
        engine = sqlalchemy.create_engine(
            url, poolclass=NullPool, hide_parameters=True, connect_args=options
        )
    except ImportError:
        raise UsageError(
            "PostgreSQL needs a driver. Install TOADER with its `postgres` extra."
        ) from None
    if on_sqlite:
        event.listen(engine, "connect", _erase_for_real)
    return engine


def _erase_for_real(connection: sqlite3.Connection, _: object) -> None:
    # The default journal is kept too: a write-ahead log would hold on to deleted text.
    connection.execute("PRAGMA secure_delete = ON")
