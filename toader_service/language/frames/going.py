"""The verbs that go somewhere: moving, carrying on, and looking for something."""

from dataclasses import replace

from toader_service.engine.actors import knowledge
from toader_service.engine.plan import Step, Test
from toader_service.engine.space import landmarks
from toader_service.engine.world import World
from toader_service.language.data import Words, listed, pattern
from toader_service.language.frames import destinations
from toader_service.language.frames.shapes import Deed, bare_step, plain
from toader_service.language.frames.verb_swaps import as_verb
from toader_service.language.grounding import directions, places
from toader_service.language.grounding.mentions import Discourse
from toader_service.language.grounding.names import content_words
from toader_service.language.syntax.mood import Request
from toader_service.language.syntax.parts import Parts


def move(request: Request, parts: Parts, talk: Discourse) -> Deed:
    if deed := journey(request, parts, talk):
        return deed
    if request.sense.word in ("run", "bolt", "sprint"):
        return Deed(Step("flee"))
    return Deed(Step("continue" if "keep" in request.leads else "explore"))


def resume(request: Request, parts: Parts, talk: Discourse) -> Deed:
    deed = move(as_verb(request, "move"), parts, talk)
    return Deed(Step("continue")) if deed.step == Step("explore") else deed


def journey(request: Request, parts: Parts, talk: Discourse) -> Deed | None:
    """The way to wherever the words name, or None if they name nowhere."""
    request = request if request.sense.verb == "move" else as_verb(request, "move")
    scene, words = talk.scene, _without_aside(request, parts)
    if step := directions.by_coordinates(request.rest):
        return Deed(step)
    if floors := pattern("by_floors").search(" ".join(words)):
        way = directions.find_direction(tuple(floors[0].split())) or "down"
        return Deed(directions.by_floors(way, words, scene))
    said, variant = (*_particles(request), *words), request.sense.variant
    direction = directions.find_direction(words) or variant
    leaving = variant == "out" or direction == "out"
    through = True if variant in ("onward", "out", "up", "down") else None
    through = False if request.sense.word == "approach" else through
    deed = destinations.named(said, talk, through, leaving, len(parts.purpose))
    if deed and not (deed.absent and directions.is_compass_point(direction)):
        word = bare_step(request).word if deed.target.things else None
        return replace(deed, step=replace(deed.step, word=word))
    deed = plain(request, parts, talk)
    thing = deed.target.thing
    if thing is scene.world.lead or parts.after("from"):
        goal = talk.find(parts.after("to", "towards", "into", "up", "down", "through"), "move")
        deed, thing = replace(deed, target=goal), goal.thing
    if thing and not (leaving and thing.leads_to is None):
        return Deed(deed.step, destinations.within_reason(deed.target, parts.words, talk))
    if direction and not (deed.absent and direction in ("up", "down", "back", "onward")):
        return Deed(directions.by_direction(direction, said, scene))
    if (amount := directions.find_amount(words)) and amount > 1:
        return Deed(Step("explore", amount=amount))
    return Deed(deed.step, deed.target) if deed.absent else None


def _without_aside(request: Request, parts: Parts) -> Words:
    return request.rest[: len(request.rest) - len(parts.aside)]


def _particles(request: Request) -> Words:
    """What the verb's own phrase says of the way: the "into" of "walk into"."""
    kept = listed("prepositions") | listed("haven")
    return tuple(word for word in request.sense.word.split()[1:] if word in kept)


def search(request: Request, parts: Parts, talk: Discourse) -> Deed:
    """What is looked *for* need not be here."""
    seeks = request.sense.variant == "for"
    words = _without_aside(request, parts)
    sought = words if seeks or request.sense.word.endswith(" for") else ()
    if request.sense.word.endswith("way out"):
        sought = ("way", "out", *words)
    sought = words[1:] if words[:1] == ("for",) else sought
    whom = destinations.named(parts.after("for"), talk, False) if parts.after("for") else None
    if whom and whom.step.seeking:  # "search the tomb for Osbert"
        return whom
    if sought and (deed := _find(sought, seeks, talk)):
        return deed
    if not sought and (deed := _go_and_see(request, talk)):
        return deed
    tails = tuple(tail for tail in parts.tails if tail[0] != "for")
    deed = plain(request, replace(parts, direct=() if sought else parts.direct, tails=tails), talk)
    if deed.absent and request.sense.word.endswith(" around"):
        return Deed(deed.step)
    if not deed.target.things and not deed.absent and parts.aside:  # "see if the chest is locked"
        named = tuple(word for word in parts.aside if talk.scene.weight(word) > 0.7)
        return Deed(deed.step, talk.find(named[:1]))
    return Deed(deed.step, deed.target)


def _find(sought: Words, outright: bool, talk: Discourse) -> Deed | None:
    """None if it may be hidden on the spot, or is already in hand."""
    world = talk.scene.world
    if not listed("secrets").isdisjoint(content_words(sought)):
        return None
    if deed := destinations.named(sought, talk, through=False):
        thing = deed.target.thing
        return None if thing and (thing.holder or thing is world.lead) else deed
    if not listed("stairs").isdisjoint(sought) and not world.place.outdoors:
        return Deed(Step("explore", until=Test("sees", "stairs")))
    if not outright or sought[0] not in ("the", "that"):
        return None
    missing = talk.find(places.phrases(sought)[0].words, "move")
    kinds = (kind for kind in world.campaign.kinds.values() if missing.sort in kind.sorts)
    findable = any(kind.role == "item" or "hidden" in kind.props for kind in kinds)
    return Deed(Step("move"), missing) if missing.absent and not findable else None


