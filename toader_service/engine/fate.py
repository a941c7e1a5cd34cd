"""Defeat, death and who comes next."""

from toader_service.engine import canon
from toader_service.engine.actors import gear, holds, moods
from toader_service.engine.events import Fate, Fell, NewHero
from toader_service.engine.physics import conditions
from toader_service.engine.space import places, spawning
from toader_service.engine.state import Grave, Thing
from toader_service.engine.world import World

MAX_GRAVES = 40


def fall(world: World, who: Thing, fate: Fate, by: Thing | None = None, element: str = "") -> None:
    """The rule system says that a creature is down, beaten or dead."""
    if not who.exists or who.dead:
        return
    holds.let_go(world, who)
    holds.release(world, who)
    if fate == "down":
        if "down" not in who.conditions:
            who.conditions["down"] = 0
            world.show(Fell(who, fate, who.pos, by, element), who)
    elif who is world.hero:
        _mark_dead(world, who, by, element)
    elif who.side == "party":
        world.show(Fell(who, "dead", who.pos, by, element), who)
        world.interrupt("harm", who)
        for heirloom in [thing for thing in world.everything_in(who) if "quest" in thing.props]:
            world.hand(heirloom, world.hero)
        _perish(world, who)
    else:
        _defeat(world, who, fate, by, element)


def _mark_dead(world: World, hero: Thing, by: Thing | None, element: str) -> None:
    """The burial waits for `succeed`, since it may move the scene in the middle of a blast."""
    world.emit(Fell(hero, "dead", hero.pos, by, element))
    hero.conditions["down"] = 0
    hero.dead = True
    state = world.state
    state.graves = [*state.graves, Grave(hero.name, state.place, state.run)][-MAX_GRAVES:]


def _defeat(world: World, who: Thing, fate: Fate, by: Thing | None, element: str) -> None:
    again = "beaten" in who.conditions
    spared = "essential" in who.props or ("yields" in who.props and fate == "beaten" and not again)
    if spared and again:
        return
    friends = [f for f in moods.friends(world, who) if f.side == "foe" and f.alert]
    world.show(Fell(who, "beaten" if spared else "dead", who.pos, by, element), who)
    if who.money and world.sees(who):
        world.did("found_money", world.lead, who, amount=who.money)
        world.hero.money, who.money = world.hero.money + who.money, 0
    if spared:
        _give_up(world, who)
    else:
        _perish(world, who)
    if not who.defeated:
        who.defeated = True
        world.state.flags.add(f"defeated:{who.kind.id}")
        world.befall(who, "defeated", by)
        world.rules.fell(world, who, friends)


def _give_up(world: World, who: Thing) -> None:
    who.side, who.alert, who.conditions = "neutral", False, {"beaten": 0}
    moods.speak(world, who, "defeat")
    for thing in world.contents(who):
        if thing.slot != "stock":
            world.put(thing, who.pos)


def _perish(world: World, who: Thing) -> None:
    world.remove(who)
    for kind in who.kind.remains:
        spawning.spawn(world, kind, who.pos)
    if "explosive" in who.props:
        world.befall(who, "detonated", world.lead)


def new_hero(world: World, fallen: Thing | None) -> Thing:
    """Rolls up a character at the start of the current place."""
    heroes, state = world.campaign.heroes, world.state
    hero = spawning.spawn(world, heroes.kind, world.board.level.start)
    buried = {grave.name for grave in state.graves}
    hero.name = world.dice.pick([n for n in heroes.names if n not in buried] or heroes.names)
    hero.side, hero.money = "party", max(0, world.dice.roll(heroes.money).total)
    state.hero = hero.id
    world.emit(NewHero(hero, fallen))
    for table in heroes.gear:
        spawning.spawn(world, world.dice.pick(table), holder=hero)
    world.rules.create_hero(world, hero)
    if heroes.choice:
        state.choices.append(world.campaign.choices[heroes.choice])
    return hero


def succeed(world: World) -> None:
    """Replaces a dead hero: by an ally if there is one, else by a newcomer at the last haven."""
    state, fallen = world.state, world.hero
    if not fallen.dead or state.ending:
        return
    heroes = world.campaign.heroes
    if 0 < heroes.lives <= sum(grave.run == state.run for grave in state.graves):
        state.ending = heroes.last_ending
        return
    places.dig_grave(world, fallen.name, fallen.pos)
    heirlooms = [thing for thing in world.everything_in(fallen) if "quest" in thing.props]
    allies = sorted(world.party()[1:], key=lambda ally: "down" in ally.conditions)
    world.remove(fallen)
    calling = world.campaign.choices.get(heroes.choice)
    state.choices = [
        choice for choice in state.choices if not choice.personal and choice != calling
    ]
    if allies:
        heir = allies[0]
        called = heir.kind.name.title() if heir.kind.name.islower() else heir.kind.name
        heir.name, heir.task = heir.name or called, None
        heir.money += fallen.money
        state.hero = heir.id
        world.emit(NewHero(heir, fallen, was_ally=True))
    else:
        state.came_from = ""
        places.enter(world, state.haven, [])
        heir = new_hero(world, fallen)
    for heirloom in heirlooms:
        world.hand(heirloom, heir)
    # Orders are the crowd's policy and go on; traits were the dead hero's own.
    state.standing = [standing for standing in state.standing if standing.trait is None]
    state.shelf = [shelved for shelved in state.shelf if shelved.entry.trait is None]
    state.pending = ()
    canon.bury(world)


def wake_at_haven(world: World, survivors: list[Thing]) -> None:
    """They come round at the last safe place, without their money or their best loose thing."""
    survivors = [who for who in survivors if who.exists and not who.dead]
    if not survivors:
        return
    succeed(world)
    if world.state.ending:
        return
    hero = world.hero
    loose = [t for t in world.in_slots(hero, ("pack",)) if not gear.needed_part(world, t)]
    taken = max(loose, key=lambda thing: thing.kind.value, default=None)
    world.did("robbed", hero, taken, amount=hero.money)
    hero.money = 0
    if taken:
        world.put(taken, hero.pos)
    for who in survivors:
        for condition in list(who.conditions):
            conditions.cure(world, who, condition)
    world.cut_scene()
    places.enter(world, world.state.haven, survivors)
