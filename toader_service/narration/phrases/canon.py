"""What canon is called: on the sheet, in a list, and in place of a player's wording."""

from toader_service.engine import canon
from toader_service.engine.state import Fact, Thing
from toader_service.engine.world import World
from toader_service.english.grammar import mid_sentence
from toader_service.narration.phrases.naming import Voice, unnamed

SOME_MARK, SOME_ROLE = "a scribble", "somebody else"


def subject_of(world: World, fact: Fact) -> Thing | None:
    """An id tells its kind, even when the thing is no more."""
    kind = world.campaign.kinds.get(fact.thing.partition("#")[0])
    return world.state.things.get(fact.thing) or (Thing(fact.thing, kind) if kind else None)


def own_name_of(world: World, fact: Fact) -> str:
    """The game's name for what it is about, with no nickname."""
    if place := world.campaign.places.get(fact.place):
        return mid_sentence(place.name)
    thing = subject_of(world, fact)
    return Voice(None).the(unnamed(thing)) if thing else "something"


def wording_of(fact: Fact) -> str:
    """A mark or a role, even if its wording could not be kept."""
    return mid_sentence(fact.wording) or (SOME_MARK if fact.what == "mark" else SOME_ROLE)


def marks_on(world: World, thing: Thing | None) -> list[str]:
    """With None, those on the place."""
    return list(dict.fromkeys(map(wording_of, canon.facts(world, "mark", thing or world.place))))
