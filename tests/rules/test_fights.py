from fractions import Fraction

import pytest

from tests.rules.table import Table, odds
from toader_service.engine import harm
from toader_service.engine.physics import conditions


def test_each_member_needs_a_dex_save_to_act_in_an_ambush():
    table = Table("@f").load(10, 11)
    table.rules.ambushed(table.world, table.world.party())
    assert [conditions.can_act(table.world, who) for who in table.world.party()] == [True, False]


@pytest.mark.parametrize(
    ("faces", "afraid"),
    [((14,), [False, False]), ((15, 11, 14), [True, False]), ((15, 10, 15), [False, True])],
)
def test_the_bravest_friend_saves_first_and_then_each_for_itself(faces, afraid):
    table = Table("@.sOO").load(*faces)
    ogres = table.all("ogre")
    table.set(ogres[1], wil=14)
    harm.hurt(table.world, table["skeleton"], 5, "blunt", table.hero)
    assert ["afraid" in ogre.conditions for ogre in ogres] == afraid
    assert len(table.rolls) == len(faces)


def test_a_lone_friend_must_fail_twice_to_flee():
    table = Table("@sO")
    ogre = table["ogre"]

    def flees():
        ogre.conditions.clear()
        table.rules.fell(table.world, table["skeleton"], [ogre])
        return "afraid" in ogre.conditions

    assert odds(table, flees, 20, 20) == Fraction(1, 4)


@pytest.mark.parametrize("why", [{"ogre": {"props": ["mindless"]}}, {"rules": {"off": ["morale"]}}])
def test_some_foes_never_check_morale(why):
    table = Table("@sO", **why)
    table.rules.fell(table.world, table["skeleton"], [table["ogre"]])
    assert table.rolls == []


def test_retreat_needs_every_member_to_pass():
    table = Table("@f")
    table.set(table["fox"], dex=15)
    chance = odds(table, lambda: table.rules.may_retreat(table.world, table.world.party()), 20, 20)
    assert chance == Fraction(10, 20) * Fraction(15, 20)


def test_someone_who_is_down_is_dragged_along_in_a_retreat():
    table = Table("@f").load(10)
    table["fox"].conditions["down"] = 0
    assert table.rules.may_retreat(table.world, table.world.party())
    assert table.rolls == ["DEX save (retreat): d20 10 vs 10"]


def test_ambush_and_retreat_can_be_switched_off():
    table = Table(rules={"off": ["ambush", "retreat"]})
    table.rules.ambushed(table.world, [table.hero])
    assert table.rules.may_retreat(table.world, [table.hero])
    assert table.rolls == []
