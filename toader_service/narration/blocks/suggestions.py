"""Example replies that suit the scene, and that would really work in it."""

from collections.abc import Iterator, Sequence
from itertools import islice

from toader_service.engine.actions import dispatch
from toader_service.engine.actors import gear, knowledge
from toader_service.engine.dice import Stream
from toader_service.engine.physics import conditions
from toader_service.engine.plan import Step
from toader_service.engine.scripts import goals
from toader_service.engine.sorts import is_a
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.english.grammar import article
from toader_service.narration.blocks import hints
from toader_service.narration.phrases.naming import alike, plural_of
from toader_service.narration.phrases.wording import say_steps

MOST = 3
NEAREST = 8  # things that are worth a suggestion
BADLY_HURT = 0.5
FEW_ORDERS = 5

_BY_PROPERTY = (("edible", "eat"), ("drinkable", "drink"))
_FOR_PEOPLE = ("wink at", "serenade", "salute", "dance with", "tickle")
_FOR_BEASTS = ("tickle", "serenade", "boop", "ride")


def suggestions(world: World) -> list[str]:
    """One that presses on, one of the campaign's own ideas, and one more, where there are such."""
    if world.state.ending:
        return []
    stream = Stream(world.state.seed, "suggestions", world.state.turn)
    fighting = bool(knowledge.threats(world))
    onwards = _working(world, _survival(world)) if fighting else _progress(world)
    ideas = iter(hints.ideas(world, stream))
    asides = _working(world, iter(stream.shuffled(list(_idle(world, stream)))))
    lessons = iter([] if fighting else stream.shuffled(_lessons(world)))
    own = iter(world.rules.suggestions(world)[:2])
    cure = _working(world, iter([]) if fighting else _first_aid(world, Step("rest")))
    turns = [cure, onwards, own, ideas, *([ideas] if stream.chance(0.5) else []), asides]
    turns += [lessons] if stream.chance(0.3) else []
    turns += [onwards if fighting else asides, ideas, own, asides, onwards, lessons, onwards]
    found: dict[str, str] = {}  # by the first word, so that no two are much alike
    idling = ("defend yourself",) if fighting else ("search the area", "look around")
    for pool in [*turns, iter(idling), iter(idling)]:
        if len(found) < MOST and (text := next((t for t in pool if _verb(t) not in found), None)):
            found[_verb(text)] = text
    return list(found.values())


def worth_resuming(world: World) -> bool:
    """Exploring and fighting are as easily asked for again, and a beaten target is done with."""
    pending = world.state.pending
    if not pending or (len(pending) == 1 and pending[0].verb in ("explore", "attack")):
        return False
    target = world.state.things.get(pending[0].target or "")
    return not (target and "beaten" in target.conditions) and not dispatch.vet(world, pending[0])


def _verb(text: str) -> str:
    word = text.split()[0].lower()
    return {"ask": "talk", "continue": "go", "from": "always"}.get(word, word)


def _progress(world: World) -> Iterator[str]:
    """What was interrupted, then the way to the goal."""
    if worth_resuming(world):
        yield "continue"
    fitting = hints.for_the_goal(world)
    yield from fitting
    # Other places are a distraction while the goal says where to go.
    ways = (step for step in _onwards(world) if not (fitting and step.verb == "move"))
    yield from islice(_working(world, ways), 2)


def _working(world: World, steps: Iterator[Step]) -> Iterator[str]:
    return (say_steps(world, [step]) for step in steps if dispatch.vet(world, step) is None)


def _first_aid(world: World, otherwise: Step) -> Iterator[Step]:
    if world.rules.health(world, world.lead) < BADLY_HURT or world.lead is not world.hero:
        cures = [t for t in knowledge.carried(world) if is_a(world, t, "healing")]
        for cure in cures[:1]:
            yield from (Step(verb, cure.id) for prop, verb in _BY_PROPERTY if prop in cure.props)
        yield otherwise


def _survival(world: World) -> Iterator[Step]:
    foe = knowledge.threats(world)[0]
    yield from islice(_first_aid(world, Step("flee")), 1)
    if "grappled" in world.lead.conditions:
        yield Step("grapple", topic="escape")
    # An offended neighbour would sooner be talked round.
    yield Step("attack" if foe.kind.side == "foe" else "befriend", foe.id)
    yield Step("attack", foe.id)
    yield Step("flee")


def _onwards(world: World) -> Iterator[Step]:
    """Ways to somewhere new, the nearest first, and failing those the way back."""
    if knowledge.unexplored(world):
        yield Step("explore")
    known = [thing for thing in world.here if thing.seen and "sealed" not in thing.props]
    for way in known:
        if "locked" in way.props and (way.leads_to or "door" in way.props):
            yield Step("unlock", way.id)
        elif way.leads_to and way.leads_to not in world.state.levels:
            yield Step("move", way.id)
    for place in knowledge.known_places(world):
        if place not in world.state.levels and all(way.leads_to != place for way in known):
            yield Step("move", place=place)
    if not knowledge.unexplored(world):
        yield Step("move", direction="back")


