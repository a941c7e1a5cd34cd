"""One long game on its own sandbox and simulated clock, in fair weather or in foul."""

import re
import shutil
import sqlite3
import sys
from collections import Counter
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from benchmarks.soaking import crowd
from benchmarks.soaking.kills import run_doomed
from toader_service.errors import ToaderError
from toader_service.operations.pausing import resume
from toader_service.sandbox.server import Sandbox
from toader_service.settings.durations import DAY, HOUR, MINUTE
from toader_service.settings.home import Home
from toader_service.turns.game import open_game
from toader_service.turns.publishing import delivery
from toader_service.turns.tick import tick

START = 1_800_000_000.0
MOST_TICKS_A_TURN = 200
# In these turns every tick is doomed, and dies a step further on. Those before warm the process.
THOROUGH = range(3, 7)
ANY_ROUTE = ("outage", "html_403", "html_404", "rate_limit", "quota_spent", "unauthorised")
FAULTS = (
    *ANY_ROUTE,
    *("create_then_504", "create_then_drop") * 3,
    *("create_400", "create_500", "create_503", "daily_post_limit", "daily_media_limit"),
    *("pinned_post", "notes_page_fails", "repeated_reply", "same_second", "repeating_cursor"),
    *("stuck_cursor", "empty_notes", "create_404"),
    *("picture_400", "picture_8004", "picture_8005", "picture_8006"),
)
# Replies are deleted as their turn closes, so the database itself keeps a tally of them.
WITNESS = """
CREATE TABLE witnessed (blog TEXT, timestamp REAL);
CREATE TRIGGER witness BEFORE DELETE ON reply WHEN old.kind != '' AND NOT old.deleted BEGIN
    INSERT INTO witnessed VALUES (old.blog_name, old.timestamp);
END;
"""


@dataclass
class Record:
    posts: list[tuple[int, str]] = field(default_factory=list)  # number and text, oldest first
    checksums: list[str] = field(default_factory=list)
    said: Counter[str] = field(default_factory=Counter)  # replies, by blog
    heard: Counter[str] = field(default_factory=Counter)
    kills: Counter[str] = field(default_factory=Counter)
    faults: Counter[str] = field(default_factory=Counter)
    ticks: int = 0
    days: float = 0
    wedged: bool = False


class WedgedError(Exception):
    pass


