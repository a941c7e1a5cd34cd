"""Replies, read from a post's notes a page at a time, newest first."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from urllib.parse import parse_qs

from toader_service.tumblr import loose
from toader_service.tumblr.errors import IncompleteReadError

MOST_PAGES = 50_000
LONGEST_CURSOR = 200


@dataclass(frozen=True, slots=True)
class Reply:
    """Tumblr gives a reply no id. `key` is the same on every read, and across a blog's rename."""

    key: str
    blog_name: str
    blog_uuid: str
    timestamp: int
    text: str = field(repr=False)  # Players' words must stay out of logs.
    is_reblog: bool = False


@dataclass(frozen=True, slots=True)
class NotesPage:
    """`cursor` leads to the next, older page. It is None only when the notes have ended."""

    replies: tuple[Reply, ...]
    cursor: str | None

    @property
    def last(self) -> bool:
        return self.cursor is None


def read_pages(
    fetch: Callable[[str | None], object], post_id: str, cursor: str | None
) -> Iterator[NotesPage]:
    """Finishes quietly only after a page that is `last`. Every other ending raises."""
    cursors = {cursor}
    keys: set[str] = set()
    reached_the_post, listed = False, 0
    for _ in range(MOST_PAGES):
        response = fetch(cursor)
        notes = loose.dig(response, "notes")
        if not isinstance(notes, list):
            raise _incomplete(post_id, "a page held no list of notes")
        total, listed = loose.whole(loose.dig(response, "total_notes")) or 0, listed + len(notes)
        # Totals count notes that are never listed, so they are heeded only when a page is empty.
        if not (notes or reached_the_post or _next_cursor(response, post_id)) and total > listed:
            raise _incomplete(post_id, f"a page was empty, though there are {total:,} notes")
        found = filter(None, (_reply(post_id, note) for note in notes))
        fresh = {reply.key: reply for reply in found if reply.key not in keys}
        keys.update(fresh)
        reached_the_post |= any(loose.dig(note, "type") == "posted" for note in notes)

        cursor = _next_cursor(response, post_id)
        repeats = cursor is not None and cursor in cursors
        # Past the end, Tumblr has been seen to lead back to the post's own note, the oldest.
        if repeats and (reached_the_post or not notes):
            cursor = None
        yield NotesPage(tuple(fresh.values()), cursor)
        if cursor is None:
            return
        if repeats:
            raise _incomplete(post_id, "Tumblr led back to a page that was already read")
        cursors.add(cursor)
    raise _incomplete(post_id, f"they went on for over {MOST_PAGES:,} pages")


def _incomplete(post_id: str, cause: str) -> IncompleteReadError:
    return IncompleteReadError(
        f"Could not read all the notes of post {post_id}: {cause}. Try again later."
    )


def _next_cursor(response: object, post_id: str) -> str | None:
    links = loose.dig(response, "_links")
    link = loose.dig(links, "next")
    if not links or (isinstance(links, dict) and link is None):
        return None
    query = parse_qs(loose.line(loose.dig(link, "href")).partition("?")[2])
    cursor = loose.identifier(loose.dig(link, "query_params", "before_timestamp"))
    cursor = cursor or loose.line(query.get("before_timestamp", [""])[0])
    if not 0 < len(cursor) <= LONGEST_CURSOR:
        raise _incomplete(post_id, "the link to the next page was unreadable")
    return cursor


def _reply(post_id: str, note: object) -> Reply | None:
    kind = loose.dig(note, "type")
    if kind not in ("reply", "reblog"):
        return None
    text = loose.text(loose.dig(note, "reply_text" if kind == "reply" else "added_text"))
    name = loose.line(loose.dig(note, "blog_name"))
    timestamp = loose.whole(loose.dig(note, "timestamp"))
    if not text.strip() or not name or timestamp is None:
        return None
    # A missing uuid must not make one player of everybody who lacks it.
    uuid = loose.line(loose.dig(note, "blog_uuid")) or f"name:{name.lower()}"
    identity = "\0".join((post_id, str(kind), uuid, str(timestamp), text))
    key = hashlib.sha256(identity.encode()).hexdigest()[:32]
    return Reply(key, name, uuid, timestamp, text, is_reblog=kind == "reblog")
