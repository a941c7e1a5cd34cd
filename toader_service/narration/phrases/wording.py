"""Steps, standing orders and traits in plain words, as a player might have typed them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from toader_service.engine import canon
from toader_service.engine.content.kinds import COINED, PROPERTIES, Kind
from toader_service.engine.content.places import Place
from toader_service.engine.plan import Detail, Order, Repeal, Rule, Step, Test, Trait, flattened
from toader_service.engine.sorts import CLASSES, is_a
from toader_service.engine.space.landmarks import landmarks_of
from toader_service.engine.standing.policy import ATTITUDES
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.english.grammar import article, counted, listing, mid_sentence, number
from toader_service.english.inflection import plural
from toader_service.narration.phrases.naming import Voice, plural_of
from toader_service.narration.phrases.verbs import variant_phrase, verb_forms

# How each class of things is said: one of them, and all of them.
_CLASSES = {
    "anything": ("anything", "everything"),
    "foe": ("an enemy", "enemies"),
    "ally": ("an ally", "allies"),
    "bigger": ("anything bigger than you", "anything bigger than you"),
    "smaller": ("anything smaller than you", "anything smaller than you"),
    "clothing": ("something to wear", "clothing"),
    "healing": ("something that heals", "things that heal"),
    "valuable": ("something valuable", "valuables"),
    "stairs": ("stairs down", "stairs down"),
    "junk": ("some junk", "the junk"),
    "coins": ("money", "money"),
    "edible": ("some food", "food"),
    "drinkable": ("a drink", "drinks"),
}
_NOUN_PROPERTIES = ("door", "container", "lockpick", "lamp", "igniter", "explosive")
_UNCOUNTED = ("food", "fruit", "armour", "furniture", "treasure", "medicine", "stationery")
# Each test when it holds, and when it does not.
_TESTS = {
    "hurt": ("health is under {amount}%", "health is at least {amount}%"),
    "sees": ("you see {one}", "you no longer see {one}"),
    "has": ("you have {some}", "you do not have {some}"),
    "at": ("you are in {place}", "you are not in {place}"),
    "near": ("you are near {place}", "you are not near {place}"),
    "fighting": ("you are in a fight", "the fighting is over"),
    "fought": ("you have been fighting", "you have rested since the last fight"),
    "condition": ("you are {condition}", "you are not {condition}"),
    "night": ("it is night", "it is day"),
    "blocked": ("you can go no further", "the way is clear"),
    "is": ("{thing} {quality}", "{thing} not {quality}"),
    "failed": ("that fails", "that works"),
    "unknown": ("something is so", "something is so"),
}
_UNCLEAR = "do something unclear"
MOST_RECALLED = 3  # steps


def say_steps(world: World, steps: Sequence[Step]) -> str:
    text = ""
    for step in steps:
        joiner = " while you " if step.together else ", then "
        text += (text and joiner) + _step(world, step, habit=False)
    return text


def say_briefly(world: World, steps: Sequence[Step]) -> str:
    more = ", and so on" if len(steps) > MOST_RECALLED else ""
    return say_steps(world, steps[:MOST_RECALLED]) + more


def is_sayable(world: World, step: Step) -> bool:
    """No judge has passed a withheld step, so it is not put into words if it concerns a child."""
    parts = list(flattened([step]))
    names = (name for s in parts for name in (s.target, s.other, s.sort, s.other_sort) if name)
    kinds = (_kind_of(world, name) for name in names)
    return not any(kind and kind.is_young for kind in kinds)


def say_rule(world: World, rule: Rule) -> str:
    """As the sheet has it."""
    return rule.text if isinstance(rule, Trait) else say_standing(world, rule)


def say_standing(world: World, standing: Rule) -> str:
    if isinstance(standing, Trait):
        return f"take on the trait “{standing.text}”"
    if isinstance(standing, Repeal):
        return _repeal(world, standing)
    if _is_on_sight(world, standing):
        return say_standing(world, replace(standing, when=()))
    habit = not standing.once and (standing.mode != "do" or not standing.when)
    steps = [
        _step(world, step, habit or (world.verb(step.verb).has("in_bulk") and not standing.once))
        for step in standing.steps
    ]
    for at, (before, step) in enumerate(pairwise(standing.steps), 1):
        if habit and step.sort and step.sort == before.sort and standing.mode == "do":
            things = say_sort(world, step.sort, many=True)
            if things.endswith("s"):
                steps[at] = steps[at].replace(f" {things}", " them", 1)
    text = listing(steps, "or" if standing.mode == "never" else "and")
    if standing.mode == "never":
        text = f"never {text}".replace(" everything", " anything")
    elif standing.mode == "prefer":
        text = f"{text} first"
    elif standing.mode == "keep_back":
        allies = [_ally(world, step) for step in standing.steps]
        text = f"keep {listing([ally or 'allies' for ally in allies])} out of melee"
    elif not standing.when:
        text = f"{text} at the next chance" if standing.once else f"always {text}"
    if standing.when:
        tests = " and ".join(say_test(world, test) for test in standing.when)
        text = f"{text} {'next time' if standing.once else 'whenever'} {tests}"
    return f"{text} until {say_test(world, standing.until)}" if standing.until else text


def _is_on_sight(world: World, order: Order) -> bool:
    """Whether its only condition is seeing the very thing that it acts on."""
    if len(order.when) != 1 or order.when[0].what != "sees" or order.when[0].negated:
        return False
    return all(_is_about(world, step, order.when[0].of) for step in order.steps)


def _is_about(world: World, step: Step, sort: str | None) -> bool:
    thing = world.state.things.get(step.target or "")
    return sort is not None and sort in (step.sort, step.target, thing and thing.kind.id)


def _ally(world: World, step: Step) -> str:
    allies = [ally for ally in world.party()[1:] if step.sort and is_a(world, ally, step.sort)]
    if len(allies) == 1 and step.sort not in _CLASSES:
        return Voice(None).the(*allies)
    return _object(world, step.target, step.sort, True)


def say_sort(world: World, sort: str, many: bool) -> str:
    """ "bones" or "a bone"; "flammable things" or "something flammable"."""
    kinds = world.campaign.kinds
    kind = kinds.get(sort) or next((k for k in kinds.values() if k.name.lower() == sort), None)
    if sort.startswith(COINED) and not (kind := _kind_of(world, sort)):
        return "something that has gone"
    if kind:
        if kind.grammar != "count":
            return kind.name
        if kind.shop or kind.topics:
            return f"the {kind.name}"
        return plural_of(kind) if many else article(kind.name)
    if sort in _CLASSES:
        return _CLASSES[sort][many]
    word = sort.replace("_", " ")
    if word in _UNCOUNTED:
        return word if many else f"some {word}"
    if sort in PROPERTIES and sort not in _NOUN_PROPERTIES:
        return f"anything {word}" if many else f"something {word}"
    if word.endswith("s") and not word.endswith("ss"):
        return word
    return plural(word) if many else article(word)


def place_name(world: World, place: str | None) -> str:
    known = world.campaign.places.get(place or "")
    return mid_sentence(title_of(world, known)) if known else "somewhere else"


def title_of(world: World, place: Place) -> str:
    """The crowd's name for it, if it has one."""
    named = canon.latest(world, "name", place)
    return named.wording if named else place.name


