"""A throwaway post, to learn what only a live account can tell."""

import secrets
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from types import FrameType
from typing import TypeVar

from toader_service.campaigns import games
from toader_service.campaigns.loader import load_campaign
from toader_service.engine.events import Looked
from toader_service.errors import ToaderError
from toader_service.narration.compose import compose
from toader_service.narration.occasion import Occasion
from toader_service.narration.post import Block, Poll, Post
from toader_service.settings.durations import DAY, HOUR, say_duration
from toader_service.tumblr import loose
from toader_service.tumblr.client import TumblrClient
from toader_service.tumblr.errors import DoubtError, NotFoundError, RefusedError, TumblrError
from toader_service.tumblr.records import PublishedPost
from toader_service.turns.publishing.blog_check import TRIAL

T = TypeVar("T")

LOOKS = 24
SECONDS_BETWEEN_LOOKS = 5.0
REPLY, THREADED = "frog", "newt"
MICRO = 1_000_000
# Ctrl+C, `kill`, and a terminal that is closed.
_STOPS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]
_ID_FIELDS = ("id", "id_string", "reply_id", "note_id")


@dataclass
class Trial:
    client: TumblrClient
    post: PublishedPost
    slug: str
    listed_after: float | None

    def report(self) -> dict[str, str]:
        """Call it when the operator has replied. No reply's text is in it."""
        reply, waited = _wait_for(lambda: _saying(self._replies(), REPLY))
        questions: dict[str, Callable[[], str]] = {
            "new posts": lambda: _delay(self.listed_after, "it was sent"),
            "new replies": lambda: _delay(waited, "you pressed Enter"),
            "reply ids": lambda: _ids(reply),
            "threaded replies": lambda: self._threads(reply),
            "cursor": lambda: self._cursor(reply),
            "page size": self._page_size,
            "polls": self._poll,
            "picture": self._picture,
            "slug": self._slug,
            "permission": lambda: "Only Tumblr can say. Ask api@tumblr.com for a waiver.",
        }
        return {question: _answer(ask) for question, ask in questions.items()}

    def _replies(self, before: int | None = None) -> list[object]:
        notes = loose.items(loose.dig(self.client.raw_notes(self.post.id, before), "notes"))
        return [note for note in notes if loose.dig(note, "type") == "reply"]

    def _threads(self, reply: object) -> str:
        if reply is None:
            return "Unknown: no reply was seen."
        if _saying(self._replies(), THREADED):
            return "They appear in the notes, so they count as commands."
        return "None was seen. If you made one, ask players to reply to the post itself."

    def _cursor(self, reply: object) -> str:
        at = loose.whole(loose.dig(reply, "timestamp"))
        if at is None:
            return "Unknown: no reply was seen."
        after, same, before = (
            _saying(self._replies((at + step) * MICRO), REPLY) is not None for step in (1, 0, -1)
        )
        if before or not after:
            return "It does not count microseconds. TOADER only hands it back, so that is harmless."
        edge = "includes" if same else "leaves out"
        return f"It counts microseconds, and one on a reply's own second {edge} that reply."

    def _page_size(self) -> str:
        page = self.client.raw_notes(self.post.id)
        size = len(loose.items(loose.dig(page, "notes")))
        if loose.dig(page, "_links", "next"):
            return f"The first page held {size} notes, and led to another."
        return f"At least {size}: all the notes fitted on one page."

    def _poll(self) -> str:
        poll = self.post.poll
        if poll is None:
            return "Tumblr did not take the poll. Leave `native_polls` off."
        lasts = "an unknown time"
        if poll.closes_at and self.post.timestamp:
            lasts = say_duration(round((poll.closes_at - self.post.timestamp) / HOUR) * HOUR)
        made = f"A poll of 1d was made, and lasts {lasts}."
        try:
            votes = sum(self.client.poll_results(self.post.id, poll))
        except TumblrError:
            return f"{made} Its results cannot be read. Leave `native_polls` off."
        if not votes:
            return f"{made} It shows no votes. If you voted, leave `native_polls` off."
        return f"{made} Votes can be read while it is open ({votes}), so `native_polls` works."

    def _picture(self) -> str:
        blocks = loose.items(loose.dig(self.client.raw_post(self.post.id), "content"))
        copies = [copy for block in blocks for copy in loose.items(loose.dig(block, "media"))]
        if not copies:
            return "The post came back without its picture."
        widest = max(copies, key=lambda copy: loose.whole(loose.dig(copy, "width")) or 0)
        kind, width = loose.line(loose.dig(widest, "type")), loose.whole(loose.dig(widest, "width"))
        return f"A PNG 1080 wide is served as {kind}, {width} wide. Its look is for you to judge."

    def _slug(self) -> str:
        if self.post.slug == self.slug:
            return "It came back unchanged."
        return f"It came back as {self.post.slug!r}. Turns are still found by their tag."


