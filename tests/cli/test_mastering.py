import re

import pytest

from tests.turns.table import HOUR, obeyed
from toader_service.crowd import draw_numbers


def hold(table, **replies):
    table.configure(review="all")
    for blog, text in replies.items():
        table.reply(blog, text)
    assert "held" in table.run("tick", "--now").output
    return table.run("review", "preview").output


def approve(table):
    table.run("review", "approve")
    return table.text()


def test_a_held_turn_waits_for_approval_or_its_time_out(table):
    shown = hold(table, ada="attack the kobold")
    table.wait(5 * HOUR)
    table.run("tick", "--now")
    assert (table.numbers(), table.json("review")[0]["turn"]) == ([1], 2)
    assert all(line in shown for line in approve(table).splitlines())
    table.configure(review_timeout="2h")
    hold(table, ada="look at the fox")
    table.wait(2 * HOUR)
    table.run("tick")
    assert table.numbers() == [1, 2, 3]
    table.run("review", "approve", code=2)


def test_only_doubtful_turns_are_held_when_asked_and_can_be_ruled_on(table):
    table.configure(review="doubtful")
    table.turn(ada="look at the fox")
    table.reply("ada", "serenade the chest")
    table.run("tick", "--now")
    table.run("review", "rule", "x", "--effect", "do=explod", code=2)
    table.run("review", "rule", "It is {moved}.", "--effect", "do=give what=potion on=hero")
    text = approve(table)
    assert "It is (moved)." in text
    assert "ruled on" in text
    assert re.search("Inventory:.*potion", text, re.IGNORECASE)
    assert table.json("replay")["mismatches"] == []


def test_edited_prose_survives_moderation_that_does_not_change_the_turn(table, monkeypatch):
    hold(table, ada="take the potion")
    table.run("review", "rule", "No.", code=2)
    monkeypatch.setenv("EDITOR", "false")
    table.run("review", "edit", code=2)
    monkeypatch.setenv("EDITOR", "sh -c 'echo It was a dark night. > \"$0\"'")
    table.run("review", "edit")
    table.run("ban", "stranger")
    text = approve(table)
    assert "It was a dark night." in text
    assert '«ada» said "take the potion"' in text


@pytest.mark.parametrize(
    ("change", "shown"),
    [
        (("gm", "give", "torch"), "torch"),
        (("gm", "narrate", "A bell tolls."), "A bell tolls."),
        (("vote", "Which way?", "Left", "Right"), "Which way?"),
    ],
)
def test_edited_prose_survives_the_operators_additions(table, monkeypatch, change, shown):
    hold(table, ada="take the potion")
    monkeypatch.setenv("EDITOR", "sh -c 'echo It was a dark night. > \"$0\"'")
    table.run("review", "edit")
    table.run(*change)
    text = approve(table)
    assert "It was a dark night." in text
    assert shown in text.partition("Health")[0]


def test_prose_about_a_command_that_is_no_longer_played_is_kept_in_a_file(table, monkeypatch):
    hold(table, ada="take the potion", bo="look at the fox")
    monkeypatch.setenv("EDITOR", "sh -c 'echo It was a dark night. > \"$0\"'")
    table.run("review", "edit")
    kept = table.home.folder / "turn-2-prose.txt"
    assert str(kept) in table.run("review", "redraw", "--yes").output
    assert kept.read_text() == "It was a dark night."
    assert "dark night" not in approve(table)


def test_a_redraw_takes_the_next_lowest_number_and_is_disclosed(table):
    blogs = ["ada", "bo", "cy"]
    shown = hold(table, **dict.fromkeys(blogs, "look at the fox"))
    secret = re.search(r"secret: (\w+)", shown)[1]
    order = sorted(blogs, key=lambda blog: draw_numbers.number(secret, blog))
    assert obeyed(table.run("review", "redraw", "--yes").output) == order[1]
    table.run("ban", order[1])
    table.run("review", "redraw", "--yes", code=2)
    text = approve(table)
    assert obeyed(text) == order[2]
    assert "redrawn 2 times" in text


def test_rejecting_a_held_turns_only_reply_opens_the_post_again(table):
    hold(table, ada="take the potion")
    table.run("replies", "reject", table.id_of("ada"))
    assert (table.json("review"), table.json("status")["waiting"]) == ([], None)


def test_the_game_masters_changes_are_made_once_and_disclosed(table):
    for change in (
        ["give", "potion"],
        ["take", "sword"],
        ["spawn", "kobold"],
        ["heal", "--on", "fox"],
        ["condition", "dizzy"],
        ["talent", "cooking"],
        ["challenge", "major"],
        ["gear", "mushroom", "--from", "@ada"],
        ["narrate", "A bell rings."],
    ):
        table.run("gm", *change)
    notices = [row["change"] for row in table.json("gm")]
    text = table.turn()
    assert len(notices) == 9
    assert all(notice in text for notice in notices)
    assert "A bell rings." in text
    inventory = re.search("Inventory:.*", text)[0].lower()
    assert ("potion" in inventory, "mushroom" in inventory, "sword" in inventory) == (1, 1, 0)
    assert "game master" not in table.turn(ada="look at the fox")
    assert len(table.json("log")) == 10


def test_a_change_that_cannot_be_made_is_refused_at_once(table):
    for change, said in (
        (["give", "potoin"], "`potion`"),
        (["take", "potion"], "carries no"),
        (["heal", "lots"], "dice"),
        (["condition", "dizzy", "--on", "kobbold"], "`kobold`"),
        (["challenge", "huge"], "minor"),
        (["narrate", " "], "plain text"),
    ):
        assert said in table.run("gm", *change, code=2).output
    assert "change nothing" in table.run("gm", "heal").output
    assert "change nothing" not in table.run("gm", "give", "potion").output
    table.run("gm", "cancel", "--yes")
    assert table.json("gm") == []


def test_a_rewind_backs_up_returns_and_goes_on_numbering(table):
    assert re.search("Inventory:.*potion", table.turn(ada="take the potion"), re.IGNORECASE)
    table.run("rewind", 3, "--yes", code=2)
    hold(table, ada="take the mushroom")
    table.run("rewind", 1, "--yes")
    table.configure(review="off")
    text = table.turn()
    assert "rewound to turn 1" in text
    assert not re.search("Inventory:.*potion", text, re.IGNORECASE)
    table.turn(bo="take the potion")
    assert (table.numbers(), len(list(table.home.backups.iterdir()))) == ([1, 2, 3, 4], 1)
    assert table.json("replay") == {"turns": 4, "mismatches": []}


def test_the_kinds_can_be_listed_and_a_listing_answers_to_list(table):
    assert {"id": "kobold", "role": "creature", "name": "kobold"} in table.json("gm", "kinds")
    table.run("filters", "add", "turnip")
    assert table.json("filters", "list") == table.json("filters") == [{"word": "turnip"}]
    assert table.run("--version").stdout.startswith("toader 0.")
