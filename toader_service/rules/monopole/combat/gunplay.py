"""Special ways to use a gun: bursts, sniping and silencers."""

from collections.abc import Callable

from toader_service.engine.action import Act, Doing, RefusedError, after, at_once
from toader_service.engine.actions import targets
from toader_service.engine.actions.approaching import reach
from toader_service.engine.actors import knowledge, moods
from toader_service.engine.physics import conditions
from toader_service.engine.plan import Step
from toader_service.engine.state import Thing
from toader_service.rules.monopole import squad
from toader_service.rules.monopole.book import Book
from toader_service.rules.monopole.combat import guns
from toader_service.rules.monopole.models import Weapon

BURST = 3


def can_burst(arm: Weapon) -> bool:
    return (arm.type == "ballistic" and arm.automatic) or (
        arm.type == "particle" and not arm.sniper
    )


def burst(book: Book, act: Act) -> Doing:
    """A ballistic burst climbs with recoil and empties the magazine. A particle one overheats."""
    world, foe = act.world, mark(act)
    gun, arm = _choose(book, act, can_burst, RefusedError("no_automatic", instead=Step("attack")))

    def fire(shooter: Thing) -> None:
        world.did("burst", shooter, foe)
        for shot in range(BURST):
            if foe.exists and foe.stats["health"] and guns.is_ready(book, gun):
                guns.shoot(book, world, shooter, foe, gun, shot if arm.type == "ballistic" else 0)
        if arm.type == "ballistic":
            guns.put_out_of_action(gun, 1)

    return engage(act, gun, foe, arm.range, fire)


def snipe(book: Book, act: Act) -> Doing:
    foe, lacking = mark(act), RefusedError("no_sniper", instead=Step("attack"))
    gun, arm = _choose(book, act, lambda arm: arm.sniper, lacking)
    return engage(act, gun, foe, arm.range, lambda who: guns.shoot(book, act.world, who, foe, gun))


def mark(act: Act) -> Thing:
    """The creature to aim at. Players often name the weapon, and leave the rest to the squad."""
    named = [thing for thing in (act.target, act.other) if thing and thing.is_creature]
    foe = named[0] if named else targets.foe(act.instead("attack", None))
    if foe is act.actor:
        raise RefusedError("not_yourself", instead=Step("wait"))
    return foe


def _choose(
    book: Book, act: Act, suits: Callable[[Weapon], bool], lacking: RefusedError
) -> tuple[Thing, Weapon]:
    """The gun that was named, or else a ballistic one, or else the actor's own."""
    found = [
        (gun, arm)
        for who in squad.volunteers(act.world, act.actor)
        for gun in guns.carried(book, act.world, who)
        if (arm := guns.profile(book, gun)) and suits(arm)
    ]
    if not found:
        raise lacking
    return min(found, key=lambda it: (it[0] not in (act.target, act.other), it[1].electronic))


def engage(
    act: Act, weapon: Thing, foe: Thing, within: int, fire: Callable[[Thing], object]
) -> Doing:
    """The actor gets in range, and whoever has the weapon comes up and uses it."""
    world = act.world

    def open_fire() -> None:
        shooter = world.bearer(weapon)
        if not weapon.exists or not shooter.is_creature or not conditions.can_act(world, shooter):
            raise RefusedError("gone", weapon)
        squad.step_up(world, shooter, act.actor, foe, within)
        fire(shooter)
        conditions.cure(world, shooter, "hidden")
        if foe.exists and "beaten" not in foe.conditions:
            moods.provoke(world, foe, shooter)

    return after(reach(act, foe, within), do=open_fire)


def silence(book: Book, act: Act) -> Doing:
    world = act.world
    things = knowledge.carried(world)
    loose = [t for t in things if book.keys(t).silencer and t.slot != "attached"]
    if not loose:
        raise RefusedError("no_silencer")
    named = [t for t in (act.target, act.other) if t in things and book.keys(t).weapon]
    loud = [
        gun
        for gun in named or things
        if (arm := book.keys(gun).weapon) and arm.type == "ballistic"
        if not guns.is_silenced(book, world, gun, arm)
    ]
    if not loud:
        raise RefusedError("nothing_to_silence")

    def fit() -> None:
        world.hand(loose[0], loud[0], "attached")
        act.did("silenced", loud[0])

    return at_once(fit)
