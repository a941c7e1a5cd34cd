"""Selling the memories of a talent to a dealer, who pays mostly in lore."""

from dataclasses import replace

from toader_service.engine.action import Act, Doing, Effort, RefusedError, after
from toader_service.engine.actions import approaching, targets
from toader_service.engine.actions.verbs import VERBS
from toader_service.engine.events import Changed, Said
from toader_service.engine.state import Thing
from toader_service.rules.toader import rolls
from toader_service.rules.toader.book import Book

ODD_MEMORY = "other things"  # the topic for selling a memory that is no talent


def sell(book: Book, act: Act) -> Doing:
    if not act.step.topic:
        return VERBS["sell"](act)
    dealer = _dealer(book, act)
    if act.step.topic == ODD_MEMORY:
        return after(approaching.reach(act, dealer), do=lambda: _swap(book, act, dealer))
    return _selling(book, act, dealer, _talent(act, act.step.topic))


def _swap(book: Book, act: Act, dealer: Thing) -> None:
    """A memory that is no talent is paid for wholly in lore."""
    act.did("memory_swapped", dealer)
    act.world.emit(Said(dealer, book.settings.lore))


def _dealer(book: Book, act: Act) -> Thing:
    world = act.world
    dealers = [
        creature
        for creature in world.creatures
        if book.keys(creature).buys_memories and creature.seen and creature.side != "foe"
    ]
    if not dealers or not book.uses("memories"):
        raise RefusedError("no_dealer")
    dealer = targets.nearest(world, act.actor, dealers) or dealers[0]
    if act.other is None or act.other in dealers:
        return act.other or dealer
    raise RefusedError("not_a_dealer", act.other, instead=replace(act.step, other=dealer.id))


def _talent(act: Act, topic: str) -> str:
    owned = act.actor.talents
    if not owned:
        raise RefusedError("no_talents")
    for name in owned:
        if name.lower() == topic.lower():
            return name
    least = min(owned, key=lambda name: (owned[name], name))
    raise RefusedError("no_such_talent", instead=replace(act.step, topic=least))


def _selling(book: Book, act: Act, dealer: Thing, talent: str) -> Doing:
    world, seller, settings = act.world, act.actor, book.settings
    yield from approaching.reach(act, dealer)
    promised = seller.talents[talent] * settings.memory_price
    points = seller.talents.pop(talent)
    world.did("memory_sold", seller, dealer, amount=promised, word=talent)
    world.emit(Changed(seller, talent.capitalize(), points, 0))

    label = "WIL check (the small print)"
    wary = rolls.attempt(book, world, seller, "wits", "haggle", label=label, about=dealer).passed
    # Seeing through the dealer halves the swindle. Nobody gets away without some lore.
    withheld = promised * settings.memory_cheat // (200 if wary else 100)
    paid = promised - withheld
    world.did("memory_cheated" if withheld else "memory_paid", seller, dealer, amount=paid)
    if withheld:
        world.emit(Said(dealer, settings.lore))
    if paid:
        world.emit(Changed(world.hero, "¤", world.hero.money, world.hero.money + paid))
        world.hero.money += paid
    return Effort.ACTION
