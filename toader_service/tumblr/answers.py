"""An HTTP answer from Tumblr, and the error that it amounts to."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from toader_service.tumblr import loose
from toader_service.tumblr.credentials import Credentials
from toader_service.tumblr.errors import (
    CredentialsError,
    DailyLimitError,
    DoubtError,
    NotFoundError,
    RateLimitedError,
    RefusedError,
    TumblrError,
    UnavailableError,
)

DAILY_LIMIT_CODES = (8023, 8004)
UPLOAD_FAILED = 8006
HIDDEN_BLOG_CODES = (4012, 4013)
LONGEST_WAIT = 86_400
LOOK_FIRST = "The post may have gone through, so it must be looked for before it is sent again."
CHECK_KEYS = (
    "Check the four keys, or run `toader auth` again. "
    "Check this computer's clock too: a signature with the wrong time is refused."
)
_CURES = {
    8001: "Tumblr found the post malformed. Please report this as a bug in TOADER.",
    8005: "Tumblr would not take the picture's format. Please report this as a bug in TOADER.",
    8022: "The blog's queue is full. Empty it on Tumblr.",
}


@dataclass(frozen=True, slots=True)
class Window:
    """Calls allowed in an hour or a day. `reset_in` is in seconds from the answer."""

    limit: int
    remaining: int
    reset_in: int


@dataclass(frozen=True, slots=True)
class Quota:
    hour: Window | None = None
    day: Window | None = None

    @property
    def remaining(self) -> int | None:
        """Calls left in the tighter window."""
        return min((w.remaining for w in (self.hour, self.day) if w), default=None)

    @property
    def wait(self) -> int | None:
        """Seconds until every spent window has reset, or None if neither is spent."""
        spent = [w.reset_in for w in (self.hour, self.day) if w and not w.remaining]
        return max(spent, default=None)


@dataclass(frozen=True, slots=True, repr=False)
class Answer:
    """Header names are in lower case."""

    status: int
    headers: Mapping[str, str]
    body: bytes

    @property
    def quota(self) -> Quota:
        return Quota(self._window("perhour"), self._window("perday"))

    @property
    def date(self) -> datetime | None:
        return _date(self.headers.get("date", ""))

    @property
    def wait(self) -> int | None:
        retry_after = self.headers.get("retry-after", "")
        asked = loose.whole(retry_after)
        if until := _date(retry_after):
            asked = int((until - (self.date or datetime.now(UTC))).total_seconds())
        wait = max(asked or 0, self.quota.wait or 0)
        return min(wait, LONGEST_WAIT) or None

    def json(self) -> object:
        try:
            return json.loads(self.body.decode("utf-8-sig", "replace"))
        except (ValueError, RecursionError):
            return None

    def _window(self, name: str) -> Window | None:
        def header(part: str) -> str:
            return self.headers.get(f"x-ratelimit-{name}-{part}", "")

        limit, reset = loose.whole(header("limit")), loose.whole(header("reset"))
        remaining = 0 if header("remaining").startswith("-") else loose.whole(header("remaining"))
        if limit is None or remaining is None or reset is None:
            return None
        return Window(limit, remaining, min(reset, LONGEST_WAIT))


def _date(header: str) -> datetime | None:
    try:
        date = parsedate_to_datetime(header)
    except (ValueError, OverflowError):
        return None
    return date if date.tzinfo else date.replace(tzinfo=UTC)


def unclear(cause: str, creating: bool, status: int | None = None) -> TumblrError:
    """The error for a request that was sent, but got no usable answer."""
    if creating:
        return DoubtError(f"{cause} {LOOK_FIRST}", status=status)
    return UnavailableError(f"{cause} Try again later.", status=status)


def unwrap(answer: Answer, doing: str, credentials: Credentials, creating: bool = False) -> object:
    """The `response` inside a good answer. Any other answer raises its error."""
    body = answer.json()
    status = answer.status
    if 200 <= status < 300:
        status = loose.whole(loose.dig(body, "meta", "status")) or status
    if 200 <= status < 300:
        if isinstance(body, dict) and "response" in body:
            return body["response"]
        raise unclear(f"Could not {doing}: Tumblr's answer was unreadable.", creating, status)

    code, detail = _complaint(body)
    facts = f"HTTP {status}" + (f", code {code}" if code else "")
    if detail:
        facts += f": {credentials.hide_in(detail)[:200]}"
    from_api = any(loose.dig(body, key) for key in ("meta", "errors", "error"))
    kind, advice = _diagnose(status, code, from_api, creating)
    raise kind(f"Could not {doing} ({facts}). {advice}", status=status, code=code, wait=answer.wait)


def _complaint(body: object) -> tuple[int | None, str]:
    """Tumblr's code and words, from whichever of its error shapes this is."""
    entries = [
        *loose.items(loose.dig(body, "errors")),
        *loose.items(loose.dig(body, "response", "errors")),
    ]
    coded = {code: entry for entry in entries if (code := loose.whole(loose.dig(entry, "code")))}
    code = next((code for code in (*DAILY_LIMIT_CODES, *coded) if code in coded), None)
    # Without a code, `detail` is a filler phrase that changes from call to call.
    entry = coded[code] if code else None
    words = [
        *(loose.dig(entry, key) for key in ("detail", "message", "title")),
        *entries,
        loose.dig(body, "response", "error"),
        loose.dig(body, "error_description"),
        loose.dig(body, "error"),
        loose.dig(body, "meta", "msg"),
    ]
    return code, next(filter(None, map(loose.line, words)), "")


def _diagnose(
    status: int, code: int | None, from_api: bool, creating: bool
) -> tuple[type[TumblrError], str]:
    if code == UPLOAD_FAILED:
        return UnavailableError, "Tumblr could not take the picture. Try again later."
    if status >= 500 or status == 408:
        if creating:
            return DoubtError, LOOK_FIRST
        return UnavailableError, "Tumblr is having trouble. Try again later."
    if code in DAILY_LIMIT_CODES:
        return DailyLimitError, (
            "The account has reached Tumblr's daily limit of posts or images, which its blogs "
            "share. Try again after midnight US Eastern time."
        )
    if status == 429:
        return RateLimitedError, "Tumblr's rate limit was reached. Try again later."
    if status < 400:
        return UnavailableError, (
            "The answer was a redirect, which is never followed. If it lasts, check TUMBLR_API_URL."
        )
    if not from_api:
        # A web page comes from something in front of the API, so even its 404 proves nothing.
        return UnavailableError, (
            "The answer was a web page, not the API's. "
            "Try again later; if it lasts, check TUMBLR_API_URL."
        )
    if status == 401:
        return CredentialsError, f"Tumblr did not accept the credentials. {CHECK_KEYS}"
    if code in HIDDEN_BLOG_CODES:
        return RefusedError, "The blog is hidden or has a password. Make it public on Tumblr."
    if status == 404:
        return NotFoundError, "Check the blog's name, and that the post has not been deleted."
    return RefusedError, _CURES.get(
        code or 0, "Tumblr refused. Run `toader doctor` to check that this account may post there."
    )
