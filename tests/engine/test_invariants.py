"""What holds whatever the crowd asks for."""

from functools import cache

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.engine.monkey import assert_sound, random_plan
from toader_service.campaigns import games, loader
from toader_service.engine import turn
from toader_service.engine.actions import dispatch
from toader_service.engine.actors import knowledge
from toader_service.engine.content.script import Effect
from toader_service.engine.dice import Stream
from toader_service.engine.events import Moved
from toader_service.engine.plan import Plan, Step
from toader_service.engine.saving import snapshot

campaign = cache(loader.load_campaign)
quick = settings(
    derandomize=True, max_examples=8, deadline=None, database=None, phases=[Phase.generate]
)


def somewhere(name, seed):
    world = games.opening_world(campaign(name), seed)
    destination = Stream(seed).pick(list(world.campaign.places))
    turn.play(world, Plan(edicts=(Effect(do="travel", what=destination),)))
    return world


@pytest.mark.parametrize("name", loader.shipped())
@quick
@given(seed=st.integers(0, 10**6))
def test_the_world_stays_sound_and_a_game_saved_every_turn_plays_the_same(name, seed):
    world, twin, rng = somewhere(name, seed), somewhere(name, seed), Stream("plans", seed)
    for _ in range(20):
        plan = random_plan(world, rng)
        turn.play(world, plan)
        assert_sound(world)
        turn.play(twin, snapshot.load_plan(snapshot.dump_plan(plan)))
        twin = games.load_world(world.campaign, snapshot.dump(twin.state))
        assert snapshot.checksum(twin.state) == snapshot.checksum(world.state)
        assert knowledge.in_view(twin) == knowledge.in_view(world)
    assert twin.state == world.state


@pytest.mark.parametrize("name", loader.shipped())
@quick
@given(seed=st.integers(0, 10**6))
def test_trying_a_step_changes_nothing(name, seed):
    world, rng = somewhere(name, seed), Stream("plans", seed)
    before = snapshot.dump(world.state)
    for _ in range(40):
        for step in random_plan(world, rng).steps:
            dispatch.vet(world, step)
    turn.has_work(world)
    assert snapshot.dump(world.state) == before


def test_every_verb_on_every_thing_shows_a_result_or_says_why_not():
    opening = games.opening_world(campaign("antechamber"))
    saved = snapshot.dump(opening.state)
    things = [opening.hero, *knowledge.in_view(opening), *knowledge.carried(opening)]
    silent = []
    for verb in opening.verbs:
        for target in [None, *{thing.kind.id: thing.id for thing in things}.values()]:
            world = games.load_world(opening.campaign, saved)
            events = turn.play(world, Plan((Step(verb, target, word=verb),)))
            if all(isinstance(event, Moved) for event in events):
                silent.append((verb, target))
    assert silent == []


def test_a_game_is_refused_with_the_reason_when_its_campaign_has_lost_a_kind():
    whole = campaign("antechamber")
    saved = snapshot.dump(games.opening_world(whole).state)
    kinds = {name: kind for name, kind in whole.kinds.items() if name != "kobold"}
    with pytest.raises(snapshot.SnapshotError, match="no longer has the kind 'kobold'"):
        snapshot.load(saved, whole.model_copy(update={"kinds": kinds}))


@pytest.mark.parametrize(
    ("data", "cure"),
    [
        (b"", "backup"),
        (b"[]", "backup"),
        (b'{"format":1,"state":7}', "backup"),
        (b'{"format":99,"state":{}}', "upgrade"),
    ],
)
def test_a_damaged_or_newer_save_is_refused_with_the_cure(data, cure):
    with pytest.raises(snapshot.SnapshotError, match=cure):
        snapshot.load(data, campaign("antechamber"))


def test_narration_does_not_change_the_checksum():
    world = games.opening_world(campaign("antechamber"))
    before = snapshot.checksum(world.state)
    world.state.told["a line"] = 1
    assert snapshot.checksum(world.state) == before
    world.hero.money += 1
    assert snapshot.checksum(world.state) != before
