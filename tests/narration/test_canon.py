"""Canon shows in the prose, on the sheet and in the picture, and later replies can name it."""

from typing import get_args

import pytest

from renderer.sprites import library
from tests.engine.scenes import do, effect, item
from tests.narration.posts import opening, post_of, room, story, texts
from toader_service.campaigns.loader import shipped
from toader_service.crowd.reader import Reader
from toader_service.crowd.screening.game_words import GameWords
from toader_service.crowd.screening.stand_ins import StandIns
from toader_service.engine import canon, edges
from toader_service.engine.attempts.making import products
from toader_service.engine.plan import Idea, Step, Trait
from toader_service.engine.state import Fact, FactKind
from toader_service.narration.formats.plain import to_text
from toader_service.narration.formats.unwording import noting, unworded
from toader_service.narration.frame.alt_text import alt_text
from toader_service.narration.frame.scene import build_scene, lettering
from toader_service.narration.phrases.wording import say_sort, say_steps


def making(style, noun=""):
    return Step("improvise", idea=Idea("make", style=style, wording=noun))


@pytest.fixture
def world():
    world, _ = opening(seed=1)
    for fact in (
        Fact("name", "fox", "Captain Biscuit"),
        Fact("name", "sword", "Old Reliable"),
        Fact("name", wording="Soup Corner", place="antechamber"),
        Fact("mark", "merchant", "a moustache"),
        Fact("title", "merchant", "the tax inspector"),
        Fact("debt", "merchant", amount=7),
        Fact("disguise", world.hero.id, "a turnip"),
        Fact("bond", "chest"),
    ):
        canon.record(world, fact)
    do(world, making("headgear", "paper crown"), making("hole", "hole"))
    return world


def test_a_look_tells_what_is_on_a_thing_and_what_it_believes_and_is_owed(world):
    told = story(world, "look merchant")
    assert all(each in told for each in ("a moustache on her", "for the tax inspector", "owed ¤7"))
    assert "Captain Biscuit is a fox" in story(world, "look fox")


def test_the_sheet_has_full_names_and_a_bounded_record(world):
    for thing in world.here[:6]:
        canon.record(world, Fact("promise", thing.id))
    sheets = "\n".join(texts(post_of(world, []).below))
    for line in (
        "Captain Biscuit the fox\n",
        "Old Reliable the shortsword",
        "Married to: the chest",
    ):
        assert line in sheets
    assert "Disguised as: a turnip\nKnown as: the tax inspector" in sheets
    assert next(line for line in sheets.split("\n") if "Promised" in line).endswith(" more")


def test_the_picture_and_its_text_show_names_marks_disguises_and_made_things(world):
    scene, alt = build_scene(world, [], 2), alt_text(world)
    gear = {figure.key: {each.sprite for each in figure.gear} for figure in scene.figures}
    assert ("moustache" in gear["merchant"], {"mask", "crown"} <= gear[world.hero.id]) == (
        True,
    ) * 2
    assert "hole" in {figure.sprite for figure in scene.figures}
    assert {"Soup Corner", "Captain Biscuit"} <= set(lettering(scene).split("\n"))
    said = (
        "map of Soup Corner",
        "Biscuit the fox",
        "marked with a moustache",
        "disguised as a tur",
    )
    assert all(each in alt for each in said)


@pytest.mark.parametrize("style", products())
def test_every_made_thing_has_a_sprite_and_a_description(style):
    world = room("#####\n#@..#\n#####")
    do(world, making(style))
    thing = world.state.things[world.state.canon[0].thing]
    assert thing.kind.sprite in library()
    assert len(story(world, Step("look", thing.id)).split()) > 10
    assert thing.kind.name in say_sort(world, thing.kind.id, many=False)


@pytest.mark.parametrize(
    ("reply", "meant"),
    [
        ("pet biscuit", "Captain Biscuit"),
        ("look at the captain", "look at Captain Biscuit"),
        ("Biscuit, attack the kobold", "tell Captain Biscuit to attack the kobold"),
        ("drop old reliable", "drop Old Reliable"),
        ("take off the paper crown", "the paper crown"),
        ("drop the hat", "drop the paper crown"),
        ("look at the hole", "look at the hole"),
        ("look at the moustache", "look at the merchant"),
    ],
)
def test_a_reply_can_name_it(world, reply, meant):
    assert meant in say_steps(world, Reader(world, use_model=False).read(reply).steps)


def test_a_named_place_can_be_gone_to(world):
    do(world, "move corridor")
    steps = Reader(world, use_model=False).read("go to soup corner").steps
    assert (world.state.place != "antechamber", steps[0].place) == (True, "antechamber")


def test_a_nickname_does_not_take_another_things_name(world):
    canon.record(world, Fact("name", "fox", "Kobold"))
    assert Reader(world, use_model=False).read("attack the kobold").steps[0].target == "kobold"


@pytest.mark.parametrize("campaign", shipped())
def test_in_every_campaign_its_wording_can_be_taken_out_of_any_post(campaign):
    world, _ = opening(campaign)
    world.state.choices = []
    for at, thing in enumerate([*world.here, *world.belongings(world.hero)][:12]):
        canon.record(world, Fact("name", thing.id, f"The Zig{'a' * at}"))
        canon.record(world, Fact("mark", thing.id, "“ZIG ZAG”"))
    canon.record(world, Fact("name", wording="Zigtown", place=world.state.place))
    steps = [making(style, f"zig {style}") for style in ("headgear", "weapon", "food", "decoy")]
    for step in (*steps, Step("look"), Step("look", world.hero.id), Step("explore"), Step("wait")):
        worded = StandIns(world, GameWords(world)).for_canon((step,))
        post = post_of(world, do(world, step), picture=step.verb == "wait", animate=False)
        assert "zig" in to_text(post).lower()
        assert "zig" not in to_text(unworded(noting(post, worded))).lower()


def test_marks_come_up_now_and_then():
    world = room("#####\n#@m.#\n#####")
    canon.record(world, Fact("mark", "monk", "a moustache"))
    assert 4 <= sum("moustache" in story(world, "wait") for _ in range(200)) <= 30


@pytest.mark.parametrize("what", get_args(FactKind))
def test_an_ending_recalls_each_sort_even_of_what_has_gone(what):
    world = room("#####\n#@m.#\n#####", endings={"won": {"title": "Won", "text": "The end."}})
    canon.record(world, Fact(what, "monk", "a turnip", amount=3))
    world.remove(world.state.things["monk"])
    told = story(world, edicts=(effect("end", what="won"),))
    assert ("monk" in told or "turnip" in told) == (what != "belief")


def test_an_ending_recalls_four_things_at_most(world):
    ending = next(iter(world.campaign.endings))
    text = to_text(post_of(world, do(world, edicts=(effect("end", what=ending),))))
    assert all(each in text for each in ("marriage to the chest", "say Soup Corner", "moustache"))
    assert "still owed" not in text


def test_a_trait_meets_a_thing_by_its_name_and_is_otherwise_quiet():
    kinds = {"pie": item(name="rubber duck")}
    empty, bath = (room(f"#####\n#@{each}.#\n#####", kinds=kinds) for each in ".p")
    fear = (
        Trait("Afraid of ducks", "fear", "ducks"),
        Trait("Tall"),
        Trait("Says", "speech", "moo"),
    )
    assert "rubber duck" in story(bath, standing=fear)
    assert edges.edge(bath, bath.hero, "nerve", bath.state.things["pie"]) == -1
    do(empty, standing=fear)
    told = " ".join(story(empty, "wait") for _ in range(40))
    assert not any(word in told for word in ("duck", "Tall", "moo”"))
