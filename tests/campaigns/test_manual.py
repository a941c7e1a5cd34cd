import re
from pathlib import Path
from typing import get_args

import pytest

from renderer.scene import FLOOR_STYLES, WALL_STYLES
from tests.campaigns.folders import write
from toader_service.campaigns import merging, references, templates, vocabulary
from toader_service.campaigns.games import opening_world
from toader_service.campaigns.review import review
from toader_service.engine.content import campaign, kinds, places, script, voices
from toader_service.engine.plan import Plan, Step
from toader_service.engine.scripts.effects import EFFECTS
from toader_service.engine.sorts import CLASSES
from toader_service.engine.terrain import TERRAIN
from toader_service.engine.turn import play
from toader_service.rules.toader.models import KindKeys, SpellKeys

PAGE = (Path(__file__).parents[2] / "docs" / "campaigns.md").read_text(encoding="utf-8")
QUOTED = set(re.findall(r"`([^`\n]+)`", PAGE))
# `[places.ID]` and `visited:PLACE` document `places` and `visited`.
DOCUMENTED = QUOTED | {re.split(r"[.:]", text.strip("[]"))[0] for text in QUOTED}
MODELS = [
    model
    for module in (campaign, kinds, places, script, voices)
    for model in vars(module).values()
    if isinstance(model, type) and issubclass(model, script.Data)
]


@pytest.fixture
def example(tmp_path):
    return review(write(tmp_path, re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1]))


def test_the_worked_example_is_clean_and_can_be_won(example):
    world = opening_world(example.campaign)
    play(world, Plan((Step("take", "oar"), Step("give", "oar", "ferryman"))))

    assert example.problems == []
    assert world.state.ending == "across"


def test_every_key_is_on_the_page():
    keys = {key for model in (*MODELS, KindKeys, SpellKeys) for key in model.model_fields}

    assert {*keys, *merging.TOP_KEYS, "like"} - DOCUMENTED == {"role"}  # The loader fills it in.


def test_every_name_that_an_author_can_use_is_on_the_page(example):
    world = opening_world(example.campaign)
    names = [
        *(kinds.PROPERTIES, script.HAPPENINGS, EFFECTS, world.rules.effects, world.verbs),
        *(get_args(kinds.Behaviour), get_args(script.Approach), kinds.standard_conditions()),
        *(CLASSES, TERRAIN, WALL_STYLES, FLOOR_STYLES, vocabulary.AUTOMATIC_FLAGS),
        *(references.LINES, voices.OCCASIONS, references.SUBJECTS, templates.ROLES),
        {re.sub("|".join(templates.ROLES), "actor", form) for form in templates.PLACEHOLDERS},
    ]

    assert {name for group in names for name in group} - DOCUMENTED == set()
