from dataclasses import replace
from itertools import islice

import pytest

from tests.simulation.yard import play_yard, write_yard
from toader_service.campaigns.games import opening_world
from toader_service.campaigns.loader import load_campaign
from toader_service.engine.actors import gear
from toader_service.simulation.bots.chaotic import Chaotic
from toader_service.simulation.bots.sensible import Sensible
from toader_service.simulation.view import view_of


def opening_view(folder, *kinds):
    world = opening_world(load_campaign(write_yard(folder, *kinds)))
    return view_of(world, world.events)


def first_reply(view, seed=0):
    return next(Sensible(seed).replies(view)).text


def test_a_view_holds_nothing_hidden(tmp_path):
    view = opening_view(tmp_path, "diamond", "bell")
    assert [thing.name for thing in view.around] == ["the bell"]
    assert "diamond" not in repr(view)


def test_a_view_does_not_give_away_topics_before_anyone_has_talked(tmp_path):
    view = opening_view(tmp_path, "warden")
    assert view.offers == ()


def test_the_sensible_bot_follows_the_goals_hint(tmp_path):
    _, record, typed = play_yard(tmp_path, "bell")
    assert (typed, record.won, record.turns) == (["ring the bell"], True, 2)


def test_the_sensible_bot_asks_about_the_topics_that_it_is_offered(tmp_path):
    _, record, typed = play_yard(tmp_path, "warden", turns=30)
    assert record.won
    assert typed[-1] == "ask the warden about the gate"


@pytest.mark.parametrize(("source", "money"), [("sword", 20), ("smith", 10)])
def test_the_sensible_bot_finds_or_buys_a_better_weapon_and_wields_it(tmp_path, source, money):
    game, _, _ = play_yard(tmp_path, source, turns=5)
    hero = game.world.hero
    assert (gear.weapon(game.world, hero).kind.id, hero.money) == ("sword", money)


def test_the_sensible_bot_wins_an_easy_fight(tmp_path):
    game, record, _ = play_yard(tmp_path, "rat", turns=6)
    assert "defeated:rat" in game.world.state.flags
    assert len(record.fights) == 1


def test_the_sensible_bot_fights_when_healthy_and_looks_for_a_way_out_when_not(tmp_path):
    view = opening_view(tmp_path, "ogre")
    view = replace(view, threats=view.around[:1], examples=(), spells=())
    hurt = replace(view, health=0.2)
    assert {first_reply(view, seed) for seed in range(20)} == {"attack the ogre"}
    assert {first_reply(hurt, seed) for seed in range(20)} == {"run away", "calm the ogre down"}


def test_the_sensible_bot_learns_unknown_verbs_from_the_examples_in_a_fight(tmp_path):
    view = opening_view(tmp_path, "ogre")
    view = replace(view, threats=view.around[:1], examples=("peel the ogre",))
    assert "peel the ogre" in {first_reply(view, seed) for seed in range(20)}


def test_the_sensible_bot_rests_when_hurt_and_continues_when_stopped(tmp_path):
    view = opening_view(tmp_path, "post")
    assert first_reply(replace(view, health=0.3)) == "rest until healed"
    assert first_reply(replace(view, stopped=True)) == "continue"


def test_the_sensible_bot_does_not_repeat_what_has_just_failed(tmp_path):
    view, bot = opening_view(tmp_path, "bell"), Sensible(0)
    views = [replace(view, turn=n, passed=False if n == 2 else None) for n in range(1, 5)]
    typed = [next(bot.replies(each)).text for each in views]
    assert [text == "ring the bell" for text in typed] == [True, False, False, True]


@pytest.mark.parametrize(("passed", "again"), [(True, True), (None, False)])
def test_the_sensible_bot_repeats_a_hint_only_if_a_check_got_it_somewhere(tmp_path, passed, again):
    view, bot = opening_view(tmp_path, "bell"), Sensible(0)
    first = next(bot.replies(view))
    assert (next(bot.replies(replace(view, turn=2, passed=passed))) == first) is again


def test_the_chaotic_bot_types_every_verb_and_gives_orders(tmp_path):
    view = opening_view(tmp_path, "bell", "rat")
    typed = " ".join(reply.text.lower() for reply in islice(Chaotic(0).replies(view), 1500))
    assert set(view.verbs) | {"always", "never", "bell", "rat"} <= set(typed.split())
