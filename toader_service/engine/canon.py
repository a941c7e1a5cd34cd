"""What the crowd's ideas have left in the world: names, marks, made things, lies and debts."""

from dataclasses import replace

from toader_service.engine.content.places import Place
from toader_service.engine.state import Fact, FactKind, Thing
from toader_service.engine.world import World

MOST_FACTS = 60  # the oldest are forgotten, so that a long game costs no more than a short one
MOST_MARKS = 3  # on one thing

# A new one of these takes the place of the last about the same thing.
_SINGLE = ("name", "disguise", "title", "belief", "promise", "debt", "bond")


def facts(world: World, what: FactKind, about: Thing | Place | None = None) -> list[Fact]:
    """Oldest first."""
    name = about and (about.id if isinstance(about, Thing) else f"@{about.id}")
    return [fact for fact in world.state.canon if fact.what == what and name in (None, fact.about)]


def latest(world: World, what: FactKind, about: Thing | Place) -> Fact | None:
    return next(reversed(facts(world, what, about)), None)


def record(world: World, fact: Fact) -> Fact:
    fact = replace(fact, turn=world.state.turn)
    rivals = [old for old in facts(world, fact.what) if old.about == fact.about]
    for old in rivals if fact.what in _SINGLE else rivals[: 1 - MOST_MARKS]:
        forget(world, old)
    world.state.canon.append(fact)
    if fact.what == "name" and (thing := world.state.things.get(fact.thing)):
        thing.nickname = fact.wording
    if len(world.state.canon) > MOST_FACTS:
        forget(world, min(world.state.canon, key=lambda old: _is_in_use(world, old)))
    return fact


def note_recalled(world: World, fact: Fact) -> None:
    canon = world.state.canon
    canon[canon.index(fact)] = replace(fact, recalled=world.state.turn)


def forget(world: World, fact: Fact) -> None:
    """A made thing goes with its fact."""
    world.state.canon.remove(fact)
    thing = world.state.things.get(fact.thing)
    if thing and fact.what == "name":
        thing.nickname = ""
    elif thing and fact.what == "made":
        world.remove(thing)


def _is_in_use(world: World, fact: Fact) -> bool:
    """It is about the party or what the party has, or it is new."""
    thing = world.state.things.get(fact.thing)
    ours = thing is not None and world.bearer(thing).side == "party"
    return ours or fact.turn == world.state.turn
