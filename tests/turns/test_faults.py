from threading import Event, Thread

import pytest

from tests.turns.table import DAY, HOUR, MINUTE, obeyed
from toader_service.engine import turn
from toader_service.store import posts
from toader_service.tumblr.client import TumblrClient
from toader_service.turns.game import StoppedError
from toader_service.turns.tick import tick


def crowd(table, count):
    table.sandbox.set_page_sizes([10])
    table.sandbox.reply_many((f"blog{n}", "look at the fox") for n in range(count))


def break_engine(monkeypatch, breaks):
    play = turn.play

    def broken(world, plan, *more):
        if breaks(world, plan):
            raise ZeroDivisionError("a player's words")
        return play(world, plan, *more)

    monkeypatch.setattr(turn, "play", broken)


@pytest.mark.parametrize("fault", ["create_then_504", "create_then_drop", "create_500"])
def test_three_forced_ticks_settle_any_doubt_despite_a_pin_and_a_lagging_list(table, fault):
    table.reply("ada", "attack the kobold")
    table.sandbox.fault(fault, 1)
    table.sandbox.fault("pinned_post")
    table.sandbox.fault("listing_lags", 4)
    table.run("tick", "--now", code=75)
    assert table.json("status")["waiting"] == {"turn": 2, "state": "in doubt"}
    for code in (75, 75, 0):
        table.run("tick", "--now", code=code)
    assert table.numbers() == [1, 2]
    assert table.json("status")["post_id"] == table.post()["id"]


def test_cron_gives_a_lagging_list_time_before_it_sends_again(table):
    table.reply("ada", "look at the fox")
    table.wait(HOUR)
    table.sandbox.fault("create_then_504", 1)
    table.sandbox.fault("listing_lags", seconds=9 * MINUTE)
    for _ in range(20):
        table.run("tick", code=None)
        table.wait(MINUTE)
    assert (table.numbers(), table.json("status")["turn"]) == ([1, 2], 2)


def test_a_turn_that_may_yet_be_listed_cannot_be_dropped(table):
    table.reply("ada", "look at the fox")
    table.sandbox.fault("create_then_504", 1)
    table.sandbox.fault("listing_lags", seconds=9 * MINUTE)
    table.wait(HOUR)
    for minutes in (0, 1, 2, 4):
        table.wait(minutes * MINUTE)
        table.run("tick", code=75)
    table.run("rewind", 1, "--yes", code=75)


def test_a_crash_between_posting_and_saving_posts_nothing_twice(table, monkeypatch):
    create = TumblrClient.create_post

    def create_then_die(client, post):
        create(client, post)
        raise SystemExit(9)

    table.reply("ada", "look at the fox")
    with monkeypatch.context() as patch:
        patch.setattr(TumblrClient, "create_post", create_then_die)
        table.run("tick", "--now", code=9)
    table.run("tick")
    assert (table.numbers(), table.json("status")["turn"]) == ([1, 2], 2)


@pytest.mark.parametrize("fault", ["rate_limit", "daily_post_limit", "html_403", "html_404"])
def test_a_back_off_is_remembered_and_the_retry_never_rerolls(table, fault):
    table.reply("ada", "attack the kobold")
    table.sandbox.fault(fault, 1, route="create")
    table.run("tick", "--now", code=75)
    decided = table.run("tick", "--dry-run").output
    table.sandbox.reset_calls()
    assert "Waiting" in table.run("tick", code=75).output
    assert table.sandbox.calls() == 0
    table.reply("bo", "take the potion")
    table.wait(HOUR)
    table.run("tick")
    assert table.numbers() == [1, 2]
    assert all(line in decided for line in table.text().splitlines())


@pytest.mark.parametrize("fault", ["create_400", "create_404"])
def test_a_refused_turn_is_kept_reported_and_tried_again_every_hour(table, listener, fault):
    table.configure(webhook_url=listener.url)
    table.reply("ada", "look at the fox")
    table.sandbox.fault(fault)
    assert "every hour" in table.run("tick", "--now", code=1).output
    assert listener.heard == ["failing"]
    table.sandbox.reset_calls()
    table.wait(HOUR - MINUTE)
    table.run("tick", code=1)
    assert table.sandbox.calls() == 0
    table.wait(MINUTE)
    table.run("tick", code=1)
    table.run("status", "--check", code=1)
    table.sandbox.clear_faults()
    table.wait(HOUR)
    table.run("tick")
    table.run("status", "--check")
    assert (obeyed(table.text()), listener.heard) == ("ada", ["failing"])


def test_endless_server_errors_are_reported_and_outlasted(table, monkeypatch):
    monkeypatch.setattr("toader_service.turns.publishing.delivery.MOST_SERVER_ERRORS", 2)
    table.reply("ada", "look at the fox")
    table.sandbox.fault("create_500", 2)
    codes = []
    for _ in range(7):
        table.wait(HOUR)
        codes.append(table.run("tick", code=None).exit_code)
    assert (codes, table.numbers()) == ([75, 75, 75, 1, 75, 75, 0], [1, 2])


