"""Canon in the story: what a look shows of it, and what an ending recalls."""

from collections.abc import Iterator

from toader_service.engine import canon
from toader_service.engine.state import Fact, FactKind, Thing
from toader_service.english.grammar import full_stop, listing
from toader_service.narration.phrases.canon import marks_on, own_name_of, subject_of, wording_of
from toader_service.narration.phrases.naming import Voice, unnamed
from toader_service.narration.phrases.wording import say_sort
from toader_service.narration.story.teller import Line, Teller, Weight

MOST_RECALLED = 4

_SEEN: tuple[FactKind, ...] = (
    "mended", "disguise", "bond", "title", "belief", "found_out", "promise", "debt", "won", "lost",
)  # fmt: skip
# The best for an epilogue come first.
_RECALLED: tuple[FactKind, ...] = (
    "bond", "title", "name", "mark", "found_out", "made", "disguise", "debt", "promise", "won",
    "lost", "mended",
)  # fmt: skip


def description(teller: Teller, thing: Thing) -> str:
    """The author's, or the narrator's own for a made thing."""
    template = thing.kind.description
    if product := canon.product_of(thing):
        template = teller.book.plainest(f"canon.product.{product}")
    return full_stop(teller.line(template, actor=teller.world.lead, target=thing).text)


def shown(teller: Teller, thing: Thing | None) -> Iterator[Line]:
    """What a look at the thing adds to its description. With None, at the place."""
    world = teller.world
    if thing and thing.nickname and not teller.voice.is_you(thing):
        own = Voice(None).a(unnamed(thing))
        yield teller.fact("canon.look.name", target=thing, word=own).but(Weight.VITAL)
    if marks := marks_on(world, thing):
        key = "canon.look.mark" if thing else "canon.look.place_mark"
        yield teller.fact(key, target=thing, word=listing(marks)).but(Weight.VITAL)
    for what in _SEEN if thing else ():
        if thing and (fact := canon.latest(world, what, thing)):
            word, key = _word(teller, fact), f"canon.look.{what}"
            yield teller.fact(key, target=thing, word=word, amount=fact.amount).but(Weight.VITAL)


def epilogue(teller: Teller) -> Iterator[Line]:
    """One of each sort: what has come up again, or else the latest."""
    world, chosen = teller.world, []
    for what in _RECALLED:
        facts = [fact for fact in canon.facts(world, what) if _can_be_told(teller, fact)]
        chosen += sorted(facts, key=lambda fact: (bool(fact.recalled), fact.turn))[-1:]
    for fact in sorted(chosen[:MOST_RECALLED], key=lambda fact: fact.turn):
        yield teller.fact(
            f"canon.epilogue.{fact.what}",
            target=subject_of(world, fact),
            subject=own_name_of(world, fact),
            word=_word(teller, fact),
            amount=fact.amount,
        ).but(Weight.VITAL, "deeds")


def _can_be_told(teller: Teller, fact: Fact) -> bool:
    worded = fact.wording or fact.what not in ("title", "name", "mark", "disguise", "made")
    return bool(worded and (fact.place or subject_of(teller.world, fact)))


def _word(teller: Teller, fact: Fact) -> str:
    if fact.what == "promise":
        return say_sort(teller.world, fact.due, many=False) if fact.due else "something"
    return wording_of(fact)
