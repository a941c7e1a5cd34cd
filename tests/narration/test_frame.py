import re

import pytest

from renderer import scene as drawn
from tests.engine.scenes import Loaded, do, effect, item
from tests.narration.posts import opening, post_of, room
from toader_service.engine.plan import Step
from toader_service.narration.formats.plain import to_text
from toader_service.narration.frame.alt_text import alt_text
from toader_service.narration.frame.scene import build_scene

TWO_ROOMS = """
    ###########
    #@.b.d..op#
    #.m..#....#
    ###########
"""


def keys(scene):
    return {figure.key for figure in scene.figures}


def test_what_is_behind_a_door_is_in_neither_the_scene_nor_the_alt_text():
    world = room(TWO_ROOMS)
    scene = build_scene(world, [], 1)
    assert keys(scene) == {"hero", "bone", "monk", "door"}
    assert max(x for x, _ in scene.cells) == 5
    assert "ogre" not in alt_text(world)


def test_ground_and_things_are_remembered_but_creatures_are_not():
    world = room(TWO_ROOMS)
    world.state.things["ogre"].conditions["beaten"] = 0
    do(world, "open door", Step("move", offset=(2, 0, 0)))
    do(world, "move bone", "close door")
    scene = build_scene(world, [], 3)
    assert not scene.cells[9, 1].visible
    assert [figure.key for figure in scene.figures if figure.remembered] == ["pie"]
    assert "ogre" not in keys(scene)


def test_alt_text_gives_each_thing_a_direction_and_a_distance():
    world, _ = opening()
    text = alt_text(world)
    assert "Exits: a corridor" in text
    assert "the kobold, three spaces east" in text
    assert "a chest (locked), four spaces northwest" in text


def test_like_creatures_have_the_labels_that_replies_can_use():
    world = room("#########\n#@....rr#\n#########")
    assert sorted(f.label for f in build_scene(world, [], 1).figures if f.side == "foe") == [
        "A",
        "B",
    ]
    assert "rat B" in alt_text(world)


def test_a_kill_is_a_walk_a_hit_and_a_vanishing():
    world = room("#########\n#@...r..#\n#########", heroes={"gear": [["hatchet"]]})
    scene = build_scene(world, do(world, "attack rat", dice=Loaded(then=20)), 2)
    assert [type(beat) for beat in scene.beats] == [drawn.Move, drawn.Hit, drawn.Vanish]
    assert [gear.sprite for gear in scene.figures[-1].gear] == ["hatchet"]


def test_beats_from_the_place_before_are_left_out():
    world, _ = opening()
    scene = build_scene(world, do(world, "move corridor"), 2)
    assert all(set(beat.path) <= set(scene.cells) and len(beat.path) < 4 for beat in scene.beats)


def test_night_is_darker_than_day_outdoors():
    world = room("#####\n#@..#\n#####", here={"outdoors": True})
    day = build_scene(world, [], 1)
    world.state.minutes = 23 * 60
    night = build_scene(world, [], 1)
    assert (day.theme.ambient, day.time) == ("#ffffff", "Day 1, morning")
    assert (night.theme.ambient, night.time) == ("#4a5590", "Day 1, night")


@pytest.mark.parametrize(
    ("edict", "kind"),
    [
        (effect("challenge", what="major"), "level"),
        (effect("damage", on="hero", amount=99), "death"),
        (effect("end", what="seen"), "victory"),
    ],
)
def test_great_moments_get_a_card(edict, kind):
    world, events = opening()
    assert build_scene(world, events, 1).card.kind == "title"
    assert build_scene(world, do(world, "wait"), 2).card is None
    assert build_scene(world, do(world, edicts=(edict,)), 3).card.kind == kind


def test_a_campaigns_own_sprite_is_drawn():
    def picture(**keys):
        world = room("#####\n#@b.#\n#####", kinds={"bone": item(sprite="blob")}, **keys)
        return post_of(world, [], picture=True).picture.data

    assert picture(sprites={"blob": "\n".join(["#" * 12] * 12)}) != picture()


def test_animation_can_be_turned_off():
    world, _ = opening()
    events = do(world, "throw kobold skeleton")
    assert post_of(world, events, picture=True).picture.mime == "image/gif"
    assert post_of(world, events, picture=True, animate=False).picture.mime == "image/png"


def test_a_rule_systems_atmosphere_is_in_the_scene_and_the_alt_text(monkeypatch):
    world = room("#####\n#@..#\n#####", here={"outdoors": True})
    plain = build_scene(world, [], 1)
    monkeypatch.setattr(world.rules, "atmosphere", lambda world: ["night", "winter", "vines"])
    strange = build_scene(world, [], 1)
    assert (list(plain.effects), list(strange.effects)) == ([], ["vines"])
    assert strange.theme.ambient == "#4a5590" != plain.theme.ambient
    assert strange.theme.floor != plain.theme.floor
    assert alt_text(world).endswith(
        "It is as dark as night. It is winter here. Vines have grown over everything."
    )


def test_alt_text_says_where_the_map_runs_out_and_reads_the_card():
    assert "Unexplored ground lies to the east" in alt_text(
        room(f"{'#' * 40}\n#@{'.' * 37}#\n{'#' * 40}")
    )
    assert "Unexplored" not in alt_text(room("#####\n#@..#\n#####"))
    world, events = opening()
    assert (
        f"A banner reads: {world.campaign.title}"
        in post_of(world, events, picture=True).picture.alt
    )


def test_the_unseen_is_not_in_the_legend_the_prose_or_the_examples():
    world = room(TWO_ROOMS)
    events = do(world, "look")
    shown = " ".join(entry.name for entry in build_scene(world, events, 2).legend)
    shown += to_text(post_of(world, events, picture=True))
    assert "monk" in shown
    assert not re.search(r"\b(?:ogre|pie)\b", shown, re.I)
