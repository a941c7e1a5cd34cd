"""The five grenades."""

from functools import partial

from toader_service.engine import harm
from toader_service.engine.action import Act, Doing, RefusedError, then
from toader_service.engine.actions import fetching
from toader_service.engine.actors import moods
from toader_service.engine.events import Blast
from toader_service.engine.physics import conditions, matter
from toader_service.engine.space import walking
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.rules.monopole import rolls, squad
from toader_service.rules.monopole.book import Book
from toader_service.rules.monopole.combat import gunplay, health
from toader_service.rules.monopole.combat.damage import CRITICAL
from toader_service.rules.monopole.kit import equipment
from toader_service.rules.monopole.models import Grenade

RANGE = 7
BANG = 12
STUN = 2  # rounds
_ELEMENTS = {
    "emp": "shock",
    "thermal": "heat",
    "flashbang": "flash",
    "phosphorus": "phosphorus",
    "fragmentation": "shrapnel",
}


def carried(book: Book, world: World, actor: Thing) -> list[tuple[Thing, Grenade]]:
    return [
        (thing, grenade)
        for who in squad.volunteers(world, actor)
        for thing in world.contents(who)
        if (grenade := book.keys(thing).grenade) and not equipment.fault(thing)
    ]


def caught(world: World, mark: Thing, grenade: Grenade) -> list[Thing]:
    squares = matter.area(world, world.where(mark), grenade.radius)
    return [creature for creature in world.creatures if creature.pos in squares]


def lob(book: Book, act: Act) -> Doing:
    """The one named, or of the topic's type, or the strongest. Its bearer throws it."""
    if act.by_order:
        raise RefusedError("reckless")
    named = [thing for thing in (act.target, act.other) if thing]
    fixtures = [thing for thing in named if thing.kind.role == "fixture"]
    mark = fixtures[0] if fixtures else gunplay.mark(act)
    to_hand = carried(book, act.world, act.actor)
    wanted = next((thing for thing in named if book.keys(thing).grenade), None)
    if wanted and not equipment.fault(wanted) and all(wanted is not t for t, _ in to_hand):
        return then(fetching.fetch(act, wanted), lambda: lob(book, act))
    for trio, grenade in sorted(to_hand, key=lambda pair: -pair[1].damage):
        if wanted in (None, trio) and act.step.topic in (None, grenade.type):
            return gunplay.engage(act, trio, mark, RANGE, partial(_throw, book, act, trio, mark))
    raise RefusedError("no_such_grenade" if to_hand else "no_grenades")


def _throw(book: Book, act: Act, trio: Thing, mark: Thing, thrower: Thing) -> None:
    world, grenade = act.world, book.keys(trio).grenade
    assert grenade is not None
    world.did(f"lobbed_{grenade.type}", thrower, mark)
    bonus = rolls.situation(book, world, thrower, "attack", None)
    result = rolls.roll(world, thrower, "grenades", bonus=bonus, crits=True)
    trio.stats["charges"] -= 1
    if not trio.stats["charges"]:
        world.remove(trio)
    at = world.where(mark)
    moods.make_noise(world, at, BANG)
    if not result.passed:
        world.did("went_wide", thrower, mark)
        return
    world.emit(Blast(at, grenade.radius, _ELEMENTS[grenade.type], None))
    for victim in caught(world, mark, grenade):
        moods.provoke(world, victim, thrower)
        if victim.exists and (result.critical or not _evades(world, victim)):
            _strike(book, world, thrower, victim, grenade, result.critical)
    if grenade.type == "phosphorus":
        matter.spill(world, "smoke", at, grenade.radius)
    elif grenade.type == "thermal":
        matter.kindle(world, at)
    if grenade.damage and "sealed" not in mark.props and mark.props & {"breakable", "door"}:
        matter.shatter(world, mark, thrower)


def _evades(world: World, who: Thing) -> bool:
    """Nobody gets such a roll against a shot."""
    if not conditions.can_act(world, who) or who.kind.behaviour == "rooted":
        return False
    needed = health.effective(who, "recon") // 2
    evaded = rolls.under(world, who, "Half Recon (evade)", needed).passed
    if evaded:
        world.did("evaded", who)
    return evaded


def _strike(
    book: Book, world: World, thrower: Thing, victim: Thing, grenade: Grenade, critical: bool
) -> None:
    if grenade.damage:
        # Under the name "shock", the engine would pass an EMP's damage on to whatever is metal.
        element = "pulse" if grenade.type == "emp" else _ELEMENTS[grenade.type]
        harm.hurt(world, victim, grenade.damage, CRITICAL * critical + element, thrower)
    if not victim.exists or not victim.stats["health"]:
        return
    if grenade.type == "emp":
        equipment.pulse(book, world, victim)
    elif grenade.type == "flashbang" and book.keys(victim).robot:
        world.did("undazzled", victim)
    elif grenade.type == "flashbang":
        conditions.afflict(world, victim, "surprised", STUN)
    elif grenade.type == "phosphorus":
        conditions.afflict(world, victim, "burning", 3)


def is_good_throw(book: Book, world: World, who: Thing, foe: Thing, grenade: Grenade) -> bool:
    """It would reach, catch nobody but the foe's side, and have something to work on."""
    victims = caught(world, foe, grenade)
    in_range = walking.in_range(world, who.pos, foe.pos, RANGE)
    if not in_range or any(v.side != foe.side for v in victims):
        return False
    robot = book.keys(foe).robot
    if grenade.type == "emp":
        return robot or foe.side == "party"
    return not (robot and grenade.type == "flashbang")
