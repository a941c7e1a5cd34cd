import socket

from tests.turns.surroundings import rewrite
from tests.turns.table import HOUR, MINUTE, sqlite_only


def test_the_webhook_hears_once_of_a_lasting_failure_and_once_of_a_held_turn(table, listener):
    table.configure(webhook_url=listener.url, review="all")
    table.reply("ada", "look at the fox")
    table.sandbox.fault("outage")
    for minutes, heard in ((5, []), (5, []), (30, ["failing"]), (60, ["failing"])):
        table.wait(minutes * MINUTE)
        table.run("tick", code=75)
        assert listener.heard == heard
    assert "503" in table.run("status", "--check", code=1).output
    table.sandbox.clear_faults()
    for _ in range(2):
        table.run("tick", "--now")
    assert listener.heard == ["failing", "held"]


def test_the_heartbeat_follows_good_ticks_only_and_cannot_fail_one(table, listener):
    table.configure(heartbeat_url=listener.url)
    table.sandbox.fault("outage", 1)
    table.run("tick", "--now", code=75)
    listener.status = 500
    output = table.run("tick", "--now").output
    assert listener.heard == ["beat"]
    assert "heartbeat_url" in output
    assert "secret-token" not in output


def test_a_game_is_stuck_when_ticks_stop_but_not_when_players_do(table):
    table.wait(5 * HOUR)
    assert "Check cron" in table.run("status", "--check", code=1).output
    table.run("tick")
    table.wait(HOUR)
    table.run("status", "--check")


def test_people_see_times_in_the_games_zone_and_json_keeps_utc(table):
    table.configure(time_zone="Asia/Tokyo")
    table.run("ban", "troll", "--for", "1 day")
    assert "2026-12-28 22:00 JST" in table.run("status").stdout
    assert "2026-12-28 21:00 JST" in table.run("log").stdout
    assert "2026-12-29 21:00 JST" in table.run("bans").stdout
    assert table.json("status")["next_turn_at"] == "2026-12-28T13:00:00+00:00"
    assert table.json("bans")[0]["until"] == "2026-12-29T12:00:00+00:00"


def test_an_error_that_is_over_is_not_shown_as_a_present_one(table):
    table.sandbox.fault("outage", 1)
    for code, over in ((75, False), (0, True)):
        table.run("tick", "--now", code=code)
        shown = table.run("status").stdout
        assert "503" in shown
        assert ("no tick has failed since" in shown) == over
        assert ("failed. Could not" in table.run("doctor").stdout) != over


def test_replay_finds_a_turn_that_was_tampered_with(table):
    table.turn(ada="attack the kobold")
    table.turn(ada="take the potion")
    assert "3 of 3 turns match" in table.run("replay").output
    with table.game() as game:
        game.store.turn(2).plan = game.store.turn(3).plan
        game.store.commit()
    assert "Turn 2: it plays out differently" in table.run("replay", code=1).output


def test_an_edited_campaign_either_works_or_is_refused_with_the_reason(empty_table, own_campaign):
    rewrite(own_campaign, "kobold", "goblin")
    empty_table.reply("ada", "look at the fox")
    assert "kobold" in empty_table.run("tick", "--now", code=2).output
    rewrite(own_campaign, "goblin", "kobold")
    rewrite(own_campaign, "missile", "rocket")
    assert "rocket" in empty_table.turn()


def test_preview_writes_a_page_with_its_picture_and_posts_nothing(empty_table, tmp_path):
    empty_table.init()
    empty_table.run("preview", "--out", tmp_path / "opening.html")
    assert "data:image/png;base64," in (tmp_path / "opening.html").read_text()
    assert empty_table.sandbox.calls() == 0
    empty_table.run("tick")
    empty_table.turn(ada="please take the potion")
    empty_table.turn(ada="look at the fox")
    empty_table.run("preview", 2, "--out", tmp_path / "two.html")
    page = (tmp_path / "two.html").read_text()
    assert "«ada»" in page
    assert "data:image/png" in page
    assert "please" not in page
    empty_table.run("preview", 9, code=2)


def test_a_broken_campaign_fails_the_check_and_reaches_the_webhook_at_once(
    empty_table, own_campaign, listener
):
    table = empty_table
    table.configure(webhook_url=listener.url, heartbeat_url=listener.url)
    (own_campaign / "oops.toml").write_text("[items.pie")
    assert "oops.toml" in table.run("status", "--check", code=1).output
    table.reply("ada", "look at the fox")
    for _ in range(6):
        table.wait(5 * MINUTE)
        table.run("tick", code=2)
        table.run("tick", code=2)
    assert listener.heard == ["failing"]
    (own_campaign / "oops.toml").unlink()
    table.run("tick")
    table.run("status", "--check")


def test_one_failed_tick_fails_the_check(table):
    table.sandbox.fault("outage", 1)
    table.run("tick", "--now", code=75)
    assert "503" in table.run("status", "--check", code=1).output


def test_broken_settings_reach_the_webhook_once_each_time_that_they_break(table, listener):
    for heard in (["failing"], ["failing"] * 2):
        table.configure(webhook_url=listener.url)
        table.run("tick")
        table.home.settings_file.write_text(f'schedule = "1h\nwebhook_url = "{listener.url}"\n')
        for _ in range(2):
            table.run("tick", code=2)
        assert listener.heard == heard


def test_a_database_that_stays_out_of_reach_stops_being_a_matter_for_later(
    table, listener, monkeypatch
):
    table.configure(webhook_url=listener.url)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"postgresql://toader@127.0.0.1:{closed.getsockname()[1]}/game?pgbouncer=true"
        monkeypatch.setenv("TOADER_DATABASE_URL", url)
        for code, heard in ((75, []), (75, []), (1, ["failing"]), (1, ["failing"])):
            assert "PostgreSQL" in table.run("tick", code=code).output
            assert listener.heard == heard
            table.wait(15 * MINUTE)


def test_a_time_zone_with_no_summer_time_is_pointed_out(table):
    table.configure(time_zone="EST")
    for command in ("status", "doctor"):
        assert "America/New_York" in table.run(command).output


@sqlite_only
def test_a_daily_backup_that_fails_is_a_failing_tick_until_it_is_mended(table, listener):
    table.configure(webhook_url=listener.url, heartbeat_url=listener.url)
    table.home.backups.touch()
    table.reply("ada", "look at the fox")
    table.wait(24 * HOUR)
    for _ in range(2):
        table.run("tick", code=1)
        table.run("status", "--check", code=1)
    table.home.backups.unlink()
    table.run("tick")
    assert (table.numbers(), listener.heard) == ([1, 2], ["failing", "beat"])


def test_quiet_hours_do_not_hide_a_turn_that_was_refused(table, listener):
    table.configure(heartbeat_url=listener.url, quiet_hours="13:00-15:00")
    table.reply("ada", "look at the fox")
    table.sandbox.fault("create_404")
    table.run("tick", "--now", code=1)
    table.wait(2 * HOUR)
    table.run("tick", code=1)
    assert listener.heard == []


def test_notes_that_stay_empty_never_pass_for_a_quiet_crowd(table):
    table.reply("ada", "look at the fox")
    table.sandbox.fault("empty_notes", page=1)
    for _ in range(7):
        table.wait(HOUR)
        table.run("tick", code=75)
