"""The attempts that oppose nobody: learn, signal and play."""

from dataclasses import replace

from toader_service.engine import canon
from toader_service.engine.actors import moods, perception
from toader_service.engine.attempts import asking
from toader_service.engine.attempts.attempt import (
    Attempt,
    Pursuit,
    Pursuits,
    make_a_din,
    never,
    onlookers,
    please,
    reply,
)
from toader_service.engine.content.script import Check
from toader_service.engine.events import Told
from toader_service.engine.physics import conditions, matter
from toader_service.engine.space.geometry import bearing, distance
from toader_service.engine.state import Fact, Thing

EARSHOT = 12
SENSES = ("smell", "listen", "taste", "touch", "count")
PERFORMANCES = ("dance", "sing", "acrobatics", "juggle", "pose")
PLAYS = (
    *PERFORMANCES, "sit", "lie", "cry", "scream", "laugh", "kiss", "hug", "marry", "wish", "ride",
    "worship", "think", "noise", "animal", "celebrate", "sulk", "magic", "poke", "splash", "stare",
    "eat", "game",
)  # fmt: skip


def _learn(this: Attempt) -> None:
    world, thing, style = this.world, this.subject, this.idea.style
    if style == "taste" and thing and thing.kind.taste:
        world.show(Told(thing.kind.taste, this.actor, thing), this.actor)
    else:
        this.did(f"learn_{style if style in SENSES else 'other'}")
    if thing is None or thing is this.actor:
        _sense_surroundings(this)
    elif thing.is_creature:
        _size_up(this, thing)
    else:
        _look_into(this, thing)


def _size_up(this: Attempt, who: Thing) -> None:
    world, kinds = this.world, this.world.campaign.kinds
    if not ("speaks" in who.props and asking.take_up(world, who, replace(this.idea, aim="tell"))):
        reply(world, who, "bemused")
    if who.side == "party":
        return
    world.rules.study(world, who, fully=True)
    for key, sorts in (("gleaned_liking", who.kind.likes), ("gleaned_dread", who.kind.fears)):
        if sorts:
            this.did(key, word=sorts[0] if sorts[0] not in kinds else kinds[sorts[0]].name)
            return


def _look_into(this: Attempt, thing: Thing) -> None:
    world = this.world
    inside = [held for held in world.contents(thing) if held.slot == "inside"]
    if inside and "open" not in thing.props:
        this.did("gleaned_contents", inside[0])
    elif text := thing.kind.writing or ("" if this.idea.style else thing.kind.description):
        world.show(Told(text, this.actor, thing), this.actor)


def _sense_surroundings(this: Attempt) -> None:
    world, here = this.world, this.actor.pos
    near = [thing for thing in world.here if distance(thing.pos, here) <= EARSHOT]
    secret = (t for t in near if "hidden" in t.props and world.board.in_sight(t.pos))
    if (found := next(secret, None)) and _passes(this, Check(approach="notice", talent="search")):
        this.act.did("uncovered", found)
        perception.spot(world, found)
    elif unseen := [who for who in near if who.is_creature and not who.seen]:
        nearest = min(unseen, key=lambda who: distance(who.pos, here))
        key = "sensed_danger" if nearest.side == "foe" else "sensed_company"
        this.did(key, word=bearing(here, nearest.pos) or "north")
    elif lines := world.place.ambience:
        world.show(Told(lines[world.state.turn % len(lines)], this.actor), this.actor)


def _passes(this: Attempt, check: Check) -> bool:
    return this.world.rules.check(this.world, this.actor, check)


def _signal(this: Attempt) -> None:
    world, who = this.world, this.creature
    conditions.cure(world, this.actor, "hidden")
    if who is None:
        this.did("signalled")
        moods.make_noise(world, this.actor.pos, EARSHOT)
    called = (c for c in world.creatures if c.kind.id == this.idea.about and c.side != "party")
    who = who or next(called, None)
    if who and not world.sees(who):
        this.did("heard_answer", word=bearing(this.actor.pos, who.pos) or "north")
    elif who or (who := _witness(this)):
        if who is not this.creature or not moods.speak(world, who, "greet"):
            reply(world, who, "bemused")
        if who.side == "foe":
            moods.alarm(world, who)
    else:
        _sense_surroundings(this)


def _witness(this: Attempt) -> Thing | None:
    """Whoever is nearest and has a mind to be made up, or else a companion."""
    near = (*onlookers(this.world, this.actor), *this.world.party()[1:])
    return next((c for c in near if c is not this.actor and "mindless" not in c.props), None)


def _play(this: Attempt) -> None:
    world, style = this.world, this.idea.style
    if style in PLAYS:
        this.did(f"play_{style}")
        _SEQUELS.get(style, never)(this)
    elif this.subject and not this.subject.is_creature:
        _play_with(this, this.subject)
    owner = this.subject and world.bearer(this.subject)
    who = owner if owner and owner.is_creature and owner is not this.actor else _witness(this)
    if who is None:
        if style not in PLAYS and not this.subject:
            this.did("play_unwatched")
        return
    novel = "play" not in who.tried and "mindless" not in who.props
    who.tried["play"] = 0
    applauds = novel and style in PERFORMANCES and who.side != "foe"
    if not (who is owner and asking.take_up(world, who, replace(this.idea, aim="tell"))):
        reply(world, who, "amused" if applauds else "bemused")
    if applauds and who.side == "neutral":
        please(world, who)
    elif novel and who.side == "foe":
        conditions.afflict(world, who, "distracted")


def _play_with(this: Attempt, thing: Thing) -> None:
    """A strange thing shows what it is like. With a familiar one, the onlookers are the point."""
    if "play" not in thing.tried and this.world.bearer(thing).side != "party":
        this.world.show(Told(thing.kind.description, this.actor, thing), this.actor)
    elif not _witness(this):
        this.did("play_with")
    thing.tried["play"] = 0


def _wish(this: Attempt) -> None:
    world = this.world
    if this.act.step.amount and world.hero.money:
        world.hero.money -= 1
        this.act.did("paid", amount=1)
    heard = _passes(this, Check(approach="luck", talent="pray"))
    this.did("wish_heard" if heard else "wish_unheard")
    if heard:
        conditions.afflict(world, this.actor, "inspired", 30)


def _marry(this: Attempt) -> None:
    thing = this.subject
    if thing and not thing.is_creature:
        canon.record(this.world, Fact("bond", thing.id))


_SEQUELS = {
    "wish": _wish,
    "marry": _marry,
    "scream": make_a_din,
    "sing": make_a_din,
    "cry": lambda this: matter.spill(this.world, "puddle", this.actor.pos),
    "splash": lambda this: conditions.afflict(this.world, this.actor, "wet"),
    "acrobatics": lambda this: conditions.afflict(this.world, this.actor, "inspired"),
}

PURSUITS: Pursuits = {
    "learn": Pursuit(_learn, _learn, "notice", "search", rolls=never, gentle=True),
    "signal": Pursuit(_signal, _signal, "charm", "shout", rolls=never, within=6, gentle=True),
    "play": Pursuit(_play, _play, "charm", "perform", rolls=never, within=2, gentle=True),
}
