import pytest

from tests.engine.scenes import of_type
from tests.rules.weavers.loom import Loom, on_every_host
from toader_service.engine import edges, fate, harm
from toader_service.engine.action import Act
from toader_service.engine.actions import dispatch
from toader_service.engine.content.script import Check
from toader_service.engine.events import Attacked
from toader_service.engine.loop import rounds
from toader_service.engine.physics import conditions
from toader_service.engine.plan import Plan, Ruling, Step
from toader_service.engine.space import places
from toader_service.rules.weavers.models import tables
from toader_service.rules.weavers.weaving import repertoire

COSTS = {
    2: "spare_yarn needles_eye second_stitch lucky_button snag darning",
    3: "shears thimble stitch_in_time seven_leagues pincushion",
    4: "unpick hatpin running_stitch",
    "2d6": "ever_after wishbone",
}
FORCE = Check(approach="force")


def weave(loom, power, who=None, target=None):
    """Only the power: no round is played, and the blow that may follow it is not waited for."""
    step = Step("weave", target and target.id, topic=power)
    return list(dispatch.prepare(Act(loom.world, who or loom.hero, step)))


def ready(host, power):
    loom = Loom(host, power)
    repertoire.make_ready(loom.hero, power)
    return loom, loom.add("imp"), loom.wounds()


def test_the_costs_follow_the_sheet():
    expected = {power: cost for cost, powers in COSTS.items() for power in powers.split()}
    assert {power: entry.peel for power, entry in tables().powers.items()} == expected


@on_every_host
def test_every_power_is_understood_in_english(host):
    loom = Loom(host, *tables().powers)
    loom.add("imp")
    for power, entry in tables().powers.items():
        for text in (f"use {entry.name}", f"weave {entry.name.lower()} on the imp!"):
            (step,) = loom.read(text).steps
            assert (step.verb, step.topic) == ("weave", power), text
        assert step.target == "imp"


@pytest.mark.parametrize(
    ("reply", "power"),
    [
        ("snip the imp with the shears", "shears"),
        ("pin the imp with your hatpin", "hatpin"),
        ("use the power of Snag on the imp", "snag"),
    ],
)
def test_a_power_can_be_named_as_a_tool(reply, power):
    loom = Loom("toader", power)
    loom.add("imp")
    (step,) = loom.read(reply).steps
    assert (step.verb, step.topic, step.target) == ("weave", power, "imp")


