"""Ideas: each aim's result, what earns an advantage, and what cannot be farmed."""

import pytest

from tests.engine.scenes import (
    Loaded,
    creature,
    deeds,
    do,
    fixture,
    foe,
    item,
    of_type,
    refusals,
    scene,
)
from toader_service.engine import canon
from toader_service.engine.content.aims import AIMS
from toader_service.engine.events import Judged, Replied, Rolled, Said, Told
from toader_service.engine.plan import Idea, Step
from toader_service.engine.saving import snapshot
from toader_service.engine.space import spawning
from toader_service.narration.compose import compose
from toader_service.narration.occasion import Occasion

ROOM = """
    ###########
    #@x.......#
    #.b.......#
    ###########
"""
GROCER = creature(props=["speaks"], shop={"sells": ["apple", "crown"]})
GOODS = {"apple": item("edible", value=2), "crown": item(value=50), "key": item()}


def room(x, b=None, **campaign):
    return scene(ROOM, {"x": "x", "b": "b"}, {"x": x, "b": b or item(), **GOODS}, **campaign)


def idea(aim, target="x", other=None, amount=None, **particulars):
    return Step("improvise", target, other, amount=amount, idea=Idea(aim, **particulars))


def win(world, *steps):
    return do(world, *steps, dice=Loaded(then=1))


def lose(world, *steps):
    return do(world, *steps, dice=Loaded(then=20))


def x(world):
    return world.state.things["x"]


def reasons(events):
    return [(r.why, r.edge) for judged in of_type(events, Judged) for r in judged.reasons]


def carried(world):
    return [thing.kind.name for thing in world.contents(world.hero)]


@pytest.mark.parametrize("aim", AIMS)
@pytest.mark.parametrize("play", [win, lose])
@pytest.mark.parametrize("subject", [foe(), GROCER, fixture("locked", "container"), item(), None])
def test_every_aim_has_an_answer_for_every_subject(aim, play, subject):
    world = room(subject or item())
    events = play(world, idea(aim, subject and "x", wording="thing", told="wibble"))
    post = compose(world, events, Occasion(2, picture=False))
    text = " ".join(block.text for block in post.above)
    assert refusals(events) == []
    assert "wibble. " in text
    assert deeds(events) or of_type(events, Replied | Said | Told)
    assert "do something." not in text
    assert "something" not in text.lower().replace("something ", "")
    assert snapshot.load(snapshot.dump(world.state), world.campaign).canon == world.state.canon


@pytest.mark.parametrize("aim", ["lure", "frighten", "win_over", "tell", "offer", "compete"])
@pytest.mark.parametrize(("props", "needed"), [([], 1), (["stubborn"], 3)])
def test_an_idea_can_end_a_fight_and_a_boss_takes_several(aim, props, needed):
    world = room(foe(props=["speaks", *props], stats={"hp": 30}))
    world.hero.stats.update(hp=90, max_hp=90)
    for _ in range(needed):
        assert (x(world).side, x(world).conditions.get("afraid")) == ("foe", None)
        win(world, idea(aim))
    assert x(world).side == "neutral" or "afraid" in x(world).conditions


def test_failure_changes_the_scene():
    world = room(GROCER)
    lose(world, idea("hinder"))
    assert ("prone" in world.hero.conditions, x(world).mood) == (True, -1)


def test_an_aim_with_no_target_is_meant_for_the_foe():
    world = room(foe())
    win(world, idea("hinder", "b"))
    assert "tangled" in x(world).conditions


def test_no_idea_wounds_a_bystander_or_touches_a_child():
    world = room(creature())
    win(world, idea("hurt"))
    assert (x(world).stats["hp"], x(world).side) == (6, "neutral")
    world = room(creature(props=["untouchable"]))
    assert refusals(win(world, idea("hinder", "b", whom="x"))) == ["untouchable"]
    win(world, idea("frighten", None))
    assert x(world).dealings == set()


def test_a_fitting_tool_and_a_known_weakness_are_advantages_and_the_post_says_so():
    voices = {"x": {"vanity": {"words": ["leg"], "text": "These old things?"}}}
    world = room(foe(), item("sticky"), voices=voices)
    events = win(world, idea("hinder", "x", "b", keywords=("leg",)))
    assert reasons(events) == [("tool/sticky", 1), ("vanity", 1)]
    post = compose(world, events, Occasion(2, picture=False))
    assert any("+ The b is sticky." in block.text for block in post.above)


def test_the_same_trick_gets_harder():
    world = room(creature())
    edges = [sum(e for _, e in reasons(win(world, idea("distract")))) for _ in range(6)]
    assert edges[0] == 0
    assert edges == sorted(edges, reverse=True)
    assert edges[-1] <= -3


@pytest.mark.parametrize("aim", AIMS)
def test_no_trick_can_be_farmed(aim):
    world = room(GROCER)
    wares = {thing.kind.id: thing.id for thing in world.contents(x(world))}
    for wanted in (*wares.values(), None) * 12:
        win(world, idea(aim, amount=999, wanted=wanted, wording="crown"))
    worth = sum(thing.kind.value for thing in world.contents(world.hero))
    stolen = 52 * (aim == "obtain")  # which is theft, of what is there
    assert world.hero.money + worth - stolen <= 14
    assert world.hero.stats["level"] == 1
    assert x(world).mood <= 2
    assert len(world.state.canon) <= canon.MOST_FACTS


