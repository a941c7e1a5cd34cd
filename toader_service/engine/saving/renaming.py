"""Brings the names in a saved game's JSON into line with a campaign's `[renamed]` table."""

from collections.abc import Mapping
from typing import Any

from toader_service.engine.content.campaign import AUTOMATIC_FLAGS, Campaign, Renamed
from toader_service.engine.content.script import SPENT, Reaction, spent_notes

Json = dict[str, Any]

# The tables that may have renamed what each field holds, wherever in a state that field is.
_FIELDS = {
    **dict.fromkeys(("kind", "sort", "other_sort", "about", "on"), ("kinds",)),
    **dict.fromkeys(("place", "came_from", "haven", "leads_to"), ("places",)),
    "of": ("kinds", "places", "conditions"),
    "piece": ("set_pieces",),
    "ending": ("endings",),
    "topic": ("spells",),
    "spells": ("spells",),
}
# And those whose keys are names.
_KEYED = {"made": "kinds", "levels": "places", "conditions": "conditions"}
_EFFECTS_NAME = ("kinds", "places", "set_pieces", "conditions", "spells", "endings")


def apply(state: Json, campaign: Campaign) -> Json:
    """Safe to repeat. A thing keeps its id, since plans and orders refer to it by that."""
    renamed = campaign.renamed
    if renamed != Renamed():
        state = _walk(state, renamed)
        state["flags"] = [_flag(flag, renamed) for flag in state.get("flags", ())]
    for thing in state.get("things", {}).values():
        if any(note.startswith(SPENT) for note in thing.get("memory", ())):
            notes = _todays_notes(thing, campaign)
            thing["memory"] = [notes.get(note, note) for note in thing["memory"]]
    return state


def _walk(value: Any, renamed: Renamed, field: str = "") -> Any:
    if isinstance(value, str):
        return _name(value, renamed, _FIELDS.get(field, ()))
    if isinstance(value, list):
        return [_walk(each, renamed, field) for each in value]
    if not isinstance(value, dict):
        return value
    keys: Mapping[str, str] = getattr(renamed, _KEYED[field]) if field in _KEYED else {}
    walked = {keys.get(key, key): _walk(each, renamed, key) for key, each in value.items()}
    if field == "effects" and (what := value.get("what")):
        is_flag = value["do"] in ("flag", "unflag")
        walked["what"] = _flag(what, renamed) if is_flag else _name(what, renamed, _EFFECTS_NAME)
    return walked


def _name(old: str, renamed: Renamed, tables: tuple[str, ...]) -> str:
    return next(filter(None, (getattr(renamed, table).get(old) for table in tables)), old)


def _flag(old: str, renamed: Renamed) -> str:
    prefix, _, name = old.partition(":")
    if name and prefix in AUTOMATIC_FLAGS and old not in renamed.flags:
        return f"{prefix}:{_name(name, renamed, (AUTOMATIC_FLAGS[prefix],))}"
    return renamed.flags.get(old, old)


def _todays_notes(thing: Json, campaign: Campaign) -> dict[str, str]:
    """By each way in which this thing's memory may have named one of its scripts."""
    kind, piece = campaign.kinds.get(thing["kind"]), campaign.set_pieces.get(thing.get("piece", ""))
    owners: list[tuple[str, str, tuple[Reaction, ...]]] = []
    owners += [("reaction", kind.id, kind.reactions)] if kind else []
    owners += [("solution", piece.id, piece.solutions)] if piece else []
    notes: dict[str, str] = {}
    for sort, owner, scripts in owners:
        unnamed = tuple(script.model_copy(update={"id": ""}) for script in scripts)
        today = spent_notes(sort, scripts)
        notes |= dict(zip(spent_notes(sort, unnamed), today, strict=True))
        notes |= {f"{SPENT}{sort} {position}": note for position, note in enumerate(today)}
        for old, new in campaign.renamed.reactions.items():
            if old.startswith(f"{owner}."):
                notes[f"{SPENT}{sort} {old.removeprefix(f'{owner}.')}"] = f"{SPENT}{sort} {new}"
    return notes
