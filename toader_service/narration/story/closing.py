"""How a post ends: why the command stopped, how things stand, and the choice at hand."""

from collections.abc import Iterator, Sequence

from toader_service.engine import events as ev
from toader_service.engine.actors import knowledge
from toader_service.engine.physics import conditions
from toader_service.engine.space.geometry import distance
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.english.grammar import listing
from toader_service.narration.blocks.suggestions import worth_resuming
from toader_service.narration.phrases.bearings import exactly, roughly
from toader_service.narration.phrases.wording import say_briefly
from toader_service.narration.story.refusals import undone
from toader_service.narration.story.teller import Line, Teller, Weight

CLOSE_BY = 8  # spaces
MOST_WAYS = 3
PLAYFUL = 0.35  # the share of dangers that get a prompt


def closing(teller: Teller, events: Sequence[ev.Event], introduced: Sequence[Thing]) -> list[Line]:
    return [line.but(part="survey") for line in _closing(teller, events, introduced)]


def _closing(
    teller: Teller, events: Sequence[ev.Event], introduced: Sequence[Thing]
) -> Iterator[Line]:
    world = teller.world
    if world.state.ending:
        yield teller.fact("close.ending").but(Weight.VITAL)
        return
    if world.lead is not world.hero:
        yield teller.fact("close.steering", actor=world.lead).but(Weight.VITAL)
    threats = [
        thing
        for thing in knowledge.in_view(world)
        if thing.side == "foe" and (not thing.alert or conditions.can_act(world, thing))
    ]
    if not all(_is_plainly_at_hand(world, foe, events) for foe in threats):
        yield _threats(teller, threats, introduced)
    stops = [event for event in events if isinstance(event, ev.Stopped)]
    if stops and world.state.pending:
        yield from _interruption(teller, stops[-1].reason, events)
    elif not (world.state.choices or teller.advised or any(map(_invites_a_reply, events))):
        yield _question(teller, threats) if threats or not introduced else Line("")


def _is_plainly_at_hand(world: World, foe: Thing, events: Sequence[ev.Event]) -> bool:
    """It has just swung at somebody from beside you, and has no wound to report."""
    swung = any(isinstance(event, ev.Attacked) and event.attacker is foe for event in events)
    return swung and distance(world.lead.pos, foe.pos) <= 1 and world.rules.health(world, foe) >= 1


def _invites_a_reply(event: ev.Event) -> bool:
    return isinstance(event, ev.Offered | ev.Said | ev.Told | ev.Improvised)


def _interruption(teller: Teller, reason: ev.Reason, events: Sequence[ev.Event]) -> Iterator[Line]:
    """With foes upon the party, why it stopped is plain enough."""
    world = teller.world
    fighting = bool(knowledge.threats(world))
    if not fighting:
        yield teller.fact(f"stop.{reason}", actor=world.lead).but(Weight.VITAL)
    if worth_resuming(world):
        key = "stop.postponed" if fighting else "stop.resume"
        yield teller.fact(key, word=say_briefly(world, world.state.pending)).but(Weight.VITAL)
    elif left := world.state.pending[_has_begun(world, events) :]:
        yield undone(teller, left)


def _has_begun(world: World, events: Sequence[ev.Event]) -> bool:
    """Whether the post has told of the step that was cut short, if that is a fight or a search."""
    verb = world.state.pending[0].verb
    blows = (e for e in events if isinstance(e, ev.Attacked) and e.attacker.side == "party")
    return verb == "explore" or (verb == "attack" and any(blows))


def _threats(teller: Teller, threats: Sequence[Thing], introduced: Sequence[Thing]) -> Line:
    world = teller.world
    alert = [foe for foe in threats if foe.alert]
    foes = alert or threats
    nearest = min(foes, key=lambda foe: distance(world.lead.pos, foe.pos))
    state = "alert" if alert else "unaware"
    if all(foe.kind.behaviour == "runner" or "afraid" in foe.conditions for foe in foes) and alert:
        state = "shy"
    elif alert and distance(world.lead.pos, nearest.pos) <= 1:
        state, foes = "close", [foe for foe in foes if distance(world.lead.pos, foe.pos) <= 1]
    where = exactly(world, nearest.pos) if len(foes) == 1 else roughly(world, foes)
    placed = {thing.id for thing in introduced} >= {foe.id for foe in foes}
    hurt = len(foes) == 1 and world.rules.health(world, nearest) < 1
    variants = ["placed"] if placed else ["hurt"] if hurt else []
    if placed and len(foes) > 1 and len(foes) == sum(t.side == "foe" for t in introduced):
        variants = ["all_placed"]
    return teller.fact(f"threat.{state}", *variants, actor=foes, where=where).but(Weight.VITAL)


def _question(teller: Teller, threats: Sequence[Thing]) -> Line:
    """A real choice, put once. Most posts have none, and just stop."""
    world = teller.world
    if threats:
        key = "danger" if any(foe.alert for foe in threats) else "unnoticed"
        playful = teller.book.stream.chance(PLAYFUL)
        return teller.aside(f"ask.{key}", target=threats) if playful else Line("")
    ways = [] if knowledge.unexplored(world) else _untried_ways(world)
    if len(ways) > 1 and teller.book.fresh([f"fork {[way.id for way in ways]}"]):
        options = [f"{teller.voice.the(way)} {roughly(world, [way])}" for way in ways[:MOST_WAYS]]
        return teller.fact("fork", word=listing(options, "or"))
    for key, thing in (*(("exit", way) for way in ways if len(ways) == 1), *_unopened(world)):
        if teller.book.fresh([f"lead {thing.id}"]):
            return teller.aside(f"lead.{key}", target=thing, where=roughly(world, [thing]))
    return Line("")


def _untried_ways(world: World) -> list[Thing]:
    ways = (thing for thing in world.here if thing.leads_to and thing.seen)
    return [way for way in ways if way.leads_to not in world.state.levels]


def _unopened(world: World) -> Iterator[tuple[str, Thing]]:
    for thing in knowledge.in_view(world):
        near = not thing.holder and distance(world.lead.pos, thing.pos) <= CLOSE_BY
        if near and "container" in thing.props and thing.props.isdisjoint(("open", "scenery")):
            yield "locked" if "locked" in thing.props else "shut", thing
