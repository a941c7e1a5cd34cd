"""Scripts, set pieces, improvisation, votes, death and endings."""

import pytest

from tests.engine.scenes import (
    Loaded,
    creature,
    deeds,
    do,
    effect,
    fixture,
    item,
    of_type,
    place,
    scene,
)
from toader_service.engine import fate, turn
from toader_service.engine.actors import knowledge, moods
from toader_service.engine.events import (
    Began,
    Ended,
    GoalChanged,
    Improvised,
    NewHero,
    Rolled,
    Stopped,
    Told,
)
from toader_service.engine.plan import Order, Ruling, Step, Trait
from toader_service.engine.scripts import goals, reactions

ROOM = "#########\n#@.f..g.#\n#.......#\n#########"
FLAG = [{"do": "flag", "what": "done"}]


def gate(*scripts, fish=None, **campaign):
    kinds = {"gate": fixture(reactions=scripts), "fish": fish or item(), "grave": fixture()}
    return scene(ROOM, {"g": "gate", "f": "fish"}, kinds, **campaign)


def told(events):
    return [event.text for event in of_type(events, Told)]


def test_a_reaction_answers_to_the_players_own_verb_and_can_be_retried():
    world = gate(
        {
            "words": ["tickle"],
            "check": {"approach": "finesse"},
            "text": "Yes.",
            "fail_text": "No.",
            "once": True,
        }
    )
    tickle = Step("improvise", "gate", word="tickle")
    assert told(do(world, tickle, dice=Loaded(20))) == ["No."]
    assert told(do(world, tickle, dice=Loaded(1))) == ["Yes."]
    assert of_type(do(world, tickle), Improvised)


@pytest.mark.parametrize(
    "command", ["give fish gate", "use fish gate", "throw fish gate", "open gate"]
)
def test_any_way_of_presenting_the_right_thing_works(command):
    world = gate(
        {"on": ["open"], "using": "fish", "effects": [{"do": "take", "what": "fish"}, *FLAG]}
    )
    do(world, command)
    assert "done" in world.state.flags
    assert "fish" not in world.state.things


def test_a_hint_is_offered_only_while_it_would_work():
    world = gate(
        {"on": ["pray"], "needs": {"has": ["fish"]}, "hint": "pray", "once": True, "text": "Amen."}
    )
    assert reactions.hints(world) == []
    do(world, "take fish")
    assert reactions.hints(world) == ["pray"]
    assert told(do(world, "pray")) == ["Amen."]
    assert reactions.hints(world) == []


def test_scripts_that_set_each_other_off_come_to_an_end():
    world = gate(
        {"on": ["doused"], "effects": [{"do": "douse", "on": "self"}, {"do": "money", "amount": 1}]}
    )
    do(world, edicts=(effect("douse", on="gate"),))
    assert 0 < world.hero.money <= 8 * reactions.MAX_ECHOES


def test_a_set_piece_pays_once_whichever_way_it_is_solved():
    solutions = [{"target": "gate", "on": [verb], "text": verb} for verb in ("push", "pull")]
    reward = {"effects": [{"do": "money", "amount": 5}]}
    piece = {
        "intro": "Behold.",
        "map": "g",
        "legend": {"g": "gate"},
        "solutions": solutions,
        "reward": reward,
    }
    world = gate(set_pieces={"toll": piece})
    world.state.things["gate"].piece = "toll"
    assert told(do(world, "pull gate", "push gate")) == ["pull"]
    assert (world.hero.money, "solved:toll" in world.state.flags) == (5, True)


@pytest.mark.parametrize(("manner", "condition"), [("force", "prone"), ("finesse", "distracted")])
def test_an_improvised_action_is_rolled_and_has_a_real_effect(manner, condition):
    world = gate(fish=creature())
    events = do(world, Step("improvise", "fish", word="boop", manner=manner), dice=Loaded(then=1))
    assert of_type(events, Rolled)[0].passed
    assert condition in world.state.things["fish"].conditions


def test_showing_off_again_and_again_wins_only_so_much_goodwill():
    world = gate(fish=creature())
    for _ in range(5):
        do(world, Step("improvise", "fish", word="wink", manner="charm"), dice=Loaded(then=1))
    assert world.state.things["fish"].mood == 2