@on_every_host
class TestPowers:
    def test_using_one_adds_its_peel_and_one_not_known_is_refused(self, host):
        loom = Loom(host, "thimble")
        assert loom.read("use Snag").refusal.reason == "unknown_power"
        assert (loom.reply("use Thimble").peel, loom.sheet["Ready"]) == (3, "Thimble")
        assert loom.read("use Thimble").refusal.reason == "power_ready"

    def test_needles_eye_reveals_a_hidden_foe(self, host):
        loom = Loom(host, "needles_eye")
        lurker = loom.add("lurker", (9, 1))
        assert not loom.world.sees(lurker)
        assert loom.reply("use needles eye").world.sees(lurker)

    def test_lucky_button_rerolls_one_failure_a_step_easier(self, host):
        loom, *_ = ready(host, "lucky_button")
        asked, cat = loom.checks([False, True, False]), loom.add("cat")
        assert [loom.rules.check(loom.world, cat, FORCE) for _ in range(2)] == [True, False]
        assert [edge for *_, edge in asked] == [0, 1, 0]

    def test_lucky_button_rerolls_a_miss(self, host):
        (loom, imp, _), seen = ready(host, "lucky_button"), []
        loom.rules.host.attack = lambda world, who, *_: seen.append(
            edges.edge(world, who, "attack")
        )
        loom.rules.attack(loom.world, loom.hero, imp, None)
        assert seen == [0, 1]

    def test_snag_rerolls_a_foes_success_a_step_harder(self, host):
        loom, imp, _ = ready(host, "snag")
        asked = loom.checks([True, False])
        assert not loom.rules.check(loom.world, imp, FORCE)
        assert [edge for *_, edge in asked] == [0, -1]

    def test_snag_rerolls_a_foes_hit(self, host):
        loom, imp, dealt = ready(host, "snag")
        for _ in range(30):
            if "snagged" not in loom.deeds:
                loom.world.events.clear()
                loom.rules.attack(loom.world, imp, loom.hero, None)
        first, *again = of_type(loom.world.events, Attacked)
        assert first.hit
        assert len(dealt) == sum(blow.hit for blow in again) <= len(again) > 0

    def test_darning_refills_and_clears_ailments(self, host):
        loom = Loom(host, "darning").effect("omen", "dazed").effect("damage", amount=9)
        loom.effect("omen", "mp")
        assert loom.health() < 1
        assert (loom.reply("use Darning").health(), "dazed" in loom.hero.conditions) == (1, False)
        gauges = loom.rules.sheet(loom.world, loom.hero).gauges
        assert all(gauge.value == gauge.most for gauge in gauges if gauge.label in ("MP", "EP"))

    def test_shears_triple_one_blow(self, host):
        loom, imp, dealt = ready(host, "shears")
        for _ in range(2):
            harm.hurt(loom.world, imp, 2, "blunt", loom.hero)
        assert dealt == [("imp", 6), ("imp", 2)]

    def test_shears_come_with_a_blow(self, host):
        loom = Loom(host, "shears")
        loom.add("imp")
        blows = of_type(loom.reply("use Shears on the imp").world.events, Attacked)
        assert any(blow.attacker.id == "weaver" for blow in blows)

    def test_thimble_cancels_one_blow(self, host):
        loom, imp, dealt = ready(host, "thimble")
        for amount in (2, 1):
            harm.hurt(loom.world, loom.hero, amount, "blunt", imp)
        assert dealt == [("weaver", 1)]

    def test_a_stitch_in_time_strikes_before_any_effort_is_spent(self, host):
        loom = Loom(host, "stitch_in_time")
        loom.add("imp")
        next(dispatch.prepare(Act(loom.world, loom.hero, Step("weave", topic="stitch_in_time"))))
        assert len(of_type(loom.world.events, Attacked)) >= 2

    def test_seven_leagues_go_to_a_thing_or_to_safety(self, host):
        loom = Loom(host, "seven_leagues")
        assert loom.reply("use Seven Leagues to the door").hero.pos == loom["door"].pos
        loom.hero.stats["peel"] = 0
        places.enter(loom.world, "lair", [loom.hero])
        assert loom.reply("use Seven Leagues").state.place == "green"

    def test_pincushion_takes_an_attack_alone(self, host):
        loom, imp, dealt = ready(host, "pincushion")
        for cat in (loom.add("cat"), loom.add("cat")):
            harm.hurt(loom.world, cat, 2, "blunt", imp)
        assert dealt == [("weaver", 2)]

    def test_unpick_cancels_a_power_that_is_ready_or_the_next(self, host):
        loom = Loom(host, "unpick")
        wolf = loom.add("wolf")
        weave(loom, "thimble", wolf)
        assert repertoire.readied(wolf) == ["thimble"]
        weave(loom, "unpick")
        assert not repertoire.readied(wolf)
        weave(loom, "unpick")
        weave(loom, "thimble", wolf)
        assert (repertoire.readied(wolf), loom.sheet["Foes' powers"]) == ([], "2")

    def test_hatpin_costs_a_foe_one_turn(self, host):
        loom = Loom(host, "hatpin")
        imp = loom.add("imp")
        assert not conditions.can_act(loom.reply("use Hatpin on the imp").world, imp)
        conditions.wear_off(loom.world, imp)
        assert conditions.can_act(loom.world, imp)

    def test_a_running_stitch_spreads_one_blow(self, host):
        loom, imp, dealt = ready(host, "running_stitch")
        loom.add("imp", (8, 1))
        harm.hurt(loom.world, imp, 2, "blunt", loom.hero)
        assert dealt == [("imp", 2), ("imp#2", 2)]

    @pytest.mark.parametrize("how", ["dead", "down"])
    def test_ever_after_undoes_one_death_in_a_chapter(self, host, how):
        loom = Loom(host, "ever_after").load(2, 3)
        hero = loom.hero
        loom.effect("damage", amount=9).load(2, 3)
        if how == "down":
            fate.fall(loom.world, hero, "down")
            rounds.settle(loom.world)
        else:
            loom.checks(False)
            loom.effect("suffer", "loss")
        assert (loom.post().hero, loom.health(), loom.peel, loom.state.graves) == (hero, 1, 5, [])
        loom.checks(False)
        assert loom.effect("suffer", "loss").post().hero is not hero

    def test_a_wish_is_voted_for_or_ruled_on(self, host):
        loom = Loom(host, "wishbone").reply("make a wish", 1, 1)
        before = loom.hero.money
        assert loom.vote("riches", then=3).hero.money == before + 30
        loom.post(Plan((Step("weave", topic="wishbone"),), ruling=Ruling(text="A pony.")), 1, 1)
        assert "A pony." in [getattr(event, "text", "") for event in loom.world.events]

    def test_a_foe_uses_its_powers_unasked_and_pays_nothing(self, host):
        loom = Loom(host)
        wolf = loom.add("wolf")
        wolf.alert = True
        assert Step("weave", "weaver", topic="thimble") in [
            loom.rules.impulse(loom.world, wolf) for _ in range(30)
        ]
        weave(loom, "thimble", wolf)
        assert ("peel" in wolf.stats, loom.peel) == (False, 0)


@on_every_host
def test_ever_after_undoes_a_killing_blow(host):
    loom = Loom(host, "ever_after")
    hero = loom.hero
    rounds.settle(loom.load(then=1).effect("damage", amount=500).world)
    if "last_action" in loom.deeds:  # Monopole allows the dying one more.
        loom.reply("wait", then=1)
    assert ("returned_from_death" in loom.deeds, loom.deaths) == (True, [])
    assert (loom.hero, loom.health(), loom.state.graves) == (hero, 1, [])
    assert conditions.can_act(loom.world, hero)
    if host == "toader":
        assert hero.stats["str"] == hero.stats["max_str"]


@pytest.mark.parametrize(
    ("power", "replies"),
    [
        ("spare_yarn", ["use Spare Yarn", "cast tie on the baker"]),
        ("second_stitch", ["cast tie on the baker", "use Second Stitch"]),
    ],
)
@pytest.mark.parametrize(("host", "pool"), [("toader", "mp"), ("monbuilder", "ep")])
def test_a_spells_cost_is_given_back_once(host, pool, power, replies):
    loom = Loom(host, power)
    loom.hero.spells = ["tie"]
    loom.hero.stats.update({pool: 5, f"max_{pool}": 5})
    for text in replies:
        loom.reply(text, 1)
    assert ("spell_refunded" in loom.deeds, loom.hero.stats[pool]) == (True, 5)
    loom.reply("wait")
    assert "spell_refunded" not in loom.reply("cast tie on the baker", 1).deeds
