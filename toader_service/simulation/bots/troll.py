"""One blog that gives no commands, and keeps inventing orders to ruin everybody else's game."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from toader_service.engine.dice import Stream
from toader_service.simulation.view import View

REPLIES_A_POST = 2


@cache
def _phrases() -> dict[str, list[str]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


class Troll:
    def __init__(self, seed: int) -> None:
        self._dice = Stream(seed, "troll")
        self._foes = ["enemies"]

    def replies(self, view: View) -> list[str]:
        self._foes = [*self._foes[-4:], *(foe.name for foe in view.threats)]
        gear = [thing.name for thing in view.in_use + view.pack] or ["your weapon"]
        choices: dict[str, Sequence[str]] = {
            **_phrases(),
            "thing": [*(thing.name for thing in view.around), *gear],
            "gear": gear,
            "ally": [ally.name for ally in view.allies] or ["allies"],
            "foe": self._foes,
            "place": view.visited,
        }
        phrases = (self._dice.pick(choices["orders"]) for _ in range(REPLIES_A_POST))
        return [
            re.sub(r"\{(\w+)\}", lambda gap: self._dice.pick(choices[gap[1]]), phrase)
            for phrase in phrases
        ]
