"""The dice and the combat log, each in a compact form of its own."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from toader_service.engine import events as ev
from toader_service.engine.world import World
from toader_service.english.grammar import capital
from toader_service.narration.blocks.blows import Blow, with_blows
from toader_service.narration.blocks.changes import BAD, GOOD
from toader_service.narration.blocks.sheets import heading
from toader_service.narration.phrasebook import shipped
from toader_service.narration.phrases.naming import Voice, bare
from toader_service.narration.post import Block, Span
from toader_service.narration.template import fill

MOST_ROLLS_SHOWN = 4
MOST_BOUTS_SHOWN = 4
MOST_BLOWS_SHOWN = 8
MOST_ROLLS_LOGGED = 150


@dataclass(frozen=True, slots=True)
class DiceLog:
    above: list[Block]
    below: list[Block]


def dice_log(world: World, events: Sequence[ev.Event]) -> DiceLog:
    """A few rolls are shown as they fell. More are summed up, and given in full under the fold."""
    rolls = [event for event in events if isinstance(event, ev.Rolled)]
    # Rolling up a character or a level takes a line too long for a phone, and the sheet shows it.
    short = [roll for roll in rolls if roll.passed is not None or len(roll.rolls) <= 2]
    logged = [_roll(roll) for roll in rolls[:MOST_ROLLS_LOGGED]]
    if len(rolls) > MOST_ROLLS_LOGGED:
        logged.append([Span(f"…and {len(rolls) - MOST_ROLLS_LOGGED:,} more")])
    lines = [_roll(roll) for roll in short] if len(short) <= MOST_ROLLS_SHOWN else _digest(events)
    below = [] if lines == logged else [heading("All the dice"), *_mono(logged)]
    return DiceLog(_mono([*_reasons(world, events), *lines]), below)


def _reasons(world: World, events: Sequence[ev.Event]) -> Iterator[list[Span]]:
    """Why the post's first idea had an advantage, or did not."""
    judged = next((event for event in events if isinstance(event, ev.Judged)), ev.Judged(()))
    pools, voice = shipped("facts"), Voice(world.hero)
    for reason in judged.reasons:
        pool = pools.get(f"why.{reason.why}") or pools["why.tool"]
        sign, colour = ("+", GOOD) if reason.edge > 0 else ("−", BAD)
        why = fill(pool[0], voice, {"target": reason.thing})
        yield [Span(f"{sign * abs(reason.edge)} ", ("bold",), colour), Span(why)]


def _digest(events: Sequence[ev.Event]) -> list[list[Span]]:
    """The combat log, and the first of the other checks, the party's for choice."""
    rolls = [event for event in events if isinstance(event, ev.Rolled)]
    to_hit = {id(roll) for roll, blow in pairwise(events) if isinstance(blow, ev.Attacked)}
    checks = [roll for roll in rolls if roll.passed is not None and id(roll) not in to_hit]
    lines = _bouts(events)[:MOST_BOUTS_SHOWN]
    checks.sort(key=lambda roll: roll.who.side != "party")
    shown = {id(roll) for roll in checks[: max(1, MOST_ROLLS_SHOWN - 1 - len(lines))]}
    return lines + [_roll(roll) for roll in rolls if id(roll) in shown]


def _roll(roll: ev.Rolled) -> list[Span]:
    spans = [Span(f"{capital(bare(roll.who))}, {roll.label}: {roll.working}")]
    if roll.passed is not None:
        welcome = roll.passed == (roll.who.side == "party")
        spans.append(Span(" ✓" if roll.passed else " ✗", ("bold",), GOOD if welcome else BAD))
    return spans


def _bouts(events: Sequence[ev.Event]) -> list[list[Span]]:
    """A line for each attacker and target, with what each blow did: "Marl → rat: miss, 3"."""
    bouts: dict[tuple[str, str], list[str]] = {}
    for blow in with_blows(events):
        if isinstance(blow, Blow):
            result = str(blow.hurt.amount) if blow.hurt else "hit" if blow.attack.hit else "miss"
            bouts.setdefault(_pair(blow.attack), []).append(result)
    lines = []
    for (attacker, target), blows in bouts.items():
        told = blows[:MOST_BLOWS_SHOWN]
        more = ", …" if len(blows) > MOST_BLOWS_SHOWN else ""
        lines.append([Span(f"{capital(attacker)} → {target}: {', '.join(told)}{more}")])
    return lines


def _pair(blow: ev.Attacked) -> tuple[str, str]:
    attacker, target = (t.nickname or t.name or t.kind.name for t in (blow.attacker, blow.target))
    return attacker, target


def _mono(lines: list[list[Span]]) -> list[Block]:
    spans = [span for line in lines for span in (Span("\n"), *line)][1:]
    small = (Span(span.text, ("small", *span.styles), span.colour) for span in spans)
    return [Block(tuple(small), "mono")] if spans else []
