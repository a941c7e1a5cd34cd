"""Every name that a campaign may refer to.

The names come from the tables as written, so that a mistake inside one definition does not also
turn every mention of it into a mistake.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from toader_service.engine.cause import EffectRule
from toader_service.engine.content.campaign import AUTOMATIC_FLAGS
from toader_service.engine.content.kinds import PROPERTIES
from toader_service.engine.sorts import CLASSES

_TABLES = {
    "kind": "kinds",
    "place": "places",
    "set piece": "set_pieces",
    "spell": "spells",
    "condition": "conditions",
    "theme": "themes",
    "choice": "choices",
    "ending": "endings",
}


@dataclass(frozen=True)
class Vocabulary:
    """`names` is keyed by what a name is for, as in `EffectRule.names`: kind, sort, flag..."""

    names: Mapping[str, Collection[str]]
    effects: Mapping[str, EffectRule]
    verbs: Collection[str]
    written_effects: list[dict[str, Any]]

    def uses(self, effect: str) -> set[str]:
        """What each use of the effect names."""
        return {str(e.get("what", "")) for e in self.written_effects if e["do"] == effect}


def gather(
    data: dict[str, Any], effects: Mapping[str, EffectRule], verbs: Collection[str]
) -> Vocabulary:
    names: dict[str, Collection[str]] = {
        what: set(data.get(table, ())) for what, table in _TABLES.items()
    }
    vocabulary = Vocabulary(names, effects, verbs, list(_effects_in(data)))
    kinds = data["kinds"].values()
    names["faction"] = {name for kind in kinds for name in _texts(kind.get("faction"))}
    names["property"] = PROPERTIES
    names["sort"] = {
        *names["kind"],
        *names["faction"],
        *PROPERTIES,
        *CLASSES,
        *("creature", "item", "fixture"),
        *(name.lower() for kind in kinds for name in _texts(kind["name"])),
        *(tag for kind in kinds for tag in _texts(kind.get("tags"))),
    }
    names["flag"] = vocabulary.uses("flag") | {
        f"{prefix}:{name}"
        for prefix, table in AUTOMATIC_FLAGS.items()
        for name in data.get(table, ())
    }
    return vocabulary


def _texts(value: Any) -> list[str]:
    values = value if isinstance(value, list) else [value]
    return [text for text in values if isinstance(text, str) and text]


def _effects_in(value: dict[str, Any] | list[Any]) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict) and "do" in value:
        yield value
    for inner in value.values() if isinstance(value, dict) else value:
        if isinstance(inner, dict | list):
            yield from _effects_in(inner)
