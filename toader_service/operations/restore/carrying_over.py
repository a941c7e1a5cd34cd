"""Moderation outlasts a restore: what was barred since the backup is barred in it too."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlmodel import SQLModel

from toader_service.operations.moderating import forgetting, takedown
from toader_service.operations.moderating.bans import Player, record_ban
from toader_service.store.store import Store
from toader_service.store.tables import (
    Approval,
    Ban,
    Credit,
    Forgotten,
    Removal,
    Reply,
    Takedown,
    Turn,
    WordFilter,
)
from toader_service.turns import worlds
from toader_service.turns.game import Game
from toader_service.turns.intake import reading
from toader_service.turns.moderation import history
from toader_service.turns.moderation.aliases import Aliases

_KEYED = (WordFilter, Removal, Approval, Takedown, Forgotten)


@dataclass(frozen=True, slots=True)
class Records:
    """Copies, which belong to no database."""

    bans: list[Ban]
    others: Sequence[SQLModel]


def records_of(store: Store) -> Records:
    others = [table(**row.model_dump()) for table in _KEYED for row in store.all(table)]
    return Records([Ban(**ban.model_dump()) for ban in store.all(Ban)], others)


def carry_over(game: Game, records: Records) -> None:
    """`game` is the backup's. It keeps its own records too."""
    store, session = game.store, game.store.session
    leaving = {row.backer for row in records.others if isinstance(row, Forgotten)}
    aliases = Aliases(game)
    seen = {(row.blog_name, row.blog_uuid) for row in store.all(Credit)}
    seen |= {(row.blog_name, row.blog_uuid) for row in store.all(Reply)}
    for name, uuid in seen:
        if uuid and aliases.of(uuid) in leaving:
            forgetting.erase(game, Player(name.lower(), uuid))
    for row in records.others:
        session.merge(row)
    for ban in records.bans:
        record_ban(game, Player(ban.blog_name, ban.blog_uuid), ban.until)
    if store.open_turn() is None:
        return
    history.scrub(game, worlds.current(game))
    for taken in store.all(Takedown):
        if (turn := session.get(Turn, taken.turn)) and turn.published_at is not None:
            takedown.clear(game, turn)
    reading.read_again(game)