@contextmanager
def throwaway(client: TumblrClient) -> Iterator[Trial]:
    """Deletes the post, however the block ends, and any that a killed process left."""
    for earlier in client.recent_posts():
        if any(map(TRIAL.fullmatch, earlier.tags)):
            _delete(client, earlier.id)
    marker = f"toader-trial-{secrets.token_hex(4)}"
    post, post_id = _post(marker), None
    with _handling(signal.default_int_handler):
        try:
            # A request that is cut short may still make the post, and we would not know its id.
            with _uninterrupted():
                post_id = _create(client, post)
            listed, waited = _wait_for(lambda: client.find_post(tag=marker, slug=marker))
            yield Trial(client, listed or client.get_post(post_id), marker, waited)
        finally:
            if post_id:
                with _uninterrupted():
                    _delete(client, post_id)


@contextmanager
def _handling(handler: Callable[[int, FrameType | None], object]) -> Iterator[None]:
    before = {number: signal.signal(number, handler) for number in _STOPS}
    try:
        yield
    finally:
        for number, earlier in before.items():
            signal.signal(number, earlier)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """A signal to stop takes effect only when the block is over."""
    received: list[int] = []
    with _handling(lambda number, _: received.append(number)):
        yield
    if received:
        raise KeyboardInterrupt


def _post(marker: str) -> Post:
    world = games.opening_world(load_campaign("antechamber"))
    return Post(
        above=(Block.of("This is a test of the game's bot. It will be deleted in a moment."),),
        below=(Block.of("This line should be under the fold."),),
        picture=compose(world, [Looked(None)], Occasion(1, animate=False)).picture,
        poll=Poll("Is this thing on?", ("Yes", "No"), DAY),
        tags=("technical", marker),
        slug=marker,
    )


def _create(client: TumblrClient, post: Post) -> str:
    try:
        return client.create_post(post)
    except RefusedError:
        if post.poll is None:
            raise
        return _create(client, replace(post, poll=None))
    except DoubtError as doubt:
        found, _ = _wait_for(lambda: client.find_post(tag=post.slug, slug=post.slug))
        if found is None:
            raise DoubtError(f"{doubt} If a post tagged {post.slug} appears, delete it.") from None
        return found.id


def _delete(client: TumblrClient, post_id: str) -> None:
    try:
        with suppress(NotFoundError):
            client.delete_post(post_id)
    except TumblrError as error:
        raise ToaderError(f"{error} Delete the test post, {post_id}, on Tumblr yourself.") from None


def _wait_for(look: Callable[[], T | None]) -> tuple[T | None, float | None]:
    """What was seen and after how many seconds, if it ever was."""
    began = time.monotonic()
    for attempt in range(LOOKS):
        time.sleep(SECONDS_BETWEEN_LOOKS if attempt else 0)
        with suppress(TumblrError):
            if (seen := look()) is not None:
                return seen, time.monotonic() - began
    return None, None


def _saying(replies: list[object], word: str) -> object:
    said = (note for note in replies if word in loose.line(loose.dig(note, "reply_text")).lower())
    return next(said, None)


def _delay(seconds: float | None, since: str) -> str:
    if seconds is None:
        return f"Not seen in {LOOKS} looks, {SECONDS_BETWEEN_LOOKS:g} seconds apart."
    return f"Readable within {say_duration(seconds + 1)} after {since}."


def _ids(reply: object) -> str:
    if reply is None:
        return "Unknown: no reply was seen."
    fields = [field for field in _ID_FIELDS if loose.dig(reply, field) is not None]
    return f"Replies carry {', '.join(fields)}." if fields else "Replies carry none, as assumed."


def _answer(ask: Callable[[], str]) -> str:
    try:
        return ask()
    except TumblrError as error:
        return f"Unknown: {error}"
