"""How things behave by what they are made of: burning, soaking, spilling, breaking, exploding."""

from toader_service.engine import harm
from toader_service.engine.actors import moods
from toader_service.engine.content.script import Check
from toader_service.engine.events import Blast
from toader_service.engine.physics import conditions
from toader_service.engine.physics.interactions import results
from toader_service.engine.space import spawning
from toader_service.engine.space.geometry import Pos, disc, neighbours
from toader_service.engine.state import Surface, Thing
from toader_service.engine.world import World

SURFACES = {"fire": 3, "smoke": 6, "oil": 0, "puddle": 60, "mess": 0}  # rounds; 0 is lasting
FUSE = 3
_SPREAD = 0.4


def is_destructible(thing: Thing) -> bool:
    return not thing.is_creature and "quest" not in thing.props and thing.leads_to is None


def area(world: World, centre: Pos, radius: int) -> list[Pos]:
    """The squares within the radius that no wall shields from the centre."""
    board = world.board
    return [p for p in disc(centre, radius) if board.inside(p) and board.clear_line(centre, p)]


def spill(world: World, surface: str, centre: Pos, radius: int = 0, rounds: int = 0) -> None:
    for pos in area(world, centre, radius):
        terrain = world.board.terrain(pos)
        if surface == "fire":
            kindle(world, pos, rounds)
        elif terrain.walkable and (surface == "smoke" or terrain.name != "water"):
            _lay(world, surface, pos, rounds)


def _lay(world: World, surface: str, pos: Pos, rounds: int) -> None:
    if world.board.surface(pos) == "fire":
        if surface != "puddle":
            return
        surface = "smoke"
    world.board.cover_with(pos, Surface(surface, rounds or SURFACES[surface]))
    for thing in world.at(pos):
        if world.board.surface(pos) == "oil" and thing.is_creature:
            conditions.afflict(world, thing, "oily")
            _slip(world, thing)
        elif surface == "puddle":
            douse(world, thing)


def kindle(world: World, pos: Pos, rounds: int = 0) -> None:
    board = world.board
    terrain = board.terrain(pos)
    if board.is_wet(pos) or board.surface(pos) == "fire":
        return
    if terrain.walkable or terrain.burns_to:
        board.cover_with(pos, Surface("fire", rounds or SURFACES["fire"]))
        for thing in world.at(pos):
            if thing.is_creature or "catches" in results(world, "fire", thing):
                ignite(world, thing)


def ignite(world: World, thing: Thing, by: Thing | None = None) -> None:
    """Sets light to a thing, as far as its nature allows."""
    if not thing.exists or "lit" in thing.props:
        return
    world.befall(thing, "ignited", by)
    nature = results(world, "fire", thing)
    if thing.is_creature:
        conditions.afflict(world, thing, "burning")
    elif "fuses" in nature:
        if thing.id not in world.state.fuses:
            world.state.fuses[thing.id] = FUSE
            world.did("fuse_lit", thing)
    elif "glows" in nature:
        thing.props.add("lit")
    elif "burns" in nature:
        pos = world.where(thing)
        world.put(thing, pos)
        thing.props.add("lit")
        world.did("caught_fire", thing)
        kindle(world, pos)


def douse(world: World, thing: Thing) -> None:
    if thing.is_creature:
        conditions.cure(world, thing, "burning")
        conditions.cure(world, thing, "oily")
        conditions.afflict(world, thing, "wet")
    elif world.state.fuses.pop(thing.id, None) is not None or "lit" in thing.props:
        thing.props.discard("lit")
        world.did("went_out", thing)
    world.befall(thing, "doused")
    if "dissolves" in results(world, "water", thing) and is_destructible(thing) and thing.exists:
        world.did("dissolved", thing)
        destroy(world, thing)


def tread(world: World, who: Thing) -> None:
    """What a square does to a creature that arrives on it."""
    if world.gait(who).flies:
        return
    surface = world.board.surface(who.pos)
    if surface == "fire":
        ignite(world, who)
    elif surface == "oil":
        _slip(world, who)
    elif "wet" not in who.conditions and world.board.is_wet(who.pos):
        douse(world, who)
    for thing in world.lying_at(who.pos):
        if any("trodden" in r.on for r in thing.kind.reactions):
            world.befall(thing, "trodden", who, who)


def _slip(world: World, who: Thing) -> None:
    steady = world.gait(who).flies or "prone" in who.conditions
    if not steady and not world.rules.check(world, who, Check(approach="finesse")):
        world.did("slipped", who)
        conditions.afflict(world, who, "oily")
        conditions.afflict(world, who, "prone")