def _step(world: World, step: Step, habit: bool) -> str:
    if step.withheld == "too_many":
        return "do more than fits in a turn"
    if step.withheld and (
        step.verb == "improvise" or step.withheld == "unclear" or not is_sayable(world, step)
    ):
        return _UNCLEAR
    text = ("perhaps " if step.withheld else "") + _deed(world, step, habit)
    return f"{text} if {say_test(world, step.provided)}" if step.provided else text


def _deed(world: World, step: Step, habit: bool) -> str:
    target = _object(world, step.target, step.sort, habit or step.every, step.amount)
    if step.every and not habit and step.sort not in (None, *_CLASSES) and not step.amount:
        target = f"all {target}".replace("all anything", "everything")
    target = _sought(step.sought) or target
    if but := [said for name in step.but if (said := _exception(world, name))]:
        target = f"{target or 'anything'} except {listing(but)}"
    other = _sought(step.other_sought) or _object(world, step.other, step.other_sort, False)
    text = _special(world, step, target, other) or _ordinary(world, step, target, other)
    if step.verb == "attack" and step.until and _is_the_end(step.until):
        return f"{text} to the end"
    return f"{text} until {say_test(world, step.until)}" if step.until else text


def _sought(noun: str | None) -> str:
    return "" if noun is None else f"the {noun}" if noun else "something"


