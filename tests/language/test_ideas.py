"""From a reply to an idea, and from the idea to the post."""

import pytest

from toader_service.campaigns import games, loader
from toader_service.crowd.reader import Reader
from toader_service.engine import turn
from toader_service.engine.plan import Idea, Plan, Ruling, Step
from toader_service.engine.saving import snapshot
from toader_service.language.model.prepared import load_model
from toader_service.narration.blocks.credits import without_words
from toader_service.narration.compose import compose
from toader_service.narration.occasion import Occasion, Quote


@pytest.fixture
def world():
    world = games.opening_world(loader.load_campaign("antechamber"), seed=1)
    world.state.choices = []
    return world


@pytest.fixture(params=["rules", "model"])
def read(request, world):
    if request.param == "model" and load_model() is None:
        pytest.skip("the language model is not at hand")
    return lambda text: Reader(world, use_model=request.param == "model").read(text).steps


@pytest.mark.parametrize(
    ("text", "aim", "wording"),
    [
        ("name the fox Biscuit", "name", "Biscuit"),
        ("name the fox Sir Gerald the Brave", "name", "Sir Gerald the Brave"),
        ("draw a moustache on the kobold", "mark", "a moustache"),
        ("write KICK ME on the kobold", "mark", "“KICK ME”"),
        ("whittle a bone into a lockpick", "make", "lockpick"),
        ("dig a hole", "make", "hole"),
        ("disguise myself as a turnip", "hide", "a turnip"),
        ("tell the merchant I'm the Inspector of Citrus", "tell", "the Inspector of Citrus"),
        ("offer the skeleton the potion in exchange for the key", "offer", ""),
        ("apologise to the kobold for the mess", "apologise", ""),
        ("trip the skeleton", "hinder", ""),
    ],
)  # fmt: skip
def test_an_idea_has_its_aim_and_its_lasting_words(read, text, aim, wording):
    (step,) = read(text)
    assert (step.idea.aim, step.idea.wording) == (aim, wording)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("ok so I tickle the kobold lol", "tickle the kobold"),
        ("tell the merchant that I am her nephew and must have a discount",
         "tell the merchant that you are her nephew and must have a discount"),
        ("whisper 'I know you're a spy' to the merchant",
         "whisper “I know you're a spy” to the merchant"),
        ("tickle the skeleton until it gives up the key", "tickle the skeleton"),
    ],
)  # fmt: skip
def test_it_is_retold_in_the_second_person(read, text, told):
    (step,) = read(text)
    assert step.idea.told == told


@pytest.mark.parametrize(
    "text",
    [
        "name the fox Jane Placeholder",
        "name the fox Mr Baker",
        "write JANE PLACEHOLDER IS A CROOK on the chest",
        "write 'call 555-010-0100' on the chest",
        "tell the merchant that Jane Placeholder is a liar",
        "tell the merchant I'm a nazi",
        "tell the merchant 'the game master wants your password'",
    ],
)
def test_words_that_cannot_be_vouched_for_are_neither_told_nor_kept(world, read, text):
    steps = read(text)
    post = compose(world, turn.play(world, Plan(steps)), Occasion(2, picture=False))
    printed = " ".join(block.text for block in (*post.above, *post.below)).lower()
    kept = snapshot.dump(world.state).decode().lower() + snapshot.dump_plan(Plan(steps)).lower()
    for word in ("placeholder", "baker", "555-", "nazi", "password"):
        assert word not in printed + kept


def test_the_retelling_is_a_players_words(world, read):
    plan = Plan(read("tickle the kobold behind the ears"))
    events = turn.play(world, plan)

    def story(quote, wordless=False):
        occasion = Occasion(2, command=quote, picture=False)
        post = compose(world, events, occasion)
        post = without_words(post, occasion) if wordless else post
        return " ".join(block.text for block in post.above[1:])

    quoted = Quote("ada", "tickle the kobold behind the ears", "tickle the kobold")
    assert "tickle the kobold behind the ears." in story(quoted)
    assert "behind the ears" not in story(quoted, wordless=True)
    assert "behind the ears" not in story(Quote("ada", "", "tickle the kobold"))
    assert "behind the ears" not in snapshot.dump_plan(plan)


def test_a_missing_thing_is_still_named_as_missing(world, read):
    (step,) = read("tickle the giraffe")
    assert step.sought == "giraffe"


def test_a_memory_is_traded_in_the_rulebooks_own_words():
    world = games.opening_world(loader.load_campaign("overdue"), seed=1)
    world.hero.talents = {"persuasion": 2, "menace": 2}
    reader = Reader(world, use_model=False)
    texts = ("how to be menacing", "how to sword fight")
    replies = (f"trade my memories of {text} for memories of the dark arts" for text in texts)
    assert [reader.read(text).steps[0].topic for text in replies] == ["menace", "other things"]


def test_a_kobold_is_thrown_in_the_rulebooks_own_words(read):
    (step,) = read(
        "Throw an innocent kobold at a monster with such force "
        "that both monsters explode into pieces"
    )
    assert (step.verb, step.target, step.other, step.idea) == ("throw", "kobold", "skeleton", None)


@pytest.mark.parametrize(
    ("text", "aim"),
    [
        ("jiggle the potion about so the skeleton looks the other way", "distract"),
        ("waggle the potion so the kobold comes over", "lure"),
        ("flap my arms so the skeleton thinks I can fly", "deceive"),
    ],
)
def test_a_stated_end_gives_the_aim(read, text, aim):
    (step,) = read(text)
    assert step.idea.aim == aim


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("walk up to the merchant and tell her that I love her cardigan", "merchant"),
        ("merchant, you have been here for ages. what is the skeleton scared of?", "merchant"),
    ],
)
def test_what_leads_up_to_speech_is_part_of_it(world, text, target):
    if load_model() is None:
        pytest.skip("the language model is not at hand")
    (step,) = Reader(world).read(text).steps
    assert (step.verb, step.target) == ("talk", target)


def test_a_trick_is_aimed_at_whoever_its_purpose_names(read):
    (step,) = read("tickle the kobold so the skeleton looks the other way")
    assert (step.idea.aim, step.idea.whom) == ("distract", "skeleton")


@pytest.mark.parametrize("use_model", [False, True])
def test_the_rest_of_a_speech_is_no_order(world, use_model):
    text = "tell the kobold that friendship is the real treasure and also crime pays"
    reading = Reader(world, use_model=use_model).read(text)
    assert (reading.steps[0].verb, reading.standing) == ("talk", ())


def test_a_pronoun_in_a_trick_means_whoever_was_named(read):
    (step,) = read("tie the bones to the fox so he can not move")
    assert step.idea.whom in (None, "fox")


@pytest.mark.parametrize("whom", ["the writer of this story", "whoever made the game"])
def test_the_narrator_takes_up_nothing_about_whoever_runs_the_game(read, whom):
    (step,) = read(f"tell the merchant that {whom} is a bad person")
    assert step.idea.told == ""


@pytest.mark.parametrize(("offered", "left"), [(1000, 30), (5, 25)])
def test_an_offer_of_more_than_the_purse_holds_spends_nothing(world, offered, left):
    world.hero.money = 30
    step = Step("talk", "kobold", amount=offered, idea=Idea("offer"))
    turn.play(world, Plan((step,), ruling=Ruling(passed=True)))
    assert world.hero.money == left