def _idle(world: World, stream: Stream) -> Iterator[Step]:
    packed = [t for t in world.contents(world.lead) if t.slot == "pack" and "quest" not in t.props]
    if threats := knowledge.threats(world):
        yield from _tricks(world, threats[0], stream.shuffled(packed))
        return
    things = [thing for thing in knowledge.in_view(world) if "scenery" not in thing.props]
    things = [thing for thing in things if thing.slot != "stock"][:NEAREST]
    for thing, *others in alike(things):
        if thing.is_creature:
            yield from _towards_creature(world, thing, stream, bool(others))
        elif thing.kind.role == "item":
            yield Step("take", thing.id)
        elif "container" in thing.props and "open" not in thing.props:
            yield Step("unlock" if "locked" in thing.props else "open", thing.id)
        elif thing.kind.writing and not thing.leads_to:
            yield Step("read", thing.id)
    for thing in stream.shuffled(packed)[:3]:
        yield from _with_belonging(world, thing, stream)


def _tricks(world: World, foe: Thing, packed: Sequence[Thing]) -> Iterator[Step]:
    yield Step("intimidate" if "mindless" not in foe.props else "grapple", foe.id)
    yield from _spell_at(world, foe)
    spare = [thing for thing in packed if not is_a(world, thing, "healing")]
    yield from (Step("throw", thing.id, foe.id) for thing in spare[:1])


def _spell_at(world: World, foe: Thing) -> list[Step]:
    spells = [name for name in world.lead.spells if world.campaign.spells[name].aim == "foe"]
    return [Step("cast", foe.id, topic=name) for name in spells[:1]]


def _towards_creature(world: World, creature: Thing, stream: Stream, many: bool) -> Iterator[Step]:
    if creature.side == "party" or not conditions.can_act(world, creature):
        return
    if creature.side == "foe":
        if creature.kind.side != "foe":
            return  # Nobody needs urging to hunt down an offended neighbour.
        yield Step("attack", creature.id)
        yield from _spell_at(world, creature)
    topics = [
        key
        for key, topic in creature.kind.topics.items()
        if key not in creature.asked and goals.are_met(world, topic.needs, creature)
    ]
    if topics:
        yield Step("talk", creature.id, topic=stream.pick(topics))
    elif "speaks" in creature.props and not creature.has_history and not creature.label:
        yield Step("talk", creature.id)
    if stream.chance(0.35) and not creature.is_untouchable:
        word = stream.pick(_FOR_PEOPLE if "speaks" in creature.props else _FOR_BEASTS)
        any_one = creature.kind.id if many or creature.label else None
        yield Step("improvise", creature.id, sort=any_one, word=word, manner="charm")


def _with_belonging(world: World, thing: Thing, stream: Stream) -> Iterator[Step]:
    weapon = gear.weapon(world, world.lead)
    if world.rules.might(thing) > (world.rules.might(weapon) if weapon else 0):
        yield Step("wield", thing.id)
    elif thing.kind.slot not in (None, "hands"):
        yield from [Step("wear", thing.id)] * gear.has_room(world, world.lead, thing.kind.slot)
    elif thing.kind.writing and stream.chance(0.4):
        yield Step("read", thing.id)
    elif "junk" in thing.props and stream.chance(0.15):
        yield Step("craft", thing.id)


def _lessons(world: World) -> list[str]:
    """For a quiet moment: the kinds of reply that a newcomer would not guess at."""
    if len(world.state.standing) >= FEW_ORDERS:
        return []
    in_view = [t for t in knowledge.in_view(world) if not t.holder and not t.piece]
    in_view = [t for t in in_view if t.kind.grammar == "count" and t.kind.name.islower()]
    in_view = [t for t in in_view if not t.kind.is_detail]
    items = [plural_of(t.kind) for t in in_view if t.kind.role == "item"]
    strangers = [t for t in in_view if t.is_creature and t.side != "party"]
    beasts = [plural_of(t.kind) for t in strangers if "speaks" not in t.props]
    lessons = [f"always pick up {things}" for things in items[:1]]
    lessons += [f"from now on you are obsessed with {things}" for things in items[:1]]
    lessons += [f"from now on you are afraid of {things}" for things in beasts[:1]]
    cures = [thing for thing in knowledge.carried(world) if is_a(world, thing, "healing")]
    for cure in [thing for thing in cures if "drinkable" in thing.props][:1]:
        if not any(held.order and held.order.when for held in world.state.standing):
            lessons.append(f"if health is low, drink {article(cure.kind.name)}")
    return lessons
