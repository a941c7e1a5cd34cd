"""One pull of the trigger."""

from fractions import Fraction

from toader_service.engine import edges
from toader_service.engine.actors import moods
from toader_service.engine.events import Attacked
from toader_service.engine.physics import conditions
from toader_service.engine.space import walking
from toader_service.engine.space.geometry import line
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.rules.monolith import checks, dice, magic
from toader_service.rules.monolith.book import Book
from toader_service.rules.monolith.combat import arms, damage, tokens
from toader_service.rules.monolith.races import influence, selves, swarms

PERFECT = Fraction(3, 2)


def reach(book: Book, attacker: Thing, weapon: Thing | None) -> int:
    return magic.CANTRIP_RANGE if magic.cantrips(book, attacker) else _range(book, attacker, weapon)


def _range(book: Book, who: Thing, weapon: Thing | None) -> int:
    return arms.profile(book, who, _usable(book, who, weapon)).range


def _usable(book: Book, who: Thing, weapon: Thing | None) -> Thing | None:
    return None if book.race(who) == "mage" and book.weapon(weapon) else weapon


def attack(
    book: Book,
    world: World,
    attacker: Thing,
    target: Thing,
    weapon: Thing | None,
    thrown: bool = False,
) -> int | None:
    if influence.is_berserk(attacker):
        target = _in_the_way(world, attacker, target) or target
    if thrown:
        return _fire(book, world, attacker, target, weapon, thrown)
    if magic.cantrips(book, attacker):
        return magic.cast_cantrip(book, world, attacker, target)
    weapon = _usable(book, attacker, weapon)
    tokens.pay_for(world, attacker, arms.profile(book, attacker, weapon).cost)
    dealt = _fire(book, world, attacker, target, weapon)
    for copy in selves.copies(world, attacker):
        _join_in(book, world, copy, target)
    return dealt


def _in_the_way(world: World, who: Thing, target: Thing) -> Thing | None:
    between = (world.creature_at(pos) for pos in line(who.pos, target.pos))
    return next((c for c in between if c is not None and c is not who), None)


def _join_in(book: Book, world: World, copy: Thing, target: Thing) -> None:
    weapon = arms.best(book, world, copy)
    able = conditions.can_act(world, copy) and moods.is_enemy(copy, target)
    in_range = walking.in_range(world, copy.pos, target.pos, _range(book, copy, weapon))
    if able and in_range and target.exists and target.stats["hp"]:
        _fire(book, world, copy, target, weapon)


def _fire(
    book: Book, world: World, who: Thing, target: Thing, thing: Thing | None, thrown: bool = False
) -> int | None:
    weapon = arms.profile(book, who, thing, thrown)
    keywords = [book.keyword(word) for word in arms.keywords(who, weapon)]
    edge = edges.edge(world, who, "attack", target) + sum(keyword.edge for keyword in keywords)
    die: int | None = 0
    if conditions.can_act(world, target):
        # An attack lands unless it is dodged, so advantages also make the dodge harder.
        dodge = dice.slot(target, "spe", edges.cover(world, who.pos, target) - edge)
        aim = dice.slot(who, "tri" if weapon.range > 1 else "for", edge)
        die = dice.contest(world, "Trigger", aim, dodge, lands=True)
    else:
        checks.waive(world, who, "Trigger")
    world.show(Attacked(who, target, thing, die is not None, who.pos, target.pos), who, target)
    if weapon.blessing == "cursed" and who.side == "party":
        influence.add(book, world, who, 1)
    if die is None:
        return None
    volley = arms.volley(book, who, weapon, target)
    if swarmers := sum(keyword.swarmers for keyword in keywords):
        swarms.add(world, selves.original(world, who), swarmers)
    return damage.inflict(
        world, target, volley.times(PERFECT, "perfect") if die == 1 else volley, who
    )
