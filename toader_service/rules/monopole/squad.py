"""Who is in a unit, and which of them steps up."""

from collections.abc import Iterable

from toader_service.engine.actors.moods import EARSHOT
from toader_service.engine.physics import conditions
from toader_service.engine.space import walking
from toader_service.engine.space.geometry import distance
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.rules.monopole.combat import health

HURRY = 12  # spaces that one who steps up may cover


def members(world: World, who: Thing) -> list[Thing]:
    """It and its unit: the whole party, or those of its side within earshot."""
    others = (c for c in world.creatures if c is not who and c.side == who.side)
    near = (c for c in others if who.side == "party" or distance(c.pos, who.pos) <= EARSHOT)
    return [who, *near]


def able(world: World, who: Thing) -> list[Thing]:
    return [member for member in members(world, who) if conditions.can_act(world, member)]


def volunteers(world: World, actor: Thing) -> list[Thing]:
    """The lead can call on anyone. Everybody else does their own work."""
    return (able(world, actor) or [actor]) if actor is world.lead else [actor]


def best(candidates: Iterable[Thing], stat: str) -> Thing:
    return max(candidates, key=lambda who: health.effective(who, stat))


def step_up(world: World, who: Thing, actor: Thing, about: Thing | None, within: int = 1) -> None:
    if who is actor:
        return
    world.did("steps_up", who)
    if about is not None and world.is_here(about) and not who.held_by:
        walking.approach(world, who, world.where(about), within, limit=HURRY)
