"""Canon's wording is moderated as a trait's is, and the narrator's echo expires as a quote does."""

import json

import pytest

from tests.moderation.test_sticking import blog, chronicle, delete_and_tick
from tests.turns.table import DAY, HOUR, toader
from toader_service.store import posts

NAMING = 'name the fox "Crumpet"'
IDEA, ECHO = "tell the merchant that invisible plums are lovely", "that invisible plums are lovely."
ACTS = {
    "ban": ("ban", "troll"),
    "filter": ("filters", "add", "crumpet"),
    "removal": ("canon", "remove"),
    "forget": ("forget", "troll", "--yes"),
    "takedown": ("takedown", 3, "--yes"),
}


@pytest.fixture
def named(table):
    """Turn 2 has a fair hat, turn 3 the troll's name for the fox, and turn 4 shows both."""
    table.turn(ada="make a paper hat")
    table.turn(troll=NAMING)
    text = table.turn(ada="look at Crumpet")
    assert ("Crumpet the fox" in text, "Paper hat" in text) == (True, True)
    return table


def pieces(table):
    return [(row["what"], row["about"], row["wording"], row["by"]) for row in table.json("canon")]


def saved(table):
    with table.game() as game:
        return [posts.unpack(game.store.turn(number)) for number in table.numbers()]


@pytest.mark.parametrize("act", ACTS)
@pytest.mark.parametrize("undoing", ["rewind", "restore"])
def test_a_name_leaves_the_game_and_the_saved_posts_for_good(named, tmp_path, act, undoing):
    table = named
    toader("backup", tmp_path / "old.db")
    assert pieces(table)[1] == ("name", "the fox", "Crumpet", ["troll"])
    which = (table.json("canon")[1]["id"], "--yes") if act == "removal" else ()
    assert ": the fox, Crumpet" in toader(*ACTS[act], *which).output
    texts = [table.turn(ada="look at the fox"), chronicle(table)]
    toader(undoing, 3 if undoing == "rewind" else tmp_path / "old.db", "--yes")
    texts += (table.turn(), table.turn(ada="look at the fox"), chronicle(table))
    assert [("Crumpet" in text, "Paper hat" in text) for text in texts] == [(False, True)] * 5
    assert pieces(table) == [("made", "the paper hat", "paper hat", ["ada"])]
    assert "Crumpet" not in toader("log").output + str(saved(table))
    assert table.json("replay")["mismatches"] == []


def test_a_takedown_takes_the_pictures_that_spell_the_name_off_the_blog(named):
    toader("takedown", 3, "--yes")
    assert "Crumpet" not in blog(named)
    firsts = [post["content"][0] for post in named.sandbox.posts("gameplay")][::-1]
    assert [block["type"] for block in firsts] == ["image", "image", "text", "text"]
    assert "With you: fox" in firsts[-1]["text"]
    assert "said to look at the fox" in named.text()


def test_a_made_thing_and_a_mark_stay_in_the_games_words(table):
    table.turn(troll="make a paper hat")
    table.turn(troll="draw a teapot on the chest")
    assert "a teapot on it" in table.turn(ada="look at the chest")
    toader("ban", "troll")
    text = table.turn(ada="look at the chest")
    assert ("a scribble on it" in text, "Hat (Head)" in text) == (True, True)
    assert not any(words in str(saved(table)).lower() for words in ("teapot", "paper hat"))
    assert all(post.picture for post in saved(table))


def test_a_ban_leaves_wording_that_another_blog_gave_too(table):
    table.turn(troll="draw a teapot on the chest")
    table.turn(ada="draw a teapot on the floor")
    toader("ban", "troll")
    assert [row["wording"] for row in table.json("canon")] == ["a teapot"] * 2


def test_removed_wording_cannot_be_given_again_or_come_back_in_a_waiting_reply(named):
    named.reply("bo", "look at Crumpet")
    named.json("replies")
    toader("canon", "remove", named.json("canon")[1]["id"], "--yes")
    assert "Crumpet" not in named.turn() + named.turn(cy=NAMING) + str(saved(named))
    assert len(pieces(named)) == 1
    assert "No canon has the id" in toader("canon", "remove", "abc", "--yes", code=2).output


def test_removing_a_made_thing_takes_it_out_of_the_game(named):
    toader("canon", "remove", named.json("canon")[0]["id"], "--yes")
    assert "(Head)" not in named.turn(ada="look at me")


def test_without_quoting_no_post_holds_canons_wording_but_the_game_keeps_it(named):
    named.configure(quote_replies=False)
    for reply in ("look at Crumpet", "draw a teapot on the chest", "look at the chest", IDEA):
        named.turn(bo=reply)
        whole = json.dumps(named.post()) + saved(named)[-1].picture.lettering
        assert not any(w in whole.lower() for w in ("crumpet", "paper hat", "teapot", "plums"))
    assert not any(words in chronicle(named) for words in ("Crumpet", "aper hat"))
    named.configure(quote_replies=True)
    assert "Crumpet the fox" in named.turn(bo="look at the chest")
    assert named.json("replay")["mismatches"] == []


def test_a_repost_holds_none_of_it(named):
    delete_and_tick(named)
    assert not any(words in json.dumps(named.post()) for words in ("Crumpet", "aper hat"))


def test_the_echo_is_posted_but_is_in_no_saved_post_backup_or_log_and_expires(table, tmp_path):
    assert ECHO in table.turn(ada=IDEA)
    toader("backup", tmp_path / "old.db")
    assert b"invisible plums" not in (tmp_path / "old.db").read_bytes()
    assert "invisible plums" not in str(saved(table)) + chronicle(table) + toader("log").output
    table.wait(2 * DAY + HOUR)
    toader("tick")
    assert not table.holds("invisible plums")
    assert table.json("replay")["mismatches"] == []


def test_a_takedown_removes_the_echo(table):
    table.turn(ada=IDEA)
    toader("takedown", 2, "--yes")
    assert ("plums" in blog(table), table.holds("invisible plums")) == (False, False)


@pytest.mark.parametrize("delay", [0, 3 * DAY])
def test_a_held_turn_that_is_ruled_on_keeps_the_echo_only_while_it_may(table, delay):
    table.configure(review="all")
    table.reply("ada", IDEA)
    toader("tick", "--now", code=None)
    toader("review", "rule", "The plums applaud.")
    table.wait(delay)
    toader("tick", code=None)
    toader("review", "approve")
    toader("tick", code=None)
    assert ("The plums applaud." in table.text(), ECHO in table.text()) == (True, not delay)
    assert "invisible plums" not in str(saved(table))
    assert table.json("replay")["mismatches"] == []
