"""Checks against the general stats, with and without a kit."""

from toader_service.engine.content.script import Check
from toader_service.engine.events import Rolled
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.rules.monopole import rolls, squad
from toader_service.rules.monopole.book import Book
from toader_service.rules.monopole.kit import kits
from toader_service.rules.monopole.models import COMBAT, GENERAL

LUCK = 50
STAT_FOR = {
    "force": "endurance",
    "finesse": "recon",
    "notice": "recon",
    "charm": "charisma",
    "nerve": "charisma",
    "magic": "physicist",
    "wits": "engineering",
}
_KIT_TALENTS = {f"{kit} kit": kit for kit in kits.STATS}


def check(book: Book, world: World, actor: Thing, check: Check, about: Thing | None = None) -> bool:
    """A script's `talent` may name a stat, which the squad's best rolls, or a kit."""
    if check.talent == "unlock":
        return kits.use(book, world, actor, "multitool", about)
    if check.talent in _KIT_TALENTS:
        return kits.use(book, world, actor, _KIT_TALENTS[check.talent], about, check.edge)
    if not actor.stats["health"] and "down" in actor.conditions:
        world.show(Rolled(actor, "Check", "no roll while Incapacitated", (), False), actor)
        return False
    if check.approach == "luck":
        return rolls.under(world, actor, "Luck", LUCK + book.settings.edge * check.edge).passed
    who, stat = actor, STAT_FOR[check.approach]
    if check.talent in (*GENERAL, *COMBAT):
        stat = check.talent
        who = squad.best(squad.volunteers(world, actor), stat)
        squad.step_up(world, who, actor, about)
    bonus = rolls.situation(book, world, who, check.approach, about, check.edge)
    return rolls.roll(world, who, stat, bonus=bonus).passed
