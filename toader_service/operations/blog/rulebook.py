"""What `toader rules publish` posts: the pages, and the hub that links them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib.resources.abc import Traversable
from pathlib import Path

from toader_service.engine.content.campaign import Campaign
from toader_service.errors import UsageError
from toader_service.narration.post import Block, Span
from toader_service.rules.registry import find_system
from toader_service.tumblr.markdown import to_blocks
from toader_service.tumblr.npf import clean_slug

HUB = "rules"
# Tumblr has no style for inline code, and an example reply must stand out from its sentence.
_CODE = re.compile(r"(?<!`)`([^`]+)`(?!`)")


@dataclass(frozen=True, slots=True)
class Leaf:
    name: str  # it stays the same from one publishing to the next
    title: str
    blocks: tuple[Block, ...]


def leaves(campaign: Campaign) -> list[Leaf]:
    """Every page but the hub, in the order that a newcomer wants them."""
    found = [_read("playing", playing_page())]
    for page in find_system(campaign.system)(campaign).pages:
        name = f"system-{clean_slug(page.name.removesuffix('.md'))[:40]}"
        # Two packages may give their pages the same name.
        taken = any(leaf.name == name for leaf in found)
        found.append(_read(f"{name}-{len(found)}" if taken else name, page))
    if changes := [Block.of(change, shape="bullet") for change in _alterations(campaign)]:
        title = f"House rules for {campaign.title}"
        lead_in = Block.of("Where these differ from the other rules, these win.")
        found.append(Leaf("campaign", title, (Block.of(title, shape="heading"), lead_in, *changes)))
    return [*found, _read("privacy", Path(__file__).with_name("privacy.md"))]


def hub(campaign: Campaign, links: Sequence[tuple[str, str]]) -> Leaf:
    title = f"{campaign.title}: start here"
    blocks = (
        Block.of(title, shape="heading"),
        *([Block.of(Span(campaign.blurb, ("italic",)))] if campaign.blurb else []),
        Block.of(
            "Everyone here steers one hero. Reply to the newest post tagged ",
            Span("gameplay", ("bold",)),
            " with what to do next, in plain English. That is all you need; the rest is below.",
        ),
        *(Block.of(Span(text, link=url), shape="bullet") for text, url in links),
        Block.of(Span("A bot runs this blog. Replies to this post are not commands.", ("small",))),
    )
    return Leaf(HUB, title, blocks)


def playing_page() -> Path:
    """It is written in docs/, and the wheel carries a copy."""
    here = Path(__file__).parent
    installed = here / "playing.md"
    return installed if installed.exists() else here.parents[2] / "docs" / "playing.md"


def _read(name: str, page: Traversable) -> Leaf:
    try:
        blocks = to_blocks(_CODE.sub(r"“\1”", page.read_text(encoding="utf-8")))
    except (OSError, UnicodeDecodeError):
        raise UsageError(
            f"The rules page {page} is missing, or is not UTF-8. Reinstall the package that has it."
        ) from None
    title = next((block.text for block in blocks if block.shape == "heading"), page.name)
    return Leaf(name, title, blocks)


def _alterations(campaign: Campaign) -> Iterator[str]:
    """Told from the system's own model of its settings, so that any system's can be."""
    model = find_system(campaign.system).settings_model
    ours = model.model_validate(campaign.rules).model_dump(mode="json")
    for key, field in model.model_fields.items():
        usual = field.get_default(call_default_factory=True)
        if key not in campaign.rules or usual in (ours[key], campaign.rules[key]):
            continue
        label = "Rules that are switched off" if key == "off" else _words(key).capitalize()
        value, standard = _say(campaign, ours[key]), _say(campaign, usual)
        if value is None:
            # A table of mishaps or lore is better met in play.
            yield f"{label}: this campaign has its own."
        else:
            yield f"{label}: {value or 'none'}{f' (usually {standard})' if standard else ''}."
    if lives := campaign.heroes.lives:
        yield f"Lives: {lives}. When the last hero dies, the run is over."


def _say(campaign: Campaign, value: object) -> str | None:
    """None for what is too much to say in a line."""
    match value:
        case bool():
            return "yes" if value else "no"
        case str() if value in campaign.spells:
            return campaign.spells[value].name
        case str() | int() | float() if len(str(value)) <= 30:
            return _words(str(value))
        case list() | tuple():
            parts = [_say(campaign, part) for part in value]
            return None if None in parts else " · ".join(map(str, parts))
    return None


def _words(name: str) -> str:
    return " ".join(w.upper() if w in ("hp", "mp") else w for w in name.split("_"))
