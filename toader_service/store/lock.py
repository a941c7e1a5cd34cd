"""The right to change the game. The system frees it when its holder dies, however that happens."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Event

from sqlalchemy import Connection, event, text
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from toader_service.errors import TryLaterError
from toader_service.store.database import sqlite_file

_RETRY_SECONDS = 0.05
# Games in different schemas of one database must not wait for each other.
_KEY = "hashtext('toader'), hashtext(coalesce(current_schema(), ''))"
# Without these, the server would keep the lock of a host that lost power for two hours.
_HOLDER_SETTINGS = (
    "tcp_keepalives_idle = 60",
    "tcp_keepalives_interval = 10",
    "idle_in_transaction_session_timeout = '15min'",
)


class BusyError(TryLaterError):
    def __init__(self) -> None:
        super().__init__("Another toader command is still working on this game. Try again shortly.")


@contextmanager
def hold(connection: Connection, patience: float, stop: Event | None = None) -> Iterator[None]:
    """Waits up to `patience` seconds, or until `stop` is set, then raises `BusyError`."""
    path = sqlite_file(connection.engine.url)
    if path is None:
        with _advisory_lock(connection, patience, stop):
            yield
        return

    from filelock import FileLock, Timeout

    lock = FileLock(f"{path.resolve()}.lock")

    def take() -> bool:
        with suppress(Timeout):
            lock.acquire(blocking=False)
        return lock.is_locked

    _wait_for(take, patience, stop)
    try:
        yield
    finally:
        lock.release()


@contextmanager
def _advisory_lock(connection: Connection, patience: float, stop: Event | None) -> Iterator[None]:
    """It belongs to a transaction, since a pooler keeps nothing else to one client.

    That transaction has a connection of its own, which must answer before `connection` commits.
    So a host that has lost the lock cannot record that it is about to post, and does not post.
    """
    holder = connection.engine.connect()

    def take() -> bool:
        if not (taken := holder.scalar(text(f"SELECT pg_try_advisory_xact_lock({_KEY})"))):
            holder.rollback()
        return bool(taken)

    def confirm(_: Connection) -> None:
        try:
            holder.execute(text("SELECT 1"))
        except SQLAlchemyError:
            connection.invalidate()
            raise TryLaterError(
                "Could not use PostgreSQL (the connection that held the game's lock was lost). "
                "The next tick will carry on."
            ) from None

    try:
        _wait_for(take, patience, stop)
        for setting in _HOLDER_SETTINGS:
            holder.execute(text(f"SET LOCAL {setting}"))
        event.listen(connection, "commit", confirm)
        try:
            yield
        finally:
            event.remove(connection, "commit", confirm)
    finally:
        with suppress(DBAPIError):
            holder.close()


def _wait_for(take: Callable[[], bool], patience: float, stop: Event | None) -> None:
    deadline = time.monotonic() + patience
    while not take():
        if time.monotonic() >= deadline or (stop and stop.is_set()):
            raise BusyError
        time.sleep(_RETRY_SECONDS)
