"""A plan holds all that was said, with the model and without it."""

import pytest

from tests.language.helpers import gist, obey, read_in
from tests.language.test_commands import cases
from toader_service.campaigns import games, loader
from toader_service.engine.plan import Order, Repeal, Step, Test, Trait

LOCKED = Test("is", "chest", quality="locked")


@cases(
    {
        "attack everyone but the merchant": ("merchant",),
        "grab everything except the potion": ("potion",),
        "take all but the potion and the mushroom": ("potion", "mushroom"),
        "take everything, apart from the bones": ("bones",),
        "take everything but leave the potion": ("potion",),
        "take everything, but don't touch the potion": ("potion",),
    }
)
def test_an_exception_holds(read_either, text, meant):
    (step,) = read_either(text).steps
    assert (step.every, step.but) == (True, meant)


@cases(
    {
        "if the chest is locked, smash it": LOCKED,
        "if it's locked, smash it": LOCKED,
        "smash the chest if it's locked": LOCKED,
        "hug the kobold unless he's hostile": Test("is", "kobold", negated=True, quality="hostile"),
        "open the chest. if that fails, smash it": Test("failed"),
        "drink the potion if it smells of cherries": Test("unknown"),
        "look at the potion if it smells of cherries": None,
    }
)
def test_a_condition_for_now_makes_no_order(read_either, text, meant):
    reading = read_either(text)
    assert (reading.standing, reading.steps[-1].provided) == ((), meant)


@cases(
    {
        "kobold, eat the mushroom": Step("order", "kobold", task=Step("eat", "mushroom")),
        "attack the skeleton, fox": Step("order", "fox", task=Step("attack", "skeleton")),
        "come here fox": Step("order", "fox", task=Step("follow", "applicant")),
        "the skeleton, attack it": Step("attack", "skeleton"),
    }
)
def test_whoever_is_spoken_to_is_asked_to_act(read_either, text, meant):
    assert read_either(text).steps == (meant,)


def test_things_are_done_together(read_either):
    first, second = read_either("have the fox bark at the skeleton while we grab the key").steps
    assert (first.target, first.task.target) == ("fox", "skeleton")
    assert (second.target, second.together) == ("key", True)


@cases(
    {
        "drop the sword so the skeleton trips": ("so the skeleton trips", "trip", "skeleton"),
        "kick the chest to break it open": ("to break it open", "break", "chest"),
        "wave the sword to scare the kobold": ("to scare the kobold", "intimidate", "kobold"),
    }
)
def test_a_purpose_is_kept(read_either, text, meant):
    (step,) = read_either(text).steps
    verb = step.purpose.word if step.purpose.verb == "improvise" else step.purpose.verb
    assert (step.reason, verb, step.purpose.target) == meant


@cases(
    {
        "tell the skeleton that we always pay": "that we always pay",
        'say "nice shoes" to the skeleton': "nice shoes",
        "ask the skeleton where he shops": "where he shops",
    }
)
def test_speech_is_kept(read_either, text, meant):
    reading = read_either(text)
    assert (gist(reading), reading.steps[0].speech, reading.standing) == (
        "talk skeleton",
        meant,
        (),
    )


def test_a_question_takes_no_ticket_and_can_stand_beside_a_command(read_either):
    alone, beside = map(
        read_either, ("is the skeleton friendly?", "is the fox ok? take the potion")
    )
    assert (alone.kind, alone.question) == ("chatter", "is the skeleton friendly")
    assert (gist(beside), beside.question) == ("take potion", "is the fox ok")


@cases(
    {
        "drink the gravy": ("gravy", None),
        "eat the dragon egg": ("dragon egg", None),
        "drink the green potion": ("green potion", None),
        "steal a spoon from the merchant": ("spoon", None),
        "kick the llama in the chest": ("llama", None),
        "eat the merchant's lasagne": ("lasagne", None),
        "cast meteor on the kobold": (None, "meteor"),
        "throw the potion at the giraffe": (None, "giraffe"),
        "hit the skeleton with the saucepan": (None, "saucepan"),
        "open the chest and take the gem": ("gem", None),
    }
)
def test_what_is_not_here_is_sought_by_name(read_either, text, meant):
    step = read_either(text).steps[-1]
    assert (step.sought, step.other_sought) == meant


@cases(
    {
        "show the kobold the sword": "show sword kobold",
        "carry the bones to the merchant": "give bones merchant",
        "hit the skeleton with the ol' razzle dazzle": "attack skeleton",
        "take care of the skeleton": "attack skeleton",
        "eat the floor": "improvise ~@antechamber/floor",
        "Marlowe: Open chest.": "open chest",
    }
)
def test_a_deed_is_not_mistaken_for_a_worse_one(read_either, text, meant):
    assert gist(read_either(text)) == meant


@pytest.mark.parametrize("text", ["throw the bone for the fox to fetch", "toss the kobold a bone"])
def test_a_toss_to_a_friend_is_gentle(read_either, text):
    (step,) = read_either(text).steps
    assert (step.verb, step.target, step.topic) == ("throw", "bones", "gently")


