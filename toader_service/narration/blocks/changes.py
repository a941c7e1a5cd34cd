"""One compact line for what a turn changed: statistics, and what was gained or lost."""

from collections.abc import Iterator, Sequence

from toader_service.engine import events as ev
from toader_service.engine.state import Thing
from toader_service.english.grammar import capital
from toader_service.narration.phrases.naming import alike, bare
from toader_service.narration.post import Block, Span

GOOD, BAD = "#00a862", "#ff492f"

_GOODS = {"received": True, "parted_with": False}  # whether each is a gain
_MONEY = {"gained_money": 1, "found_money": 1, "paid": -1}

# Whose it is, if not the hero's; what to print; and whether it is welcome.
Change = tuple[Thing | None, str, bool]


def is_a_gain_or_loss(deed: ev.Did) -> bool:
    return deed.key in _GOODS or deed.key in _MONEY or deed.key.endswith("_challenge")


def change_blocks(events: Sequence[ev.Event], hero: Thing) -> list[Block]:
    changes = [*_statistics(events, hero), *_gains_and_losses(events)]
    spans: list[Span] = []
    previous = None
    for who, text, welcome in sorted(changes, key=lambda c: c[0].id if c[0] else ""):
        name = f"{capital(bare(who))}: " if who and who is not previous else ""
        spans.append(Span(f"{' · ' if spans else ''}{name}", ("small",)))
        spans.append(Span(text, ("small", "bold"), GOOD if welcome else BAD))
        previous = who
    return [Block(tuple(span for span in spans if span.text))] if spans else []


def _statistics(events: Sequence[ev.Event], hero: Thing) -> Iterator[Change]:
    """The party's, from where each number started to where it ended.

    An ally's new level stands for all the numbers that came with it.
    """
    levels = {e.who.id: e for e in events if isinstance(e, ev.Levelled) and e.who is not hero}
    yield from ((event.who, f"level {event.level}", True) for event in levels.values())
    ranges: dict[tuple[str, str], tuple[Thing, int, int]] = {}
    for event in events:
        if isinstance(event, ev.Changed) and event.who.side == "party" and event.who.exists:
            key = event.who.id, event.label
            ranges[key] = event.who, ranges[key][1] if key in ranges else event.before, event.after
    for (_, label), (who, before, after) in ranges.items():
        if before != after and who.id not in levels:
            yield None if who is hero else who, f"{label} {before:,} → {after:,}", after > before


def _gains_and_losses(events: Sequence[ev.Event]) -> Iterator[Change]:
    deeds = [event for event in events if isinstance(event, ev.Did)]
    for key, gain in _GOODS.items():
        for group in alike(deed.target for deed in deeds if deed.key == key and deed.target):
            count = f" x{len(group)}" if len(group) > 1 else ""
            yield _signed(f"{group[0].nickname or group[0].kind.name}{count}", gain)
    if money := sum(_MONEY.get(deed.key, 0) * deed.amount for deed in deeds):
        yield _signed(f"¤{abs(money):,}", money > 0)
    for deed in deeds:
        if deed.key.endswith("_challenge"):
            yield _signed(deed.key.replace("_", " "), True)


def _signed(text: str, gain: bool) -> Change:
    return None, f"{'+' if gain else '−'}{text}", gain
