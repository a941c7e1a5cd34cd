"""Things as the renderer draws them."""

import re
from typing import get_args

from renderer.scene import Figure, Gear, LegendEntry, Side, Slot
from renderer.sprites import library
from toader_service.engine import canon
from toader_service.engine.content.kinds import Kind
from toader_service.engine.physics import conditions
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.english.inflection import singular
from toader_service.narration.phrases.naming import alike, bare, plural_of

_PLAIN_COLOUR = Kind.model_fields["colour"].default
_MARKS = {"afraid": "fleeing", "beaten": "down", "prone": "down", "grappled": "held"}
_OPENED = {"chest": "open_chest", "door": "open_door", "barred_door": "open_door",
           "metal_door": "open_door"}  # fmt: skip
_FACIAL = "moustache"
_GLYPHS = {"item": "*", "fixture": "&"}
_SLOTS: dict[str, Slot] = {slot: slot for slot in get_args(Slot)} | {
    "neck": "body",
    "attached": "body",
}


def figure(world: World, thing: Thing, remembered: bool = False) -> Figure:
    kind = thing.kind
    sprite = sprite_of(thing)
    on_show = thing.is_creature and thing.exists
    return Figure(
        sprite=_OPENED.get(sprite, sprite) if "open" in thing.props else sprite,
        at=thing.pos,
        glyph=glyph_of(world, thing),
        colour=colour_of(thing),
        side=side_of(world, thing),
        key=thing.id,
        label=thing.label if kind.role != "item" else "",
        marks=() if remembered or not thing.exists else _marks(world, thing),
        health=world.rules.health(world, thing) if on_show else None,
        gear=[*(_gear(world, thing) if on_show else ()), *_adornments(world, thing)],
        remembered=remembered,
        blocks_light="opaque" in thing.props
        or ("door" in thing.props and "open" not in thing.props),
    )


def legend(world: World, things: list[Thing]) -> list[LegendEntry]:
    """The most important first. Like things share an entry."""
    on_ground = sorted((thing for thing in things if not thing.holder), key=_importance)
    entries = [LegendEntry("you", figure(world, world.hero))]
    for group in alike(on_ground):
        first = figure(world, group[0])
        sample = Figure(first.sprite, glyph=first.glyph, colour=first.colour, side=first.side)
        entries.append(LegendEntry(_legend_name(group), sample))
    return entries


def sprite_of(thing: Thing) -> str:
    kind = thing.kind
    return (canon.product_of(thing) and _picturing(kind.name)) or kind.sprite or kind.id


def _picturing(phrase: str) -> str:
    """The library's sprite for the noun that the phrase is about, if there is one."""
    words = re.findall("[a-z]+", phrase.lower().partition(" of ")[0].replace("mustache", _FACIAL))
    names = ("_".join(words[-2:]), *words[-1:], *map(singular, words[-1:]))
    return next((name for name in names if name in library()), "")


def _adornments(world: World, thing: Thing) -> list[Gear]:
    """A disguise, and the latest mark. Writing is drawn as a scribble."""
    found = [Gear("mask", "face")] if canon.latest(world, "disguise", thing) else []
    if mark := canon.latest(world, "mark", thing):
        sprite = ("“" not in mark.wording and _picturing(mark.wording)) or "scribble"
        found.append(Gear(sprite, "face" if sprite in (_FACIAL, "spectacles") else "body"))
    return found


def colour_of(thing: Thing) -> str:
    """Empty unless the author chose one, so that the sprite keeps its own."""
    return "" if thing.kind.colour == _PLAIN_COLOUR else thing.kind.colour


def glyph_of(world: World, thing: Thing) -> str:
    if thing is world.hero:
        return "@"
    if thing.kind.glyph:
        return thing.kind.glyph
    return ">" if thing.leads_to else _GLYPHS.get(thing.kind.role, thing.kind.name[:1])


def side_of(world: World, thing: Thing) -> Side:
    if not thing.is_creature:
        return "thing"
    if thing.side == "party":
        return "you" if thing is world.hero else "ally"
    return thing.side


def _importance(thing: Thing) -> int:
    if thing.is_creature:
        return {"foe": 0, "party": 1, "neutral": 2}[thing.side]
    return 3 if thing.leads_to else 5 if "scenery" in thing.props else 4


def _legend_name(group: list[Thing]) -> str:
    if len(group) == 1:
        return bare(group[0])
    return plural_of(group[0].kind)


def _marks(world: World, thing: Thing) -> list[str]:
    marks = [_MARKS.get(name, name) for name in thing.conditions]
    if thing.side == "foe" and thing.alert and conditions.can_act(world, thing):
        marks += [] if "fleeing" in marks else ["alarm"]
    return marks


def _gear(world: World, creature: Thing) -> list[Gear]:
    return [
        Gear(sprite_of(held), _SLOTS[held.slot], colour_of(held))
        for held in world.belongings(creature)
        if held.slot in _SLOTS and world.sees(held)
    ]
