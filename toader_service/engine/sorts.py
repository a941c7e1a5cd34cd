"""Sorts: words that mean many things at once, such as `bones`, `flammable` or `foe`.

A sort is a kind's id, name, role, faction or tag, a property, or one of the classes below.
"""

from collections.abc import Callable

from toader_service.engine.state import Thing
from toader_service.engine.world import World

CLASSES: dict[str, Callable[[World, Thing], bool]] = {
    "anything": lambda world, thing: thing is not world.lead,
    "foe": lambda world, thing: thing.side == "foe",
    "ally": lambda world, thing: thing.side == "party" and thing is not world.lead,
    "stranger": lambda world, thing: thing.is_creature and thing.side == "neutral",
    "bigger": lambda world, thing: thing.side == "foe" and thing.kind.size > world.lead.kind.size,
    "smaller": lambda world, thing: thing.side == "foe" and thing.kind.size < world.lead.kind.size,
    "caster": lambda world, thing: thing.side == "foe" and bool(thing.kind.spells),
    "trader": lambda world, thing: thing.kind.shop is not None,
    "weapon": lambda world, thing: not thing.is_creature and world.rules.might(thing) > 0,
    "clothing": lambda world, thing: thing.kind.slot not in (None, "hands"),
    "healing": lambda world, thing: any(effect.do == "heal" for effect in thing.kind.effects),
    "valuable": lambda world, thing: thing.kind.role == "item" and thing.kind.value > 0,
    "exit": lambda world, thing: thing.leads_to is not None,
    "stairs": lambda world, thing: thing.leads_to is not None and thing.kind.direction == "down",
}


def is_a(world: World, thing: Thing, sort: str) -> bool:
    if sort in thing.kind.sorts or sort in thing.props:
        return True
    belongs = CLASSES.get(sort)
    return belongs is not None and belongs(world, thing)


def is_called(world: World, thing: Thing, noun: str) -> bool:
    """Whether the lower-case noun is one of its names or sorts."""
    names = (thing.name, thing.nickname, *thing.kind.aliases)
    return bool(noun) and (is_a(world, thing, noun) or noun in map(str.lower, names))


def brings_to_mind(world: World, thing: Thing, about: str) -> bool:
    """Whether a trait about this concerns it: a rubber duck is one for a fear of ducks."""
    kind = thing.kind
    if is_a(world, thing, about):
        return True
    if kind.is_young or about in CLASSES or thing is world.hero:
        return False
    heads = (word for name in (kind.plural, *kind.aliases) for word in name.split()[-1:])
    words = map(str.lower, (*kind.name.split(), *heads))
    return any(about in (word, f"{word}s", f"{word}es") or word == f"{about}s" for word in words)


def is_left_out(world: World, thing: Thing, but: tuple[str, ...]) -> bool:
    """Whether one of these ids or sorts means it, or the stranger who has it."""
    bearer = world.bearer(thing) if but else thing
    meant = (thing, bearer) if bearer.is_creature and bearer.side != "party" else (thing,)
    return any(each.id == name or is_a(world, each, name) for name in but for each in meant)
