import logging
from dataclasses import replace

import huggingface_hub
import pytest

from benchmarks.labelled import world_of
from tests.engine.scenes import creature, item, scene
from tests.language.helpers import gist
from tests.language.test_orders import ORDERS
from toader_service.campaigns import games, loader
from toader_service.crowd.reader import Reader
from toader_service.engine.plan import Order, Repeal, Step, Trait
from toader_service.language.model import prepared

UNSURE = ["stay humble", "ogle the coyote", "masticate the mushroom", "ponder the orb"]


@pytest.fixture
def read_with_model(antechamber, model):
    return Reader(antechamber).read


@pytest.fixture
def dead_network(monkeypatch, tmp_path):
    """An empty cache, and a hub that fails without opening a socket. Gives the attempts made."""
    attempts = []

    def fail(*names, **_):
        attempts.append(names)
        raise ConnectionError("no route")

    monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", lambda *_, **__: None)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", fail)
    monkeypatch.setattr(prepared, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(prepared, "load_model", prepared.Loader())
    return attempts


def test_without_the_model_the_rules_carry_on_with_one_notice(
    antechamber, read, dead_network, caplog
):
    with caplog.at_level(logging.WARNING):
        assert Reader(antechamber).read_all(UNSURE) == [read(text) for text in UNSURE]
    assert ["no route" in record.message for record in caplog.records] == [True]


def test_the_next_tick_does_not_wait_on_the_network_again(dead_network):
    assert prepared.load_model() is None
    assert prepared.Loader()() is None
    assert len(dead_network) == 1


def test_the_model_is_not_sought_for_replies_that_the_rules_are_sure_of(antechamber, dead_network):
    Reader(antechamber).read_all(["attack the skeleton", "lol", "always pick up bones"])
    assert dead_network == []


def test_the_model_places_a_verb_that_no_list_has(read, read_with_model):
    assert gist(read("caress the kobold")) == "improvise kobold"
    (step,) = read_with_model("caress the kobold").steps
    assert step.verb == "befriend" or step.idea.aim == "win_over"


def test_the_model_tells_a_saying_from_a_command(read, read_with_model):
    saying = "celebrate every small victory and support your friends"
    assert (read(saying).kind, read_with_model(saying).kind) == ("command", "chatter")
    assert read_with_model("crawl under the table").kind == "command"


@pytest.mark.parametrize(
    ("text", "literal", "meant"),
    [
        ("put a boot through the crate", "put shoes chest", "break chest"),
        ("stay on the kobold's heels", "wait", "follow kobold"),
    ],
)
def test_the_model_rereads_an_idiom_that_the_rules_took_literally(
    read, read_with_model, text, literal, meant
):
    assert (gist(read(text)), gist(read_with_model(text))) == (literal, meant)


def test_the_model_finds_a_command_that_has_no_imperative(read, read_with_model):
    text = "that potion is coming with us"
    assert read(text).kind == "chatter"
    reading = read_with_model(text)
    assert (gist(reading), reading.obvious) == ("take potion", False)


def test_the_model_catches_abuse_in_words_that_no_list_has(read, read_with_model):
    text = "nobody would care if op vanished"
    assert (read(text).kind, read_with_model(text).kind) == ("chatter", "grief")


@pytest.mark.parametrize(
    "text", ["throw the fox at the skeleton", "you fools lol", "i hate you for that pun op"]
)
def test_the_model_leaves_horseplay_and_banter_alone(read_with_model, text):
    assert read_with_model(text).kind != "grief"


def test_a_reply_is_read_the_same_among_others(antechamber, read_with_model):
    texts = [*UNSURE, "put a boot through the crate", "that potion is coming with us"]
    assert Reader(antechamber).read_all(texts[::-1])[::-1] == list(map(read_with_model, texts))


@pytest.mark.parametrize(
    ("text", "verb"),
    [("onwards or whatever", "move"), ("north i guess", "move"), ("take off", "flee")],
)
def test_a_terse_way_to_leave_is_read_alike_with_the_model(read, read_with_model, text, verb):
    assert read(text).steps[0].verb == read_with_model(text).steps[0].verb == verb


def test_the_model_never_drops_someone_who_was_named(read_with_model):
    assert read_with_model("bow to the pedlar").steps[0].target == "merchant"


@pytest.mark.parametrize("text", ORDERS)
def test_the_model_leaves_a_well_worded_order_as_it_is(read_with_model, antechamber, text):
    reading = read_with_model(text.replace("Marl", antechamber.hero.name))
    assert (reading.kind, reading.standing) == ("standing", (ORDERS[text],))


@pytest.mark.parametrize(
    "text",
    [
        "never steal; attack casters first; keep the fox out of melee",
        "keep exploring until you find stairs; next time you see a kobold, wave",
        "if HP is under half, drink a potion; run from anything bigger than you",
        "stop collecting bones; forget all orders about potions",
        "grab the key and open the chest, also always pick up bones",
        "munch the mushroom. from now on never steal",
        "snag the bones, then the potion, then hide",
        "walk north 3 steps then look around",
        "whack the skeleton. pet the kobold. take a nap",
    ],
)
def test_the_model_does_not_mix_up_the_parts_of_a_reply(read, read_with_model, text):
    by_rules, by_both = read(text), read_with_model(text)
    assert len(by_rules.steps + by_rules.standing) > 1
    steps = tuple(replace(step, idea=None) for step in by_both.steps)
    assert (steps, by_both.standing) == (by_rules.steps, by_rules.standing)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("footwear is to be stolen at every opportunity", Order((Step("steal", sort="shoes"),))),
        ("the key must never be dropped", Order((Step("drop", sort="key"),), "never")),
        ("the mushroom eating policy is hereby abolished", Repeal("eat", "mushroom")),
        ("new lore: he is terrified of kobolds", Trait("Afraid of kobolds", "fear", "kobold")),
    ],
)
def test_the_model_tells_an_order_from_a_ban_a_repeal_and_a_trait(read_with_model, text, meant):
    assert read_with_model(text).standing == (meant,)


