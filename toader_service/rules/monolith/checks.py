"""Checks: alone, cooperative, competitive or waived, and what their grades bring."""

from collections.abc import Sequence

from toader_service.engine import edges
from toader_service.engine.content.script import Check
from toader_service.engine.events import Changed, Rolled
from toader_service.engine.physics import conditions
from toader_service.engine.space.geometry import distance
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.rules.common.data import read_table
from toader_service.rules.monolith import dice
from toader_service.rules.monolith.book import Book
from toader_service.rules.monolith.combat import tokens
from toader_service.rules.monolith.dice import Slot
from toader_service.rules.monolith.models import ABILITIES, HIGHEST
from toader_service.rules.monolith.races import influence

STATS_FOR = {
    "force": ("for", "com"),
    "finesse": ("spe", "tri"),
    "charm": ("com", "luc"),
    "magic": ("mag", "luc"),
    "wits": ("tri", "mag"),
    "nerve": ("com", "for"),
    "notice": ("tri", "luc"),
    "luck": ("luc",),
}
RESISTED_BY = {"force": "spe", "finesse": "spe", "notice": "tri"}
SHARED = ("force", "wits", "magic", "notice")  # where a friend can lend a hand
HELPING_DISTANCE = 3
TOKENS_FOR = {"good": 1, "perfect": 2}


def check(book: Book, world: World, actor: Thing, check: Check, about: Thing | None = None) -> bool:
    stats = STATS_FOR[check.approach]
    edge = check.edge + edges.edge(world, actor, check.approach, about)
    if about and about.is_creature and about.side != actor.side and check.approach in RESISTED_BY:
        if not conditions.can_act(world, about):
            return waive(world, actor, "Check")
        if "foe" in (actor.side, about.side) and check.talent not in ABILITIES:
            edge -= edges.cover(world, actor.pos, about) if check.approach == "notice" else 0
            ours = dice.slot(actor, stats[0], edge)
            theirs = dice.slot(about, RESISTED_BY[check.approach])
            return dice.contest(world, "Competitive check", ours, theirs) is not None
    slots = [dice.slot(actor, stat, edge) for stat in stats]
    if ability := ability_for(check.talent):
        slots.append(dice.slot(actor, ability))
    if check.approach in SHARED:
        slots += [dice.slot(friend, stats[0]) for friend in _helpers(world, actor)]
    together = any(one.who is not actor for one in slots)
    return attempt(book, world, "Cooperative check" if together else "Check", slots)


def ability_for(talent: str) -> str | None:
    """The ability that a campaign names, or that a verb calls on."""
    uses = read_table(__package__, "words.toml")["abilities"]
    return next((name for name in ABILITIES if talent == name or talent in uses[name]), None)


def attempt(book: Book, world: World, what: str, slots: Sequence[Slot]) -> bool:
    """One success passes. The first slot belongs to whoever is making the attempt."""
    who = slots[0].who
    if any(one.value >= HIGHEST for one in slots):
        return waive(world, who, what)
    roll = world.dice.roll(f"{len(slots)}d12")
    faces = dice.assign(roll.faces, slots)
    passed = dice.successes(faces, slots)
    result = grade(faces, passed)
    placed = ", ".join(
        f"{face} on {'' if one.who is who else 'ally '}{one}"
        for face, one in zip(faces, slots, strict=True)
    )
    world.show(Rolled(who, what, f"{roll.dice} {placed}: {result}", (roll,), bool(passed)), who)
    for face, one in zip(faces, slots, strict=True):
        if face == 1 and one.name in ABILITIES:
            improve(world, one.who, one.name, 1)
    tokens.gain(world, who, TOKENS_FOR.get(result, 0))
    if result == "botched" and who.side == "party":
        influence.add(book, world, who, influence.SHOCK)
    return bool(passed)


def grade(faces: Sequence[int], passed: Sequence[int]) -> str:
    if not passed:
        return "botched" if HIGHEST in faces else "failed"
    return "perfect" if 1 in passed else "good" if len(passed) > 1 else "ordinary"


def waive(world: World, who: Thing, what: str) -> bool:
    world.show(Rolled(who, what, "waived: ordinary", (), True), who)
    return True


def improve(world: World, who: Thing, ability: str, levels: int) -> None:
    before = who.talents.get(ability, 0)
    after = who.talents[ability] = max(0, min(HIGHEST, before + levels))
    world.show(Changed(who, dice.label(ability), before, after), who)


def _helpers(world: World, who: Thing) -> list[Thing]:
    return [
        friend
        for friend in (world.party() if who.side == "party" else ())
        if friend is not who
        and conditions.can_act(world, friend)
        and distance(friend.pos, who.pos) <= HELPING_DISTANCE
    ]


def slips_free(world: World, who: Thing, holder: Thing) -> bool:
    ours, theirs = dice.slot(who, "spe"), dice.slot(holder, "for")
    return dice.contest(world, "Escape", ours, theirs) is not None
