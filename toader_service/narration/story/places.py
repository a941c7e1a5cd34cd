"""Journeys, arrivals, and what there is to see."""

from collections.abc import Iterator, Sequence
from itertools import cycle

from toader_service.engine import events as ev
from toader_service.engine.actors import knowledge
from toader_service.engine.scripts import goals
from toader_service.engine.space.geometry import bearing
from toader_service.engine.state import Thing
from toader_service.english.grammar import listing
from toader_service.narration.phrases.bearings import roughly
from toader_service.narration.phrases.naming import alike, several
from toader_service.narration.phrases.wording import place_name, title_of
from toader_service.narration.story import canon
from toader_service.narration.story.teller import Line, Teller, Weight

MOST_INTRODUCED = 8
LONG_WALK = 25  # spaces

_ALONG_WITH = ", along with "


def entered(teller: Teller, events: Sequence[ev.Entered]) -> Iterator[Line]:
    """The last of these is where the party stopped, and the others were on the way."""
    world, last = teller.world, events[-1]
    place = world.campaign.places[last.place]
    passed = dict.fromkeys(place_name(world, e.place) for e in events if e.place != last.place)
    key = "arrive.via" if passed else "arrive.first" if last.first else "arrive.again"
    line = teller.fact(
        key, actor=teller.voice.you, word=place_name(world, last.place), via=listing(list(passed))
    )
    if last.first:
        yield line.but(Weight.VITAL, "arrival")
        teller.book.fresh([place.description])  # so that a look round does not say it again
        yield Line(teller.line(place.description).text, Weight.VITAL, "arrival", authored=True)
        return
    brief = teller.flavour(place.briefs if last.place == world.state.place else ())
    if not passed and title_of(world, place).lower() in brief.text.lower():
        yield brief.but(Weight.VITAL, "arrival")  # It says where you are by itself.
    else:
        yield from (line.but(Weight.VITAL, "arrival"), brief.but(part="arrival"))


def walked(teller: Teller, events: Sequence[ev.Moved]) -> Iterator[Line]:
    spaces = sum(len(event.path) - 1 for event in events)
    way = bearing(events[0].path[0], events[-1].path[-1])
    key = "walk.far" if spaces >= LONG_WALK else "walk.near" if spaces > 1 else "walk.step"
    line = teller.fact(key if way else "walk.round", actor=events[0].who, word=way, amount=spaces)
    yield line.but(Weight.ROUTINE)


def looked(teller: Teller, events: Sequence[ev.Looked]) -> Iterator[Line]:
    world, thing = teller.world, events[0].thing
    if thing is None:
        yield teller.fact("look.around", actor=events[0].by or world.lead)
        yield teller.flavour([world.place.description]).but(Weight.NEWS)
        yield from canon.shown(teller, None)
        around = [t for t in knowledge.in_view(world) if not t.holder and t.side != "party"]
        yield from survey(teller, list(filter(is_notable, around)) or around, again=True)
        return
    yield teller.fact("look.at", actor=events[0].by or world.lead, target=thing).but(Weight.ROUTINE)
    yield Line(canon.description(teller, thing), Weight.VITAL, authored=True)
    yield from canon.shown(teller, thing)
    held = [t for t in world.contents(thing) if world.sees(t) and t.slot not in ("stock", "pack")]
    if held:
        key = "look.holds" if thing.is_creature else "look.contains"
        yield teller.fact(key, actor=thing, other=held)


def met(teller: Teller, events: Sequence[ev.Spotted]) -> Iterator[Line]:
    """Creatures that turned up and took part, and so must be named before they do."""
    things = [event.thing for event in events]
    yield teller.fact(
        "meet", actor=teller.voice.you, target=things, word=_briefly(teller, alike(things))
    ).but(Weight.VITAL, "fight")


