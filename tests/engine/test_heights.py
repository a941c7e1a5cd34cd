import pytest

from tests.engine.scenes import Loaded, do, effect, fixture, foe, item, refusals, scene
from toader_service.engine.actors import knowledge
from toader_service.engine.events import Hurt
from toader_service.engine.plan import Step
from toader_service.engine.space import walking
from toader_service.engine.terrain import Gait
from toader_service.narration.frame.alt_text import alt_text
from toader_service.narration.frame.scene import build_scene

KINDS = {
    "cup": item(),
    "crown": item("quest"),
    "ladder": fixture("climbable"),
    "gate": fixture("door", "locked"),
    "ogre": foe(props=["asleep"], stats={"hp": 20}),
}
LEGEND = {"c": "cup", "k": "crown", "L": "ladder", "G": "gate", "o": "ogre"}


def strip(row, heights="", gait=None):
    wall = "#" * (len(row) + 2)
    raised = f"{wall}\n#{heights}#\n{wall}" if heights else ""
    world = scene(f"{wall}\n#{row}#\n{wall}", LEGEND, KINDS, here={"heights": raised})
    if gait:
        world.rules.gait = lambda world, who: gait if who is world.hero else Gait()
    return world


@pytest.mark.parametrize(
    ("row", "heights", "gait", "fetched"),
    [
        ("@...c", "01234", None, True),
        ("@...c", "00222", None, False),
        ("@...c", "22000", None, False),
        ("@...c", "00003", None, False),
        ("@...c", "00222", Gait(stride=2), True),
        ("@L..c", "00777", None, True),
        ("@L..c", "00777", Gait(climbs=False), False),
        ("@...c", "00999", Gait(flies=True), True),
        ("@;;.c", "", None, False),
        ("@;;.c", "", Gait(flies=True), True),
        ("@;;.c", "", Gait(digs=True), False),
        ("@||.c", "", Gait(flies=True, digs=True), False),
    ],
)
def test_a_path_goes_only_where_the_gait_can(row, heights, gait, fetched):
    world = strip(row, heights, gait)

    events = do(world, "take cup")

    assert (world.state.things["cup"].holder == world.hero.id) == fetched
    assert refusals(events) == ([] if fetched else ["no_way"])


def test_a_digger_goes_under_a_locked_gate_and_leaves_it_shut():
    world = strip("@.G..", gait=Gait(digs=True))

    do(world, Step("move", direction="east", amount=4))

    assert world.hero.pos == (5, 1)
    assert "open" not in world.state.things["gate"].props


@pytest.mark.parametrize(("limit", "ends_at"), [(2, 2), (3, 4)])
def test_one_who_passes_through_others_cannot_stop_on_them(limit, ends_at):
    world = strip("@.o...", gait=Gait(passes=True))
    world.state.things["ogre"].alert = True

    walking.approach(world, world.hero, (6, 1), within=0, limit=limit)

    assert (world.hero.pos, world.state.things["ogre"].pos) == ((ends_at, 1), (3, 1))


def test_a_climb_uses_a_space_of_the_move_for_each_of_its_height():
    world = strip("@L......", "00333333")

    assert walking.approach(world, world.hero, (8, 1)) == 3  # 1 + 3 + 1 of a speed of 5


def test_ground_beyond_a_cliff_is_not_left_to_explore():
    row = "@" + "." * 19

    assert knowledge.unexplored(strip(row, "0" * 20))
    assert not knowledge.unexplored(strip(row, "00" + "5" * 18))


def test_whoever_is_pushed_off_a_ledge_is_hurt_by_the_drop():
    world = strip("@o....", "440000")

    events = do(world, edicts=(effect("push", on="ogre"),), dice=Loaded(then=1))

    assert [(e.element, e.amount) for e in events if isinstance(e, Hurt)] == [("fall", 4)]


def test_nobody_is_pushed_up_a_cliff():
    world = strip("@o....", "004444")

    do(world, edicts=(effect("push", on="ogre"),))

    assert world.state.things["ogre"].pos == (2, 1)


@pytest.mark.parametrize(("mark", "survives"), [("o", False), ("c", False), ("k", True)])
def test_empty_air_takes_all_but_what_a_quest_needs(mark, survives):
    world = strip(f"@{mark};;;")
    thing = world.state.things[LEGEND[mark]]

    do(world, edicts=(effect("push", on=thing.id),))

    assert thing.exists == survives
    assert not any(world.board.is_air(left.pos) for left in world.here)


def test_heights_line_up_with_a_map_that_is_given_a_border():
    world = scene("@..\n...", here={"heights": "003\n000"})

    assert [world.board.height_at((x, 1)) for x in range(5)] == [0, 0, 0, 3, 0]


def test_the_picture_and_its_alt_text_tell_of_height_and_air():
    world = strip(";@.c", "0224")
    cells, text = build_scene(world, [], 1).cells, alt_text(world)

    assert (cells[1, 1].terrain, cells[4, 1].height) == ("air", 4)
    assert all(words in text for words in ("at height 2", "2 higher", "Empty air: nearest"))
