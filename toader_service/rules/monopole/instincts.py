"""What foes do with their kits, grenades and automatics."""

from collections.abc import Iterator

from toader_service.engine.actions import targets
from toader_service.engine.plan import Step
from toader_service.engine.space import walking
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.rules.monopole import squad
from toader_service.rules.monopole.book import Book
from toader_service.rules.monopole.combat import grenades, gunplay, guns
from toader_service.rules.monopole.kit import kits, mending

GRENADE_ROUNDS = 3  # a foe throws in one round of so many


def impulse(book: Book, world: World, creature: Thing) -> Step | None:
    """Squadmates have none, since charges and grenades are the crowd's to spend."""
    if creature.side != "foe" or not creature.alert or "afraid" in creature.conditions:
        return None
    prey = targets.best_foe(world, creature)
    if prey is None or not world.board.in_sight(creature.pos):
        return None
    return next(_tactics(book, world, creature, prey), None)


def _tactics(book: Book, world: World, who: Thing, prey: Thing) -> Iterator[Step]:
    if kits.working(book, world, who, "med"):
        yield from (Step("heal", patient.id) for patient in mending.patients(book, world, who))
    if kits.working(book, world, who, "repair"):
        yield from (
            Step("repair", m.id) for m in squad.members(world, who) if mending.mendable(book, m)
        )
    if world.state.round % GRENADE_ROUNDS == 0:
        for trio, grenade in grenades.carried(book, world, who):
            if grenades.is_good_throw(book, world, who, prey, grenade):
                yield Step("grenade", prey.id, trio.id)
    for gun in guns.carried(book, world, who):
        arm = guns.profile(book, gun)
        automatic = arm is not None and arm.automatic and gunplay.can_burst(arm)
        if arm and automatic and walking.in_range(world, who.pos, prey.pos, arm.range):
            yield Step("burst", prey.id)
