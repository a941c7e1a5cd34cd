"""Who notices whom: the party's sight, foes' alarm, sneaking and ambush."""

from string import ascii_uppercase

from toader_service.engine import canon, edges
from toader_service.engine.actors import knowledge, moods
from toader_service.engine.content.script import Check
from toader_service.engine.events import Spotted, Told
from toader_service.engine.physics import conditions
from toader_service.engine.space.geometry import distance
from toader_service.engine.state import Fact, Thing
from toader_service.engine.world import World

DAYLIGHT, INDOORS, GLOOM = 14, 10, 4
TREASURE = 10  # the value of a thing that stops an explorer
CLOSE = 3  # a foe this near notices at once, and this near a hidden thing may be spotted


def shines(thing: Thing) -> int:
    """The radius of its light."""
    return thing.kind.light if "lit" in thing.props or "lamp" not in thing.props else 0


def sight_radius(world: World) -> int:
    place = world.place
    outside = place.outdoors or place.overworld
    if not place.dark and not (outside and world.state.night):
        return DAYLIGHT if outside else INDOORS
    lamp = max(map(shines, knowledge.carried(world)), default=0)
    return min(INDOORS, GLOOM + outside + lamp)


def update_view(world: World) -> None:
    """Works out which squares are in sight, which a saved game does not hold."""
    world.board.look_from(world.lead.pos, sight_radius(world))


def look(world: World) -> None:
    """Brings the view up to date, and takes note of whatever is in it for the first time."""
    board = world.board
    update_view(world)
    glimpsed, board.glimpsed = board.glimpsed | board.visible, 0
    passed = [
        thing
        for thing in world.here
        if not thing.seen
        and (glimpsed >> thing.pos[1] * board.width + thing.pos[0] & 1 or thing.side == "party")
    ]
    for thing in passed:
        if "hidden" not in thing.props and (not thing.is_creature or world.sees(thing)):
            spot(world, thing)
    fighting = bool(knowledge.threats(world))
    world.state.fought |= world.state.fighting and not fighting
    world.state.fighting = fighting


def spot(world: World, thing: Thing) -> None:
    thing.props.discard("hidden")
    thing.seen = True
    for held in world.belongings(thing):
        held.seen |= thing.side == "party" or held.slot != "pack"
    if thing.side == "party":
        return
    flags = world.state.flags
    if thing.piece and f"found:{thing.piece}" not in flags and _is_centrepiece(world, thing):
        flags.add(f"found:{thing.piece}")
        world.emit(Told(world.campaign.set_pieces[thing.piece].intro, world.lead, thing))
        world.interrupt("discovery", thing)
    world.emit(Spotted(thing))
    world.befall(thing, "seen")
    if thing.is_creature:
        flags.add(f"met:{thing.kind.id}")
        _label(world, thing)
    if thing.side == "foe":
        world.interrupt("threat", thing)
    elif _is_a_find(thing):
        world.interrupt("discovery", thing)


def _is_centrepiece(world: World, thing: Thing) -> bool:
    """A set piece is introduced on sight of something that it is about, not of its furniture."""
    solutions = world.campaign.set_pieces[thing.piece or ""].solutions
    return not solutions or any(solution.target == thing.kind.id for solution in solutions)


def _is_a_find(thing: Thing) -> bool:
    """Whether it is worth a post of the crowd's time."""
    if not thing.props.isdisjoint(("scenery", "junk")):
        return False
    special = not thing.props.isdisjoint(("container", "quest")) or thing.kind.value >= TREASURE
    return special or thing.is_creature or thing.leads_to is not None or bool(thing.kind.reactions)


def _label(world: World, newcomer: Thing) -> None:
    alike = [c for c in world.creatures if c.seen and c.kind is newcomer.kind and not c.name]
    if len(alike) > 1:
        free = [letter for letter in ascii_uppercase if all(c.label != letter for c in alike)]
        for creature, letter in zip([c for c in alike if not c.label], free, strict=False):
            creature.label = letter


def watch(world: World, foe: Thing) -> None:
    """A foe that does not yet know of the party gets its chance to notice."""
    lead = world.lead
    gap = distance(foe.pos, lead.pos)
    if not world.board.in_sight(foe.pos):
        return
    if "hidden" in foe.props:
        _lie_in_wait(world, foe, gap)
    elif "hidden" in lead.conditions:
        if gap <= CLOSE and "fooled" not in foe.dealings:
            _search_for(world, foe, lead, edge=-1)
    elif gap <= CLOSE or ("eyed" in foe.dealings and gap <= moods.EARSHOT):
        if not edges.cover(world, foe.pos, lead):
            _challenge(world, foe)
        elif "fooled" not in foe.dealings:
            _search_for(world, foe, lead, edge=0)


def _search_for(world: World, foe: Thing, lead: Thing, edge: int) -> None:
    if world.rules.check(world, foe, Check(approach="notice", edge=edge), lead):
        conditions.cure(world, lead, "hidden")
        _challenge(world, foe)
    else:
        foe.dealings.add("fooled")
        world.did("unnoticed", lead, foe)


def _challenge(world: World, foe: Thing) -> None:
    if world.state.reputation.get(foe.kind.faction, 0) >= 2 and "attacked" not in foe.dealings:
        moods.calm(world, foe)
    elif not _is_taken_in(world, foe):
        moods.alarm(world, foe)


def _is_taken_in(world: World, foe: Thing) -> bool:
    """A disguise gets one roll against each ordinary foe, and is lost with the first failure."""
    lead = world.lead
    disguise = canon.latest(world, "disguise", lead)
    proof = foe.props & {"stubborn", "mindless"} or foe.dealings & {"attacked", "inspected"}
    if disguise is None or proof or foe.piece:
        return False
    foe.dealings.add("inspected")
    if not world.rules.check(world, lead, Check(approach="charm", talent="disguise"), foe):
        world.did("disguise_blown", foe, lead)
        canon.forget(world, disguise)
        return False
    world.did("taken_in", foe, lead)
    canon.record(world, Fact("title", foe.id, disguise.wording))
    moods.calm(world, foe)
    return True


def _lie_in_wait(world: World, foe: Thing, gap: int) -> None:
    if gap > CLOSE:
        return
    lead = world.lead
    foiled = world.rules.check(world, lead, Check(approach="notice"), foe)
    spot(world, foe)
    if foiled:
        world.did("ambush_foiled", lead, foe)
    else:
        world.did("ambush", foe, lead)
        moods.alarm(world, foe)
        world.rules.ambushed(world, world.party())


def note_stares(world: World) -> None:
    """At the end of a post. A distant foe gives the crowd that one post to hide or to think."""
    for creature in world.creatures:
        if creature.side == "foe" and world.sees(creature):
            creature.dealings.add("eyed")
