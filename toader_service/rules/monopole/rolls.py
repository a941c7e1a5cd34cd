"""The d100: a roll succeeds when it is at most the stat."""

from dataclasses import dataclass

from toader_service.engine import edges
from toader_service.engine.events import Rolled
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.rules.monopole.book import Book
from toader_service.rules.monopole.combat import health


@dataclass(frozen=True, slots=True)
class Result:
    passed: bool
    critical: bool


def roll(
    world: World, who: Thing, stat: str, why: str = "", bonus: int = 0, crits: bool = False
) -> Result:
    """Rolls against a stat as health leaves it. `crits` says whether a tenth of it matters."""
    value = health.effective(who, stat)
    working = str(who.stats[stat])
    if value != who.stats[stat]:
        working = f"{value} ({working}, {health.status(who)})"
    if bonus:
        working += f" {'+' if bonus > 0 else '−'} {abs(bonus)} = {value + bonus}"
    label = stat.capitalize() + (f" ({why})" if why else "")
    return under(world, who, label, value + bonus, working, crits)


def under(
    world: World, who: Thing, label: str, needed: int, working: str = "", crits: bool = False
) -> Result:
    d100 = world.dice.roll("d100")
    result = Result(d100.total <= needed, crits and d100.total * 10 <= needed)
    working = f"d100 {d100.total} vs {working or needed}" + ", critical" * result.critical
    world.show(Rolled(who, label, working, (d100,), result.passed), who)
    return result


def situation(
    book: Book, world: World, who: Thing, approach: str, about: Thing | None, edge: int = 0
) -> int:
    """What conditions, traits and `edge` further advantages add to a stat."""
    return book.settings.edge * (edge + edges.edge(world, who, approach, about))
