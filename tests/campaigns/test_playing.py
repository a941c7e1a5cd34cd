"""The tutorial and the starter campaign, played with real dice."""

import pytest

from toader_service.campaigns import starter
from toader_service.campaigns.games import load_world, opening_world
from toader_service.campaigns.loader import load_campaign
from toader_service.crowd.reader import Reader
from toader_service.engine.actors import knowledge
from toader_service.engine.dice import Stream
from toader_service.engine.plan import Plan, Step
from toader_service.engine.saving import snapshot
from toader_service.engine.scripts import reactions
from toader_service.engine.scripts.goals import open_goals
from toader_service.engine.turn import play

ROOM = {"skeleton", "kobold", "merchant", "chest", "bones", "potion", "mushroom", "corridor", "fox"}


@pytest.fixture(scope="module")
def antechamber():
    return load_campaign("antechamber")


def pursue(world, step, flag):
    """Gives the step until the flag is set, fighting and exploring on the way."""
    for _ in range(40):
        if flag in world.state.flags:
            return
        known = [world.state.things.get(name) for name in (step.target, step.other) if name]
        if knowledge.threats(world):
            play(world, Plan((Step("attack"),)))
        elif all(thing and thing.seen for thing in known):
            play(world, Plan((step,)))
        else:
            play(world, Plan((Step("explore"),)))
    pytest.fail(f"{step} never set {flag}")


def test_the_opening_room_is_the_same_for_every_seed_and_all_in_view(antechamber):
    worlds = [opening_world(antechamber, seed) for seed in range(5)]
    rooms = [{t.id: t.pos for t in world.here if world.sees(t)} for world in worlds]

    assert all(room == rooms[0] for room in rooms)
    assert rooms[0].keys() >= ROOM
    for world in worlds:
        things = world.state.things
        held = {
            name: (things[name].holder, things[name].slot) for name in ("shoes", "key", "sword")
        }
        assert held == {
            "shoes": ("skeleton", "feet"),
            "key": ("skeleton", "hands"),
            "sword": (world.hero.id, "hands"),
        }
        assert things["fox"] in world.party()
        assert knowledge.exit_towards(world, "north") is things["corridor"]


def test_a_saved_opening_loads_equal(antechamber):
    world = opening_world(antechamber, 3)

    assert load_world(antechamber, snapshot.dump(world.state)).state == world.state


@pytest.mark.parametrize(
    "step",
    [Step("improvise", "skeleton", word="race"), Step("break", "chest")],
    ids=lambda s: s.verb,
)
def test_opening_the_chest_meets_the_first_goal(antechamber, step):
    world = opening_world(antechamber)
    pursue(world, step, "moving_on")

    assert world.sees(world.state.things["purse"])
    assert open_goals(world)[0].until == "visited:back_office"


@pytest.mark.parametrize(
    ("steps", "way"),
    [
        ([], Step("attack", "registrar")),
        ([], Step("improvise", "registrar", word="compliment")),
        (
            [
                (Step("improvise", "ghost", word="queue behind"), "got:form"),
                (Step("improvise", "goose", word="honk at"), "got:stamp"),
                (Step("improvise", "form", word="stamp"), "got:stamped_form"),
            ],
            Step("give", "stamped_form", "registrar"),
        ),
    ],
    ids=["by_force", "by_charm", "by_the_book"],
)
def test_the_tutorial_can_be_won_in_three_ways(antechamber, steps, way, request):
    world = opening_world(antechamber, 1)
    pursue(world, Step("move", "corridor"), "visited:back_office")
    for step, flag in steps:
        pursue(world, step, flag)
    pursue(world, way, request.node.callspec.id)

    assert world.state.ending == "seen"


@pytest.mark.parametrize("seed", range(4))
def test_a_crowd_that_only_copies_the_hints_is_understood_and_wins(antechamber, seed):
    world, whim = opening_world(antechamber, seed), Stream(seed)
    while not world.state.ending and world.state.turn < 150:
        hints = [*reactions.hints(world), *(h for goal in open_goals(world) for h in goal.hints)]
        reader = Reader(world, use_model=False)
        assert [hint for hint in hints if reader.read(hint).kind in ("chatter", "grief")] == []
        reading = reader.read("attack" if knowledge.threats(world) else whim.pick(hints))
        play(world, Plan(reading.steps, reading.standing))

    assert world.state.ending == "seen"


def test_a_new_campaign_can_be_won(tmp_path):
    world = opening_world(load_campaign(starter.create(tmp_path)))
    pursue(world, Step("move", "stairs_down"), "visited:cellar")
    pursue(world, Step("give", world.state.things["cheese#2"].id, "trombonist"), "solved:rehearsal")

    assert world.state.ending == "quiet"
