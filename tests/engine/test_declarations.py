"""The verb on the architecture page, as a rule system would supply it."""

import re
from pathlib import Path

import pytest

from tests.engine.scenes import foe, of_type, scene
from toader_service.campaigns import games, loader
from toader_service.crowd.reader import Reader
from toader_service.engine import turn
from toader_service.engine.actions import dispatch
from toader_service.engine.declaration import verb
from toader_service.engine.events import Hurt
from toader_service.engine.plan import Plan, Step
from toader_service.engine.saving import snapshot

PAGE = (Path(__file__).parents[2] / "docs/architecture.md").read_text("utf-8")


def with_pinch(world):
    example = {}
    exec(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1], example)
    world = games.load_world(world.campaign, snapshot.dump(world.state))
    world.rules.verbs = {**world.rules.verbs, "pinch": example["pinch"]}
    return world


def opening(name):
    return with_pinch(games.opening_world(loader.load_campaign(name)))


@pytest.mark.parametrize("text", ["pinch the ogre", "always pinch"])
def test_it_is_read_and_played_as_a_command_or_an_order(text):
    kinds = {"ogre": foe(behaviour="rooted")}
    world = with_pinch(scene("######\n#@..o#\n######", {"o": "ogre"}, kinds))
    reading = Reader(world, use_model=False).read(text)
    events = turn.play(world, Plan(reading.steps, reading.standing))
    assert any(hurt.amount == 1 and hurt.source is world.hero for hurt in of_type(events, Hurt))


def test_its_declaration_keeps_it_from_children_and_from_the_party():
    assert dispatch.vet(opening("overdue"), Step("pinch", "wilf")).reason == "untouchable"
    assert Reader(opening("antechamber"), use_model=False).read("pinch the fox").kind == "grief"


def test_a_misspelt_quality_is_refused():
    with pytest.raises(ValueError, match="cannot be 'violnet'"):
        verb("violnet")
