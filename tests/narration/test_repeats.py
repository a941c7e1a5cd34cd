"""A crowd tries the same thing again and again, and should not read the same post each time."""

from tests.engine.scenes import Loaded, do, fixture
from tests.narration.posts import opening, room, story
from toader_service.engine.plan import Order, Step, Test, Trait
from toader_service.narration.blocks.suggestions import suggestions
from toader_service.narration.phrases.wording import say_standing

ROOM = """
    ######
    #@m.x#
    #b...#
    ######
"""


def jammed(**keys):
    reaction = {"on": ["pull"], "text": "It moves.", "fail_text": "It bites your thumb.", **keys}
    return room(ROOM, kinds={"box": fixture(reactions=[reaction])})


def test_the_text_for_a_failed_roll_is_told_once_and_then_varied():
    world = jammed(check={"approach": "force"})
    posts = [story(world, "pull box", dice=Loaded(then=20)) for _ in range(6)]
    assert ["bites your thumb" in post for post in posts] == [True] + [False] * 5
    assert len({post.partition(".")[0] for post in posts}) == 6


def test_the_text_that_says_what_is_lacking_is_told_every_time():
    world = jammed(needs={"flags": "oiled"})
    assert all("bites your thumb" in story(world, "pull box") for _ in range(3))


def test_an_order_for_one_occasion_is_named_once():
    order = Order((Step("take", sort="bone"),), when=(Test("sees", "bone"),), once=True)
    assert story(room(ROOM), standing=(order,)).count("at the next chance") == 1


def test_an_order_names_its_things_once():
    order = Order((Step("take", sort="bone"), Step("craft", sort="bone")))
    assert say_standing(room(ROOM), order) == "always take bones and attach them to your clothes"


def test_a_habit_of_speech_shows_in_conversation():
    world = room(ROOM)
    do(world, standing=(Trait("Says “ribbit”", "speech", "ribbit"),))
    assert "“ribbit”" in story(world, "talk monk")


def test_a_hint_to_say_hello_gives_way_once_it_is_taken():
    world, _ = opening()
    assert suggestions(world)[0] == "talk to the old woman"
    do(world, "talk merchant")
    assert "talk to the old woman" not in suggestions(world)


def test_a_quotation_inside_a_trait_takes_single_marks():
    post = story(room(ROOM), standing=(Trait("Says “ribbit”", "speech", "ribbit"),))
    assert "“Says ‘ribbit’”" in post


def test_food_is_not_counted():
    assert say_standing(room(ROOM), Order((Step("take", sort="food"),))) == "always take food"