def empty_out(world: World, thing: Thing, pos: Pos) -> None:
    """Whatever liquid it holds lands there, and on whoever stands there."""
    liquid = results(world, "spilling", thing)
    if "oil" in liquid:
        spill(world, "oil", pos, 1)
        if "lit" in thing.props:
            spill(world, "fire", pos, 1)
    elif "puddle" in liquid:
        spill(world, "puddle", pos, 1)
    elif "mess" in liquid:
        spill(world, "mess", pos)
    splashed = world.creature_at(pos)
    if splashed and "drinkable" in thing.props:
        world.did("splashed", splashed, thing)
        world.befall(thing, "consumed", splashed, splashed)


def destroy(world: World, thing: Thing, by: Thing | None = None) -> None:
    """It is gone, and leaves what it held, its remains, and a bang if it has one in it."""
    if not thing.exists or not is_destructible(thing):
        return
    pos = world.where(thing)
    world.remove(thing)
    world.state.fuses.pop(thing.id, None)
    world.befall(thing, "destroyed", by)
    empty_out(world, thing, pos)
    for kind in thing.kind.remains:
        spawning.spawn(world, kind, pos)
    if "fuses" in results(world, "fire", thing):
        blow_up(world, thing, by)


def shatter(world: World, thing: Thing, by: Thing | None = None) -> None:
    if thing.exists and is_destructible(thing):
        if "fuses" not in results(world, "fire", thing):
            world.did("shattered", thing)
        destroy(world, thing, by)


def blow_up(world: World, thing: Thing, by: Thing | None = None) -> None:
    radius = 2 if thing.kind.size >= 3 else 1
    explode(world, thing.pos, radius, world.dice.roll(thing.kind.blast).total, by, thing)


def explode(
    world: World, at: Pos, radius: int, damage: int, by: Thing | None, source: Thing | None = None
) -> None:
    world.emit(Blast(at, radius, "blast", source))
    squares = area(world, at, radius)
    caught = [thing for thing in world.here if thing.pos in squares]
    walls = [pos for pos in squares if world.board.terrain(pos).breaks_to]
    if sum(world.board.reshape(pos, world.board.terrain(pos).breaks_to) for pos in walls):
        world.did("walls_fell", world.lead)
    spill(world, "smoke", at, 1)
    for thing in caught:
        if thing.is_creature:
            harm.hurt(world, thing, damage, "blast", by)
        elif "shatters" in results(world, "blast", thing):
            shatter(world, thing, by)
    moods.make_noise(world, at, 12)


def smoulder(world: World) -> None:
    """One round of fuses burning, fire spreading and smoke clearing."""
    _burn_fuses(world)
    for pos, surface in world.board.surfaces():
        if not surface.rounds or world.board.surface(pos) != surface.kind:
            continue
        if surface.kind == "fire":
            _spread(world, pos)
        surface.rounds -= 1
        if not surface.rounds:
            world.board.cover_with(pos, None)
            if surface.kind == "fire":
                _burn_out(world, pos)


def _burn_fuses(world: World) -> None:
    fuses = world.state.fuses
    for thing_id in list(fuses):
        left = fuses.pop(thing_id, 0)
        thing = world.state.things.get(thing_id)
        if left > 1:
            fuses[thing_id] = left - 1
        elif thing and world.is_here(thing):
            destroy(world, thing)


def _spread(world: World, pos: Pos) -> None:
    board = world.board
    if standing_in_it := world.creature_at(pos):
        ignite(world, standing_in_it)
    for beside in neighbours(pos):
        fuel = board.terrain(beside).burns_to or any(
            "feeds" in results(world, "fire", thing) and is_destructible(thing)
            for thing in world.lying_at(beside)
        )
        if board.surface(beside) == "oil" or (fuel and world.dice.chance(_SPREAD)):
            kindle(world, beside)


def _burn_out(world: World, pos: Pos) -> None:
    if ash := world.board.terrain(pos).burns_to:
        world.board.reshape(pos, ash)
    world.board.cover_with(pos, Surface("smoke", SURFACES["smoke"]))
    for thing in world.at(pos):
        nature = results(world, "fire", thing)
        if "glows" in nature or "burns" not in nature:
            continue
        if is_destructible(thing):
            world.did("burnt_up", thing)
            destroy(world, thing)
        else:
            thing.props.discard("lit")
