"""How good an idea is: the advantages that it earns, and those that it costs."""

from collections.abc import Iterator

from toader_service.engine import canon
from toader_service.engine.actions.fetching import is_carried
from toader_service.engine.actors import moods
from toader_service.engine.attempts.attempt import Attempt, Pursuit
from toader_service.engine.content.voices import Subject, Voice
from toader_service.engine.events import Reckoning
from toader_service.engine.sorts import is_a
from toader_service.engine.state import Thing
from toader_service.engine.world import World

TRICKS_REMEMBERED = 8

_SILENT = Voice()


def voice_of(world: World, who: Thing) -> Voice:
    return world.campaign.voices.get(who.kind.id, _SILENT)


def touches(keywords: tuple[str, ...], subject: Subject | None) -> int:
    """How many of the subject's words the player used, counting each word of a phrase."""
    return sum(len(word.split()) for word in keywords if subject and word in subject.words)


def reckon(this: Attempt, pursuit: Pursuit) -> tuple[Reckoning, ...]:
    found = [*_of_means(this, pursuit), *_of_staleness(this)]
    if this.stranger:
        found += [*_of_weakness(this, this.stranger), *_of_standing(this, this.stranger, pursuit)]
    return tuple(found)


def remember(this: Attempt) -> None:
    state = this.world.state
    state.tricks = [*state.tricks, this.idea.aim][-TRICKS_REMEMBERED:]
    if this.subject:
        this.subject.tried[this.idea.aim] = this.subject.tried.get(this.idea.aim, 0) + 1


def has_property(world: World, thing: Thing, sort: str) -> bool:
    """Its kind is asked too, since a campaign may have said so after it was saved."""
    return is_a(world, thing, sort) or sort in thing.kind.props


def _of_means(this: Attempt, pursuit: Pursuit) -> Iterator[Reckoning]:
    world = this.world
    things = [
        thing
        for thing in this.means
        if not world.bearer(thing).is_creature or is_carried(world, thing)
    ]
    suited = ((t, sort) for t in things for sort in pursuit.tools if has_property(world, t, sort))
    if found := next(suited, None):
        yield Reckoning(f"tool/{found[1]}", 1, found[0])
    elif things and pursuit.approach != "charm":
        yield Reckoning("prop", 1, things[0])
    if helper := next((t for t in this.means if t.is_creature and t.side == "party"), None):
        yield Reckoning("helper", 1, helper)
    if this.act.step.manner == "magic" and not this.actor.spells:
        yield Reckoning("no_magic", -2)


def _of_weakness(this: Attempt, who: Thing) -> Iterator[Reckoning]:
    world, voice, keywords = this.world, voice_of(this.world, who), this.idea.keywords
    hostile = this.idea.aim in ("frighten", "threaten")
    for thing in this.means:
        sorts = who.kind.fears if hostile else who.kind.likes
        if any(is_a(world, thing, sort) for sort in sorts):
            yield Reckoning("dreads" if hostile else "likes", 1, thing)
            break
    soft_spots = {"fear": voice.fear, "vanity": voice.vanity, "want": voice.want}
    if why := next((why for why, spot in soft_spots.items() if touches(keywords, spot)), None):
        yield Reckoning(why, 1, who)
    elif any(touches(keywords, known) for known in voice.knows):
        yield Reckoning("attentive", 1, who)


def _of_standing(this: Attempt, who: Thing, pursuit: Pursuit) -> Iterator[Reckoning]:
    world, aim = this.world, this.idea.aim
    if who.side == "foe" and "stubborn" in who.props:
        yield Reckoning("stubborn", -1, who)
    if pursuit.approach != "charm":
        return
    if who.side == "foe" and "attacked" in who.dealings and aim != "apologise":
        yield Reckoning("attacked", -1, who)
    elif who.side != "foe" and moods.mood(world, who):
        friendly = moods.mood(world, who) > 0
        yield Reckoning("friendly" if friendly else "wary", 1 if friendly else -1, who)
    if aim in ("deceive", "tell") and canon.latest(world, "disguise", this.actor):
        yield Reckoning("disguised", 1)
    if aim in ("deceive", "tell", "offer") and canon.latest(world, "found_out", who):
        yield Reckoning("found_out", -2, who)


def _of_staleness(this: Attempt) -> Iterator[Reckoning]:
    if this.subject and (times := this.subject.tried.get(this.idea.aim, 0)):
        yield Reckoning("seen_before", -1 - (times > 2), this.subject)
    if (lately := this.world.state.tricks.count(this.idea.aim)) > 2:
        yield Reckoning("old_trick", -1 - (lately > 4))
