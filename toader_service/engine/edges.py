"""Advantages and disadvantages that come from the situation. Rule systems turn them into dice."""

from toader_service.engine.physics import conditions
from toader_service.engine.sorts import brings_to_mind
from toader_service.engine.space.geometry import Pos, distance, line
from toader_service.engine.state import Thing
from toader_service.engine.world import World

_PHYSICAL = ("attack", "force", "finesse")

# A feeling about all of these would be a handicap, and not a character.
_EVERYBODY = ("anything", "creature", "foe", "bigger", "smaller")

# By feeling, when the roll is about the thing felt for. Each gain is paid for with a loss.
_FEELINGS = {
    "fixation": {"notice": 1, "finesse": 1, "nerve": -1, "attack": -1},
    "fear": {"notice": 1, "attack": -1, "force": -1, "nerve": -1, "charm": -1},
    "love": {"charm": 1, "attack": -1, "force": -1},
    "hatred": {"force": 1, "nerve": 1, "charm": -1, "finesse": -1},
}


def edge(world: World, actor: Thing, approach: str, about: Thing | None = None) -> int:
    """Net advantages on a roll. `approach` is a check's approach, or "attack"."""
    known = world.campaign.conditions
    total = sum(known[name].edge for name in conditions.active(world, actor))
    if approach in _PHYSICAL and about is not None and about is not actor:
        total += sum(known[name].exposed for name in conditions.active(world, about))
        total += "hidden" in actor.conditions
    if actor is world.hero and about is not None:
        total += _feeling(world, approach, about)
    return total


def _feeling(world: World, approach: str, about: Thing) -> int:
    """However many traits the crowd piles up, together they are worth one step at most."""
    total = 0
    for standing in world.state.standing:
        trait = standing.trait
        if (
            trait
            and trait.about
            and trait.about not in _EVERYBODY
            and brings_to_mind(world, about, trait.about)
        ):
            total += _FEELINGS.get(trait.feeling, {}).get(approach, 0)
    return max(-1, min(1, total))


def cover(world: World, origin: Pos, target: Thing) -> int:
    """0 for none, 1 for soft and 2 for heavy, for a target as seen from the origin."""
    if distance(origin, target.pos) <= 1:
        return 0
    squares = line(origin, target.pos)
    shelter = {prop for thing in world.at(squares[-2]) for prop in thing.props}
    if "hard_cover" in shelter:
        return 2
    board = world.board
    screened = any(board.terrain(pos).cover or board.surface(pos) == "smoke" for pos in squares)
    return int(screened or "soft_cover" in shelter)