@cases(
    {
        "look": "look",
        "x me": "look applicant",
        "i": "look applicant",
        "take inventory": "look applicant",
        "n": "move corridor",
        "go n": "move corridor",
        "z": "wait",
        "g": "again",
        "again": "again",
        "smell": "improvise",
        "listen": "improvise",
        "x chest. take all": "look chest; take",
        "stop walking": "wait",
        "kill them both": "attack",
        "everyone open fire on the skeleton": "attack skeleton",
        "let him go": "grapple",
        "get fork": "take",
    }
)
def test_the_habits_of_text_adventures_work(read_either, text, meant):
    assert gist(read_either(text)).startswith(meant)


@cases({"s": "south", "e": "east", "w": "west", "ne": "northeast", "d": "down"})
def test_a_letter_is_a_direction(read_either, text, meant):
    assert read_either(text).steps == (Step("move", direction=meant),)


@pytest.mark.parametrize(
    "text",
    [
        "attack enemies",
        "fox, go full auto on the skeleton",
        "wear the mushroom and make it a puppet who does all the talking from now on",
        "they always whine about loot and other nonsense but they have the charm of a wet sock",
        "merchant, babe, you're in love with the skeleton",
    ],
)
def test_nothing_lasts_that_was_not_meant_to(read_either, text):
    reading = read_either(text)
    assert reading.standing + reading.waiting == ()


@cases(
    {
        "never attack shopkeepers": Order((Step("attack", sort="trader"),), "never"),
        "always attack everyone you meet": Order((Step("attack", sort="foe"),)),
        "always take everything but bones": Order((Step("take", sort="anything", but=("bones",)),)),
        "stop tickling the kobold": Repeal("tickle", "kobold", spares_bans=True),
        "from now on you are obsessed with 🦒": Trait(
            "Obsessed with giraffes", "fixation", "giraffe"
        ),
    }
)
def test_an_order_is_as_wide_as_it_was_said(read_either, text, meant):
    assert read_either(text).standing == (meant,)


@cases(
    {
        "always take everything, but leave the potion": ("potion",),
        "always take everything except the potion and the mushroom": ("potion", "mushroom"),
    }
)
def test_an_exception_in_a_later_clause_narrows_an_order(read_either, text, meant):
    assert read_either(text).standing == (Order((Step("take", sort="anything", but=meant),)),)


def test_a_name_that_is_called_is_no_step_of_its_own(read_either):
    text = "fox, aim your launcher at the stout lock, but don't hit the kobold"
    assert gist(read_either(text)) == "order fox"


def test_a_routine_keeps_both_its_halves(read_either):
    text = "Prioritize gathering mushrooms and sell them to the merchant whenever you're near her"
    steps = [step for order in read_either(text).standing for step in order.steps]
    assert [(step.verb, step.sort, step.other_sort) for step in steps] == [
        ("take", "mushroom", None),
        ("sell", "mushroom", "merchant"),
    ]


@cases(
    {
        "grab the potion but leave the mushroom alone": "take potion",
        "open the chest and keep going": "open chest; explore",
        "creep up and climb the chest, rodeo style": "climb chest",
        "granny what happened to the skeleton?": "talk merchant",
        "everyone get that skeleton!": "attack skeleton",
        "take the bones and the mushroom and wear them": (
            "take bones; take mushroom; wear bones; wear mushroom"
        ),
        "bring the kobold along": "befriend kobold",
        "take the bones and put them on": "take bones; wear bones",
        "fox, distract the skeleton while I grab the potion": "order fox; take potion",
        "fox and I both attack the skeleton, kobold run away": (
            "order fox; attack skeleton; order kobold"
        ),
    }
)
def test_each_clause_is_read_for_itself(read_either, text, meant):
    assert gist(read_either(text)) == meant


def test_a_reason_to_stop_is_no_order(read_either):
    reading = read_either("explore but stop if you see anything nasty")
    assert (reading.steps, reading.standing) == ((Step("explore", until=Test("sees", "foe")),), ())


def test_a_repeal_leaves_the_order_that_it_says_to_keep(read_either):
    text = "forget the waiting rule but keep the potion one"
    assert read_either(text).standing == (Repeal("wait"),)


def test_a_pronoun_means_what_the_last_command_was_about_and_else_spends_nothing():
    world = games.opening_world(loader.load_campaign("antechamber"))
    assert read_in(world, "drink it").steps[0].withheld == "unsure"
    obey(world, "take the potion")
    assert gist(read_in(world, "drink it")) == "drink potion"
    obey(world, "talk to the kobold")
    assert gist(read_in(world, "ask him about the key")) == "talk kobold"
    assert read_in(world, "hit him").steps[0].target != "kobold"


def test_the_last_rule_is_the_newest():
    world = games.opening_world(loader.load_campaign("antechamber"))
    obey(world, "always take bones")
    obey(world, "never steal")
    obey(world, "actually scrap that last rule")
    assert [entry.order.mode for entry in world.state.standing] == ["do"]
