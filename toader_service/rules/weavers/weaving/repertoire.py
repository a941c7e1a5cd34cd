"""Which powers a creature has, and which it holds ready for the next blow or roll."""

from collections.abc import Iterable

from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.rules.weavers.book import Book
from toader_service.rules.weavers.models import POWERS

FOES_USES = "weavers: powers used by foes"


def known(book: Book, who: Thing) -> list[str]:
    learned = who.notes.get("powers", "").split() + who.notes.get("third power", "").split()
    return learned or list(book.keys(who).powers)


def teach(who: Thing, powers: Iterable[str]) -> None:
    who.notes["powers"] = " ".join(powers)


def make_ready(who: Thing, power: str) -> None:
    who.memory.add(f"ready {power}")


def is_ready(who: Thing, power: str) -> bool:
    return f"ready {power}" in who.memory


def readied(who: Thing) -> list[str]:
    return [power for power in POWERS if is_ready(who, power)]


def release(who: Thing, power: str) -> bool:
    """Uses it up, if it was ready."""
    ready = is_ready(who, power)
    who.memory.discard(f"ready {power}")
    return ready


def release_any(world: World, side: str, power: str) -> Thing | None:
    """Uses it up for whoever on that side had it ready."""
    return next((c for c in world.creatures if c.side == side and release(c, power)), None)
