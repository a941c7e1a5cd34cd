"""Effects on creatures: their health, their conditions and whose side they are on."""

from toader_service.engine import harm
from toader_service.engine.actors import moods
from toader_service.engine.cause import Cause, EffectRule
from toader_service.engine.content.script import Effect
from toader_service.engine.events import Blast
from toader_service.engine.physics import conditions, matter
from toader_service.engine.physics.interactions import results
from toader_service.engine.scripts.effects.extent import amount_of, creatures_hit
from toader_service.engine.state import Thing
from toader_service.engine.world import World


def _damage(world: World, effect: Effect, subject: Thing, cause: Cause) -> None:
    amount = amount_of(world, effect)
    if effect.radius:
        world.emit(Blast(world.where(subject), effect.radius, effect.what, cause.source))
    for victim in creatures_hit(world, effect, subject):
        by = cause.source if victim is cause.actor else cause.actor
        harm.hurt(world, victim, amount, effect.what, by)
    if effect.what == "fire" and not subject.is_creature:
        matter.ignite(world, subject, cause.actor)
    elif "cracks" in results(world, "force", subject):
        matter.shatter(world, subject, cause.actor)


def _heal(world: World, effect: Effect, subject: Thing, cause: Cause) -> None:
    for creature in creatures_hit(world, effect, subject):
        world.rules.heal(world, creature, amount_of(world, effect))


def _afflict(world: World, effect: Effect, subject: Thing, cause: Cause) -> None:
    for creature in creatures_hit(world, effect, subject):
        rounds = effect.rounds or None
        # The party can't be left helpless for good, with nobody to wake it.
        if creature.side == "party" and world.campaign.conditions[effect.what].helpless:
            rounds = rounds or world.campaign.conditions[effect.what].rounds or 5
        conditions.afflict(world, creature, effect.what, rounds)


def _side(world: World, effect: Effect, subject: Thing, cause: Cause) -> None:
    for creature in creatures_hit(world, effect, subject):
        if creature is world.hero:
            continue
        if creature.side == "party":
            creature.side, creature.task = "neutral", None
            world.did("left_party", creature)
        (moods.anger if effect.what == "foe" else moods.calm)(world, creature)


def _recruit(world: World, effect: Effect, subject: Thing, cause: Cause) -> None:
    for creature in creatures_hit(world, effect, subject):
        if len(world.party()) < moods.MAX_PARTY:
            moods.recruit(world, creature)
        elif creature.side != "party":
            moods.calm(world, creature)
            world.did("wont_join", creature)


def _scare(world: World, effect: Effect, subject: Thing, cause: Cause) -> None:
    for creature in creatures_hit(world, effect, subject):
        if creature is not cause.actor or not effect.radius:
            moods.frighten(world, creature)


EFFECTS: dict[str, EffectRule] = {
    "damage": EffectRule(_damage, "deals `amount` of an element, within `radius`", "text"),
    "heal": EffectRule(_heal, "restores `amount`, within `radius`"),
    "afflict": EffectRule(_afflict, "gives a condition for `rounds`, within `radius`", "condition"),
    "cure": EffectRule(
        lambda world, e, it, _: conditions.cure(world, it, e.what), "ends a condition", "condition"
    ),
    "mood": EffectRule(
        lambda world, e, it, _: moods.sway(world, it, amount_of(world, e)),
        "shifts its mood by `amount`",
    ),
    "reputation": EffectRule(
        lambda world, e, *_: moods.sway_faction(world, e.what, amount_of(world, e)),
        "shifts a faction's mood by `amount`; at 2 its foes let the party be",
        "faction",
        on="hero",
    ),
    "side": EffectRule(_side, "makes it hostile or peaceful, within `radius`", ("foe", "neutral")),
    "recruit": EffectRule(_recruit, "makes it an ally, if the party has room"),
    "scare": EffectRule(_scare, "makes it run, within `radius`"),
}
