"""What creatures wear and wield."""

from toader_service.engine.state import Thing
from toader_service.engine.world import World

WORN = ("hands", "head", "body", "feet", "back", "neck")
HANDS = 2
_ON_SHOW = frozenset({*WORN, "attached"})


def worn(world: World, creature: Thing) -> list[Thing]:
    """Everything in use: in the hands or on the body."""
    return world.in_slots(creature, WORN)


def outfit_of(world: World, creature: Thing) -> list[Thing]:
    """What is in use, with all the parts that are attached to it or to the creature itself."""
    outfit = world.in_slots(creature, _ON_SHOW)
    for base in outfit:
        outfit += world.in_slots(base, ("attached",))
    return outfit


def weapon(world: World, creature: Thing) -> Thing | None:
    """What it would attack with: whatever it last took in hand to fight with, else its best."""
    in_use = worn(world, creature)
    chosen = [thing for thing in in_use if thing.wielded]
    armed = [thing for thing in in_use if world.rules.might(thing) > 0]
    return chosen[-1] if chosen else max(armed, key=world.rules.might, default=None)


def needed_part(world: World, thing: Thing) -> Thing | None:
    """Whatever a quest turns on: the thing itself, or something in or on it."""
    return next((t for t in (thing, *world.everything_in(thing)) if "quest" in t.props), None)


def has_room(world: World, creature: Thing, slot: str) -> bool:
    used = sum(thing.slot == slot for thing in world.contents(creature))
    return used < (HANDS if slot == "hands" else 1)


def equip(world: World, creature: Thing, thing: Thing, slot: str) -> Thing | None:
    """Puts it in the slot, and returns whatever had to be packed away to make room."""
    world.hand(thing, creature)
    displaced = None
    if not has_room(world, creature, slot):
        displaced = next(held for held in world.contents(creature) if held.slot == slot)
        world.hand(displaced, creature)
    world.hand(thing, creature, slot)
    return displaced


def wield(world: World, creature: Thing, thing: Thing) -> None:
    for held in world.contents(creature):
        held.wielded = False
    thing.wielded = True
    if thing.holder != creature.id or thing.slot not in WORN:
        equip(world, creature, thing, "hands")


def outfit(world: World, creature: Thing, thing: Thing) -> None:
    """Hands it over, and puts it to use if its slot is free."""
    slot = thing.kind.slot or ("hands" if world.rules.might(thing) > 0 else None)
    usable = slot is not None and has_room(world, creature, slot)
    world.hand(thing, creature, slot if slot and usable else "pack")


def acquire(world: World, creature: Thing, thing: Thing) -> None:
    """One of the party comes by a thing. Coins go straight into the hero's purse."""
    thing.seen = True
    thing.wielded = False
    if "coins" in thing.props:
        world.hero.money += thing.kind.value
        world.remove(thing)
        world.did("found_money", creature, thing, amount=thing.kind.value)
        return
    world.hand(thing, creature)
    if not thing.kind.is_coined:
        world.state.flags.add(f"got:{thing.kind.id}")
    world.befall(thing, "taken", creature)
