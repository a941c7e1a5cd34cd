"""Answers about one thing. What it hides, such as its effects or its tastes, is never told."""

from collections.abc import Callable, Iterator

from toader_service.engine.actions.verbs.trading import asking_price, wares
from toader_service.engine.actors import knowledge, moods
from toader_service.engine.physics import conditions, locks
from toader_service.engine.state import Thing
from toader_service.english.grammar import listing
from toader_service.narration.answers.asked import Asked
from toader_service.narration.blocks.sheets import condition_name
from toader_service.narration.phrases.naming import alike
from toader_service.narration.phrases.wording import place_name

MOST_WARES = 6
BADLY_HURT = 0.5

Sentences = Iterator[str]


def about(asked: Asked, thing: Thing) -> Sentences:
    world = asked.world
    yield asked.description(thing)
    if thing.leads_to:
        yield from leads(asked, thing)
    elif "quest" in thing.props:
        told = asked.sentences_with(thing.kind.name.split()[-1])
        yield next((sentence for sentence, source in told if source is None), "")
    elif thing.is_creature:
        return
    elif note := world.rules.item_note(thing):
        yield asked.say("note", word=note)
    elif thing.kind.effects:
        yield asked.say("untried")


def friendly(asked: Asked, thing: Thing) -> Sentences:
    mood = moods.mood(asked.world, thing)
    if not thing.is_creature:
        key = "thing"
    elif thing.side == "neutral":
        key = "fond" if mood > 0 else "sore" if mood < 0 else "neutral"
    else:
        key = "ally" if thing.side == "party" else "foe" if thing.alert else "unaware"
    yield asked.say(f"friendly.{key}")


def dangerous(asked: Asked, thing: Thing) -> Sentences:
    world = asked.world
    if not thing.is_creature:
        yield asked.say("dangerous.weapon" if world.rules.might(thing) else "dangerous.thing")
        yield from about(asked, thing)
        return
    yield asked.say(f"dangerous.{thing.side if conditions.can_act(world, thing) else 'helpless'}")
    if thing.is_untouchable:
        return
    arms = [t for t in world.in_slots(thing, ("hands",)) if world.rules.might(t) and world.sees(t)]
    key = "dangerous.armed" if arms else "dangerous.size"
    yield asked.say(key, other=arms, word=_size(asked, thing))
    yield _learned(asked, thing)


def weakness(asked: Asked, thing: Thing) -> Sentences:
    yield asked.description(thing)
    if thing.is_creature and not thing.is_untouchable:
        yield asked.say("weakness")
        yield _learned(asked, thing)


def noticed(asked: Asked, thing: Thing) -> Sentences:
    aware = conditions.can_act(asked.world, thing) and (
        thing.alert or (thing.side != "foe" and "hidden" not in asked.world.lead.conditions)
    )
    yield asked.say(f"noticed.{'thing' if not thing.is_creature else 'yes' if aware else 'no'}")


def talks(asked: Asked, thing: Thing) -> Sentences:
    yield asked.say("talks.yes" if "speaks" in thing.props else "talks.no")


def alive(asked: Asked, thing: Thing) -> Sentences:
    world = asked.world
    if thing.dead or not thing.is_creature:
        yield asked.say("alive.dead" if thing.dead else "alive.thing")
        return
    health = world.rules.health(world, thing)
    yield asked.say(f"alive.{'well' if health >= 1 else 'hurt' if health >= BADLY_HURT else 'bad'}")
    if names := [condition_name(world, name).lower() for name in thing.conditions]:
        yield asked.say("conditions", word=listing(names))
    gauges = world.rules.sheet(world, thing).gauges
    if gauges:
        yield asked.say("figures", word=", ".join(f"{g.label} {g.value}/{g.most}" for g in gauges))
    elif thing.side == "foe":
        yield asked.say("study")


def locked(asked: Asked, thing: Thing) -> Sentences:
    if "locked" in thing.props:
        key = locks.key_for(asked.world, thing)
        yield asked.say("locked.key" if key else "locked.yes", other=key)
    elif "open" in thing.props or thing.leads_to:
        yield asked.say("locked.open")
    else:
        opens = not thing.props.isdisjoint(("door", "container"))
        yield asked.say("locked.shut" if opens else "locked.lockless")


def edible(asked: Asked, thing: Thing) -> Sentences:
    fit = next((prop for prop in ("edible", "drinkable") if prop in thing.props), "no")
    yield asked.say(f"edible.{'creature' if thing.is_creature else fit}")


