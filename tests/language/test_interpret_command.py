import json

from typer.testing import CliRunner

from toader_service.cli.main import app


def interpret(data, *options):
    arguments = ["interpret", "--campaign", "antechamber", "--no-model", *options]
    return CliRunner().invoke(app, arguments, input=data)


def answers(data):
    result = interpret(data, "--json")
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_a_command_is_printed_with_its_steps_and_its_reading():
    (answer,) = answers("yeet the lizard at the bony guy\n")
    assert answer["kind"] == "command"
    assert answer["steps"] == [{"verb": "throw", "target": "kobold", "other": "skeleton"}]
    assert answer["reading"] == "throw the kobold at the skeleton"


def test_an_order_lists_its_actions_with_a_fitting_thing_in_view():
    never, north = answers("never eat mushrooms\nkeep going north until something stops you")
    assert never["kind"] == north["kind"] == "standing"
    assert never["steps"] == [{"verb": "eat", "target": "mushroom", "other": None}]
    assert north["steps"] == [{"verb": "move", "target": "corridor", "other": None}]


def test_an_order_beside_a_command_is_in_a_field_of_its_own():
    (answer,) = answers("hide. always take bones\n")
    assert (answer["kind"], answer["standing"]) == ("command", ["always take bones"])


def test_every_line_gets_one_answer_whatever_is_in_it():
    data = b"\n\xff\xfe\x00\nhide\r\nso\xe2\x80\xa8cute\nkill the fox"
    assert [answer["kind"] for answer in answers(data)] == [
        *("chatter", "chatter", "command", "chatter", "grief")
    ]


def test_griefing_shows_its_reason_and_no_steps():
    (answer,) = answers("kill the fox\n")
    assert (answer["steps"], answer["reason"]) == ([], "it would harm the party")


def test_without_json_it_prints_a_line_for_people():
    assert interpret("drop the bones\n").stdout == (
        "command: drop the bones (cannot be done here: not carried)\n"
    )


def test_an_unknown_campaign_is_a_usage_error():
    result = interpret("hide\n", "--campaign", "nowhere")
    assert (result.exit_code, "nowhere" in result.stderr) == (2, True)


def test_a_steps_idea_is_among_its_details():
    idea = answers("make a paper hat\n")[0]["details"][0]["idea"]
    assert (idea["aim"], idea["style"], idea["wording"]) == ("make", "headgear", "paper hat")
