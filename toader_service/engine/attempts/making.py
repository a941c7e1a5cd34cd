"""The attempts that leave something behind: make, mark, name, mend, hide and protect."""

import tomllib
from functools import cache
from importlib.resources import files
from itertools import islice
from typing import Any

from toader_service.engine import canon
from toader_service.engine.actions import fetching
from toader_service.engine.actors import gear, moods
from toader_service.engine.attempts.attempt import (
    Attempt,
    Pursuit,
    Pursuits,
    annoy,
    never,
    onlookers,
    please,
    reply,
)
from toader_service.engine.content.kinds import Kind
from toader_service.engine.physics import conditions
from toader_service.engine.space import spawning
from toader_service.engine.state import Fact, Thing

NEARBY = 9  # squares, among which a built thing looks for an empty one
PRECIOUS = 10  # the value of a thing that is worked with, and not used up
_INHERITED = (
    "flammable", "fragile", "metal", "sticky", "slippery", "shiny", "noisy", "scary", "cloth",
)  # fmt: skip


@cache
def products() -> dict[str, dict[str, Any]]:
    return tomllib.loads((files(__package__) / "products.toml").read_text("utf-8"))


def _coin(this: Attempt, style: str, noun: str, materials: list[Thing]) -> Thing:
    """It is worth nothing, and has the narrator's description of a made thing."""
    world, keys = this.world, products()[style]
    props = {prop for each in materials for prop in _INHERITED if prop in each.kind.props}
    if style == "food" and materials and all("edible" in each.props for each in materials):
        props.add("edible")
    plain = keys.get("name", style)
    fields = {"role": "item", "description": "", **keys, "name": noun or plain, "aliases": [plain]}
    fields["props"] = sorted({*props, *keys.get("props", ())})
    if materials:
        fields["colour"] = materials[0].kind.colour
    kind = Kind(id=canon.made_id(world, style), **fields)
    fixed = kind.role == "fixture"
    squares = islice(spawning.squares_around(world, this.actor.pos), NEARBY)
    spot = next((pos for pos in squares if not world.at(pos)), this.actor.pos)
    thing = spawning.spawn_kind(world, kind, spot, None if fixed else this.actor)
    world.state.made.pop(kind.id)
    thing.seen = True
    canon.record(world, Fact("made", thing.id, noun))
    return thing


def _make(this: Attempt, style: str = "") -> None:
    world, idea = this.world, this.idea
    named = [thing for thing in (this.subject, *this.means) if thing and not thing.is_creature]
    style = style or (idea.style if idea.style in products() else "trinket")
    thing = _coin(this, style, idea.wording, named)
    spent = [each for each in named if _is_spare(this, each)]
    key = "built" if thing.kind.role == "fixture" else "made"
    world.did(f"{key}_{style}", this.actor, thing)
    for material in spent:
        world.did("used_up", this.actor, material)
        world.remove(material)
    wearer = this.creature
    if wearer and wearer.side != "foe" and thing.holder:
        gear.outfit(world, wearer, thing)
        this.act.did("gave", thing, wearer)
        this.reply("flattered")


def _is_spare(this: Attempt, thing: Thing) -> bool:
    world = this.world
    ours = thing.exists and (thing.holder is None or fetching.is_carried(world, thing))
    kept = gear.needed_part(world, thing) or world.rules.might(thing) or thing.piece
    a_key = any(kind.key in thing.kind.sorts for kind in world.campaign.kinds.values())
    cheap = thing.kind.role == "item" and thing.kind.value < PRECIOUS
    return ours and cheap and not (kept or a_key or thing.props & {"sharp", "lamp", "igniter"})


def lay_snare(this: Attempt) -> None:
    """To hinder nobody in particular is to jam a thing, or to lay a trap for whoever comes."""
    thing = this.subject
    if thing and thing.props & {"door", "container"} and not thing.leads_to:
        thing.props.discard("open")
        this.world.board.changed()
        this.did("jammed")
    elif thing and thing.kind.role == "fixture":
        this.did("jammed")
    else:
        _make(this, "trap")


def take_a_piece(this: Attempt) -> None:
    """There is nothing to be had but a scrap of the thing itself, and only one."""
    subject = this.subject
    if subject is None or subject.is_creature or "obliged" in subject.dealings:
        this.did("obtained_nothing")
        return
    subject.dealings.add("obliged")
    this.did("obtained_scrap", _coin(this, "scrap", "", [subject]))
    if owner := fetching.owner(this.world, subject):
        reply(this.world, owner, "tricked")


def _mark(this: Attempt) -> None:
    world, thing, wording = this.world, this.subject, this.idea.wording
    place = "" if thing else world.state.place
    canon.record(world, Fact("mark", thing.id if thing else "", wording, place))
    world.did("marked" if wording else "scribbled", this.actor, thing, word=wording)
    who = this.creature or (thing and fetching.owner(world, thing))
    if who:
        reply(world, who, "tricked")
    if who and who.side == "foe":
        conditions.afflict(world, who, "distracted")


