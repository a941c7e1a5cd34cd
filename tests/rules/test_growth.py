from fractions import Fraction

import pytest

from tests.rules.table import Table, odds
from toader_service.engine import harm
from toader_service.engine.cause import Cause
from toader_service.engine.dice import Stream
from toader_service.engine.events import Said
from toader_service.engine.scripts import effects


def roll_up(table):
    table.rules.create(table.world, table.hero)
    table.rules.create_hero(table.world, table.hero)
    return table.hero


def progress(table, *challenges):
    for size in challenges:
        table.effect(do="challenge", what=size)
    return table.hero.stats["level"], table.hero.stats["minors"]


def test_a_new_hero_rolls_whatever_its_kind_leaves_out():
    table = Table(hero={"stats": {"wil": 12}}).load(4, 2, 1, 2, 3, 6, 6, 6)
    hero = roll_up(table)
    assert [hero.stats[s] for s in ("hp", "mp", "str", "dex", "wil", "spd")] == [4, 2, 6, 18, 12, 5]
    assert table.rolls == ["New character: HP d6 4, MP d6 2, STR 3d6 6, DEX 3d6 18"]


def test_a_statistic_has_the_odds_of_3d6():
    table = Table(hero={"stats": {"hp": 1, "mp": 1, "dex": 1, "wil": 1}})
    assert odds(table, lambda: roll_up(table).stats["str"] == 10, 6, 6, 6) == Fraction(27, 216)


def test_starting_talents_and_spells_come_from_the_settings_within_the_cap():
    rules = {
        "starting_talents": ["a", "b", "c"],
        "starting_talent_count": 3,
        "talent_points": 3,
        "starting_spells": ["zap", "mend"],
    }
    hero = roll_up(Table(rules=rules))
    assert sorted(hero.talents.values()) == [1, 3]
    assert set(hero.talents) < {"a", "b", "c"}
    assert hero.spells in (["zap"], ["mend"])


@pytest.mark.parametrize(
    ("challenges", "after"),
    [
        (["minor"], (2, 0)),
        (["minor"] * 2, (2, 1)),
        (["minor"] * 3, (3, 0)),
        (["major"] * 2, (3, 0)),
        (["major", "minor", "major"], (3, 1)),
        (["major", "minor", "major", "minor", "minor"], (4, 0)),
    ],
)
def test_minor_challenges_add_up_and_carry_over(challenges, after):
    table = Table()
    table.world.dice = Stream("levels")
    assert progress(table, *challenges) == after


def test_a_level_raises_what_the_d20_beats():
    table = Table().load(4, 2, 11, 10, 9)
    table.hero.stats.update(hp=1, wil=3)
    progress(table, "major")
    assert table.changes == ["hero HP 1 5", "hero MP 3 5", "hero STR 10 11"]
    assert (table.hero.stats["max_hp"], table.hero.stats["max_wil"]) == (9, 10)


def test_the_whole_party_shares_a_challenge_once():
    table = Table("@f").load(*[1] * 10)
    table.effect(do="challenge", on="party", what="major")
    assert [member.stats["level"] for member in table.world.party()] == [2, 2]
    assert len(table.world.state.choices) == 1


def test_defeating_a_notable_foe_counts_only_once():
    table = Table("@O", ogre={"challenge": "major", "props": ["yields"]}).load(*[1] * 5)
    harm.hurt(table.world, table["ogre"], 20, "blunt", table.hero)
    harm.hurt(table.world, table["ogre"], 20, "blunt", table.hero)
    assert progress(table) == (2, 0)


def test_a_level_puts_a_talent_to_the_vote():
    table = Table().load(*[1] * 5)
    table.hero.talents = {"soup": 4}
    progress(table, "major")
    (choice,) = table.world.state.choices
    assert len({option.label for option in choice.options}) == 4
    effects.narrate(table.world, choice.options[0], Cause(table.hero))
    assert table.hero.talents == {"soup": 6}


def test_talents_stop_at_four_points_a_level():
    table = Table()
    table.effect(do="talent", what="soup", amount=3)
    table.effect(do="talent", what="geese", amount=3)
    table.effect(do="talent", what="hats")
    assert table.hero.talents == {"soup": 3, "geese": 1}


def test_levels_can_be_switched_off():
    assert progress(Table(rules={"off": ["levels"]}), "major") == (1, 0)


def test_effects_change_a_statistic_for_good_or_for_now():
    table = Table()
    table.effect(do="stat", what="str", amount=2)
    table.effect(do="stat", what="dex", amount=-99)
    table.effect(do="drain", on="hero", what="str", amount=5)
    table.effect(do="restore", on="hero", what="str", amount=1)
    table.effect(do="restore", on="hero", what="str")
    table.effect(do="restore", on="hero", what="dex")
    assert table.changes == [
        "hero STR 10 12",
        "hero DEX 10 1",
        "hero STR 12 7",
        "hero STR 7 8",
        "hero STR 8 12",
    ]


@pytest.mark.parametrize(
    ("face", "rules", "paid"), [(11, {}, 6), (10, {}, 18), (11, {"memory_cheat": 0}, 30)]
)
def test_a_dealer_takes_the_talent_and_pays_mostly_in_lore(face, rules, paid):
    table = Table("@..m", rules={"lore": ["Gravel."], **rules}).load(face)
    table.hero.talents = {"soup": 2, "geese": 1}
    table.do("sell", topic="Soup")
    assert (table.hero.talents, table.hero.money) == ({"geese": 1}, paid)
    assert [said.lines for said in table.events(Said)] == [("Gravel.",)] * (paid < 30)


def test_a_memory_needs_a_dealer_and_a_talent():
    assert Table().refusal("sell", topic="soup").reason == "no_dealer"
    assert Table("@m", rules={"off": ["memories"]}).refusal("sell", topic="x").reason == "no_dealer"
    table = Table("@mk")
    assert table.refusal("sell", topic="soup").reason == "no_talents"
    table.hero.talents = {"geese": 1}
    assert table.refusal("sell", topic="soup").instead.topic == "geese"
    refusal = table.refusal("sell", topic="geese", other=table["kobold"].id)
    assert refusal.instead.other == table["dealer"].id
