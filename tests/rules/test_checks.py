from fractions import Fraction

import pytest

from tests.rules.table import Table, odds
from toader_service.engine.content.script import Check
from toader_service.engine.physics import conditions


def check(table, approach="force", about=None, **more):
    return table.rules.check(table.world, table.hero, Check(approach=approach, **more), about)


@pytest.mark.parametrize(("face", "passed"), [(10, True), (11, False)])
def test_a_check_passes_at_or_under_the_statistic(face, passed):
    table = Table().load(face)
    assert check(table) is passed
    assert table.rolls == [f"STR check: d20 {face} vs 10"]


@pytest.mark.parametrize(
    ("approach", "shown"),
    [("force", "STR check: d20 7 vs 4"), ("finesse", "DEX check: d20 7 vs 5")]
    + [(a, "WIL check: d20 7 vs 6") for a in ("charm", "magic", "wits", "nerve", "notice")],
)
def test_each_approach_rolls_its_statistic(approach, shown):
    table = Table().load(7)
    table.set(table.hero, str=4, dex=5, wil=6)
    check(table, approach)
    assert table.rolls == [shown]


@pytest.mark.parametrize("stat", [0, 1, 3, 10, 18, 19, 20, 25])
@pytest.mark.parametrize("talent", [0, 4])
def test_the_odds_of_a_check_stay_between_the_naturals(stat, talent):
    table = Table()
    table.set(table.hero, str=stat)
    table.hero.talents = {"juggling": talent}
    expected = Fraction(min(19, max(1, stat + talent)), 20)
    assert odds(table, lambda: check(table, talent="juggling"), 20) == expected


@pytest.mark.parametrize("edge", [-3, -2, -1, 1, 2, 3])
def test_stacked_advantage_has_the_odds_of_the_highest_die(edge):
    table, count = Table(), abs(edge)
    highest = sum(
        Fraction(face * (face**count - (face - 1) ** count), 6**count) for face in range(1, 7)
    )
    expected = (10 + highest * (1 if edge > 0 else -1)) / 20
    assert odds(table, lambda: check(table, edge=edge), 20, *[6] * count) == expected


def test_the_working_shows_every_die_and_modifier():
    table = Table().load(14, 3, 5)
    table.hero.talents = {"stealth": 2}
    assert check(table, "finesse", talent="hide", edge=2)
    assert table.rolls == [
        "DEX check: d20 14 − 2 (stealth) − 5 (advantage, highest of 3 5) = 7 vs 10"
    ]


def test_a_condition_cancels_an_advantage_one_for_one():
    table = Table().load(12)
    conditions.afflict(table.world, table.hero, "dizzy")
    assert not check(table, edge=1)
    assert table.rolls == ["STR check: d20 12 vs 10"]


def test_naturals_outrank_every_modifier():
    table = Table().load(1, 6, 20, 6)
    table.set(table.hero, str=1, dex=18)
    assert check(table, edge=-1)
    assert not check(table, "finesse", edge=1)


def test_only_the_best_fitting_talent_counts():
    table = Table().load(13)
    table.hero.talents = {"persuasion": 1, "haggling": 3, "wrestling": 4}
    assert check(table, "charm", talent="haggle")
    assert table.rolls == ["WIL check: d20 13 − 3 (haggling) = 10 vs 10"]


def test_a_talent_can_fit_the_sort_of_thing_concerned():
    table = Table("@k", rules={"talents": {"reptiles": {"words": ["kobold"]}}}).load(12, 12)
    table.hero.talents = {"reptiles": 2}
    assert check(table, "charm", table["kobold"])
    assert not check(table, "charm")


@pytest.mark.parametrize(("rules", "faces"), [({}, 10), ({"luck": 14}, 14)])
def test_a_luck_save_is_a_bare_d20(rules, faces):
    table = Table(rules=rules)
    table.hero.talents = {"luck": 4}
    conditions.afflict(table.world, table.hero, "dizzy")
    assert odds(table, lambda: check(table, "luck", talent="luck", edge=2), 20) * 20 == faces


@pytest.mark.parametrize("cover", ["b", "p"])
def test_either_cover_is_one_disadvantage_for_spotting(cover):
    table = Table(f"@..{cover}k").load(9, 2)
    assert not check(table, "notice", table["kobold"])
    assert table.rolls == ["WIL check: d20 9 + 2 (disadvantage) = 11 vs 10"]


@pytest.mark.parametrize(
    ("rule", "asked", "face", "passed"),
    [
        ("advantage", {"edge": -2}, 10, True),
        ("talents", {"talent": "juggling"}, 11, False),
        ("naturals", {"approach": "finesse"}, 20, True),
        ("luck", {"approach": "luck"}, 20, True),
    ],
)
def test_a_campaign_can_switch_off_each_part_of_a_check(rule, asked, face, passed):
    table = Table(rules={"off": [rule]}).load(face)
    table.set(table.hero, dex=20)
    table.hero.talents = {"juggling": 4}
    assert check(table, **asked) is passed
