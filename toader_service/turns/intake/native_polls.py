"""Tumblr's own polls. Their results come by an undocumented route, so replies stand behind them."""

from __future__ import annotations

import logging

from pydantic import TypeAdapter

from toader_service.store import posts
from toader_service.store.tables import Turn
from toader_service.tumblr.errors import TumblrError
from toader_service.tumblr.records import PublishedPoll
from toader_service.turns.game import Game

log = logging.getLogger(__name__)


def dump(poll: PublishedPoll | None) -> str:
    return TypeAdapter(PublishedPoll).dump_json(poll).decode() if poll else ""


def counts(game: Game, turn: Turn) -> tuple[int, ...]:
    """Empty if the post has no poll, or its results cannot be read."""
    if not turn.post_id or posts.unpack(turn).poll is None:
        return ()
    try:
        saved = TypeAdapter(PublishedPoll).validate_json(turn.poll) if turn.poll else None
        poll = saved or game.tumblr.get_post(turn.post_id).poll
        return game.tumblr.poll_results(turn.post_id, poll) if poll else ()
    except TumblrError as error:
        log.warning("%s Replies will decide the vote instead.", error)
        return ()
