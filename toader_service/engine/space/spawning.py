"""Bringing things into the world, and finding room for them."""

from collections.abc import Iterator

from toader_service.engine.actors import gear
from toader_service.engine.content.kinds import Kind
from toader_service.engine.space.geometry import Pos, neighbours
from toader_service.engine.state import Thing
from toader_service.engine.world import World


def spawn(world: World, kind_id: str, pos: Pos | None = None, holder: Thing | None = None) -> Thing:
    """Makes a thing with all that it carries: in a holder, or else on the ground here."""
    return spawn_kind(world, world.campaign.kinds[kind_id], pos, holder)


def spawn_kind(
    world: World, kind: Kind, pos: Pos | None = None, holder: Thing | None = None
) -> Thing:
    """The same, for a kind that may have been coined in play."""
    thing = Thing(_new_id(world, kind.id), kind, set(kind.props))
    if holder is None:
        pos = pos or world.lead.pos
        world.put(thing, free_square(world, pos) if thing.is_creature else pos)
    elif holder.is_creature:
        gear.outfit(world, holder, thing)
    else:
        world.hand(thing, holder, "inside")
    if thing.is_creature:
        thing.side, thing.mood, thing.home = kind.side, kind.mood, thing.pos
        thing.spells = list(kind.spells)
        if kind.behaviour == "ambusher" and kind.side == "foe":
            thing.props.add("hidden")
        if "asleep" in kind.props:
            thing.conditions["asleep"] = 0
    thing.money = max(0, world.dice.roll(kind.money).total)
    world.rules.create(world, thing)
    for carried in (*kind.carries, *([world.dice.pick(kind.loot)] if kind.loot else [])):
        spawn(world, carried, holder=thing)
    return thing


def restock(world: World, trader: Thing, only: str | None = None) -> None:
    """Fills gaps in a trader's wares. What a quest turns on is sold only once."""
    in_stock = {ware.kind.id for ware in world.contents(trader) if ware.slot == "stock"}
    for kind_id in trader.kind.shop.sells if trader.kind.shop else ():
        unique = "quest" in world.campaign.kinds[kind_id].props and kind_id in world.state.made
        if only in (None, kind_id) and kind_id not in in_stock and not unique:
            ware = spawn(world, kind_id, holder=trader)
            ware.seen = trader.seen
            world.hand(ware, trader, "stock")


def squares_around(world: World, origin: Pos) -> Iterator[Pos]:
    """Passable squares, nearest first by walking, so that none is beyond a wall."""
    queue, found = [origin], {origin}
    for pos in queue:
        if world.board.passable(pos):
            yield pos
        elif pos != origin:
            continue
        fresh = [step for step in neighbours(pos) if step not in found]
        found.update(fresh)
        queue.extend(fresh)


def free_square(world: World, near: Pos) -> Pos:
    taken = {creature.pos for creature in world.creatures}
    return next((pos for pos in squares_around(world, near) if pos not in taken), near)


def _new_id(world: World, kind_id: str) -> str:
    """The first of a kind has the kind's own id; later ones are numbered."""
    made = world.state.made
    made[kind_id] = made.get(kind_id, 0) + 1
    return kind_id if made[kind_id] == 1 else f"{kind_id}#{made[kind_id]}"
