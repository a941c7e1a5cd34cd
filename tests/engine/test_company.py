"""Things done with others: favours, work side by side, showing, tossing and first aid."""

import pytest

from tests.engine.scenes import Loaded, creature, deeds, do, item, of_type, refusals
from tests.narration.posts import opening, room, story
from toader_service.engine.actions import dispatch
from toader_service.engine.events import Attacked, Did, Hurt, Requested
from toader_service.engine.plan import Step
from toader_service.engine.space import spawning
from toader_service.narration.phrases.wording import say_steps

YARD = "############\n#@.m...p..b#\n#..........#\n############"
EAT = Step("order", "monk", task=Step("eat", "pie"))


def with_monk(**keys):
    return room(YARD, kinds={"monk": creature(**{"pronoun": "he", "props": ["speaks"], **keys})})


@pytest.mark.parametrize(("mood", "face"), [(1, 20), (0, 1)])
def test_a_stranger_who_is_fond_or_charmed_does_the_task_itself(mood, face):
    world = with_monk(mood=mood)
    events = do(world, EAT, dice=Loaded(then=face))
    assert [e.actor.id for e in of_type(events, Did) if e.key == "ate"] == ["monk"]
    assert world.state.things["monk"].task is None


@pytest.mark.parametrize("keys", [{}, {"side": "foe", "mood": 3, "behaviour": "rooted"}])
def test_a_foe_or_an_unwilling_stranger_declines_by_name(keys):
    world = with_monk(**keys)
    assert "You ask the monk to eat the pie. He " in story(world, EAT, dice=Loaded(then=20))
    assert world.state.things["pie"].holder is None


@pytest.mark.parametrize(
    "task",
    [
        Step("attack", "hero"),
        Step("eat", "hero"),
        Step("give", "hatchet", "hero"),
        Step("give", other="hero", amount=5),
        Step("improvise", "hero", word="wallop", manner="force"),
        Step("eat"),
    ],
)
def test_no_stranger_does_harm_or_gives_away_stock(task):
    world = with_monk(mood=3, shop={"sells": ["hatchet"]})
    (answer,) = of_type(do(world, Step("order", "monk", task=task)), Requested)
    assert not answer.agreed
    assert world.state.things["hatchet"].slot == "stock"


def test_a_child_is_never_asked_to_do_violence_nor_anybody_to_a_child():
    world, _ = opening("overdue")
    adult = next(c for c in world.creatures if c.side == "neutral" and not c.is_untouchable)
    for doer, victim in (("wilf", adult.id), (adult.id, "wilf")):
        order = Step("order", doer, task=Step("attack", victim))
        assert dispatch.vet(world, order).reason == "untouchable"


@pytest.mark.parametrize("order_first", [True, False])
def test_a_task_done_together_runs_beside_the_leads_own(order_first):
    def rounds(together):
        world = with_monk(side="party")
        first, second = Step("order", "monk", task=Step("take", "pie")), Step("take", "bone")
        first, second = (first, second) if order_first else (second, first)
        steps = first, Step(second.verb, second.target, task=second.task, together=together)
        assert (" while you " in say_steps(world, steps)) == together
        do(world, *steps)
        assert [world.state.things[name].holder for name in ("pie", "bone")] == ["monk", "hero"]
        return world.state.round

    assert rounds(together=True) < rounds(together=False)


def test_a_request_names_a_thing_that_it_has_used_up():
    assert "You ask the monk to eat the pie. He agrees." in story(with_monk(mood=1), EAT)


def test_a_stranger_comes_when_called():
    world = room("##########\n#@...m...#\n##########", kinds={"monk": creature(mood=1)})
    assert "to go to you." in story(world, Step("order", "monk", task=Step("move", "hero")))
    assert world.state.things["monk"].pos == (2, 1)


def test_a_thing_that_is_shown_is_kept_unless_the_script_is_for_showing():
    takes = {
        "on": ["give"],
        "using": "pie",
        "text": "Gulp.",
        "effects": [{"do": "take", "what": "pie"}],
    }
    admires = {"on": ["give"], "using": "bone", "text": "A relic."}
    world = with_monk(reactions=[takes, admires], likes=["pie"])
    do(world, "take pie", "take bone")
    assert "Gulp" not in story(world, "show pie monk")
    assert "A relic." in story(world, "show bone monk")
    assert [thing.id for thing in world.contents(world.hero)] == ["pie", "bone"]


@pytest.mark.parametrize(
    ("keys", "deed", "holder"),
    [
        ({"side": "party", "props": []}, "brought_back", "hero"),
        ({"props": []}, "brought_back", "hero"),
        ({"side": "party"}, "caught", "monk"),
        ({}, "tossed_back", "hero"),
        ({"mood": -2}, "let_fall", None),
    ],
)
def test_a_gentle_toss_hurts_nobody_and_breaks_nothing(keys, deed, holder):
    monk = creature(**{"props": ["speaks"], **keys})
    world = room(YARD, kinds={"monk": monk, "pie": item("explosive", "fragile")})
    events = do(world, Step("throw", "pie", "monk", topic="gently"))
    assert deed in deeds(events)
    assert not of_type(events, Attacked) + of_type(events, Hurt)
    assert world.state.things["pie"].holder == holder


@pytest.mark.parametrize(("name", "gun"), [("overdue", "catapult"), ("monolith", "tea_cannon")])
def test_an_attack_with_a_ranged_weapon_shoots_it(name, gun):
    world, _ = opening(name)
    kind = next(k for k in world.campaign.kinds.values() if k.side == "foe")
    victim = spawning.spawn(world, kind.id, world.hero.pos)
    weapon = spawning.spawn(world, gun, holder=world.hero)
    blows = of_type(do(world, Step("attack", victim.id, weapon.id)), Attacked)
    assert {blow.weapon.id for blow in blows if blow.attacker is world.hero} == {weapon.id}
    assert weapon.holder == world.hero.id


@pytest.mark.parametrize("step", ["give pie hero", "use pie hero", "heal hero"])
@pytest.mark.parametrize("holder", ["hero", "monk"])
def test_a_fallen_hero_is_healed_by_whoever_has_the_potion(step, holder):
    potion = item("drinkable", effects=[{"do": "heal", "amount": 4}])
    world = room(YARD, kinds={"monk": creature(side="party"), "pie": potion})
    world.hand(world.state.things["pie"], world.state.things[holder])
    world.hero.stats["hp"], world.hero.conditions["down"] = 0, 0
    assert refusals(do(world, step)) == []
    assert (world.hero.stats["hp"], "pie" in world.state.things) == (4, False)


def test_a_look_at_the_lead_lists_all_that_is_carried():
    names = ["awl", "bell", "cork", "dice", "egg", "fork", "gong", "harp"]
    world = room(YARD, kinds={name: item() for name in names})
    for name in names:
        spawning.spawn(world, name, holder=world.hero)
    text = story(world, "look hero")
    assert (
        "You are carrying an awl, a bell, a cork, a dice, an egg, a fork, a gong and a harp" in text
    )