def survey(teller: Teller, things: Sequence[Thing], again: bool = False) -> Iterator[Line]:
    """Things in view, by direction. The picture's legend has whatever there is no room for."""
    came_from = teller.world.state.came_from
    back = [thing for thing in things if thing.leads_to == came_from]
    worth = [thing for thing in things if thing.leads_to != came_from]
    groups = sorted(alike(worth), key=lambda group: _interest(group[0]))[:MOST_INTRODUCED]
    # Foes come last, in sentences of their own, so that what they are up to can follow.
    places: dict[tuple[bool, str], list[list[Thing]]] = {}
    for group in sorted(groups, key=lambda group: group[0].side == "foe"):
        places.setdefault((group[0].side == "foe", roughly(teller.world, group)), []).append(group)
    if back:
        yield teller.fact("way_back", where=roughly(teller.world, back)).but(
            Weight.ROUTINE, "survey"
        )
    goal = " ".join(goal.text.lower() for goal in goals.open_goals(teller.world)[:1])
    shapes = cycle(teller.book.stream.shuffled(teller.book.facts("sight")))
    for (hostile, where), here in places.items():
        first, phrase = here[0][0], _briefly(teller, here)
        # "A corridor leading north" needs no "to the north".
        placed = where.split()[-1] in phrase.split()
        shape = teller.book.plainest("sighted") if len(here) == 1 and placed else next(shapes)
        if hostile and (False, where) in places:
            shape = teller.book.plainest("sighted_too")
        many = teller.voice.is_plural(here[0]) and not phrase.startswith(("a ", "an ", "one "))
        many |= len(here) > 1 and _ALONG_WITH not in phrase
        line = teller.line(shape, amount=2 if many else 1, where=where, word=phrase)
        mentions = tuple(thing for group in here for thing in group)
        wanted = any(thing.leads_to or thing.kind.name.lower() in goal for thing in mentions)
        weight = Weight.VITAL if hostile or wanted else Weight.NEWS
        yield Line(line.text, weight, "survey", mentions=mentions)
        if len(groups) == len(mentions) == 1 and not (again or hostile or teller.authored):
            yield _portrait(teller, first)


def companions(teller: Teller) -> Iterator[Line]:
    if allies := teller.world.party()[1:]:
        phrase = _briefly(teller, alike(allies))
        yield teller.fact("companions", target=allies, word=phrase).but(Weight.VITAL, "arrival")


def _portrait(teller: Teller, thing: Thing) -> Line:
    """A newcomer's description, unless its brief has just said the same."""
    introduced = thing.kind.brief or thing.leads_to
    lines = [] if introduced or not thing.kind.description else [thing.kind.description]
    return teller.flavour(lines, actor=teller.world.lead, target=thing).but(part="survey")


def is_notable(thing: Thing) -> bool:
    return bool(thing.leads_to) or thing.props.isdisjoint(("scenery", "door"))


def passed(teller: Teller, things: Sequence[Thing]) -> Iterator[Line]:
    """What came into view and went out of it again."""
    if things:
        line = teller.fact("walk.past", target=sorted(things, key=_interest))
        yield line.but(Weight.NEWS if any(t.leads_to for t in things) else Weight.ROUTINE, "survey")


def _interest(thing: Thing) -> int:
    if thing.is_creature:
        return 0 if thing.side == "foe" else 1
    return 2 if thing.leads_to else 4 if "scenery" in thing.props else 3


def _briefly(teller: Teller, groups: Sequence[Sequence[Thing]]) -> str:
    first, *rest = [_brief(teller, group) for group in groups]
    if rest and "," in first:
        return f"{first}{_ALONG_WITH}{listing(rest)}"
    return listing([first, *rest])


def _brief(teller: Teller, group: Sequence[Thing]) -> str:
    """An author's phrase the first time, and the bare name for a while after."""
    thing = group[0]
    if len(group) > 1:
        return several(thing.kind, len(group))
    if teller.was_named(thing):
        return teller.voice.the(thing)
    named = thing.name or thing.nickname
    brief = thing.kind.brief and not named and teller.book.fresh([thing.kind.brief])
    return brief or teller.voice.a(thing)
