"""Chooses among a pool of lines, and remembers what was said so as not to say it again soon.

A *fact* must be told, so a spent pool gives its plainest line. A *quip* can wait, so a spent pool
gives silence.
"""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from toader_service.engine.dice import Stream
from toader_service.engine.state import line_mark
from toader_service.engine.world import World

MEMORY = 20  # posts

Pools = Mapping[str, Sequence[str]]


@cache
def shipped(folder: str) -> Pools:
    """The pools in `lines/facts` or `lines/quips`, by dotted key."""
    pools: dict[str, Sequence[str]] = {}
    for file in (files(__package__) / "lines" / folder).iterdir():
        if file.name.endswith(".toml"):
            pools |= _flatten(tomllib.loads(file.read_text(encoding="utf-8")))
    return pools


def _flatten(table: Mapping[str, Any], prefix: str = "") -> dict[str, Sequence[str]]:
    pools: dict[str, Sequence[str]] = {}
    for key, value in table.items():
        if isinstance(value, dict):
            pools |= _flatten(value, f"{prefix}{key}.")
        else:
            pools[prefix + key] = [value] if isinstance(value, str) else value
    return pools


def quips(authored: Sequence[Pools], key: str) -> Sequence[str]:
    own = (pools[f"quip.{key}"] for pools in authored if f"quip.{key}" in pools)
    return next(own, shipped("quips").get(key, ()))


class Phrasebook:
    def __init__(self, world: World) -> None:
        state = world.state
        self.stream = Stream(state.seed, "wording", state.turn)
        self._authored: tuple[Pools, ...] = (world.campaign.prose, world.rules.prose)
        self._told, self._turn = state.told, state.turn
        # Forgetting this turn's own notes too means that composing it again gives the same post.
        for mark, turn in list(self._told.items()):
            if not 0 < self._turn - turn <= MEMORY:
                del self._told[mark]

    def facts(self, key: str) -> Sequence[str]:
        return next((pools[key] for pools in self._sources() if pools.get(key)), ())

    def is_authored(self, key: str) -> bool:
        return any(pools.get(key) for pools in self._authored)

    def quips(self, key: str) -> Sequence[str]:
        return quips(self._authored, key)

    def plainest(self, key: str) -> str:
        """The first of narration's own lines, or the shortest of an author's."""
        own = shipped("facts").get(key)
        pool = self.facts(key)
        return own[0] if own and (pool is own or len(pool) > 1) else min(pool, key=len)

    def fresh(self, lines: Sequence[str]) -> str | None:
        """One that has not been used lately, which then counts as used."""
        unused = [line for line in lines if line_mark(line) not in self._told]
        if not unused:
            return None
        line = self.stream.pick(unused)
        self._told[line_mark(line)] = self._turn
        return line

    def _sources(self) -> tuple[Pools, ...]:
        return (*self._authored, shipped("facts"))
