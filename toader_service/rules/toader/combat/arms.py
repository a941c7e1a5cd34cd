"""What anything does as a weapon, and what armour stops."""

from toader_service.engine.actors import gear
from toader_service.engine.dice import parse_dice
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.rules.toader.book import Book
from toader_service.rules.toader.models import Armour, Weapon

HURLED = "impact"  # the element of a thrown creature


def profile(book: Book, attacker: Thing, weapon: Thing | None, thrown: bool = False) -> Weapon:
    """How an attack works: with a weapon, with none, or with something never meant as one."""
    settings = book.settings
    if weapon is None:
        return book.keys(attacker).weapon or settings.unarmed
    made = None if weapon.is_creature else book.keys(weapon).weapon
    # Throwing a bow is not shooting it.
    if made and (made.melee or not thrown):
        return made
    size = weapon.kind.size - 1
    if thrown and weapon.is_creature:
        return Weapon(damage=settings.hurled[size], element=HURLED, vs="dex")
    return Weapon(damage=settings.improvised[size], vs="dex" if thrown else "str")


def might(book: Book, thing: Thing) -> float:
    weapon = book.keys(thing).weapon
    return parse_dice(weapon.damage).average if weapon else 0


def armour(book: Book, world: World, who: Thing) -> list[Armour]:
    """Its own hide, and whatever it wears."""
    if not book.uses("armour"):
        return []
    pieces = (book.keys(thing).armour for thing in (who, *gear.worn(world, who)))
    return [piece for piece in pieces if piece]


def protection(book: Book, world: World, who: Thing, element: str) -> int:
    return sum(piece.ap for piece in armour(book, world, who) if element in piece.covers)
