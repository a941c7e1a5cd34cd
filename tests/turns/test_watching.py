import json
import shutil
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

import pytest

from tests.turns.table import HOUR, MINUTE
from toader_service import campaigns


class Listener(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.heard.append(json.loads(body)["event"] if body else "beat")
        self.send_response(self.server.status)
        self.end_headers()

    do_POST = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def listener():
    with HTTPServer(("127.0.0.1", 0), Listener) as server:
        server.heard, server.status = [], 204
        server.url = f"http://127.0.0.1:{server.server_port}/secret-token"
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def own_campaign(empty_table, tmp_path):
    folder = shutil.copytree(Path(campaigns.__file__).with_name("antechamber"), tmp_path / "mine")
    empty_table.init(folder)
    empty_table.run("tick")
    return folder


def rewrite(folder, old, new):
    for path in folder.rglob("*.toml"):
        path.write_text(path.read_text().replace(old, new))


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
