"""Makes a post outside the game exactly once, however often the command has to be run.

A line in the log says that a request is about to go, and stays until its fate is known.
"""

from contextlib import suppress

from sqlmodel import select

from toader_service.narration.post import Post
from toader_service.settings.durations import say_duration
from toader_service.store.tables import LogEntry
from toader_service.tumblr.errors import DoubtError, TumblrError
from toader_service.turns.game import Game
from toader_service.turns.publishing.delivery import LISTING_LAG

IN_DOUBT = "post in doubt"


def marker(game: Game, name: str) -> str:
    """A tag and slug for a post that is not a turn."""
    return f"toader-{game.store.setup.uid}-{name}"


def send_once(game: Game, post: Post) -> str:
    """The post's id. Its slug must be a `marker`, and among its tags. The caller commits."""
    session, client = game.store.session, game.tumblr
    attempt = _unsettled(game, post)
    if attempt is not None:
        if found := _find(game, attempt):
            return found
        if 0 <= game.clock() - attempt.at < LISTING_LAG:
            raise _doubt(game, attempt)
    attempt = attempt or LogEntry(action=IN_DOUBT, detail=post.slug or "")
    attempt.at = game.clock()
    session.add(attempt)
    game.store.commit()
    try:
        post_id = client.create_post(post)
    except DoubtError:
        with suppress(TumblrError):
            if found := _find(game, attempt):
                return found
        raise _doubt(game, attempt) from None
    except TumblrError:
        session.delete(attempt)
        game.store.commit()
        raise
    session.delete(attempt)
    return post_id


def settle(game: Game, post: Post) -> None:
    """For a post that the caller has found on the blog by itself."""
    if attempt := _unsettled(game, post):
        game.store.session.delete(attempt)


def address(game: Game, post_id: str) -> str:
    """Empty if Tumblr will not say just now."""
    with suppress(TumblrError):
        return game.tumblr.get_post(post_id).url
    return ""


def _unsettled(game: Game, post: Post) -> LogEntry | None:
    query = select(LogEntry).where(LogEntry.action == IN_DOUBT, LogEntry.detail == post.slug)
    return game.store.session.exec(query).first()


def _find(game: Game, attempt: LogEntry) -> str | None:
    found = game.tumblr.find_post(tag=attempt.detail, slug=attempt.detail, since=attempt.at)
    if found is None:
        return None
    game.store.session.delete(attempt)
    return found.id


def _doubt(game: Game, attempt: LogEntry) -> DoubtError:
    wait = say_duration(attempt.at + LISTING_LAG - game.clock())
    return DoubtError(
        "Tumblr did not say whether it made the post, and does not list it yet. Run the same "
        f"command again in {wait}: it looks for the post before sending it again."
    )
