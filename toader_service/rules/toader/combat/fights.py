"""The saves that begin and end a fight: ambush, morale, retreat, and the whole party down."""

from collections.abc import Sequence

from toader_service.engine import fate
from toader_service.engine.actors import moods
from toader_service.engine.physics import conditions
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.rules.toader import rolls, stats
from toader_service.rules.toader.book import Book


def ambush(book: Book, world: World, party: Sequence[Thing]) -> None:
    if not book.uses("ambush"):
        return
    for member in _able(world, party):
        if not rolls.save(book, world, member, "finesse", "ambush", "ambush"):
            conditions.afflict(world, member, "surprised")


def morale(book: Book, world: World, friends: Sequence[Thing]) -> None:
    shaken = [
        friend
        for friend in _able(world, friends)
        if "mindless" not in friend.props and "afraid" not in friend.conditions
    ]
    if not shaken or not book.uses("morale"):
        return
    leader = max(shaken, key=lambda friend: friend.stats["wil"])
    if rolls.save(book, world, leader, "nerve", "morale", "rally"):
        world.did("morale_holds", leader)
        return
    for friend in shaken:
        if not rolls.save(book, world, friend, "nerve", "morale", "morale"):
            moods.frighten(world, friend)


def retreat(book: Book, world: World, party: Sequence[Thing]) -> bool:
    """Everyone rolls, even after a failure. The critically damaged are dragged along."""
    if not book.uses("retreat"):
        return True
    saves = [
        rolls.save(book, world, member, "finesse", "retreat", "retreat")
        for member in party
        if "down" not in member.conditions
    ]
    return all(saves)


def party_down(book: Book, world: World, party: Sequence[Thing]) -> None:
    saves = [(member, rolls.luck_save(book, world, member)) for member in party]
    survivors = [member for member, lucky in saves if lucky]
    for member in survivors:
        _come_round(world, member)
    # The hero dies last, so that only a survivor can succeed them.
    unlucky = [member for member, lucky in saves if not lucky]
    for member in sorted(unlucky, key=lambda member: member is world.hero):
        fate.fall(world, member, "dead")
    if survivors:
        fate.wake_at_haven(world, survivors)


def _come_round(world: World, who: Thing) -> None:
    """As after a long rest with no supplies."""
    conditions.cure(world, who, "down")
    for stat in (*stats.POOLS, *stats.ATTRIBUTES):
        stats.raise_to(world, who, stat, (stats.most(who, stat) + 1) // 2)


def _able(world: World, creatures: Sequence[Thing]) -> list[Thing]:
    return [creature for creature in creatures if conditions.can_act(world, creature)]