@pytest.mark.parametrize("code", [400, 8004, 8005, 8006])
@pytest.mark.parametrize(("refusals", "sent"), [(1, ["image/png"]), (None, [])])
def test_a_refused_animation_goes_out_as_a_still_or_in_words(table, code, refusals, sent):
    table.configure(animation=True)
    table.sandbox.fault(f"picture_{code}", refusals)
    text = table.turn(ada="attack the kobold")
    pictures = [block for block in table.post()["content"] if block["type"] == "image"]
    assert [picture["media"][0]["type"] for picture in pictures] == sent
    with table.game() as game:
        played = posts.unpack(game.store.turn(2)).picture
    assert (played.mime, played.alt in text) == ("image/gif", not sent)
    assert table.json("log")[-1]["action"] == "picture refused"
    assert (table.numbers(), obeyed(text)) == ([1, 2], "ada")


def test_a_post_that_is_listed_only_just_before_it_would_be_sent_again_is_not(table):
    table.reply("ada", "look at the fox")
    table.sandbox.fault("create_then_504", 1)
    table.sandbox.fault("listing_lags", 9)  # one survey, then four searches of two pages
    for code in (75, 75, 75):
        table.run("tick", "--now", code=code)
    assert "Posted turn 2" in table.run("tick", "--now").output
    assert table.numbers() == [1, 2]


@pytest.mark.parametrize("page", [1, 2])
def test_an_empty_page_that_the_totals_belie_deletes_nobodys_reply(table, page):
    crowd(table, 25)
    table.wait(5 * MINUTE)
    table.run("tick")
    table.sandbox.fault("empty_notes", page=page)
    table.run("tick", "--now", code=75)
    assert table.json("status")["tickets"] == 25
    for code in (75, 75, 0):
        table.run("tick", "--now", code=code)
    assert "1 of 25 tickets" in table.text()


def test_long_reads_one_after_another_stay_under_the_limit_for_a_minute(table):
    class Dozing(Event):
        def wait(self, seconds):
            table.wait(seconds)

    table.sandbox.set_page_sizes([1])
    table.sandbox.reply_many(("ada", f"lol {n}") for n in range(160))
    table.reply("bo", "look at the fox")
    table.sandbox.fault("minute_limit")
    table.wait(5 * MINUTE)
    for now in (False, True):
        with table.game(stop=Dozing()) as game:
            tick(game, now=now)
    assert (table.numbers(), table.sandbox.calls("notes")) == ([1, 2], 324)


@pytest.mark.parametrize("fault", ["notes_page_fails", "stuck_cursor"])
def test_no_draw_is_made_from_part_of_the_replies(table, fault):
    crowd(table, 35)
    table.sandbox.fault(fault, 1)
    table.run("tick", "--now", code=75)
    assert "1 of 35 tickets" in table.turn()


def test_a_reply_deleted_after_a_failed_read_is_still_left_out(table):
    crowd(table, 25)
    note = table.reply("ada", "look at the fox")
    table.sandbox.fault("notes_page_fails", 1)
    table.run("tick", "--now", code=75)
    table.sandbox.delete_reply(note)
    assert "1 of 25 tickets" in table.turn()


def test_a_read_that_keeps_failing_goes_on_from_where_it_stopped(table):
    crowd(table, 25)
    for page in (2, 2, 2, 3):
        table.sandbox.fault("notes_page_fails", page=page)
        table.run("tick", "--now", code=75)
    table.sandbox.fault("notes_page_fails", page=2)
    assert "1 of 25 tickets" in table.turn()


def test_notes_that_always_lead_nowhere_do_not_wedge_the_game(table):
    crowd(table, 35)
    table.sandbox.fault("stuck_cursor")
    for _ in range(3):
        table.run("tick", "--now", code=75)
    assert "may have been missed" in table.turn()


def test_repeated_and_late_replies_count_once_each(table):
    crowd(table, 25)
    table.sandbox.fault("late_reply", 1)
    assert len(table.verdicts()) == 24
    table.sandbox.fault("repeated_reply")
    table.sandbox.fault("repeating_cursor")
    assert "1 of 25 tickets" in table.turn()


def test_more_pages_than_the_quota_allows_are_read_over_several_windows(table):
    crowd(table, 95)
    table.sandbox.set_quotas(hourly=8)
    table.wait(HOUR)
    table.run("tick", code=75)
    table.reply("latecomer", "look at the fox")
    for _ in range(2):
        table.wait(HOUR)
        table.run("tick", code=None)
    assert "1 of 96 tickets" in table.text()


