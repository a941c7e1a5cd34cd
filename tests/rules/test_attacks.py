from fractions import Fraction

import pytest

from tests.rules.table import Table, odds
from toader_service.engine.action import Effort
from toader_service.engine.physics import conditions


def attack(table, target="ogre", weapon=None, thrown=False):
    arm = table.give(weapon, "hands") if isinstance(weapon, str) else weapon
    return table.rules.attack(table.world, table.hero, table[target], arm, thrown)


@pytest.mark.parametrize(("stat", "faces"), [(1, 20), (10, 11), (20, 1), (21, 0)])
def test_an_attack_hits_on_at_least_the_statistic_with_no_naturals(stat, faces):
    table = Table("@O", rules={"unarmed": {"damage": 0}})
    table.set(table["ogre"], str=stat)
    table.hero.talents = {"attack": 4}
    assert odds(table, lambda: attack(table) is not None, 20) == Fraction(faces, 20)


@pytest.mark.parametrize(("condition", "twentieths"), [("inspired", 14.5), ("dizzy", 7.5)])
def test_advantage_is_added_to_an_attack(condition, twentieths):
    table = Table("@O", rules={"unarmed": {"damage": 0}})
    conditions.afflict(table.world, table.hero, condition)
    assert odds(table, lambda: attack(table) is not None, 20, 6) * 20 == twentieths


def test_the_weapon_names_the_statistic_the_die_and_the_element():
    table = Table("@..O").load(7, 5)
    table.set(table["ogre"], dex=7)
    assert attack(table, weapon="bow") == 5
    assert table.rolls == ["Attack: d20 7 vs DEX 7", "Damage: d6 5 piercing"]
    assert table["ogre"].stats["hp"] == 15


@pytest.mark.parametrize(
    ("weapon", "thrown", "rolls"),
    [
        (None, False, ["Attack: d20 15 vs STR 10", "Damage: d4 3 blunt"]),
        ("bread", False, ["Attack: d20 15 vs STR 10", "Damage: d4 3 blunt"]),
        ("chair", False, ["Attack: d20 15 vs STR 10", "Damage: d8 3 blunt"]),
        ("chair", True, ["Attack: d20 15 vs DEX 10", "Damage: d8 3 blunt"]),
        ("hatchet", True, ["Attack: d20 15 vs STR 10", "Damage: d6 3 slashing"]),
        ("bow", True, ["Attack: d20 15 vs DEX 10", "Damage: d4 3 blunt"]),
    ],
)
def test_anything_is_a_weapon_by_its_size(weapon, thrown, rolls):
    table = Table("@O").load(15, 3)
    attack(table, weapon=weapon, thrown=thrown)
    assert table.rolls == rolls


def test_a_hurled_kobold_and_the_skeleton_both_burst():
    table = Table("@k.s").load(15, 6, 5)
    table.do("throw", target="kobold", other="skeleton")
    assert table.rolls[-1] == "Damage: 2d6 6 + 5 = 11 impact"
    assert table.fates == {"kobold": "burst", "skeleton": "burst"}


@pytest.mark.parametrize(
    ("cover", "weapon", "rules", "shown"),
    [
        ("b", "bow", {}, "Attack (soft cover): d20 5 − 2 (disadvantage) = 3"),
        ("p", "bow", {}, "Attack (heavy cover): d20 5 − 4 (disadvantage, highest of 2 4) = 1"),
        ("p", "bow", {"heavy_cover": 1}, "Attack (heavy cover): d20 5 − 2 (disadvantage) = 3"),
        ("p", "bow", {"off": ["cover"]}, "Attack: d20 5"),
        ("p", "ray", {}, "Attack: d20 5"),
        ("p", "spear", {}, "Attack: d20 5"),
    ],
)
def test_cover_hinders_only_ranged_attacks_that_do_not_pierce_it(cover, weapon, rules, shown):
    table = Table(f"@{cover}O" if weapon == "spear" else f"@..{cover}O", rules=rules).load(5, 2, 4)
    attack(table, weapon=weapon)
    assert table.rolls[0].split(" vs ")[0] == shown


@pytest.mark.parametrize(
    ("faces", "left"),
    [
        ((10, 10, 10, 8), [17, 17, 18, 20]),
        ((10, 9, 10, 7), [16, 20, 17, 20]),
        ((9, 10, 9, 7), [20, 13, 20, 20]),
        ((10, 10, 10, 1), [19, 20, 20, 20]),
        ((9, 9, 9), [20, 20, 20, 20]),
    ],
)
def test_shared_damage_is_split_among_those_hit(faces, left):
    table = Table("@.OOOO").load(*faces)
    ogres = table.all("ogre")
    table.rules.attack(table.world, table.hero, ogres[0], table.give("hose", "hands"))
    assert [ogre.stats["hp"] for ogre in ogres] == left


@pytest.mark.parametrize(
    ("picture", "rules"), [("@fOm", {}), ("@O#O", {}), ("@.OO", {"off": ["shared_damage"]})]
)
def test_shared_damage_spares_friends_bystanders_and_those_behind_walls(picture, rules):
    table = Table(picture, rules=rules).load(15, 6)
    attack(table, weapon="hose")
    assert table.rolls == ["Attack: d20 15 vs STR 10", "Damage: d8 6 fire"]


@pytest.mark.parametrize(
    ("spent", "more"),
    [
        ([], True),
        ([Effort.FREE, Effort.APPROACH], True),
        ([Effort.APPROACH, Effort.ACTION], False),
        ([Effort.APPROACH, Effort.APPROACH], False),
        ([Effort.DASH], False),
        ([Effort.ACTION], False),
    ],
)
def test_a_round_allows_a_move_and_an_action(spent, more):
    table = Table()
    assert table.rules.may_go_on(table.world, table.hero, spent) is more
