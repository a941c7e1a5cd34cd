"""The sandbox's own blog and its players' blogs: a name that may change, a uuid that does not."""

import base64
import hashlib
import itertools
import re
import secrets
import sqlite3
from dataclasses import dataclass

from toader_service.errors import UsageError


@dataclass(frozen=True)
class Blog:
    uuid: str
    name: str


def blog_name(typed: str) -> str:
    """Turn what someone typed, such as "@Old Tom", into a blog's name."""
    name = "-".join(typed.strip().removeprefix("@").lower().removesuffix(".tumblr.com").split())
    if not re.fullmatch(r"[a-z0-9_-]{1,32}", name):
        raise UsageError(
            f"{typed[:40]!r} cannot be a blog's name. Use 1 to 32 letters (a-z), digits or hyphens."
        )
    return name


class Blogs:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    @property
    def own(self) -> Blog:
        return Blog(*self._db.execute("SELECT uuid, name FROM blogs WHERE own = 1").fetchone())

    def claim(self, name: str) -> None:
        """Make `name` the signed-in user's blog. One kept under another name is renamed."""
        kept = self._db.execute("SELECT name FROM blogs WHERE own = 1").fetchone()
        if kept:
            self.rename(kept["name"], name)
        else:
            # No two sandboxes are the same blog, so that a game can tell them apart.
            made = [_uuid(secrets.token_hex()), name]
            self._db.execute("INSERT INTO blogs (uuid, name, own) VALUES (?, ?, 1)", made)

    def find(self, identifier: str) -> Blog | None:
        """Look a blog up by name, host name or uuid."""
        row = self._db.execute(
            "SELECT uuid, name FROM blogs WHERE uuid = ? OR name = ?",
            [identifier, identifier.lower().removesuffix(".tumblr.com")],
        ).fetchone()
        return Blog(*row) if row else None

    def named(self, typed: str) -> Blog:
        """The blog of that name, which is made on first use."""
        name = blog_name(typed)
        if blog := self.find(name):
            return blog
        # The uuid comes from the name so that runs repeat; a name freed by a rename gets a new one.
        uuids = (_uuid(f"{name} {attempt}") for attempt in itertools.count())
        uuid = next(uuid for uuid in uuids if not self.find(uuid))
        self._db.execute("INSERT INTO blogs (uuid, name) VALUES (?, ?)", [uuid, name])
        return Blog(uuid, name)

    def rename(self, old: str, new: str) -> None:
        blog, name = self.find(blog_name(old)), blog_name(new)
        if blog is None:
            raise UsageError(f"No blog is called {old!r}. A blog exists once it has replied.")
        if self.find(name) not in (None, blog):
            raise UsageError(f"Another blog is already called {name!r}. Choose another name.")
        self._db.execute("UPDATE blogs SET name = ? WHERE uuid = ?", [name, blog.uuid])


def _uuid(seed: str) -> str:
    return "t:" + base64.urlsafe_b64encode(hashlib.sha256(seed.encode()).digest()).decode()[:22]