def _exception(world: World, name: str) -> str:
    """Nothing, for a word that is not the game's."""
    thing, kinds = world.state.things.get(name), world.campaign.kinds.values()
    if thing and world.state.made.get(thing.kind.id, 1) == 1:
        return _object(world, name, None, False)
    if name in CLASSES or name in PROPERTIES or any(name in kind.sorts for kind in kinds):
        return say_sort(world, name, many=True)
    return _object(world, name, None, False) if thing else ""


def _is_the_end(until: Test) -> bool:
    return (until.what, until.negated) in (("sees", True), ("blocked", False))


def _special(world: World, step: Step, target: str, other: str) -> str:
    thing = world.state.things.get(step.target or "")
    match step.verb:
        case "move" if not target:
            return _journey(world, step)
        case "move" if thing and thing.leads_to and step.topic != "beside":
            way = thing.kind.direction if _is_stair(thing.kind.direction) else "through"
            return f"go to {target}" if world.place.overworld else f"go {way} {target}"
        case "order" if step.task:
            verb = "ask" if thing and thing.side != "party" else "tell"
            return f"{verb} {target or 'your allies'} to {say_task(world, step.task)}"
        case "cast":
            spell = world.campaign.spells.get(step.topic or "")
            name = spell.name if spell else step.other_sought or "a spell"
            return f"cast {name}" + (target and f" on {target}")
        case "talk" if thing and step.topic in thing.kind.topics:
            return f"ask {target} about {thing.kind.topics[step.topic].name}"
        case "give" if step.amount and not target:
            return f"give {step.amount:,} coins" + (other and f" to {other}")
        case "wear" if step.topic and target:
            return f"wear {target} on your {step.topic}"
        case "sell" if step.topic:
            return f"sell your memories of {step.topic}" + (other and f" to {other}")
    return ""


def say_task(world: World, task: Step) -> str:
    simple = world.verb(task.verb).as_task if task == Step(task.verb, word=task.word) else None
    return simple or _step(world, task, False).replace("yourself", "you")


def _is_stair(direction: str) -> bool:
    return direction in ("up", "down")


def _ordinary(world: World, step: Step, target: str, other: str) -> str:
    thing = world.state.things.get(step.target or "")
    forms = world.verb(step.verb).variants.get(step.topic or "")
    if not forms and (phrase := variant_phrase(world, step, target)):
        return phrase
    forms = forms or world.verb(step.verb).said
    alone, before, joiner = forms or (*verb_forms(world, step), "with")
    if thing and thing.is_creature and world.verb(step.verb).has("from_second"):
        before = (
            "steal from" if step.verb == "steal" else f"{'haggle' if step.topic else 'trade'} with"
        )
    if step.verb == "craft" and not step.topic:
        other = other or "your clothes"
    words = [f"{before} {target}" if target else alone, other and f"{joiner} {other}"]
    if step.verb == "wait" and step.amount:
        words.append(f"for {counted(step.amount, 'round')}")
    if step.topic and not forms:
        words.append(f"({step.topic.replace('_', ' ')})")
    return " ".join(filter(None, [*words, step.direction]))


