"""Checks a campaign's `[renamed]` table, and finds what a saved game needs added to it."""

from toader_service.campaigns.problems import Report
from toader_service.campaigns.vocabulary import Vocabulary
from toader_service.engine.content.campaign import Campaign
from toader_service.engine.content.script import Reaction
from toader_service.engine.state import State

_NOUNS = {
    "flags": "flag",
    "kinds": "kind",
    "places": "place",
    "set_pieces": "set piece",
    "conditions": "condition",
    "spells": "spell",
    "endings": "ending",
}


def check_renames(campaign: Campaign, vocabulary: Vocabulary, report: Report) -> None:
    for table, noun in _NOUNS.items():
        known = vocabulary.names[noun]
        for old, new in getattr(campaign.renamed, table).items():
            if old in known:
                cause = f"the {noun} {old!r} is still in use, so saved games could not tell which"
                report.add(("renamed", table, old), cause)
            report.expect(("renamed", table, old), new, known, noun)
    owners: dict[str, list[Reaction]] = {}
    for kind in campaign.kinds.values():
        _check_ids(("kinds", kind.id, "reactions"), kind.reactions, report)
        owners.setdefault(kind.id, []).extend(kind.reactions)
    for piece in campaign.set_pieces.values():
        _check_ids(("set_pieces", piece.id, "solutions"), piece.solutions, report)
        owners.setdefault(piece.id, []).extend(piece.solutions)
    for old, new in campaign.renamed.reactions.items():
        at, owner = ("renamed", "reactions", old), old.partition(".")[0]
        if report.expect(at, owner, owners, "kind or set piece"):
            report.expect(at, new, {each.id for each in owners[owner] if each.id}, "reaction id")


def _check_ids(at: tuple[str, ...], scripts: tuple[Reaction, ...], report: Report) -> None:
    ids = [script.id for script in scripts]
    for position, name in enumerate(ids):
        if name and name in ids[:position]:
            report.add((*at, position, "id"), f"the id {name!r} is already taken")


def stray_flags(campaign: Campaign, state: State) -> list[str]:
    """The game's story flags that the campaign no longer mentions. They may have been renamed."""
    written = campaign.model_dump_json()
    return sorted(flag for flag in state.flags if ":" not in flag and f'"{flag}"' not in written)
