import pytest

from tests.engine.scenes import deeds, of_type, refusals
from tests.rules.monolith.lab import edict, lying, put, room, say, sheet
from toader_service.engine.actors import gear
from toader_service.engine.events import Attacked


@pytest.mark.parametrize(("pos", "gained"), [((4, 4), 1), ((4, 3), 0)])
def test_power_eternal_is_felt_within_two_squares(pos, gained):
    world = room("machine")
    put(world, "shard", pos)
    say(world, "wait")
    assert world.hero.stats["influence"] == gained


@pytest.mark.parametrize(("element", "gained"), [("fire", 10), ("abyss", 15)])
def test_an_abyss_construct_gains_more(element, gained):
    world = room()
    edict(world, "element", what=element)
    edict(world, "travel", what="archive")
    assert world.hero.stats["influence"] == gained


def test_a_berserk_hero_ignores_the_crowd_and_hits_an_ally_in_the_way():
    world = room()
    friend, foe = put(world, "drone", (4, 5)), put(world, "sandbag")
    friend.side, friend.conditions["asleep"] = "party", 0
    edict(world, "influence", amount=99)
    assert foe.stats["hp"] == 100
    events = edict(world, "influence", amount=50)
    assert "berserk" in deeds(events)
    assert sheet(world)["Influence"] == "100/100 (BERSERK)"
    events += say(world, "go north")
    assert of_type(events, Attacked)[0].target is friend
    assert (world.state.place, foe.stats["hp"] < 100) == ("decanting", True)


def test_a_berserk_hero_takes_nothing_until_the_fit_passes():
    world = room()
    gun = lying(world, "staple_gun")
    edict(world, "influence", amount=100)
    say(world, "take the staple gun")
    assert gun.holder is None
    assert "came_round" in deeds(say(world, "wait 11 rounds"))
    assert world.hero.stats["influence"] == 80


@pytest.mark.parametrize(
    ("reply", "influence", "atk", "hp"),
    [
        ("cleanse yourself", "22/100", "100%", "4/10"),
        ("bathe for power", "45/100", "125%", "4/10"),
        ("ask the pool for health", "45/100", "100%", "12/12"),
        ("wash away the influence", "22/100", "100%", "4/10"),
        ("jump in the pool and wish for power", "45/100", "125%", "4/10"),
        ("drink from the pool", "45/100", "100%", "12/12"),
    ],
)
def test_a_holy_pool_gives_one_gift_and_is_used_up(reply, influence, atk, hp):
    world = room(influence=45, hp=4)
    put(world, "holy_pool")
    say(world, reply)
    assert [sheet(world)[label] for label in ("Influence", "ATK", "HP")] == [influence, atk, hp]
    assert refusals(say(world, "bathe")) == ["no_pool"]


def test_a_pool_gives_a_blessed_weapon_or_a_mage_a_spell_of_its_elements():
    fighter, mage = room(), room("mage")
    for world in (fighter, mage):
        put(world, "holy_pool")
        say(world, "bathe for a weapon")
    assert "Blessed" in fighter.rules.item_note(gear.weapon(fighter, fighter.hero))
    assert len(mage.hero.spells) == 4
    assert mage.campaign.spells[mage.hero.spells[-1]].element.title() in sheet(mage)["Elements"]
