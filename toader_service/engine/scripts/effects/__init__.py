"""The effects that a campaign's scripts, spells and the game master are written in."""

from collections.abc import Iterable

from toader_service.engine.cause import Cause, EffectRule
from toader_service.engine.content.script import Effect, Outcome
from toader_service.engine.events import Told
from toader_service.engine.scripts.effects import creatures, forces, story, things
from toader_service.engine.scripts.effects.extent import subjects
from toader_service.engine.scripts.effects.things import MAX_SPAWN
from toader_service.engine.world import World

__all__ = ["EFFECTS", "MAX_SPAWN", "narrate", "run"]

EFFECTS: dict[str, EffectRule] = story.EFFECTS | creatures.EFFECTS | things.EFFECTS | forces.EFFECTS


def narrate(world: World, outcome: Outcome, cause: Cause, setback: bool = False) -> None:
    if outcome.text:
        told = Told(outcome.text, cause.actor, cause.target or cause.source, cause.other, setback)
        world.show(told, cause.actor, cause.target)
    run(world, outcome.effects, cause)


def run(world: World, effects: Iterable[Effect], cause: Cause) -> None:
    for effect in effects:
        rule = world.rules.effects.get(effect.do) or EFFECTS[effect.do]
        for subject in subjects(world, effect.on or rule.on, cause):
            if effect.text and effect.do not in ("tell", "say"):
                world.show(Told(effect.text, cause.actor, subject, cause.other), subject)
            rule.apply(world, effect, subject, cause)
