"""Who has hold of whom. The rule system decides when a hold is taken or broken."""

from toader_service.engine.physics import conditions
from toader_service.engine.space.geometry import distance
from toader_service.engine.state import Thing
from toader_service.engine.world import World


def seize(world: World, grappler: Thing, target: Thing) -> None:
    if grappler.id not in target.held_by:
        target.held_by.append(grappler.id)
    conditions.afflict(world, target, "grappled")


def release(world: World, target: Thing) -> None:
    target.held_by.clear()
    conditions.cure(world, target, "grappled")


def captives(world: World, grappler: Thing) -> list[Thing]:
    return [creature for creature in world.creatures if grappler.id in creature.held_by]


def slip(world: World) -> None:
    """A hold ends when the two are no longer within reach of each other."""
    for captive in [creature for creature in world.creatures if creature.held_by]:
        near = {c.id for c in world.creatures if distance(c.pos, captive.pos) <= 1}
        if near.isdisjoint(captive.held_by):
            release(world, captive)


def let_go(world: World, grappler: Thing) -> None:
    for captive in captives(world, grappler):
        captive.held_by.remove(grappler.id)
        if not captive.held_by:
            release(world, captive)
