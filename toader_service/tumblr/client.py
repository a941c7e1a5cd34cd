"""One blog on Tumblr. pytumblr supplies the routes that it has and the signer; httpx sends.

No method retries or sleeps: each raises an error from `errors.py`, and the caller decides.
"""

import json
from collections.abc import Callable, Iterator
from datetime import datetime
from typing import Any, Self
from urllib.parse import quote

import pytumblr

from toader_service.errors import UsageError
from toader_service.narration.post import Post
from toader_service.tumblr import loose, npf, records
from toader_service.tumblr.answers import Quota, unclear, unwrap
from toader_service.tumblr.credentials import Credentials
from toader_service.tumblr.errors import NotFoundError
from toader_service.tumblr.names import blog_identifier
from toader_service.tumblr.notes import NotesPage, read_pages
from toader_service.tumblr.records import (
    CLOCK_MARGIN,
    POSTS_PER_PAGE,
    Blog,
    Limit,
    PublishedPoll,
    PublishedPost,
    User,
)
from toader_service.tumblr.transport import TIMEOUT, Transport

MOST_PAGES_OF_POSTS = 25

Route = tuple[str, str, dict[str, Any]]


class _Routes:
    """Takes the place of pytumblr's sender, and hands each request back instead of sending it."""

    consumer_key = ""

    def get(self, path: str, params: dict[str, Any]) -> Route:
        # The signature already carries the key. In the URL, it would end up in logs.
        return "GET", path, {"params": {k: v for k, v in params.items() if k != "api_key"}}

    def post(self, path: str, params: dict[str, Any], files: object) -> Route:
        return "POST", path, {"data": params}


