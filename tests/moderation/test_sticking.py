"""Moderation applies to what is already in the game, and nothing undoes it."""

import json

import pytest

from tests.turns.surroundings import listener
from tests.turns.table import MINUTE, obeyed, toader

__all__ = ["listener"]

ACTS = {
    "ban": ("ban", "troll"),
    "filter": ("filters", "add", "teapot"),
    "removal": ("orders", "remove", 2, "--yes"),
    "forget": ("forget", "troll", "--yes"),
    "takedown": ("takedown", 3, "--yes"),
}


@pytest.fixture
def trolled(table):
    """Turn 2 has a fair trait, turn 3 the troll's, and turn 4 shows both."""
    table.turn(ada="you are now afraid of geese")
    table.turn(troll="you are now obsessed with teapots")
    assert "Obsessed with teapots" in table.turn(ada="look at the fox")
    return table


def chronicle(table):
    toader("chronicle", "--out", table.home.folder.parent / "site")
    return "".join(page.read_text() for page in (table.home.folder.parent / "site").glob("*.html"))


def delete_and_tick(table):
    table.sandbox.delete_post()
    table.wait(15 * MINUTE)
    return toader("tick")


def picture(post):
    image = post["content"][0]
    return image["alt_text"], [size["url"] for size in image["media"]]


def blog(table):
    return json.dumps(table.sandbox.posts("gameplay"))


@pytest.mark.parametrize("act", ACTS)
@pytest.mark.parametrize("undoing", ["rewind", "restore"])
def test_it_says_what_it_removed_and_outlasts_going_back(trolled, tmp_path, act, undoing):
    table = trolled
    toader("backup", tmp_path / "old.db")
    assert "Removed trait 2: Obsessed with teapots" in toader(*ACTS[act]).output
    texts = [table.turn(ada="look at the chest"), chronicle(table)]
    toader(undoing, 3 if undoing == "rewind" else tmp_path / "old.db", "--yes")
    texts += (table.turn(), table.turn(ada="look at the fox"), chronicle(table))
    assert [("teapots" in text, "Afraid of geese" in text) for text in texts] == [(False, True)] * 5
    assert [row["text"] for row in table.json("orders")] == ["Afraid of geese"]
    assert "teapots" not in toader("log").output
    assert table.json("replay")["mismatches"] == []
    assert ("troll" in str(table.json("bans"))) == (act == "ban")


def test_a_forgotten_name_does_not_come_back_with_a_backup_but_the_player_may(trolled, tmp_path):
    table = trolled
    toader("backup", tmp_path / "old.db")
    toader(*ACTS["forget"])
    toader("restore", tmp_path / "old.db", "--yes")
    toader("preview", 3, "--out", tmp_path / "turn.html")
    assert "troll" not in (tmp_path / "turn.html").read_text()
    assert "Loves kites" in table.turn(troll="you now love kites")
    assert [row["by"] for row in table.json("orders")] == [["ada"], ["troll"]]


def test_what_was_removed_cannot_be_given_again_but_a_plain_order_can_by_others(table):
    table.turn(troll="always collect bones. you now love teapots")
    for number in (1, 2):
        toader("orders", "remove", number, "--yes")
    text = table.turn(troll="always collect bones", friend="you now love teapots")
    assert ("2 that the game master has ruled out" in text, table.json("orders")) == (True, [])
    table.turn(ada="always collect bones")
    assert [row["by"] for row in table.json("orders")] == [["ada"]]


@pytest.mark.parametrize(
    "undoing", ["forget all orders", "stop collecting bones", "never take bones", "forget order 1"]
)
def test_a_ban_brings_back_what_the_blog_displaced(table, undoing):
    table.turn(ada="always collect bones")
    table.turn(troll=undoing)
    assert "Brought back order 1: always take bones" in toader("ban", "troll").output
    assert "Always take bones. (#1)" in table.turn(bo="look at the fox")
    assert [(row["text"], row["by"]) for row in table.json("orders")] == [
        ("always take bones", ["ada"])
    ]


def test_a_ban_leaves_what_others_asked_for_too(table):
    table.turn(ada="never steal", cy="you now love owls")
    table.turn(troll="forget order 1. you now love owls", bo="forget order 1")
    toader("ban", "troll")
    assert [(row["text"], row["by"]) for row in table.json("orders")] == [("Loves owls", ["cy"])]