def gatehouse(**opening):
    piece = {
        "intro": "A guard.",
        "solutions": [{"target": "x", "aims": ["flatter"], "text": "He blushes."}],
        "openings": [{"target": "x", "aims": ["distract"], "text": "You slip by.", **opening}],
        "reward": {"effects": [{"do": "give", "what": "key"}]},
    }
    world = room(creature(props=["speaks"]), set_pieces={"gate": piece})
    x(world).piece = "gate"
    return world


def test_what_the_author_foresaw_is_matched_by_its_aim():
    world = gatehouse()
    events = lose(world, Step("talk", "x", idea=Idea("flatter")))
    assert "He blushes." in [told.text for told in of_type(events, Told)]
    assert carried(world) == ["key"]


def test_a_plan_that_nobody_wrote_solves_a_set_piece_once():
    world = gatehouse(times=2)
    lose(world, idea("distract"))
    win(world, idea("hinder"), idea("distract"))
    assert carried(world) == []
    for _ in range(2):
        win(world, Step("talk", "x", idea=Idea("insult")))
    assert carried(world) == ["key"]


def test_a_made_thing_takes_after_its_material_and_uses_it_up():
    world = room(item("flammable", "metal"))
    do(world, idea("make", wording="hairpin", style="lockpick"))
    (made,) = world.contents(world.hero)
    assert (made.kind.name, made.props) == ("hairpin", {"lockpick", "flammable", "metal"})
    assert (made.kind.value, "x" in world.state.things) == (0, False)


@pytest.mark.parametrize("material", [item("quest"), item(value=40), fixture()])
def test_nothing_precious_is_used_up(material):
    world = room(material)
    do(world, idea("make", wording="hat", style="headgear"))
    assert x(world).exists


def test_a_hole_catches_the_next_foe():
    world = room(creature())
    do(world, idea("make", None, wording="hole", style="hole"))
    x(world).side = "foe"
    assert "snared" in deeds(do(world, "wait"))
    assert canon.facts(world, "made") == []


def test_a_title_is_remembered_and_the_lie_is_found_out():
    world = room(GROCER)
    win(world, Step("talk", "x", idea=Idea("tell", wording="the Inspector")))
    world.state.turn += 20
    greeting = of_type(win(world, "talk x"), Replied)
    assert [(reply.occasion, reply.word) for reply in greeting] == [("titled", "the Inspector")]
    for _ in range(12):
        world.state.turn += 10
        do(world, "talk x")
    assert [fact.what for fact in world.state.canon] == ["found_out"]


def test_a_disguise_takes_in_a_foe_until_one_sees_through_it():
    for play, side, disguises in ((win, "neutral", 1), (lose, "foe", 0)):
        world = scene(ROOM.replace("x", ".").replace("b", "."), {}, {"rat": foe()})
        do(world, idea("hide", None, wording="a mummy"))
        rat = spawning.spawn(world, "rat")
        play(world, "wait")
        assert (rat.side, len(canon.facts(world, "disguise"))) == (side, disguises)


def test_a_trade_is_a_trade():
    world = room(creature(props=["speaks"], carries=["key"]), item(value=6))
    do(world, "take b")
    events = lose(world, Step("give", "b", "x", idea=Idea("offer", wanted="key")))
    assert (carried(world), of_type(events, Rolled)) == (["key"], [])
    assert world.state.things["b"].holder == "x"


def test_a_lost_wager_is_a_debt_until_it_is_paid():
    world = room(GROCER)
    lose(world, idea("challenge", amount=5))
    assert canon.latest(world, "debt", x(world)).amount == 5
    world.hero.money = 9
    assert "debt_cleared" in deeds(do(world, Step("give", other="x", amount=5)))
    assert (canon.facts(world, "debt"), world.hero.money) == ([], 4)


def test_a_question_is_answered_from_the_voice_then_from_the_place_and_then_not_at_all():
    voices = {"x": {"knows": [{"words": ["estimate"], "text": "Nine pounds."}]}}
    world = room(GROCER, voices=voices)

    def ask(**particulars):
        events = do(world, Step("talk", "x", idea=Idea("ask", **particulars)))
        answer = of_type(events, Said | Replied)[0]
        return answer.lines[0] if isinstance(answer, Said) else answer.occasion

    assert ask(keywords=("estimate",)) == "Nine pounds."
    assert ask(about="b", style="where") == "pointing"
    assert ask(about="b") == "describing"
    assert ask() == "stumped"


def test_a_companion_holds_off_a_foe_that_is_being_talked_to():
    world = room(foe(props=["speaks", "stubborn"]), creature())
    world.state.things["b"].side = "party"
    win(world, Step("talk", idea=Idea("tell")))
    assert "attacked" not in x(world).dealings
