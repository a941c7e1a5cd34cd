"""How much an effect does, and whom it reaches."""

from toader_service.engine.actors import moods
from toader_service.engine.cause import Cause
from toader_service.engine.content.script import Effect
from toader_service.engine.physics import matter
from toader_service.engine.sorts import is_a
from toader_service.engine.state import Thing
from toader_service.engine.world import World


def subjects(world: World, on: str, cause: Cause) -> list[Thing]:
    """A thing that has just been destroyed still counts, so that it can leave something behind."""
    named = {
        "actor": cause.actor,
        "target": cause.target or cause.actor,
        "self": cause.source or cause.target or cause.actor,
        "other": cause.other,
        "hero": world.hero,
    }
    if on in named:
        subject = named[on]
        return [subject] if subject and (not subject.exists or world.is_here(subject)) else []
    if on == "party":
        return world.party()
    if on == "foes":
        caster = cause.actor if cause.actor.side == "foe" else world.lead
        return [c for c in world.creatures if moods.is_enemy(caster, c) and world.sees(c)]
    return [thing for thing in world.here if is_a(world, thing, on) or thing.id == on]


def amount_of(world: World, effect: Effect, default: int = 1) -> int:
    return world.dice.roll(effect.amount).total if effect.amount else default


def creatures_hit(world: World, effect: Effect, subject: Thing) -> list[Thing]:
    """The subject if it is a creature, and with a radius every creature around it."""
    if not effect.radius:
        return [subject] if subject.is_creature and subject.exists else []
    squares = matter.area(world, world.where(subject), effect.radius)
    return [creature for creature in world.creatures if creature.pos in squares]
