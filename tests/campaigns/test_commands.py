import json

import pytest
from typer.testing import CliRunner

from tests.campaigns.folders import edited, write
from toader_service.campaigns.loader import DEFAULT, load_campaign, shipped
from toader_service.cli.offline.campaign import app
from toader_service.errors import UsageError


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def test_list_describes_every_shipped_campaign_and_marks_the_default():
    listing = json.loads(run("list", "--json").output)

    assert [entry["name"] for entry in listing] == shipped()
    assert [entry["name"] for entry in listing if entry["default"]] == [DEFAULT]
    assert "The Antechamber" in run("list").output


@pytest.mark.parametrize("name", shipped())
def test_a_shipped_campaign_has_no_mistakes_and_no_warnings(name):
    result = run("check", name, "--seeds", 2, "--json")

    assert json.loads(result.output)["problems"] == []
    assert result.exit_code == 0


def test_a_new_campaign_passes_its_check(tmp_path):
    run("new", tmp_path / "my-cellar")
    result = run("check", tmp_path / "my-cellar")

    assert result.output.startswith("No mistakes in 2 places, 1 set piece,")
    assert load_campaign(tmp_path / "my-cellar").title == "My Cellar"


def test_a_title_stays_text(tmp_path):
    title = 'Zoë\'s "Big" \\ Day 🐸'
    run("new", tmp_path, "--title", title)

    assert load_campaign(tmp_path).title == title


@pytest.mark.parametrize("name", ["", "campaign.toml", "campaign.toml/inner"])
def test_new_never_overwrites(tmp_path, name):
    write(tmp_path, "mine")

    with pytest.raises(UsageError, match="Name a"):
        run("new", tmp_path / name)

    assert (tmp_path / "campaign.toml").read_text() == "mine"


def test_check_prints_each_mistake_and_exits_with_2(tmp_path):
    write(tmp_path, edited('on = "use"', 'on = ["usee"]'))
    text, data = run("check", tmp_path), run("check", tmp_path, "--json")

    assert text.exit_code == data.exit_code == 2
    assert text.output.endswith("Did you mean 'use'?\n1 mistake to put right.\n")
    assert json.loads(data.output) == {
        "ok": False,
        "contents": None,
        "problems": [
            {
                "file": "campaign.toml",
                "key": "items.bell.reactions[1].on[1]",
                "cause": "there is no verb or happening 'usee'",
                "nearest": "use",
                "warning": False,
            }
        ],
    }
