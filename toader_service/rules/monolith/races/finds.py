"""What each race does with a weapon that it finds."""

from fractions import Fraction

from toader_service.engine.action import Act, Doing
from toader_service.engine.actions import fetching
from toader_service.engine.actions.verbs import VERBS
from toader_service.engine.actors import gear
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.rules.monolith.book import Book
from toader_service.rules.monolith.combat import arms, health
from toader_service.rules.monolith.models import Weapon
from toader_service.rules.monolith.numbers import nearest
from toader_service.rules.monolith.races import influence, installing, storing, swarms

SWARMERS = 20  # for each 1× of a weapon's FRR
_EAT_WEAPONS = ("machine", "creature")


def found(book: Book, world: World, who: Thing, thing: Thing) -> None:
    """Something has come into the hands of one of the party."""
    weapon, race = book.weapon(thing), book.race(who)
    if thing.holder != who.id or "quest" in thing.props:
        return
    if influence.is_berserk(who):
        world.did("flung_aside", who, thing)
        world.put(thing, who.pos)
    elif weapon is None:
        return
    elif race == "construct":
        _swap(book, world, who, thing, weapon)
    elif race == "undead":
        storing.store(book, world, who, thing)
    elif race == "mage":
        world.did("no_use_for", who, thing)
    elif race == "machine" and not weapon.starter:
        installing.absorb(book, world, who, thing, weapon)
    elif race == "creature" and not weapon.starter:
        _digest(world, who, thing, weapon)
    else:
        gear.wield(world, who, thing)


def _swap(book: Book, world: World, who: Thing, thing: Thing, weapon: Weapon) -> None:
    for old in arms.carried(book, world, who):
        if old is not thing and "quest" not in old.props:
            world.did("salvaged", who, old, thing)
            world.remove(old)
            if not arms.is_starter(book, old):
                health.mend(world, who, weapon)
    gear.wield(world, who, thing)


def _digest(world: World, who: Thing, thing: Thing, weapon: Weapon) -> None:
    brood = nearest(SWARMERS * Fraction(weapon.frr))
    world.did("digested", who, thing, amount=brood)
    world.remove(thing)
    swarms.add(world, who, brood)
    health.mend(world, who, weapon)


def eat(book: Book, act: Act) -> Doing:
    """For a Machine or a Creature, to eat a weapon is to find it."""
    weapon = book.weapon(act.target)
    if act.target and weapon and not weapon.starter and book.race(act.actor) in _EAT_WEAPONS:
        return installing.swallow(act, act.target, fetching.fetch(act, act.target))
    return VERBS["eat"](act)
