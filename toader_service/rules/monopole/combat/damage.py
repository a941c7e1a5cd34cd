"""Where a hit goes: shields, armour or health."""

from dataclasses import dataclass

from toader_service.engine.events import Hurt, Rolled
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.rules.monopole.book import Book
from toader_service.rules.monopole.combat import health, resilience
from toader_service.rules.monopole.kit import equipment
from toader_service.rules.monopole.models import LAYERS, Layer

# The engine passes only an element along with damage, so a critical is marked in that.
CRITICAL = "critical "
_UNSTOPPABLE = ("fall", "hardship")


@dataclass(frozen=True, slots=True)
class Split:
    shields: int = 0
    armour: int = 0
    health: int = 0
    emp: bool = False


def split(element: str, damage: int, shields: int, armour: int) -> Split:
    """The rule book's table. Whatever is not one of its three classes lands as a grenade does."""
    if element.startswith(CRITICAL) or element in _UNSTOPPABLE or not (shields or armour):
        return Split(health=damage, emp=element.removeprefix(CRITICAL) == "plasma")
    if element == "ballistic":
        half = damage // 2
        if shields and armour:
            return Split(shields=half, armour=damage // 10)
        return Split(shields=half, health=half) if shields else Split(armour=half, health=half)
    if element == "particle" and shields:
        excess = max(0, damage - shields)
        return Split(armour=excess) if armour else Split(health=excess)
    return Split(shields=damage) if shields else Split(armour=damage, emp=element == "plasma")


def wound(
    book: Book, world: World, who: Thing, amount: int, element: str, source: Thing | None
) -> None:
    if who.side == "party" and not who.stats["health"]:
        return
    shields, armour = (equipment.points(world, who, name) for name in LAYERS)
    shares = split(element, amount, shields, armour)
    lost = {
        "shields": min(shares.shields, shields),
        "armour": min(shares.armour, armour),
        "health": min(shares.health, who.stats["health"]),
    }
    where = ", ".join(f"{points} off {name}" for name, points in lost.items() if points)
    world.show(Rolled(who, "Hit", f"{amount} {element}: {where or 'no effect'}", ()), who)
    world.show(Hurt(who, sum(lost.values()), element, who.pos, source), who)
    who.known.add("defences")
    for name in LAYERS:
        _wear_down(world, who, name, lost[name])
    health.set_points(world, who, who, "health", who.stats["health"] - lost["health"])
    if shares.emp and (who.stats["health"] or who.side == "party"):
        equipment.pulse(book, world, who)
    if amount and not who.stats["health"]:
        resilience.collapse(book, world, who, source, element)


def _wear_down(world: World, who: Thing, name: Layer, lost: int) -> None:
    source = equipment.layer(world, who, name)
    if source is None or not lost:
        return
    health.set_points(world, who, source, name, source.stats[name] - lost)
    if source.stats[name]:
        return
    world.did("shields_down" if name == "shields" else "armour_gone", who)
    if name == "armour" and source is not who:
        world.remove(source)
