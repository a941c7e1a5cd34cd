from fractions import Fraction

import pytest

from tests.rules.table import Table, odds
from toader_service.engine.actors import holds
from toader_service.engine.content.script import Check
from toader_service.engine.plan import Step
from toader_service.engine.space.geometry import distance

CROWD = "f.f\n@Of"
HUMAN = {"size": 3}


@pytest.mark.parametrize(("strength", "dexterity"), [(14, 6), (6, 14)])
def test_taking_hold_needs_a_pass_and_a_failure_on_the_higher_statistic(strength, dexterity):
    table = Table("@O")
    ogre = table["ogre"]
    table.set(ogre, str=strength, dex=dexterity)

    def holds_it():
        holds.release(table.world, ogre)
        table.do("grapple", target=ogre.id)
        return ogre.held_by == [table.hero.id]

    assert odds(table, holds_it, 20, 20) == Fraction(10, 20) * Fraction(6, 20)


def test_a_grappler_walks_over_first():
    table = Table("@...O").load(5, 15)
    table.do("grapple")
    assert distance(table.hero.pos, table["ogre"].pos) == 1
    assert "grappled" in table["ogre"].conditions


@pytest.mark.parametrize(("size", "grapplers"), [(1, 1), (4, 1), (5, 2), (6, 4)])
def test_each_size_beyond_the_first_doubles_the_grapplers(size, grapplers):
    table = Table(CROWD, ogre={"size": size}, fox=HUMAN).load(*[5] * grapplers, 15)
    table.do("grapple", target=table["ogre"].id)
    assert len(table["ogre"].held_by) == grapplers


def test_too_few_grapplers_are_told_how_many_it_takes():
    table = Table("@Of", ogre={"size": 6})
    refusal = table.refusal("grapple", target=table["ogre"].id)
    assert (refusal.reason, refusal.amount) == ("too_big_to_grapple", 4)
    assert refusal.instead == Step("attack", table["ogre"].id)


def test_a_helper_rushes_in_and_one_failure_spoils_the_hold():
    table = Table("@O...f", ogre={"size": 5}).load(5, 11)
    table.do("grapple", target=table["ogre"].id)
    assert distance(table["fox"].pos, table["ogre"].pos) == 1
    assert table["ogre"].held_by == []


def test_the_helpless_do_not_resist():
    table = Table("@O").load(5, 1)
    table["ogre"].conditions["beaten"] = 0
    table.do("grapple", target=table["ogre"].id)
    assert table["ogre"].held_by == [table.hero.id]
    assert len(table.rolls) == 1


def test_the_grappled_fail_every_dex_roll():
    table = Table("@O").load(1)
    holds.seize(table.world, table["ogre"], table.hero)
    assert not table.rules.check(table.world, table.hero, Check(approach="finesse"))


def test_the_grappled_attack_worse_and_are_easier_to_hit():
    table = Table("@O").load(2, 1, 2, 1)
    holds.seize(table.world, table.hero, table["ogre"])
    table.rules.attack(table.world, table.hero, table["ogre"], None)
    table.rules.attack(table.world, table["ogre"], table.hero, None)
    assert table.rolls == [
        "Attack: d20 2 + 1 (advantage) = 3 vs STR 10",
        "Attack: d20 2 − 1 (disadvantage) = 1 vs STR 10",
    ]


@pytest.mark.parametrize(
    ("faces", "free"), [((10, 1), False), ((9, 1, 11, 1), False), ((9, 1, 12, 1), True)]
)
def test_breaking_free_needs_a_pass_while_the_grappler_fails(faces, free):
    table = Table("@O").load(*faces)
    holds.seize(table.world, table["ogre"], table.hero)
    table.do("grapple", topic="escape")
    assert ("grappled" not in table.hero.conditions) is free


@pytest.mark.parametrize(("second", "free"), [(5, False), (19, True)])
def test_every_member_of_a_group_must_pass_to_keep_hold(second, free):
    table = Table("@Of", ogre={"size": 5}).load(1, 1, 5, 1, second, 1)
    ogre = table["ogre"]
    for member in table.world.party():
        holds.seize(table.world, member, ogre)
    table.do("grapple", actor=ogre, topic="escape")
    assert (not ogre.held_by) is free


def test_a_hold_ends_when_too_few_can_keep_it():
    table = Table("@Of", ogre={"size": 5})
    for member in table.world.party():
        holds.seize(table.world, member, table["ogre"])
    table.rules.end_round(table.world)
    assert table["ogre"].held_by
    table["fox"].conditions["asleep"] = 0
    table.rules.end_round(table.world)
    assert "grappled" not in table["ogre"].conditions


def test_a_foe_can_take_hold_and_let_go():
    table = Table("@O").load(5, 15)
    table.do("grapple", actor=table["ogre"], target=table.hero.id)
    assert table.hero.held_by == [table["ogre"].id]
    table.do("grapple", actor=table["ogre"], topic="release")
    assert table.hero.held_by == []


def test_impossible_grapples_say_why():
    table = Table("@Op")
    assert table.refusal("grapple", topic="escape").reason == "not_grappled"
    assert table.refusal("grapple", topic="release").reason == "holding_nobody"
    assert table.refusal("grapple", target=table.hero.id).reason == "grapple_self"
    assert table.refusal("grapple", target=table["pillar"].id).reason == "grapple_object"
    holds.seize(table.world, table.hero, table["ogre"])
    assert table.refusal("grapple", target=table["ogre"].id).reason == "already_holding"
    assert Table("@O", rules={"off": ["grappling"]}).refusal("grapple").reason == "no_grappling"
