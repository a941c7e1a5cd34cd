"""What Tumblr says of accounts, blogs, posts and polls, read into plain values."""

from dataclasses import dataclass
from typing import TypeVar

from toader_service.tumblr import loose
from toader_service.tumblr.errors import UnavailableError
from toader_service.tumblr.names import blog_identifier

T = TypeVar("T")

POSTS_PER_PAGE = 20
# Our clock and Tumblr's may differ, so a search reaches back this much further.
CLOCK_MARGIN = 3600


@dataclass(frozen=True, slots=True)
class Blog:
    name: str
    uuid: str
    url: str
    title: str


@dataclass(frozen=True, slots=True)
class User:
    name: str
    blogs: tuple[Blog, ...]

    def owns(self, blog: str) -> bool:
        wanted = blog_identifier(blog)
        return any(
            wanted in (own.name.lower(), own.uuid) or f"://{wanted}/" in f"{own.url.lower()}/"
            for own in self.blogs
        )


@dataclass(frozen=True, slots=True)
class Limit:
    """A daily allowance. `reset_at` is in epoch seconds."""

    limit: int
    remaining: int
    reset_at: int


@dataclass(frozen=True, slots=True)
class PollAnswer:
    id: str
    text: str


@dataclass(frozen=True, slots=True)
class PublishedPoll:
    """Tumblr replaces a poll's ids and clamps its length, so these are the ones that count."""

    id: str
    question: str
    answers: tuple[PollAnswer, ...]
    closes_at: int | None


@dataclass(frozen=True, slots=True)
class PublishedPost:
    id: str
    url: str
    timestamp: int | None
    tags: tuple[str, ...]
    slug: str
    pinned: bool
    poll: PublishedPoll | None


@dataclass(frozen=True, slots=True)
class Listing:
    """One page of a blog's posts, and what came with it. The uuid is empty if Tumblr gave none."""

    posts: list[PublishedPost]
    blog_uuid: str
    total: int | None


def unreadable(what: str) -> UnavailableError:
    return UnavailableError(f"Tumblr's answer lacked {what}. Try again later.")


def _required(value: T | None, what: str) -> T:
    if not value:
        raise unreadable(what)
    return value


def read_id(post: object) -> str:
    post_id = loose.identifier(loose.dig(post, "id_string") or loose.dig(post, "id"))
    return post_id if post_id.isascii() and post_id.isdigit() and len(post_id) <= 32 else ""


def read_blog(blog: object) -> Blog:
    name, uuid, url, title = (
        loose.line(loose.dig(blog, key)) for key in ("name", "uuid", "url", "title")
    )
    return Blog(_required(name, "the blog's name"), uuid, url, title)


def read_user(response: object) -> User:
    name = _required(loose.line(loose.dig(response, "user", "name")), "the account's name")
    blogs = _required(loose.items(loose.dig(response, "user", "blogs")), "the account's blogs")
    return User(name, tuple(map(read_blog, blogs)))


def read_limits(response: object) -> dict[str, Limit]:
    kinds = loose.dig(response, "user")
    if not isinstance(kinds, dict):
        raise unreadable("the account's limits")
    limits = {}
    for kind, entry in kinds.items():
        limit, remaining, reset_at = (
            loose.whole(loose.dig(entry, key)) for key in ("limit", "remaining", "reset_at")
        )
        if limit is not None and remaining is not None and reset_at is not None:
            limits[loose.line(kind)] = Limit(limit, remaining, reset_at)
    return limits


def read_posts(response: object) -> list[PublishedPost]:
    """Nothing is skipped here: an unreadable entry could be the very post that is sought."""
    posts = loose.dig(response, "posts")
    if not isinstance(posts, list):
        raise unreadable("the list of posts")
    return [_post(post) for post in posts]


def _post(post: object) -> PublishedPost:
    polls = (_poll(block) for block in loose.items(loose.dig(post, "content")))
    return PublishedPost(
        id=_required(read_id(post), "a post's id"),
        url=loose.line(loose.dig(post, "post_url")),
        timestamp=loose.whole(loose.dig(post, "timestamp")),
        tags=tuple(filter(None, map(loose.line, loose.items(loose.dig(post, "tags"))))),
        slug=loose.line(loose.dig(post, "slug")),
        pinned=loose.dig(post, "is_pinned") is True,
        poll=next(filter(None, polls), None),
    )


def _poll(block: object) -> PublishedPoll | None:
    if loose.dig(block, "type") != "poll":
        return None
    poll_id = loose.line(loose.dig(block, "client_id"))
    answers = tuple(
        PollAnswer(loose.line(loose.dig(a, "client_id")), loose.line(loose.dig(a, "answer_text")))
        for a in loose.items(loose.dig(block, "answers"))
    )
    if not (0 < len(poll_id) <= 100 and answers and all(answer.id for answer in answers)):
        return None
    opened = loose.whole(loose.dig(block, "timestamp"))
    lasts = loose.whole(loose.dig(block, "settings", "expire_after"))
    closes_at = opened + lasts if opened and lasts else None
    return PublishedPoll(poll_id, loose.line(loose.dig(block, "question")), answers, closes_at)


def read_votes(response: object, poll: PublishedPoll) -> tuple[int, ...]:
    results = loose.dig(response, "results")
    # An empty map may be written as an empty list, as it is in Tumblr's error bodies.
    if not isinstance(results, dict) and results != []:
        raise unreadable("the poll's results")
    return tuple(loose.whole(loose.dig(results, answer.id)) or 0 for answer in poll.answers)
