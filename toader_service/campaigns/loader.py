"""Finds a campaign, and turns its folder into a `Campaign` or into a list of its mistakes."""

import hashlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from toader_service.campaigns import files, merging, shapes
from toader_service.campaigns.maps import check_insets, check_maps
from toader_service.campaigns.problems import MAIN_FILE, CampaignError, Key, Report, nearest
from toader_service.campaigns.references import References
from toader_service.campaigns.renames import check_renames
from toader_service.campaigns.soundness import check_soundness
from toader_service.campaigns.vocabulary import gather
from toader_service.engine.content.campaign import Campaign
from toader_service.engine.content.kinds import Kind, Spell
from toader_service.engine.rules import RuleSystem
from toader_service.engine.scripts.effects import EFFECTS
from toader_service.engine.state import State
from toader_service.engine.world import World
from toader_service.errors import UsageError
from toader_service.rules.common.layering import fit
from toader_service.rules.registry import UnknownNameError, find_system

DEFAULT = "overdue"
SHIPPED = Path(__file__).parent


def shipped() -> list[str]:
    """The names of the campaigns that come with TOADER."""
    return sorted(path.parent.name for path in SHIPPED.glob(f"*/{MAIN_FILE}"))


def find_folder(name_or_path: str | Path) -> Path:
    """A shipped name outranks a folder of that name, which can be given as `./NAME`."""
    if isinstance(name_or_path, str) and name_or_path in shipped():
        return SHIPPED / name_or_path
    # Unlike Path's methods, these take an overlong or unreadable path for a missing one.
    path = Path(os.path.expanduser(str(name_or_path).replace("\0", "?")))  # noqa: PTH111
    folder = path.parent if path.name == MAIN_FILE else path
    if str(name_or_path) and os.path.lexists(folder / MAIN_FILE):
        return folder
    if str(name_or_path) and os.path.isdir(folder):  # noqa: PTH112
        raise UsageError(
            f"the folder {folder} is not a campaign: it has no {MAIN_FILE}. "
            "Start one with `toader campaign new FOLDER`."
        )
    guess = nearest(str(name_or_path), shipped())
    raise UsageError(
        f"there is no campaign {str(name_or_path)!r}."
        + (f" Did you mean {guess!r}?" if guess else "")
        + f" Give the path of a campaign's folder, or one of: {', '.join(shipped())}."
    )


def load_campaign(name_or_path: str | Path) -> Campaign:
    report = Report()
    campaign = read_campaign(find_folder(name_or_path), report)
    if campaign is None:
        raise CampaignError(str(name_or_path), report.errors)
    return campaign


def fingerprint(name_or_path: str | Path) -> str:
    """Changes when a file's name or text does, but not with its encoding or line endings."""
    report = Report()
    texts = files.read_texts(find_folder(name_or_path), report)
    if report.errors:
        raise CampaignError(str(name_or_path), report.errors)
    return hashlib.sha256(ascii(texts).encode()).hexdigest()


def read_campaign(folder: Path, report: Report) -> Campaign | None:
    """The campaign, or None if any mistake went into the report."""
    documents = files.parse(files.read_texts(folder, report), report)
    if report.errors:
        return None  # Whatever an unreadable file defines would seem to be missing too.
    data = merging.merge(documents, folder.resolve().name, report)
    if data is None:
        return None
    campaign = shapes.validate(Campaign, data, (), report)
    system = campaign and _system_of(campaign, report)
    if not campaign or not system:
        return None
    fitted = fit(system, campaign)
    # Scripts may name the conditions that an overlay brings.
    data["conditions"] = dict.fromkeys(fitted.conditions) | data["conditions"]
    owners = {*fitted.kinds, *fitted.places, *fitted.set_pieces}  # an overlay brings kinds too
    for owner in campaign.details:
        report.expect(("details", owner), owner, owners, "kind, place or set piece")
    _cross_check(campaign, system, data, report)
    for kind in campaign.voices:  # An overlay's kinds may have them too.
        report.expect(("voices", kind), kind, {*data["kinds"], *fitted.kinds}, "kind")
    return None if report.errors else fitted


def _system_of(campaign: Campaign, report: Report) -> RuleSystem | None:
    try:
        return find_system(campaign.system)
    except UnknownNameError as error:
        report.expect(("system",), error.name, error.known, error.what)
    except LookupError as error:
        report.add(("system",), str(error))
    return None


def _rule_keys(
    campaign: Campaign, system: RuleSystem, report: Report
) -> Iterator[tuple[Key, BaseModel | None]]:
    """The parts of a campaign that only its rule system understands, as that system's models."""
    at: Key = ("rules",)
    yield at, shapes.validate(system.settings_model, campaign.rules, at, report)
    for name, kind in campaign.kinds.items():
        at, extra, also = ("kinds", name), kind.model_extra or {}, (*Kind.model_fields, "like")
        yield at, shapes.validate(system.kind_model, extra, at, report, also)
    for name, spell in campaign.spells.items():
        at, extra = ("spells", name), spell.model_extra or {}
        yield at, shapes.validate(system.spell_model, extra, at, report, Spell.model_fields)


def _cross_check(
    campaign: Campaign, system: RuleSystem, data: dict[str, Any], report: Report
) -> None:
    models = dict(_rule_keys(campaign, system, report))
    # The rules are asked for their verbs and effects, and must not be handed wrong keys to read.
    bare: dict[str, Any] = {"rules": {}, "kinds": {}, "spells": {}} if report.errors else {}
    world = World(campaign, system(campaign.model_copy(update=bare)), State(seed=0))
    vocabulary = gather(data, {**EFFECTS, **world.rules.effects}, world.verbs)
    references = References(vocabulary, report)
    references.check(campaign, ())
    for at, model in models.items():
        if model:
            references.check(model, at)
    check_renames(campaign, vocabulary, report)
    check_maps(campaign, report)
    check_soundness(campaign, vocabulary, report)
    if not report.errors:
        check_insets(campaign, report)
