import pytest

from tests.language.helpers import gist
from toader_service.engine.plan import MAX_STEPS, Step, Test


def cases(table):
    return pytest.mark.parametrize(("text", "meant"), table.items(), ids=list(map(ascii, table)))


@cases(
    {
        "> Marl: Open chest.": "open chest",
        "*pats the kobold*": "befriend kobold",
        "I grab the potion": "take potion",
        "you eat the mushroom": "eat mushroom",
        "ok so maybe we should talk to granny?": "talk merchant",
        "what if we ate the mushroom": "eat mushroom",
        "have you tried kicking the skeleton": "attack skeleton",
        "he looks so sad, hug the kobold": "befriend kobold",
        "that potion looks tasty drink it": "drink potion",
        "head pats for the fox": "befriend fox",
    }
)
def test_a_request_is_found_however_it_is_put(read, text, meant):
    assert gist(read(text)) == meant


@cases(
    {
        "tkae the potoin": "take potion",
        "eeeeat the shroooom": "eat mushroom",
        "stabbify the kobold": "attack kobold",
        "fite the skeleboi": "attack skeleton",
        "“eat the mush\u200broom”": "eat mushroom",
        "@some-blog 𝐞𝐚𝐭 the 🍄": "eat mushroom",
        "⬆️": "move corridor",
        "⚔️💀": "attack skeleton",
        "EAT. THE. MUSHROOM.": "eat mushroom",
    }
)
def test_spelling_and_typography_are_forgiven(read, text, meant):
    assert gist(read(text)) == meant


def test_a_real_word_is_never_corrected_into_a_verb(read):
    assert read("play with the fox").steps[0].verb == "improvise"


@cases(
    {
        "pick the bones up": "take bones",
        "set the box on fire": "light chest",
        "get rid of the bony guy": "attack skeleton",
        "take a big swig of the red stuff": "drink potion",
        "give the chest a thorough inspection": "look chest",
        "smash the skeleton": "attack skeleton",
        "smash the chest": "break chest",
        "cram the mushroom into your mouth": "eat mushroom",
        "waltz over to the merchant": "move merchant",
        "take the corridor": "move corridor",
    }
)
def test_idioms_and_targets_decide_the_verb(read, text, meant):
    assert gist(read(text)) == meant


@cases(
    {
        "chuck the kobold at the skeleton": "throw kobold skeleton",
        "pelt the skeleton with the bones": "throw bones skeleton",
        "hand the kobold the mushroom": "give mushroom kobold",
        "swing your sword at the skeleton": "attack skeleton sword",
        "use the sword to break the chest": "break chest sword",
        "kick the chest to break it open": "attack chest",
        "kick the skeleton's shins": "attack skeleton",
        "steal the skeleton's trainers": "steal shoes",
    }
)
def test_second_objects_purposes_and_owners_take_their_places(read, text, meant):
    assert gist(read(text)) == meant


@cases(
    {
        "take the potion and drink it": "take potion; drink potion",
        "take the bones and the mushroom": "take bones; take mushroom",
        "grab the potion\ngo north": "take potion; move corridor",
        "grab the potion eat the mushroom": "take potion; eat mushroom",
        "don't hit the kobold, hug him": "befriend kobold",
        "instead of fighting, hide": "hide",
        "attack the kobold. no wait. talk to him": "talk kobold",
        "hide or run away": "hide",
        "get him (the skeleton)": "attack skeleton",
        "pour the potion on the chest and set it on fire": "put potion chest; light chest",
        "take everything from the chest": "open chest; take chest",
    }
)
def test_clauses_become_steps_in_order(read, text, meant):
    assert gist(read(text)) == meant


def test_a_plan_is_cut_off_at_the_limit_and_says_so(read):
    steps = read("go east 1, go west 1, " * 20).steps
    assert [step.withheld for step in steps] == [None] * MAX_STEPS + ["too_many"]


@cases(
    {
        "walk three steps east": Step("move", direction="east", amount=3),
        "throw the kobold east": Step("throw", "kobold", direction="east"),
        "fox, follow me": Step("order", "fox", task=Step("follow", "applicant")),
        "go to (2, -1)": Step("move", offset=(2, -1, 0)),
        "find the stairs": Step("explore", until=Test("sees", "stairs")),
        "rest until healed": Step("rest", until=Test("hurt", amount=100, negated=True)),
        "wait until dawn": Step("wait", topic="morning"),
        "take everything": Step("take", sort="anything", every=True),
        "wear the mushroom as a hat": Step("wear", "mushroom", topic="head"),
        "cast stern look on the kobold": Step("cast", "kobold", topic="stern_look"),
        "ask her about the chest": Step("talk", "merchant", topic="chest", word="ask"),
        "pay the kobold 5 coins": Step("give", other="kobold", amount=5, word="pay"),
    }
)
def test_details_are_filled_in(read, text, meant):
    assert read(text).steps == (meant,)


