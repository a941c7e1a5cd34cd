"""What became of standing orders, traits, goals and votes."""

from collections.abc import Iterator, Sequence

from toader_service.engine import events as ev
from toader_service.english.grammar import listing, number
from toader_service.narration.phrases.quoting import tidy, within_quotes
from toader_service.narration.phrases.wording import say_rule
from toader_service.narration.story.teller import Line, Teller, Weight

MOST_NAMED = 3


def ordered(teller: Teller, events: Sequence[ev.Ordered]) -> Iterator[Line]:
    """One sentence for all the orders, or all the traits, that the same thing happened to."""
    change = events[0].change
    said = (tidy(say_rule(teller.world, event.standing.rule)) for event in events)
    names = list(dict.fromkeys(f"“{within_quotes(text)}”" for text in said))
    shown = names[:MOST_NAMED]
    if rest := len(names) - len(shown):
        shown.append(f"{number(rest)} more")
    key = f"{'trait' if events[0].standing.trait else 'order'}.{change}"
    fresh = all(event.standing.number in teller.adopted for event in events)
    line = teller.fact(key, *(["new"] if fresh else []), amount=len(names), word=listing(shown))
    yield line.but(Weight.ROUTINE if change in ("adopted", "merged") else Weight.NEWS)


def goal_changed(teller: Teller, events: Sequence[ev.GoalChanged]) -> Iterator[Line]:
    """Only a new errand needs a sentence: the goal's own line has the rest."""
    for event in events:
        if event.side and not event.done:
            yield teller.fact("goal.side", word=event.text.partition(". ")[0].rstrip("."))


def decided(teller: Teller, events: Sequence[ev.Decided]) -> Iterator[Line]:
    label = events[0].option.label.partition(" (")[0].partition(": ")[0].rstrip(".")
    yield teller.fact("decided", word=label).but(Weight.VITAL)
