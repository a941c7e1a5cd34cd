"""Questions on the blog: which are answered, and the posts in which no time passes."""

import re

from tests.turns.table import obeyed
from toader_service.store import posts

QUESTIONS = ("where are we?", "who are we?", "what time is it?", "what is the goal?")


def askers(text):
    return re.findall(r"«([^»]+)»(?: and \w+ others?)? asked", text)


def posts_again(table):
    before = table.numbers()
    table.run("tick", "--now")
    return table.numbers() != before


def saved(table, number):
    with table.game() as game:
        turn = game.store.turn(number)
        return turn.checksum, str(posts.unpack(turn))


def test_a_question_takes_no_ticket_and_is_printed_in_the_games_words(table):
    table.reply("ada", "take the potion")
    table.reply("ada", "yo is that bony dude chill")
    assert table.verdicts() == [("ada", "ticket"), ("ada", "question")]
    assert table.json("replies")[1]["reading"] == "ask “Is the skeleton friendly?”"
    text = table.turn()
    assert "«ada» asked: Is the skeleton friendly?" in text
    assert obeyed(text) == "ada"
    assert "dude" not in text


def test_three_are_answered_one_a_blog_and_the_most_asked_first(table):
    for text in QUESTIONS:
        table.reply("ada", text)
    text = table.turn(
        bo="who has the key", cy="where's the key?", di="who are we", ed="are we hurt? am i broke?"
    )
    assert len(set(askers(text))) == 3
    assert re.match("«(bo|cy)» and one other asked: Where is the shiny key?", text.strip())
    assert not re.search("Where are we|What time|How much money", text)


def test_the_banned_the_rejected_and_griefers_get_no_answer(table):
    table.run("ban", "ada")
    table.reply("ada", "where are we?")
    table.reply("bo", "who are we? visit https://example.com/spam")
    table.reply("cy", "what time is it?")
    table.run("replies", "reject", table.id_of("cy"))
    assert not posts_again(table)
    assert askers(table.turn(admin="where are we?")) == ["a player"]


def test_questions_alone_get_a_post_in_which_nothing_changes(table):
    table.turn(ada="look at the fox")
    assert "No time passes." in table.turn(bo="where are we?")
    assert saved(table, 3)[0] == saved(table, 2)[0]
    assert "was to look at the fox" in table.turn(bo="what just happened?")
    table.reply("cy", "again")
    assert table.json("replies")[0]["reading"] == "look at the fox"
    table.turn()
    table.run("rewind", 3, "--yes")
    assert table.json("replay")["mismatches"] == []


def test_they_cannot_keep_the_game_posting(table):
    table.turn(ada=QUESTIONS[0])
    table.reply("ada", QUESTIONS[0])
    assert not posts_again(table), "it has just been answered"
    table.turn(ada=QUESTIONS[1])
    table.turn(ada=QUESTIONS[2])
    table.reply("ada", QUESTIONS[3])
    assert not posts_again(table)
    assert "What is the goal?" in table.turn(bo="look at the fox")


def test_they_earn_standing_orders_no_more_turns(table, monkeypatch):
    monkeypatch.setattr("toader_service.engine.turn.has_work", lambda world: True)
    assert "No time passes" not in table.turn(ada=QUESTIONS[0]), "it was due anyway"
    assert [posts_again(table) for _ in range(3)] == [True, True, False]
    assert "No time passes" in table.turn(ada=QUESTIONS[1])
    assert not posts_again(table)


def test_they_do_not_hurry_a_vote(table):
    table.configure(vote_turns=2)
    table.run("vote", "Tea or coffee?", "Tea", "Coffee")
    table.turn()
    for text in QUESTIONS[:2]:
        assert "Vote by replying" in table.turn(ada=text)
    assert "left to chance" not in table.turn(ada="look at the fox")
    assert "Vote by replying" in table.turn(ada=QUESTIONS[0])
    assert "left to chance" in table.turn(ada="look at the fox")


def test_an_asker_can_be_forgotten_and_their_post_taken_down(table):
    table.turn(ada="where are we?")
    table.run("forget", "ada", "--yes")
    assert "«someone»" in saved(table, 2)[1]
    table.run("takedown", 2, "--yes")
    assert "«someone» asked: Where are we?" in table.text()


def test_a_held_post_of_answers_loses_a_rejected_question(table):
    table.configure(review="all")
    table.reply("ada", "where are we?")
    table.reply("bo", "who are we?")
    assert not posts_again(table)
    table.run("replies", "reject", table.id_of("ada"))
    table.run("review", "approve")
    table.run("tick", "--now")
    assert askers(table.text()) == ["bo"]


def test_the_chronicle_keeps_an_answer_without_the_name(table, tmp_path):
    table.turn(zebra="where are we?")
    table.run("chronicle", "--out", tmp_path / "site")
    pages = " ".join(path.read_text() for path in (tmp_path / "site").rglob("*.html"))
    assert "Where are we?" in pages
    assert "zebra" not in pages
