"""What goes under the fold: sheets, standing orders and goals."""

from collections.abc import Sequence

from toader_service.engine.actors import knowledge
from toader_service.engine.physics import conditions
from toader_service.engine.scripts import goals
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.english.grammar import capital, full_stop
from toader_service.narration.blocks.canon import canon_blocks
from toader_service.narration.phrases.naming import alike, in_full
from toader_service.narration.phrases.quoting import tidy
from toader_service.narration.phrases.wording import say_standing
from toader_service.narration.post import Block, Span

MOST_STRANGERS = 8


def sheet_blocks(world: World) -> list[Block]:
    """The hero, the party, and then whoever in view the party knows something about."""
    blocks = [sheet(world, member) for member in world.party()] + canon_blocks(world)
    strangers = [
        thing
        for thing in knowledge.in_view(world)
        if thing.is_creature and thing.side != "party" and any(_rows(world, thing))
    ]
    return blocks + [sheet(world, stranger) for stranger in strangers[:MOST_STRANGERS]]


def sheet(world: World, creature: Thing) -> Block:
    lists = {"Condition": [_condition(world, name) for name in conditions.active(world, creature)]}
    if creature.side == "party":
        lists["Inventory"] = _inventory(world, creature)
    if creature is world.hero:
        lists["Traits"] = [
            f"{tidy(held.trait.text)} (#{held.number})"
            for held in world.state.standing
            if held.trait
        ]
    lines = _rows(world, creature)
    at = world.rules.sheet(world, creature).leading or len(lines)
    lines[at:at] = [f"{label}: {', '.join(entries)}" for label, entries in lists.items() if entries]
    name = Span(capital(in_full(creature)), ("bold",))
    return Block.of(name, "".join(f"\n{line}" for line in lines), shape="mono")


def order_blocks(world: World) -> list[Block]:
    orders = {held.number: held.order for held in world.state.standing if held.order}
    lines = [
        f"{full_stop(capital(tidy(say_standing(world, order), 400)))} (#{number})"
        for number, order in orders.items()
    ]
    if not lines:
        return []
    how = f"To end one, say “forget order {min(orders)}”. Anything reckless needs a drawn command."
    return [*section("Standing orders", lines), Block.of(Span(how, ("small",)))]


def goal_blocks(world: World) -> list[Block]:
    """The current goal is above the fold, so a list is only worth having when there are more."""
    lines = [goal.text + (" (optional)" if goal.side else "") for goal in goals.open_goals(world)]
    return section("Goals", lines if len(lines) > 1 else [])


def purse(world: World) -> list[str]:
    """The hero's money as the sheet has it, in a game that has money."""
    rows = world.rules.sheet(world, world.hero).rows
    return [f"{label} {value}" for row in rows for label, value in row if "¤" in label + value][:1]


def heading(title: str) -> Block:
    return Block.of(Span(title, ("bold",)))


def section(title: str, lines: Sequence[str]) -> list[Block]:
    return [heading(title), *(Block.of(line, shape="bullet") for line in lines)] if lines else []


def _rows(world: World, creature: Thing) -> list[str]:
    rows = world.rules.sheet(world, creature).rows
    return [" | ".join(f"{label}: {value}" for label, value in row) for row in rows if row]


def _condition(world: World, condition: str) -> str:
    name, note = condition_name(world, condition), world.rules.condition_note(world, condition)
    return f"{name} ({note})" if note else name


def condition_name(world: World, condition: str) -> str:
    known = world.campaign.conditions.get(condition)
    return known.name if known else capital(condition.replace("_", " "))


def _inventory(world: World, creature: Thing) -> list[str]:
    """Weapons first, then what is worn, then the pack."""
    places: dict[str, list[Thing]] = {}
    for thing in world.belongings(creature):
        places.setdefault(_carried_where(world, thing, creature), []).append(thing)
    entries = [(group, where) for where, things in places.items() for group in alike(things)]
    entries.sort(key=lambda entry: (not world.rules.might(entry[0][0]), entry[1] == "Pack"))
    return [_item(world, group, where) for group, where in entries]


def _carried_where(world: World, thing: Thing, creature: Thing) -> str:
    holder = world.holder(thing)
    if holder and holder is not creature:
        return f"{'On' if thing.slot == 'attached' else 'In'} {holder.kind.name}"
    return capital(thing.slot or "pack")


def _item(world: World, group: list[Thing], where: str) -> str:
    thing = group[0]
    text = capital(in_full(thing) if thing.nickname else thing.kind.name)
    text += f" x{len(group)}" if len(group) > 1 else ""
    if "lit" in thing.props:
        text += ", lit"
    note = world.rules.item_note(thing)
    colon = "," if ":" in note.partition(" ")[0] else ":"  # not "Orange: Rest: food"
    return f"{text}{colon} {note} ({where})" if note else f"{text} ({where})"
