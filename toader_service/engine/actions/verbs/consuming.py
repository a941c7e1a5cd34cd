"""Eat, drink and heal. Anything can be tried as food."""

from toader_service.engine import harm
from toader_service.engine.action import Act, Doing, RefusedError, after
from toader_service.engine.actions import fetching, targets
from toader_service.engine.actions.approaching import reach
from toader_service.engine.actions.verbs.improvising import have_a_go
from toader_service.engine.actors import knowledge, moods
from toader_service.engine.content.script import Check
from toader_service.engine.declaration import verb
from toader_service.engine.events import Told
from toader_service.engine.physics import conditions
from toader_service.engine.plan import Step
from toader_service.engine.space import spawning
from toader_service.engine.state import Thing

_NOURISHING = frozenset({"edible", "drinkable"})


@verb(
    "pack_first", "countable", "hands_on", "violent", "harmful", "remedy", "spoils", "favour",
    restraint="consuming", usual_object="edible",
)  # fmt: skip
def eat(act: Act) -> Doing:
    return _consume(act, targets.obvious(act, lambda t: "edible" in t.props, "no_food"))


@verb(
    "pack_first", "countable", "remedy", "spoils", "favour",
    restraint="consuming", usual_object="drinkable", like="eat",
)  # fmt: skip
def drink(act: Act) -> Doing:
    return _consume(act, targets.obvious(act, lambda t: "drinkable" in t.props, "no_drink"))


def _consume(act: Act, thing: Thing) -> Doing:
    if thing is act.actor:
        raise RefusedError("not_yourself", instead=Step("eat"))
    if thing.is_creature:
        return have_a_go(act, "flourish" if thing.side == "party" else "force")
    portable = fetching.is_portable(act.actor, thing)
    getting = fetching.fetch(act, thing) if portable else reach(act, thing)
    a_sip = act.step.verb == "drink" and "water" in thing.props and not portable
    if (thing.props.isdisjoint(_NOURISHING) and not a_sip) or "quest" in thing.props:
        return after(getting, do=lambda: _gnaw(act, thing))
    return after(getting, do=lambda: swallow(act, thing, act.actor))


def swallow(act: Act, thing: Thing, eater: Thing) -> None:
    """A fixture such as a fountain is not used up."""
    world = act.world
    if "edible" in thing.props:
        world.did("ate", eater, thing)
    else:
        world.did("drank", eater, thing)
    if thing.kind.taste:
        world.show(Told(thing.kind.taste, eater, thing), eater)
    if thing.kind.role == "item":
        world.remove(thing)
        for kind in thing.kind.remains:
            spawning.spawn(world, kind, holder=eater).seen = True
    if thing.kind.effects:
        world.befall(thing, "consumed", eater, eater)
    elif "edible" in thing.props and not thing.kind.is_detail:
        world.rules.heal(world, eater, 1)


def _gnaw(act: Act, thing: Thing) -> None:
    world, actor = act.world, act.actor
    act.did("gnawed", thing)
    if thing.kind.taste:
        world.show(Told(thing.kind.taste, actor, thing), actor)
    if "lit" in thing.props:
        harm.hurt(world, actor, 1, "fire", thing)
    elif not world.rules.check(world, actor, Check(approach="force", talent="eat")):
        conditions.afflict(world, actor, "queasy")


@verb("pack_first", "necessary", "repeatable", "remedy", restraint="when_hurt")
def heal(act: Act) -> Doing:
    world, named = act.world, (act.target, act.other)
    worst = min(world.party(), key=lambda member: world.rules.health(world, member))
    patient = next((thing for thing in named if thing and thing.is_creature), worst)
    remedy = next((thing for thing in named if thing and not thing.is_creature), None)
    if remedy is None:
        remedy = knowledge.first_carried(world, "healing")
        if patient.side == "party" and world.rules.health(world, patient) >= 1:
            raise RefusedError("not_hurt", patient, instead=Step("look"))
    if remedy is None:
        raise RefusedError("no_remedy", patient, instead=Step("rest"))
    if not remedy.kind.effects or not fetching.is_portable(act.actor, remedy):
        return have_a_go(act, "finesse")
    dose = remedy
    return after(
        fetching.fetch(act, dose), reach(act, patient), do=lambda: _treat(act, dose, patient)
    )


def _treat(act: Act, remedy: Thing, patient: Thing) -> None:
    world = act.world
    if remedy.props & _NOURISHING:
        swallow(act, remedy, patient)
    else:
        act.did("treated", patient, remedy)
        world.remove(remedy)
        world.befall(remedy, "consumed", act.actor, patient)
    if patient.side != "party":
        moods.sway(world, patient, 1)
