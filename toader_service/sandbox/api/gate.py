"""What every API call passes through: the count, the faults, the signature and the quota."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Literal

from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from toader_service.sandbox.api import answers
from toader_service.sandbox.api.answers import Refusal
from toader_service.sandbox.blogs import Blog
from toader_service.sandbox.database import row_id
from toader_service.sandbox.posts import Post
from toader_service.sandbox.world import World

# What a caller must show: the consumer key, a user's signature, or what the handshake asks for.
Level = Literal["key", "user", "handshake"]

REFUSING_FAULTS: dict[str, Callable[[], Refusal]] = {
    "outage": partial(answers.error, 503),
    "html_403": partial(answers.html_error, 403),
    "html_404": partial(answers.html_error, 404),
    "rate_limit": answers.rate_limit,
    "quota_spent": answers.quota_spent,
    "unauthorised": answers.unauthorised,
    "create_500": partial(answers.error, 500),
    "create_503": partial(answers.error, 503),
    "create_400": partial(answers.error, 400),
    "create_404": partial(answers.error, 404),
    "edit_400": partial(answers.error, 400),
    "daily_post_limit": answers.post_limit,
    "daily_media_limit": answers.media_limit,
    "poll_route_gone": partial(answers.error, 404),
}
# These strike only a post that brings a picture.
PICTURE_FAULTS: dict[str, Callable[[], Refusal]] = {
    "picture_400": partial(answers.error, 400),
    "picture_8004": answers.media_limit,
    "picture_8005": partial(answers.error, 400, 8005, "Sorry, we don't support this media format."),
    "picture_8006": partial(answers.error, 500, 8006, "Upload failed."),
}
STALL_SECONDS = 60


@dataclass(frozen=True)
class Part:
    name: str
    data: bytes
    is_file: bool = False
    media_type: str = ""


@dataclass(frozen=True)
class Call:
    world: World
    request: Request
    body: bytes
    parts: list[Part] = field(default_factory=list)

    def number(self, name: str) -> int | None:
        """A whole number from the query. Guessed: any other text is a bad request."""
        text = self.request.query_params.get(name)
        if text is None:
            return None
        if text != "0" and not row_id(text):
            raise answers.error(400)
        return row_id(text)

    def blog(self) -> Blog:
        blog = self.world.blogs.find(self.request.path_params["blog"])
        if blog is None:
            raise answers.error(404)
        return blog

    def own_blog(self) -> Blog:
        """Guessed: writing to someone else's blog is forbidden rather than not found."""
        blog = self.blog()
        if blog != self.world.blogs.own:
            raise answers.error(403)
        return blog

    def post(self, post_id: str, blog: Blog) -> Post:
        post = self.world.posts.get(post_id)
        if post is None or post.blog != blog.uuid:
            raise answers.error(404)
        return post


Handler = Callable[[Call], Response]


def route(name: str, methods: str, path: str, level: Level, handler: Handler) -> Route:
    async def endpoint(request: Request) -> Response:
        world: World = request.app.state.world
        call = Call(world, request, await request.body(), await _parts(request))
        try:
            with world.transaction():
                _admit(call, name, level)
                response = handler(call)
        except Refusal as refusal:
            response = refusal.response
        return await _deliver(call, name, response)

    return Route(path, endpoint, methods=methods.split(), name=name)


async def _parts(request: Request) -> list[Part]:
    """The parts of a multipart body, in order; none if it is anything else, or is broken."""
    if not request.headers.get("content-type", "").startswith("multipart/form-data"):
        return []
    try:
        async with request.form(max_part_size=len(await request.body())) as form:
            return [
                Part(name, await value.read(), True, value.content_type or "")
                if isinstance(value, UploadFile)
                else Part(name, value.encode())
                for name, value in form.multi_items()
            ]
    except (HTTPException, ValueError):
        return []


def _admit(call: Call, name: str, level: Level) -> None:
    world = call.world
    world.calls[name] += 1
    if not call.request.headers.get("user-agent"):
        # Guessed: the header is mandatory, but the answer to its absence is not documented.
        raise answers.html_error(403)
    if level != "handshake":
        if not _authorised(call, level):
            raise answers.unauthorised()
        if not world.quotas.spend_call(world.clock()):
            raise answers.rate_limit()
        if world.quotas.is_too_fast(world.clock()) and world.faults.strikes("minute_limit", name):
            raise answers.rate_limit()
    with_picture = any(part.is_file for part in call.parts)
    for fault, refusal in (REFUSING_FAULTS | (PICTURE_FAULTS if with_picture else {})).items():
        if world.faults.strikes(fault, name):
            raise refusal()


def _authorised(call: Call, level: Level) -> bool:
    keys, request = call.world.keys, call.request
    if "authorization" not in request.headers:
        return level == "key" and request.query_params.get("api_key") == keys.consumer_key
    secrets = {keys.token: keys.token_secret} | ({"": ""} if level == "key" else {})
    return call.world.verifier.verify(request, call.body, secrets) is not None


async def _deliver(call: Call, name: str, response: Response) -> Response:
    """Send the answer, unless a fault loses it after the work has been done."""
    world, created = call.world, response.status_code == 201
    with world.transaction():
        for header, value in world.quotas.headers(world.clock()).items():
            response.headers.setdefault(header, value)
        stall = world.faults.strikes("stall", name)
        if created and world.faults.strikes("create_then_504", name):
            response = answers.html_error(504).response
            created = False
        drop = created and world.faults.strikes("create_then_drop", name)
    if stall:
        await _hold(call, STALL_SECONDS if stall.seconds is None else stall.seconds)
    if drop:
        call.request.app.state.hang_up(call.request.scope["client"])
        await _hold(call, 1)
    return response


async def _hold(call: Call, seconds: float) -> None:
    """Wait in real time, or until the caller has gone or the sandbox is stopping."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline and not call.world.closing:
        if await call.request.is_disconnected():
            return
        await asyncio.sleep(0.02)
