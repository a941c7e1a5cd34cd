"""What the party has to rest with."""

from typing import get_args

from toader_service.engine.space.geometry import disc, distance
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.rules.toader.book import Book
from toader_service.rules.toader.models import Supply

ALL: tuple[Supply, ...] = get_args(Supply)
FOR_BODY: tuple[Supply, ...] = ("food", "water", "warmth", "dressings")
NEARBY = 4
_PERISHABLE = ("food", "dressings", "tonic")

# Each supply to hand, with the thing that a rest would use up for it, if any.
Stock = dict[Supply, Thing | None]


def gather(book: Book, world: World, camper: Thing) -> Stock:
    if world.place.safe or not book.uses("supplies"):
        return dict.fromkeys(ALL)
    stock: Stock = dict.fromkeys(_from_ground(world, camper))
    near = [
        thing
        for thing in world.here
        if distance(thing.pos, camper.pos) <= NEARBY and not thing.is_creature and world.sees(thing)
    ]
    carried = [thing for member in world.party() for thing in world.belongings(member)]
    # What lasts is used before what does not, and the cheapest of that goes first.
    for thing in sorted([*near, *carried], key=lambda one: (not _lasts(one), one.kind.value)):
        for supply in _offers(book, thing):
            spent = supply in _PERISHABLE and not _lasts(thing)
            stock.setdefault(supply, thing if spent else None)
    return stock


def ceiling(stock: Stock, stat: str, most: int) -> int:
    """How high a rest can bring a statistic: to half, and further with each supply."""
    needs: tuple[Supply, ...] = ("tonic",) if stat == "mp" else FOR_BODY
    shares = len(needs) + sum(need in stock for need in needs)
    return -(-most * shares // (2 * len(needs)))


def _offers(book: Book, thing: Thing) -> list[Supply]:
    offers = list(book.keys(thing).supplies)
    if "edible" in thing.props and not thing.kind.effects and "quest" not in thing.props:
        offers.append("food")
    if "water" in thing.props:
        offers.append("water")
    if "lit" in thing.props:
        offers.append("warmth")
    return offers


def _lasts(thing: Thing) -> bool:
    return thing.kind.role != "item" or thing.kind.slot is not None or "quest" in thing.props


def _from_ground(world: World, camper: Thing) -> list[Supply]:
    board = world.board
    squares = [pos for pos in disc(camper.pos, NEARBY) if board.in_sight(pos)]
    found: list[Supply] = []
    if any(board.is_wet(pos) for pos in squares):
        found.append("water")
    if any(board.surface(pos) == "fire" for pos in squares):
        found.append("warmth")
    return found
