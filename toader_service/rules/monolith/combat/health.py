"""HP, partial HP and the maximum."""

from toader_service.engine.events import Changed
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.rules.monolith.models import Weapon

PARTS = 4  # of partial HP to a whole one


def change(world: World, who: Thing, amount: int) -> None:
    """Never past the maximum, and never into partial HP."""
    _set(world, who, "hp", "HP", max(0, min(who.stats["max_hp"], who.stats["hp"] + amount)))


def heal(world: World, who: Thing, amount: int) -> None:
    if is_hurt(who):
        change(world, who, amount)
    elif who.side == "party":
        add_partial(world, who, amount)


def is_hurt(who: Thing) -> bool:
    return who.stats["hp"] < who.stats["max_hp"]


def add_partial(world: World, who: Thing, amount: int) -> None:
    wholes, parts = divmod(who.stats["partial"] + max(0, amount), PARTS)
    _set(world, who, "partial", "Partial HP", parts)
    if wholes:
        world.did("made_whole", who, amount=wholes)
        raise_maximum(world, who, wholes)


def raise_maximum(world: World, who: Thing, amount: int) -> None:
    _set(world, who, "max_hp", "Max HP", max(1, who.stats["max_hp"] + amount))
    change(world, who, max(0, amount))


def _set(world: World, who: Thing, stat: str, label: str, value: int) -> None:
    before, who.stats[stat] = who.stats[stat], value
    if value != before and who.side == "party":
        world.emit(Changed(who, label, before, value))


def mend(world: World, who: Thing, weapon: Weapon) -> None:
    """What a weapon is worth to a body that can use its parts."""
    heal(world, who, 2 if weapon.blessing == "blessed" else 1)
