"""Tumblr's notes -> Reply rows. Each page is saved as it comes."""

from __future__ import annotations

import json
import logging
from collections.abc import Iterator
from typing import TYPE_CHECKING

from sqlalchemy import insert, update
from sqlmodel import col, select

from toader_service.settings.durations import HOUR
from toader_service.store import words
from toader_service.store.tables import Reply, Turn
from toader_service.tumblr.errors import (
    IncompleteReadError,
    NotFoundError,
    RefusedError,
    TumblrError,
)
from toader_service.turns.game import Game
from toader_service.turns.intake import native_polls
from toader_service.turns.intake.eligibility import Gate
from toader_service.turns.monitoring import quota

if TYPE_CHECKING:
    from toader_service.tumblr import notes

log = logging.getLogger(__name__)

LONG_SWEEP = 1000  # replies
MOST_DEAD_ENDS = 3


class PostGoneError(Exception):
    def __init__(self, turn: Turn) -> None:
        super().__init__(f"Tumblr says that turn {turn.number} is not on the blog.")
        self.turn = turn


def read_newest(game: Game, turn: Turn, known_from: int | None = None) -> int:
    """Reads back to a reply that is known (from that read, or before). Counts the new ones."""
    polling, gate = game.store.polling, _gate(game)
    polling.reads += 1
    found = 0
    for page in _pages(game, turn, None):
        known = _known(game, page)
        _add(game, turn, gate, page, known, polling.reads, found)
        found += len(page.replies) - len(known)
        game.store.commit()
        caught_up = any(known_from is None or row.read <= known_from for row in known.values())
        if caught_up or quota.is_low(game):
            break
    polling.polled_at = game.clock()
    game.store.commit()
    return found


def read_everything(game: Game, turn: Turn) -> None:
    """The sweep before a draw. It returns only once every note has been seen."""
    polling = game.store.polling
    resumed = polling.cursor is not None
    if not resumed:
        polling.reads += 1
        polling.sweep, polling.depth = polling.reads, 0
    if polling.cursor != "":
        _sweep(game, turn)
    if resumed:
        read_newest(game, turn, known_from=polling.sweep)
    polling.poll_counts = json.dumps(native_polls.counts(game, turn))
    polling.cursor, polling.polled_at = None, game.clock()
    game.store.commit()


def _sweep(game: Game, turn: Turn) -> None:
    polling, gate = game.store.polling, _gate(game)
    try:
        for page in _pages(game, turn, polling.cursor):
            known = _known(game, page)
            _refresh(game, gate, page, known)
            _add(game, turn, gate, page, known, polling.sweep, polling.depth)
            polling.depth += len(page.replies)
            if polling.cursor is not None or _is_worth_resuming(game):
                polling.cursor = page.cursor or ""
            if page.last:
                polling.dead_ends = 0
                _drop_unseen(game, turn)
            game.store.commit()
            if not page.last and quota.is_low(game):
                raise quota.spent(game)
    except TumblrError as error:
        polling.dead_ends += isinstance(error, IncompleteReadError)
        if isinstance(error, IncompleteReadError) and polling.dead_ends > MOST_DEAD_ENDS:
            log.warning("The notes keep leading nowhere. Drawing from all that Tumblr will show.")
            return
        if isinstance(error, RefusedError):
            polling.cursor = None
        game.store.commit()
        raise


def _is_worth_resuming(game: Game) -> bool:
    """Starting afresh is better when it can succeed: it sees replies deleted in the meantime."""
    store = game.store
    return store.polling.depth >= LONG_SWEEP or store.health.failures >= 2 or quota.is_low(game)


def _gate(game: Game) -> Gate:
    """Notes give a blog's name and uuid, so one known by its own domain has to be looked up."""
    setup = game.store.setup
    if "." in game.tumblr.blog and setup.blog_uuid is None:
        setup.blog_uuid = game.tumblr.blog_info().uuid
    return Gate(game)


def _pages(game: Game, turn: Turn, cursor: str | None) -> Iterator[notes.NotesPage]:
    try:
        for page in game.tumblr.notes(turn.post_id or "", cursor):
            quota.keep_pace(game)
            yield page
            game.stop_if_asked()
    except NotFoundError:
        raise PostGoneError(turn) from None


def _known(game: Game, page: notes.NotesPage) -> dict[str, Reply]:
    keys = [reply.key for reply in page.replies]
    rows = game.store.session.exec(select(Reply).where(col(Reply.key).in_(keys)))
    return {row.key: row for row in rows}


def _add(
    game: Game,
    turn: Turn,
    gate: Gate,
    page: notes.NotesPage,
    known: dict[str, Reply],
    read: int,
    depth: int,
) -> None:
    new = [(n, reply) for n, reply in enumerate(page.replies, depth) if reply.key not in known]
    rows = [
        {
            "key": reply.key,
            "post_id": turn.post_id,
            "blog_name": reply.blog_name,
            "blog_uuid": reply.blog_uuid,
            "timestamp": reply.timestamp,
            "is_reblog": reply.is_reblog,
            "read": read,
            "depth": n,
        }
        for n, reply in reversed(new)
    ]
    if rows:
        game.store.session.connection().execute(insert(Reply), rows)
        texts = {reply.key: reply.text for _, reply in new if not gate.ignores(reply)}
        words.keep(game.store, texts, game.clock() + words.KEEP_FOR)
    gate.recognise(page.replies)


def _refresh(game: Game, gate: Gate, page: notes.NotesPage, known: dict[str, Reply]) -> None:
    """Places known replies afresh. Expired text is taken again, briefly, if this draw needs it."""
    polling, needed = game.store.polling, {}
    for depth, reply in enumerate(page.replies, polling.depth):
        row = known.get(reply.key)
        if row is None:
            continue
        row.read, row.depth, row.deleted = polling.sweep, depth, False
        if row.mark != "forgotten":
            row.blog_name = reply.blog_name
        if not gate.bars(row) and (not row.kind or row.command or row.orders):
            needed[reply.key] = reply.text
    if needed:
        words.keep(game.store, needed, game.clock() + HOUR)


def _drop_unseen(game: Game, turn: Turn) -> None:
    """Replies to an earlier, deleted copy of the post were not withdrawn, so they stay."""
    unseen = (col(Reply.post_id) == turn.post_id) & (col(Reply.read) < game.store.polling.sweep)
    keys = game.store.session.exec(select(Reply.key).where(unseen)).all()
    words.erase(game.store, {*keys, *map(words.waiting_key, keys)})
    game.store.session.exec(update(Reply).where(unseen).values(deleted=True))
