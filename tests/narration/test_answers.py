"""From a question as typed to its answer, through the reader."""

from typing import get_args

import pytest
from typer.testing import CliRunner

from tests.narration.posts import opening
from toader_service.campaigns.loader import shipped
from toader_service.cli.main import app
from toader_service.crowd.reader import Reader
from toader_service.crowd.replies import hear
from toader_service.engine import turn
from toader_service.engine.actors import knowledge
from toader_service.engine.plan import Plan, Step
from toader_service.engine.questions import Asks, Question
from toader_service.engine.saving import snapshot
from toader_service.narration.answers import things
from toader_service.narration.answers.answering import answer

OF_A_THING = {*things.ANSWERS, "where", "present", "have", "seller", "possible", "how"}


def plan_of(world, text):
    return hear(world, Reader(world, use_model=False), text).plan


def told(world, text):
    plan = plan_of(world, text)
    assert (plan.steps, plan.vote) == ((), None)
    return " ".join(f"{a.question} {a.text}" for a in (answer(world, q) for q in plan.questions))


@pytest.fixture(scope="module")
def worlds():
    return {name: opening(name)[0] for name in ("antechamber", "overdue")}


@pytest.mark.parametrize(
    ("campaign", "text", "expected"),
    [
        ("overdue", "What's the book about?", "by A Busy Person"),
        ("overdue", "where are we?", "Much Shushing. A market town"),
        ("overdue", "how do I play?", "Reply to the newest post"),
        ("overdue", "what is the fine?", "The fine has been compounding."),
        ("overdue", "what is the fine?", "“ask the archivist about the fine”"),
        ("overdue", "how do we get to the library", "“go to the Library”"),
        ("overdue", "what is the church bell made of?", "felt"),
        ("overdue", "where is the inn?", "To the north"),
        ("overdue", "what's the grocer selling?", "an orange (¤2)"),
        ("overdue", "do we know any spells", "What can we cast?"),
        ("overdue", "what are we voting on", "for a living?"),
        ("overdue", "what does the book say", "(Continued overleaf.)”"),
        ("overdue", "what's past the town gate?", "the Vale of Ibid"),
        ("overdue", "what happens if we die", "three lives left"),
        ("antechamber", "is he friendly?", "Is the skeleton friendly?"),
        ("antechamber", "could we take the skeleton in a fight?", "How dangerous is the skeleton?"),
        ("antechamber", "where can we buy a sandwich?", "The merchant has a sandwich at ¤3."),
        ("antechamber", "who has the key", "The skeleton has the shiny key"),
        ("antechamber", "do we have the key?", "No. The skeleton has it."),
        ("antechamber", "chest still locked?", "Is the chest locked?"),
        ("antechamber", "anyone know if the bones are worth much", "About ¤2"),
        ("antechamber", "how do we open the chest?", "The chest is locked."),
        ("antechamber", "what does STR mean", "Strength"),
        ("antechamber", "what does prone mean", "Cannot move"),
        ("antechamber", "why does the fox have a missile launcher", "It came like that."),
        ("antechamber", "the kobold is so small. can it talk?", "Can the kobold talk? Yes."),
    ],
)
def test_a_question_is_restated_and_answered(worlds, campaign, text, expected):
    assert expected in told(worlds[campaign], text)


@pytest.mark.parametrize(
    "text",
    [
        "what's everyone having for dinner",
        "is op okay?",
        "what is the capital of france",
        "where do you live",
        "has anyone seen my keys?",
        "what book are you reading?",
        "how long has this been running??",
        "is Wilf sexy?",
        "are we allowed to attack Wilf?",
    ],
)
def test_a_question_about_nothing_in_the_game_or_unfit_to_answer_gets_none(worlds, text):
    assert [plan_of(world, text).questions for world in worlds.values()] == [(), ()]


@pytest.mark.parametrize(
    ("text", "verb"),
    [
        ("can we take the potion?", "take"),
        ("why don't we take the potion?", "take"),
        ("merchant, what is the sandwich?", "talk"),
        ("ask the merchant where the key is", "talk"),
    ],
)
def test_a_polite_command_or_a_question_put_to_somebody_stays_a_command(worlds, text, verb):
    plan = plan_of(worlds["antechamber"], text)
    assert ([step.verb for step in plan.steps], plan.questions) == ([verb], ())


def test_a_question_stands_beside_a_command_or_a_vote(worlds):
    plan = plan_of(worlds["antechamber"], "what does the potion do? drink it")
    assert (plan.steps[0].target, plan.questions) == ("potion", (Question("about", "potion"),))
    plan = plan_of(worlds["overdue"], "what is the book about? 2")
    assert (plan.vote, [question.asks for question in plan.questions]) == (1, ["about"])


def test_nothing_unseen_is_given_away():
    world, _ = opening()
    assert "helmet" not in told(world, "what's in the chest?")
    assert "chest" not in told(world, "where is the helmet?")
    assert "HP" not in told(world, "how tough is the skeleton?")
    turn.play(world, Plan((Step("look", "skeleton"),)))
    world.state.things["chest"].props ^= {"locked", "open"}
    assert "helmet" in told(world, "what's in the chest?")


def test_what_is_yet_to_be_met_is_answered_like_what_does_not_exist(worlds):
    heron, horse = (told(worlds["overdue"], f"where is the {it}?") for it in ("heron", "horse"))
    assert heron.replace("heron", "horse") == horse != ""


def test_what_has_been_left_behind_is_told_from_memory():
    world, _ = opening()
    turn.play(world, Plan((Step("move", direction="north"),)))
    assert "You last saw the chest in the Antechamber." in told(world, "where's the chest?")
    assert "only memory" in told(world, "is the chest locked?")
    assert "told to do was to go north" in told(world, "what just happened?")


@pytest.mark.parametrize("campaign", shipped())
def test_every_question_has_a_whole_answer_in_every_campaign_and_changes_nothing(campaign):
    world, _ = opening(campaign)
    before, known = snapshot.dump(world.state), knowledge.in_view(world) + knowledge.carried(world)
    for asks in get_args(Asks):
        verb = "take" if asks in ("possible", "how") else ""
        for thing in [each.id for each in known] if asks in OF_A_THING else [""]:
            given = answer(world, Question(asks, thing, verb=verb))
            assert given.question.endswith("?"), given
            assert given.text.rstrip('”")')[-1] in ".!?…", given
            assert not set("{}[]") & set(given.question + given.text), given
    assert snapshot.dump(world.state) == before


def test_alone_a_question_is_answered_at_once_and_plays_no_turn():
    play = ["play", "--campaign", "antechamber", "--seed", "5"]
    output = CliRunner().invoke(app, play, input="where are we?\nhow do I play?\n").stdout
    assert "Where are we?" in output
    assert "Type what the hero should do" in output
    assert "Turn 2" not in output


def test_interpret_shows_the_answer():
    command = ["interpret", "--campaign", "antechamber", "--no-model"]
    output = CliRunner().invoke(app, command, input="who has the key\n").stdout
    assert output.startswith("question: Where is the shiny key? The skeleton has")
