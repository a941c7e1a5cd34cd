"""Solving a set piece, by one of its solutions or through one of its openings."""

from toader_service.engine.actors import moods
from toader_service.engine.cause import Cause
from toader_service.engine.content.aims import Aim, is_among
from toader_service.engine.content.places import Opening
from toader_service.engine.scripts import effects, goals
from toader_service.engine.state import Thing
from toader_service.engine.world import World


def is_unsolved(world: World, thing: Thing) -> bool:
    return thing.piece is not None and f"solved:{thing.piece}" not in world.state.flags


def opening_for(world: World, thing: Thing | None, aim: Aim) -> Opening | None:
    """One that names the aim itself comes before one that names what it serves."""
    if thing is None or thing.piece is None or not is_unsolved(world, thing):
        return None
    fitting = (
        opening
        for opening in world.campaign.set_pieces[thing.piece].openings
        if thing.kind.id in opening.target and is_among(aim, opening.aims)
        if goals.are_met(world, opening.needs, thing)
    )
    return min(fitting, key=lambda opening: aim not in opening.aims, default=None)


def take_opening(world: World, opening: Opening, cause: Cause) -> None:
    """Counts one success, which solves the piece if it is the last that is needed."""
    thing = cause.source
    assert thing is not None
    if moods.is_worn_down(world, thing, opening.times):
        effects.narrate(world, opening, cause)
        solve(world, thing, cause.other)
        if thing.exists and not world.state.ending:
            moods.calm(world, thing)


def solve(world: World, thing: Thing, tool: Thing | None) -> None:
    world.state.flags.add(f"solved:{thing.piece}")
    reward = world.campaign.set_pieces[thing.piece or ""].reward
    effects.narrate(world, reward, Cause(world.lead, thing, thing, tool))
