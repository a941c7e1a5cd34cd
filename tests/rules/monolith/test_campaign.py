import pytest

from tests.rules.monolith.lab import edict, room, say, shipped
from toader_service.engine.generation.drawing import rows_of
from toader_service.engine.loop import rounds
from toader_service.rules.monolith.models import ABILITIES

PIECES = [(place.id, name) for place in shipped().places.values() for name in place.set_pieces]


def test_every_room_has_a_floor_of_8_by_8():
    for place in shipped().places.values():
        floor = [row.replace("#", "") for row in rows_of(place.map)]
        assert [len(row) for row in floor if row] == [8] * 8, place.id


def test_it_has_foes_and_set_pieces_enough_and_calls_on_every_ability():
    campaign = shipped()
    pieces = campaign.set_pieces.values()
    assert sum(kind.side == "foe" for kind in campaign.kinds.values()) >= 8
    assert len(PIECES) >= 6
    assert all(len(piece.solutions) >= 3 for piece in pieces)
    asked = {way.check.talent for piece in pieces for way in piece.solutions if way.check}
    assert asked >= set(ABILITIES)


@pytest.mark.parametrize(("place", "piece"), PIECES)
def test_every_hint_solves_its_set_piece(place, piece):
    goal = next(goal for goal in shipped().goals if goal.until == f"solved:{piece}")
    hints = [way.hint for way in shipped().set_pieces[piece].solutions if way.hint]
    for hint in dict.fromkeys([*hints, *goal.hints]):
        world = room(hp=99, max_hp=99, spe=1, tri=5)
        edict(world, "stat", what="atk", amount=900)
        edict(world, "travel", what=place)
        edict(world, "remove", on="foe")
        world.state.flags.add("defeated:director")
        rounds.settle(world)
        say(world, hint, then=3)
        assert f"solved:{piece}" in world.state.flags, hint


@pytest.mark.parametrize(
    ("place", "piece", "reply"),
    [
        ("reception", "induction", "check in"),
        ("canteen", "lunch", "ask the soup how it feels"),
        ("canteen", "lunch", "add some salt to the soup"),
        ("server_room", "ticket", "turn it off and on again"),
        ("archive", "feedback", "make a suggestion"),
    ],
)
def test_what_an_introduction_invites_is_a_solution(place, piece, reply):
    world = room(hp=99, max_hp=99)
    edict(world, "travel", what=place)
    edict(world, "remove", on="foe")
    say(world, reply, then=3)
    assert f"solved:{piece}" in world.state.flags


def test_two_deaths_end_the_run():
    world = room()
    edict(world, "damage", on="hero", amount=10)
    assert world.state.ending is None
    assert any(thing.kind.id == "wet_floor_sign" for thing in world.here)
    edict(world, "damage", on="hero", amount=10)
    assert world.state.ending == "hiring_freeze"
