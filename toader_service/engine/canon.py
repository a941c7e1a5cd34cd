"""What the crowd's ideas have left in the world: names, marks, made things, lies and debts."""

from collections.abc import Container, Iterable
from dataclasses import replace
from itertools import count

from toader_service.engine.content.kinds import COINED, Kind
from toader_service.engine.content.places import Place
from toader_service.engine.plan import Moderation, Step, flattened
from toader_service.engine.state import Fact, FactKind, Thing
from toader_service.engine.world import World

MADE = f"{COINED}made"
MOST_BACKERS = 5  # of one wording
MOST_FACTS = 60  # the oldest are forgotten, so that a long game costs no more than a short one
MOST_MADE = 20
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
    turn = world.state.turn
    rank = max((old.rank + 1 for old in world.state.canon if old.turn == turn), default=0)
    fact = replace(fact, turn=turn, rank=rank)
    rivals = [old for old in facts(world, fact.what) if old.about == fact.about]
    for old in rivals if fact.what in _SINGLE else rivals[: 1 - MOST_MARKS]:
        forget(world, old)
    world.state.canon.append(fact)
    if fact.what == "name" and (thing := world.state.things.get(fact.thing)):
        thing.nickname = fact.wording
    for rivals, most in ((facts(world, "made"), MOST_MADE), (world.state.canon, MOST_FACTS)):
        if len(rivals) > most:
            forget(world, min(rivals, key=lambda old: _worth(world, old)))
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


def made_id(world: World, product: str) -> str:
    used = {fact.thing for fact in world.state.canon}
    ids = (f"{MADE}-{product}-{world.state.turn}-{number}" for number in count())
    return next(name for name in ids if name not in used)


def product_of(thing: Thing) -> str:
    """Which sort of made thing it is, if it is one."""
    return thing.id.split("-")[1] if thing.id.startswith(f"{MADE}-") else ""


def bury(world: World) -> None:
    """An heir has the hero's debts and promises, but not the titles or the marriage."""
    for fact in (*facts(world, "title"), *facts(world, "bond")):
        forget(world, fact)


def wordings(steps: Iterable[Step]) -> list[str]:
    """The players' own: a hole that is called "hole" has none."""
    ideas = (step.idea for step in flattened(steps) if step.idea)
    return [idea.wording for idea in ideas if idea.wording not in ("", idea.style)]


def all_wording(world: World) -> list[str]:
    """What is in canon, and what steps that are still to be taken would add."""
    state = world.state
    tasks = (thing.task for thing in state.things.values() if thing.task)
    kept = (fact.wording for fact in state.canon if fact.wording)
    return list(dict.fromkeys((*kept, *wordings((*state.pending, *tasks)))))


def credit(world: World, steps: Iterable[Step], backer: str) -> None:
    """Notes who gave these steps' wording, and forgets who gave what is no longer held."""
    given = world.state.worded_by
    for wording in wordings(steps) if backer else ():
        given[wording] = list(dict.fromkeys((*given.get(wording, ()), backer)))[:MOST_BACKERS]
    if given:
        world.state.worded_by = {w: given[w] for w in all_wording(world) if w in given}


def moderate(world: World, moderation: Moderation) -> None:
    state, barred = world.state, moderation.wording
    for fact in [fact for at, fact in enumerate(state.canon) if at in moderation.facts]:
        forget(world, fact)
    if not barred:
        return
    blank(world, barred)
    state.pending = tuple(without(step, barred) for step in state.pending)
    for thing in state.things.values():
        thing.task = thing.task and without(thing.task, barred)
    state.worded_by = {w: by for w, by in state.worded_by.items() if w not in barred}


def blank(world: World, barred: Container[str]) -> None:
    """A name goes. Anything else stays, in the game's own words."""
    for fact in [fact for fact in world.state.canon if fact.wording in barred]:
        if fact.what == "name":
            forget(world, fact)
            continue
        world.state.canon[world.state.canon.index(fact)] = replace(fact, wording="")
        if fact.what == "made" and (thing := world.state.things.get(fact.thing)):
            keys = thing.kind.model_dump(exclude_defaults=True)
            thing.kind = Kind.model_validate(keys | {"name": thing.kind.aliases[0]})


def without(step: Step, barred: Container[str]) -> Step:
    idea = step.idea
    return replace(
        step,
        idea=replace(idea, wording="", told="") if idea and idea.wording in barred else idea,
        task=step.task and without(step.task, barred),
        purpose=step.purpose and without(step.purpose, barred),
    )


def _worth(world: World, fact: Fact) -> tuple[bool, ...]:
    """What is new is kept longest, then the party's names, then the rest of what it has."""
    thing = world.state.things.get(fact.thing)
    ours = thing is not None and world.bearer(thing).side == "party"
    return fact.turn == world.state.turn, ours and fact.what == "name", ours
