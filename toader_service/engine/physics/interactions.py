"""Looks up what a force does to a thing, in `interactions.toml` and in the campaign's own rows."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Literal

from toader_service.engine.content.campaign import Interactions
from toader_service.engine.sorts import is_a
from toader_service.engine.state import Thing
from toader_service.engine.world import World

Force = Literal["fire", "water", "lightning", "blast", "force", "spilling"]


def results(world: World, force: Force, thing: Thing) -> set[str]:
    """Those of every row that fits it. None, if any says that it `withstands`."""
    standard, own = getattr(_standard(), force), getattr(world.campaign.interactions, force)
    found = {result for prop in thing.props & standard.keys() for result in standard[prop]}
    found.update(result for sort in own if is_a(world, thing, sort) for result in own[sort])
    return set() if "withstands" in found else found


@cache
def _standard() -> Interactions:
    text = (files(__package__) / "interactions.toml").read_text("utf-8")
    return Interactions.model_validate(tomllib.loads(text))
