"""The picture in words, with enough in them to play by."""

from collections.abc import Iterator

import numpy as np

from renderer.scene import Card
from toader_service.engine import canon
from toader_service.engine.actors import knowledge
from toader_service.engine.physics import conditions
from toader_service.engine.space.geometry import COMPASS, bearing, distance, shift
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.english.grammar import capital, listing, number
from toader_service.narration.blocks.sheets import condition_name
from toader_service.narration.frame.scene import remembered_here
from toader_service.narration.phrases.bearings import exactly, time_of_day
from toader_service.narration.phrases.canon import marks_on, wording_of
from toader_service.narration.phrases.naming import Voice, alike, in_full, several
from toader_service.narration.phrases.wording import place_name

MOST_LISTED = 14  # under each heading
MOST_WAYS = 3

_NAMES = Voice(None)
_SURFACES = {"puddle": "a puddle", "mess": "a mess", "air": "empty air"}
_LOOKS = {
    "night": "It is as dark as night",
    "colourless": "The colour has drained from everything",
    "mirrored": "The picture is mirrored, but these directions are true",
    "vines": "Vines have grown over everything",
    "rain": "It is raining",
    "snow": "It is snowing",
    **{season: f"It is {season} here" for season in ("spring", "summer", "autumn", "winter")},
}
_STATES = ("locked", "open", "lit")


def alt_text(world: World, card: Card | None = None) -> str:
    in_view = [thing for thing in knowledge.in_view(world) if not thing.holder]
    remembered = sorted(remembered_here(world), key=lambda t: distance(world.lead.pos, t.pos))
    others = [thing for thing in in_view if not thing.is_creature and not thing.leads_to]
    headings = {
        "Enemies": [thing for thing in in_view if thing.is_creature and thing.side == "foe"],
        "With you": [thing for thing in in_view if thing.side == "party"],
        "Others": [thing for thing in in_view if thing.is_creature and thing.side == "neutral"],
        "Exits": [thing for thing in (*in_view, *remembered) if thing.leads_to],
        "Things": sorted(others, key=lambda thing: "scenery" in thing.props),
        "Out of sight": [t for t in remembered if not t.leads_to and "scenery" not in t.props],
    }
    when = f", {time_of_day(world)}" if world.place.outdoors else ""
    parts = [f"Pixel-art map of {place_name(world, world.state.place)}{when}", _yourself(world)]
    parts += [f"{title}: {_list(world, things)}" for title, things in headings.items() if things]
    parts += _ground(world)
    parts += _frontier(world)
    parts += [_LOOKS[look] for look in world.rules.atmosphere(world) if look in _LOOKS]
    if card:
        parts.append(f"A banner reads: {'; '.join([card.heading, *card.lines]).rstrip('.')}")
    return ". ".join(parts) + "."


def _yourself(world: World) -> str:
    gauges = world.rules.sheet(world, world.hero).gauges
    notes = [f"{gauge.label} {gauge.value} of {gauge.most}" for gauge in gauges]
    return ", ".join([f"You are {_NAMES.the(world.hero)}", *notes, *_state(world, world.hero)])


def _list(world: World, things: list[Thing]) -> str:
    """Creatures and exits each have an entry. Other like things share one."""
    apart = [[thing] for thing in things if thing.is_creature or thing.leads_to]
    groups = apart + alike(t for t in things if not t.is_creature and not t.leads_to)
    entries = [_entry(world, group) for group in groups[:MOST_LISTED]]
    if rest := sum(map(len, groups[MOST_LISTED:])):
        entries.append(f"and {number(rest)} more")
    return "; ".join(entries)


def _entry(world: World, group: list[Thing]) -> str:
    thing = group[0]
    where = exactly(world, thing.pos) + _above_or_below(world, thing)
    if len(group) > 1:
        return f"{several(thing.kind, len(group))}, the nearest {where}"
    known = thing.kind.shop or thing.kind.topics or thing.kind.name.istitle()
    name = _NAMES.the(thing) if thing.label or known else _NAMES.a(thing)
    name = in_full(thing) if thing.nickname else name
    if thing.leads_to in knowledge.known_places(world):
        name += f" to {place_name(world, thing.leads_to)}"
    state = _state(world, thing)
    return f"{name} ({', '.join(state)}), {where}" if state else f"{name}, {where}"


def _above_or_below(world: World, thing: Thing) -> str:
    board = world.board
    if board.is_air(thing.pos):
        return ", over empty air"
    rise = board.height_at(thing.pos) - board.height_at(world.lead.pos)
    return f", {abs(rise)} {'higher' if rise > 0 else 'lower'}" if rise else ""


def _state(world: World, thing: Thing) -> list[str]:
    if not world.sees(thing):
        return []
    state = [prop for prop in _STATES if prop in thing.props]
    if thing.is_creature:
        state += [condition_name(world, name).lower() for name in conditions.active(world, thing)]
        state += ["hurt"] if world.rules.health(world, thing) < 1 else []
        state += ["has not noticed you"] if thing.side == "foe" and not thing.alert else []
    state += [f"disguised as {wording_of(fact)}" for fact in canon.facts(world, "disguise", thing)]
    state += [f"marked with {listing(marks)}"] if (marks := marks_on(world, thing)) else []
    held = [t for t in world.contents(thing) if t.slot not in ("pack", "stock") and world.sees(t)]
    return [*state, f"with {_NAMES.a(*held)}"] if held else state


def _frontier(world: World) -> list[str]:
    """Where known ground runs off into the dark, which the picture shows at a glance."""
    board, origin = world.board, world.lead.pos
    seen = board.unpack(board.level.seen)
    known = np.pad(seen, 1, constant_values=True)
    enclosed = known[:-2, 1:-1] & known[2:, 1:-1] & known[1:-1, :-2] & known[1:-1, 2:]
    rows, columns = (seen & ~enclosed).nonzero()
    edge = [pos for pos in zip(columns.tolist(), rows.tolist(), strict=True) if board.passable(pos)]
    edge.sort(key=lambda pos: distance(origin, pos))
    ways = list(dict.fromkeys(filter(None, (bearing(origin, pos) for pos in edge))))
    return [f"Unexplored ground lies to the {listing(ways[:MOST_WAYS])}"] if ways else []


def _ground(world: World) -> Iterator[str]:
    board, origin = world.board, world.lead.pos
    spots = [(pos, surface.kind) for pos, surface in board.surfaces() if board.in_sight(pos)]
    rows, columns = board.unpack(board.visible).nonzero()
    for pos in zip(columns.tolist(), rows.tolist(), strict=True):
        if board.terrain(pos).name in ("water", "foliage", "air", "void"):
            spots.append((pos, board.terrain(pos).name))
        elif board.passable(pos) and (rise := board.height_at(pos) - board.height_at(origin)):
            spots.append((pos, "higher ground" if rise > 0 else "lower ground"))
    spots.sort(key=lambda spot: distance(origin, spot[0]), reverse=True)
    for kind, pos in {kind: pos for pos, kind in spots}.items():
        yield f"{capital(_SURFACES.get(kind, kind))}: nearest {exactly(world, pos)}"
    if board.heights is not None and not board.is_air(origin):
        yield f"You are at height {board.height_at(origin)}"
    gait = world.gait(world.lead)
    cardinal = list(COMPASS.items())[:4]
    if blocked := [
        name for name, step in cardinal if not board.can_step(origin, shift(origin, step), gait)
    ]:
        yield f"You cannot step {listing(blocked, 'or')}"
