import json
import tomllib
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tests.turns.table import MINUTE, toader
from toader_service.campaigns.loader import load_campaign, shipped
from toader_service.cli.main import app
from toader_service.operations.blog import rulebook
from toader_service.rules.toader.system import ToaderRules

ROOT = Path(__file__).parents[2]
PAGES = 5  # how to play, the system, house rules, privacy and the hub


def pipe(text, tag, *args, code=0):
    result = CliRunner().invoke(app, ["announce", "--tag", tag, *args], input=text)
    assert result.exit_code == code, result.output


def text_of(post):
    return "\n".join(block.get("text", "") for block in post["content"])


def links_of(post):
    ranges = (each for block in post["content"] for each in block.get("formatting", []))
    return {each["url"] for each in ranges if each["type"] == "link"}


def hub_and_pages(table):
    posts = table.sandbox.posts("rules")
    (hub,) = [post for post in posts if post["slug"].endswith("-rules")]
    return hub, [post for post in posts if post is not hub]


def test_the_hub_links_every_page_and_later_turns_link_the_hub(table):
    toader("rules", "publish")
    hub, pages = hub_and_pages(table)
    assert links_of(hub) == {page["post_url"] for page in pages}
    everything = "\n".join(map(text_of, pages))
    for words in ("A natural 20 is a mishap", "72 hours", "built on Tumblr", "2 (usually 1)"):
        assert words in everything
    table.sandbox.reply("bob", "attack the fox", hub["id"])
    assert "«ada»" in table.turn(ada="look at the chest")
    assert hub["post_url"] in links_of(table.post())
    assert "bob" not in table.text()


def test_publishing_again_edits_in_place_and_replaces_only_what_was_deleted(table):
    toader("rules", "publish")
    hub, (deleted, *kept) = hub_and_pages(table)
    table.sandbox.delete_post(deleted["id"])
    assert toader("rules", "publish").stdout.count("Posted") == 1
    hub_now, pages = hub_and_pages(table)
    assert hub_now["id"] == hub["id"]
    assert {page["id"] for page in kept} < {page["id"] for page in pages}
    assert links_of(hub_now) == {page["post_url"] for page in pages}


@pytest.mark.parametrize("fault", ["create_then_504", "create_then_drop", "create_500"])
def test_no_page_is_posted_twice_after_a_doubt(table, fault):
    table.sandbox.reset_calls()
    table.sandbox.fault(fault, times=1)
    table.sandbox.fault("listing_lags", seconds=5 * MINUTE)
    toader("rules", "publish", code=75)
    toader("rules", "publish", code=75)
    assert table.sandbox.calls("create") == 1
    table.wait(11 * MINUTE)
    table.sandbox.clear_faults()
    toader("rules", "publish")
    assert len(table.sandbox.posts("rules")) == PAGES
    assert "in doubt" not in toader("log").stdout


def test_pages_posted_since_a_backup_are_found_after_it_is_restored(table, tmp_path):
    toader("backup", tmp_path / "early.db")
    toader("rules", "publish")
    toader("restore", tmp_path / "early.db", "--yes")
    assert "Posted" not in toader("rules", "publish").stdout
    assert len(table.sandbox.posts("rules")) == PAGES


@pytest.mark.parametrize("name", shipped())
def test_every_shipped_campaign_has_its_pages(name):
    leaves = rulebook.leaves(load_campaign(name))
    assert any(leaf.name.startswith("system-") for leaf in leaves)
    assert len({leaf.name for leaf in leaves}) == len(leaves)
    assert all(leaf.blocks[0].text == leaf.title for leaf in leaves)


def test_another_packages_pages_are_kept_apart_even_under_one_name(tmp_path, monkeypatch):
    pages = [tmp_path / folder / "rules.md" for folder in ("base", "overlay")]
    for page in pages:
        page.parent.mkdir()
        page.write_text(f"# The {page.parent.name}\n\nSay `hop` to hop.")

    class Overlaid(ToaderRules):
        def __init__(self, campaign):
            self.pages = pages

    monkeypatch.setattr(rulebook, "find_system", lambda name: Overlaid)
    _, base, overlay, *_ = rulebook.leaves(load_campaign("antechamber"))
    assert (base.title, overlay.title) == ("The base", "The overlay")
    assert base.name != overlay.name
    assert base.blocks[1].text == "Say “hop” to hop."


def test_house_rules_give_numbers_but_do_not_spoil_tables():
    rules = {"off": ["morale"], "luck": 12, "soft_cover": 1, "lore": ["A secret. " * 9]}
    campaign = load_campaign("antechamber").model_copy(update={"rules": rules})
    (page,) = [leaf for leaf in rulebook.leaves(campaign) if leaf.name == "campaign"]
    assert [block.text for block in page.blocks if block.shape == "bullet"][:3] == [
        "Rules that are switched off: morale.",
        "Luck: 12 (usually 10).",
        "Lore: this campaign has its own.",
    ]


def test_the_wheel_puts_how_to_play_where_it_is_looked_for():
    wheel = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["build"]
    placed = wheel["targets"]["wheel"]["force-include"]["docs/playing.md"]
    assert ROOT / placed == Path(rulebook.__file__).with_name("playing.md")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_announcement_is_posted_and_the_turn_stays_open(table, tmp_path, encoding):
    (tmp_path / "news.md").write_bytes("# Café\r\n\r\nNow **faster**.\r\n".encode(encoding))
    table.reply("ada", "look at the chest")
    toader("announce", "--tag", "updates", tmp_path / "news.md")
    (post,) = table.sandbox.posts("updates")
    assert text_of(post) == "Café\nNow faster."
    assert "gameplay" not in post["tags"]
    assert "«ada»" in table.turn()


def test_a_retried_announcement_is_posted_once_and_a_repeated_one_twice(table):
    pipe("Back soon.", "technical")
    table.wait(MINUTE)
    table.sandbox.fault("create_then_504", times=1)
    table.sandbox.fault("listing_lags")
    pipe("Back soon.", "technical", code=75)
    table.sandbox.clear_faults()
    pipe("Back soon.", "technical", "-")
    assert len(table.sandbox.posts("technical")) == 2
    log = json.loads(toader("log", "--json").stdout)
    assert [entry["action"] for entry in log[-2:]] == ["announce", "announce"]


def test_an_announcement_that_was_plainly_refused_can_be_sent_again_at_once(table):
    table.sandbox.fault("daily_post_limit", times=1)
    pipe("Hello", "comments", code=75)
    pipe("Hello", "comments")
    assert len(table.sandbox.posts("comments")) == 1


def test_bad_announcements_are_refused_and_nothing_is_posted(table):
    for text in (b" \n", b"\xff\x00\x80", b"x" * 300_000):
        pipe(text, "updates", code=2)
    pipe("Hello", "gameplay", code=2)
    toader("announce", "--tag", "updates", "no-such-file.md", code=2)
    assert len(table.sandbox.posts()) == 1
