"""Where damage goes: armour, HP, then STR, and what happens when a statistic runs out."""

from toader_service.engine import fate
from toader_service.engine.events import Hurt
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.rules.toader import rolls, stats
from toader_service.rules.toader.book import Book
from toader_service.rules.toader.combat import arms


def wound(
    book: Book, world: World, who: Thing, amount: int, element: str, source: Thing | None
) -> None:
    stopped = min(amount, arms.protection(book, world, who, element))
    if stopped > 0:
        stats.reveal(world, who, "ap")
        world.did("armour_stops", who, amount=stopped, word=element)
    amount = max(0, amount - stopped)
    world.show(Hurt(who, amount, element, who.pos, source), who)
    if not amount:
        return

    stats.reveal(world, who, "hp")
    hp = who.stats["hp"]
    stats.change(world, who, "hp", -amount)
    if _fights_on(book, who) and "beaten" not in who.conditions:
        _wear_down(book, world, who, amount - hp, hp == 0, element, source)
    elif amount >= hp:
        fate.fall(world, who, "beaten", source, element)


def drain(book: Book, world: World, who: Thing, stat: str, amount: int, by: Thing | None) -> None:
    """Takes points straight off a statistic, with no armour and no save."""
    stats.change(world, who, stat, -amount)
    if who.stats[stat] > 0:
        return
    if stat == "str":
        fate.fall(world, who, "dead", by)
    elif stat in ("dex", "wil") or (stat == "hp" and not _fights_on(book, who)):
        _collapse(world, who, by, "")


def _fights_on(book: Book, who: Thing) -> bool:
    return who.side == "party" or book.keys(who).tough


def _wear_down(
    book: Book,
    world: World,
    who: Thing,
    excess: int,
    exposed: bool,
    element: str,
    source: Thing | None,
) -> None:
    """Takes what HP could not cover off STR. `exposed` means it was at 0 HP before the blow."""
    if excess <= 0:
        return
    fatal = excess >= who.stats["str"]
    at_risk = exposed and not fatal and not _is_out(who) and book.uses("critical_damage")
    # The save comes first because it is against STR as it was before the blow.
    critical = at_risk and not rolls.save(book, world, who, "force", "critical", "critical damage")
    stats.change(world, who, "str", -excess)
    if fatal:
        fate.fall(world, who, "dead" if who.side == "party" else "beaten", source, element)
    elif critical:
        _collapse(world, who, source, element)
    elif who is world.lead:
        world.interrupt("harm", who)


def _is_out(who: Thing) -> bool:
    return "down" in who.conditions or "beaten" in who.conditions


def _collapse(world: World, who: Thing, by: Thing | None, element: str) -> None:
    if not _is_out(who):
        fate.fall(world, who, "down" if who.side == "party" else "beaten", by, element)
