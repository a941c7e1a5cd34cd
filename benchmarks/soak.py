"""Plays one game twice, once through faults and SIGKILLs: `python -m benchmarks.soak`.

It exits with 1 unless every turn was posted once and in order, every reply was read, and the two
games are the same.
"""

import argparse
import logging
import shutil
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from difflib import ndiff
from itertools import zip_longest
from multiprocessing import get_context
from pathlib import Path

from benchmarks.soaking import crowd
from benchmarks.soaking.session import START, Record, Session
from toader_service.campaigns.games import opening_world
from toader_service.crowd.reader import Reader
from toader_service.operations.creation import create_game
from toader_service.settings.home import Home
from toader_service.turns.game import open_game

SETTINGS = "model = false\nanimation = false\n"


def soak(folder: Path, turns: int, seed: int, campaign: str = "antechamber") -> list[Record]:
    """The fair game and the foul. They start as copies."""
    home = Home.apart(folder / "fair", {})
    create_game(home, "toader", campaign, seed, START)
    home.settings_file.write_text(SETTINGS)
    with open_game(home) as game:
        game.store.setup.draw_key = f"soak {seed}"
        game.store.commit()
        # This loads what the reader loads on demand, which each fork would otherwise load again.
        reader = Reader(opening_world(game.campaign), use_model=False)
        reader.read_all((*crowd.COMMANDS, *crowd.ASIDES))
    shutil.copytree(home.folder, folder / "foul")
    with ProcessPoolExecutor(2, get_context("fork")) as pool:
        games = [pool.submit(play, folder / name, turns, seed) for name in ("fair", "foul")]
        return [game.result() for game in games]


def play(folder: Path, turns: int, seed: int) -> Record:
    logging.disable(logging.WARNING)
    return Session(folder, seed, foul=folder.name == "foul").play(turns)


def problems(fair: Record, foul: Record, turns: int) -> list[str]:
    posted = Counter(number for number, _ in foul.posts)
    found = {
        "wedged after turn": [len(foul.checksums)] * foul.wedged,
        "posted twice": [number for number, count in posted.items() if count > 1],
        "never posted": [number for number in range(1, turns + 1) if not posted[number]],
        "out of order": [] if list(posted) == sorted(posted) else list(posted),
        "replies lost": list((foul.said - foul.heard).elements()),
        "replies counted too often": list((foul.heard - foul.said).elements()),
        "states that differ": _differences(fair.checksums, foul.checksums),
        "posts that differ": _differences(fair.posts, foul.posts),
        "lines that differ": [
            line
            for (_, one), (_, other) in zip(fair.posts, foul.posts, strict=False)
            for line in ndiff(one.splitlines(), other.splitlines())
            if line[0] in "+-"
        ],
    }
    return [f"{name}: {cases[:10]}" for name, cases in found.items() if cases]


def _differences(fair: list, foul: list) -> list[int]:
    return [place for place, (a, b) in enumerate(zip_longest(fair, foul), 1) if a != b]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--campaign", default="antechamber")
    options, began = parser.parse_args(), time.monotonic()
    with tempfile.TemporaryDirectory(prefix="toader-soak-") as folder:
        fair, foul = soak(Path(folder), options.turns, options.seed, options.campaign)
    for title, counts in (("Killed", foul.kills), ("Fault switched on", foul.faults)):
        print(f"| {title} | Times |\n|---|--:|")
        print(*(f"| {name} | {count:,} |" for name, count in sorted(counts.items())), "", sep="\n")
    print(
        f"{len(foul.posts):,} posts and {foul.heard.total():,} of {foul.said.total():,} replies in "
        f"{foul.ticks:,} ticks over {foul.days:,.0f} simulated days, with {foul.faults.total():,} "
        f"faults, and {foul.kills.total():,} SIGKILLs at {len(foul.kills)} steps. "
        f"It took {time.monotonic() - began:,.0f} s."
    )
    found = problems(fair, foul, options.turns)
    print(*found or ["No duplicate, no gap, no lost reply, and the same game."], sep="\n")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main())
