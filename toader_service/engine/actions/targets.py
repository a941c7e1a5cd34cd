"""Choosing whom or what, when a step does not say."""

from collections.abc import Callable, Iterable

from toader_service.engine.action import Act, RefusedError
from toader_service.engine.actions import intent
from toader_service.engine.actors import knowledge, moods
from toader_service.engine.physics import conditions
from toader_service.engine.plan import Step
from toader_service.engine.sorts import is_a, is_left_out
from toader_service.engine.space.geometry import distance
from toader_service.engine.standing.policy import forbidden, preferred
from toader_service.engine.state import Thing
from toader_service.engine.world import World


def nearest(world: World, actor: Thing, things: Iterable[Thing]) -> Thing | None:
    return min(things, key=lambda thing: distance(actor.pos, world.where(thing)), default=None)


def best_foe(
    world: World, actor: Thing, but: tuple[str, ...] = (), sort: str | None = None
) -> Thing | None:
    """For the party: those whom its orders put first, then those who fight, then the near."""
    enemies = [c for c in world.creatures if moods.is_enemy(actor, c) and world.sees(c)]
    if but or sort:
        enemies = [c for c in enemies if is_a(world, c, sort or "creature")]
        enemies = [c for c in enemies if not is_left_out(world, c, but)]
    if actor.side != "party":
        return nearest(world, actor, (c for c in enemies if "down" not in c.conditions))
    if actor is not world.lead:
        # No order keeps an ally out of a fight that a command has begun.
        spared = [
            c for c in enemies if "attacked" not in c.dealings and forbidden(world, "attack", c)
        ]
        enemies = [c for c in enemies if c.id not in world.post.parley and c not in spared]
        # Nor does an ally start on a foe before a post has shown it to the crowd.
        enemies = [c for c in enemies if not c.dealings.isdisjoint(("eyed", "attacked"))]
    return min(
        enemies,
        key=lambda foe: (
            -preferred(world, foe),
            not (foe.alert and conditions.can_act(world, foe)),
            distance(actor.pos, foe.pos),
        ),
        default=None,
    )


def foe(act: Act) -> Thing:
    target = act.target or best_foe(act.world, act.actor, act.step.but)
    if target is None:
        raise RefusedError("no_foe", instead=Step("explore"))
    return target


def obvious(act: Act, fits: Callable[[Thing], object], reason: str = "no_target") -> Thing:
    """The step's target, or else the first fitting thing that is carried or in view."""
    if act.target:
        return act.target
    world = act.world
    things = (*knowledge.carried(world), *knowledge.in_view(world))
    fitting = (thing for thing in things if thing.slot != "stock" and fits(thing))
    found = next((thing for thing in fitting if not is_left_out(world, thing, act.step.but)), None)
    if found is None:
        raise RefusedError(reason, instead=Step("look"))
    return found


def is_spared(creature: Thing, step: Step) -> bool:
    """Whether it is a child, and the step is not known to be fit for one."""
    if creature.is_untouchable:
        return not intent.suits_a_child(step)
    return creature.kind.is_young and intent.is_romantic(step.word or "")


def spare_children(act: Act, violent: bool = False) -> None:
    """Refuses what is not fit to be done to a child, or to something that a child has."""
    for thing in filter(None, (act.target, act.other)):
        who = act.world.bearer(thing)
        if is_spared(who, act.step) or (violent and who.is_untouchable):
            raise RefusedError("untouchable", who, instead=Step("talk", who.id))


def listener(act: Act, named: Thing | None) -> Thing:
    """Whom a word or a gift is for: the one named, a foe, someone who talks, or anyone at all."""
    world, actor = act.world, act.actor
    others = [c for c in world.creatures if c is not actor and world.sees(c)]
    others = [creature for creature in others if not is_spared(creature, act.step)]
    others = [creature for creature in others if not is_left_out(world, creature, act.step.but)]
    found = named or min(
        others,
        key=lambda c: (
            c.side == "party",
            not c.alert,
            "speaks" not in c.props,
            distance(actor.pos, c.pos),
        ),
        default=None,
    )
    if found is None:
        raise RefusedError("nobody_here", instead=Step("explore"))
    return found
