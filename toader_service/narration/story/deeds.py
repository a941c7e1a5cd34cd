"""Everything that is done outside a fight, improvised, or told by the campaign."""

import re
from collections.abc import Iterator, Sequence

from toader_service.engine import events as ev
from toader_service.english.grammar import full_stop, listing
from toader_service.narration.phrases.naming import alike
from toader_service.narration.phrases.quoting import tidy
from toader_service.narration.post import Block, Span
from toader_service.narration.story import canon, places
from toader_service.narration.story.colour import manner_of_speaking
from toader_service.narration.story.teller import Line, Teller, Weight

LONGEST_VERB = 40
_A_TASTE_ALONE = re.compile(r"(?:Of|Like|Mostly of|Faintly of) |\w+\.")
_MINOR = frozenset({"armour_stops", "dodged", "explored_on", "greeted", "morale_holds", "stowed"})


def did(teller: Teller, events: Sequence[ev.Did]) -> Iterator[Line]:
    first = events[0]
    actors = [event.actor for event in events if event.actor]
    targets = [event.target for event in events if event.target]
    others = [event.other for event in events if event.other]
    variants = {
        "alone": not targets,
        "new": targets and all(target.id in teller.new for target in targets),
        "with": others,
    }
    key = f"did.{first.key}"
    if not teller.book.facts(key):
        key = "unknown.deed" if actors else "unknown.happening"
    line = teller.fact(
        key,
        *(variant for variant, applies in variants.items() if applies),
        actor=actors,
        target=targets,
        other=others,
        amount=sum(event.amount for event in events),
        word=_verb(first.word),
    )
    weight = Weight.ROUTINE if first.key in _MINOR else Weight.NEWS
    yield line.but(Weight.VITAL if first.key in teller.book.facts("weight.vital") else weight)
    if first.key in ("greeted", "asked") and first.actor is teller.world.hero:
        yield manner_of_speaking(teller)


def looked(teller: Teller, events: Sequence[ev.Looked]) -> Iterator[Line]:
    """A look at the lead also takes stock of what the party carries."""
    yield from places.looked(teller, events)
    world = teller.world
    if events[0].thing is not world.lead:
        return
    for member in world.party():
        packed = alike(world.in_slots(member, ("pack",)))
        if names := [teller.voice.a(*group) for group in packed]:
            yield teller.fact("look.carries", actor=member, word=listing(names)).but(Weight.VITAL)
        elif member is world.lead:
            yield teller.fact("look.empty_pack", actor=member).but(Weight.VITAL)
    if world.hero.money:
        yield teller.fact("look.purse", amount=world.hero.money).but(Weight.VITAL)


def told(teller: Teller, events: Sequence[ev.Told]) -> Iterator[Line]:
    event = events[0]
    text, kind = event.text, event.target and event.target.kind
    spells = teller.world.campaign.spells.values()
    flavour = (kind and text == kind.taste) or any(text == spell.text for spell in spells)
    if flavour and not teller.book.fresh([text]):
        return
    if event.setback and not teller.book.fresh([text]):
        yield teller.fact("again", actor=event.actor, target=event.target).but(Weight.VITAL)
        return
    teller.book.fresh([text])  # so that replies can name what it mentions
    if kind and text == kind.taste and _A_TASTE_ALONE.match(text):
        text = f"{{target:they}} taste[s] {text[0].lower()}{text[1:]}"
    text = teller.line(text, actor=event.actor, target=event.target, other=event.other).text
    teller.authored += f" {text.lower()}"
    if kind and event.text == kind.writing:
        block = Block.of(Span(text, ("italic",)), shape="indented")
        yield Line(text, Weight.VITAL, blocks=(block,))
    else:
        yield Line(full_stop(text), Weight.VITAL, authored=True)


def levelled(teller: Teller, events: Sequence[ev.Levelled]) -> Iterator[Line]:
    level = events[0].level
    yield teller.fact("level", actor=[event.who for event in events], amount=level).but(
        Weight.VITAL
    )


def new_hero(teller: Teller, events: Sequence[ev.NewHero]) -> Iterator[Line]:
    event = events[0]
    key = "hero.first" if not event.fallen else "hero.ally" if event.was_ally else "hero.next"
    line = teller.fact(key, actor=event.hero, target=event.fallen)
    yield line.but(Weight.VITAL, "arrival")


def ended(teller: Teller, events: Sequence[ev.Ended]) -> Iterator[Line]:
    event = events[0]
    ending = teller.world.campaign.endings.get(event.ending)
    for text in (ending.text if ending else "", *event.epilogue):
        text = teller.line(text, actor=teller.voice.you).text
        yield Line(text, Weight.VITAL, "arrival", authored=True)
    yield from canon.epilogue(teller)


def _verb(word: str) -> str:
    """A player's verb is a player's text."""
    return tidy(word, LONGEST_VERB)
