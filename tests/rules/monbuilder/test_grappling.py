import pytest

from tests.engine.scenes import deeds
from tests.rules.monbuilder.arena import arena, damage, knight_of, refusal, rolled, say
from toader_service.engine.actors import holds


def held(**keys):
    world = arena("@k", **keys)
    holds.seize(world, knight_of(world), world.hero)
    return world


def test_a_grapple_costs_one_ep_and_holding_on_another_with_the_first_action():
    world = arena("@k")

    events = say(world, "grapple the knight", 5, 8)

    assert knight_of(world).held_by == ["monster"]
    assert rolled(events, "Hold")[0].working == "d10 8, needs 8 or less (Body +3)"
    assert (world.hero.stats["ep"], world.hero.stats["actions"]) == (3, 1)


def test_a_failed_hold_frees_the_target_and_ends_the_turn():
    world = arena("@k", awake=True, knight={"stats": {"body": 5}})
    say(world, "grapple the knight", 5, 9, 6)
    assert not knight_of(world).held_by

    events = say(world, "attack the knight")

    assert [event.who.id for event in rolled(events, "To hit")][:3] == [
        "knight",
        "knight",
        "monster",
    ]


@pytest.mark.parametrize("shell", ["mail", "cart"])
def test_armour_and_vehicles_cannot_be_grappled_until_they_break(shell):
    world = arena("@k", knight={"carries": [shell]})
    assert refusal(world, "grab hold of the knight") == "no_grip"

    say(world, "attack the knight")

    assert "grappled" in deeds(say(world, "grab hold of the knight"))


@pytest.mark.parametrize("reply", ["let go", "drop the knight"])
def test_letting_go_is_free(reply):
    world = arena("@k")
    say(world, "grapple the knight")

    events = say(world, reply)

    assert (knight_of(world).held_by, world.state.round) == ([], 1)
    assert "let_go" in deeds(events)


def test_a_slam_follows_a_grapple_in_one_turn_and_ignores_weapons_and_guard():
    world = arena("@k", me={"carries": ["maul"]}, knight={"perks": {"guard": 2}})

    events = say(world, "suplex the knight", 5, then=10)

    assert (damage(events), rolled(events, "To hit")) == ([3], [])


def test_a_digger_comes_up_before_it_takes_hold():
    world = arena("@k")
    say(world, "dig")

    assert deeds(say(world, "slam the knight"))[:3] == ["unearthed", "grappled", "slammed"]


def test_a_grappler_can_rest_for_one_ep():
    world = arena("@k")
    say(world, "grapple the knight")

    say(world, "catch your breath")

    assert world.hero.stats["ep"] == 5 - 1 - 1 + 1 - 1


@pytest.mark.parametrize(("size", "spaces"), [(1, 6), (2, 5), (4, 3)])
def test_a_throw_goes_body_and_the_size_difference_in_spaces(size, spaces):
    world = arena("@k........", knight={"size": size})

    say(world, "throw the knight to the east")

    assert knight_of(world).pos == (1 + spaces, 1)


def test_one_who_is_thrown_off_a_cliff_takes_size_times_the_drop():
    world = arena(".....@k......", "5555555000000")

    assert damage(say(world, "throw the knight")) == [2 * 5]


@pytest.mark.parametrize(("props", "survives"), [([], False), (["flying"], True)])
def test_empty_air_kills_whoever_is_thrown_into_it_and_cannot_fly(props, survives):
    world = arena("@k;;;;;.", knight={"props": props})
    knight = knight_of(world)

    say(world, "throw the knight to the east")

    assert knight.exists == survives


def test_a_throw_at_someone_hurts_both_by_the_spaces_left():
    assert damage(say(arena("@k.p"), "throw the knight at the page")) == [3, 3]


def test_strain_equal_to_level_incapacitates():
    world = arena("@k", me={"perks": {"subdual": 1}})

    events = say(world, "pin the knight", 3, 1, 6, 3, 1, 4, 3, 1, 5, 3, 1, 4)

    assert rolled(events, "Subdue")[0].working == "d10 1 + 6 vs d10 6 + 2"
    assert [key for key in deeds(events) if key in ("strained", "deadlock", "subdued")] == [
        "strained", "strained", "deadlock", "subdued",
    ]  # fmt: skip
    assert (world.hero.stats["strain"], "beaten" in knight_of(world).conditions) == (1, True)


@pytest.mark.parametrize(("face", "free"), [(7, True), (8, False)])
def test_a_struggle_is_body_against_body_and_size_for_one_ep(face, free):
    world = held(knight={"size": 3})

    say(world, "struggle", face)

    assert (not world.hero.held_by, world.hero.stats["ep"]) == (free, 4)


def test_thrashing_is_unarmed_and_can_be_critical():
    world = held(me={"carries": ["maul"]})

    assert damage(say(world, "thrash", 1, 3)) == [3, 3]
    assert world.hero.stats["ep"] == 3


def test_one_who_is_held_has_one_action():
    world = held()

    say(world, "thrash, then subdue the knight")

    assert world.state.round == 2


def test_a_subdued_monster_is_robbed_and_lives():
    world = held(me={"stats": {"level": 1, "ep": 0}})
    monster = world.hero

    events = say(world, "break free", 1, 10)

    assert {"subdued", "robbed"} <= set(deeds(events))
    assert (world.hero is monster, monster.stats["strain"], monster.held_by) == (True, 0, [])


@pytest.mark.parametrize(("grip", "deed"), [("slam", "slammed"), ("throw", "hurled")])
def test_a_wrestling_hero_grapples_and_follows_up(grip, deed):
    world = arena("....@k", knight={"behaviour": "wrestler", "grip": grip}, awake=True)

    assert {"grappled", deed} <= set(deeds(say(world, "wait")))


def test_a_hero_must_roll_to_hold_and_the_dropped_have_a_full_turn():
    world = held(awake=True)

    say(world, "wait", 10)
    say(world, "wait, then wait", then=10)

    assert (world.hero.held_by, world.state.round) == ([], 2)
