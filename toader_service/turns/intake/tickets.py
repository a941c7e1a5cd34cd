"""Readings -> Ballot, and the verdict on each reply."""

from functools import cache

from toader_service.crowd.ballot import Ballot, Entry, gather
from toader_service.engine.saving.snapshot import load_plan
from toader_service.store.tables import Reply
from toader_service.turns.game import Game
from toader_service.turns.intake.eligibility import Gate, replies_in_order, superseded
from toader_service.turns.moderation import waiting
from toader_service.turns.moderation.aliases import Aliases


def ballot_of(game: Game, replies: list[Reply]) -> Ballot:
    gate, plan_of, alias = Gate(game), cache(load_plan), Aliases(game).of
    older = superseded(replies)
    entries = [
        Entry(
            reply.id or 0,
            alias(reply.blog_uuid),
            reply.blog_name,
            plan_of(reply.plan),
            reply.possible,
            passed_over=reply.mark == "redrawn",
        )
        for reply in replies
        if reply.plan and not gate.bars(reply) and reply.id not in older
    ]
    return gather(entries)


def verdicts(game: Game) -> list[tuple[Reply, str]]:
    """Every reply to the open post, oldest first, and what would come of it in a draw now."""
    replies, gate = replies_in_order(game), Gate(game)
    ballot, held = ballot_of(game, replies), {each.row.key for each in waiting.requests(game)}
    counted: dict[int | None, str] = {entry.id: "question" for entry in ballot.questions}
    counted |= {reply.id: "waiting" for reply in replies if reply.key in held}
    counted |= dict.fromkeys(superseded(replies), "superseded")
    counted |= {entry.id: "adopted" for entry in ballot.standing}
    counted |= {entry.id: "vote" for entry in ballot.votes}
    counted |= {entry.id: "ticket" for entry in ballot.tickets}
    return [
        (reply, gate.bars(reply) or counted.get(reply.id) or _uncounted(reply)) for reply in replies
    ]


def _uncounted(reply: Reply) -> str:
    if not reply.plan:
        return reply.kind or "unread"
    return reply.mark or ("replaced" if reply.possible else "impossible")
