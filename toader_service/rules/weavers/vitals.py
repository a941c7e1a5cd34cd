"""HP and MP under any host, read from the gauges on its sheet, and the ailments."""

from toader_service.engine import harm
from toader_service.engine.cause import Cause
from toader_service.engine.content.script import Effect
from toader_service.engine.events import Changed
from toader_service.engine.physics import conditions
from toader_service.engine.rules import Gauge
from toader_service.engine.scripts import effects
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.rules.weavers.book import Book

AILMENTS = ("dazed", "pressure", "paralysis", "poison_5")
NOTES = {
    "pressure": "No spells or skills",
    "paralysis": "Half speed, and attacks are one step harder",
    "poison_5": "A fifth of full health each round of a fight",
}
_MP_LABELS = ("MP", "EP")
_EVERYTHING = 10_000


def mp(book: Book, world: World, who: Thing) -> Gauge | None:
    """The gauge that pays for spells, if the host has one and keeps it under its label."""
    gauges = book.host.sheet(world, who).gauges
    kept = (gauge for gauge in gauges if who.stats.get(gauge.label.lower()) == gauge.value)
    return next((gauge for gauge in kept if gauge.label in _MP_LABELS), None)


def change_mp(book: Book, world: World, who: Thing, change: int) -> None:
    if gauge := mp(book, world, who):
        set_stat(world, who, gauge.label.lower(), max(0, min(gauge.most, gauge.value + change)))


def set_stat(world: World, who: Thing, stat: str, value: int) -> None:
    before, who.stats[stat] = who.stats.get(stat, 0), value
    if value != before and who.side == "party":
        world.show(Changed(who, stat.upper(), before, value), who)


def refill(book: Book, world: World, who: Thing) -> None:
    if world.rules.health(world, who) < 1:
        world.rules.heal(world, who, _EVERYTHING)
    change_mp(book, world, who, _EVERYTHING)
    cure_ailments(world, who)


def restore(book: Book, world: World, who: Thing) -> None:
    """As `refill`, with whatever else the host's own `restore` effect can give back."""
    conditions.cure(world, who, "down")
    rule = book.host.effects.get("restore")
    if rule and isinstance(rule.names, tuple):
        mending = [Effect(do="restore", on="target", what=stat) for stat in rule.names]
        effects.run(world, mending, Cause(who, who))
    refill(book, world, who)


def is_ailing(who: Thing) -> bool:
    return not who.conditions.keys().isdisjoint(AILMENTS)


def cure_ailments(world: World, who: Thing) -> None:
    for ailment in AILMENTS:
        conditions.cure(world, who, ailment)


def suffer_poison(book: Book, world: World, who: Thing) -> None:
    """A stranger's symptoms give its health away, which is how its sheet comes to have a gauge."""
    if who.side != "party":
        world.rules.study(world, who, fully=True)
    share = world.rules.health(world, who)
    gauges = [gauge for gauge in book.host.sheet(world, who).gauges if gauge.most]
    # The gauge of health is the one that agrees with the host's figure for it.
    hp = min(gauges, key=lambda g: (g.label != "HP", abs(g.value / g.most - share)), default=None)
    if hp and hp.value > 1:
        harm.hurt(world, who, min(max(1, hp.most // 5), hp.value - 1), "poison", None)
