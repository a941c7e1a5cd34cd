"""The banner that a great moment gets: an ending, a death, a beginning or a new level."""

from collections.abc import Sequence

from renderer.scene import Card, Figure
from toader_service.engine import events as ev
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.english.grammar import capital
from toader_service.narration.frame.figures import figure
from toader_service.narration.phrases.naming import Voice

_NAMES = Voice(None)


def card(world: World, events: Sequence[ev.Event]) -> Card | None:
    cards = [found for event in events if (found := _card(world, event, events))]
    return min(cards, key=lambda found: found[0])[1] if cards else None


def _card(world: World, event: ev.Event, events: Sequence[ev.Event]) -> tuple[int, Card] | None:
    """With its rank, since only one is shown."""
    campaign = world.campaign
    match event:
        case ev.Ended() if ending := campaign.endings.get(event.ending):
            lines = [f"{campaign.title}: the end"]
            portrait = _portrait(world, world.hero)
            return 0, Card("victory" if ending.victory else "death", ending.title, lines, portrait)
        case ev.Began(run=run):
            lines = [campaign.blurb, f"Run {run}" if run > 1 else ""]
            portrait = _portrait(world, world.hero)
            return 1, Card("title", campaign.title, list(filter(None, lines)), portrait)
        case ev.NewHero(fallen=fallen) if fallen:
            lines = [*_cause(fallen, events), f"{capital(_NAMES.the(event.hero))} takes over"]
            return 2, Card(
                "death", f"{capital(_NAMES.the(fallen))} is dead", lines, _portrait(world, fallen)
            )
        case ev.Levelled(who=who, level=level) if who is world.hero:
            gains = [
                f"{change.label} +{change.after - change.before}"
                for change in _changes_after(event, events)
                if change.who is who and change.after > change.before
            ]
            lines = [capital(_NAMES.the(who)), "  ".join(gains)]
            return 3, Card(
                "level", f"Level {level}", list(filter(None, lines)), _portrait(world, who)
            )
    return None


def _changes_after(event: ev.Event, events: Sequence[ev.Event]) -> list[ev.Changed]:
    changes = []
    for later in events[events.index(event) + 1 :]:
        if isinstance(later, ev.Changed):
            changes.append(later)
        elif not isinstance(later, ev.Rolled):
            break
    return changes


def _cause(fallen: Thing, events: Sequence[ev.Event]) -> list[str]:
    falls = [event for event in events if isinstance(event, ev.Fell) and event.who is fallen]
    causes = [_NAMES.a(fall.by) if fall.by else fall.element for fall in falls]
    return [f"Cause: {cause}" for cause in causes if cause][-1:]


def _portrait(world: World, who: Thing) -> Figure:
    drawn = figure(world, who)
    return Figure(drawn.sprite, glyph=drawn.glyph, colour=drawn.colour, gear=drawn.gear)