class TumblrClient:
    def __init__(
        self, credentials: Credentials, blog: str, api_url: str, *, timeout: float = TIMEOUT
    ) -> None:
        self.blog = blog_identifier(blog)
        self._credentials = credentials
        self._transport = Transport(api_url, "TUMBLR_API_URL", timeout)
        # Blogs are passed to these routes by keyword. Passed by position, pytumblr would add
        # ".tumblr.com" even to a uuid.
        self._routes = pytumblr.TumblrRestClient(
            credentials.consumer_key,
            credentials.consumer_secret,
            credentials.token,
            credentials.token_secret,
        )
        self._signer = self._routes.request.oauth.client
        self._routes.request = _Routes()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._transport.close()

    @property
    def host(self) -> str:
        return self._transport.host

    @property
    def calls(self) -> int:
        """Requests attempted so far, failed ones included."""
        return self._transport.calls

    @property
    def quota(self) -> Quota:
        """The last that Tumblr said of each window. A window is None until it has said."""
        return self._transport.quota

    @property
    def server_date(self) -> datetime | None:
        return self._transport.server_date

    def notes(self, post_id: str, cursor: str | None = None) -> Iterator[NotesPage]:
        """A call a page, made only when that page is asked for. Resume from any page's cursor."""
        return read_pages(lambda cursor: self.raw_notes(post_id, cursor), post_id, cursor)

    def raw_notes(self, post_id: str, before: str | int | None = None) -> object:
        """One page, as Tumblr sent it."""
        cursor = {"before_timestamp": str(before)} if before else {}
        route = self._routes.notes(blogname=self.blog, id=post_id, mode="conversation", **cursor)
        return self._call(f"read the notes of post {post_id}", route)

    def create_post(self, post: Post) -> str:
        """Publish, and return the new id. After a `DoubtError`, try `find_post` first."""
        route = "POST", f"/v2/blog/{self.blog}/posts", _parts(npf.build(post))
        post_id = records.read_id(self._call(f"post to {self.blog}", route, creating=True))
        if not post_id:
            raise unclear("Tumblr's answer to a new post held no id.", creating=True)
        return post_id

    def edit_post(self, post_id: str, post: Post) -> None:
        """Replace the whole of a text post."""
        if post.picture or post.poll:
            raise UsageError(
                "Tumblr's API cannot be relied on to edit a picture or a poll. "
                "Delete the post and make a new one."
            )
        path = f"/v2/blog/{self.blog}/posts/{_segment(post_id)}"
        self._call(f"edit post {post_id}", ("PUT", path, _parts(npf.build(post))))

    def edit_text(self, post_id: str, post: Post) -> None:
        """Replace a post's text. Its picture and its poll are sent back as Tumblr holds them."""
        held = self.raw_post(post_id)
        if held is None:
            raise NotFoundError(f"Post {post_id} is not on {self.blog}. It may have been deleted.")
        body = npf.build_around(post, loose.items(loose.dig(held, "content")))
        path = f"/v2/blog/{self.blog}/posts/{_segment(post_id)}"
        self._call(f"edit post {post_id}", ("PUT", path, {"json": body}))

    def delete_post(self, post_id: str) -> None:
        route = self._routes.delete_post(blogname=self.blog, id=post_id)
        self._call(f"delete post {post_id}", route)

    def get_post(self, post_id: str) -> PublishedPost:
        """The post as Tumblr holds it, with its address and its poll."""
        posts = records.read_posts(self._posts(f"read post {post_id}", id=post_id))
        if not posts:
            raise NotFoundError(f"Post {post_id} is not on {self.blog}. It may have been deleted.")
        for post in posts:
            if post.id == post_id:
                return post
        raise records.unreadable(f"post {post_id}")

    def raw_post(self, post_id: str) -> object:
        """As Tumblr sent it, for finding out what its documentation leaves unsaid."""
        found = loose.items(loose.dig(self._posts(f"read post {post_id}", id=post_id), "posts"))
        return found[0] if found else None

    def has_post(self, post_id: str) -> bool:
        try:
            return bool(self.get_post(post_id))
        except NotFoundError:
            return False

    def recent_posts(self, offset: int = 0) -> list[PublishedPost]:
        return self.listing(offset).posts

    def listing(self, offset: int = 0) -> records.Listing:
        """Up to twenty posts, newest first, with a pinned one put back in its place in time."""
        response = self._posts(
            f"list the posts of {self.blog}", limit=POSTS_PER_PAGE, offset=offset
        )
        posts = records.read_posts(response)
        return records.Listing(
            sorted(posts, key=lambda post: (post.timestamp or 0, int(post.id)), reverse=True),
            loose.line(loose.dig(response, "blog", "uuid")),
            loose.whole(loose.dig(response, "total_posts")),
        )

    def find_post(
        self, *, tag: str | None = None, slug: str | None = None, since: float | None = None
    ) -> PublishedPost | None:
        """The post that has this tag or this slug, among the newest twenty.

        Given `since` (epoch seconds), the search goes on until the posts are older than that.
        The listing can lag, so None does not prove that a post just sent is absent.
        """
        is_wanted = _matcher(tag, slug)
        for page in range(MOST_PAGES_OF_POSTS):
            # Pages overlap by one, in case a pinned post took a place on the first.
            posts = self.recent_posts(offset=page * (POSTS_PER_PAGE - 1))
            if found := next(filter(is_wanted, posts), None):
                return found
            times = [post.timestamp for post in posts if post.timestamp and not post.pinned]
            # A short page is not taken for the end: a wrong "absent" means a turn posted twice.
            if since is None or not times or min(times) < since - CLOCK_MARGIN:
                return None
        raise records.unreadable("the end of the recent posts")

    def poll_results(self, post_id: str, poll: PublishedPoll) -> tuple[int, ...]:
        """Votes so far, in the order of `poll.answers`. The route is undocumented, and may go."""
        path = f"/v2/polls/{self.blog}/{_segment(post_id)}/{_segment(poll.id)}/results"
        response = self._call(f"read the poll in post {post_id}", ("GET", path, {}))
        return records.read_votes(response, poll)

    def user(self) -> User:
        """The account behind the credentials. `user().owns(client.blog)` checks ownership."""
        return records.read_user(self._call("read the account", self._routes.info()))

    def limits(self) -> dict[str, Limit]:
        """The account's daily allowances by kind, among them `posts` and `photos`."""
        route: Route = "GET", "/v2/user/limits", {}
        return records.read_limits(self._call("read the account's limits", route))

    def blog_info(self, blog: str | None = None) -> Blog:
        """Any blog, by name, @name, address or uuid. The default is the game's own."""
        name = self.blog if blog is None else blog_identifier(blog)
        response = self._call(f"look up the blog {name}", self._routes.blog_info(blogname=name))
        found = records.read_blog(loose.dig(response, "blog"))
        if not found.uuid:
            raise records.unreadable("the blog's uuid")
        return found

    def _posts(self, doing: str, **params: object) -> object:
        return self._call(doing, self._routes.posts(blogname=self.blog, npf="true", **params))

    def _call(self, doing: str, route: Route, creating: bool = False) -> object:
        method, path, parts = route
        answer = self._transport.send(self._signer, method, path, creating=creating, **parts)
        return unwrap(answer, doing, self._credentials, creating)


def _segment(text: str) -> str:
    return quote(text, safe="")


def _parts(upload: npf.Upload) -> dict[str, Any]:
    if upload.picture is None:
        return {"json": upload.body}
    picture = upload.picture
    filename = f"{npf.PICTURE_PART}.{picture.mime.removeprefix('image/')}"
    return {
        "files": [
            ("json", (None, json.dumps(upload.body), "application/json")),
            (npf.PICTURE_PART, (filename, picture.data, picture.mime)),
        ]
    }


def _matcher(tag: str | None, slug: str | None) -> Callable[[PublishedPost], bool]:
    """Compares a marker in the form in which it was sent, and in any case."""
    tag, slug = npf.clean_tag(tag or "").casefold(), npf.clean_slug(slug or "")
    if not tag and not slug:
        raise ValueError("A search needs a tag or a slug.")
    return lambda post: (
        tag in map(str.casefold, post.tags) or (bool(slug) and slug == post.slug.lower())
    )
