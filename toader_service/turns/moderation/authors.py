"""Whom each turn obeyed. The engine keeps no names, so we keep them here.

A credit's `rule` is `DRAWN` for the command, `BACKED` for an order or a trait, and `ASKED` for a
question. Turns that were played before states had backers have an empty one for each blog that they
quoted, and one for each order that it gave, which is the order's number and digest.
"""

import hashlib
from collections.abc import Iterable

from sqlmodel import col, select

from toader_service.engine.plan import Plan, Rule
from toader_service.engine.saving.snapshot import dump_plan
from toader_service.engine.state import Standing
from toader_service.store.tables import Credit, Reply, Waiting
from toader_service.turns.game import Game

DRAWN, BACKED, ASKED = "command", "backer", "asker"

Credits = list[tuple[str, str]]  # a turn's, each an alias and a `rule`


def credit(game: Game, number: int, players: Iterable[Reply | Waiting], part: str) -> None:
    blogs = sorted({(player.blog_uuid, player.blog_name.lower()) for player in players})
    game.store.session.add_all(
        Credit(turn=number, blog_uuid=uuid, blog_name=name, rule=part) for uuid, name in blogs
    )


def of(game: Game, entry: Standing) -> list[str]:
    """The uuids of those who gave an order or a trait that has no backers."""
    key = f"{entry.number}-{digest_of(entry.rule)}"
    query = select(Credit.blog_uuid).where(Credit.rule == key).order_by(col(Credit.id))
    return list(dict.fromkeys(game.store.session.exec(query)))


def givers(credits: Credits, rule: Rule) -> tuple[str, ...]:
    ending = f"-{digest_of(rule)}"
    return tuple(alias for alias, part in credits if part.endswith(ending))


def drawn(credits: Credits) -> tuple[str, ...]:
    """Whose command it was. An old turn tells only that it was one of those quoted."""
    exact = tuple(alias for alias, part in credits if part == DRAWN)
    return exact or tuple(alias for alias, part in credits if not part)


def digest_of(rule: Rule, length: int = 12) -> str:
    return hashlib.sha256(dump_plan(Plan(standing=(rule,))).encode()).hexdigest()[:length]
