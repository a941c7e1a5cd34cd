import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.turns.table import obeyed, sqlite_only
from toader_service.engine import turn
from toader_service.engine.saving.snapshot import FORMAT
from toader_service.store import schema
from toader_service.turns import worlds

pytestmark = sqlite_only


def load(table, name):
    table.home.folder.mkdir()
    table.configure()
    with closing(sqlite3.connect(table.home.folder / "toader.db")) as database:
        database.executescript((Path(__file__).parent / name).read_text("utf-8"))
    return table


@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_a_game_saved_in_any_format_opens_without_replaying_and_plays_on(
    empty_table, monkeypatch, number
):
    table = load(empty_table, f"format-{number}/game.sql")

    with monkeypatch.context() as patch:
        patch.setattr(turn, "play", lambda *_: pytest.fail("a turn was played again"))
        with table.game() as game:
            assert schema.revision(game.store.connection) == schema.HEAD
            state = worlds.current(game).state
        assert (state.turn, state.things["potion"].holder) == (4, state.hero)
        orders = [(row["kind"], row["by"]) for row in table.json("orders")]
        assert orders == [("order", ["bo"]), ("trait", ["cy"])]
        # This sandbox has never had the last post, so the game posts it again.
        table.run("tick", "--now")
    assert (table.numbers(), obeyed(table.text())) == ([4], "bo")

    text = table.turn(troll="attack the fox", ada="drop the potion")
    assert (table.numbers(), obeyed(text)) == ([4, 5], "ada")
    assert "The only ticket" in text
    assert table.json("replay", "--from", 5) == {"turns": 1, "mismatches": []}


@pytest.mark.parametrize("first", ["orders", "pause", "backup"])
def test_a_game_saved_before_wording_was_screened_is_held_to_the_same_rules(
    empty_table, tmp_path, first
):
    """Its troll gave three unfit orders and traits, its hog seven traits, and a reply waits."""
    table = load(empty_table, "format-1/unscreened.sql")
    table.run(first)
    table.run("resume")
    hogs = [(f"Loves {noun}", ["hog"]) for noun in ("socks", "kites", "pears", "hats", "clocks")]
    fair = [("always take bones", ["ada"]), ("Afraid of geese", ["cy"]), *hogs]
    assert [(row["text"], row["by"]) for row in table.json("orders")] == fair
    withdrawn = [row["detail"] for row in table.json("log") if row["action"] == "withdrawn"]
    assert sorted(detail.partition(" by ")[2] for detail in withdrawn) == [
        *["«hog»: its blog has too many"] * 2,
        *["«troll»: its wording cannot be vouched for"] * 3,
    ]

    texts = [table.turn(), table.turn(ada="talk to the merchant")]
    table.run("rewind", 3, "--yes")
    texts += (table.turn(), table.turn(ada="talk to the merchant"))
    table.run("chronicle", "--out", tmp_path / "site")
    texts += (page.read_text() for page in (tmp_path / "site").glob("*.html"))
    everything = "".join((*texts, table.run("log").output)).lower()
    assert [word for word in ("catholic", "placeholder", "mormon") if word in everything] == []
    assert "Removed order 1: always take bones" in table.run("ban", "ada").output
