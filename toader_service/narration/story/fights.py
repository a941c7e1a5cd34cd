"""Blows, wounds and falls. However many rounds a fight took, each pairing gets one sentence."""

from collections.abc import Iterator, Sequence

from toader_service.engine import events as ev
from toader_service.engine.space.geometry import distance
from toader_service.engine.state import Thing
from toader_service.narration.blocks.blows import Blow
from toader_service.narration.blocks.sheets import condition_name
from toader_service.narration.phrases.naming import distinct, is_proper
from toader_service.narration.story.teller import Line, Teller, Weight


def bout(teller: Teller, blows: Sequence[Blow]) -> Iterator[Line]:
    first = blows[0]
    attackers = distinct(blow.attack.attacker for blow in blows)
    targets = distinct(blow.attack.target for blow in blows)
    hits = [blow for blow in blows if blow.attack.hit]
    outcome = _outcome(blows, hits)
    weapon = (hits or blows)[0].attack.weapon
    counts = {"amount": len(hits), "tries": len(blows), "misses": len(blows) - len(hits)}
    if first.thrown:
        line = teller.fact(f"thrown.{outcome}", actor=weapon, target=targets, **counts)
        yield line.but(part="fight")
        return
    element = next((blow.hurt.element for blow in hits if blow.hurt), "")
    ranged = distance(first.attack.origin, first.attack.at) > 2
    strikes = teller.book.facts(f"strike.{'ranged' if ranged else element}")
    odd = weapon is not None and not teller.world.rules.might(weapon)
    line = teller.fact(
        f"bout.{outcome}",
        *(["armour"] if all(blow.absorbed for blow in hits) else []),
        *(["odd"] if odd and any(map(teller.voice.is_you, attackers)) else []),
        *(["ranged"] if ranged else []),
        actor=attackers,
        target=targets,
        other=weapon,
        word=teller.book.stream.pick(strikes or teller.book.facts("strike.plain")),
        using=_using(teller, attackers, weapon),
        **counts,
    )
    decisive = any(blow.felled for blow in blows)
    yield line.but(Weight.VITAL if decisive else Weight.NEWS if hits else Weight.ROUTINE, "fight")


def _outcome(blows: Sequence[Blow], hits: Sequence[Blow]) -> str:
    if not hits:
        return "miss" if len(blows) == 1 else "misses"
    if all(blow.hurt and not blow.hurt.amount for blow in hits):
        return "harmless"
    if len(hits) < len(blows):
        return "mixed"
    return "hit" if len(blows) == 1 else "hits"


def _using(teller: Teller, attackers: Sequence[Thing], weapon: Thing | None) -> str:
    if weapon is None or len(attackers) > 1:
        return ""
    if weapon.is_creature or is_proper(weapon):
        return f" with {teller.voice.the(weapon)}"
    return f" with {teller.voice.pronoun(attackers, 'their')} {weapon.kind.name}"


def hurt(teller: Teller, events: Sequence[ev.Hurt]) -> Iterator[Line]:
    """Damage that was no blow's: a fire, a blast, a trap, a spell."""
    harmed = [event.who for event in events if event.amount]
    amount = sum(event.amount for event in events)
    element = events[0].element
    if not harmed:
        yield teller.fact("hurt.none", actor=[event.who for event in events]).but(Weight.ROUTINE)
        return
    key = f"hurt.{element}" if teller.book.facts(f"hurt.{element}") else "hurt.any"
    if len(distinct(harmed)) > 1:
        key = "hurt.shared"
    yield teller.fact(key, actor=harmed, amount=amount, word=element).but(part="fight")


def fell(teller: Teller, events: Sequence[ev.Fell]) -> Iterator[Line]:
    last = events[-1]
    fallen = distinct(event.who for event in events)
    variants = ["ally"] if last.who.side == "party" and not teller.voice.is_you(last.who) else []
    if not any(map(teller.voice.is_you, fallen)) and not variants:
        variants = ["several"] if len(fallen) > 1 else [last.element]
    yield teller.fact(f"fell.{last.fate}", *variants, actor=fallen).but(Weight.VITAL, "fight")


def blast(teller: Teller, events: Sequence[ev.Blast]) -> Iterator[Line]:
    sources = [event.source for event in events if event.source and not event.source.exists]
    key = "blast.thing" if sources else "blast.one" if len(events) == 1 else "blast.many"
    line = teller.fact(key, actor=sources, tries=len(events))
    yield line.remarked("blast").but(part="fight")


def cast(teller: Teller, events: Sequence[ev.Cast]) -> Iterator[Line]:
    first = events[0]
    spell = teller.world.campaign.spells.get(first.spell)
    targets = distinct(e.target for e in events if e.target and e.target is not e.caster)
    line = teller.fact(
        f"cast.{first.result}",
        actor=[event.caster for event in events],
        word=spell.name if spell else "a spell",
        on=f" on {teller.voice.the(*targets)}" if targets else "",
    )
    yield line.but(part="fight")


def afflicted(teller: Teller, events: Sequence[ev.Afflicted]) -> Iterator[Line]:
    name, gained = events[0].condition, events[0].gained
    key = "gained" if gained else "lost"
    # Where the campaign has just described it, the bare name of the condition is enough.
    own = teller.book.facts(f"{key}.{name}") and not teller.was_named(events[0].who)
    line = teller.fact(
        f"{key}.{name if own else 'any'}",
        actor=[event.who for event in events],
        word=condition_name(teller.world, name).lower(),
    )
    yield line.but(Weight.NEWS if gained else Weight.ROUTINE)
