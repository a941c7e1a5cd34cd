"""Look, read and search."""

from toader_service.engine.action import Act, Doing, Effort, after, at_once
from toader_service.engine.actions import fetching, targets
from toader_service.engine.actions.approaching import reach
from toader_service.engine.actions.verbs.opening import open_
from toader_service.engine.actors import perception
from toader_service.engine.content.script import Check
from toader_service.engine.declaration import verb
from toader_service.engine.events import Looked, Told
from toader_service.engine.space.geometry import distance
from toader_service.engine.state import Thing

SEARCH_RADIUS = 7


@verb(
    "others_things", "self_sufficient", "from_afar", "instant", "stays_put", "favour",
    restraint="harmless", said=("look around", "look at", "with"),
)  # fmt: skip
def look(act: Act) -> Doing:
    world, thing = act.world, act.target

    def examine() -> None:
        world.emit(Looked(thing, None if act.actor is world.lead else act.actor))
        if thing and thing.is_creature and thing.side != "party":
            world.rules.study(world, thing)

    if thing is None or world.sees(thing):
        return at_once(examine, Effort.FREE)
    return after(reach(act, thing, 2), do=examine, effort=Effort.FREE)


@verb("mere_means", "pack_first", "instant", "stays_put", restraint="harmless")
def read(act: Act) -> Doing:
    thing = targets.obvious(act, lambda t: t.kind.writing, "nothing_to_read")
    if not thing.kind.writing:
        return look(act)

    def peruse() -> None:
        act.did("read", thing)
        act.world.emit(Told(thing.kind.writing, act.actor, thing))

    return after(reach(act, thing, 2), do=peruse, effort=Effort.FREE)


@verb("stays_put", restraint="harmless", like="look", said=("search the area", "search", "for"))
def search(act: Act) -> Doing:
    thing = act.target
    if thing is None:
        return at_once(lambda: _search_about(act))
    if "container" in thing.props and thing.props.isdisjoint(("open", "locked")):
        return open_(act)
    if thing.is_creature or fetching.owner(act.world, thing):
        return look(act)
    return after(reach(act, thing), do=lambda: _search_about(act, thing))


def _search_about(act: Act, focus: Thing | None = None) -> None:
    world, actor = act.world, act.actor
    act.did("searched", focus)
    check = Check(approach="notice", talent="search", edge=int(focus is not None))
    passed = world.rules.check(world, actor, check, focus)
    secrets = [
        thing
        for thing in world.here
        if "hidden" in thing.props
        and distance(thing.pos, actor.pos) <= SEARCH_RADIUS
        and world.board.in_sight(thing.pos)
    ]
    if focus and "locked" not in focus.props:
        secrets += [held for held in world.contents(focus) if not held.seen]
    if not passed or not secrets:
        act.did("found_nothing", focus)
        return
    for secret in secrets:
        if secret.holder:
            world.put(secret, actor.pos)
        act.did("uncovered", secret)
        perception.spot(world, secret)
