"""Which of a turn's events are worth telling."""

from collections.abc import Iterator, Sequence

from toader_service.engine import events as ev
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.narration.blocks.blows import Blow, with_blows
from toader_service.narration.blocks.changes import is_a_gain_or_loss
from toader_service.narration.story.cast import (
    IMPLIED,
    Happening,
    described_by_a_piece,
    introduces_a_piece,
    taking_part,
)
from toader_service.narration.story.sequence import in_order

FLEETING = 6  # rounds
FEW_BLOWS = 2  # with more, the combat log has what got through the armour
_FEELINGS = frozenset({"mood_fell", "morale_holds", "turned_hostile"})  # wasted on the dead
# The deed that brings one of these about says so itself.
_PART_OF_A_DEED = frozenset({"elevated", "grappled", "guarded", "hidden"})
_SAID_BY = {
    "distracted": ("diverted", "tempted", "decoyed", "distract_backfired", "lure_backfired"),
    "surprised": ("diverted",),
    "tangled": ("hindered", "snared"),
    "prone": ("walloped", "roughed_up", "hurt_backfired", "hinder_backfired", "get_past_backfired"),
    "inspired": ("play_acrobatics", "wish_heard"),
    "wet": ("play_splash", "play_cry"),
}
_GOOD_TO_BE_RID_OF = frozenset({"asleep", "burning", "down"})
_ON_THE_WAY = IMPLIED | {"dawn", "dusk", "unnoticed"}
_PURPOSES = (
    Blow, ev.Cast, ev.Entered, ev.Improvised, ev.Looked, ev.Offered, ev.Refusal, ev.Requested,
    ev.Told,
)  # fmt: skip


def worth_telling(world: World, events: Sequence[ev.Event]) -> Iterator[Happening]:
    return in_order(world, list(_selected(world, with_blows(events))))


def _selected(world: World, events: Sequence[Happening]) -> Iterator[Happening]:
    news = [event for event in events if not _goes_without_saying(world, event, events)]
    involved = {thing.id for event in news for thing in taking_part(event)}
    described = described_by_a_piece(world, events)
    last_walk = _last_walk(world, events)
    opened: Thing | None = None
    scripted = False
    for at, event in enumerate(events):
        if isinstance(event, ev.Spotted):
            if opened:
                yield ev.Did("contains" if scripted else "holds", opened, event.thing)
            elif event.thing.is_creature and event.thing.id in involved - described:
                yield event
            continue
        opened = event.target if isinstance(event, ev.Did) and event.key == "opened" else None
        # A script that opens something has said how, and it may not have been you that did it.
        scripted = opened is not None and at > 0 and isinstance(events[at - 1], ev.Told)
        if isinstance(event, ev.Moved):
            yield from [event] if at in last_walk else []
        elif not scripted and not _goes_without_saying(world, event, events):
            yield event


def _goes_without_saying(world: World, event: Happening, events: Sequence[Happening]) -> bool:
    match event:
        case ev.Did(key="unnoticed", target=watcher) if watcher and not world.is_here(watcher):
            return True
        case ev.Did(key=key, target=Thing() as worn) if key.startswith(("wore", "stowed")):
            # Of three hats put on in turn, only the last is news.
            return (
                worn.slot == "pack" and _happened(events, "stowed", worn) and _put_on(events, worn)
            )
        case ev.Did(key="found_money") if _happened(events, "opened"):
            return True
        case ev.Did(key="caught_fire", actor=thing) | ev.Afflicted(thing, "burning", True) if (
            thing and _happened(events, "lit", thing)
        ):
            return True
        case ev.Did() if is_a_gain_or_loss(event):
            # A script has said it in its own words, or it is loot, and
            # the line of changes has the facts.
            return any(isinstance(other, ev.Told | ev.Said | ev.Fell) for other in events)
        case ev.Did(key="armour_stops", actor=actor):
            fell = any(isinstance(other, ev.Fell) and other.who is actor for other in events)
            return fell or sum(isinstance(other, Blow) for other in events) > FEW_BLOWS
        case ev.Levelled(who=who):
            return who is not world.hero
        case ev.Did(key=key, actor=actor):
            return key in IMPLIED or (key in _FEELINGS and actor is not None and not actor.exists)
        case ev.Ordered(change=change, standing=standing):
            spent = change == "finished" and standing.order is not None and standing.order.once
            implied = spent or change in ("adopted", "merged")
            return implied and ev.Ordered(standing, "fired") in events
        case ev.Afflicted():
            return not _still_matters(world, event) or _is_incidental(world, event, events)
        case ev.Hurt(who=who) if not who.exists:
            return any(
                isinstance(e, ev.Fell) and e.who is who and e.fate == "burst" for e in events
            )
    return False


def _happened(events: Sequence[Happening], key: str, target: Thing | None = None) -> bool:
    deeds = (event for event in events if isinstance(event, ev.Did) and event.key == key)
    return any(target is None or deed.target is target for deed in deeds)


def _put_on(events: Sequence[Happening], thing: Thing) -> bool:
    deeds = (event for event in events if isinstance(event, ev.Did) and event.target is thing)
    return any(deed.key.startswith("wore") for deed in deeds) and any(
        isinstance(event, ev.Did) and event.key.startswith("wore") and event.target is not thing
        for event in events
    )


def _still_matters(world: World, event: ev.Afflicted) -> bool:
    """A condition that came and went within the turn does not, nor the end of a trifling one."""
    who, name = event.who, event.condition
    if not who.exists or (name in who.conditions) != event.gained or name in _PART_OF_A_DEED:
        return False
    known = world.campaign.conditions.get(name)
    nuisance = known is not None and known.edge < 0 and not 0 < known.rounds <= FLEETING
    return event.gained or name in _GOOD_TO_BE_RID_OF or (who.side == "party" and nuisance)


def _is_incidental(world: World, event: ev.Afflicted, events: Sequence[Happening]) -> bool:
    """A frog that gets wet by itself is no news, nor is getting up after being left for dead."""
    if any(_happened(events, key) for key in _SAID_BY.get(event.condition, ())):
        return True
    if event.condition == "down":
        return _happened(events, "robbed")
    if event.condition == "burning" or any(_acts_on_others(world, other) for other in events):
        return False
    if event.condition == "wet":
        return event.who is not world.lead or any(isinstance(e, ev.Entered) for e in events)
    deeds = (other for other in events if not isinstance(other, ev.Afflicted))
    return event.who.side == "neutral" and all(
        thing is not event.who for deed in deeds for thing in taking_part(deed)
    )


def _acts_on_others(world: World, event: Happening) -> bool:
    if isinstance(event, ev.Told):
        return not introduces_a_piece(world, event)
    return isinstance(event, ev.Cast | ev.Blast | ev.Improvised) or (
        isinstance(event, ev.Did) and event.key == "splashed"
    )


def _last_walk(world: World, events: Sequence[Happening]) -> set[int]:
    """The lead's steps, unless they were only the way to some deed or place."""
    steps = set()
    for at, event in enumerate(events):
        if isinstance(event, ev.Moved) and event.who is world.lead and not event.thrown:
            steps.add(at)
        elif isinstance(event, _PURPOSES) or (
            isinstance(event, ev.Did) and event.actor is world.lead and event.key not in _ON_THE_WAY
        ):
            return set()
    return steps
