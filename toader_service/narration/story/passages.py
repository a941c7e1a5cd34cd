"""Gathers a turn's events into passages: each is a group of like events, to be told at once."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from toader_service.engine import events as ev
from toader_service.engine.state import Thing
from toader_service.narration.blocks.blows import Blow
from toader_service.narration.story import deeds, fights, ideas, orders, places, refusals, talk
from toader_service.narration.story.teller import Line, Teller

Tell = Callable[[Teller, Sequence[Any]], Iterator[Line]]

_TELLERS: dict[type, Tell] = {
    ev.Afflicted: fights.afflicted, ev.Blast: fights.blast, Blow: fights.bout,
    ev.Cast: fights.cast, ev.Decided: orders.decided, ev.Did: deeds.did, ev.Ended: deeds.ended,
    ev.Entered: places.entered, ev.Fell: fights.fell, ev.GoalChanged: orders.goal_changed,
    ev.Hurt: fights.hurt, ev.Improvised: ideas.improvised, ev.Levelled: deeds.levelled,
    ev.Looked: deeds.looked, ev.Moved: places.walked, ev.NewHero: deeds.new_hero,
    ev.Offered: talk.offered, ev.Ordered: orders.ordered, ev.Refusal: refusals.refused,
    ev.Replied: ideas.replied, ev.Requested: talk.requested, ev.Skipped: refusals.skipped,
    ev.Said: talk.said, ev.Spotted: places.met, ev.Told: deeds.told,
}  # fmt: skip
# These sum up what led to them, so a group of them is told where the last one happened.
_TOLD_LAST = (ev.Fell, ev.Levelled, ev.Afflicted)
# These are told together whenever one follows another.
_TOLD_IN_RUNS = (ev.Entered, ev.Spotted)

# However unlike the creatures, one sentence covers all who feel this.
_SHARED = ("turned_hostile", "calmed", "mood_fell", "mood_rose")


@dataclass(slots=True)
class Passage:
    you: Thing
    events: list[Any] = field(default_factory=list)

    def is_of(self, sort: type) -> bool:
        return isinstance(self.events[0], sort)

    def tell(self, teller: Teller) -> Iterator[Line]:
        return _TELLERS[type(self.events[0])](teller, self.events)


def gather(events: Sequence[ev.Event | Blow], you: Thing) -> list[Passage]:
    passages: list[Passage] = []
    open_to_more: dict[tuple[str, Hashable], Passage] = {}
    for event in (event for event in events if type(event) in _TELLERS):
        you = event.hero if isinstance(event, ev.NewHero) else you
        if isinstance(event, ev.Entered | ev.NewHero):
            open_to_more.clear()
        elif isinstance(event, ev.Ordered) or _is_last_words(event, open_to_more.values()):
            # These change the subject, and a fall from before them must not be told after.
            open_to_more = {k: p for k, p in open_to_more.items() if not p.is_of(ev.Fell)}
        elif isinstance(event, ev.Told) and ("Told", event.text) not in open_to_more:
            # What a script brings about must not join the deeds from before its text.
            open_to_more = {k: p for k, p in open_to_more.items() if not p.is_of(ev.Did)}
        elif isinstance(event, ev.Fell):
            _bring_forward(passages, _last_blow(passages, event.who))
        key = type(event).__name__, _likeness(event)
        if passages and isinstance(event, _TOLD_IN_RUNS) and passages[-1].is_of(type(event)):
            open_to_more[key] = passages[-1]
        if key not in open_to_more:
            passages.append(open_to_more.setdefault(key, Passage(you)))
        elif isinstance(event, _TOLD_LAST):
            _bring_forward(passages, open_to_more[key])
        open_to_more[key].events.append(event)
    return passages


def _is_last_words(event: object, passages: Iterable[Passage]) -> bool:
    falls = (fall for passage in passages if passage.is_of(ev.Fell) for fall in passage.events)
    return isinstance(event, ev.Said) and any(fall.who is event.who for fall in falls)


def _bring_forward(passages: list[Passage], latest: Passage | None) -> None:
    passages.sort(key=lambda passage: passage is latest)


def _last_blow(passages: Sequence[Passage], fallen: Thing) -> Passage | None:
    """The bout that felled it, which belongs just before the fall."""
    bouts = (p for p in passages if p.is_of(Blow) and not p.events[-1].thrown)
    return next((p for p in bouts if p.events[-1].felled is fallen), None)


def _likeness(event: object) -> Hashable:
    """Events of one type that have this in common are told together."""
    match event:
        case ev.Did(key=key) if key in _SHARED:
            return key
        case ev.Did():
            return event.key, _sort(event.actor), _sort(event.other), event.word
        case Blow(attack=attack):
            return (
                _sort(attack.attacker),
                _sort(attack.target),
                event.thrown and _sort(attack.weapon),
            )
        case ev.Fell(who=who):
            return event.fate, event.fate != "burst" and who.side == "party" and who.id
        case ev.Cast():
            return _sort(event.caster), event.spell, event.result
        case ev.Improvised():
            return event.actor.id, event.aim, event.word, event.told, event.passed
        case ev.Ordered():
            return event.change, event.standing.trait is None
        case ev.Told():
            return event.text
    return _plain_likeness(event)


def _plain_likeness(event: object) -> Hashable:
    match event:
        case ev.Hurt():
            return event.element
        case ev.Afflicted():
            return event.condition, event.gained
        case ev.Said():
            return event.who.kind.id, event.lines
        case ev.Replied():
            return event.who.id, event.occasion
        case ev.Refusal():
            return event.reason, event.thing and event.thing.kind.id, event.step.sought
        case ev.Skipped():
            return event.unmet
        case ev.Looked(thing=thing) | ev.Offered(who=thing) | ev.Spotted(thing=thing):
            return _sort(thing)
        case ev.Levelled():
            return event.level
        case ev.Decided():
            return event.choice.question
    return None


def _sort(thing: Thing | None) -> Hashable:
    return thing and (thing.kind.id, thing.name, thing.nickname, thing.side == "party")
