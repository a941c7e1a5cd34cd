import re

import pytest

from tests.engine.scenes import Loaded, do, effect, place
from tests.narration.posts import post_of, room, story, texts
from toader_service.engine.content.script import Effect
from toader_service.engine.plan import Order, Step, Trait
from toader_service.narration.formats.plain import story_of
from toader_service.narration.phrasebook import MEMORY, shipped

HALL = """
    #########
    #@......#
    #########
"""


def sentences(text):
    return re.split(r"(?<=[.?])\s+", text)


def test_five_bones_picked_up_are_one_sentence():
    world = room("#########\n#@bbbbb.#\n#########")
    told = story(world, Step("take", sort="bone", every=True))
    assert [line for line in sentences(told) if "bone" in line and "five bones" not in line] == []
    assert told.count("five bones") == 1


def test_a_long_fight_is_a_few_sentences_with_every_roll_under_the_fold():
    world = room("#####\n#@o.#\n#####", heroes={"gear": [["hatchet"]]})
    world.hero.stats |= {"hp": 99, "max_hp": 99}
    post = post_of(world, do(world, Step("attack", "ogre", every=True), dice=Loaded(then=20)))
    assert len(sentences(story_of(post))) <= 10
    assert any("→ ogre: 6, 6" in text for text in texts(post.above))
    assert post.below[-1].text.count("Attack") >= 19


def test_the_blow_that_fells_a_foe_is_told_before_its_fall():
    world = room(
        "#####\n#@r.#\n#####",
        prose={"bout.hit": "{actor} hit[s] {target}.", "fell.dead": "{actor} die[s]."},
    )
    assert "You hit the rat" in (told := story(world, "attack rat", dice=Loaded(then=20)))
    assert re.search(r"You hit the rat(, which|\..* (It|The rat)) dies\.", told)


def test_a_refusal_gives_the_reason_and_the_nearest_thing():
    told = story(room("#####\n#@c.#\n#####"), "open chest")
    assert "The chest is locked" in told
    assert "unlock the chest" in told


@pytest.mark.parametrize("manner", ["force", "finesse", "charm", "magic", "flourish"])
@pytest.mark.parametrize("face", [1, 20])
def test_an_improvised_action_is_told_in_the_players_verb(manner, face):
    world = room("#####\n#@m.#\n#####")
    step = Step("improvise", "monk", word="yodel at", manner=manner)
    assert "yodel at the monk" in story(world, step, dice=Loaded(then=face))


def test_the_story_says_when_a_standing_order_fired():
    world = room("#########\n#@...b..#\n#########")
    told = story(world, standing=(Order((Step("take", sort="bone"),)),))
    assert told.count("“always take bones”") == 1
    assert told.index("always take bones") < told.index("the bone")


def test_a_stopped_command_names_what_is_new_with_its_direction_and_how_to_resume():
    world = room("#" * 32 + "\n#@" + "." * 22 + "o......#\n" + "#" * 32)
    told = story(world, Step("move", direction="east", amount=28))
    assert re.search(r"To the east.* an ogre", told)
    assert re.search(r"Say “continue” to go \w+ spaces east\.$", told)


def test_a_place_is_described_in_full_once_and_briefly_after():
    cellar = place(
        "#####\n#U@.#\n#####",
        description="It drips.",
        briefs=["Still dripping."],
        depth=1,
        exits=[{"kind": "stairs", "to": "room", "mark": "U"}],
    )
    world = room(
        "#####\n#@.D#\n#####",
        here={"exits": [{"kind": "stairs", "to": "cellar", "mark": "D"}]},
        places={"cellar": cellar},
    )
    first = story(world, Step("move", place="cellar"))
    story(world, Step("move", place="room"))
    again = story(world, Step("move", place="cellar"))
    assert ("It drips." in first, "Still dripping." in first) == (True, False)
    assert ("It drips." in again, "Still dripping." in again) == (False, True)


def test_you_are_the_fallen_hero_until_the_new_one_takes_over():
    world = room(HALL, prose={"fell.dead": "{actor} expire[s]."})
    fallen = world.hero.name
    told = story(world, edicts=(effect("damage", on="hero", amount=99),))
    assert world.hero.name != fallen
    assert told.index("You expire.") < told.index(fallen) < told.index(world.hero.name)


def test_what_a_box_holds_is_told_as_it_is_opened_and_a_taste_is_a_sentence():
    world = room("#####\n#@x.#\n#####")
    assert "a pie" in story(world, "open box")
    assert "It tastes of Tuesday." in story(world, "eat pie")


def test_a_trait_colours_the_prose_when_its_subject_is_in_view():
    world = room("#####\n#@m.#\n#####")
    do(world, standing=(Trait("Hates monks", "hatred", "monk"),))
    told = " ".join(story(world, "wait") for _ in range(10))
    assert "Your lip curls at the monk" in told


def test_a_traits_text_is_never_read_as_a_template():
    told = story(room(HALL), standing=(Trait("Says {hero} [a|b] to @staff"),))
    assert "“Says {hero} [a|b] to staff”" in told


def test_a_stock_phrase_is_not_said_again_soon():
    world = room("#####\n#@m.#\n#####")
    first, second = (texts(post_of(world, do(world, "talk monk")).above) for _ in range(2))
    assert "Monk: “Hush.”" in first
    assert "Monk: “Hush.”" not in second


def test_doing_one_thing_for_ever_repeats_only_plain_lines_within_twenty_posts():
    world, heard = room(HALL), []
    for _ in range(60):
        told = set(sentences(story(world, "wait"))) - {"You wait."}
        assert not any(told & earlier for earlier in heard[-MEMORY:])
        heard.append(told)
    assert len(set().union(*heard)) > len(shipped("facts")["did.waited"])
    assert len(world.state.told) <= 4 * (MEMORY + 1)


def test_a_campaign_replaces_a_pool_and_its_variants():
    world = room("#####\n#@b.#\n#####", prose={"did.took": "{actor} snaffle[s] {target}."})
    assert "You snaffle the bone." in story(world, "take bone")


def test_a_long_turn_spills_its_routine_under_the_fold_and_keeps_what_is_vital():
    world = room("#########\n#@b.....#\n#########")
    speech = tuple(
        Effect(do="tell", text=f"Verse {n} goes on at some length, as verses will.")
        for n in range(30)
    )
    post = post_of(world, do(world, "take bone", edicts=speech))
    assert "Verse 29" in story_of(post)
    assert "the bone" not in story_of(post)
    assert "the bone" in texts(post.below)[texts(post.below).index("Also this turn") + 1]
