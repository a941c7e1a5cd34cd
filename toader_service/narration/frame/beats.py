"""What happened in the current place, as the beats of an animation."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from renderer import scene
from toader_service.engine import events as ev
from toader_service.engine.space.geometry import distance
from toader_service.engine.world import World
from toader_service.narration.frame.figures import figure, sprite_of

_ELEMENTS = {"cold": "#9fd8ff", "shock": "#fff27a", "poison": "#9be06a", "acid": "#9be06a"}


def beats(world: World, events: Sequence[ev.Event]) -> list[scene.Beat]:
    arrivals = [at for at, event in enumerate(events) if isinstance(event, ev.Entered)]
    here = events[arrivals[-1] + 1 :] if arrivals else events
    fallen = {event.who.id for event in here if isinstance(event, ev.Fell)}
    found: list[scene.Beat] = []
    blow: ev.Attacked | None = None
    for event in here:
        if isinstance(event, ev.Moved):
            found += _moved(world, event, event.who.id in fallen)
        else:
            found += _struck(world, event, blow)
        blow = event if isinstance(event, ev.Attacked) else blow
    return found


def _moved(world: World, event: ev.Moved, fell: bool) -> Iterator[scene.Beat]:
    """Only on ground that the party knows, and never where it would show a way into the unseen."""
    who, path = event.who, list(event.path)
    if event.thrown and not who.is_creature:
        if all(map(world.board.remembered, (path[0], path[-1]))):
            yield scene.Missile(path[0], path[-1], sprite=sprite_of(who))
        return
    unknown = [at for at, pos in enumerate(path) if not world.board.remembered(pos)]
    path = path[unknown[-1] + 1 :] if unknown else path
    if len(path) > 1 and (fell or world.sees(who)):
        yield scene.Move(who.id, path)


def _struck(world: World, event: ev.Event, blow: ev.Attacked | None) -> Iterator[scene.Beat]:
    known = world.board.remembered
    match event:
        case ev.Attacked(origin=origin, at=at, weapon=weapon) if known(at):
            source = origin if known(origin) else None
            thrown = weapon is not None and weapon.holder != event.attacker.id
            if source and distance(origin, at) > 1 and not thrown:
                yield scene.Missile(origin, at)
            if not event.hit:
                yield scene.Miss(at, source)
        case ev.Hurt(at=at) if known(at):
            close = blow and blow.at == at and distance(blow.origin, at) == 1
            yield scene.Hit(at, event.amount, blow.origin if blow and close else None)
        case ev.Blast(at=at) if known(at):
            yield scene.Blast(at, event.radius, _ELEMENTS.get(event.element, "#ff9a3c"))
        case ev.Cast(target=target, result="cast") if target and target is not event.caster:
            ends = world.where(event.caster), world.where(target)
            spell = world.campaign.spells.get(event.spell)
            if spell and all(map(world.board.in_sight, ends)):
                yield scene.Missile(*ends, colour=spell.colour)
        case ev.Fell(who=who, at=at) if known(at) and not who.exists:
            yield scene.Vanish(replace(figure(world, who), at=at))
