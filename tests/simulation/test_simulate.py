import contextlib
import json
import os
import shlex
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from tests.simulation.yard import write_yard
from toader_service.cli.main import app
from toader_service.simulation.record import STUCK_AFTER


def run(*arguments):
    return CliRunner().invoke(app, ["simulate", *map(str, arguments)])


def report(campaign, *arguments):
    return json.loads(run("--campaign", campaign, "--json", *arguments).stdout)


def counts(summary, *keys):
    return [summary[key] for key in keys]


def test_a_game_ends_at_its_first_ending_and_needs_no_home(tmp_path):
    summary = report(write_yard(tmp_path / "yard", "bell"), "--games", 3)
    assert counts(summary, "games", "turns", "wins") == [3, 6, 3]
    assert counts(summary, "deaths", "errors", "losses", "stuck") == [0, 0, 0, 0]
    assert summary["win_turns"]["median"] == 2
    assert not (tmp_path / "home").exists()


def test_content_that_no_game_reached_is_listed(tmp_path):
    missed = report(write_yard(tmp_path, "bell"), "--games", 1)["never_reached"]
    assert missed["kinds"] == ["diamond", "ogre", "rat", "smith", "sword", "warden"]
    assert counts(missed, "places", "endings") == [[], ["sacked"]]


def test_every_dead_hero_is_counted_with_the_killer(tmp_path):
    summary = report(write_yard(tmp_path, "ogre"), "--games", 2, "--turns", 50)
    assert counts(summary, "wins", "losses", "deaths") == [0, 2, 4]
    assert summary["rounds"] > 0
    assert summary["killed_by"] == {"ogre": 4}


@pytest.mark.parametrize(("turns", "stuck"), [(STUCK_AFTER, 0), (STUCK_AFTER + 1, 1)])
def test_a_game_with_no_way_on_is_stuck_once_nothing_is_new_for_long(tmp_path, turns, stuck):
    summary = report(write_yard(tmp_path, "post"), "--games", 1, "--turns", turns, "--seed", 7)
    assert counts(summary, "turns", "unfinished", "stuck") == [turns, 1, stuck]
    assert [(game["seed"], game["turn"]) for game in summary["stuck_games"]] == [(7, 1)] * stuck


@pytest.mark.parametrize(
    ("part", "turn"),
    [
        ("engine.loop.rounds.run", 2),
        ("narration.compose.tell", 1),
        ("language.scene.Scene.vet", 2),
    ],
)
def test_an_error_in_any_part_is_reported_with_a_way_to_see_it(tmp_path, monkeypatch, part, turn):
    monkeypatch.setattr(f"toader_service.{part}", lambda *_, **__: 1 / 0)
    campaign = write_yard(tmp_path / "a yard", "bell")
    assert report(campaign, "--games", 2)["errors"] == 2

    result = run("--campaign", campaign, "--games", 2, "--seed", 5)
    assert result.exit_code == 1
    assert f"Error: seed 6, turn {turn}:" in result.stdout
    again = shlex.split(result.stdout.rpartition("toader simulate")[2])
    assert "ZeroDivisionError" in run(*again).stdout


def test_without_narration_its_errors_are_not_met(tmp_path, monkeypatch):
    monkeypatch.setattr("toader_service.narration.compose.tell", lambda *_, **__: 1 / 0)
    summary = report(write_yard(tmp_path, "bell"), "--games", 1, "--no-narrate")
    assert counts(summary, "wins", "errors") == [1, 0]


def test_a_hint_that_the_interpreter_passes_over_is_reported_as_misread(tmp_path):
    campaign = write_yard(tmp_path, "bell")
    file = tmp_path / "campaign.toml"
    file.write_text(file.read_text().replace('["ring the bell"]', '["what a lovely bell"]'))
    summary = report(campaign, "--games", 1, "--turns", 2)
    assert summary["misread"] == 1
    assert "what a lovely bell" in summary["misread_replies"][0]["what"]


def test_a_transcript_shows_replies_readings_and_posts(tmp_path):
    shown = run("--campaign", write_yard(tmp_path, "bell"), "--games", 1, "--transcript").stdout
    marks = ("A yard.", ">_ ring the bell", "(read as ring the bell)", "turn 2", "Dong.", "(100%)")
    places = [shown.index(mark) for mark in marks]
    assert places == sorted(places)


def test_the_report_depends_on_the_seed_and_not_on_the_jobs():
    options = ("antechamber", "--games", 3, "--turns", 12, "--bot", "chaotic")
    alone = report(*options)
    assert report(*options, "--jobs", 2) == alone
    assert report(*options, "--seed", 50) | {"seed": 1} != alone


def test_the_sensible_bot_wins_the_tutorial_without_an_error():
    summary = report("antechamber", "--games", 2, "--turns", 150)
    assert counts(summary, "wins", "errors", "stuck") == [2, 0, 0]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--games", 0], "--games"),
        (["--turns", -1], "--turns"),
        (["--jobs", 0], "--jobs"),
        (["--bot", "clever"], "sensible"),
        (["--campaign", "antechambre"], "Did you mean 'antechamber'"),
        (["--transcript", "--json"], "leave out --json"),
    ],
)
def test_wrong_usage_is_explained(arguments, complaint):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert complaint in result.stderr


def test_the_progress_bar_is_drawn_on_a_terminal_only(tmp_path):
    pty = pytest.importorskip("pty")
    options = ["--campaign", write_yard(tmp_path, "bell"), "--games", "2", "--json"]
    assert run(*options).stderr == ""

    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "toader_service", "simulate", *options]
    env = {**os.environ, "TERM": "xterm"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal, env=env) as child:
        os.close(terminal)
        drawn = b""
        # A terminal that nobody reads fills up and stops the child. Linux ends it with an error.
        with contextlib.suppress(OSError):
            while chunk := os.read(screen, 4096):
                drawn += chunk
        os.close(screen)
        assert json.loads(child.stdout.read())["wins"] == 2
    assert b"Playing" in drawn


def test_narration_does_not_change_a_game():
    options = ("antechamber", "--games", 1, "--turns", 30)
    assert report(*options, "--no-narrate") == report(*options)