def test_polls_thin_out_as_the_quota_runs_low(table):
    table.configure(schedule="1d")
    table.sandbox.set_quotas(daily=10)
    table.sandbox.reset_calls()
    for _ in range(11):
        table.wait(5 * MINUTE)
        table.run("tick")
    assert table.sandbox.calls() == 8
    assert table.json("status")["quota"]["day"]["remaining"] == 2


def test_a_quota_of_any_size_can_be_remembered(table):
    table.sandbox.set_quotas(daily=10**10)
    table.turn(ada="look at the fox")
    assert table.json("status")["quota"]["day"]["remaining"] > 10**9


def test_a_deleted_post_is_posted_again_and_its_replies_still_count(table):
    text = table.turn(ada="look at the fox")
    table.reply("bo", "take the potion")
    table.json("replies")
    table.sandbox.delete_post()
    table.wait(15 * MINUTE)
    table.run("tick")
    unquoted = text.replace('said "look at the fox"', "said to look at the fox")
    assert (table.numbers(), table.text()) == ([1, 2], unquoted)
    assert obeyed(table.turn()) == "bo"


def test_a_web_pages_404_is_not_taken_for_a_deleted_post(table):
    table.sandbox.fault("html_404", route="notes")
    table.run("tick", "--now", code=75)
    assert table.numbers() == [1]


def test_any_text_at_all_can_be_stored_read_and_listed(table):
    odd = [
        "a\x00b",
        "'; DROP TABLE reply; --",
        "%s {hero} [a|b]",
        "🐸" * 4000,
        "you are now {0} \x00\\",
    ]
    table.sandbox.reply_many((f"blog{n}", text) for n, text in enumerate(odd))
    assert len(table.json("replies")) == len(odd)
    assert obeyed(table.turn(ada="look at the fox"))
    assert [entry["action"] for entry in table.json("log")] == ["init"]


def test_a_clock_that_jumps_back_does_not_put_the_game_to_sleep(table):
    table.reply("ada", "look at the fox")
    table.wait(-400 * DAY)
    table.run("tick")
    assert table.numbers() == [1]
    table.wait(HOUR)
    table.run("tick")
    assert table.numbers() == [1, 2]


def test_overlapping_ticks_post_one_turn(table):
    def one_tick():
        with table.game() as game:
            outcomes.append(tick(game, now=True).posted)

    table.reply("ada", "look at the fox")
    outcomes, threads = [], [Thread(target=one_tick) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert (outcomes.count(2), outcomes.count(None), table.numbers()) == (1, 3, [1, 2])


def test_a_tick_that_is_asked_to_stop_loses_nothing(table):
    crowd(table, 25)
    stop = Event()
    stop.set()
    with pytest.raises(StoppedError), table.game(stop=stop) as game:
        tick(game, now=True)
    assert "1 of 25 tickets" in table.turn()


def test_no_room_for_a_frame_does_not_stop_the_game(table):
    table.home.frames.rename(table.home.folder / "elsewhere")
    table.home.frames.write_text("not a folder")
    table.turn(ada="look at the fox")
    assert table.post()["content"][0]["type"] == "image"


def test_a_command_that_makes_the_engine_throw_is_set_aside_for_another(table, monkeypatch):
    break_engine(monkeypatch, lambda _, plan: any(step.verb == "take" for step in plan.steps))
    table.configure(draw="majority")
    text = table.turn(ada="take the potion", bo="take the potion", cy="look at the fox")
    assert obeyed(text) == "cy"
    assert "set aside" in text
    entry = table.json("log")[-1]
    assert "ZeroDivisionError" in entry["detail"]
    assert not table.holds("a player's words")


def test_an_order_that_makes_the_engine_throw_is_the_only_one_left_out(table, monkeypatch):
    break_engine(monkeypatch, lambda _, plan: "clumsy" in str(plan).lower())
    table.turn(ada="you are now shy", bo="you are now clumsy", cy="you are now loud", di="wait")
    assert [row["by"] for row in table.json("orders")] == [["ada"], ["cy"]]


def test_an_old_order_that_begins_to_throw_is_dropped(table, monkeypatch):
    table.turn(ada="you are now shy", bo="you are now loud")
    break_engine(
        monkeypatch,
        lambda world, plan: (
            world.state.standing[0].number == 1 and 1 not in plan.moderation.withdrawn
        ),
    )
    assert obeyed(table.turn(cy="look at the fox")) == "cy"
    assert [row["by"] for row in table.json("orders")] == [["bo"]]


@pytest.mark.parametrize("part", ["narration.compose.tell", "turns.publishing.composing.compose"])
def test_a_fault_in_the_narrator_gives_a_plainer_post(table, monkeypatch, part):
    monkeypatch.setattr(f"toader_service.{part}", lambda *_: 1 / 0)
    assert obeyed(table.turn(ada="look at the fox")) == "ada"
    assert table.json("log")[-1]["action"] == "plain post"
