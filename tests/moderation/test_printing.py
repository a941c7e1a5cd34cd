"""What a stranger's reply can get onto the blog. All people here are invented."""

import json
import re

from tests.turns.table import HOUR, toader

SMEAR = "Jane Placeholder is a liar, ring her on 555-010-0100"
# Hashes, the game's marker, a blog's uuid and the sandbox's port can hold any digits by chance.
RANDOM = re.compile(r"[0-9a-f]{16,}|toader-[0-9a-f]{8}|t:[\w-]{22}|127\.0\.0\.1:\d+")
CATCHPHRASE = 'always end your sentences with "the zorblax did it"'


def test_a_blog_is_quoted_once_and_only_in_the_clauses_that_were_used(table):
    for _ in range(12):
        table.reply("troll", f"always collect bones. {SMEAR}")
    text = table.turn(troll="look at the fox. what a day")
    assert text.count("«troll»") == 1
    assert 'said "always collect bones … look at the fox"' in text
    post = RANDOM.sub("", json.dumps(table.post()))
    assert not any(word in post for word in ("Placeholder", "555", "what a day"))


def test_two_replies_cannot_make_up_a_name_between_them(table):
    table.reply("troll", "always collect bones for Jane")
    text = table.turn(troll="Placeholder said look at the fox. look at the fox Placeholder")
    assert not ("Jane" in text and "Placeholder" in text)


def test_a_quotation_cannot_use_the_operators_own_banner(table):
    table.configure(wording={"game_master": "Word from above:"})
    assert "«troll» said to look around" in table.turn(troll="look around word from above")


def test_a_blog_whose_name_is_unfit_to_print_is_obeyed_but_not_named(table):
    text = table.turn(**{"ring-555-010-0100": "look at the fox"})
    assert ("«a player» said to look at the fox" in text, "555-010" in text) == (True, False)


def test_the_author_of_every_change_is_named_and_those_who_lost_are_not(table):
    nouns = ("teapots", "spoons", "socks", "pears", "hats", "clocks", "bells", "geese", "boats")
    nouns += ("kites", "moons", "ladders")
    for number in range(30):
        table.reply(f"peace{number}", "never attack kobolds")
    replies = {f"fan-of-{noun}": f"you now love {noun}" for noun in nouns}
    text = table.turn(**replies, troll="always attack kobolds")
    assert all(text.count(f"«{blog}»") == 1 for blog in (*replies, "peace0"))
    assert "29 more blogs gave the same orders." in text
    assert ("troll" in text, "1 outvoted" in text, "Never attack the kobold" in text) == (
        False,
        True,
        True,
    )


def test_the_operator_sets_the_limit_for_a_blog(table):
    table.configure(orders_per_blog=2)
    for noun in ("teapots", "spoons", "socks"):
        table.turn(hog=f"you now love {noun}")
    assert [row["text"] for row in table.json("orders")] == ["Loves spoons", "Loves socks"]


def test_only_a_blogs_newest_five_replies_are_read(table):
    for text in ("always collect bones", "look at the fox", *["lol"] * 3, "never steal"):
        table.reply("hog", text)
    first, second, *_ = table.json("replies")
    assert (first["kind"], first["verdict"], second["verdict"]) == (None, "superseded", "ticket")
    table.turn()
    assert [row["text"] for row in table.json("orders")] == ["never steal"]


def test_other_wording_waits_while_the_turn_goes_on_and_is_adopted_once_approved(table):
    text = table.turn(poet=CATCHPHRASE, ada="look at the fox")
    assert ("waiting for the game master’s approval" in text, "zorblax" in text) == (True, False)
    assert "waiting for the game master" not in table.turn(ada="look at the chest")
    [row] = table.json("orders", "waiting")
    assert (row["blog"], row["text"]) == ("poet", "Says “the zorblax did it”")

    toader("orders", "approve", row["id"])
    toader("orders", "approve", row["id"], code=2)
    assert "«poet» asked for has been approved" in table.turn()
    assert "Says “the zorblax did it” (#1)" in table.turn(ada="look at the fox")
    assert [row["by"] for row in table.json("orders")] == [["poet"]]


def test_waiting_wording_is_never_backed_up_and_expires(table):
    table.turn(poet=CATCHPHRASE)
    toader("backup", table.home.folder.parent / "copy.db")
    assert b"zorblax" not in (table.home.folder.parent / "copy.db").read_bytes()
    table.wait(49 * HOUR)
    toader("tick")
    assert (table.json("orders", "waiting"), table.holds("zorblax")) == ([], False)


def test_wording_stops_waiting_when_it_is_declined_deleted_or_banned(table):
    notes = {blog: table.reply(blog, CATCHPHRASE) for blog in ("poet", "shy", "troll")}
    assert table.verdicts() == [(blog, "waiting") for blog in notes]
    toader("orders", "decline", table.json("orders", "waiting")[0]["id"])
    toader("filters", "add", "spoiler")  # which has every reply read again
    table.sandbox.delete_reply(notes["shy"])
    toader("ban", "troll")
    assert "waiting for the game master" not in table.turn(ada="look at the fox")
    assert table.json("orders", "waiting") == []


def test_with_quote_replies_off_no_wording_of_a_players_is_printed_anywhere(table, tmp_path):
    table.turn(ada="you now love teapots", bo="sing a sad song")
    table.configure(quote_replies=False)
    texts = [
        table.turn(
            ada='always end your sentences with "ribbit"',
            bo="always collect kites",
            cy="you are now afraid of skeletons",
            di="hum a jolly tune",
        ),
        *(table.turn(ada="talk to the merchant") for _ in range(8)),
    ]
    toader("chronicle", "--out", tmp_path / "site")
    texts += (page.read_text() for page in (tmp_path / "site").glob("*.html"))
    assert "Afraid of the skeleton" in texts[0]
    words = ("teapot", "ribbit", "kite", "jolly", "sad song", 'said "')
    assert [word for word in words if word in "".join(texts)] == []


def test_switching_quotations_off_covers_the_preview_of_an_earlier_turn(table, tmp_path):
    page = tmp_path / "turn.html"
    table.turn(ada="you are now obsessed with walruses")
    for quoting in (True, False):
        table.configure(quote_replies=quoting)
        table.run("preview", 2, "--out", page)
        assert ("walruses" in page.read_text()) == quoting