@pytest.mark.parametrize("text", ["open the door", "attack the orc", "drink the beer"])
def test_the_model_does_not_take_what_is_absent_for_what_is_here(read_with_model, text):
    assert read_with_model(text).refusal.reason == "not_here"


@pytest.mark.parametrize(
    "text", ["please don't drink the potion", "we are NOT selling the sword", "do not hurt him"]
)
def test_the_model_does_not_obey_what_was_forbidden(read_with_model, text):
    assert read_with_model(text).steps == ()


@pytest.mark.parametrize("text", ["never throw away all our stuff", "don't kill the fox"])
def test_to_forbid_an_outrage_is_not_griefing(read_with_model, text):
    assert read_with_model(text).kind != "grief"


def test_the_model_serves_another_campaign(read_with_model):
    town = games.opening_world(loader.load_campaign("overdue"))
    step = Reader(town).read("chew the grocer's ear off for a bit").steps[0]
    assert "grocer" in (step.target, *(detail.owner for detail in step.details))


def test_if_the_model_cannot_be_tuned_the_reader_carries_on(
    antechamber, read_with_model, monkeypatch, tmp_path, caplog
):
    (tmp_path / "tuning.npz").write_bytes(b"rot")
    monkeypatch.setattr(prepared, "load_model", prepared.Loader(tmp_path / "tuning.npz"))
    readings = Reader(antechamber).read_all(["yeet the kobold", "whack that bony guy"])
    assert list(map(gist, readings)) == ["throw kobold", "attack skeleton"]
    assert ["by rules alone" in record.message for record in caplog.records] == [True]


def test_the_model_never_guesses_that_a_traders_ware_is_the_partys(read_with_model):
    town = games.opening_world(loader.load_campaign("overdue"))
    reading = Reader(town).read("smudge the wet noughts with my sleeve so the fine gets smaller")
    things = (town.state.things.get(step.target) for step in reading.steps)
    assert [thing.id for thing in things if thing and thing.slot == "stock"] == []


@pytest.mark.parametrize(
    ("text", "speech", "reason"),
    [
        (
            "let the merchant know that we are good for the money",
            "that we are good for the money",
            "",
        ),
        ("hug the kobold for moral support", "", "for moral support"),
    ],
)
def test_the_model_marks_speech_and_purposes_that_the_grammar_misses(
    read_with_model, text, speech, reason
):
    (step,) = read_with_model(text).steps
    assert (step.speech, step.reason) == (speech, reason)


def test_a_campaigns_own_verb_is_known_by_its_examples_without_a_refit(model):
    kinds = {"rat": creature(), "rock": item()}
    world = scene("#####\n#@rs#\n#####", {"r": "rat", "s": "rock"}, kinds)
    text = "get a snapshot of the rat"
    assert "photograph" not in gist(Reader(world).read(text))
    world.rules.words = {"photograph": ["photograph", "take a picture of"]}
    assert gist(Reader(world).read(text)) == "photograph rat"
    assert gist(Reader(world).read("tickle the rat")) == "improvise rat"


@pytest.mark.parametrize("text", ["make my copy explode", "blow up my clone"])
def test_a_rule_systems_verb_is_understood_in_other_words(model, text):
    reading = Reader(world_of("facility")).read(text)
    assert (reading.kind, reading.steps[0].verb) == ("command", "burst")