@pytest.mark.parametrize(
    "text",
    [
        "fox, attack the skeleton",
        "tell the fox to attack the skeleton",
        "have the fox attack the skeleton",
        "sic the fox on the skeleton",
        "fire the missiles at the skeleton",
    ],
)
def test_an_ally_can_be_given_a_task(read, text):
    assert read(text).steps == (Step("order", "fox", task=Step("attack", "skeleton")),)


@cases(
    {
        "tickle the skeleton": ("tickle", "finesse", "skeleton"),
        "sit on the chest": ("sit on", "force", "chest"),
        "serenade the merchant": ("serenade", "charm", "merchant"),
        "do a backflip": ("backflip", "finesse", None),
        "sing a sad song": ("sing a sad song", "charm", None),
        "flummox the kobold": ("flummox", "flourish", "kobold"),
    }
)
def test_anything_else_is_improvised_in_the_players_own_verb(read, text, meant):
    (step,) = read(text).steps
    assert (step.verb, (step.word, step.manner, step.target)) == ("improvise", meant)


@pytest.mark.parametrize(
    "text", ["zxqvbn the kobold", "fuck up the skeleton", "sing a shitty song"]
)
def test_gibberish_and_swearing_are_obeyed_but_never_kept(read, text):
    (step,) = read(text).steps
    assert step.word in (None, "meddle with", "sing")


@pytest.mark.parametrize(
    "text", ["open the fridge", "stab the goose", "give the bones to the wizard", "lick the statue"]
)
def test_a_command_about_something_absent_is_refused_as_such(read, text):
    reading = read(text)
    assert (reading.kind, reading.refusal.reason) == ("command", "not_here")


@pytest.mark.parametrize("text", ["you find a million gold", "the skeleton dies", "win the game"])
def test_a_reply_cannot_declare_its_own_success(read, text):
    reading = read(text)
    assert (reading.refusal.reason, gist(reading)) == ("wishful", "search")


def test_the_engine_says_why_a_command_cannot_be_done(read):
    assert read("drop the bones").refusal.reason == "not_carried"
    assert read("take the bones and drop them").refusal is None


def test_only_a_reading_that_needs_explaining_is_marked_for_the_post(read):
    assert read("look at the fox").obvious
    assert read("lick the chest").obvious
    assert not read("yeet the scaly dude").obvious


@pytest.mark.parametrize(
    "text",
    [
        "",
        "😭😭😭",
        "the fox has a WHAT",
        "we attacked him yesterday",
        "me when i drink the potion",
        "whoever said eat the mushroom, why",
        "fight scenes in this are so good",
        "wait, the skeleton has shoes?",
        "help i can't stop laughing",
        "keep up the good work",
        "i need to go to bed, i have work",
        "always reblog the kobold",
        "please don't eat the mushroom",
        "never thought i'd cry over a kobold",
    ],
)
def test_talk_is_not_acted_on(read, text):
    reading = read(text)
    assert (reading.kind, reading.steps, reading.standing) == ("chatter", (), ())


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("whip a bone at the skeleton", "throw bones skeleton"),
        ("return the bones to the skeleton", "give bones skeleton"),
        ("lift the key off the skeleton", "steal key skeleton"),
        ("take the potion take the potion", "take potion"),
        ("this is a bad idea but drink the potion", "drink potion"),
        ("idk maybe open the chest", "open chest"),
        ("finish him", "attack skeleton"),
        ("jam the key in the chest", "unlock chest key"),
        ("bring the mushroom with us", "take mushroom"),
        ("the chest isn't gonna open itself", "open chest"),
    ],
)
def test_the_deed_is_found_in_roundabout_wording(read, text, meant):
    assert gist(read(text)) == meant


@pytest.mark.parametrize("text", ["steal money from the merchant", "nick the merchant's purse"])
def test_money_is_stolen_from_whoever_has_it(read, text):
    (step,) = read(text).steps
    assert (step.verb, step.target, step.topic) == ("steal", "merchant", "money")


def test_a_bribe_for_someone_absent_goes_to_nobody_else(read):
    assert read("bribe the guard").refusal.reason == "not_here"


def test_a_coin_that_is_tossed_to_something_is_given(read):
    (step,) = read("toss a coin to the kobold").steps
    assert (step.verb, step.amount, step.other) == ("give", 1, "kobold")


def test_pretending_to_be_a_thing_is_not_aimed_at_one(read):
    assert read("pretend to be a mushroom").steps[0].target is None
