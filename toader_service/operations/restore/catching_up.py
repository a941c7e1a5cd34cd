"""A restored game may be behind its blog. Numbering must go on from the blog's last turn."""

from sqlalchemy import delete

from toader_service.narration.post import Block, Post
from toader_service.operations.mastering.rewinding import queue_return
from toader_service.store import posts, snapshots
from toader_service.store.tables import Directive, Reply, Turn
from toader_service.tumblr.records import CLOCK_MARGIN
from toader_service.turns import resolve
from toader_service.turns.game import Game
from toader_service.turns.monitoring import health
from toader_service.turns.publishing import outbox
from toader_service.turns.publishing.blog_check import Sighting, survey

LOST = Post((Block.of("This turn is on the blog, but was played after the backup was made."),))


def newest_on_blog(game: Game) -> Sighting | None:
    """Searches back to the backup's last turn."""
    last = game.store.open_turn()
    return survey(game, last.played_at - CLOCK_MARGIN if last else 0).own


def catch_up(game: Game, on_blog: Sighting | None, last_sent: int) -> int | None:
    """If turns have been posted since, queues one that says so, and returns its number."""
    store = game.store
    health.clear(game)
    store.polling.cursor = None
    last = store.open_turn()
    reached = max(last_sent, on_blog.number if on_blog else 0)
    behind = reached > (last.number if last else 0)
    base = _stand_in_for(game, reached) if behind else None
    if on_blog and (turn := store.session.get(Turn, on_blog.number)):
        # Even a turn that the backup knows may have been deleted and posted again since.
        turn.status, turn.sent_at = "published", None
        turn.post_id, turn.url = on_blog.post.id, on_blog.post.url
    if base is None:
        return None
    why = f"The game has been restored from a backup of turn {base.number}."
    return queue_return(game, base, store.turn(reached), why).number


def _stand_in_for(game: Game, reached: int) -> Turn:
    """Fills the numbers up to `reached` with turns in which nothing happens.

    Returns the last real one.
    """
    store = game.store
    newest = store.newest_turn()
    if newest is not None and newest.published_at is None:
        # The turn of that number on the blog may have been redrawn, or edited.
        outbox.withdraw(game, newest)
    store.session.exec(delete(Directive))
    store.session.exec(delete(Reply))
    # An opening depends only on the seed, so it can be played again.
    base = store.open_turn() or resolve.play_next(game, None)
    assert base is not None
    base.status, base.sent_at = "published", None
    base.published_at = base.published_at or game.clock()
    state = snapshots.unpack(store, base)
    for number in range(base.number + 1, reached + 1):
        packed, keyframe = snapshots.pack(store, number, state)
        stand_in = Turn(
            number=number,
            status="published",
            played_at=game.clock(),
            published_at=game.clock(),
            parent=base.number,
            checksum=base.checksum,
            fingerprint=base.fingerprint,
            snapshot=packed,
            keyframe=keyframe,
            post=posts.pack(LOST),
        )
        store.session.add(stand_in)
        store.session.flush()
    return base
