"""Getting the better of somebody: hurt, hinder, distract, lure and frighten."""

from toader_service.engine import harm
from toader_service.engine.actors import moods
from toader_service.engine.attempts import making
from toader_service.engine.attempts.attempt import (
    Attempt,
    Pursuit,
    Pursuits,
    annoy,
    make_a_din,
)
from toader_service.engine.physics import conditions, matter
from toader_service.engine.physics.interactions import results
from toader_service.engine.sorts import is_a
from toader_service.engine.space import walking
from toader_service.engine.state import Thing

TRUSSED = 2  # successes after which an ordinary foe gives up
LURED = 6  # spaces


def _hurt(this: Attempt) -> None:
    world, who, thing = this.world, this.creature, this.subject
    if who and who.side == "foe":
        this.did("walloped")
        conditions.afflict(world, who, "prone")
        harm.hurt(world, who, world.dice.die(6) + max(0, this.edge), "impact", this.actor)
    elif who:  # Only plain words make an attack on somebody who is no foe.
        this.did("roughed_up")
        conditions.afflict(world, who, "prone")
        this.reply("tricked")
        annoy(world, who)
    elif thing and this.act.step.manner == "force" and "cracks" in results(world, "force", thing):
        matter.shatter(world, thing, this.actor)
    else:
        this.did("dented")
        make_a_din(this)


def _hinder(this: Attempt) -> None:
    world, who = this.world, this.creature
    if who is None:
        making.lay_snare(this)
        return
    this.did("hindered")
    conditions.afflict(world, who, "tangled")
    this.reply("tricked")
    if who.side == "foe" and "stubborn" not in who.props:
        who.wavered += 1
        if who.wavered >= TRUSSED:
            this.did("trussed")
            moods.calm(world, who)
            return
    annoy(world, who)


def _distract(this: Attempt) -> None:
    world, who = this.world, this.creature
    if who is None:
        this.did("diverted_nobody")
        make_a_din(this)
        return
    this.did("diverted")
    conditions.afflict(world, who, "distracted", 8)
    if who.side == "foe" and "stubborn" not in who.props:
        conditions.afflict(world, who, "surprised")
    else:
        this.reply("bemused")


def _lure(this: Attempt) -> None:
    world, who, bait = this.world, this.creature, this.tool
    if who is None or who.kind.behaviour == "rooted":
        this.did("lured_nobody" if who is None else "tempted", bait)
        if who:
            conditions.afflict(world, who, "distracted", 8)
        return
    this.did("lured", bait)
    if bait and "edible" in bait.props and "quest" not in bait.props and _is_ours(this, bait):
        world.did("took_the_bait", who, bait)
        world.remove(bait)
        if any(is_a(world, bait, sort) for sort in who.kind.likes):
            moods.sway(world, who, 1)
    if who.side != "foe":
        walking.approach(world, who, this.actor.pos, limit=LURED)
    elif moods.gives_way(world, who):
        walking.retreat(world, who, this.actor.pos, until=LURED)
        who.home = who.pos
        moods.calm(world, who)


def _is_ours(this: Attempt, thing: Thing) -> bool:
    return thing.exists and (not thing.holder or this.world.bearer(thing).side == "party")


def frighten(this: Attempt) -> None:
    world, who = this.world, this.creature
    if who is None or "mindless" in who.props:
        this.did("frightened_nobody")
        return
    this.reply("cowed")
    if who.side == "foe":
        if moods.gives_way(world, who):
            moods.frighten(world, who)
    elif who.side == "neutral":
        this.did("startled")
        who.dealings.add("scared")
        world.befall(who, "scared")
        annoy(world, who)


def fail_to_frighten(this: Attempt) -> None:
    this.reply("defiant")
    if this.stranger:
        annoy(this.world, this.stranger)


def backfire(this: Attempt) -> None:
    """The actor ends up the worse for it, and whoever it was meant for knows."""
    this.did(f"{this.idea.aim}_backfired", this.tool)
    rough = this.idea.aim in ("hurt", "hinder", "get_past")
    conditions.afflict(this.world, this.actor, "prone" if rough else "distracted", 2)
    if this.stranger:
        annoy(this.world, this.stranger)
    else:
        make_a_din(this)


PURSUITS: Pursuits = {
    "hurt": Pursuit(
        _hurt, backfire, "force", "brawl", ("sharp", "heavy", "long", "weapon"), "foe"
    ),
    "hinder": Pursuit(
        _hinder, backfire, "finesse", "trip",
        ("sticky", "slippery", "oil", "binding", "long", "cloth"), "foe",
    ),
    "distract": Pursuit(
        _distract, backfire, "wits", "distract", ("noisy", "shiny", "edible"), "anybody", within=4
    ),
    "lure": Pursuit(
        _lure, backfire, "charm", "lure", ("edible", "shiny"), "anybody", within=3
    ),
    "frighten": Pursuit(
        frighten, fail_to_frighten, "nerve", "intimidate", ("scary", "noisy", "lit", "sharp"),
        "anybody", within=4,
    ),
    "threaten": Pursuit(
        frighten, fail_to_frighten, "nerve", "intimidate", ("scary", "official", "sharp", "weapon"),
        "anybody", within=4,
    ),
}  # fmt: skip
