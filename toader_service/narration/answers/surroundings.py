"""Answers about where the party is, what is there, and where other things are."""

from collections.abc import Callable, Iterator, Sequence

from toader_service.engine.actions.verbs.trading import asking_price
from toader_service.engine.actors import knowledge
from toader_service.engine.sorts import is_a
from toader_service.engine.space.geometry import bearing
from toader_service.engine.space.landmarks import square_of
from toader_service.engine.state import DAY, Thing
from toader_service.english.grammar import full_stop, listing
from toader_service.narration.answers import things
from toader_service.narration.answers.asked import Asked
from toader_service.narration.phrases.bearings import exactly, roughly, time_of_day
from toader_service.narration.phrases.naming import alike
from toader_service.narration.phrases.wording import place_name
from toader_service.narration.story.places import is_notable

MOST_LISTED = 5  # with their directions
MOST_NAMED = 10

Sentences = Iterator[str]


def place(asked: Asked) -> Sentences:
    world = asked.world
    yield asked.say("place", word=place_name(world, world.state.place))
    yield full_stop(asked.fill(world.place.description))


def here(asked: Asked) -> Sentences:
    around = [t for t in knowledge.in_view(asked.world) if not t.holder and t.side != "party"]
    around = list(filter(is_notable, around)) or around
    groups = sorted(
        alike(around), key=lambda group: not (group[0].is_creature or group[0].leads_to)
    )
    names = [asked.teller.voice.a(*group) for group in groups[:MOST_NAMED]]
    key = "none" if not groups else "many" if len(groups) > MOST_NAMED else "some"
    yield asked.say(f"here.{key}", word=listing(names))


def company(asked: Asked) -> Sentences:
    others = [t for t in knowledge.in_view(asked.world) if t.is_creature and t.side != "party"]
    yield (
        asked.say("company.some", word=_placed(asked, others))
        if others
        else asked.say("company.none")
    )


def threats(asked: Asked) -> Sentences:
    foes = [thing for thing in knowledge.in_view(asked.world) if thing.side == "foe"]
    foes = [foe for foe in foes if "beaten" not in foe.conditions]
    if foes:
        key = "threats.alert" if any(foe.alert for foe in foes) else "threats.unaware"
        yield asked.say(key, word=_placed(asked, foes))
    else:
        yield asked.say("threats.safe" if asked.world.place.safe else "threats.none")


def exits(asked: Asked) -> Sentences:
    world = asked.world
    ways = [
        f"{asked.teller.voice.the(way)} {roughly(world, [way])} ({place_name(world, way.leads_to)})"
        for way in knowledge.known_exits(world)
        if world.is_here(way)
    ]
    yield asked.say("exits.some", word=listing(ways)) if ways else asked.say("exits.none")
    if knowledge.unexplored(world):
        yield asked.say("exits.unexplored")


def time(asked: Asked) -> Sentences:
    day, minutes = divmod(asked.world.state.minutes, DAY)
    clock = f"{minutes // 60}:{minutes % 60:02}"
    yield asked.say("time", word=time_of_day(asked.world), clock=clock, amount=day + 1)


def where(asked: Asked) -> Sentences:
    question = asked.question
    if question.place:
        yield _way_to(asked, question.place)
    elif question.landmark:
        world, square = asked.world, square_of(asked.world, question.landmark)
        way = square and bearing(world.lead.pos, square)
        yield asked.say("where.landmark", where=way) if way else asked.say("where.at")
    elif found := _meant(asked):
        yield _whereabouts(asked, found[0])
    elif question.mention:
        yield next((told for told, _ in asked.sentences_with(question.mention)), "")
        yield asked.say("where.heard_of" if question.mention[0].isupper() else "where.vague")
        yield asked.who_might_know(question.mention)
    else:
        yield from (asked.say("unknown"), asked.who_might_know())


def present(asked: Asked) -> Sentences:
    found = _meant(asked)
    if shown := [thing for thing in found if asked.world.sees(thing)]:
        yield asked.say("present.yes", other=shown)
    else:
        yield asked.say("present.no")
    yield from (_whereabouts(asked, thing) for thing in (shown or found)[:1])


def seller(asked: Asked) -> Sentences:
    world = asked.world
    for ware in _meant(asked):
        if ware.slot == "stock" and (trader := world.holder(ware)):
            price = asking_price(world, trader, ware)
            yield asked.say("seller.known", other=trader, target=ware, amount=price)
            yield _whereabouts(asked, trader)
            return
    yield asked.say("seller.unknown")
    yield asked.say("exits.unexplored") if knowledge.unexplored(world) else ""


def sells(asked: Asked) -> Sentences:
    """When no trader is named, the nearest."""
    asked.thing = next((t for t in knowledge.in_view(asked.world) if t.kind.shop), None)
    yield from things.sells(asked, asked.thing) if asked.thing else [asked.say("sells.nobody")]


def _meant(asked: Asked) -> list[Thing]:
    """The known things that the subject could be: the one named, and then those in view."""
    world, thing, sort = asked.world, asked.thing, asked.question.sort
    known = (*knowledge.in_view(world), *knowledge.carried(world), *knowledge.remembered(world))
    if thing:
        return [thing, *(t for t in known if t.kind is thing.kind and t is not thing)]
    return [each for each in known if sort and is_a(world, each, sort)]


def _whereabouts(asked: Asked, thing: Thing) -> str:
    world = asked.world
    bearer = world.bearer(thing)
    if not world.is_here(thing):
        return asked.say("where.elsewhere", target=thing, word=place_name(world, bearer.place))
    if not world.sees(bearer) and bearer.is_creature:
        return asked.say("where.lost", target=thing)
    if bearer is thing:
        key = "thing"
    elif bearer is world.hero:
        key = "yours"
    else:
        key = "held" if bearer.is_creature else "inside"
    return asked.say(f"where.{key}", target=thing, other=bearer, where=exactly(world, bearer.pos))


def _way_to(asked: Asked, to: str) -> str:
    world = asked.world
    if to == world.state.place:
        return asked.say("where.at")
    for way in sorted(knowledge.known_exits(world), key=lambda way: not world.is_here(way)):
        if way.leads_to == to and world.is_here(way):
            return asked.say("where.through", other=way, where=exactly(world, way.pos))
        if way.leads_to == to:
            return asked.say("where.beyond", word=place_name(world, way.place))
    return asked.say("where.heard_of")


def _placed(asked: Asked, found: Sequence[Thing]) -> str:
    groups = alike(found)[:MOST_LISTED]
    return listing([f"{asked.teller.voice.a(*g)} {roughly(asked.world, g)}" for g in groups])


ANSWERS: dict[str, Callable[[Asked], Sentences]] = {
    answer.__name__: answer
    for answer in (place, here, company, threats, exits, time, where, present, seller, sells)
}
