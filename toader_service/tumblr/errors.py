"""What can go wrong with Tumblr, sorted by what the caller should do next."""

from toader_service.errors import ToaderError, TryLaterError, UsageError

PICTURE_CODES = (8004, 8005, 8006)  # the day's media are spent, a bad format, a failed upload


class TumblrError(ToaderError):
    """`status` is the HTTP status and `code` is Tumblr's own, where the answer had them."""

    def __init__(
        self,
        message: str,
        *,
        status: int | None = None,
        code: int | None = None,
        wait: float | None = None,
    ) -> None:
        super().__init__(message)
        self.status = status
        self.code = code
        self.wait = wait


class UnavailableError(TumblrError, TryLaterError):
    """Try later, after `wait` seconds if that is known. No post was created."""


class RateLimitedError(UnavailableError):
    """Too many calls. Tumblr can say this while its counters still show room."""


class DailyLimitError(UnavailableError):
    """The account has used today's posts or images. Reading still works."""


class IncompleteReadError(UnavailableError):
    """The notes stopped leading anywhere before their end, so older replies may be unread."""


class DoubtError(TumblrError, TryLaterError):
    """A post may have been created. Look for it before sending it again.

    Deliberately not an `UnavailableError`, whose handlers are free to resend.
    """


class NotFoundError(TumblrError):
    """The API itself says that the blog or post does not exist."""


class CredentialsError(TumblrError, UsageError):
    """Tumblr did not accept the keys, or the signature's time."""


class RefusedError(TumblrError):
    """The same request will be refused again."""


def may_be_the_picture(error: TumblrError) -> bool:
    """Whether the same post might be taken with a smaller picture, or with none."""
    bare = error.status in (400, 413) and not error.code
    return bare or error.code in PICTURE_CODES
