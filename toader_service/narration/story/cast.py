"""Who has a part in a turn's events, and who has been introduced by a set piece."""

import re
from collections.abc import Sequence

from toader_service.engine import events as ev
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.narration.blocks.blows import Blow

# The steps imply a walk, an arrival the way in, and a post ends with who is on the alert.
IMPLIED = frozenset({"walked", "went_through", "alarmed"})

Happening = ev.Event | Blow


def taking_part(event: Happening) -> list[Thing]:
    match event:
        case Blow(attack=attack):
            return [attack.attacker, attack.target]
        case ev.Did(key=key) if key not in IMPLIED:
            return [thing for thing in (event.actor, event.target) if thing]
        case ev.Said(who=who) | ev.Fell(who=who) | ev.Hurt(who=who) | ev.Cast(caster=who):
            return [who]
        case ev.Afflicted(who=who) | ev.Requested(who=who) | ev.Replied(who=who):
            return [who]
    return []


def described_by_a_piece(world: World, events: Sequence[Happening]) -> set[str]:
    """The ids of things that a set piece's introduction has just spoken of."""
    spotted = [event.thing for event in events if isinstance(event, ev.Spotted)]
    described = set()
    for event in events:
        if isinstance(event, ev.Told) and event.target and introduces_a_piece(world, event):
            words = re.findall(r"\w+", event.text.lower())
            parts = [thing for thing in spotted if thing.piece == event.target.piece]
            named = [thing for thing in parts if thing.kind.name.lower().split()[-1] in words]
            described |= {thing.id for thing in (event.target, *named) if not thing.leads_to}
    return described


def introduces_a_piece(world: World, event: Happening) -> bool:
    if not (isinstance(event, ev.Told) and event.target and event.target.piece):
        return False
    return event.text == world.campaign.set_pieces[event.target.piece].intro
