import re
from dataclasses import replace
from pathlib import Path
from typing import get_args

import numpy as np
import pytest

from renderer import sprites
from renderer.contact import contact_sheet
from renderer.drawing.stamps import sprite_stamp
from renderer.picture import render
from renderer.scene import (
    Card,
    CardKind,
    Cell,
    Figure,
    Gauge,
    Gear,
    LegendEntry,
    Picture,
    Scene,
    Side,
    Slot,
    Sprite,
)
from tests.renderer.looking import differ, frames, still
from tests.renderer.scenes import cells, room, with_card

EMPTY = Scene(cells("... ... ..."))


def showing(sprite="hero", **details):
    return replace(EMPTY, figures=[Figure(sprite, (1, 1), **details)])


def silhouettes(scenes):
    """How many different shapes the scenes put on the empty floor, whatever their colours."""
    floor = still(EMPTY)
    return len({(still(scene) != floor).any(axis=2).tobytes() for scene in scenes})


def test_sides_differ_in_shape():
    assert silhouettes([showing(side=side) for side in get_args(Side)]) == 5


def test_marks_differ_in_shape():
    marks = ["alarm", "asleep", "fleeing", "burning", "hidden", "down", "held", "dizzy"]
    assert silhouettes([showing(), *(showing(marks=[mark]) for mark in marks)]) == 9


def test_gear_is_drawn_where_it_is_worn():
    worn = [showing(gear=[Gear("crown", slot)]) for slot in get_args(Slot)]
    assert len({still(scene).tobytes() for scene in [showing(), *worn]}) == 7


def test_labels_and_wounds_show_and_full_health_does_not():
    assert differ(showing(label="A"), showing(label="B"))
    assert differ(showing(health=0.9), showing(health=0.6))
    assert not differ(showing(health=1), showing())


def test_a_missing_sprite_shows_its_glyph_and_a_missing_glyph_a_question_mark():
    assert differ(showing("nonesuch", glyph="&"), showing("nonesuch", glyph="?"))
    assert differ(showing("nonesuch"), EMPTY)
    for glyph in ("龍", "", " ", "\0"):
        assert not differ(showing("nonesuch", glyph=glyph), showing("nonesuch", glyph="?"))


def test_a_campaign_sprite_replaces_the_librarys_and_keeps_its_palette():
    own = {"fox": Sprite(["##ZZ", "##ZZ"], {"Z": "#12ff34"})}
    pixels = still(replace(showing("fox", colour="#ff80ff"), sprites=own))
    for colour in ((0x12, 0xFF, 0x34), (255, 128, 255)):
        assert (pixels == colour).all(axis=2).sum() == 4 * 10 * 10


def test_every_library_sprite_has_a_plain_name_and_fits_its_cell():
    assert len(sprites.names()) >= 250
    for name in sprites.names():
        stamp = sprite_stamp(name, "", {})
        assert re.fullmatch("[a-z]+(_[a-z]+)*", name)
        assert stamp.tones.shape == (14, 14), name
        assert np.count_nonzero(stamp.tones) > 20, name


def test_the_contact_sheet_in_the_docs_is_up_to_date():
    data = (Path(__file__).parents[2] / "docs/sprites.png").read_bytes()
    published = frames(Picture(data, "image/png", 0, 0))[0][0]
    assert np.array_equal(published, frames(contact_sheet())[0][0])


def test_a_long_name_in_the_legend_keeps_its_label():
    def listing(label):
        entry = LegendEntry(f"{'very ' * 12}old skeleton {label}", Figure("skeleton", label=label))
        return replace(EMPTY, legend=[entry])

    assert differ(listing("A"), listing("B"))


def test_a_gauge_fills_in_proportion_and_shows_a_sliver_until_it_is_empty():
    def filled(value):
        pixels = still(replace(EMPTY, gauges=[Gauge("Grit", value, 1000, "#00ff00")]))
        return (pixels == (0, 255, 0)).all(axis=2).sum()

    assert filled(0) == 0 < filled(1)
    assert filled(500) * 2 == filled(1000) == filled(2000)


@pytest.mark.parametrize("kind", get_args(CardKind))
def test_a_card_stands_alone_or_above_the_scene(kind):
    assert differ(Scene(card=Card(kind, "One")), Scene(card=Card(kind, "Two")))
    plain, bannered = still(room()), still(with_card(room(), kind))
    assert len(bannered) > len(plain)
    assert np.array_equal(bannered[-200:], plain[-200:])


@pytest.mark.parametrize(
    ("name", "shown"), [("everlasting candles", "candles"), ("skeleton cousin A", "cousin A")]
)
def test_a_long_name_in_the_legend_loses_its_adjectives_before_its_noun(name, shown):
    def drawn(first):
        names = [first, *(["filing cabinet"] * 11)]
        legend = [LegendEntry(each, Figure("goose")) for each in names]
        return render(Scene({(0, 0): Cell("floor")}, legend=legend)).data

    assert drawn(name) == drawn(shown) != drawn("other")
