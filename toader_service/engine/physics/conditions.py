"""Passing states, such as Dizzy or Burning, and those that gear bestows."""

from toader_service.engine.actors import gear
from toader_service.engine.events import Afflicted
from toader_service.engine.physics.interactions import results
from toader_service.engine.state import Thing
from toader_service.engine.world import World


def active(world: World, who: Thing) -> list[str]:
    granted = [name for thing in gear.outfit_of(world, who) for name in thing.kind.grants]
    return list(dict.fromkeys([*who.conditions, *granted]) if granted else who.conditions)


def afflict(world: World, who: Thing, name: str, rounds: int | None = None) -> None:
    if name == "burning" and ("wet" in who.conditions or "unhurt" in results(world, "fire", who)):
        return
    if name not in who.conditions:
        world.show(Afflicted(who, name, gained=True), who)
    who.conditions[name] = world.campaign.conditions[name].rounds if rounds is None else rounds


def cure(world: World, who: Thing, name: str) -> None:
    if who.conditions.pop(name, None) is not None:
        world.show(Afflicted(who, name, gained=False), who)


def can_act(world: World, who: Thing) -> bool:
    known = world.campaign.conditions
    return who.exists and not (who.conditions and any(known[c].helpless for c in who.conditions))


def speed(world: World, who: Thing) -> int:
    spaces = float(world.rules.speed(world, who))
    for name in active(world, who):
        spaces *= world.campaign.conditions[name].speed
    return max(1, int(spaces)) if spaces else 0


def wear_off(world: World, who: Thing, rounds: int = 1) -> None:
    for name, left in list(who.conditions.items()):
        if left > rounds:
            who.conditions[name] = left - rounds
        elif left:
            cure(world, who, name)