def _go_and_see(request: Request, talk: Discourse) -> Deed | None:
    """To look in a building, or at a set piece that has not been found, is to go there."""
    world, said = talk.scene.world, (*_particles(request), *request.rest)
    if request.said.startswith("go see") and (visit := destinations.named(said, talk, False)):
        thing = visit.target.thing
        return None if visit.absent or (thing and world.sees(thing)) else visit
    for phrase in places.phrases(said):
        found = places.find_destination(phrase, talk.scene)
        if found and found.claim is places.Claim.THIS_PLACE and phrase.start <= 1:
            thing = talk.find(phrase.words, "look").thing
            named = thing is not None and not thing.holder and world.sees(thing)
            return None if named else Deed(Step(request.sense.verb))
        key = found.step.landmark if found and found.claim is places.Claim.LANDMARK else None
        if found is None or key is None:
            continue
        if key in world.place.set_pieces:
            thing = talk.find(phrase.words, "look").thing
            seen = thing is not None and places.rank_of(thing, phrase) < found.rank
            if not seen and f"found:{key}" not in world.state.flags:
                return Deed(found.step, destinations.NAMED)
        elif world.place.landmarks[key].building and phrase.head != "at":
            outside = landmarks.building_at(world, world.lead.pos) != key
            return (
                Deed(found.step, destinations.NAMED)
                if outside and phrase.start == len(phrase.head.split())
                else None
            )
    return None


def suit_journey(deed: Deed, request: Request, parts: Parts, talk: Discourse) -> Deed:
    """Other verbs can mean going, as in "take the stairs". Talking means it only if it says so."""
    if deed.step.verb == "talk":
        return _go_and_talk(deed, request, parts, talk)
    said = (*_particles(request), *_without_aside(request, parts))
    return _take_a_way(deed, request, said, talk) or _elsewhere(deed, request, said, talk) or deed


def _go_and_talk(deed: Deed, request: Request, parts: Parts, talk: Discourse) -> Deed:
    hearer, world = deed.target, talk.scene.world
    if hearer.thing and not world.is_here(hearer.thing):
        return deed if _sets_off(request) else _out_of_earshot(deed, request, world)
    unmet = (hearer.absent or hearer.loose) and _sets_off(request)
    there = destinations.named(parts.words, talk, through=False) if unmet else None
    return there if there and there.step.seeking else deed


def _take_a_way(deed: Deed, request: Request, said: Words, talk: Discourse) -> Deed | None:
    """ "Use the lift", "climb the stairs", "hit the pub"."""
    word, thing, world = request.sense.word, deed.target.thing, talk.scene.world
    if word not in listed("taking_an_exit") or not (phrases := places.phrases(said)):
        return None
    found = places.find_destination(phrases[0], talk.scene)
    if found and word == "hit" and found.claim is places.Claim.LANDMARK:
        landmark = world.place.landmarks.get(found.step.landmark or "")
        return Deed(found.step, destinations.NAMED) if landmark and landmark.building else None
    other = thing is not None and not thing.leads_to and not deed.target.loose
    if not (found and found.exit and not other) and not pattern("way_somewhere").search(
        " ".join(said)
    ):
        return None
    upward = word == "climb" and "down" not in said and knowledge.leads(world, "up")
    return destinations.named(("up", *said) if upward else said, talk, through=True)


def _elsewhere(deed: Deed, request: Request, said: Words, talk: Discourse) -> Deed | None:
    """ "Take the book to the Library", "explore the Annex", "flee to town"."""
    verb, thing, world = request.sense.verb, deed.target.thing, talk.scene.world
    carrying = request.said.partition(" ")[0] in listed("carrying")
    if carrying and thing and world.bearer(thing).side == "party":
        at = next((at for at, word in enumerate(said) if word in listed("bound_for")), len(said))
        there = destinations.named(said[at:], talk)
        return there if there and there.step.place and not there.step.seeking else None
    if verb not in ("hide", "explore", "follow", "rest", "flee") or (verb == "follow" and thing):
        return None
    there = destinations.named(said, talk, leaving=verb == "flee") or deed
    place, landmark = there.step.place, there.step.landmark
    if verb == "hide":  # "go behind the inn" has been reworded as hiding
        going = "reworded" in request.leads or request.sense.word == "get behind"
        return there if going and landmark in world.place.set_pieces else None
    another = place not in (None, world.state.place) and listed("underground").isdisjoint(said)
    return there if another or (landmark and verb != "rest") else None


def _sets_off(request: Request) -> bool:
    return "setting_off" in request.leads or request.said.partition(" ")[0] in listed("setting_off")


def _out_of_earshot(deed: Deed, request: Request, world: World) -> Deed:
    """It waits on an earlier step's journey. Whoever is in "say Wilf sent us" is only spoken of."""
    if request.sense.word in listed("saying") and "to" not in request.rest:
        return Deed(replace(deed.step, topic=None))
    home = world.bearer(deed.target.things[0]).place
    return replace(deed, step=replace(deed.step, provided=Test("at", home)))
