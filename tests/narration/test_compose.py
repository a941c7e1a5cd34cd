import re

import pytest

from tests.engine.monkey import random_plan
from tests.engine.scenes import do, effect
from tests.narration.posts import opening, post_of, room, texts
from toader_service.campaigns.loader import shipped
from toader_service.engine import turn
from toader_service.engine.content.script import Choice, Option
from toader_service.engine.dice import Stream
from toader_service.engine.plan import Order, Step, Trait
from toader_service.engine.saving import snapshot
from toader_service.narration.blocks.credits import without_words
from toader_service.narration.formats.html import to_html
from toader_service.narration.formats.plain import story_of, to_text, with_story
from toader_service.narration.frame.alt_text import alt_text
from toader_service.narration.frame.scene import build_scene
from toader_service.narration.occasion import Draw, Occasion, Quote

CROWD = {
    "orders": (Quote("bo", "ALWAYS grab bonez", "always take bones"),),
    "command": Quote("ana", "chat up <b>granny</b>", "talk to the merchant", obvious=False),
    "draw": Draw(14, 5),
}
FORK = Choice(question="Which way?", options=(Option(label="Left"), Option(label="Right")))


def second_turn():
    world, _ = opening()
    return world, do(world, "talk merchant", standing=(Order((Step("take", sort="bones"),)),))


def test_the_post_runs_from_the_picture_to_the_small_print():
    world, events = second_turn()
    post = post_of(
        world, events, **CROWD, picture=True, notices=("A turn was rewound.",),
        small_print=("Next draw: abc123",), last_turn_url="https://blog.example/1",
        rules_url="https://blog.example/rules",
    )  # fmt: skip
    landmarks = [
        "[Pixel-art map", "«bo» said", "«ana» said", "1 of 14 tickets", "A turn was rewound.",
        "Merchant: “", "• Torch ¤", "Goal: ", "New here?", "Try: “", "last turn", "\n>_\n",
        "keep reading", f"\n{world.hero.name}\nHP: ", "\nFox\nHP: ", "Always take bones.",
        "Next draw: abc123",
    ]  # fmt: skip
    places = [to_text(post).index(landmark) for landmark in landmarks]
    assert places == sorted(places)
    assert post.above[-1].text == ">_"
    assert [span.link for block in post.above for span in block.spans if span.link] == [
        "https://blog.example/1",
        "https://blog.example/rules",
    ]


def test_the_fixed_tags_come_first_whatever_the_operator_adds():
    post = post_of(*second_turn(), marker="toader-ab12-2", tags=("pixel art", "gameplay"))
    assert post.tags == ("gameplay", "turn 2", "toader-ab12-2", "pixel art")
    assert post.slug == "toader-ab12-2"


def test_the_operator_can_change_or_drop_the_fixed_wording():
    wording = {"how_to_play": "Shout at us.", "try": "", "goal": "Quest:", "footer": "A bot."}
    text = to_text(post_of(*second_turn(), wording=wording))
    assert all(phrase in text for phrase in ("Shout at us.", "Quest: Open", "A bot."))
    assert "Try:" not in text


def test_players_words_can_be_taken_out_afterwards():
    world, events = second_turn()
    post = post_of(world, events, **CROWD)
    private = without_words(post, Occasion(2, **CROWD))
    assert "bonez" in to_text(post)
    assert not re.search("bonez|granny", to_text(private))
    assert private == post_of(world, events, **CROWD, quote_replies=False)


def test_a_sheet_has_the_shape_that_the_rules_give():
    world = room(
        "#####\n#@bb#\n#####",
        heroes={"names": ["Marl"], "gear": [["cloak"], ["hatchet"]], "money": 1250},
    )
    do(world, Step("take", sort="bone", every=True), standing=(Trait("Collects spoons"),))
    world.hero.conditions["dizzy"] = 5
    lines = post_of(world, []).below[0].text.splitlines()
    assert lines[:4] == [
        "Marl",
        "HP: 6 | MP: 3 | AP: 0",
        "STR: 10 | DEX: 10 | WIL: 10",
        "SPD: 5 | SIZE: 3 | ¤: 1,250",
    ]
    assert lines[4:7] == [
        "Condition: Dizzy (Disadvantage x1)",
        "Inventory: Hatchet: d6 slashing damage VS STR | Melee Range: 1 (Hands), "
        "Wool cloak (Body), Bone x2 (Pack)",
        "Traits: Collects spoons (#1)",
    ]


def test_a_stranger_has_a_sheet_only_once_something_is_learned():
    world = room("#####\n#@m.#\n#####")
    assert len(post_of(world, []).below) == 1
    learned = post_of(world, do(world, "look monk")).below[1].text
    assert learned.startswith("Monk\nHP: 6")
    assert "WIL" not in learned


def test_an_open_choice_is_numbered_and_can_be_a_poll_too():
    world, _ = opening()
    events = do(world, ask=FORK)
    plain, polled = post_of(world, events), post_of(world, events, poll_seconds=3600)
    assert [block.text for block in plain.above if block.shape == "numbered"] == ["Left", "Right"]
    assert plain.poll is None
    assert (polled.poll.question, polled.poll.answers) == ("Which way?", ("Left", "Right"))


def test_changed_statistics_run_from_the_first_value_to_the_last():
    world = room("#####\n#@..#\n#####")
    events = do(world, edicts=(effect("damage", amount=1), effect("damage", amount=2)))
    assert "HP 6 → 3" in texts(post_of(world, events).above)


def test_composing_changes_nothing_but_the_narrators_notes_and_can_be_repeated():
    world, events = second_turn()
    before = snapshot.checksum(world.state)
    assert post_of(world, events, picture=True) == post_of(world, events, picture=True)
    assert snapshot.checksum(world.state) == before


def test_an_edit_replaces_the_story_and_nothing_else():
    post = post_of(*second_turn(), **CROWD)
    assert with_story(post, story_of(post)) == post
    edited = with_story(post, "One.\n\nTwo\nlines.\n\nThree.\n\nFour.\n\nFive.")
    assert story_of(edited) == "One.\n\nTwo lines.\n\nThree.\n\nFour.\n\nFive."
    assert with_story(edited, "").above == with_story(post, "").above
    assert with_story(with_story(post, ""), "Back.").above[-2].text == "Back."


def test_html_shows_players_markup_as_text():
    page = to_html(post_of(*second_turn(), **CROWD, picture=True), 'a"b.png')
    assert "chat up &lt;b&gt;granny&lt;/b&gt;" in page
    assert '<img src="a&quot;b.png" alt="Pixel-art map' in page
    assert page.index("&gt;_") < page.index("<details>")


@pytest.mark.parametrize("name", shipped())
def test_any_turn_gives_a_post_in_whole_sentences(name):
    world, events = opening(name)
    monkey = Stream("narration", name)
    for number in range(60):
        post = post_of(world, events)
        told = story_of(post)
        assert told or any(block.shape == "indented" for block in post.above)
        assert not re.search(r"[{}\0]|\[(?:e?s|\w+\|\w+)\]| [,.]|\b[Tt]he the\b|^[a-z]", told), told
        assert alt_text(world).startswith("Pixel-art map")
        assert build_scene(world, events, number).cells
        events = turn.play(world, random_plan(world, monkey))
