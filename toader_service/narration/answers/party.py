"""Answers about the party, from its sheets."""

from collections.abc import Callable, Iterator

from toader_service.engine.actors import gear as kit
from toader_service.engine.actors import knowledge
from toader_service.engine.physics import conditions
from toader_service.engine.sorts import is_a
from toader_service.english.grammar import listing
from toader_service.narration.answers.asked import Asked
from toader_service.narration.answers.things import BADLY_HURT
from toader_service.narration.blocks.sheets import condition_name, purse
from toader_service.narration.phrases.naming import alike, bare

MOST_CARRIED = 10
MOST_FIGURES = 12

Sentences = Iterator[str]


def inventory(asked: Asked) -> Sentences:
    groups = alike(knowledge.carried(asked.world))
    names = [asked.teller.voice.a(*group) for group in groups[:MOST_CARRIED]]
    key = "none" if not groups else "many" if len(groups) > MOST_CARRIED else "some"
    yield asked.say(f"inventory.{key}", word=listing(names))


def have(asked: Asked) -> Sentences:
    world, thing, sort = asked.world, asked.thing, asked.question.sort
    ours = (*world.party()[1:], *knowledge.carried(world))
    held = [t for t in ours if (thing and t.kind is thing.kind) or (sort and is_a(world, t, sort))]
    if held:
        yield asked.say("have.yes", other=held)
    elif thing and thing.holder and world.sees(thing):
        yield asked.say("have.theirs", other=world.bearer(thing))
    else:
        yield asked.say("have.no")


def gear(asked: Asked) -> Sentences:
    world = asked.world
    weapon = kit.weapon(world, world.hero)
    yield asked.say("gear.armed", other=weapon) if weapon else asked.say("gear.unarmed")
    worn = world.in_slots(world.hero, ("head", "neck", "body", "back", "feet"))
    yield asked.say("gear.worn" if worn else "gear.plain", other=worn)


def money(asked: Asked) -> Sentences:
    amount = asked.world.hero.money
    key = "some" if amount else "none" if purse(asked.world) else "moneyless"
    yield asked.say(f"money.{key}", amount=amount)


def health(asked: Asked) -> Sentences:
    world, hero = asked.world, asked.world.hero
    share = world.rules.health(world, hero)
    yield asked.say(f"health.{'well' if share >= 1 else 'hurt' if share >= BADLY_HURT else 'bad'}")
    if gauges := world.rules.sheet(world, hero).gauges:
        yield asked.say("figures", word=", ".join(f"{g.label} {g.value}/{g.most}" for g in gauges))
    if names := [condition_name(world, name).lower() for name in conditions.active(world, hero)]:
        yield asked.say("conditions", target=hero, word=listing(names))
    if hurt := [ally for ally in world.party()[1:] if world.rules.health(world, ally) < 1]:
        yield asked.say("health.allies", other=hurt)


def healing(asked: Asked) -> Sentences:
    world = asked.world
    yield asked.say("healing.rest")
    if cures := [thing for thing in knowledge.carried(world) if is_a(world, thing, "healing")]:
        yield asked.say("healing.cures", other=cures)


def spells(asked: Asked) -> Sentences:
    world = asked.world
    names = [world.campaign.spells[spell].name for spell in world.hero.spells]
    if names:
        yield asked.say("spells.some", word=listing(names), first=names[0])
    else:
        yield asked.say("spells.none")


def who(asked: Asked) -> Sentences:
    yield asked.say("who", word=bare(asked.world.hero))
    yield asked.description(asked.world.hero)


def stats(asked: Asked) -> Sentences:
    rows = asked.world.rules.sheet(asked.world, asked.world.hero).rows
    cells = [f"{label} {value}" for row in rows for label, value in row]
    yield asked.say("stats", word=" · ".join(cells[:MOST_FIGURES]))


def party(asked: Asked) -> Sentences:
    allies = asked.world.party()[1:]
    yield asked.say("party.some", other=allies) if allies else asked.say("party.none")


ANSWERS: dict[str, Callable[[Asked], Sentences]] = {
    answer.__name__: answer
    for answer in (inventory, have, gear, money, health, healing, spells, who, stats, party)
}