def worth(asked: Asked, thing: Thing) -> Sentences:
    world, holder = asked.world, asked.world.holder(thing)
    if holder and thing.slot == "stock":
        price = asking_price(world, holder, thing)
        yield asked.say("worth.price", other=holder, amount=price, money=world.hero.money)
    elif thing.is_creature or "quest" in thing.props:
        yield asked.say("worth.creature" if thing.is_creature else "worth.quest")
    else:
        yield asked.say(f"worth.{'some' if thing.kind.value else 'none'}", amount=thing.kind.value)


def flammable(asked: Asked, thing: Thing) -> Sentences:
    burns = not thing.props.isdisjoint(("flammable", "explosive", "oil"))
    yield asked.say(f"flammable.{'creature' if thing.is_creature else 'yes' if burns else 'no'}")


def heavy(asked: Asked, thing: Thing) -> Sentences:
    if thing.is_creature:
        yield asked.say("dangerous.size", word=_size(asked, thing))
    elif thing.kind.role == "item" and "heavy" not in thing.props:
        yield asked.say("heavy.no")
    else:
        yield asked.say("heavy.movable" if "movable" in thing.props else "heavy.yes")


def secret(asked: Asked, thing: Thing) -> Sentences:
    yield asked.description(thing)
    yield asked.say("secret.creature" if thing.is_creature else "secret.thing")


def sells(asked: Asked, thing: Thing) -> Sentences:
    world = asked.world
    stock = [group[0] for group in alike(ware for ware in wares(world, thing) if ware.seen)]
    if not stock or thing.side == "foe":
        yield asked.say("sells.nothing")
        return
    priced = sorted(
        (asking_price(world, thing, ware), asked.teller.voice.a(ware)) for ware in stock
    )
    names = [f"{name} (¤{price:,})" for price, name in priced[:MOST_WARES]]
    rest = len(priced) - len(names)
    yield asked.say("sells.many" if rest else "sells.few", word=listing(names), amount=rest)


def wants(asked: Asked, thing: Thing) -> Sentences:
    key = "speaker" if "speaks" in thing.props else "beast" if thing.is_creature else "thing"
    yield asked.description(thing)
    yield asked.say(f"wants.{key}")


def holds(asked: Asked, thing: Thing) -> Sentences:
    world = asked.world
    shown = [held for held in world.contents(thing) if held.slot != "stock" and world.sees(held)]
    if shown:
        yield asked.say("holds.creature" if thing.is_creature else "holds.inside", other=shown)
    elif thing.is_creature:
        yield asked.description(thing)
        yield asked.say("holds.nothing")
    elif "container" not in thing.props:
        yield from about(asked, thing)
    elif "open" in thing.props:
        yield asked.say("holds.empty")
    else:
        yield asked.say("holds.locked" if "locked" in thing.props else "holds.shut")


def writing(asked: Asked, thing: Thing) -> Sentences:
    if not thing.kind.writing:
        yield asked.description(thing)
    elif any(thing is held for held in knowledge.carried(asked.world)):
        yield asked.say("writing.held", word=asked.fill(thing.kind.writing))
    else:
        yield asked.say("writing.far")


def leads(asked: Asked, thing: Thing) -> Sentences:
    if thing.leads_to:
        key = "leads.known" if thing.leads_to in asked.world.state.levels else "leads.new"
        yield asked.say(key, word=place_name(asked.world, thing.leads_to))
    else:
        yield asked.say("leads.door" if "door" in thing.props else "leads.nowhere")


def _size(asked: Asked, thing: Thing) -> str:
    more = thing.kind.size - asked.world.lead.kind.size
    return asked.wording(f"answer.size.{'more' if more > 0 else 'less' if more < 0 else 'same'}")


def _learned(asked: Asked, thing: Thing) -> str:
    """Its sheet, which for a stranger has only what the party has found out."""
    rows = asked.world.rules.sheet(asked.world, thing).rows
    cells = [f"{label} {value}" for row in rows[:2] for label, value in row]
    return asked.say("figures", word=", ".join(cells)) if cells else asked.say("study")


ANSWERS: dict[str, Callable[[Asked, Thing], Sentences]] = {
    answer.__name__: answer
    for answer in (
        about, friendly, dangerous, weakness, noticed, talks, alive, locked, edible, worth,
        flammable, heavy, secret, sells, wants, holds, writing, leads,
    )
}  # fmt: skip
# These may have changed since the party last looked.
NEED_SIGHT = ("friendly", "dangerous", "noticed", "alive", "locked", "holds")
