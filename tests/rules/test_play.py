"""The rules in whole posts, with everyone acting."""

import pytest

from tests.engine.scenes import Loaded, deeds, do, of_type
from tests.rules.table import Table
from toader_service.engine.actions import dispatch
from toader_service.engine.dice import Stream
from toader_service.engine.events import Attacked, Levelled
from toader_service.engine.plan import Step
from toader_service.engine.saving import snapshot

ARENA = "@f...s.\n..k..sO\n.......\nm.w...."
STEPS = [
    Step("attack"),
    Step("cast"),
    Step("cast", topic="mend"),
    Step("grapple"),
    Step("grapple", topic="escape"),
    Step("grapple", topic="release"),
    Step("throw", "kobold"),
    Step("heal"),
    Step("rest"),
    Step("rest", topic="long"),
    Step("sell", topic="soup"),
    Step("wait"),
]


def test_the_party_strikes_before_its_foes():
    table = Table("@Of")
    table["ogre"].alert = True
    events = do(table.world, "attack ogre", dice=Loaded(then=2))
    assert [hit.attacker.id for hit in of_type(events, Attacked)][:3] == ["hero", "fox", "ogre"]


def test_the_surprised_lose_exactly_one_round():
    table = Table("@O").load(20)
    table["ogre"].alert = True
    table.rules.ambushed(table.world, [table.hero])
    # An ambush is sprung during a round, whose end has come before the crowd's next command.
    table.hero.conditions["surprised"] -= 1
    events = do(table.world, "attack ogre", dice=Loaded(then=2))
    assert [hit.attacker.id for hit in of_type(events, Attacked)][:3] == ["ogre", "hero", "ogre"]


def test_walking_off_while_grappled_is_an_attempt_to_break_free():
    table = Table("..@O").load(5, 15)
    table.do("grapple", actor=table["ogre"], target="hero")
    events = do(table.world, Step("move", direction="west"), dice=Loaded(1, 1, 20, 1, then=2))
    assert "broke_free" in deeds(events)


def test_a_victory_brings_a_level_and_the_vote_brings_a_talent():
    table = Table("@s", skeleton={"challenge": "minor", "stats": {"hp": 4}})
    events = do(table.world, "attack skeleton", dice=Loaded(then=12))
    assert [event.level for event in of_type(events, Levelled)] == [2]
    (chosen,) = table.world.state.choices[0].options[2].words
    do(table.world, vote=2)
    assert table.hero.talents == {chosen: 2}


@pytest.mark.parametrize("seed", range(12))
def test_a_brawl_keeps_every_statistic_in_bounds_and_vetting_changes_nothing(seed):
    table = Table(
        ARENA,
        hero={"spells": ["zap", "mend"], "talents": {"soup": 2}},
        skeleton={"behaviour": "wrestler", "challenge": "minor"},
        ogre={"behaviour": "caster", "spells": ["zap"], "tough": True},
    )
    world, crowd = table.world, Stream("crowd", seed)
    world.state.seed = seed
    for _ in range(30):
        step, before = crowd.pick(STEPS), snapshot.checksum(world.state)
        dispatch.vet(world, step)
        assert snapshot.checksum(world.state) == before
        do(world, step, vote=0)
        assert "down" not in world.lead.conditions
        for who in world.creatures:
            assert all(0 <= who.stats[s] <= who.stats[f"max_{s}"] for s in ("hp", "mp", "wil"))
            assert bool(who.held_by) == ("grappled" in who.conditions)
