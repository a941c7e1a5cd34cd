from fractions import Fraction
from itertools import permutations, product

import pytest

from tests.engine.scenes import Loaded, deeds, refusals
from tests.rules.monolith.lab import put, room, say, workings
from toader_service.engine.actors import holds
from toader_service.engine.content.script import Check
from toader_service.rules.monolith import dice
from toader_service.rules.monolith.models import ABILITIES
from toader_service.rules.monolith.numbers import nearest


def check(world, *faces, about=None, **keys):
    world.dice, world.events = Loaded(*faces), []
    return world.rules.check(world, world.hero, Check(**keys), about)


@pytest.mark.parametrize(
    ("value", "rounded"), [("2.5", 2), ("3.5", 3), ("2.501", 3), ("0.5", 0), ("2.49", 2), ("7", 7)]
)
def test_rounding_is_to_the_nearest_with_a_half_going_down(value, rounded):
    assert nearest(Fraction(value)) == rounded


@pytest.mark.parametrize("values", [(5, 2, 0), (1, 1, 3), (2, 5, 3)])
def test_no_other_assignment_of_the_dice_has_more_successes(values):
    slots = [dice.Slot(None, *one) for one in zip(("tri", "mag", "hacking"), values, strict=True)]
    for faces in product(range(1, 7), repeat=3):
        given = dice.assign(faces, slots)
        best = max(sum(map(int.__le__, order, values)) for order in permutations(faces))
        assert sorted(given) == sorted(faces)
        assert len(dice.successes(given, slots)) == best


@pytest.mark.parametrize(
    ("faces", "grade", "tokens", "influence"),
    [
        ((3, 9), "ordinary", 2, 0),
        ((3, 2), "good", 3, 0),
        ((1, 9), "perfect", 4, 0),
        ((4, 9), "failed", 2, 0),
        ((4, 12), "botched", 2, 3),
    ],
)
def test_outcomes_are_graded(faces, grade, tokens, influence):
    world = room()
    assert check(world, *faces, approach="wits") == (min(faces) <= 3)
    assert workings(world.events, "Check")[0].endswith(grade)
    assert (world.hero.stats["tokens"], world.hero.stats["influence"]) == (tokens, influence)


def test_an_ability_mixes_with_stats_and_rises_on_a_1():
    world = room()
    world.hero.talents["hacking"] = 6
    assert check(world, 9, 6, 9, approach="wits", talent="hacking")
    assert world.hero.talents["hacking"] == 6
    assert check(world, 9, 1, 9, approach="finesse", talent="unlock")
    assert world.hero.talents["hacking"] == 7


@pytest.mark.parametrize("ability", ABILITIES)
def test_every_ability_can_be_practised_once_a_room(ability):
    world = room()
    world.hero.talents[ability] = 0
    assert "practised_badly" in deeds(say(world, f"practise {ability}", 1))
    assert world.hero.talents[ability] == 1
    assert refusals(say(world, f"practise {ability}")) == ["practised_enough"]


def test_a_friends_die_joins_the_pool_and_can_go_to_either_of_them():
    world = room(tri=5)
    put(world, "drone", (4, 5)).side = "party"
    assert check(world, 9, 10, 5, approach="wits")
    assert "5 on TRI 5" in workings(world.events, "Cooperative check")[0]


@pytest.mark.parametrize(
    ("ours", "theirs", "won"),
    [(1, 2, True), (2, 2, False), (3, 2, False), (3, 9, True), (9, 2, False), (5, 5, True)],
)
def test_for_3_against_spe_2_goes_to_the_lower_success_and_a_tie_to_the_defender(ours, theirs, won):
    world = room()
    assert check(world, ours, theirs, approach="force", about=put(world, "sandbag")) == won


def test_a_contest_that_both_fail_says_why_it_has_a_winner():
    world = room()
    check(world, 5, 5, approach="force", about=put(world, "sandbag"))
    (working,) = workings(world.events, "Competitive check")
    assert working == "d12 5 on FOR 3 against 5 on SPE 2: both fail, and the nearer wins"


def test_a_check_against_a_sleeper_is_waived():
    world = room()
    sleeper = put(world, "sandbag")
    sleeper.conditions["asleep"] = 0
    assert check(world, 12, 12, approach="force", about=sleeper)
    assert workings(world.events, "Check") == ["waived: ordinary"]


@pytest.mark.parametrize(("faces", "held"), [((2, 9), False), ((9, 2), True)])
def test_escaping_a_hold_is_spe_against_for(faces, held):
    world = room()
    holds.seize(world, put(world, "sandbag", (4, 5)), world.hero)
    say(world, "break free", *faces)
    assert bool(world.hero.held_by) == held


def test_a_foe_can_be_seized_and_let_go():
    world = room()
    foe = put(world, "sandbag", (4, 5))
    say(world, "grapple the sandbag", 1, 12)
    assert foe.held_by == [world.hero.id]
    say(world, "let go of the sandbag")
    assert not foe.held_by
