"""A turn's story from start to finish: what happened, what is new to see, and what now."""

from collections.abc import Sequence

from toader_service.engine import events as ev
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.narration.phrases.naming import Voice
from toader_service.narration.story import places
from toader_service.narration.story.cast import described_by_a_piece
from toader_service.narration.story.closing import closing
from toader_service.narration.story.colour import colour
from toader_service.narration.story.layout import Story, lay_out
from toader_service.narration.story.passages import gather
from toader_service.narration.story.selection import worth_telling
from toader_service.narration.story.teller import Line, Teller

ROOM_FOR_COLOUR = 45  # words


def tell(world: World, events: Sequence[ev.Event], budget: int, may_echo: bool = False) -> Story:
    """`budget` is in words. What is vital is told even if it goes over."""
    you = _first_hero(world, events)
    teller = Teller(world, you, may_echo)
    spotted = [event.thing for event in events if isinstance(event, ev.Spotted)]
    teller.new = {thing.id for thing in spotted}
    teller.adopted = {
        e.standing.number for e in events if isinstance(e, ev.Ordered) and e.change == "adopted"
    }
    happenings = list(worth_telling(world, events))
    lines: list[Line] = []
    for passage in gather(happenings, you):
        teller.voice = Voice(passage.you)
        lines += passage.tell(teller)

    teller.voice = Voice(world.hero)
    introduced: list[Thing] = []
    if not world.state.ending:
        if any(isinstance(event, ev.Began) for event in events):
            lines += places.companions(teller)
        met = {event.thing.id for event in happenings if isinstance(event, ev.Spotted)}
        met |= described_by_a_piece(world, events)
        new = [t for t in spotted if t.id not in met and _needs_introducing(teller, t)]
        introduced = [thing for thing in new if world.sees(thing)]
        lines += places.passed(teller, [thing for thing in new if not world.sees(thing)])
        lines += places.survey(teller, introduced) if introduced else _lull(teller, lines)
    return lay_out(teller, lines + closing(teller, events, introduced), budget)


def _needs_introducing(teller: Teller, thing: Thing) -> bool:
    here = thing.place == teller.world.state.place
    return (
        here and places.is_notable(thing) and (bool(thing.leads_to) or not teller.was_named(thing))
    )


def _lull(teller: Teller, lines: Sequence[Line]) -> list[Line]:
    """A post with little to say has room for a touch of colour."""
    words = sum(line.words for line in lines)
    if words > ROOM_FOR_COLOUR or teller.echoes or any(x.blocks or x.authored for x in lines):
        return []
    return [*([] if words else [teller.fact("nothing")]), colour(teller).but(part="survey")]


def _first_hero(world: World, events: Sequence[ev.Event]) -> Thing:
    changes = (event for event in events if isinstance(event, ev.NewHero))
    return next((change.fallen or change.hero for change in changes), world.hero)
