"""A grappler's throw, and whatever the landing does."""

from toader_service.engine import harm
from toader_service.engine.action import Act
from toader_service.engine.actors import holds
from toader_service.engine.events import Moved
from toader_service.engine.space import falling, walking
from toader_service.engine.space.board import is_shut
from toader_service.engine.space.geometry import COMPASS, Pos, line, shift
from toader_service.engine.state import Thing
from toader_service.engine.terrain import FLYING
from toader_service.engine.world import World
from toader_service.rules.monbuilder.book import Book, is_standing

FATAL = 1000


def spaces(book: Book, world: World, who: Thing, target: Thing) -> int:
    return book.score(world, who, "body") + who.kind.size - target.kind.size


def hurl(book: Book, act: Act, target: Thing) -> None:
    """A flight that is cut short does its unspent spaces as damage, to both who collide."""
    world, who = act.world, act.actor
    aim = world.bearer(act.other) if act.other and world.is_here(act.other) else None
    if aim is who or aim is target:
        aim = None
    reach = spaces(book, world, who, target)
    if aim:
        course = line(who.pos, aim.pos)[:reach]
    elif act.step.direction in COMPASS:
        course = _ray(who.pos, COMPASS[act.step.direction], reach)
    else:
        course = worst_course(book, world, who, target)[1]
    flight = _flight(world, who, target, course)
    stopped_by = course[len(flight)] if len(flight) < len(course) else None
    struck = world.creature_at(stopped_by) if stopped_by else None
    act.did("hurled_at" if aim else "hurled", target, aim)
    holds.release(world, target)
    if flight:
        world.show(Moved(target, (target.pos, *flight), thrown=True), who, target)
        walking.land(world, target, flight[-1])
    if struck and struck is not who:
        world.did("collided", target, struck)
    for victim in (target, struck) if stopped_by else ():
        if victim and victim is not who and is_standing(victim):
            harm.hurt(world, victim, reach - len(flight), "impact", who)
    let_fall(world, target)


def let_fall(world: World, who: Thing) -> None:
    if who.exists and falling.is_unsupported(world, who, who.pos):
        falling.plunge(world, who)


def worst_course(book: Book, world: World, who: Thing, target: Thing) -> tuple[int, list[Pos]]:
    """Left to choose, a thrower takes whichever line and length will hurt most."""
    reach = spaces(book, world, who, target)
    courses = [_ray(who.pos, step, n) for n in range(reach, 0, -1) for step in COMPASS.values()]
    scored = ((_harm(world, who, target, course, reach), course) for course in courses)
    return max(scored, key=lambda pair: pair[0], default=(0, []))


def _harm(world: World, who: Thing, target: Thing, course: list[Pos], reach: int) -> int:
    flight = _flight(world, who, target, course)
    end = flight[-1] if flight else target.pos
    if falling.is_unsupported(world, target, end):
        return FATAL
    drop = world.board.height_at(target.pos) - world.board.height_at(end)
    falls = drop > target.kind.size and not world.gait(target).flies
    damage = target.kind.size * drop if falls else 0
    if len(flight) == len(course):
        return damage
    struck = world.creature_at(course[len(flight)])
    victims = 1 if struck is None else 0 if struck.side == who.side else 2
    return damage + victims * (reach - len(flight))


def _ray(origin: Pos, step: Pos, length: int) -> list[Pos]:
    return [shift(origin, step, times) for times in range(1, length + 1)]


def _flight(world: World, who: Thing, target: Thing, course: list[Pos]) -> list[Pos]:
    """As much of the course as comes before a wall, a cliff, a fixture or a body."""
    board = world.board
    ceiling = board.height_at(who.pos) + who.kind.size
    for index, pos in enumerate(course):
        taken = any((t.is_creature and t is not target) or is_shut(t) for t in world.at(pos))
        if taken or not board.passable(pos, FLYING) or board.height_at(pos) > ceiling:
            return course[:index]
    return course