class Session:
    def __init__(self, folder: Path, seed: int, foul: bool) -> None:
        self.seed, self.foul, self.dice = seed, foul, Random(f"{seed} weather")
        self.now, self.skew = START, 0.0  # the host's clock is `skew` ahead of Tumblr's
        self.folder, self.record = folder, Record()
        self.turn = self._copied_at = 0
        self.sandbox = Sandbox(folder / "sandbox", clock=lambda: self.now)

    def play(self, turns: int) -> Record:
        """The folder holds a new game."""
        record = self.record
        with self.sandbox, closing(sqlite3.connect(self.folder / "toader.db")) as database:
            database.executescript(WITNESS)
            self.home = Home.apart(self.folder, self.sandbox.env())
            self.sandbox.set_page_sizes([4, 3, 6])
            try:
                self._play(turns)
            except WedgedError:
                record.wedged = True
            record.posts = [self._read(post) for post in reversed(self.sandbox.posts("gameplay"))]
            rows = database.execute("SELECT checksum FROM turn ORDER BY number")
            record.checksums = [checksum for (checksum,) in rows]
            record.heard.update(blog for (blog,) in database.execute("SELECT blog FROM witnessed"))
        record.days = (self.now - START) / DAY
        return record

    def _play(self, turns: int) -> None:
        for number in range(1, turns):
            self._tick_until_posted(number)
            self._hear_the_crowd(number)
            self._tick_an_old_copy()
            self._make_trouble()
            self.now += HOUR
            if number % 100 == 0:
                print(f"{self.folder.name}: turn {number:,}", file=sys.stderr)
        self._tick_until_posted(turns)
        # The last turn may still be in doubt. One more tick settles that, and plays nothing.
        self.foul = False
        self.sandbox.clear_faults()
        self.sandbox.lift_quotas()
        with open_game(self.home, self._clock) as game:
            game.store.polling.opened_at = self._clock()
            resume(game)
            tick(game)

    def _hear_the_crowd(self, number: int) -> None:
        """Half reply before a routine poll, and half after it."""
        sandbox = self.sandbox
        # In both games, since a post that is put up again loses its players' wording.
        if Random(f"{self.seed} deletion {number}").random() < 0.03:
            self.record.faults["deleted post"] += 1
            self._settle_doubt()
            sandbox.delete_post()
            self._tick_until_posted(number)
        replies = crowd.replies(self.seed, number)
        sandbox.reply_many(replies[: len(replies) // 2])
        ghost = self._befalls("deleted reply", 0.2) and sandbox.reply(
            "ghost", "you are now a ghost"
        )
        if self._befalls("late_reply", 0.1):
            sandbox.fault("late_reply", 1)
        self.now += 5 * MINUTE
        self._tick()
        # A reply that Tumblr still hides at the draw cannot be told from a deleted one.
        sandbox.clear_faults("late_reply")
        if ghost:
            sandbox.delete_reply(ghost)
        sandbox.reply_many(replies[len(replies) // 2 :])
        self.record.said.update(blog for blog, _ in replies)

    def _settle_doubt(self) -> None:
        """A post that is deleted before the game has seen it is sent again, words and all."""
        self.sandbox.clear_faults()
        self.sandbox.lift_quotas()
        with open_game(self.home, self._clock) as game:
            if (turn := game.store.newest_turn()) and turn.sent_at is not None:
                delivery.settle_doubt(game, turn, now=True)

    def _tick_an_old_copy(self) -> None:
        """Now and then the database is copied, and some turns later the copy is ticked."""
        copy = self.folder / "copy"
        if not self._copied_at and self._befalls("copy made", 0.1):
            copy.mkdir(exist_ok=True)
            for name in ("toader.db", "toader.toml"):
                shutil.copy(self.folder / name, copy)
            self._copied_at = self.turn
        # Two turns on, since nothing can be known of one that the listing lags on.
        elif self._copied_at and self.turn >= self._copied_at + 2:
            self.record.faults["old copy ticked"] += 1
            home, self._copied_at = Home.apart(copy, self.sandbox.env()), 0
            with suppress(ToaderError), open_game(home, self._clock) as game:
                tick(game, now=True)

    def _make_trouble(self) -> None:
        sandbox, dice = self.sandbox, self.dice
        sandbox.clear_faults()
        sandbox.set_quotas(hourly=dice.randint(6, 9) if self._befalls("low quota", 0.04) else 1000)
        for name in dice.sample(FAULTS, dice.choice((0, 0, 1, 1, 2))):
            route = dice.choice((None, "notes", "create", "posts")) if name in ANY_ROUTE else None
            if self._befalls(name, 1):
                # A refusal that strikes only once or twice would cost no more than the picture.
                times = dice.randint(1, 6 if name in ("create_400", "daily_media_limit") else 2)
                sandbox.fault(name, times, route=route)
        if self._befalls("listing_lags", 0.4):
            sandbox.fault("listing_lags", seconds=dice.uniform(0, 9 * MINUTE))

    def _tick_until_posted(self, number: int) -> None:
        self.turn = number
        for _ in range(MOST_TICKS_A_TURN):
            if self._befalls("clock jump", 0.02):
                # A jump of days would rightly expire the players' words, and so reword the post.
                self.skew = self.dice.choice((0, 1, -1)) * self.dice.uniform(0, 12 * HOUR)
            self._tick()
            if any(self._read(post)[0] >= number for post in self.sandbox.posts("gameplay", 1)):
                return
            self.now += self.dice.choice((1, 2, 2, 5, 20, 60)) * MINUTE
        raise WedgedError

    def _tick(self) -> None:
        self.record.ticks += 1
        thorough = self.turn in THOROUGH
        if self.foul and self.turn >= THOROUGH.start and (thorough or self.dice.random() < 0.3):
            run_doomed(self._step, self.record.kills, self.dice, 0 if thorough else 1 / 20)
        else:
            self._step()

    def _step(self) -> None:
        """Cron's tick. No operator ever steps in."""
        with suppress(ToaderError), open_game(self.home, self._clock, patience=0) as game:
            tick(game)

    def _clock(self) -> float:
        return self.now + self.skew

    def _befalls(self, name: str, chance: float) -> bool:
        befalls = self.foul and self.dice.random() < chance
        self.record.faults.update([name] if befalls else [])
        return befalls

    @staticmethod
    def _read(post: dict) -> tuple[int, str]:
        number = next(int(tag[5:]) for tag in post["tags"] if re.fullmatch(r"turn \d+", tag))
        texts = (block.get("text") or block.get("alt_text", "") for block in post["content"])
        # The link is left out when Tumblr would not give the last post's address.
        return number, "\n".join(text for text in texts if text != "last turn")
