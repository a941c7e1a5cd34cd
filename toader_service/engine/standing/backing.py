"""Who stands behind each order and trait: the limit for one blog, and the operator's changes.

A *backer* is an alias that stands for one blog. The engine never knows a name.
"""

from collections import defaultdict
from dataclasses import dataclass, field

from toader_service.engine import canon
from toader_service.engine.events import Ordered
from toader_service.engine.plan import Moderation
from toader_service.engine.standing import orders
from toader_service.engine.state import Standing
from toader_service.engine.world import World


@dataclass(frozen=True, slots=True)
class Moderated:
    withdrawn: list[Standing] = field(default_factory=list)
    reinstated: list[Standing] = field(default_factory=list)
    lapsed: list[Standing] = field(default_factory=list)


def moderate(world: World, moderation: Moderation) -> Moderated:
    """What is withdrawn makes no event, since it may be going because of what it says."""
    state, done = world.state, Moderated()
    backers = dict(moderation.backers)
    for entry in (*state.standing, *(shelved.entry for shelved in state.shelf)):
        if entry.number in backers:
            entry.backers = {name: entry.backers.get(name, 0) for name in backers[entry.number]}
    done.withdrawn.extend(e for e in state.standing if e.number in moderation.withdrawn)
    state.standing = [e for e in state.standing if e.number not in moderation.withdrawn]
    returning = [each.entry for each in state.shelf if each.entry.number in moderation.reinstated]
    gone = (*moderation.withdrawn, *moderation.reinstated)
    state.shelf = [each for each in state.shelf if each.entry.number not in gone]
    for entry in reversed(returning):
        if _reinstate(world, entry):
            done.reinstated.append(entry)
            world.emit(Ordered(entry, "reinstated"))
    if moderation.drop_pending:
        state.pending = ()
    canon.moderate(world, moderation)
    done.lapsed.extend(enforce_limit(world, moderation.most_each))
    return done


def enforce_limit(world: World, most_each: int) -> list[Standing]:
    """Each blog backs only its newest. Takes out and returns those that are left with no backer."""
    backed: dict[str, list[Standing]] = defaultdict(list)
    for entry in world.state.standing if most_each else ():
        for name in entry.backers:
            backed[name].append(entry)
    lapsed = []
    for name, entries in backed.items():
        for entry in sorted(entries, key=lambda e: (e.backers[name], e.rank))[:-most_each]:
            del entry.backers[name]
            if not entry.backers:
                lapsed.append(entry)
                world.state.standing.remove(entry)
    return lapsed


def _reinstate(world: World, entry: Standing) -> bool:
    """It takes the place of what is left of it, unless the crowd has moved on since."""
    others = [other for other in world.state.standing if other.number != entry.number]
    if any(orders.is_twin(other.rule, entry.rule) for other in others) or any(
        other.rank > entry.rank and orders.ends(world, other.rule, entry) for other in others
    ):
        return False
    world.state.standing = sorted([*others, entry], key=lambda each: each.number)
    return True
