"""The one action of someone who is held: struggle, thrash or subdue."""

from toader_service.engine.action import Act, Doing, RefusedError, at_once
from toader_service.engine.actors import holds
from toader_service.engine.events import Rolled
from toader_service.engine.plan import Step
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.rules.monbuilder import rolls, turns
from toader_service.rules.monbuilder.book import Book, change
from toader_service.rules.monbuilder.combat import attacks, wounds
from toader_service.rules.monbuilder.models import Weapon

_THRASHING = Weapon(ep=1)


def holder(act: Act) -> Thing:
    if not act.actor.held_by:
        raise RefusedError("not_held", instead=Step("attack"))
    return act.world.state.things[act.actor.held_by[0]]


def struggle(book: Book, act: Act) -> Doing:
    world, who, grappler = act.world, act.actor, holder(act)

    def wriggle() -> None:
        change(world, who, "ep", -1)
        shifts = {
            "Body": book.score(world, who, "body") - book.score(world, grappler, "body"),
            "size": who.kind.size - grappler.kind.size,
        }
        free = rolls.roll(book, world, who, "Struggle", shifts).passed
        act.did("broke_free" if free else "still_held", grappler)
        if free:
            holds.release(world, who)
            turns.charge(who)

    return at_once(wriggle) if who.stats["ep"] else _spent(book, act, grappler)


def thrash(book: Book, act: Act) -> Doing:
    world, who, grappler = act.world, act.actor, holder(act)

    def lash_out() -> None:
        act.did("thrashed")
        attacks.strike(book, world, who, grappler, None, _THRASHING)

    return at_once(lash_out) if who.stats["ep"] else _spent(book, act, grappler)


def contest(book: Book, world: World, who: Thing, rival: Thing) -> None:
    """Subdue. The higher total wins, whichever way the campaign rolls."""
    dice = world.dice.roll("d10"), world.dice.roll("d10")
    bonuses = [book.score(world, c, "body") + book.score(world, c, "subdual") for c in (who, rival)]
    mine, theirs = (die.total + bonus for die, bonus in zip(dice, bonuses, strict=True))
    working = f"d10 {dice[0].total} + {bonuses[0]} vs d10 {dice[1].total} + {bonuses[1]}"
    world.show(Rolled(who, "Subdue", working, dice, mine > theirs), who)
    if mine == theirs:
        world.did("deadlock", who, rival)
    else:
        wounds.strain(world, *((rival, who) if mine > theirs else (who, rival)))


def _spent(book: Book, act: Act, grappler: Thing) -> Doing:
    """With no EP left, wrestling is the only choice that there is."""

    def wrestle() -> None:
        act.did("too_tired_to_struggle")
        contest(book, act.world, act.actor, grappler)

    return at_once(wrestle)
