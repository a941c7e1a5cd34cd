"""Erases a player from the database. What is already on Tumblr, or in a backup, stays there."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from sqlalchemy import update
from sqlmodel import col, func, or_, select

from toader_service.narration.phrases.quoting import LONGEST_NAME, tidy
from toader_service.operations.moderating.bans import Player, identify
from toader_service.store import posts, words
from toader_service.store.snapshots import inflate
from toader_service.store.tables import Credit, Directive, Forgotten, LogEntry, Reply, Turn, Waiting
from toader_service.turns.changes import save
from toader_service.turns.game import Game
from toader_service.turns.moderation.aliases import ERASED, Aliases
from toader_service.turns.moderation.in_force import Outcome, applying

NOBODY = "«someone»"
Row = TypeVar("Row", Reply, Credit, Waiting)


@dataclass(frozen=True, slots=True)
class Erased:
    replies: int
    posts: int


def forget(game: Game, blog: str) -> tuple[Erased, Outcome]:
    with applying(game) as outcome:
        erased = erase(game, identify(game, blog))
    save(game, "forget", f"a player{outcome}")
    _compact(game)
    return erased, outcome


def erase(game: Game, player: Player) -> Erased:
    """The caller commits."""
    session, uuid = game.store.session, player.blog_uuid or "?"

    def theirs(table: type[Row]) -> Sequence[Row]:
        matches = or_(func.lower(table.blog_name) == player.blog_name, col(table.blog_uuid) == uuid)
        return session.exec(select(table).where(matches)).all()

    replies, credits, requests = theirs(Reply), theirs(Credit), theirs(Waiting)
    names = {player.blog_name, *(r.blog_name for r in replies), *(c.blog_name for c in credits)}
    spellings = (re.escape(f"«{tidy(name, LONGEST_NAME)}»") for name in names)
    mention = re.compile("|".join(spellings), re.IGNORECASE)

    aliases = Aliases(game)
    known = {*(row.blog_uuid for row in replies), *(row.blog_uuid for row in credits)}
    for backer in map(aliases.of, known | set(filter(None, [player.blog_uuid]))):
        session.merge(Forgotten(backer=backer))
    held = (words.waiting_key(request.key) for request in requests)
    words.erase(game.store, {*held, *(reply.key for reply in replies)})
    for reply in replies:
        # The row stays as a blank, or the next poll would fetch the reply afresh.
        reply.blog_name = reply.blog_uuid = reply.plan = reply.command = reply.orders = ""
        reply.mark, reply.kind, reply.reason, reply.overruled = "forgotten", "chatter", "", True
    for credit in credits:
        credit.blog_name, credit.blog_uuid = "", ERASED
    for request in requests:
        session.delete(request)
    for entry in game.store.all(LogEntry):
        entry.detail = mention.sub(NOBODY, entry.detail)
    for directive in game.store.all(Directive):
        directive.notice = mention.sub(NOBODY, directive.notice)
    return Erased(
        len({row.key for row in replies} | {row.key for row in requests}),
        _rewrite_posts(game, mention),
    )


def _rewrite_posts(game: Game, mention: re.Pattern[str]) -> int:
    session, count = game.store.session, 0
    newest = game.store.newest_turn()
    for number, packed in session.exec(select(Turn.number, Turn.post)).all():
        text, found = mention.subn(NOBODY, inflate(packed).decode())
        if found:
            count += 1
            change = update(Turn).where(col(Turn.number) == number)
            session.exec(change.values(post=zlib.compress(text.encode())))
            if newest is not None and number >= newest.number - 1:
                posts.drop_quoted(game.store, game.store.turn(number))
    return count


def _compact(game: Game) -> None:
    """Rewrites a SQLite file, so that no stale copy of a row is left in it."""
    connection = game.store.connection
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("VACUUM")
        connection.commit()
