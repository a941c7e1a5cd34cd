"""Joining a fight and leaving one, for those who may be held, holding or out of harm's way."""

from collections.abc import Sequence

from toader_service.engine.action import Act, Doing, Effort, RefusedError
from toader_service.engine.actions import targets
from toader_service.engine.actions.verbs import VERBS
from toader_service.engine.actors import holds, knowledge
from toader_service.engine.physics import conditions
from toader_service.engine.plan import Step
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.rules.monbuilder import rolls
from toader_service.rules.monbuilder.book import Book
from toader_service.rules.monbuilder.combat import attacks, grappling, struggling
from toader_service.rules.monbuilder.moving import modes

VIGIL = 4  # actions spent waiting for someone to come up


def attack(book: Book, act: Act) -> Doing:
    world, actor = act.world, act.actor
    if actor.held_by:
        return struggling.thrash(book, act)
    if any(act.target in (None, held) for held in holds.captives(world, actor)):
        return grappling.slam(book, act)
    if act.other and act.other.is_creature and act.other.side != actor.side:
        return grappling.throw(book, act.instead("throw", act.other, act.target))
    target = targets.foe(act)
    if not modes.is_sheltered(book, world, target, actor):
        return VERBS["attack"](act)
    if actor is not world.lead:
        raise RefusedError("sheltered", target)
    return _lie_in_wait(book, act, target)


def blow(
    book: Book,
    world: World,
    attacker: Thing,
    target: Thing,
    weapon: Thing | None,
    thrown: bool = False,
) -> int | None:
    """One who is seized in the middle of a bout can only thrash."""
    if attacker.held_by and not thrown:
        next(struggling.thrash(book, Act(world, attacker, Step("thrash"))), None)
        return None
    return attacks.attack(book, world, attacker, target, weapon, thrown)


def thrash(book: Book, act: Act) -> Doing:
    return struggling.thrash(book, act) if act.actor.held_by else attack(book, act)


def may_retreat(book: Book, world: World, party: Sequence[Thing]) -> bool:
    lead, threats = world.lead, knowledge.threats(world)
    if all(modes.is_sheltered(book, world, lead, foe) for foe in threats):
        return True
    fastest = max(conditions.speed(world, foe) for foe in threats)
    shifts = {"speed": conditions.speed(world, lead) - fastest}
    away = rolls.roll(book, world, lead, "Escape", shifts).passed
    if not away:
        world.did("headed_off", lead)
    return away


def _lie_in_wait(book: Book, act: Act, target: Thing) -> Doing:
    act.did("lay_in_wait", target)
    for _ in range(VIGIL):
        yield Effort.ACTION
        if not target.exists or not modes.is_sheltered(book, act.world, target, act.actor):
            return (yield from attack(book, act))
    raise RefusedError("sheltered", target, instead=Step("dive"))
