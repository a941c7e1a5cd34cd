"""Brings posts on the blog into line with their saved copies, after a takedown."""

import logging

from sqlmodel import col, select

from toader_service.store import posts
from toader_service.store.tables import Takedown, Turn
from toader_service.tumblr.errors import NotFoundError, RefusedError
from toader_service.turns import address
from toader_service.turns.game import Game

log = logging.getLogger(__name__)


def due(game: Game) -> list[int]:
    query = select(Turn.number).where(Turn.amend == "due").order_by(col(Turn.number))
    return list(game.store.session.exec(query))


def amend(game: Game, numbers: list[int]) -> dict[int, str]:
    """Says what became of each post. Each is recorded as it is done, so a failure loses nothing."""
    if numbers:
        address.confirm(game)
    done = {}
    for number in numbers:
        game.stop_if_asked()
        turn = game.store.turn(number)
        try:
            done[number] = _amend(game, turn)
        except NotFoundError:
            done[number] = "gone"
        turn.amend = ""
        game.store.commit()
    return done


def _amend(game: Game, turn: Turn) -> str:
    post, marker = posts.unpack(turn), game.marker(turn.number)
    # A turn played after a restored backup has no text of its own here, and may have no id.
    found = None if turn.post_id else game.tumblr.find_post(tag=marker, slug=marker, since=0)
    post_id = turn.post_id or (found.id if found else None)
    if post_id is None:
        return "gone"
    try:
        if post.slug:
            game.tumblr.edit_text(post_id, post)
            return "edited"
    except RefusedError as error:
        if game.store.session.get(Takedown, turn.number) is None:
            log.warning("%s Turn %d still shows what was taken down.", error, turn.number)
            game.note("edit refused", f"turn {turn.number}; `toader takedown` can delete it")
            return "left"
    game.tumblr.delete_post(post_id)
    turn.reposts = 0
    return "deleted"
