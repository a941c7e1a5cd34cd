import pytest
import typer
from typer.testing import CliRunner

from toader_service.cli.offline.play import play
from toader_service.errors import UsageError


def session(*lines, options=()):
    app = typer.Typer()
    app.command()(play)
    arguments = ["--campaign", "antechamber", "--seed", "3", *options]
    typed = "".join(f"{line}\n" for line in lines)
    return CliRunner().invoke(app, arguments, input=typed, catch_exceptions=False)


def test_piped_replies_are_played_until_the_input_ends():
    result = session("take the potion", "sheet")
    assert result.exit_code == 0
    assert "Turn 2" in result.output
    assert "# # # #" in result.output
    assert "Red potion (Pack)" in " ".join(result.output.split())


def test_the_same_seed_gives_the_same_game():
    assert session("throw the kobold").output == session("throw the kobold").output


def test_quit_leaves_and_chatter_or_an_impossible_command_costs_no_turn():
    output = session("lol", "buy the chest", "quit", "take the potion").output
    assert "not a command" in output
    assert "Turn 2" not in output


def test_a_vote_is_cast_by_number():
    output = session(*["challenge the skeleton to a race"] * 4, "1").output
    assert "Choose by number" in output
    assert "Choose by number" not in output.rpartition(">_ 1")[2]


def test_frames_are_saved_a_file_a_turn(tmp_path):
    session("wait", options=("--frames", str(tmp_path / "new")))
    assert sorted(path.stem for path in (tmp_path / "new").iterdir()) == ["turn-0001", "turn-0002"]


def test_a_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(UsageError, match="--frames"):
        session(options=("--frames", str(tmp_path / "file")))
