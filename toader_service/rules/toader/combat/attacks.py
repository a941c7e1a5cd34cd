"""Attack rolls, cover and shared damage."""

from toader_service.engine import edges, harm
from toader_service.engine.actors import moods
from toader_service.engine.events import Attacked, Rolled
from toader_service.engine.space.geometry import distance
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.rules.toader import stats
from toader_service.rules.toader.book import Book
from toader_service.rules.toader.combat import arms
from toader_service.rules.toader.models import Weapon
from toader_service.rules.toader.rolls import Sum, written


def attack(
    book: Book,
    world: World,
    attacker: Thing,
    target: Thing,
    weapon: Thing | None,
    thrown: bool = False,
) -> int | None:
    profile = arms.profile(book, attacker, weapon, thrown)
    if weapon is None:
        stats.reveal(world, attacker, "weapon")
    struck = []
    for victim in [target, *_others(book, world, attacker, target, profile)]:
        hit = _hits(book, world, attacker, victim, profile, thrown)
        event = Attacked(attacker, victim, weapon, hit, attacker.pos, victim.pos)
        world.show(event, attacker, victim)
        if hit:
            struck.append(victim)
    if not struck:
        return None

    roll = world.dice.roll(profile.damage)
    damage = max(0, roll.total)
    shares = split(damage, len(struck))
    working = f"{written(roll)} {profile.element}"
    if len(struck) > 1:
        working += f", shared {' / '.join(map(str, shares))}"
    world.show(Rolled(attacker, "Damage", working, (roll,)), attacker, *struck)
    for victim, share in zip(struck, shares, strict=True):
        # An earlier victim may have exploded and taken this one with it.
        if victim.exists:
            harm.hurt(world, victim, share, profile.element, attacker)
    return damage


def split(damage: int, ways: int) -> list[int]:
    """As evenly as possible, with the odd points going to the first."""
    each, odd = divmod(damage, ways)
    return [each + (index < odd) for index in range(ways)]


def _others(book: Book, world: World, attacker: Thing, target: Thing, arm: Weapon) -> list[Thing]:
    """The further enemies that a sharing weapon can reach, nearest to the target first."""
    if arm.shared < 2 or not book.uses("shared_damage"):
        return []
    near = [
        other
        for other in world.creatures
        if other is not target
        and moods.is_enemy(attacker, other)
        and other.conditions.keys().isdisjoint(("beaten", "down"))
        and "hidden" not in other.props
        and distance(attacker.pos, other.pos) <= arm.range
        and world.board.clear_line(attacker.pos, other.pos)
    ]
    return sorted(near, key=lambda other: distance(target.pos, other.pos))[: arm.shared - 1]


def _hits(
    book: Book, world: World, attacker: Thing, target: Thing, arm: Weapon, thrown: bool
) -> bool:
    edge = edges.edge(world, attacker, "attack", target)
    label = "Attack"
    if (thrown or not arm.melee) and not arm.pierces and book.uses("cover"):
        cover = edges.cover(world, attacker.pos, target)
        edge -= (0, book.settings.soft_cover, book.settings.heavy_cover)[cover]
        label += ("", " (soft cover)", " (heavy cover)")[cover]
    d20 = Sum(world)
    d20.add_edge(book, edge, helps=1)
    needed = target.stats[arm.vs]
    hit = d20.total >= needed
    stats.reveal(world, target, arm.vs)
    working = f"{d20} vs {arm.vs.upper()} {needed}"
    world.show(Rolled(attacker, label, working, tuple(d20.rolls), hit), attacker, target)
    return hit
