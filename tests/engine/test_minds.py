"""Monsters differ in what they do, not only in their numbers."""

from tests.engine.scenes import Loaded, creature, deeds, do, foe, item, of_type, refusals, scene
from toader_service.engine.content.kinds import Condition
from toader_service.engine.events import Attacked, Blast, Cast
from toader_service.engine.plan import Step
from toader_service.engine.space.geometry import distance

ARENA = """
    ################
    #..............#
    #..............#
    #@....m........#
    #..............#
    #..............#
    ################
"""
BOW = {"damage": "d4", "element": "piercing", "vs": "dex", "range": 6}


def against(behaviour, hero=None, kinds=None, campaign=None, **keys):
    hero = creature(stats={"hp": 99}, **(hero or {}))
    kinds = {"m": foe(behaviour=behaviour, **keys), "hero": hero, **(kinds or {})}
    world = scene(ARENA, {"m": "m"}, kinds, **(campaign or {}))
    return world, world.state.things["m"]


def stand(world, posts, face=1):
    return [event for _ in range(posts) for event in do(world, "wait", dice=Loaded(then=face))]


def attacks_by(events, who):
    return [event for event in of_type(events, Attacked) if event.attacker is who]


def test_a_brute_closes_and_hits():
    world, brute = against("brute")
    assert attacks_by(stand(world, 3), brute)
    assert distance(brute.pos, world.hero.pos) == 1


def test_an_archer_backs_off_to_shoot():
    world, archer = against("archer", weapon=BOW)
    stand(world, 1)
    archer.pos = (2, 3)
    [shot] = attacks_by(stand(world, 1), archer)
    assert distance(shot.origin, shot.at) == 3


def test_a_caster_casts():
    spells = {"zap": {"description": "Zap.", "effects": [{"do": "damage", "amount": 1}]}}
    world, _ = against("caster", spells=["zap"], campaign={"spells": spells})
    assert of_type(stand(world, 4), Cast)


def test_a_coward_runs_once_hurt():
    world, coward = against("coward")
    stand(world, 2)
    coward.stats["hp"] = 2
    stand(world, 2)
    assert distance(coward.pos, world.hero.pos) > 3


def test_a_guard_keeps_to_its_post():
    world, guard = against("guard")
    guard.pos = guard.home = (8, 3)
    stand(world, 4)
    assert (guard.alert, guard.pos) == (True, (8, 3))


def test_a_pack_hunter_alone_hangs_back():
    world, wolf = against("pack")
    assert not attacks_by(stand(world, 4), wolf)
    assert distance(wolf.pos, world.hero.pos) == 3


def test_an_ambusher_is_unseen_until_it_springs():
    world, lurker = against("ambusher")
    assert not world.sees(lurker)
    events = do(world, "move m", dice=Loaded(then=20))
    assert "ambush" in deeds(events)
    assert lurker.alert


def test_a_thief_snatches_and_runs():
    world, thief = against("thief", hero={"carries": ["gem"]}, kinds={"gem": item()})
    stand(world, 4)
    assert world.state.things["gem"].holder == "m"
    assert "afraid" in thief.conditions


def test_a_wrestler_takes_hold_and_the_held_cannot_walk():
    world, _ = against("wrestler")
    stand(world, 1)
    do(world, "wait", dice=Loaded(1, 20, then=1))
    assert world.hero.held_by == ["m"]


def test_a_bomber_arrives_and_then_goes_off():
    world, bomber = against("bomber")
    assert not of_type(stand(world, 2), Blast)
    assert of_type(stand(world, 1), Blast)
    assert not bomber.exists


def test_running_shoes_make_a_runner_too_quick_to_catch_and_without_them_it_is_not():
    swift = {"conditions": {"swift": Condition(name="Swift", speed=2.5)}}
    shoes = {"shoes": item(slot="feet", grants=["swift"])}
    world, runner = against("runner", kinds=shoes, campaign=swift, carries=["shoes"])
    assert "too_quick" in refusals(do(world, "attack m", dice=Loaded(then=20)))
    world.put(world.state.things["shoes"], runner.pos)
    do(world, "attack m", dice=Loaded(then=20))
    assert not runner.exists


def test_a_fight_to_the_end_is_one_post_and_a_plain_attack_is_a_bout():
    world, ogre = against("brute", stats={"hp": 30})
    do(world, "attack m", dice=Loaded(then=20))
    assert 0 < ogre.stats["hp"] < 30
    do(world, Step("attack", "m", every=True), dice=Loaded(then=20))
    assert not ogre.exists