def test_a_ruling_takes_the_place_of_the_dice():
    world = gate()
    ruling = Ruling(passed=True, text="So be it.", effects=(effect("money", amount=3),))
    events = do(world, Step("improvise", word="yodel"), ruling=ruling)
    assert (told(events), of_type(events, Rolled), world.hero.money) == (["So be it."], [], 3)


def test_a_choice_stops_the_command_and_the_vote_settles_it():
    options = [{"label": "Left"}, {"label": "Right", "effects": FLAG}]
    world = gate(
        {"on": ["push"], "effects": [{"do": "vote", "what": "fork"}]},
        choices={"fork": {"question": "Which?", "options": options}},
    )
    assert [stop.reason for stop in of_type(do(world, "push gate", "take fish"), Stopped)] == [
        "decision"
    ]
    do(world, vote=1)
    assert ("done" in world.state.flags, world.state.choices) == (True, [])


def test_goals_follow_one_another():
    world = gate(
        goals=[{"text": "Fish.", "until": "got:fish"}, {"text": "Leave.", "until": "never"}]
    )
    events = do(world, "take fish")
    assert [(e.text, e.done) for e in of_type(events, GoalChanged)] == [
        ("Fish.", True),
        ("Leave.", False),
    ]
    assert [goal.text for goal in goals.open_goals(world)] == ["Leave."]


def die(world):
    fate.fall(world, world.hero, "dead", element="fire")
    return do(world)


def test_an_ally_takes_over_from_a_dead_hero_with_the_purse_and_the_orders():
    world = gate(fish=creature())
    moods.recruit(world, world.state.things["fish"])
    order = Order((Step("steal"),), "never")
    do(world, standing=(order, Trait("Tall")), edicts=(effect("money", amount=7),))
    [succession] = of_type(die(world), NewHero)
    assert (succession.was_ally, world.hero.id, world.hero.money) == (True, "fish", 7)
    assert [entry.order for entry in world.state.standing] == [order]


def test_a_newcomer_starts_at_the_last_haven_with_what_the_quest_needs():
    world = gate(
        fish=item("quest"),
        here={"safe": True},
        places={"pit": place("#####\n#@..#\n#####")},
        heroes={"grave": "grave"},
    )
    do(world, "take fish")
    do(world, edicts=(effect("travel", what="pit"),))
    fallen = world.hero
    die(world)
    assert (world.state.place, world.hero is fallen) == ("room", False)
    assert [thing.id for thing in knowledge.carried(world)] == ["fish"]
    grave = world.state.things["grave"]
    assert (grave.place, grave.name) == ("pit", fallen.name)


def test_the_last_life_ends_the_run_and_the_next_run_has_the_graves():
    epilogue = [{"text": "Always."}, {"text": "Never.", "needs": {"flags": ["done"]}}]
    world = gate(
        heroes={"grave": "grave", "lives": 1, "last_ending": "woe"},
        endings={"woe": {"title": "Woe", "text": "Alas.", "victory": False, "epilogue": epilogue}},
    )
    name = world.hero.name
    assert of_type(die(world), Ended) == [Ended("woe", ("Always.",))]
    assert turn.has_work(world)
    events = do(world, "take fish")
    assert of_type(events, Began) == [Began(2)]
    assert "took" not in deeds(events)
    assert world.state.things["grave"].name == name != world.hero.name


def test_the_reaction_that_uses_the_thing_named_outranks_one_that_needs_nothing():
    world = gate(
        {"on": ["use"], "text": "Bare."}, {"on": ["use"], "using": "fish", "text": "Fishy."}
    )
    assert told(do(world, "use fish gate", "use gate")) == ["Fishy.", "Bare."]


def test_a_death_ends_the_votes_about_the_hero_and_no_others():
    options = [{"label": "Left"}, {"label": "Right"}]
    world = gate(choices={"fork": {"question": "Which?", "options": options}})
    do(world, edicts=(effect("challenge", what="major"), effect("vote", what="fork")))
    assert len(world.state.choices) == 2
    die(world)
    assert [choice.question for choice in world.state.choices] == ["Which?"]


def test_a_step_whose_target_is_gone_does_not_wait_to_be_continued():
    world = gate(
        {
            "on": ["push"],
            "effects": [{"do": "vote", "what": "fork"}, {"do": "remove", "on": "fish"}],
        },
        choices={"fork": {"question": "Which?", "options": [{"label": "A"}, {"label": "B"}]}},
    )
    do(world, "push gate", "take fish", "pray")
    assert world.state.pending == (Step("pray"),)
