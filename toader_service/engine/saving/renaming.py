"""Brings the names in a saved game's JSON into line with a campaign's `[renamed]` table."""

from collections.abc import Mapping
from typing import Any

from toader_service.engine.content.campaign import AUTOMATIC_FLAGS, Campaign, Renamed
from toader_service.engine.content.script import Reaction, spent_notes
from toader_service.engine.saving.upgrades import Json
from toader_service.engine.scripts.effects import EFFECTS

# The tables that may have renamed what each field holds, wherever in a state that field is.
_FIELDS = {
    **dict.fromkeys(("kind", "sort", "other_sort", "but", "about", "on", "seeking"), ("kinds",)),
    "due": ("kinds",),
    **dict.fromkeys(("place", "came_from", "haven", "leads_to"), ("places",)),
    "of": ("kinds", "places", "conditions"),
    **dict.fromkeys(("piece", "landmark"), ("set_pieces",)),
    "ending": ("endings",),
    "topic": ("spells",),
    "spells": ("spells",),
}
# What a field of a record can list, which it says by the end of its name: `rested_places`.
_LISTED = ("kinds", "places", "spells")
# The fields whose keys are names.
_KEYED = {"made": "kinds", "levels": "places", "conditions": "conditions"}
# By what an effect's rule says that it names. A rule system's own may name any of these.
_EFFECTS_NAME = {noun: f"{noun}s" for noun in ("kind", "condition", "spell", "place", "ending")}


def apply(state: Json, campaign: Campaign) -> Json:
    """Safe to repeat. A thing keeps its id, since plans and orders refer to it by that."""
    renamed = campaign.renamed
    if renamed.has_names:
        state = _walk(state, renamed)
        state["flags"] = [_flag(flag, renamed) for flag in state.get("flags", ())]
    for thing in state.get("things", {}).values():
        if thing.get("spent") and isinstance(thing["kind"], str):
            notes = _todays_notes(thing, campaign)
            thing["spent"] = [notes.get(note, note) for note in thing["spent"]]
    return state


def apply_to_plan(plan: Json, campaign: Campaign) -> Json:
    renamed: Json = _walk(plan, campaign.renamed)
    return renamed


def _walk(value: Any, renamed: Renamed, field: str = "") -> Any:
    if isinstance(value, str):
        listed = (table for table in _LISTED if field.endswith(f"_{table}"))
        return _name(value, renamed, _FIELDS.get(field) or tuple(listed))
    if isinstance(value, list):
        return [_walk(each, renamed, field) for each in value]
    if not isinstance(value, dict):
        return value
    keys: Mapping[str, str] = getattr(renamed, _KEYED[field]) if field in _KEYED else {}
    walked = {keys.get(key, key): _walk(each, renamed, key) for key, each in value.items()}
    if field in ("effects", "edicts") and value.get("what"):
        walked["what"] = _object_of(value["do"], value["what"], renamed)
    return walked


def _object_of(effect: str, old: str, renamed: Renamed) -> str:
    if effect not in EFFECTS:
        return _name(old, renamed, tuple(_EFFECTS_NAME.values()))
    noun = "kind" if EFFECTS[effect].names == "sort" else EFFECTS[effect].names
    tables = tuple(table for named, table in _EFFECTS_NAME.items() if named == noun)
    return _flag(old, renamed) if noun == "flag" else _name(old, renamed, tables)


def _name(old: str, renamed: Renamed, tables: tuple[str, ...]) -> str:
    return next(filter(None, (getattr(renamed, table).get(old) for table in tables)), old)


def _flag(old: str, renamed: Renamed) -> str:
    prefix, _, name = old.partition(":")
    if name and prefix in AUTOMATIC_FLAGS and old not in renamed.flags:
        return f"{prefix}:{_name(name, renamed, (AUTOMATIC_FLAGS[prefix],))}"
    return renamed.flags.get(old, old)


def _todays_notes(thing: Json, campaign: Campaign) -> dict[str, str]:
    """By each way in which this thing may have named one of its spent scripts."""
    kind, piece = campaign.kinds.get(thing["kind"]), campaign.set_pieces.get(thing.get("piece", ""))
    owners: list[tuple[str, str, tuple[Reaction, ...]]] = []
    owners += [("reaction", kind.id, kind.reactions)] if kind else []
    owners += [("solution", piece.id, piece.solutions)] if piece else []
    notes: dict[str, str] = {}
    for sort, owner, scripts in owners:
        unnamed = tuple(script.model_copy(update={"id": ""}) for script in scripts)
        today = spent_notes(sort, scripts)
        notes |= dict(zip(spent_notes(sort, unnamed), today, strict=True))
        notes |= {f"{sort} {position}": note for position, note in enumerate(today)}
        for old, new in campaign.renamed.reactions.items():
            if old.startswith(f"{owner}."):
                notes[f"{sort} {old.removeprefix(f'{owner}.')}"] = f"{sort} {new}"
    return notes
