"""One remark a post about what is known: traits, canon, wounds, gear, grudges, the place."""

from collections.abc import Iterator, Sequence

from toader_service.engine.actors import knowledge
from toader_service.engine.plan import Trait
from toader_service.engine.sorts import brings_to_mind
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.narration.phrasebook import quips
from toader_service.narration.phrases.canon import wording_of
from toader_service.narration.phrases.naming import Voice, plural_of
from toader_service.narration.phrases.quoting import tidy
from toader_service.narration.phrases.wording import say_sort
from toader_service.narration.story.teller import Line, Teller, Weight
from toader_service.narration.template import Value, fill

BADLY_HURT = 0.5
FRESH = 2  # posts, in which a piece of canon needs no recalling
LONGEST_REMARKED = 80  # characters of a trait
POSTS_TO_AN_AMBIENCE = 3
_GRUDGES = ("attacked", "robbed", "gift")

# How likely a subject is to come up when it could, its pool, and its roles.
Subject = tuple[float, str, dict[str, Value]]


def colour(teller: Teller) -> Line:
    world, stream = teller.world, teller.book.stream
    in_view = [thing for thing in knowledge.in_view(world) if not thing.holder]
    calm = not knowledge.threats(world)
    subjects = [
        *_traits(world, in_view),
        *_canon(world, in_view),
        *_grudges(in_view),
        *_yourself(world),
    ]
    subjects += _surroundings(world) if calm else []
    for chance, key, roles in stream.shuffled(subjects):
        if stream.chance(chance):
            line = teller.aside(f"colour.{key}", actor=world.hero, **roles)
            if line.text:
                return line
    if calm and world.state.turn % POSTS_TO_AN_AMBIENCE == 0:
        return teller.flavour(world.place.ambience, actor=world.hero)
    return Line("", Weight.FLAVOUR)


def manner_of_speaking(teller: Teller) -> Line:
    """A habit of speech shows when the hero talks to somebody."""
    traits = (held.trait for held in teller.world.state.standing)
    habits = [trait for trait in traits if trait and trait.feeling == "speech"]
    if not habits:
        return Line("", Weight.FLAVOUR)
    habit = teller.book.stream.pick(habits)
    key = "colour.catchphrase" if habit.about else "colour.accent"
    return teller.aside(key, word=tidy(habit.about or habit.text, LONGEST_REMARKED).rstrip("."))


def remarks_about(world: World, trait: Trait) -> list[str]:
    """Every sentence of a saved post that could say what the trait is about, or its catchphrase."""
    if not trait.about:
        return []
    spoken = trait.feeling == "speech"
    word = tidy(trait.about, LONGEST_REMARKED) if spoken else _them(world, trait.about)
    authored = (world.campaign.prose, world.rules.prose)
    return [
        fill(template, Voice(world.hero), {"actor": world.hero, "word": word})
        for pool in (("speech", "catchphrase") if spoken else (trait.feeling,))
        for template in quips(authored, f"colour.{pool}")
        if "{word" in template
    ]


def _traits(world: World, in_view: Sequence[Thing]) -> Iterator[Subject]:
    """A feeling shows only when there is something here to have it about."""
    carried = knowledge.carried(world)
    for trait in (held.trait for held in world.state.standing):
        if not (trait and trait.about) or trait.feeling in ("speech", "flavour"):
            continue
        for chance, things in ((0.7, in_view), (0.15, carried)):
            if thing := next((t for t in things if brings_to_mind(world, t, trait.about)), None):
                yield chance, f"{trait.feeling}/present", {"target": thing}
                break


def _canon(world: World, in_view: Sequence[Thing]) -> Iterator[Subject]:
    """However much of it is to hand, it comes up about as often as two pieces would."""
    at_hand = {thing.id: thing for thing in (world.hero, *in_view, *knowledge.carried(world))}
    facts = [
        fact
        for fact in world.state.canon
        if fact.what in ("mark", "made", "disguise") and world.state.turn - fact.turn > FRESH
        if fact.thing in at_hand or fact.place == world.state.place
    ]
    for fact in facts:
        thing = at_hand.get(fact.thing)
        key: str = "place_mark" if thing is None else fact.what
        key = "built" if key == "made" and thing and thing.kind.role == "fixture" else key
        yield 0.15 / max(2, len(facts)), key, {"target": thing, "word": wording_of(fact)}


def _them(world: World, sort: str) -> str:
    kind = world.campaign.kinds.get(sort)
    return tidy(plural_of(kind) if kind else say_sort(world, sort, many=True), LONGEST_REMARKED)


def _grudges(in_view: Sequence[Thing]) -> Iterator[Subject]:
    for thing in in_view:
        if thing.is_creature and thing.side == "neutral" and "asleep" not in thing.conditions:
            for deed in _GRUDGES:
                if deed in thing.dealings:
                    yield 0.25, deed, {"target": thing}


def _yourself(world: World) -> Iterator[Subject]:
    hero = world.hero
    if "down" in hero.conditions:
        return
    if world.rules.health(world, hero) < BADLY_HURT:
        yield 0.4, "wounded", {}
    for thing in world.belongings(hero):
        if thing.slot == "attached":
            yield 0.08, "attached", {"target": thing}
        elif thing.slot == "hands" and not world.rules.might(thing) and not thing.kind.slot:
            yield 0.2, "wielded", {"target": thing}
        elif thing.slot not in ("pack", "hands", "inside") and not thing.kind.slot:
            yield 0.2, "worn", {"target": thing}
        elif thing.is_creature:
            yield 0.3, "passenger", {"target": thing}


def _surroundings(world: World) -> Iterator[Subject]:
    for ally in world.party()[1:]:
        if not ally.conditions:
            yield 0.07, "ally", {"target": ally}
    if world.place.outdoors and world.state.night:
        yield 0.3, "night", {}
    if not world.hero.money:
        yield 0.05, "broke", {}
