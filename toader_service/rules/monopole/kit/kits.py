"""What all kits share: finding one that works, and spending a charge on a check."""

from collections.abc import Callable

from toader_service.engine.action import Act, Doing, RefusedError, after
from toader_service.engine.actions.approaching import reach
from toader_service.engine.plan import Step
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.rules.monopole import rolls, squad
from toader_service.rules.monopole.book import Book
from toader_service.rules.monopole.kit import equipment

STATS = {
    "identity": "charisma",
    "fusion": "physicist",
    "repair": "engineering",
    "med": "medical",
    "multitool": "recon",
}


def _to_hand(book: Book, world: World, who: Thing, name: str) -> list[Thing]:
    """Its own first. A squad passes its kits from hand to hand."""
    owners = squad.members(world, who) if who.side == "party" else [who]
    return [t for owner in owners for t in world.belongings(owner) if book.keys(t).kit == name]


def working(book: Book, world: World, who: Thing, name: str) -> Thing | None:
    return next((kit for kit in _to_hand(book, world, who, name) if not equipment.fault(kit)), None)


def need(book: Book, world: World, actor: Thing, name: str, instead: Step | None = None) -> None:
    if working(book, world, actor, name):
        return
    kits = _to_hand(book, world, actor, name)
    if not kits:
        raise RefusedError(f"no_{name}_kit", instead=instead)
    fault = equipment.fault(kits[0])
    cure = {"inert": Step("recharge", kits[0].id), "broken": Step("repair", kits[0].id)}
    raise RefusedError(f"kit_{fault}", kits[0], instead=cure.get(fault, instead))


def use(
    book: Book, world: World, actor: Thing, name: str, about: Thing | None, edge: int = 0
) -> bool:
    """Whoever is best at it steps up. A charge is spent, pass or fail."""
    kit, stat = working(book, world, actor, name), STATS[name]
    if kit is None:
        world.did("kit_wanting", actor, word=name)
        return False
    who = squad.best(squad.volunteers(world, actor), stat)
    squad.step_up(world, who, actor, about)
    kit.stats["charges"] -= 1
    why = f"{kit.kind.name}, {kit.stats['charges']} left"
    return rolls.roll(
        world, who, stat, why, rolls.situation(book, world, who, "", None, edge)
    ).passed


def job(
    book: Book, act: Act, kit: str, about: Thing | None, done: Callable[[], object], within: int = 2
) -> Doing:
    need(book, act.world, act.actor, kit)

    def attempt() -> None:
        if use(book, act.world, act.actor, kit, about):
            done()
        else:
            act.did(f"{kit}_failed", about)

    return after(*([reach(act, about, within)] if about else []), do=attempt)


def subject(book: Book, act: Act, kit: str) -> Thing | None:
    """What the job is to be done to. Players name the kit first as often as second."""
    if act.target and act.other is None:
        return act.target
    return next((t for t in (act.target, act.other) if t and book.keys(t).kit != kit), None)
