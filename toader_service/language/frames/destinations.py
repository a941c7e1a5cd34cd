"""From the words of a journey to where it ends."""

from dataclasses import replace

from toader_service.engine.actors import knowledge
from toader_service.engine.content.places import Exit
from toader_service.engine.plan import Step
from toader_service.engine.space import landmarks
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.english.inflection import singular
from toader_service.language.data import Words, listed, meanings, pattern
from toader_service.language.frames.shapes import Deed
from toader_service.language.grounding import exits, places
from toader_service.language.grounding.mentions import Discourse, Mention, printable
from toader_service.language.grounding.places import Claim, Destination, Phrase
from toader_service.language.scene import FITS
from toader_service.language.text.dictionary import number

NAMED = Mention(named=True)  # The words name a destination, though it is no thing in view.


def named(
    said: Words,
    talk: Discourse,
    through: bool | None = None,
    leaving: bool = False,
    purpose: int = 0,
) -> Deed | None:
    """None if the words name nothing outright.

    `through` says whether an exit is to be gone through, if the verb has settled that. The last
    `purpose` words may be what the journey is for.
    """
    phrases = [p for p in places.phrases(said) if p.head not in listed("not_bound_for")]
    missing = None
    for phrase in sorted(phrases, key=lambda p: p.head not in listed("bound_for")):
        bound = phrase.head in listed("bound_for")
        passes = phrase.head not in listed("up_to") if through is None else through
        found = places.find_destination(phrase, talk.scene)
        if phrase.start >= len(said) - purpose and not (found and found.claim is not Claim.UNSEEN):
            continue
        if missing:  # "the cellar in the inn" gets as far as the inn
            if found and not found.exit and phrase.head in ("in", "inside", "at"):
                return Deed(found.step, NAMED) if found.claim is not Claim.THIS_PLACE else missing
            continue
        if leaving and not bound and found and not found.exit and not found.step.seeking:
            return Deed(_out_of(found, talk), NAMED)
        if deed := _by_way(phrase, found, passes, talk) or _by_name(phrase, found, passes, talk):
            thing = deed.target.thing
            if not (leaving and not bound and thing and not thing.leads_to):
                return deed
        elif bound and (absent := _absent(phrase, talk)):
            missing = Deed(Step("move"), absent)
    return missing


def within_reason(mention: Mention, words: Words, talk: Discourse) -> Mention:
    """Another place is visited for a person or for the only one of its kind, not for "the door"."""
    world, thing = talk.scene.world, mention.thing
    if thing is None or world.is_here(thing):
        return mention
    unique = sum(other.kind is thing.kind for other in world.state.things.values()) == 1
    generic = not listed("kinds_of_place").isdisjoint(words) and len(places.telling(words)) == 1
    if (thing.is_creature or (unique and not generic)) and not mention.loose:
        return mention
    return Mention(sort=places.telling(words)[0] if generic else thing.kind.id, absent=True)


def _by_way(
    phrase: Phrase, found: Destination | None, through: bool, talk: Discourse
) -> Deed | None:
    """ "The way down", "the next floor", and stairs that are said to go up or down."""
    world = talk.scene.world
    text = " ".join(phrase.said[phrase.start : phrase.end + 2])
    said = pattern("upstairs_or_down").search(" ".join(phrase.said))
    if way := pattern("way_somewhere").search(text):
        direction = meanings("grammar", "directions").get(way[1], "onward")
    elif pattern("next_place").search(text) or (phrase.words[-1:] == ("the",) and "next" in text):
        if world.place.layout and "room" in text:
            return Deed(Step("explore"))
        spoken = (word for word in phrase.said if word in ("up", "down"))
        direction, through = next(spoken, "onward"), True
    elif said and _is_one_of_a_pair(phrase, found, talk, stairs=True):
        direction = said[1]
    elif "back" in phrase.said[: phrase.start] and _is_one_of_a_pair(phrase, found, talk):
        direction = "back"
    elif found and found.claim is Claim.THIS_PLACE and phrase.head in ("through", "across"):
        direction, found = "onward", None
    else:
        return None
    if found and found.exit and len(found.name) > 1:
        return _exit(found.exit, through, talk)
    if (elsewhere := _setting(phrase, talk)) and way:
        return Deed(elsewhere)
    if chosen := exits.by_way(world, direction):
        return _exit(chosen, through, talk)
    return Deed(
        Step("explore") if direction in ("onward", "out") else Step("move", direction=direction)
    )


def _is_one_of_a_pair(
    phrase: Phrase, found: Destination | None, talk: Discourse, stairs: bool = False
) -> bool:
    """Whether the noun leaves it to a direction to say which exit is meant."""
    world, noun = talk.scene.world, phrase.words[-1]
    if found is None or found.exit is None or world.place.overworld:
        return found is None and noun in listed("stairs")
    kinds = [world.campaign.kinds[way.kind] for way in world.place.exits]
    alike = sum(found.name[-1] in " ".join((kind.name, *kind.aliases)) for kind in kinds)
    if stairs:
        return exits.climb(world, found.exit) in ("up", "down")
    return alike > 1 or noun in listed("stairs")


