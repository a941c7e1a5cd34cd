"""An open game: its folder, settings, database and clock, and Tumblr when it is needed."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from threading import Event
from typing import TYPE_CHECKING

from toader_service.errors import TryLaterError, UsageError
from toader_service.settings.durations import HOUR
from toader_service.settings.file import load_settings
from toader_service.settings.home import Home
from toader_service.settings.model import Settings
from toader_service.store import lock, words
from toader_service.store.store import PATIENCE, Store, open_store
from toader_service.store.tables import LogEntry
from toader_service.turns import address

if TYPE_CHECKING:
    from toader_service.engine.content.campaign import Campaign
    from toader_service.tumblr.client import TumblrClient
    from toader_service.turns.editions import Edition

Clock = Callable[[], float]


class StoppedError(TryLaterError):
    def __init__(self) -> None:
        super().__init__("Stopped when asked to. The next tick will carry on from here.")


@dataclass
class Game:
    home: Home
    settings: Settings
    store: Store
    clock: Clock = time.time
    stop: Event = field(default_factory=Event)
    connected: TumblrClient | None = None

    @property
    def blog(self) -> str:
        return self.settings.blog or self.store.setup.blog

    @cached_property
    def edition(self) -> Edition:
        from toader_service.turns.editions import current_edition

        name = self.settings.campaign or self.store.setup.campaign
        # A relative path starts from the game's folder, wherever the command was run.
        path = self.home.folder / name
        is_path = any(mark in name for mark in "/\\.")
        return current_edition(str(path) if is_path and path.exists() else name)

    @property
    def campaign(self) -> Campaign:
        return self.edition.campaign

    @property
    def tumblr(self) -> TumblrClient:
        if self.connected is None:
            from toader_service.tumblr.client import TumblrClient

            url = self.home.env.tumblr_api_url
            with ExitStack() as unless_kept:
                client = TumblrClient(self.home.credentials(), self.blog, url)
                address.require_same_address(self, unless_kept.enter_context(client))
                unless_kept.pop_all()
            self.connected = client
        return self.connected

    def true_time(self) -> float:
        """By our clock, unless Tumblr has just given a time that is far from it."""
        now, theirs = self.clock(), self.connected and self.connected.server_date
        return theirs.timestamp() if theirs and abs(theirs.timestamp() - now) > HOUR else now

    def marker(self, number: int) -> str:
        """The tag and slug by which this turn's post can be found."""
        return f"toader-{self.store.setup.uid}-{number}"

    def moment(self, seconds: float | None) -> datetime | None:
        """In the game's time zone."""
        if seconds is None:
            return None
        # A reply's time comes from outside, and may be absurd.
        return datetime.fromtimestamp(min(max(seconds, 0), 2.0**37), self.settings.time_zone)

    def note(self, action: str, detail: str = "") -> None:
        """Adds to the operator's log. Blogs are written «so», and players' words never."""
        self.store.session.add(LogEntry(at=self.clock(), action=action, detail=detail))

    def screen_if_old(self) -> None:
        """It needs the lock."""
        if not self.store.setup.screened:
            from toader_service.turns.moderation.upgrade import screen_old_game

            screen_old_game(self)

    def stop_if_asked(self) -> None:
        if self.stop.is_set():
            raise StoppedError


@contextmanager
def open_game(
    home: Home,
    clock: Clock = time.time,
    *,
    patience: float | None = PATIENCE,
    settings: Settings | None = None,
    stop: Event | None = None,
    rehearse: bool = False,
) -> Iterator[Game]:
    """Holds the game's lock, unless `patience` is None. A rehearsal saves nothing."""
    with open_store(home, clock(), patience=patience, stop=stop) as store:
        store.rehearsing = rehearse
        if patience is not None:
            # First of all, so that not even a broken settings file keeps old words about.
            words.expire(store, clock())
            store.commit()
        settings = settings or load_settings(home.settings_file)
        game = Game(home, settings, store, clock, stop or Event())
        try:
            _upgrade(game)
            yield game
        finally:
            if game.connected:
                game.connected.close()


def _upgrade(game: Game) -> None:
    """A broken campaign puts it off, so that the operator can still pause. A tick insists."""
    store = game.store
    if store.setup.screened:
        return
    with ExitStack() as stack:
        if not store.locked:
            store.session.rollback()
            stack.enter_context(lock.hold(store.connection, PATIENCE))
        try:
            game.screen_if_old()
        except UsageError:
            store.session.rollback()
