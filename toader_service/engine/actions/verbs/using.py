"""Light, and use, which works out from a thing's properties which verb was meant."""

from collections.abc import Callable

from toader_service.engine.action import Act, Doing, RefusedError, Verb, after
from toader_service.engine.actions import fetching, targets
from toader_service.engine.actions.approaching import reach
from toader_service.engine.actions.verbs.consuming import drink, eat, heal
from toader_service.engine.actions.verbs.dressing import wear, wield
from toader_service.engine.actions.verbs.fighting import attack
from toader_service.engine.actions.verbs.handling import LIQUID, pour
from toader_service.engine.actions.verbs.improvising import have_a_go
from toader_service.engine.actions.verbs.looking import read
from toader_service.engine.actions.verbs.moving import move
from toader_service.engine.actions.verbs.opening import open_, unlock
from toader_service.engine.actions.verbs.throwing import throw
from toader_service.engine.actors import knowledge, moods
from toader_service.engine.content.script import Check
from toader_service.engine.declaration import verb
from toader_service.engine.physics import matter
from toader_service.engine.physics.interactions import results
from toader_service.engine.plan import Step
from toader_service.engine.state import Thing

_FLAME = frozenset({"igniter", "lit"})
_FUEL = frozenset({"burns", "fuses", "glows"})


@verb(
    "pack_first", "violent", "harmful", "dumps",
    restraint="lighting", variants={"out": ("put out the fire", "put out", "with")},
)  # fmt: skip
def light(act: Act) -> Doing:
    """With the topic "out", it puts the thing out instead."""
    world = act.world
    if act.step.topic == "out":
        return _put_out(act)
    thing = targets.obvious(act, lambda t: "lamp" in t.props and "lit" not in t.props, "no_lamp")
    if thing is act.actor:
        raise RefusedError("not_yourself", instead=Step("light"))
    if "lit" in thing.props:
        raise RefusedError("already_lit", thing, instead=Step("look", thing.id))
    flames = (t for t in (act.other, *knowledge.carried(world)) if t and t.props & _FLAME)
    flame = next(flames, None)
    tools = fetching.fetch_tool(act, flame)
    return after(*tools, reach(act, thing), do=lambda: _apply_flame(act, thing, flame))


def _apply_flame(act: Act, thing: Thing, flame: Thing | None) -> None:
    """Without a flame there is always a spark to be struck, and the living don't hold still."""
    world, actor = act.world, act.actor
    on_oil = world.board.surface(world.where(thing)) == "oil"
    if not (thing.is_creature or _FUEL & results(world, "fire", thing) or on_oil):
        act.did("wont_burn", thing)
        return
    check = Check(approach="finesse", talent="light", edge=0 if flame else -1)
    easy = flame is not None and not thing.is_creature
    if easy or world.rules.check(world, actor, check, thing):
        act.did("lit", thing, flame)
        if on_oil:
            matter.kindle(world, world.where(thing))
        matter.ignite(world, thing, actor)
    else:
        act.did("no_spark", thing)
    moods.provoke(world, fetching.owner(world, thing) or thing, actor)


def _put_out(act: Act) -> Doing:
    world = act.world

    def is_alight(thing: Thing) -> bool:
        return (
            "lit" in thing.props or "burning" in thing.conditions or thing.id in world.state.fuses
        )

    thing = (
        act.actor if not act.target and is_alight(act.actor) else targets.obvious(act, is_alight)
    )
    if not is_alight(thing):
        raise RefusedError("not_lit", thing, instead=Step("light", thing.id))

    def smother() -> None:
        act.did("smothered", thing)
        thing.conditions.pop("burning", None)
        if world.board.surface(world.where(thing)) == "fire":
            world.board.cover_with(world.where(thing), None)
        if not thing.is_creature:
            matter.douse(world, thing)

    return after(reach(act, thing), do=smother)


# In order: the first test that a thing passes says what using it alone means.
_ALONE: list[tuple[Callable[[Thing], object], str, Verb]] = [
    (lambda thing: thing.leads_to, "move", move),
    (lambda thing: "explosive" in thing.props, "throw", throw),
    (lambda thing: "drinkable" in thing.props, "drink", drink),
    (lambda thing: "edible" in thing.props, "eat", eat),
    (lambda thing: thing.kind.effects, "heal", heal),
    (lambda thing: "lamp" in thing.props and "lit" not in thing.props, "light", light),
    (lambda thing: thing.props & {"door", "container"}, "open", open_),
    (lambda thing: thing.kind.writing, "read", read),
    (lambda thing: thing.kind.slot not in (None, "hands"), "wear", wear),
]


@verb(
    "mere_means",
    "pack_first",
    "presents",
    "remedy",
    restraint="using",
    said=("use something", "use", "on"),
)
def use(act: Act) -> Doing:
    world, thing = act.world, act.need_target()
    if act.other is not None and act.other is not act.actor:
        return _use_on(act, thing, act.other)
    for lock in knowledge.in_view(world):
        opens = "lockpick" in thing.props or lock.kind.key in thing.kind.sorts
        if "locked" in lock.props and opens:
            return unlock(act.instead("unlock", lock, thing))
    if not thing.is_creature and world.rules.might(thing):
        foe = targets.best_foe(world, act.actor, act.step.but)
        return attack(act.instead("attack", foe, thing)) if foe else wield(act)
    for suits, name, do in _ALONE:
        if not thing.is_creature and suits(thing):
            return do(act.instead(name, thing))
    return have_a_go(act, "finesse")


def _use_on(act: Act, tool: Thing, thing: Thing) -> Doing:
    if "locked" in thing.props and "explosive" not in tool.props:
        return unlock(act.instead("unlock", thing, tool))
    if tool.props & _FLAME:
        return light(act.instead("light", thing, tool))
    if thing.side == "party" and thing.is_creature and tool.kind.effects:
        return heal(act.instead("heal", thing, tool))
    if "explosive" in tool.props or (tool.is_creature and thing.side == "foe"):
        return throw(act.instead("throw", tool, thing))
    if tool.props & LIQUID:
        return pour(act, tool, thing)
    if thing.side == "foe" or (not tool.is_creature and act.world.rules.might(tool)):
        return attack(act.instead("attack", thing, tool))
    return have_a_go(act, "finesse")
