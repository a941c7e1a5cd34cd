"""What is saved. Times are epoch seconds. Any change here needs a migration."""

from typing import Any

from sqlalchemy import Double, LargeBinary
from sqlmodel import Field, SQLModel


def _time(default: float | None = None, index: bool = False) -> Any:
    return Field(default=default, sa_type=Double, index=index)


def _own_key() -> Any:
    """An integer key that we choose, so that PostgreSQL makes no sequence for it."""
    return Field(default=1, primary_key=True, sa_column_kwargs={"autoincrement": False})


class Setup(SQLModel, table=True):
    """One row: what `toader init` decided."""

    id: int = _own_key()
    uid: str  # tells this game's posts from those of any other on the blog
    blog: str
    blog_uuid: str | None = None
    server: str = ""  # the API's host, from when a turn is first posted
    displaced: str = ""  # the marker of another game's last post, which the operator has overruled
    campaign: str
    campaign_id: str
    seed: str  # as text, since it may be any size
    draw_key: str = Field(repr=False)
    paused: bool = False
    screened: bool = True  # false in an older game, until its players' wording has been checked


class Health(SQLModel, table=True):
    """One row: how the ticks have been going."""

    id: int = _own_key()
    ticked_at: float | None = _time()
    error: str = ""
    error_at: float | None = _time()
    failures: int = 0  # in a row
    failing_since: float | None = _time()
    retry_at: float | None = _time()
    halted: bool = False  # by a fault that the operator may have to cure
    alerted: bool = False


class Allowance(SQLModel, table=True):
    """What Tumblr last said of the hour's or the day's calls."""

    period: str = Field(primary_key=True)
    most: int
    remaining: int
    resets_at: float = _time(0)


class Polling(SQLModel, table=True):
    """One row: how far the open post's notes have been read."""

    id: int = _own_key()
    opened_at: float = _time(0)  # the schedule counts from here
    polled_at: float = _time(0)
    reads: int = 0
    sweep: int = 0  # the number of the latest read that set out to see every note
    cursor: str | None = None  # where it stopped; empty if it reached the oldest note
    depth: int = 0
    dead_ends: int = 0
    poll_counts: str = ""  # a native poll's, as JSON
    redraws: int = 0
    paced_until: float = _time(0)  # when the pages read so far will have been paid for in time


class Turn(SQLModel, table=True):
    """A turn that is `held` for review, `unsent` or `published`. Only the newest is unpublished."""

    number: int = _own_key()
    status: str
    played_at: float = _time(0)
    parent: int | None = None  # the turn whose state it started from
    plan: bytes | None = Field(default=None, sa_type=LargeBinary)  # None is a rewind
    checksum: str
    fingerprint: str  # of the campaign
    snapshot: bytes = Field(sa_type=LargeBinary)
    keyframe: int  # the turn whose snapshot this one is a difference from; itself if whole
    idle: int = 0  # turns in a row, up to this one, that nobody asked for
    winner: int | None = None  # a reply's id
    post: bytes = Field(sa_type=LargeBinary)  # with parsed actions in place of players' words
    # Only the newest turns keep this, so that they can be sent from any host.
    picture: bytes | None = Field(default=None, sa_type=LargeBinary)
    alerted: bool = False
    retold: bool = False  # its prose is the operator's

    # Set while a request may have created the post. After a miss, it is Tumblr's time of the first.
    sent_at: float | None = _time()
    misses: int = 0
    server_errors: int = 0
    post_id: str | None = None
    url: str = ""
    poll: str = ""
    published_at: float | None = _time()
    reposts: int = 0  # since the operator last stepped in
    # Whether `post` has lost wording that the blog still shows: an edit is `possible`, or `due`.
    amend: str = Field(default="", index=True)


class Reply(SQLModel, table=True):
    """A reply to the open post, and its reading. Its text is in `Words`, under the same key."""

    # The operator names replies by id, so an id must never come round again.
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: int | None = Field(default=None, primary_key=True)
    key: str = Field(unique=True)
    post_id: str
    blog_name: str
    blog_uuid: str
    timestamp: float = _time(0)
    is_reblog: bool = False
    # The read that last placed it, and how far down. They order replies made in the same second.
    read: int
    depth: int
    deleted: bool = False
    mark: str = ""  # rejected, redrawn, set aside or forgotten

    kind: str = ""  # empty until it is read
    overruled: bool = False  # the reading is the operator's, and is never made again
    plan: str = ""
    command: str = ""  # the plan's steps in words
    orders: str = ""  # and its standing orders, traits and question
    reason: str = ""
    possible: bool = True
    obvious: bool = True
    doubtful: bool = False


class Words(SQLModel, table=True):
    """Everything that players wrote is here and nowhere else: it expires, and is not backed up."""

    key: str = Field(primary_key=True)
    text: str = Field(repr=False)
    expires_at: float = _time(0, index=True)


class Credit(SQLModel, table=True):
    """A player whom a turn obeyed. `turns.moderation.authors` says what `rule` holds."""

    id: int | None = Field(default=None, primary_key=True)
    turn: int = Field(index=True)
    blog_name: str
    blog_uuid: str
    rule: str = Field(default="", index=True)


class Ban(SQLModel, table=True):
    id: int | None = Field(default=None, primary_key=True)
    blog_name: str
    blog_uuid: str | None = None  # learned when the blog is first seen; it outlasts a rename
    until: float | None = _time()


class WordFilter(SQLModel, table=True):
    word: str = Field(primary_key=True)


class Removal(SQLModel, table=True):
    """An order, a trait or a verb, by its digest, that this backer or everybody may not give."""

    rule: str = Field(primary_key=True)
    backer: str = Field(primary_key=True)


class Approval(SQLModel, table=True):
    """An order or a trait, by its digest, whose wording the operator has vouched for."""

    rule: str = Field(primary_key=True)


class Takedown(SQLModel, table=True):
    turn: int = _own_key()


class Forgotten(SQLModel, table=True):
    """The alias of a player who has been erased. Whatever only they backed is withdrawn."""

    backer: str = Field(primary_key=True)


class Waiting(SQLModel, table=True):
    """A reply whose order or trait needs approval. The wording is in `Words`."""

    __table_args__ = ({"sqlite_autoincrement": True},)

    id: int | None = Field(default=None, primary_key=True)
    key: str = Field(unique=True)  # the reply's
    blog_name: str
    blog_uuid: str
    decided: bool = False


class Directive(SQLModel, table=True):
    """A part of a plan that the operator adds to the next turn, and the line that discloses it."""

    id: int | None = Field(default=None, primary_key=True)
    plan: str
    notice: str
    turn: int | None = None  # the unpublished turn that has used it


class LogEntry(SQLModel, table=True):
    id: int | None = Field(default=None, primary_key=True)
    at: float = _time(0)
    action: str
    detail: str = ""


class Page(SQLModel, table=True):
    """A post outside the game that is edited in place. Turns link to the one named `rules`."""

    name: str = Field(primary_key=True)
    post_id: str
    url: str
