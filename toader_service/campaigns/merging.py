"""Turns what authors write, in any number of files, into the one table that `Campaign` reads."""

import re
from itertools import pairwise
from typing import Any

from toader_service.campaigns.problems import Key, Report, nearest, spell
from toader_service.engine.content.kinds import standard_conditions

ROLES = {"creatures": "creature", "items": "item", "fixtures": "fixture"}
SETTINGS = ("id", "title", "blurb", "opening", "start", "system")
# Tables whose entries are themselves tables, each with an id.
_DEFINITIONS = (
    *ROLES,
    "places",
    "set_pieces",
    "voices",
    "details",
    "spells",
    "conditions",
    "themes",
    "choices",
    "endings",
)
_TABLES = (*_DEFINITIONS, "sprites", "words", "prose", "heroes", "rules", "renamed", "interactions")
TOP_KEYS = (*SETTINGS, *_TABLES, "goals")

CREATURE_SIZE = 3
MAX_INHERITED = 200_000
_ID = re.compile(r"[^\W_][\w-]{0,59}")
_NOT_INHERITED = ("name", "plural", "brief")

Table = dict[str, Any]


def merge(documents: dict[str, Table], default_id: str, report: Report) -> Table | None:
    data: Table = {"kinds": {}, "places": {}, "goals": []}
    for file, document in documents.items():
        for section, value in document.items():
            _add_section(data, file, section, value, report)
    data.setdefault("id", default_id)
    if not _inherit(data["kinds"], report):
        return None
    _fill_in(data, report)
    return data


def _add_section(data: Table, file: str, section: str, value: Any, report: Report) -> None:
    if section in SETTINGS:
        _define(data, (section,), value, (file, (section,)), report)
    elif section == "goals" and isinstance(value, list):
        for index, goal in enumerate(value):
            report.origins["goals", len(data["goals"])] = file, ("goals", index)
            data["goals"].append(goal)
    elif section == "goals":
        report.in_file(file, (section,), "goals are a list: head each one with [[goals]]")
    elif section not in _TABLES:
        report.in_file(file, (section,), "unknown key", nearest(section, TOP_KEYS))
    elif not isinstance(value, dict):
        report.in_file(file, (section,), f"this must be a table, headed [{section}]")
    else:
        report.origins.setdefault((section,), (file, (section,)))
        for name, entry in (_flatten(value) if section == "prose" else value).items():
            _add_entry(data, file, section, name, entry, report)


def _add_entry(data: Table, file: str, section: str, name: str, entry: Any, report: Report) -> None:
    if section in _DEFINITIONS:
        if not isinstance(entry, dict):
            report.in_file(file, (section, name), f"this must be a table, headed [{section}.ID]")
            return
        if not _ID.fullmatch(name) or name != name.lower():
            cause = "an id is up to 60 lower-case letters, digits, hyphens and underscores"
            report.in_file(file, (section, name), cause)
    if section == "renamed" and isinstance(entry, dict):
        entry = _flatten(entry)
    home = "kinds" if section in ROLES else section
    _define(data.setdefault(home, {}), (home, name), entry, (file, (section, name)), report)


def _define(table: Table, key: Key, value: Any, origin: tuple[str, Key], report: Report) -> None:
    name = str(key[-1])
    if name in table:
        file, written = report.origins[key]
        report.in_file(*origin, f"this is already defined in {file}, as {spell(written)}")
    else:
        table[name] = value
        report.origins[key] = origin


def _flatten(table: Table, prefix: str = "") -> Table:
    """Lets an author write `did.take = ...` without quoting the key."""
    flat: Table = {}
    for name, value in table.items():
        flat |= (
            _flatten(value, f"{prefix}{name}.")
            if isinstance(value, dict)
            else {prefix + name: value}
        )
    return flat


def _inherit(kinds: dict[str, Table], report: Report) -> bool:
    """False if a small file would swell into an enormous campaign."""
    copied = 0
    for name in kinds:
        line = _ancestry(name, kinds, report)
        for child, parent in reversed(list(pairwise(line))):
            copied += _size(kinds[parent])
            if copied > MAX_INHERITED:
                cause = f"`like` may copy at most {MAX_INHERITED:,} values in all"
                report.add(("kinds", child, "like"), cause)
                return False
            _take_after(child, parent, kinds, report)
    return True


def _size(value: Any) -> int:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return 1 + sum(map(_size, inner))


def _ancestry(name: str, kinds: dict[str, Table], report: Report) -> list[str]:
    """The kind, then what it is like, and so on, as far as one that is already complete."""
    line = {name: None}
    while (parent := kinds[name].pop("like", None)) is not None:
        key = ("kinds", name, "like")
        if not isinstance(parent, str):
            report.add(key, "this must be the id of one kind")
        elif parent in line:
            report.add(key, f"{name!r} is, in the end, like itself")
        elif report.expect(key, parent, kinds, "kind"):
            line[name := parent] = None
            continue
        report.write_off(("kinds", name, "description"))
    return list(line)


def _take_after(child: str, parent: str, kinds: dict[str, Table], report: Report) -> None:
    own = kinds[child]
    for key, value in kinds[parent].items():
        if key not in own and key not in _NOT_INHERITED:
            own[key] = value
            report.origins["kinds", child, key] = report.origin(("kinds", parent, key))
        elif isinstance(value, dict) and isinstance(own.get(key), dict):
            for part in value.keys() - own[key].keys():
                origin = report.origin(("kinds", parent, key, part))
                report.origins["kinds", child, key, part] = origin
            own[key] = value | own[key]


def _fill_in(data: Table, report: Report) -> None:
    for section in "kinds", "places", "set_pieces", "spells":
        for name, entry in data.get(section, {}).items():
            given = {"id": name}
            if section == "kinds":
                given["role"] = ROLES[str(report.origins[section, name][1][0])]
            for key in given:
                if entry.get(key, given[key]) != given[key]:
                    report.add((section, name, key), "leave this out: the table's heading gives it")
            entry.update(given)
            entry.setdefault("name", name.replace("_", " "))
            if given.get("role") == "creature":
                entry.setdefault("size", CREATURE_SIZE)
    conditions = {name: dict(standard) for name, standard in standard_conditions().items()}
    for name, entry in data.get("conditions", {}).items():
        conditions[name] = (
            conditions.get(name, {"name": name.replace("_", " ").capitalize()}) | entry
        )
    data["conditions"] = conditions
