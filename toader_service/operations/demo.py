"""A game on the sandbox, in a folder of its own. It is the real service at another address."""

import shutil
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event

from filelock import FileLock, Timeout

from toader_service.campaigns.loader import DEFAULT
from toader_service.errors import ToaderError, UsageError
from toader_service.operations.creation import create_game
from toader_service.sandbox.server import Sandbox
from toader_service.settings.file import load_settings
from toader_service.settings.home import Home
from toader_service.store.store import open_store
from toader_service.turns import timing
from toader_service.turns.editions import current_edition
from toader_service.turns.game import Clock, Game, StoppedError, open_game
from toader_service.turns.intake import tickets
from toader_service.turns.tick import Outcome, tick

POLL_SECONDS = 2
_ALSO_COUNTED = {"vote": "vote", "adopted": "order", "question": "question"}
_SIGN = ".toader-demo"


class Demo:
    """Ticks the game, and is the `Pacer` that the sandbox's page asks about it."""

    def __init__(self, home: Home, url: str, seconds: int, clock: Clock) -> None:
        self.home, self.url = home, url
        self._overrides = {
            "schedule": seconds,
            "poll_every": POLL_SECONDS,
            "quiet_hours": None,
            "keep_backups": 0,
        }
        self._clock = clock
        self._due: float | None = None
        self._status = ""

    def seconds_left(self) -> float | None:
        return None if self._due is None else max(0.0, self._due - self._clock())

    def status(self) -> str:
        return self._status

    def next_turn(self) -> None:
        outcome = self.tick(now=True)
        if outcome.posted is None:
            raise ToaderError(outcome.message)

    def tick(self, now: bool = False, stop: Event | None = None) -> Outcome:
        settings = load_settings(self.home.settings_file).model_copy(update=self._overrides)
        with open_game(self.home, self._clock, settings=settings, stop=stop) as game:
            outcome = tick(game, now=now)
            coming = timing.turn_is_coming(game)
            self._due = timing.next_turn_at(game) if coming else None
            self._status = _count_replies(game) if coming else outcome.message
        return outcome

    def run(self, stop: Event) -> None:
        while not stop.wait(min(POLL_SECONDS, self.seconds_left() or POLL_SECONDS)):
            try:
                self.tick(stop=stop)
            except StoppedError:
                return
            except ToaderError as error:
                self._due, self._status = None, str(error)


def _count_replies(game: Game) -> str:
    """Says what became of every kind of reply, or a newcomer would think that theirs was lost."""
    counts = Counter(verdict for _, verdict in tickets.verdicts(game))
    parts = [f"{_so_many(counts['ticket'], 'ticket')} in the draw"]
    parts += (_so_many(counts[v], noun) for v, noun in _ALSO_COUNTED.items() if counts[v])
    if unused := sum(counts[verdict] for verdict in ("chatter", "grief", "impossible", "waiting")):
        parts.append(f"{unused} left out")
    return " · ".join(parts)


def _so_many(count: int, noun: str) -> str:
    return f"{count or 'No'} {noun}{'s' * (count != 1)}"


@contextmanager
def open_demo(
    folder: Path,
    port: int,
    seconds: int,
    campaign: str | None = None,
    seed: int | None = None,
    fresh: bool = False,
    clock: Clock = time.time,
) -> Iterator[Demo]:
    """Serves the blog with the opening, or the turn where it stopped, already on it."""
    campaign_id = current_edition(campaign).campaign.id if campaign else None
    with _claim(folder, fresh), Sandbox(folder / "sandbox", port=port, clock=clock) as sandbox:
        sandbox.lift_quotas()
        home = Home.apart(folder, sandbox.env())
        with open_store(home, clock(), create=True) as store:
            setup = store.setup if store.has_game else None
        if setup is None:
            create_game(home, sandbox.blog, campaign or DEFAULT, seed, clock())
        elif campaign_id not in (None, setup.campaign_id) or seed not in (None, int(setup.seed)):
            raise UsageError(
                f"The demo is part-way through {setup.campaign_id}, with seed {setup.seed}. "
                "Add --fresh to throw that away and start again."
            )
        demo = Demo(home, sandbox.url, seconds, clock)
        with open_game(home, clock) as game:
            game.store.polling.opened_at = clock()
            game.store.commit()
            unfinished = game.store.open_turn() is None or game.store.health.failures > 0
        demo.tick(now=unfinished)
        sandbox.pacer = demo
        yield demo


@contextmanager
def _claim(folder: Path, fresh: bool) -> Iterator[None]:
    """Only a folder that a demo made is ever used or emptied, and by one demo at a time."""
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / _SIGN).exists() and any(folder.iterdir()):
        raise UsageError(f"{folder} holds something other than a demo. Move it out of the way.")
    (folder / _SIGN).touch()
    lock = FileLock(folder / f"{_SIGN}.lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise UsageError(
            f"A demo is already running in {folder}, and has its port in use. Stop that one first."
        ) from None
    try:
        for path in folder.iterdir() if fresh else ():
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            elif not path.name.startswith(_SIGN):
                path.unlink()
        yield
    finally:
        lock.release()
