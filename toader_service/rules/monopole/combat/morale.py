"""Keeping a unit together: when one of it falls, and by rallying."""

from toader_service.engine.action import Act, Doing, at_once
from toader_service.engine.actors import moods
from toader_service.engine.content.script import Check
from toader_service.engine.physics import conditions
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.rules.monopole import rolls, squad
from toader_service.rules.monopole.combat import health


def hold_together(world: World, fallen: Thing) -> None:
    standing = [who for who in squad.able(world, fallen) if who is not fallen]
    if len(standing) < 2:
        return
    leader = squad.best(standing, "charisma")
    if not rolls.roll(world, leader, "charisma", "keep the squad together").passed:
        for who in standing:
            conditions.afflict(world, who, "distracted", 2)


def waver(world: World, friends: list[Thing]) -> None:
    """When one of a unit is out, its Wounded run unless somebody keeps them together."""
    unit = [who for who in friends if who.exists and "mindless" not in who.props]
    shaky = [who for who in unit if health.share(who) < 1 and "stubborn" not in who.props]
    if shaky and not rolls.roll(world, squad.best(unit, "charisma"), "charisma", "morale").passed:
        for who in shaky:
            moods.frighten(world, who)


def rally(act: Act) -> Doing:
    world = act.world

    def speak() -> None:
        if not world.rules.check(world, act.actor, Check(approach="charm", talent="charisma")):
            act.did("rally_failed")
            return
        act.did("rallied")
        for who in squad.able(world, act.actor):
            conditions.cure(world, who, "afraid")
            conditions.cure(world, who, "distracted")
            conditions.afflict(world, who, "inspired")

    return at_once(speak)
