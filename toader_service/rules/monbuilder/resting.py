"""Resting: a breath for 1 EP in a fight, or an hour that restores everything."""

from toader_service.engine.action import Act, Doing, RefusedError, at_once
from toader_service.engine.actors import holds, knowledge
from toader_service.engine.physics import clock
from toader_service.engine.plan import Step
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.rules.monbuilder.book import change
from toader_service.rules.monbuilder.combat import wounds

REST_MINUTES = 60


def rest(act: Act) -> Doing:
    world, who = act.world, act.actor
    if who.held_by:
        raise RefusedError("held", instead=Step("grapple", topic="escape"))
    if who is not world.lead or knowledge.threats(world) or holds.captives(world, who):
        return at_once(lambda: catch_breath(world, who))

    def doze() -> None:
        act.did("rested")
        for member in world.party():
            wounds.recover(world, member)
        world.state.fought = False
        clock.pass_time(world, REST_MINUTES)

    return at_once(doze)


def catch_breath(world: World, who: Thing) -> None:
    world.did("caught_breath", who)
    change(world, who, "ep", 1)
