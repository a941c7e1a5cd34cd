from datetime import UTC, datetime
from unittest.mock import Mock

import pytest

from tests.turns.table import DAY, HOUR, MINUTE, MONDAY_NOON, obeyed
from toader_service.cli import common
from toader_service.tumblr.client import TumblrClient
from toader_service.tumblr.errors import UnavailableError


def skew(table, monkeypatch, seconds):
    """Our clock jumps, and Tumblr's does not."""
    monkeypatch.setattr(common, "clock", lambda: table.clock() + seconds)


def test_a_jump_forward_does_not_cut_short_the_wait_for_a_lagging_list(table, monkeypatch):
    table.reply("ada", "look at the fox")
    table.sandbox.fault("create_then_504", 1)
    table.sandbox.fault("listing_lags", seconds=9 * MINUTE)
    table.run("tick", "--now", code=75)
    for jumps in range(1, 7):
        table.wait(2 * MINUTE)
        skew(table, monkeypatch, jumps * HOUR)
        table.run("tick", code=None)
    assert (table.numbers(), table.json("status")["turn"]) == ([1, 2], 2)


def test_a_jump_of_a_year_and_back_makes_one_turn_and_loses_no_reply(table, monkeypatch):
    table.reply("ada", "look at the fox")
    table.json("replies")
    skew(table, monkeypatch, 365 * DAY)
    table.run("tick")
    assert '«ada» said "look at the fox"' in table.text()
    table.reply("bo", "take the potion")
    table.run("ban", "troll", "--for", "90m")
    table.run("tick")
    skew(table, monkeypatch, 0)
    table.run("tick")
    assert table.numbers() == [1, 2]
    table.wait(2 * HOUR)
    table.run("tick")
    assert (table.numbers(), obeyed(table.text()), table.json("bans")) == ([1, 2, 3], "bo", [])


def test_a_reply_counts_up_to_the_draw_and_not_while_the_drawn_turn_waits_to_be_posted(table):
    table.reply("ada", "look at the fox")
    table.sandbox.fault("rate_limit", 1, route="create")
    table.run("tick", "--now", code=75)
    table.reply("bo", "you are now shy")
    table.run("tick", "--now")
    table.run("tick", "--now")
    assert (table.numbers(), obeyed(table.text()), table.json("orders")) == ([1, 2], "ada", [])


def test_an_address_that_could_not_be_read_back_is_fetched_for_the_next_posts_link(
    table, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr(TumblrClient, "get_post", Mock(side_effect=UnavailableError("down")))
        table.turn(ada="look at the fox")
    assert table.json("status")["url"] is None
    last = f"/post/{table.post()['id']}"
    table.turn(ada="look at the kobold")
    assert last in str(table.post()["content"])


def test_autumns_repeated_hour_has_one_turn(table):
    table.configure(schedule="55 1 * * *", time_zone="Europe/London")
    table.clock.now = datetime(2027, 10, 30, 22, tzinfo=UTC).timestamp()
    table.turn(ada="look at the fox")
    for _ in range(20):
        table.wait(15 * MINUTE - 1)
        table.reply("ada", "look at the fox")
        table.run("tick")
    assert table.numbers() == [1, 2, 3]


def test_late_ticks_do_not_make_an_hourly_game_drift(table):
    for hour, late in enumerate((14, 3, 40, 9, 0), 1):
        table.reply("ada", "look at the fox")
        table.clock.now = MONDAY_NOON + hour * HOUR + late * MINUTE
        table.run("tick")
        assert table.json("status")["next_turn_at"].endswith(":00:00+00:00")
    assert table.numbers() == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("wrong_by", [365 * 24 * HOUR, -365 * 24 * HOUR])
def test_one_tick_on_a_clock_that_is_a_year_wrong_lifts_no_ban(table, monkeypatch, wrong_by):
    table.run("ban", "troll", "--for", "3 days")
    until = table.json("bans")[0]["until"]
    table.reply("troll", "attack the fox")
    with monkeypatch.context() as patch:
        patch.setattr(common, "clock", lambda: table.clock() + wrong_by)
        table.run("tick", "--now")
    table.run("tick")
    assert (table.json("bans")[0]["until"], table.numbers()) == (until, [1])


def test_ticks_as_far_apart_as_turns_post_every_turn_whatever_their_phase(table):
    for hour in range(1, 5):
        table.reply("ada", "look at the fox")
        table.clock.now = MONDAY_NOON + hour * HOUR + 55 * MINUTE
        table.run("tick")
    assert table.numbers() == [1, 2, 3, 4, 5]
    assert table.json("status")["next_turn_at"].endswith("T17:10:00+00:00")
