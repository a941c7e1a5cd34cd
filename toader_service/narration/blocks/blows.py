"""Joins each attack to the damage that it did."""

from collections.abc import Sequence
from dataclasses import dataclass

from toader_service.engine import events as ev
from toader_service.engine.state import Thing


@dataclass(slots=True)
class Blow:
    attack: ev.Attacked
    thrown: bool
    hurt: ev.Hurt | None = None
    felled: Thing | None = None
    absorbed: bool = False  # wholly, by armour


def with_blows(events: Sequence[ev.Event]) -> list[ev.Event | Blow]:
    """The same events, with a `Blow` in place of each attack and its wound."""
    joined: list[ev.Event | Blow] = []
    landing: dict[str, Blow] = {}  # by target, since one swing can land on several
    latest: dict[str, Blow] = {}
    flown: set[str] = set()
    for event in events:
        if isinstance(event, ev.Moved) and event.thrown:
            flown.add(event.who.id)
        if isinstance(event, ev.Attacked):
            blow = Blow(event, thrown=event.weapon is not None and event.weapon.id in flown)
            joined.append(blow)
            if event.hit:
                landing[event.target.id] = blow
        elif isinstance(event, ev.Hurt) and event.who.id in landing:
            latest[event.who.id] = landing.pop(event.who.id)
            latest[event.who.id].hurt = event
            if not event.amount and _is_armour(joined[-1], event.who):
                latest[event.who.id].absorbed = True
                joined.pop()
        else:
            if isinstance(event, ev.Hurt):
                latest.pop(event.who.id, None)
            elif isinstance(event, ev.Fell) and event.who.id in latest:
                latest[event.who.id].felled = event.who
            joined.append(event)
    return joined


def _is_armour(event: ev.Event | Blow, whose: Thing) -> bool:
    return isinstance(event, ev.Did) and event.key == "armour_stops" and event.actor is whose
