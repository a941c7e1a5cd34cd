"""A noun's properties and default look, and the ordinary things of a place or parts of a thing."""

import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from toader_service.engine.content.kinds import Kind
from toader_service.engine.plan import Detail
from toader_service.english.inflection import singular
from toader_service.english.nouns import is_listed, noun_class

LIVING = ("person", "animal")

# Where a detail's look comes from: its author, its sentence, its class or the table of ordinaries.
Source = Literal["author", "sentence", "class", "ordinary"]


@dataclass(frozen=True, slots=True)
class Entry:
    """A detail that has no owner yet, and what it answers to."""

    detail: Detail
    names: tuple[str, ...]
    source: Source
    noun_class: str

    @property
    def heads(self) -> set[str]:
        return {head_of(name) for name in self.names}


def head_of(name: str) -> str:
    """Of "slips of paper", "slip"."""
    return singular(_last_word(name))


def class_of(name: str) -> str:
    last = " ".join(name.lower().partition(" of ")[0].split()[-2:])
    return noun_class(last) or noun_class(last.rpartition(" ")[2]) or "object"


def entry(names: str, text: str, source: Source) -> Entry:
    """`names` has commas between them, and the first is printed. Without `text`, its class's."""
    name, *others = (each.strip() for each in names.split(","))
    head, group = head_of(name), class_of(name)
    row = _table()["classes"][group]
    by_noun = (prop for prop, nouns in _nouns_by("props").items() if head in nouns)
    sizes = _nouns_by("carrying")
    portable = head in sizes["portable"] or (row.get("portable") and head not in sizes["fixed"])
    last = _last_word(name)
    detail = Detail(
        name,
        text or row["look"],
        props=tuple(sorted({*row.get("props", ()), *by_noun})),
        portable=bool(portable),
        slot=row.get("slot"),
        grammar="plural" if last != head else "mass" if is_listed(head, "uncounted") else "count",
    )
    return Entry(detail, (name, *others), source, group)


def ordinaries(settings: Iterable[str]) -> Iterator[tuple[str, Entry]]:
    """Those of a place that these words describe, each with the word that it is there for."""
    return _rows("ordinaries", settings)


def parts(kind: Kind) -> list[Entry]:
    """By its name and aliases, their classes, its properties and its role."""
    heads = [head_of(name) for name in (kind.name, *kind.aliases)]
    group = class_of(kind.name)
    if kind.role == "creature":
        is_person = group == "person" or (group != "animal" and kind.pronoun != "it")
        facts = [*heads, "person" if is_person else "animal", "creature"]
    else:
        facts = [*heads[:1], *kind.props, *([] if group in LIVING else [group]), "thing"]
    found = (one for _, one in _rows("parts", facts))
    return [_as_a_part(one) for one in found]


def _last_word(name: str) -> str:
    return name.lower().partition(" of ")[0].replace("-", " ").rpartition(" ")[2]


def _as_a_part(one: Entry) -> Entry:
    comes_off = one.detail.slot is not None or one.heads & _nouns_by("carrying")["detachable"]
    return replace(one, detail=replace(one.detail, portable=bool(comes_off)))


def _rows(section: str, facts: Iterable[str]) -> Iterator[tuple[str, Entry]]:
    for fact in dict.fromkeys(facts):
        for key in _table()[section]:
            if fact in key.split():
                yield from ((fact, one) for one in _entries(section, key))


@cache
def _entries(section: str, key: str) -> list[Entry]:
    return [entry(names, text, "ordinary") for names, text in _table()[section][key].items()]


@cache
def _nouns_by(section: str) -> dict[str, frozenset[str]]:
    return {key: frozenset(nouns.split()) for key, nouns in _table()[section].items()}


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "table.toml").read_text("utf-8"))
