import re

import pytest
from PIL import Image

from tests.turns.table import toader
from toader_service.operations.chronicle import pictures, site


@pytest.fixture
def out(tmp_path, monkeypatch):
    monkeypatch.setattr(site, "TURNS_A_CHAPTER", 2)
    return tmp_path / "site"


def export(out):
    toader("chronicle", "--out", out)
    return "\n".join(page.read_text() for page in sorted(out.glob("*.html")))


def test_it_tells_the_story_without_players_names_or_words(table, out):
    toader("gm", "gear", "potion", "--from", "proposer-blog")
    toader("gm", "narrate", "A <script>bell</script> rings.")
    posted = table.turn(zebra="take the potion like a wombat", okapi="always pick up bones")
    assert "wombat" in posted
    text = export(out)
    assert "take the red potion" in text or "take the potion" in text
    assert "&lt;script&gt;bell" in text
    for private in ("zebra", "okapi", "proposer-blog", "wombat", "«", "secret", "New here?"):
        assert private not in text


def test_every_link_leads_to_a_file_and_the_lapse_is_capped(table, out, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_IN_A_LAPSE", 2)
    table.configure(animation=True)
    table.turn(ada="throw the kobold at the skeleton")
    table.turn(ada="take the potion")
    text = export(out)
    targets = set(re.findall(r'(?:href|src|srcset)="([\w./-]+)[#"]', text))
    assert {"chapter-2.html", "frames/turn-000002.gif", "frames/turn-000002.png"} <= targets
    assert all((out / target).is_file() for target in targets)
    with Image.open(out / "time-lapse.gif") as lapse:
        assert (lapse.n_frames, lapse.width) == (2, 540)


def test_rewound_and_held_turns_are_left_out_even_of_an_earlier_export(table, out):
    table.turn(ada="take the potion")
    export(out)
    toader("rewind", 1, "--yes")
    table.turn()
    table.configure(review="all")
    table.reply("ada", "take the mushroom")
    toader("tick", "--now")
    assert re.findall(r'id="turn-(\d+)"', export(out)) == ["1", "3"]
    assert not list(out.glob("frames/turn-000002*"))


def test_lost_and_spoilt_frames_leave_the_prose(table, out):
    table.turn(ada="take the potion")
    first, second = sorted(table.home.frames.rglob("turn-*"))
    first.unlink()
    second.write_bytes(second.read_bytes()[:200])
    text = export(out)
    assert "skeleton" in text
    assert "<img" not in text


def test_a_folder_of_other_files_is_left_alone(table, out):
    out.mkdir()
    (out / "index.html").write_text("mine")
    toader("chronicle", "--out", out, code=2)
    assert [path.read_text() for path in out.iterdir()] == ["mine"]
