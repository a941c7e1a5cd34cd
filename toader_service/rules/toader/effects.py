"""The effects that the standard rules add to a campaign's vocabulary."""

from functools import partial

from toader_service.engine.cause import Cause, EffectRule
from toader_service.engine.content.script import Effect
from toader_service.engine.events import Changed, Rolled
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.rules.common.book import creature_effect
from toader_service.rules.toader import levels, resting, rolls, stats, talents
from toader_service.rules.toader.book import Book
from toader_service.rules.toader.combat import wounds


def effect_rules(book: Book) -> dict[str, EffectRule]:
    rule = partial(creature_effect, book)
    return {
        "challenge": rule(_challenge, "completes a challenge", ("minor", "major"), "hero"),
        "talent": rule(_talent, "adds points to a talent, up to the cap", "text", "actor"),
        "learn": rule(_learn, "teaches a spell", "spell", "actor"),
        "stat": rule(_stat, "changes a statistic for good", stats.STATS, "actor"),
        "drain": rule(
            _drain, "lowers a statistic until it is restored", stats.STATS[:-1], "target"
        ),
        "restore": rule(_restore, "gives back lost points, or all", stats.STATS[:-1], "target"),
        "rest": rule(_rest, "gives a rest with every supply", ("short", "long"), "actor"),
    }


def _challenge(book: Book, world: World, effect: Effect, who: Thing, cause: Cause) -> None:
    # The whole party shares a challenge, so `on = "party"` must not count it once for each.
    if who is world.hero or effect.on != "party":
        levels.complete(book, world, "major" if effect.what == "major" else "minor")


def _talent(book: Book, world: World, effect: Effect, who: Thing, cause: Cause) -> None:
    if not book.uses("talents"):
        return
    before = who.talents.get(effect.what, 0)
    if gained := talents.add(book, who, effect.what, _amount(world, effect, who) or 1):
        world.show(Changed(who, effect.what.capitalize(), before, before + gained), who)
    else:
        world.did("talents_full", who, word=effect.what)


def _learn(book: Book, world: World, effect: Effect, who: Thing, cause: Cause) -> None:
    known = effect.what in who.spells
    if not known:
        who.spells.append(effect.what)
    name = world.campaign.spells[effect.what].name
    world.did("spell_known" if known else "spell_learned", who, word=name)


def _stat(book: Book, world: World, effect: Effect, who: Thing, cause: Cause) -> None:
    stats.grow(world, who, effect.what, _amount(world, effect, who))


def _drain(book: Book, world: World, effect: Effect, who: Thing, cause: Cause) -> None:
    by = None if cause.actor is who else cause.actor
    wounds.drain(book, world, who, effect.what, max(0, _amount(world, effect, who)), by)


def _restore(book: Book, world: World, effect: Effect, who: Thing, cause: Cause) -> None:
    points = _amount(world, effect, who) if effect.amount else stats.lost(who, effect.what)
    stats.change(world, who, effect.what, max(0, points))


def _rest(book: Book, world: World, effect: Effect, who: Thing, cause: Cause) -> None:
    if who is world.hero or effect.on != "party":
        resting.take_rest(book, world, who, effect.what == "long", provided=True)


def _amount(world: World, effect: Effect, who: Thing) -> int:
    roll = world.dice.roll(effect.amount)
    if roll.faces:
        label = effect.what.upper() if effect.what in stats.STATS else effect.what.capitalize()
        world.show(Rolled(who, label, rolls.written(roll), (roll,)), who)
    return roll.total
