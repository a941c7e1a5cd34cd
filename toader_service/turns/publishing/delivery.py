"""Outbox -> Tumblr, exactly once.

That a request is about to go is saved before it goes. From then until Tumblr says what became of
it, the turn is in doubt, and is sent again only after its marker has been missed several times.
"""

import logging
from contextlib import suppress

from sqlalchemy import delete
from sqlmodel import col

from toader_service.english.grammar import capital
from toader_service.narration.formats import fallbacks
from toader_service.narration.post import Post
from toader_service.settings.durations import MINUTE
from toader_service.store import posts, words
from toader_service.store.tables import Directive, Reply, Turn
from toader_service.tumblr.errors import (
    DoubtError,
    NotFoundError,
    RefusedError,
    TumblrError,
    UnavailableError,
    may_be_the_picture,
)
from toader_service.tumblr.records import PublishedPost
from toader_service.turns import address
from toader_service.turns.game import Game
from toader_service.turns.intake import native_polls
from toader_service.turns.monitoring.health import HaltedError

log = logging.getLogger(__name__)

MISSES_NEEDED = 3
LISTING_LAG = 10 * MINUTE
# Tumblr has been known to answer 500 for good to a post that it dislikes.
MOST_SERVER_ERRORS = 12
_CURE = (
    "Turn {number} is kept, and will be tried again every hour. `toader tick --now` tries at once, "
    "and `toader rewind` drops it."
)


def send(game: Game, turn: Turn) -> None:
    game.stop_if_asked()
    if not game.settings.quote_replies and posts.quoted(game.store, turn):
        _strip_wording(game, turn)  # the setting was changed after the turn was played
    post = posts.to_send(game.store, turn, game.home.frames)
    earlier = turn.sent_at, turn.misses
    turn.status, turn.sent_at, turn.misses = "unsent", game.clock(), 0
    game.store.commit()
    try:
        post_id = _create(game, turn, post)
    except DoubtError as doubt:
        _look_at_once(game, turn, doubt)
        return
    except TumblrError as error:
        turn.sent_at, turn.misses = earlier
        game.store.commit()
        if isinstance(error, RefusedError | NotFoundError):
            raise HaltedError(f"{error} {_CURE.format(number=turn.number)}") from None
        raise
    _confirm(game, turn, post_id)
    read_back(game, turn)


def read_back(game: Game, turn: Turn) -> None:
    """Learns a published post's address and poll, if need be. The game can do without either."""
    if not turn.url:
        with suppress(TumblrError):
            _describe(game, turn, game.tumblr.get_post(turn.post_id or ""))


def is_in_doubt(game: Game, turn: Turn) -> bool:
    """Whether it may be on the blog. One that Tumblr keeps refusing is taken not to be."""
    refused = turn.misses >= MISSES_NEEDED or turn.server_errors >= MOST_SERVER_ERRORS
    return turn.sent_at is not None and not (refused and game.store.health.halted)


def settle_doubt(game: Game, turn: Turn, now: bool) -> None:
    """Returns when the post has been found, or is surely not there."""
    if _look_for(game, turn):
        return
    # The wait is timed by Tumblr's clock, so that a jump of ours cannot cut it short.
    date = game.tumblr.server_date
    moment = date.timestamp() if date else game.clock()
    if not turn.misses or moment < (turn.sent_at or 0):
        turn.sent_at = moment
    turn.misses += 1
    game.store.commit()
    waited = now or moment - (turn.sent_at or 0) >= LISTING_LAG
    if turn.misses < MISSES_NEEDED or not waited:
        raise DoubtError(
            f"Turn {turn.number} may have been posted, but is not on the blog yet. "
            "It will be looked for again before it is sent again."
        )


def adopt(game: Game, turn: Turn, post: PublishedPost) -> None:
    log.info("Turn %d was on the blog after all.", turn.number)
    _confirm(game, turn, post.id)
    _describe(game, turn, post)


