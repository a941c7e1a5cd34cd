"""Players' own words, which Tumblr's licence lets us keep for three days at most."""

from collections.abc import Collection, Mapping

from sqlalchemy import delete, insert, update
from sqlmodel import col, select

from toader_service.settings.durations import HOUR
from toader_service.store.store import Store
from toader_service.store.tables import Words

# A day short of the limit, so that even a game that ticks once a day stays inside it.
KEEP_FOR = 48 * HOUR
WAITING = "waiting "


def keep(store: Store, texts: Mapping[str, str], until: float) -> None:
    """Text that is already kept holds on to its earlier expiry."""
    kept = set(store.session.exec(select(Words.key).where(col(Words.key).in_(texts))))
    rows = [
        {"key": key, "text": text, "expires_at": until}
        for key, text in texts.items()
        if key not in kept
    ]
    if rows:
        store.session.connection().execute(insert(Words), rows)


def recall(store: Store) -> dict[str, str]:
    return dict(store.session.exec(select(Words.key, Words.text)).all())


def find(store: Store, key: str) -> str | None:
    return store.session.exec(select(Words.text).where(Words.key == key)).first()


def expiry(store: Store, key: str) -> float | None:
    return store.session.exec(select(Words.expires_at).where(Words.key == key)).first()


def expire(store: Store, now: float) -> None:
    expired = select(Words.key).where(Words.expires_at <= now)
    erase(store, set(store.session.exec(expired)))


def shift(store: Store, seconds: float) -> None:
    store.session.exec(update(Words).values(expires_at=Words.expires_at + seconds))


def erase(store: Store, keys: Collection[str]) -> None:
    """Empties the table, and puts back the rest.

    SQLite zeroes a deleted row, but not the stale copies left when rows moved between pages.
    Freeing every page zeroes those too, and unlike VACUUM costs nothing more as the game grows.
    """
    if not keys:
        return
    connection = store.session.connection()
    rows = connection.execute(select(Words)).mappings().all()
    rest = [dict(row) for row in rows if row["key"] not in keys]
    if len(rest) < len(rows):
        connection.execute(delete(Words))
        if rest:
            connection.execute(insert(Words), rest)


def erase_all_but(store: Store, key: str) -> None:
    """Wording that waits for approval outlasts its turn, and stays too."""
    others = select(Words.key).where(Words.key != key, ~col(Words.key).startswith(WAITING))
    erase(store, set(store.session.exec(others)))


def waiting_key(reply_key: str) -> str:
    return WAITING + reply_key
