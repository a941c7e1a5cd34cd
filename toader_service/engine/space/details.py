"""Details made real: the things that a step names, and that only the prose had until then.

One that nobody has moved is in the slot `detail`, of its owner or of none. It is on no list of
what is there, so it is neither drawn nor chosen, and only its id finds it.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from toader_service.engine.content.kinds import DETAIL, Kind
from toader_service.engine.plan import Detail, Step, flattened
from toader_service.engine.state import Thing
from toader_service.engine.world import World

MOST_DETAILS = 40  # the oldest go back to being prose


def as_thing(world: World, detail: Detail) -> Thing:
    """As it would be if it were made now. It is not put into the world."""
    kind = Kind(
        id=detail.id,
        role="item" if detail.portable else "fixture",
        name=detail.name,
        description=detail.text,
        aliases=(detail.name,),
        grammar=detail.grammar,
        size=1 if detail.portable else 3,
        slot=detail.slot if detail.portable else None,
        props=(*detail.props, "scenery"),
        tags=(DETAIL,),
    )
    thing = Thing(detail.id, kind, set(kind.props), slot=DETAIL, holder=detail.owner or None)
    if not detail.owner:
        thing.place, thing.pos = detail.place, detail.at or world.lead.pos
    return thing


def is_gone(world: World, detail: Detail) -> bool:
    """It has been used up, or its owner has."""
    things = world.state.things
    used_up = detail.id in world.state.details and detail.id not in things
    return used_up or bool(detail.owner and detail.owner not in things)


def owner_of(world: World, thing: Thing | None) -> Thing | None:
    """What it is still a detail of."""
    return world.holder(thing) if thing and thing.slot == DETAIL else None


def make_real(world: World, steps: Iterable[Step]) -> None:
    state = world.state
    for detail in _named(world, steps):
        thing = state.things.get(detail.id)
        if thing is None:
            thing = state.things[detail.id] = as_thing(world, detail)
            world.rules.create(world, thing)
        elif thing.slot == DETAIL and not thing.holder:
            thing.pos = detail.at or world.lead.pos
        state.details = [*(name for name in state.details if name != detail.id), detail.id]
    while len(state.details) > MOST_DETAILS:
        # What the party has, or has made canon, is kept while there is anything else to forget.
        oldest = min(state.details[: MOST_DETAILS // 2], key=lambda name: _is_in_use(world, name))
        state.details.remove(oldest)
        if oldest in state.things:
            world.remove(state.things[oldest])


@contextmanager
def supposing(world: World, step: Step) -> Iterator[None]:
    """The step's details are there for as long as it takes to vet it."""
    things = world.state.things
    new = {one.id: as_thing(world, one) for one in _named(world, [step]) if one.id not in things}
    things.update(new)
    try:
        yield
    finally:
        for name in new:
            del things[name]


def _named(world: World, steps: Iterable[Step]) -> list[Detail]:
    return [one for step in flattened(steps) for one in step.details if not is_gone(world, one)]


def _is_in_use(world: World, name: str) -> bool:
    thing = world.state.things.get(name)
    carried = thing is not None and thing.slot != DETAIL and world.bearer(thing).side == "party"
    return carried or any(fact.thing == name for fact in world.state.canon)
