"""Example replies for these rules' own verbs, when they would be wise."""

from collections.abc import Iterator

from toader_service.engine.actions import dispatch
from toader_service.engine.actors import knowledge
from toader_service.engine.plan import Step
from toader_service.engine.space.geometry import distance
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.rules.common.advice import named
from toader_service.rules.monopole.book import Book
from toader_service.rules.monopole.combat import grenades, guns, health
from toader_service.rules.monopole.kit import hacking, mending

WORTH_TREATING = 0.6


def replies(book: Book, world: World) -> list[str]:
    threats = knowledge.threats(world)
    ideas = _in_a_fight(book, world, threats[0]) if threats else _at_peace(book, world)
    return [text for text, step in ideas if dispatch.vet(world, step) is None]


def _in_a_fight(book: Book, world: World, foe: Thing) -> Iterator[tuple[str, Step]]:
    yield from _first_aid(book, world)
    name = _the(world, foe)
    for trio, grenade in grenades.carried(book, world, world.lead):
        if grenades.is_good_throw(book, world, world.lead, foe, grenade):
            yield f"throw {_the(world, trio)} at {name}", Step("grenade", foe.id, trio.id)
    if book.keys(foe).robot:
        yield f"hack {name}", Step("hack", foe.id)
    yield f"fire a burst at {name}", Step("burst", foe.id)
    for spell in (world.campaign.spells[one] for who in world.party() for one in who.spells):
        if spell.aim == "foe":
            yield f"use the {spell.name} on {name}", Step("cast", foe.id, topic=spell.id)


def _at_peace(book: Book, world: World) -> Iterator[tuple[str, Step]]:
    party = world.party()
    if world.place.safe:
        if any(health.status(who) != "Ready" for who in party):
            yield "rest", Step("rest")
        return
    if any("down" in who.conditions for who in party):
        haven = world.campaign.places[world.state.haven]
        yield f"go to {haven.name}", Step("move", place=haven.id)
    yield from _first_aid(book, world)
    for who in party:
        if mending.want_of_power(book, world, who):
            yield f"recharge {_the(world, who)}", Step("recharge", who.id)
    for thing in (*party, *knowledge.carried(world)):
        if mending.mendable(book, thing):
            yield f"repair {_the(world, thing)}", Step("repair", thing.id)
    if hacking.unvisited(world):
        yield "explore", Step("explore")
    for foe in knowledge.in_view(world):
        if foe.side == "foe" and distance(foe.pos, world.lead.pos) >= guns.LONG_RANGE:
            yield f"snipe {_the(world, foe)}", Step("snipe", foe.id)


def _first_aid(book: Book, world: World) -> Iterator[tuple[str, Step]]:
    for who in mending.patients(book, world, world.lead)[:1]:
        if health.share(who) < WORTH_TREATING:
            yield f"heal {_the(world, who)}", Step("heal", who.id)


def _the(world: World, thing: Thing) -> str:
    return "yourself" if thing is world.lead else named(thing)
