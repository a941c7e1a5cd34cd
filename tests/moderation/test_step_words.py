"""A step's speech, reason and nouns are a player's words. The reader's part is played by hand."""

import json
import zlib
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from tests.narration.posts import opening
from tests.turns.table import DAY
from toader_service.cli.main import app
from toader_service.crowd import reader
from toader_service.crowd.griefing.plans import judge_plan
from toader_service.crowd.screening import lasting
from toader_service.crowd.screening.game_words import GameWords
from toader_service.engine import turn
from toader_service.engine.plan import Order, Plan, Step, Test, flattened
from toader_service.engine.saving import snapshot
from toader_service.language.reading import Reading
from toader_service.store import posts, snapshots
from toader_service.store.tables import Reply, Turn
from toader_service.turns.resolve import play_next

SPEECH = Step("talk", "fox", speech="zebra one", reason="zebra two")
LONG = Step("wait", amount=900, reason="zebra three", purpose=Step("hide", reason="zebra four"))
READINGS = {
    "tell the fox zebra": Reading("command", (LONG, SPEECH), question="zebra five"),
    "drink the gravy": Reading("command", (Step("drink", sought="gravy"),)),
}


@pytest.fixture(autouse=True)
def by_hand(monkeypatch):
    real = reader.interpret
    monkeypatch.setattr(
        reader, "interpret", lambda text, *rest: READINGS.get(text) or real(text, *rest)
    )


@pytest.fixture
def played(monkeypatch):
    plans, play = [], turn.play
    monkeypatch.setattr(turn, "play", lambda world, plan: plans.append(plan) or play(world, plan))
    return plans


def words_in(plan):
    said = (words for step in flattened(plan.steps) for words in (step.speech, step.reason))
    return sorted(filter(None, said))


def saved(table):
    with table.game() as game:
        turns = game.store.all(Turn)
        parts = [snapshots.unpack(game.store, each) for each in turns]
        parts += [(zlib.decompress(each.plan), posts.unpack(each)) for each in turns]
        return str([*parts, *(reply.plan for reply in game.store.all(Reply))])


def test_speech_and_reasons_reach_the_engine_and_are_never_saved(table, played):
    table.reply("ada", "tell the fox zebra")
    table.json("replies")
    assert "zebra" not in saved(table)
    table.turn()
    assert words_in(played[-1]) == [f"zebra {n}" for n in ("four", "one", "three", "two")]
    assert "zebra" not in repr(played[-1])
    table.run("pause")
    table.wait(3 * DAY)
    table.run("tick")
    assert '"purpose":{"verb":"hide"}' in saved(table)
    assert "zebra" not in saved(table)
    assert not table.holds("zebra")
    table.run("replay")


def test_a_reply_whose_text_has_expired_is_played_without_its_words(table, played):
    table.reply("ada", "tell the fox zebra")
    table.json("replies")
    with table.game() as game:
        game.store.connection.exec_driver_sql("DELETE FROM words")
        game.store.commit()
        play_next(game, game.store.open_turn())
    assert (played[-1].steps, words_in(played[-1])) == ((LONG, SPEECH), [])


def test_they_are_in_no_state_and_do_not_tell_two_steps_apart():
    world, _ = opening()
    order = Step("order", "fox", task=LONG)
    turn.play(world, Plan((order, LONG, SPEECH), (Order((SPEECH,), "never"),)))
    assert world.state.pending
    assert b"zebra" not in snapshot.dump(world.state)
    assert len({SPEECH, Step("talk", "fox")}) == 1


def test_interpret_gives_the_question_and_each_steps_details():
    command = ["interpret", "--campaign", "antechamber", "--no-model", "--json"]
    output = CliRunner().invoke(app, command, input="tell the fox zebra\nhide\n").stdout
    answer, plain = map(json.loads, output.splitlines())
    assert answer["steps"][1] == {"verb": "talk", "target": "fox", "other": None}
    assert answer["details"][0]["purpose"] == {"verb": "hide", "reason": "zebra four"}
    assert answer["details"][1]["speech"] == "zebra one"
    assert (answer["question"], plain["question"]) == ("zebra five", None)


@pytest.mark.parametrize(
    ("noun", "kept"),
    [
        *((noun, True) for noun in ("gravy", "dragon egg", "off switch", "teapot", "meteor")),
        *((noun, False) for noun in ("nazi", "muslim", "jane placeholder", "xqzzy", "egg 555")),
    ],
)
def test_a_sought_noun_is_kept_only_if_it_is_harmless(noun, kept):
    def asking(noun):
        step = Step("eat", sought=noun, other_sought=noun)
        return replace(step, task=step, purpose=replace(step, task=step))

    game = GameWords(opening()[0])
    assert lasting.narratable(asking(noun), game, False) == asking(noun if kept else "")
    assert lasting.narratable(asking(noun), game, True) == asking("")
    tested = lasting.narratable(Step("hide", provided=Test("sees", noun)), game, False)
    assert tested.provided.what == ("sees" if kept else "unknown")


def test_a_takedown_takes_a_sought_noun_out_of_the_post(table):
    assert "There is no gravy here." in table.turn(ada="drink the gravy")
    table.run("takedown", 2, "--yes")
    assert "gravy" not in table.text()
    assert "There is no such thing here." in table.text()


def test_no_noun_is_printed_when_replies_are_not_quoted(table):
    table.configure(quote_replies=False)
    assert "gravy" not in table.turn(ada="drink the gravy")


def test_again_is_read_as_the_last_posts_command(table, monkeypatch):
    monkeypatch.setitem(READINGS, "again", Reading("command", (Step("again"),)))
    table.turn(ada="look at the fox")
    for _ in range(2):
        table.reply("bo", "again")
        assert table.json("replies")[0]["reading"] == "look at the fox"
        table.turn()
    table.run("replay")


def test_what_is_withheld_or_left_out_is_not_griefing():
    world, _ = opening()
    for step, griefs in (
        (Step("attack", "fox"), True),
        (Step("attack", sought="fox"), True),
        (Step("attack", "fox", withheld="unsure"), False),
        (Step("attack", sort="ally", every=True, but=("fox",)), False),
    ):
        assert bool(judge_plan(world, Reading("command", (step,)))) == griefs