def _journey(world: World, step: Step) -> str:
    if step.landmark or step.seeking:
        return _destination(world, step)
    if step.place:
        return f"go to {place_name(world, step.place)}"
    if step.offset:
        east, north, up = step.offset
        if not up and bool(east) != bool(north):
            way = ("east" if east > 0 else "west") if east else "north" if north > 0 else "south"
            return f"go {counted(abs(east + north), 'space')} {way}"
        return "go to ({}, {}, {})".format(*step.offset)
    if step.direction and (step.amount or 0) > _is_stair(step.direction):
        unit = "floor" if _is_stair(step.direction) else "space"
        return f"go {counted(step.amount or 1, unit)} {step.direction}"
    return f"go {step.direction}" if step.direction else ""


def _destination(world: World, step: Step) -> str:
    campaign = world.campaign
    place = campaign.places.get(step.place or "", world.place)
    where = "" if place is world.place else f" in {place_name(world, place.id)}"
    if landmark := landmarks_of(campaign, place).get(step.landmark or ""):
        return f"go to {mid_sentence(landmark.name)}{where}"
    kind = campaign.kinds.get(step.seeking or "")
    return f"find {Voice(None).the(Thing('', kind)) if kind else 'something that has gone'}{where}"


def _object(
    world: World, name: str | None, sort: str | None, many: bool, amount: int | None = None
) -> str:
    if sort:
        if amount and amount > 1:
            many_of = say_sort(world, sort, True)
            return many_of if many_of.startswith("the ") else f"{number(amount)} {many_of}"
        return say_sort(world, sort, many)
    if name is None:
        return ""
    if name == world.state.hero:
        return "yourself"
    thing = world.state.things.get(name)
    if thing:
        return Voice(None).the(thing)
    if detail := Detail.name_in(name):
        return f"the {detail}"
    kind = _kind_of(world, name)
    if kind is None:
        return "something that has gone"
    return kind.name if kind.grammar == "proper" else f"the {kind.name}"


def _kind_of(world: World, name: str) -> Kind | None:
    """An id tells its kind, even when the thing is no more."""
    thing = world.state.things.get(name)
    return thing.kind if thing else world.campaign.kinds.get(name.partition("#")[0])


def _thing_is(world: World, name: str) -> str:
    kind = _kind_of(world, name)
    if name == world.state.hero or kind is None:
        return "you are" if kind else "it is"
    return f"{_object(world, name, None, False)} {'are' if kind.grammar == 'plural' else 'is'}"


def _quality(world: World, quality: str) -> str:
    if condition := world.campaign.conditions.get(quality):
        return condition.name.lower()
    if quality in _NOUN_PROPERTIES:
        return article(quality)
    return quality.replace("_", " ") if quality in PROPERTIES or quality in ATTITUDES else "so"


def say_test(world: World, test: Test) -> str:
    if test == Test("hurt", amount=100, negated=True):
        return "you are healed"
    of = test.of or "anything"
    condition = world.campaign.conditions.get(of)
    return _TESTS[test.what][test.negated].format(
        amount=test.amount,
        one=say_sort(world, of, False),
        some=_object(world, None, of, False, test.amount),
        place=place_name(world, of),
        thing=_thing_is(world, of),
        quality=_quality(world, test.quality or ""),
        condition=condition.name.lower() if condition else of,
    )


def _repeal(world: World, repeal: Repeal) -> str:
    if repeal.number is not None:
        traits = (entry.number for entry in world.state.standing if entry.trait)
        return f"forget {'trait' if repeal.number in traits else 'order'} {repeal.number}"
    if repeal.traits:
        return "forget all traits"
    about = say_sort(world, repeal.sort, True) if repeal.sort else ""
    if repeal.verb and repeal.verb != "improvise":
        step = Step(repeal.verb, sort=repeal.sort)
        return f"forget any order to {_step(world, step, habit=True)}"
    return f"forget all orders about {about}" if about else "forget all standing orders"
