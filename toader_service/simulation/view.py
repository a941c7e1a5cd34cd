"""What a reader of the newest post knows. It is all that a bot is given."""

from collections.abc import Sequence
from dataclasses import dataclass

from toader_service.engine import events as ev
from toader_service.engine.actors import knowledge
from toader_service.engine.actors.gear import WORN
from toader_service.engine.scripts import goals, reactions
from toader_service.engine.sorts import is_a
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.narration.blocks.suggestions import suggestions
from toader_service.narration.phrases.naming import Voice

# What a thing's name, picture and description give away. Whether it explodes is not among them.
_APPARENT_PROPERTIES = frozenset(
    {"container", "door", "drinkable", "edible", "heavy", "junk", "lamp", "lit", "locked", "open"}
    | {"quest", "scenery", "speaks"}
)
_APPARENT_CLASSES = ("exit", "healing", "trader")


@dataclass(frozen=True, slots=True)
class Seen:
    id: str
    name: str  # as a reply would put it: "the chest", "skeleton B"
    role: str
    side: str
    looks: frozenset[str]
    slot: str | None  # where it would be worn
    might: float  # its damage, which sheets and catalogues print
    note: str  # what follows its name on a sheet


@dataclass(frozen=True, slots=True)
class Offer:
    """A catalogue: wares and topics of conversation, each with its price."""

    who: Seen
    wares: tuple[tuple[Seen, int], ...]
    topics: tuple[tuple[str, int], ...]


@dataclass(frozen=True, slots=True)
class View:
    turn: int
    hero: str
    health: float
    money: int
    spells: tuple[tuple[str, str], ...]  # each with whom it is aimed at
    allies: tuple[Seen, ...]
    someone_down: bool
    held: bool
    in_use: tuple[Seen, ...]
    pack: tuple[Seen, ...]

    place: str
    safe: bool
    dark: bool
    unexplored: bool
    haven: str
    visited: tuple[str, ...]
    unvisited: tuple[str, ...]  # known exits lead to these
    around: tuple[Seen, ...]  # lying or standing in view, nearest first
    remembered: tuple[Seen, ...]  # in this place, and out of view
    threats: tuple[Seen, ...]

    goal: str
    goal_hints: tuple[str, ...]  # they stand in for understanding the goal's sentence
    options: tuple[str, ...]  # of the open vote
    examples: tuple[str, ...]
    ideas: tuple[str, ...]  # the examples that the campaign's author wrote
    verbs: tuple[str, ...]  # as the rules page lists them
    offers: tuple[Offer, ...]
    stopped: bool  # "continue" would resume something
    refused: bool
    passed: bool | None  # the lead's first check, if there was one


def view_of(world: World, events: Sequence[ev.Event]) -> View:
    """`events` are those of the turn just played."""
    state, lead, places = world.state, world.lead, world.campaign.places
    goal = next(iter(goals.open_goals(world)), None)
    examples, authored = tuple(suggestions(world)), reactions.hints(world)
    spells = [world.campaign.spells[s] for s in lead.spells if s in world.campaign.spells]
    unvisited = [place for place in knowledge.known_places(world) if place not in state.levels]
    return View(
        turn=state.turn,
        hero=world.hero.id,
        health=world.rules.health(world, lead),
        money=world.hero.money,
        spells=tuple((spell.name, spell.aim) for spell in spells),
        allies=_all_seen(world, [member for member in world.party() if member is not lead]),
        someone_down=any("down" in member.conditions for member in world.party()),
        held=bool(lead.held_by),
        in_use=_all_seen(world, [t for t in world.contents(lead) if t.slot in WORN]),
        pack=_all_seen(world, [t for t in world.contents(lead) if t.slot == "pack"]),
        place=world.place.name,
        safe=world.place.safe,
        dark=world.place.dark,
        unexplored=knowledge.unexplored(world),
        haven=places[state.haven].name,
        visited=tuple(places[place].name for place in state.levels),
        unvisited=tuple(places[place].name for place in unvisited),
        around=_all_seen(world, _loose(world, knowledge.in_view(world))),
        remembered=_all_seen(world, _loose(world, knowledge.remembered(world))),
        threats=_all_seen(world, knowledge.threats(world)),
        goal=goal.text if goal else "",
        goal_hints=goal.hints if goal else (),
        options=tuple(o.label for choice in state.choices[:1] for o in choice.options),
        examples=examples,
        ideas=tuple(example for example in examples if example in authored),
        verbs=tuple(world.verbs),
        offers=tuple(_offer(world, event) for event in events if isinstance(event, ev.Offered)),
        stopped=bool(state.pending),
        refused=any(isinstance(event, ev.Refusal) for event in events),
        passed=_first_check(lead, events),
    )


def _first_check(lead: Thing, events: Sequence[ev.Event]) -> bool | None:
    """A reader can tell when the game only made something up, and that roll does not count."""
    if any(isinstance(event, ev.Improvised) and event.aim for event in events):
        return None
    rolls = (event for event in events if isinstance(event, ev.Rolled) and event.who is lead)
    return next((roll.passed for roll in rolls if roll.passed is not None), None)


def _loose(world: World, things: list[Thing]) -> list[Thing]:
    """Those in this place that are not of the party, and that no creature has."""
    return [
        thing
        for thing in things
        if world.is_here(thing) and thing.side != "party"
        if thing.holder is None or not world.bearer(thing).is_creature
    ]


def _all_seen(world: World, things: list[Thing]) -> tuple[Seen, ...]:
    return tuple(_seen(world, thing) for thing in things)


def _seen(world: World, thing: Thing) -> Seen:
    is_item = thing.kind.role == "item"
    classes = {sort for sort in _APPARENT_CLASSES if is_a(world, thing, sort)}
    return Seen(
        id=thing.id,
        name=Voice(None).the(thing),
        role=thing.kind.role,
        side=thing.side,
        looks=(_APPARENT_PROPERTIES & thing.props) | classes,
        slot=thing.kind.slot,
        might=world.rules.might(thing) if is_item else 0,
        note=world.rules.item_note(thing) if is_item else "",
    )


def _offer(world: World, offered: ev.Offered) -> Offer:
    topics = [offered.who.kind.topics[topic] for topic in offered.topics]
    return Offer(
        _seen(world, offered.who),
        tuple((_seen(world, ware), price) for ware, price in offered.wares),
        tuple((topic.name, topic.price) for topic in topics),
    )
