from fractions import Fraction

import pytest

from tests.rules.table import Table, odds
from toader_service.engine import fate, harm
from toader_service.engine.loop import rounds


def hurt(table, who, amount, element="slashing"):
    harm.hurt(table.world, who, amount, element, None)
    return who.stats["hp"], who.stats["str"]


@pytest.mark.parametrize(("amount", "left"), [(4, (1, 10)), (5, (0, 10)), (8, (0, 7))])
def test_damage_takes_hp_and_then_str_with_no_save(amount, left):
    table = Table()
    assert hurt(table, table.hero, amount) == left
    assert table.rolls == []
    assert table.fates == {}


def test_changed_statistics_are_shown():
    table = Table()
    hurt(table, table.hero, 7)
    assert table.changes == ["hero HP 5 0", "hero STR 10 8"]


@pytest.mark.parametrize(
    ("amount", "element", "rules", "hp"),
    [
        (3, "slashing", {}, 4),
        (1, "slashing", {}, 5),
        (3, "fire", {}, 2),
        (3, "slashing", {"off": ["armour"]}, 2),
    ],
)
def test_armour_stops_only_the_elements_that_it_covers(amount, element, rules, hp):
    table = Table(rules=rules)
    table.give("mail", "body")
    assert hurt(table, table.hero, amount, element) == (hp, 10)


def test_armour_in_the_pack_stops_nothing():
    table = Table()
    table.give("mail")
    assert hurt(table, table.hero, 3) == (2, 10)


@pytest.mark.parametrize(("face", "fates"), [(10, {}), (11, {"hero": "down"})])
def test_a_blow_at_no_hp_needs_a_save_on_str_as_it_was(face, fates):
    table = Table("@f").load(face)
    table.hero.stats["hp"] = 0
    assert hurt(table, table.hero, 4) == (0, 6)
    assert table.rolls == [f"STR save (critical damage): d20 {face} vs 10"]
    assert table.fates == fates


def test_the_odds_of_critical_damage_follow_str():
    table = Table("@f")

    def falls():
        table.hero.conditions.clear()
        table.hero.stats.update(hp=0, str=7)
        hurt(table, table.hero, 3)
        return "down" in table.hero.conditions

    assert odds(table, falls, 20) == Fraction(13, 20)


def test_a_blow_that_armour_stops_needs_no_save():
    table = Table()
    table.give("mail", "body")
    table.hero.stats["hp"] = 0
    assert hurt(table, table.hero, 2) == (0, 10)
    assert table.rolls == []


def test_critical_damage_can_be_switched_off():
    table = Table(rules={"off": ["critical_damage"]})
    table.hero.stats["hp"] = 0
    assert hurt(table, table.hero, 4) == (0, 6)
    assert table.rolls == []


def test_no_str_is_death_and_an_ally_takes_over():
    table = Table("@f")
    fox = table["fox"]
    hurt(table, table.hero, 15)
    rounds.settle(table.world)
    assert table.fates == {"hero": "dead"}
    assert table.hero is fox


@pytest.mark.parametrize(("stat", "end"), [("dex", "down"), ("wil", "down"), ("str", "dead")])
def test_a_statistic_drained_to_nothing_fells(stat, end):
    table = Table("@f")
    table.effect(do="drain", on="hero", what=stat, amount=9)
    assert table.fates == {}
    table.effect(do="drain", on="hero", what=stat, amount=9)
    assert table.fates == {"hero": end}


def test_most_creatures_are_defeated_at_no_hp():
    table = Table("@O")
    ogre = table["ogre"]
    hurt(table, ogre, 19)
    assert table.fates == {}
    assert hurt(table, ogre, 1) == (0, 10)
    assert table.fates == {"ogre": "dead"}


def test_a_tough_creature_fights_on_until_it_fails_a_save():
    table = Table("@O", ogre={"tough": True, "props": ["yields"]}).load(8, 8)
    ogre = table["ogre"]
    assert hurt(table, ogre, 22) == (0, 8)
    assert hurt(table, ogre, 1) == (0, 7)
    assert table.fates == {}
    hurt(table, ogre, 1)
    assert table.fates == {"ogre": "beaten"}


def test_healing_restores_only_hp_and_stops_when_it_is_full():
    table = Table()
    hurt(table, table.hero, 7)
    table.rules.heal(table.world, table.hero, 99)
    assert (table.hero.stats["hp"], table.hero.stats["str"]) == (5, 8)


@pytest.mark.parametrize(
    ("faces", "dead"), [((10, 10), []), ((10, 11), ["fox"]), ((11, 10), ["hero"])]
)
def test_a_party_that_is_down_lives_or_dies_by_luck(faces, dead):
    table = Table("@f")
    party = table.world.party()
    for member in party:
        member.stats.update(hp=0, str=1, wil=0)
        member.conditions["down"] = 0
    table.load(*faces)
    rounds.settle(table.world)
    assert [who.kind.id for who in party if not who.exists] == dead
    assert table.hero in party
    for survivor in table.world.party():
        assert "down" not in survivor.conditions
        assert [survivor.stats[stat] for stat in ("hp", "str", "wil")] == [3, 5, 5]


def test_the_crowd_steers_an_ally_while_the_hero_is_down():
    table = Table("@f")
    fate.fall(table.world, table.hero, "down")
    assert table.world.lead is table["fox"]
