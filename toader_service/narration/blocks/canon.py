"""The part of the sheet that says what the hero is taken for, owes and has sworn."""

from toader_service.engine import canon
from toader_service.engine.state import Fact, FactKind
from toader_service.engine.world import World
from toader_service.narration.phrases.canon import marks_on, wording_of
from toader_service.narration.phrases.naming import Voice
from toader_service.narration.phrases.wording import say_sort
from toader_service.narration.post import Block, Span

MOST_EACH = 3  # entries in a row, the newest first

_ROWS: dict[FactKind, str] = {
    "disguise": "Disguised as",
    "title": "Known as",
    "bond": "Married to",
    "promise": "Promised",
    "debt": "Owes",
}


def canon_blocks(world: World) -> list[Block]:
    rows = {label: _entries(world, what) for what, label in _ROWS.items()}
    rows["Marked with"] = marks_on(world, world.hero)
    text = "".join(f"\n{label}: {_shortened(row)}" for label, row in rows.items() if row)
    return [Block.of(Span("On the record", ("bold",)), text, shape="mono")] if text else []


def _entries(world: World, what: FactKind) -> list[str]:
    """A title that many believe is given once."""
    facts = (fact for fact in canon.facts(world, what)[::-1] if fact.thing in world.state.things)
    return list(dict.fromkeys(filter(None, (_entry(world, fact) for fact in facts))))


def _entry(world: World, fact: Fact) -> str:
    who = Voice(None).the(world.state.things[fact.thing])
    match fact.what:
        case "disguise":
            return wording_of(fact) + f" ({who})" * (fact.thing != world.state.hero)
        case "title":
            return fact.wording and wording_of(fact)
        case "promise":
            return f"{say_sort(world, fact.due, False) if fact.due else 'something'} to {who}"
        case "debt":
            return f"{fact.amount:,} to {who}"
    return who


def _shortened(entries: list[str]) -> str:
    rest = len(entries) - MOST_EACH
    return ", ".join(entries[:MOST_EACH]) + f", and {rest} more" * (rest > 0)
