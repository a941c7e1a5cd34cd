"""A game on its own sandbox, and what a cold process costs there."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from toader_service.operations.creation import create_game
from toader_service.sandbox.server import Sandbox
from toader_service.settings.home import Home

TOADER = str(Path(sys.executable).with_name("toader"))
FLOOR = str(Path(__file__).parents[1] / "floor.py")


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float
    megabytes: float
    log: str


@dataclass
class Bench:
    sandbox: Sandbox
    home: Home

    def toader(self, *arguments: str, **env: str) -> Cost:
        return self._run([TOADER, *arguments], env)

    def floor(self) -> Cost:
        database = str(self.home.folder / "floor.db")
        return self._run([sys.executable, FLOOR, self.newest()["id"], database], {})

    def newest(self) -> dict:
        return self.sandbox.posts("gameplay", 1)[0]

    def reply(self, texts: Sequence[str]) -> None:
        self.sandbox.reply_many((f"blog-{n}", text) for n, text in enumerate(texts))

    def turn(self, **env: str) -> Cost:
        """A tick that must make exactly one post."""
        before = self.sandbox.calls("create"), self.newest()["id"]
        cost = self.toader("tick", "--now", **env)
        if self.sandbox.calls("create") != before[0] + 1 or self.newest()["id"] == before[1]:
            raise SystemExit(f"The tick did not post one turn:\n{cost.log}")
        return cost

    def _run(self, command: list[str], more: dict[str, str]) -> Cost:
        own = {"TOADER_HOME": str(self.home.folder), "TOADER_DATABASE_URL": ""}
        env = {**os.environ, **self.sandbox.env(), **own, **more}
        # An installed package has its bytecode, as the floor's libraries do.
        env.pop("PYTHONDONTWRITEBYTECODE", None)
        began = time.perf_counter()
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen(command, env=env, text=True, **pipes) as process:
            log = process.stdout.read()
            _, process.returncode, usage = os.wait4(process.pid, 0)
        if process.returncode:
            raise SystemExit(f"{' '.join(command)} failed:\n{log}")
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
        return Cost(time.perf_counter() - began, usage.ru_utime + usage.ru_stime, peak, log)


@contextmanager
def open_bench(campaign: str, settings: str = "", opened: bool = True) -> Iterator[Bench]:
    with tempfile.TemporaryDirectory() as folder, Sandbox(Path(folder, "sandbox")) as sandbox:
        sandbox.lift_quotas()
        bench = Bench(sandbox, Home.apart(Path(folder, "home"), sandbox.env()))
        create_game(bench.home, sandbox.blog, campaign, 1, time.time())
        bench.home.settings_file.write_text(settings)
        if opened:
            bench.toader("tick")
        yield bench
