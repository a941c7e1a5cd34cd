import os
import shutil
import unicodedata

import pytest

from tests.campaigns.folders import MAIN, edited, mistakes, write
from toader_service.campaigns import files
from toader_service.campaigns.loader import DEFAULT, SHIPPED, fingerprint, load_campaign, shipped
from toader_service.campaigns.problems import CampaignError
from toader_service.errors import UsageError


def test_files_in_subfolders_are_merged_and_defaults_filled_in(tmp_path):
    write(tmp_path)
    write(tmp_path / "beasts", '[creatures.dire_newt]\ndescription = "Damp."')
    (tmp_path / "._campaign.toml").write_bytes(b"\xff not text")

    campaign = load_campaign(tmp_path)
    newt, bell = campaign.kinds["dire_newt"], campaign.kinds["bell"]

    assert (newt.id, newt.role, newt.name, newt.size) == ("dire_newt", "creature", "dire newt", 3)
    assert (bell.role, bell.size) == ("item", 1)
    assert campaign.id == tmp_path.name


def test_goals_keep_their_order_with_the_main_file_first(tmp_path):
    goal = '\n[[goals]]\ntext = "{}"\nuntil = "got:bell"\n'
    write(tmp_path, MAIN + goal.format("main"), b=goal.format("b"), a=goal.format("a"))

    assert [goal.text for goal in load_campaign(tmp_path).goals] == ["main", "a", "b"]


def test_a_kind_inherits_all_but_its_name_and_tables_are_merged(tmp_path):
    more = """
    [creatures.king_rat]
    like = "big_rat"
    stats = { hp = 9 }
    [creatures.big_rat]
    like = "rat"
    size = 2
    [creatures.rat]
    name = "brown rat"
    description = "Squeaky."
    size = 1
    stats = { hp = 2, dex = 14 }
    """
    king = load_campaign(write(tmp_path, more=more)).kinds["king_rat"]

    assert (king.name, king.description, king.size) == ("king rat", "Squeaky.", 2)
    assert king.model_extra == {"stats": {"hp": 9, "dex": 14}}


def test_conditions_are_laid_over_the_standard_ones(tmp_path):
    more = "[conditions.dizzy]\nrounds = 2\n[conditions.very_smug]\nedge = 1"
    conditions = load_campaign(write(tmp_path, more=more)).conditions

    assert (conditions["dizzy"].rounds, conditions["dizzy"].edge) == (2, -1)
    assert conditions["very_smug"].name == "Very smug"
    assert "burning" in conditions


def test_prose_keys_need_no_quotes(tmp_path):
    write(tmp_path, more='[prose]\ndid.took = "{actor} bag[s] {a target}."')

    assert load_campaign(tmp_path).prose == {"did.took": ("{actor} bag[s] {a target}.",)}


@pytest.mark.parametrize(
    "data",
    [
        MAIN.encode("utf-8-sig"),
        MAIN.replace("\n", "\r\n").encode(),
        MAIN.replace("\n", "\r").encode(),
        MAIN.replace("\n", "\r\n").encode("utf-16"),
        MAIN.encode("utf-16-be"),
        MAIN.encode("utf-32"),
        unicodedata.normalize("NFD", MAIN).encode(),
    ],
    ids=["bom", "crlf", "cr", "utf-16", "bare utf-16", "utf-32", "decomposed accents"],
)
def test_a_file_loads_the_same_however_it_was_saved(tmp_path, data):
    plain = load_campaign(write(tmp_path)), fingerprint(tmp_path)
    (tmp_path / "campaign.toml").write_bytes(data)

    assert (load_campaign(tmp_path), fingerprint(tmp_path)) == plain
    assert plain[0].title == "Café Noir"


def test_another_encoding_is_refused_and_not_guessed(tmp_path):
    (tmp_path / "campaign.toml").write_bytes(MAIN.encode("cp1252"))

    assert "line 1 of the file is not Unicode text; save it as UTF-8" in str(mistakes(tmp_path)[0])