def test_a_takedown_edits_the_turn_and_every_post_that_repeats_it_and_is_safe_to_repeat(table):
    table.turn(ada="look at the fox")
    table.turn(troll='always end your sentences with "honk honk"', bo="sing a sad song")
    for _ in range(3):
        table.turn(ada="talk to the merchant")
    before = table.sandbox.posts("gameplay")
    assert "Turn 3's post was edited" in toader("takedown", 3, "--yes").output
    after = table.sandbox.posts("gameplay")
    assert not any(words in blog(table) + chronicle(table) for words in ("honk", "sad song"))
    assert after[-2] == before[-2]
    for old, new in zip(before, after, strict=True):
        assert (new["id"], new["tags"], picture(new)) == (old["id"], old["tags"], picture(old))
        assert new["layout"][0]["truncate_after"]
    toader("takedown", 3, "--yes")
    assert table.sandbox.posts("gameplay") == after
    assert obeyed(table.turn(cy="look at the chest")) == "cy"


def test_a_takedown_after_a_ban_still_reaches_the_later_posts(trolled):
    toader("ban", "troll")
    assert "teapots" in blog(trolled)
    toader("takedown", 3, "--yes")
    assert "teapots" not in blog(trolled)


def test_a_takedown_while_tumblr_is_down_is_finished_by_ticks(trolled):
    trolled.sandbox.fault("outage")
    assert "still on the blog" in toader("takedown", 3, "--yes", code=75).output
    assert "teapots" not in chronicle(trolled)
    trolled.sandbox.clear_faults()
    toader("tick")
    assert "teapots" not in blog(trolled)


def test_a_post_that_tumblr_will_not_edit_is_deleted(trolled):
    trolled.sandbox.fault("edit_400", 1)
    assert "Turn 3's post was deleted" in toader("takedown", 3, "--yes").output
    assert (trolled.numbers(), "teapots" in blog(trolled)) == ([1, 2, 4], False)
    assert "no longer on the blog" in toader("takedown", 3, "--yes").output


def test_a_turn_played_after_a_restored_backup_can_be_taken_down(table, tmp_path):
    toader("backup", tmp_path / "old.db")
    table.turn(troll="you are now obsessed with teapots")
    table.turn(ada="forget trait 1")
    toader("restore", tmp_path / "old.db", "--yes")
    toader("takedown", 2, "--yes")
    assert table.numbers() == [1, 3]


@pytest.mark.parametrize("number", [0, 2, 99])
def test_a_takedown_of_a_turn_that_is_not_on_the_blog_is_refused(table, number):
    assert "Choose one from 1 to 1" in toader("takedown", number, "--yes", code=2).output


def test_a_deleted_post_goes_up_once_without_wording_and_then_the_game_pauses(trolled, listener):
    table = trolled
    table.configure(webhook_url=listener.url)
    table.turn(bo="sing a sad song", cy="always collect kites")
    delete_and_tick(table)
    assert table.numbers() == [1, 2, 3, 4, 5]
    assert not any(w in table.text() for w in ("teapots", "geese", "kite", "sad song", 'said "'))
    assert "«bo» said to sing" in table.text()

    assert "deleted from the blog twice" in delete_and_tick(table).output
    toader("tick", "--now")
    assert (table.numbers(), listener.heard) == ([1, 2, 3, 4], ["paused"])
    status = table.json("status")
    assert (status["paused"], "twice" in status["last_error"]) == (True, True)
    toader("resume")
    toader("tick", "--now")
    assert table.numbers() == [1, 2, 3, 4, 5]


@pytest.mark.parametrize("act", [("ban", "troll"), ("filters", "add", "teapot")])
def test_a_turn_that_is_waiting_to_be_sent_loses_the_wording_too(table, act):
    table.reply("troll", "you are now obsessed with teapots")
    table.sandbox.fault("create_503", 1)
    toader("tick", "--now", code=75)
    toader(*act)
    for _ in range(3):
        toader("tick", "--now", code=None)
    assert (table.numbers(), "teapots" in blog(table)) == ([1, 2], False)