def _smudge(this: Attempt) -> None:
    canon.record(this.world, Fact("mark", this.actor.id))
    this.did("mark_backfired")
    if this.stranger:
        annoy(this.world, this.stranger)


def _name(this: Attempt) -> None:
    world, thing, name = this.world, this.subject, this.idea.wording
    if not name:
        this.did("unnamed")
        return
    place = "" if thing else world.state.place
    canon.record(world, Fact("name", thing.id if thing else "", name, place))
    world.did("named" if thing else "named_place", this.actor, word=name)
    if thing and thing is not this.actor:
        reply(world, thing, "named", name)


def _mend(this: Attempt) -> None:
    world, thing = this.world, this.subject
    if thing is None or thing is this.actor:
        for surface in [pos for pos, each in world.board.surfaces() if each.kind == "mess"]:
            world.board.cover_with(surface, None)
        this.did("tidied" if thing is None else "spruced_up")
        return
    fresh = canon.latest(world, "mended", thing) is None
    this.did("mended" if fresh else "mended_again")
    if not fresh:
        return
    canon.record(world, Fact("mended", thing.id))
    owner = this.creature or fetching.owner(world, thing)
    if this.creature and "down" not in thing.conditions:
        world.rules.heal(world, thing, 1)
    if owner:
        reply(world, owner, "flattered")
    if owner and owner.side == "foe" and moods.gives_way(world, owner):
        moods.calm(world, owner)
    elif owner and owner.side == "neutral":
        please(world, owner)


def _botch(this: Attempt) -> None:
    this.did("mend_backfired", this.tool)
    if this.stranger:
        annoy(this.world, this.stranger)


def _wearer(this: Attempt) -> Thing:
    return this.creature if this.creature and this.creature.side == "party" else this.actor


def _watcher(this: Attempt) -> Thing | None:
    foes = (who for who in onlookers(this.world, this.actor) if who.side == "foe")
    return this.stranger or next(foes, None)


def _hide(this: Attempt) -> None:
    world, wearer, role = this.world, _wearer(this), this.idea.wording
    things = [t for t in (this.subject, *this.means) if t and not t.is_creature]
    costume = next((t for t in things if fetching.is_portable(this.actor, t)), None)
    if not role and this.act.step.verb != "wear":
        world.did("blended_in", wearer, things[0] if things else None)
        conditions.afflict(world, wearer, "hidden", 60)
        return
    if costume and not fetching.owner(world, costume) and costume.slot not in gear.WORN:
        world.hand(costume, wearer, "attached")
    canon.record(world, Fact("disguise", wearer.id, role))
    world.did("disguised" if role else "disguised_somehow", wearer, word=role)
    watcher = _watcher(this) or next(iter(onlookers(world, this.actor)), None)
    if watcher is None or "mindless" in watcher.props:
        return
    watcher.dealings.add("inspected")
    canon.record(world, Fact("title", watcher.id, role))
    reply(world, watcher, "titled" if role else "believing", role)
    if watcher.side == "foe" and moods.gives_way(world, watcher):
        moods.calm(world, watcher)


def _fail_to_hide(this: Attempt) -> None:
    this.did("hide_backfired")
    if watcher := _watcher(this):
        reply(this.world, watcher, "doubting")
        annoy(this.world, watcher)


def _protect(this: Attempt) -> None:
    world, ward = this.world, _wearer(this)
    if this.subject and this.subject.kind.role == "fixture" and not this.creature:
        world.did("built_barricade", this.actor, _coin(this, "barricade", "", []))
    else:
        world.did("protected", this.actor, None if ward is this.actor else ward)
    conditions.afflict(world, ward, "guarded", 20)


def _is_unwilling(this: Attempt) -> bool:
    who = this.stranger
    return who is not None and (who.side == "foe" or moods.mood(this.world, who) < 1)


PURSUITS: Pursuits = {
    "make": Pursuit(_make, _botch, "finesse", "craft", rolls=never, gentle=True),
    "mark": Pursuit(_mark, _smudge, "finesse", "draw", ("sharp", "sticky"), rolls=_is_unwilling),
    "name": Pursuit(_name, _name, "charm", "name", rolls=never, within=6, gentle=True),
    "mend": Pursuit(
        _mend, _botch, "finesse", "repair", ("sticky", "binding", "cloth", "oil", "metal"),
        rolls=lambda this: this.stranger is not None and this.stranger.side == "foe",
    ),
    "hide": Pursuit(
        _hide, _fail_to_hide, "charm", "disguise", ("cloth", "clothing", "official", "scary"),
        rolls=lambda this: _watcher(this) is not None, within=6,
    ),
    "protect": Pursuit(_protect, _botch, "wits", "defend", rolls=never, within=2, gentle=True),
}  # fmt: skip
