"""The blog outranks the database: no copy, rival or wrong address posts a turn twice."""

import re
import shutil

import pytest

from tests.turns.table import DAY, HOUR, sqlite_only
from toader_service.cli import common
from toader_service.narration.post import Block, Post
from toader_service.sandbox.server import Sandbox


def post_by_hand(table, count=1, tag="updates"):
    with table.game() as game:
        for _ in range(count):
            table.wait(1)
            game.tumblr.create_post(Post((Block.of("Hello."),), tags=(tag,)))


def secrets(table):
    return re.findall(
        r"draw's secret: (\w+)", str(table.sandbox.posts("gameplay")).replace("\\", "")
    )


@sqlite_only
@pytest.mark.parametrize("copied", ["published", "unsent", "held"])
def test_an_old_database_stops_and_the_cure_that_it_names_works(table, tmp_path, copied):
    database, old = table.home.folder / "toader.db", tmp_path / "old.db"
    table.reply("ada", "look at the fox")
    if copied == "unsent":
        table.sandbox.fault("rate_limit", 1, route="create")
    table.configure(review="all" if copied == "held" else "off")
    table.run("tick", "--now", code=None)
    shutil.copy(database, old)
    table.configure(review="off")
    table.run(*(("review", "approve") if copied == "held" else ("tick", "--now")))
    table.turn(ada="look at the kobold")
    table.reply("ada", "look at the chest")
    post_by_hand(table, 25)

    shutil.copy(old, database)
    posting = ("review", "approve") if copied == "held" else ("tick", "--now")
    assert "reached turn 3" in table.run(*posting, code=1).output
    assert "toader restore" in table.run("doctor", code=1).output
    table.run("backup", tmp_path / "copy.db")
    table.run("restore", tmp_path / "copy.db", "--yes")
    table.turn()
    table.turn(ada="look at the fox")
    assert table.numbers() == [1, 2, 3, 4, 5]
    assert len(set(secrets(table))) == 4


@sqlite_only
def test_a_new_game_posts_over_a_live_one_only_when_told_to(table, tmp_path, monkeypatch):
    first = table.home.folder
    monkeypatch.setenv("TOADER_HOME", str(tmp_path / "second"))
    table.run("init", "--blog", table.sandbox.blog, "--campaign", "antechamber")
    assert "--take-over" in table.run("tick", code=1).output
    assert table.numbers() == [1]
    table.run("tick", "--take-over")
    table.sandbox.delete_post()
    table.run("tick", "--now")
    table.turn(ada="look at the fox")
    monkeypatch.setenv("TOADER_HOME", str(first))
    assert "Another game" in table.run("tick", "--now", code=1).output
    assert table.numbers() == [1, 1, 2]


@sqlite_only
def test_a_clock_that_is_a_year_fast_does_not_hide_a_live_game(table, tmp_path, monkeypatch):
    monkeypatch.setattr(common, "clock", lambda: table.clock() + 365 * DAY)
    monkeypatch.setenv("TOADER_HOME", str(tmp_path / "second"))
    table.run("init", "--blog", table.sandbox.blog, "--campaign", "antechamber")
    assert "Another game" in table.run("tick", code=1).output


@sqlite_only
def test_a_game_that_was_left_long_ago_has_no_claim(table, tmp_path, monkeypatch):
    table.wait(31 * DAY)
    monkeypatch.setenv("TOADER_HOME", str(tmp_path / "second"))
    table.run("init", "--blog", table.sandbox.blog, "--campaign", "antechamber")
    table.run("tick")
    assert table.numbers() == [1, 1]


@pytest.mark.parametrize("name", ["toader", "other"])
def test_another_blog_is_refused_even_under_the_same_name(table, tmp_path, monkeypatch, name):
    with Sandbox(tmp_path / "other", blog=name, clock=table.clock) as other:
        monkeypatch.setenv("TUMBLR_API_URL", other.url)
        table.configure(blog=name)
        table.wait(HOUR)
        assert "TUMBLR_API_URL" in table.run("tick", code=2).output
        table.run("rules", "publish", "--yes", code=2)
        assert other.posts() == []
    monkeypatch.setenv("TUMBLR_API_URL", table.sandbox.url)
    table.configure(blog=table.sandbox.blog)
    table.turn(ada="look at the fox")
    assert table.numbers() == [1, 2]


def test_another_server_is_refused_before_any_call(table):
    with table.game() as game:
        game.store.setup.server = "api.example"
        game.store.commit()
    table.sandbox.reset_calls()
    assert "played at api.example" in table.run("tick", "--now", code=2).output
    assert table.sandbox.calls() == 0


def test_a_renamed_blog_plays_on(table):
    table.sandbox.rename(table.sandbox.blog, "new-name")
    table.configure(blog="new-name")
    table.turn(ada="look at the fox")
    table.sandbox.reset_calls()
    table.turn(ada="look at the fox")
    assert table.sandbox.calls("blog_info") == 0


@sqlite_only
@pytest.mark.parametrize("left", [b"", None])
def test_a_lost_database_beside_backups_says_to_restore(table, left):
    table.run("backup")
    database = table.home.folder / "toader.db"
    database.unlink() if left is None else database.write_bytes(left)
    said = table.run("tick", code=2).output
    assert "init" not in said
    table.run("restore", re.search("`toader restore (.+)`", said)[1], "--yes")
    table.turn(ada="look at the fox")


def test_a_test_post_that_a_killed_doctor_left_is_deleted_once_it_is_stale(table):
    post_by_hand(table, tag="toader-trial-0123abcd")
    table.turn(ada="look at the fox")
    assert len(table.sandbox.posts()) == 3
    table.wait(2 * HOUR)
    table.turn(ada="look at the fox")
    assert len(table.sandbox.posts()) == len(table.numbers()) == 3