def prepare_repost(game: Game, turn: Turn, now: bool) -> bool:
    """The notes say that the post is gone. The listing has to agree.

    It may have been deleted for what a player said, so it goes up again once, with no player's
    wording. False if that copy has been deleted too, and the game is now paused.
    """
    found = _search(game, turn, turn.published_at)
    fresh = not now and game.clock() - (turn.published_at or 0) < LISTING_LAG
    if found and found.id != turn.post_id:
        _confirm(game, turn, found.id)
    if found or fresh:
        raise UnavailableError(
            f"Tumblr would not show turn {turn.number}'s notes. Try again later."
        )
    if turn.reposts:
        game.store.setup.paused, turn.reposts = True, 0
        game.note("pause", f"turn {turn.number} was deleted twice")
        game.store.commit()
        return False
    log.warning(
        "Turn %d has been deleted from the blog. Posting it again, with no player's wording. "
        "`toader takedown %d` takes that wording out of the game too.",
        turn.number,
        turn.number,
    )
    game.note("repost", f"turn {turn.number} had been deleted")
    _strip_wording(game, turn)
    turn.status, turn.reposts, turn.amend = "unsent", 1, ""
    game.store.commit()
    return True


def _create(game: Game, turn: Turn, post: Post) -> str:
    """A refused picture costs the picture, and not the turn."""
    refusals: list[TumblrError] = []
    for version in fallbacks.versions(post):
        try:
            post_id = game.tumblr.create_post(version)
        except TumblrError as error:
            if not may_be_the_picture(error):
                raise
            # A server error says less than a refusal does, so the blog is asked too.
            if error.status == 500 and (found := _search(game, turn, turn.played_at)):
                return found.id
            refusals.append(error)
            continue
        if refusals:
            how = "as a still" if version.picture else "with words for its picture"
            cause = f"HTTP {refusals[0].status}, code {refusals[0].code or 'none'}"
            detail = f"turn {turn.number} went out {how}, since Tumblr refused it ({cause})"
            log.warning("%s.", capital(detail))
            game.note("picture refused", detail)
        return post_id
    raise refusals[-1]


def _strip_wording(game: Game, turn: Turn) -> None:
    from toader_service.turns.moderation.history import strip_wording

    strip_wording(game, turn)


def _look_at_once(game: Game, turn: Turn, doubt: DoubtError) -> None:
    turn.server_errors += doubt.status == 500
    game.store.commit()
    with suppress(TumblrError):
        if _look_for(game, turn):
            return
    if turn.server_errors >= MOST_SERVER_ERRORS:
        raise HaltedError(
            f"Tumblr has answered this post with a server error {turn.server_errors} times. "
            + _CURE.format(number=turn.number)
        )
    raise doubt


def _look_for(game: Game, turn: Turn) -> bool:
    if found := _search(game, turn, turn.played_at):
        adopt(game, turn, found)
    return found is not None


def _search(game: Game, turn: Turn, since: float | None) -> PublishedPost | None:
    marker = game.marker(turn.number)
    return game.tumblr.find_post(tag=marker, slug=marker, since=since)


def _confirm(game: Game, turn: Turn, post_id: str) -> None:
    store, now = game.store, game.clock()
    polling, timetable = store.polling, game.settings.timetable
    is_next = turn.published_at is None and turn.number > 1
    polling.opened_at = timetable.opening(polling.opened_at, now) if is_next else now
    if turn.published_at is None:
        _close_previous(game, turn)
    address.remember(game)
    turn.status, turn.post_id, turn.published_at = "published", post_id, now
    turn.sent_at, turn.misses, turn.server_errors, turn.url, turn.poll = None, 0, 0, "", ""
    polling.polled_at = now
    polling.cursor, polling.dead_ends, polling.redraws, polling.poll_counts = None, 0, 0, ""
    store.commit()
    posts.save_frame(turn, game.home.frames)


def _close_previous(game: Game, turn: Turn) -> None:
    from toader_service.turns.moderation.waiting import forget_finished

    session = game.store.session
    forget_finished(game)
    session.exec(delete(Reply))
    session.exec(delete(Directive).where(col(Directive.turn) == turn.number))
    words.erase_all_but(game.store, posts.words_key(turn.number))
    if previous := session.get(Turn, turn.number - 1):
        # Again, in case the process died between confirming that turn and saving its frame.
        posts.save_frame(previous, game.home.frames)
        previous.picture = None


def _describe(game: Game, turn: Turn, post: PublishedPost) -> None:
    turn.url, turn.poll = post.url, native_polls.dump(post.poll)
    game.store.commit()