def _setting(phrase: Phrase, talk: Discourse) -> Step | None:
    """The other place in which the words say that the destination is."""
    for later in places.phrases(phrase.said):
        if later.start > phrase.start and later.head in listed("setting"):
            found = places.find_destination(later, talk.scene)
            if found and not found.exit and found.step.place != talk.scene.world.state.place:
                return found.step
    return None


def _by_name(
    phrase: Phrase, found: Destination | None, through: bool, talk: Discourse
) -> Deed | None:
    world = talk.scene.world
    mention = talk.find(phrase.words, "move")
    if not mention.named:  # Every word of "the little man" is vague, but it is his name.
        seen = (thing for thing in world.here if thing.seen and not thing.leads_to)
        called = tuple(t for t in seen if places.rank_of(t, phrase)[1] is Claim.THING)
        mention = Mention(called, called[0].kind.id, named=True) if called else mention
    thing = mention.thing if mention.named and not mention.loose else None
    through = through or phrase.words[-1] in listed("passages")
    if thing and _outranks(thing, found, phrase, talk):
        beside = thing.leads_to and not through and not world.place.overworld
        return Deed(
            Step("move", topic="beside" if beside else None),
            within_reason(mention, phrase.words, talk),
        )
    if found is None:
        place = _described(phrase.words, world)
        return Deed(Step("move", place=place)) if place else None
    if found.exit:
        return _exit(found.exit, through, talk)
    if found.claim is Claim.UNSEEN and (elsewhere := _setting(phrase, talk)):
        return Deed(replace(elsewhere, seeking=found.step.seeking, landmark=None), NAMED)
    return Deed(found.step, NAMED)


def _described(words: Words, world: World) -> str | None:
    """The place that "safety", "the surface" or "floor 3" means from here."""
    if words[-1] in listed("haven"):
        return world.state.haven
    if words[-1] in listed("above_ground"):
        return next(reversed(exits.surface(world)), None)
    depth = number(words[-1]) if words[-2:-1] in (("floor",), ("level",)) else None
    nearest_first = knowledge.itinerary(world.campaign, world.state.place) if depth else ()
    return next((to for to in nearest_first if world.campaign.places[to].depth == depth), None)


def _outranks(thing: Thing, found: Destination | None, phrase: Phrase, talk: Discourse) -> bool:
    world, rank = talk.scene.world, places.rank_of(thing, phrase)
    if thing.kind.is_detail:
        return found is None or found.claim is Claim.RUMOUR
    if found is None:
        keeper = thing.is_creature and singular(phrase.words[-1]) in listed("kinds_of_place")
        return thing is not world.lead and not (keeper and rank[0] == -1)  # "the shoe shop"
    if thing.leads_to and found.exit:
        return False
    if world.is_here(thing) and not thing.holder:
        return rank < found.rank
    return (
        rank[0] < found.rank[0]
        or found.claim is Claim.RUMOUR
        or (found.claim >= Claim.UNSEEN and rank[1] is Claim.THING and world.is_here(thing))
    )


def _exit(way: Exit, through: bool, talk: Discourse) -> Deed:
    step, thing = exits.step_to(talk.scene.world, way, through), exits.seen(talk.scene.world, way)
    if thing is None:
        return Deed(step, NAMED)
    return Deed(replace(step, target=None), Mention((thing,), thing.kind.id, named=True))


def _absent(phrase: Phrase, talk: Discourse) -> Mention | None:
    """Only a phrase with "the" is surely meant as a destination: "into battle" is not."""
    if phrase.words[0] != "the":
        return None
    mention, telling = talk.find(phrase.words, "move"), places.telling(phrase.words)
    if len(telling) > 1:
        head, thing = singular(telling[-1]), mention.thing
        fit = talk.scene.names.kinds_called(head).get(thing.kind.id, 0) if thing else 1
        unfit = mention.loose and fit < FITS and head not in listed("people")
        if unfit or (head in listed("kinds_of_place") and (thing is None or thing.is_creature)):
            # "The throne room" is no throne, and "the town crier" is nobody else of the town.
            return Mention(sort=" ".join(filter(printable, telling[-2:])) or "thing", absent=True)
    return mention if mention.absent else None


def _out_of(found: Destination, talk: Discourse) -> Step:
    """To leave somewhere that the party is not in is to be already there."""
    world, step = talk.scene.world, found.step
    inside = landmarks.building_at(world, world.lead.pos)
    if step.landmark:
        building = world.place.landmarks.get(step.landmark)
        return Step("move", direction="out") if inside or building else Step("explore")
    stops = exits.surface(world)
    if step.place in stops[:-1]:  # "the Library" is its top floor, and all that is under it
        return Step("move", place=stops[-1])
    if step.place != world.state.place:
        return Step("move", place=world.state.place)
    way = exits.way_out(world)
    return exits.step_to(world, way, True) if way else Step("move", direction="back")
