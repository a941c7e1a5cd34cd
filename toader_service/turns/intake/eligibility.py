"""Whose replies are kept out of a turn, whatever they say."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Protocol

from sqlmodel import col, select

from toader_service.store.tables import Ban, Reply
from toader_service.tumblr.names import blog_identifier
from toader_service.turns.game import Game

NEWEST_READ = 5  # of one blog's replies in a turn


class Author(Protocol):
    @property
    def blog_name(self) -> str: ...
    @property
    def blog_uuid(self) -> str: ...


class Note(Author, Protocol):
    @property
    def is_reblog(self) -> bool: ...


class Gate:
    def __init__(self, game: Game) -> None:
        self._own = {blog_identifier(game.blog), game.store.setup.blog_uuid}
        self._reblogs_count = game.settings.reblog_comments
        bans = active_bans(game)
        self._uuids = {ban.blog_uuid for ban in bans if ban.blog_uuid}
        self._unseen = {ban.blog_name: ban for ban in bans if not ban.blog_uuid}

    def ignores(self, note: Note) -> str:
        """Why it is not even read, if it is not."""
        if note.blog_name.lower() in self._own or note.blog_uuid in self._own:
            return "own blog"
        return "reblog" if note.is_reblog and not self._reblogs_count else ""

    def bars(self, reply: Reply) -> str:
        """Why it does not count, if it does not."""
        if reply.deleted:
            return "deleted"
        if reply.mark in ("rejected", "set aside", "forgotten"):
            return reply.mark
        return "banned" if self.has_banned(reply) else self.ignores(reply)

    def has_banned(self, author: Author) -> bool:
        return author.blog_uuid in self._uuids or author.blog_name.lower() in self._unseen

    def recognise(self, authors: Iterable[Author]) -> None:
        """Ties a ban by name to the blog itself, as soon as that blog is seen."""
        for author in authors:
            if ban := self._unseen.pop(author.blog_name.lower(), None):
                ban.blog_uuid = author.blog_uuid
                self._uuids.add(author.blog_uuid)


def active_bans(game: Game) -> list[Ban]:
    now = game.true_time()
    return [ban for ban in game.store.all(Ban) if ban.until is None or ban.until > now]


def replies_in_order(game: Game) -> list[Reply]:
    """Oldest first."""
    order = col(Reply.timestamp), col(Reply.read), col(Reply.depth).desc()
    return list(game.store.session.exec(select(Reply).order_by(*order)))


def superseded(replies: Sequence[Reply]) -> set[int | None]:
    """The ids of all but each blog's newest few, so that one blog cannot slow a tick."""
    newer: Counter[str] = Counter()
    older = set()
    for reply in reversed(replies):
        newer[reply.blog_uuid] += not reply.deleted
        if newer[reply.blog_uuid] > NEWEST_READ and not reply.overruled:
            older.add(reply.id)
    return older
