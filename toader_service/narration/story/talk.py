"""Dialogue and catalogues, which stand apart from the paragraphs."""

from collections.abc import Iterator, Sequence

from toader_service.engine import events as ev
from toader_service.engine.state import Thing
from toader_service.english.grammar import capital, listing
from toader_service.narration.phrases.naming import bare
from toader_service.narration.phrases.wording import say_task
from toader_service.narration.post import Block, Span
from toader_service.narration.story.teller import Line, Teller, Weight
from toader_service.narration.template import fill

MOST_WARES = 10


def said(teller: Teller, events: Sequence[ev.Said]) -> Iterator[Line]:
    """An answer is always given. A stock phrase that was heard lately is left unsaid."""
    who, lines = events[0].who, events[0].lines
    stock = lines in who.kind.lines.values()
    template = teller.book.fresh(lines)
    if template is None and lines and not stock:
        template = teller.book.stream.pick(lines)
    if template:
        words = fill(template, teller.voice, {"actor": teller.voice.you, "target": who})
        yield spoken(who, words, Weight.NEWS if stock else Weight.VITAL)


def spoken(who: Thing, words: str, weight: Weight) -> Line:
    quoted = words if words[:1] in '"“(*' else f"“{words}”"
    block = Block.of(Span(f"{capital(bare(who))}: ", ("bold",)), quoted, shape="indented")
    return Line(block.text, weight, blocks=(block,))


def requested(teller: Teller, events: Sequence[ev.Requested]) -> Iterator[Line]:
    for event in events:
        key = "agreed" if event.agreed else "scorned" if event.who.side == "foe" else "declined"
        task = say_task(teller.world, event.task)
        line = teller.fact(f"request.{key}", actor=event.actor, target=event.who, word=task)
        yield line.but(Weight.VITAL)


def offered(teller: Teller, events: Sequence[ev.Offered]) -> Iterator[Line]:
    offer = events[-1]
    who = offer.who
    if offer.wares:
        yield teller.fact("talk.wares", actor=who, amount=teller.world.lead.money).but(Weight.VITAL)
        rows = _catalogue(teller, offer)
        yield _listed(rows[:MOST_WARES], Weight.VITAL)
        yield _listed(rows[MOST_WARES:], Weight.ROUTINE)
    topics = [who.kind.topics[topic] for topic in offer.topics if topic in who.kind.topics]
    if topics:
        names = [topic.name + (f" (¤{topic.price:,})" if topic.price else "") for topic in topics]
        yield teller.fact("talk.topics", target=who, word=listing(names, "or")).but(Weight.VITAL)


def _catalogue(teller: Teller, offer: ev.Offered) -> list[Block]:
    rows = []
    for thing, price in {thing.kind.id: (thing, price) for thing, price in offer.wares}.values():
        spans = [Span(f"{capital(thing.kind.name)} "), Span(f"¤{price:,}", ("bold",))]
        if note := teller.world.rules.item_note(thing):
            spans.append(Span(f" {note}", ("small",)))
        rows.append(Block(tuple(spans), "bullet"))
    return rows


def _listed(rows: list[Block], weight: Weight) -> Line:
    return Line(" ".join(row.text for row in rows), weight, blocks=tuple(rows))