def test_the_fingerprint_changes_with_an_edit(tmp_path):
    before = fingerprint(write(tmp_path))

    assert fingerprint(write(tmp_path, edited("A bell.", "A gong."))) != before


@pytest.mark.parametrize("target", ["elsewhere/campaign.toml", "elsewhere"])
def test_a_link_out_of_the_folder_is_refused_unread(tmp_path, target):
    write(tmp_path / "elsewhere", "private_key = 1")
    folder = write(tmp_path / "mine")
    (folder / "link.toml").symlink_to(tmp_path / target)

    [problem] = mistakes(folder)

    assert problem.file == "link.toml" and "outside the campaign's folder" in problem.cause


def test_a_campaign_loads_through_a_link_to_its_folder_and_despite_a_loop_in_it(tmp_path):
    folder = write(tmp_path / "mine")
    (folder / "again").symlink_to(folder)
    (tmp_path / "shortcut").symlink_to(folder)

    assert load_campaign(tmp_path / "shortcut").id == "mine"


def test_a_pipe_is_refused_and_not_waited_on(tmp_path):
    os.mkfifo(write(tmp_path) / "pipe.toml")

    assert mistakes(tmp_path)[0].cause == "it is not an ordinary file"


@pytest.mark.parametrize(
    ("others", "cause"),
    [
        ({"big": "#" * (files.MAX_FILE_BYTES + 1)}, "at most 1,000,000 bytes"),
        ({f"f{n}": "#" * files.MAX_FILE_BYTES for n in range(4)}, "total at most 4,000,000"),
        ({f"f{n}": "" for n in range(files.MAX_ENTRIES)}, "at most 1,000 files"),
        ({"deep": "a = " + "[" * 5000}, "nested at most 16"),
        ({"deep": "a = " + "[" * 20 + "]" * 20}, "nested at most 16"),
        ({"deep": "a." * 400_000 + "a = 1"}, "nested at most 16"),
        ({"huge": "a = " + "9" * 5000}, "not valid TOML"),
        ({"huge": "a = inf"}, "within 1,000,000,000"),
        ({"escape": 'blurb = "\\u001b[2J"'}, "control characters"),
    ],
)
def test_files_past_the_limits_are_refused(tmp_path, others, cause):
    assert cause in mistakes(write(tmp_path, **others))[0].cause


def test_inheritance_cannot_swell_a_small_file_without_limit(tmp_path):
    parent = f'[items.pie]\ndescription = ""\ntags = {["a"] * 5000}\n'
    children = "".join(f'[items.pie{n}]\nlike = "pie"\n' for n in range(5000))

    [problem] = mistakes(write(tmp_path, more=parent + children))

    assert "at most 200,000 values" in problem.cause


def test_a_shipped_campaign_is_found_by_name_and_a_near_miss_is_corrected():
    assert {DEFAULT, "antechamber"} <= set(shipped())
    with pytest.raises(UsageError, match="Did you mean 'antechamber'"):
        load_campaign("antichamber")


@pytest.mark.parametrize("name", ["", "x" * 5000, "a\0b", "~nobody-at-all/x", "~\0"])
def test_a_name_that_cannot_be_a_folder_is_an_unknown_campaign(name):
    with pytest.raises(UsageError, match="there is no campaign"):
        load_campaign(name)


def test_the_main_file_stands_for_its_folder_and_a_folder_without_one_is_refused(tmp_path):
    with pytest.raises(UsageError, match=r"has no campaign\.toml"):
        load_campaign(tmp_path)

    assert load_campaign(write(tmp_path) / "campaign.toml").title == "Café Noir"


@pytest.mark.parametrize(
    ("row", "said"),
    [('fire.bone = "burnz"', "Did you mean 'burns'"), ('fire.bonez = "burns"', "no sort")],
)
def test_a_mistaken_interaction_is_named(tmp_path, row, said):
    folder = shutil.copytree(SHIPPED / "antechamber", tmp_path / "mine")
    (folder / "physics.toml").write_text(f"[interactions]\n{row}\n")
    with pytest.raises(CampaignError, match=said):
        load_campaign(folder)
