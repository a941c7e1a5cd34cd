"""Effects that move things about or disturb the place."""

from toader_service.engine.actors import moods
from toader_service.engine.cause import Cause, EffectRule
from toader_service.engine.content.script import Effect
from toader_service.engine.physics import matter
from toader_service.engine.scripts.effects.extent import amount_of
from toader_service.engine.space import spawning, walking
from toader_service.engine.space.board import is_movable
from toader_service.engine.space.geometry import distance, heading
from toader_service.engine.state import Thing
from toader_service.engine.world import World


def _surface(world: World, effect: Effect, subject: Thing, cause: Cause) -> None:
    matter.spill(world, effect.what, world.where(subject), effect.radius, effect.rounds)


def _explode(world: World, effect: Effect, subject: Thing, cause: Cause) -> None:
    at, damage = world.where(subject), amount_of(world, effect, 6)
    matter.explode(world, at, effect.radius or 1, damage, cause.actor, cause.source)


def _push(world: World, effect: Effect, subject: Thing, cause: Cause) -> None:
    origin = cause.source if subject is cause.actor and cause.source else cause.actor
    if subject.place and is_movable(subject):
        away = heading(world.where(origin), subject.pos)
        walking.knock(
            world, subject, away if away != (0, 0) else (0, 1), amount_of(world, effect, 2)
        )


def _teleport(world: World, effect: Effect, subject: Thing, cause: Cause) -> None:
    if not subject.place:
        return
    spaces, origin = amount_of(world, effect, 6), subject.pos
    squares = [
        pos
        for pos in spawning.squares_around(world, origin)
        if spaces // 2 <= distance(pos, origin) <= spaces and not world.at(pos)
    ]
    if squares:
        world.did("teleported", subject)
        walking.land(world, subject, world.dice.pick(squares))


EFFECTS: dict[str, EffectRule] = {
    "surface": EffectRule(_surface, "covers the ground within `radius`", tuple(matter.SURFACES)),
    "explode": EffectRule(_explode, "a blast of `amount` that breaks walls within `radius`"),
    "ignite": EffectRule(lambda world, _, it, c: matter.ignite(world, it, c.actor), "lights it"),
    "douse": EffectRule(lambda world, _, it, c: matter.douse(world, it), "soaks it"),
    "push": EffectRule(_push, "knocks it `amount` spaces away"),
    "teleport": EffectRule(_teleport, "moves it up to `amount` spaces at random"),
    "noise": EffectRule(
        lambda world, e, it, _: moods.make_noise(world, world.where(it), e.radius or 8),
        "wakes and draws those within `radius`",
    ),
}
