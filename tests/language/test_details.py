"""If the prose says it, it is there: details, parts of things, and ordinary things."""

import random
from functools import cache

import pytest

from toader_service.campaigns import games, loader, review, starter
from toader_service.crowd.reader import Reader
from toader_service.engine import turn
from toader_service.engine.actors import knowledge, perception
from toader_service.engine.events import Refusal, Told
from toader_service.engine.loop import rounds
from toader_service.engine.plan import Detail, Plan, Step
from toader_service.engine.saving import snapshot
from toader_service.engine.sorts import is_a
from toader_service.engine.space import details, places, spawning
from toader_service.engine.world import World
from toader_service.english.scanning import things_in
from toader_service.language.scene import Scene
from toader_service.narration.compose import compose
from toader_service.narration.formats.plain import blocks_to_text
from toader_service.narration.occasion import Occasion

campaign = cache(loader.load_campaign)
VERBS = """look at|take|steal|eat|drink|wear|wield|throw|break|burn|push|pull|open|climb|sell|use
tickle|go to|talk to|attack|search|read|drop|hide behind""".replace("\n", "|").split("|")


class Game:
    def __init__(self, name, place=None, use_model=False):
        self.world, self.use_model = games.opening_world(campaign(name), seed=5), use_model
        turn.play(self.world, Plan(vote=0))
        if place:
            places.enter(self.world, place, self.world.party())
            rounds.settle(self.world)

    def meet(self, kind):
        thing = spawning.spawn(self.world, kind, self.world.lead.pos)
        thing.conditions["asleep"] = 0
        rounds.settle(self.world)
        return thing

    def read(self, text):
        return Reader(self.world, use_model=self.use_model).read(text)

    def play(self, text):
        self.events = turn.play(self.world, Plan(self.read(text).steps))
        post = compose(self.world, self.events, Occasion(self.world.state.turn, picture=False))
        return blocks_to_text(post.above)

    def refused(self, text):
        self.play(text)
        return [event.reason for event in self.events if isinstance(event, Refusal)]

    def has(self, name):
        return [thing for thing in knowledge.carried(self.world) if thing.kind.name == name]


@pytest.fixture
def town(use_model):
    return Game("overdue", use_model=use_model)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("The church clock mouths the hour.", ["church clock"]),
        ("A cart passes with socks on its wheels.", ["cart", "socks", "wheels"]),
        ("The fox comes out with a noise like a cork.", ["fox"]),
        ("A teapot the size of a sofa, with no lid.", ["teapot"]),
        ("'Fetch the ladder,' says a parrot. A sign says MIND THE BUCKET.", ["sign"]),
        ("She once had a horse. It would like a biscuit.", []),
        ("Something seven feet tall brushes your ankle.", []),
        ("A baby is shown a notice.", ["notice"]),
    ],
)
def test_only_what_a_sentence_says_is_there_is_found(text, names):
    assert [found.name for found in things_in(text)] == names


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("look at the noughts", "Nineteen of them"),  # an author's line
        ("examine the church bell", "best felt"),
        ("go to the church", "St Tacitus"),
        ("look at the wheels", "A cart passes with socks"),  # its sentence
        ("look at the sky", "Still up"),  # the table's
        ("look at the archivist's ears", "the archivist's ears"),
        ("look at the nose of the grocer", "the grocer's nose"),
    ],
)
def test_a_look_at_a_detail_is_answered(town, text, answer):
    assert answer in town.play(text)


@pytest.mark.parametrize("noun", ["chandelier", "piano", "napkin", "dog"])
def test_anything_else_is_named_as_absent(town, noun):
    town.play("go to the bins")
    assert town.read(f"take the {noun}").steps[0].sought == noun


def test_a_passer_by_is_there_once_a_post_has_shown_it(town):
    assert any("A dog thinks" in town.play("wait") for _ in range(60))
    assert "bark ready" in town.play("look at the dog")


def test_what_a_script_has_shown_is_there():
    game = Game("overdue")
    game.play("go to the bailiff")
    assert game.read("read the warrant").steps[0].details == ()
    solution = game.world.campaign.set_pieces["bailiff"].solutions[1]
    compose(game.world, [Told(solution.text, game.world.hero)], Occasion(2, picture=False))
    assert game.read("read the warrant").steps[0].details[0].owner == "valuer"


def test_an_ordinary_can_be_taken_used_elsewhere_and_not_sold(town):
    town.play("pick up a pebble")
    (pebble,) = town.has("pebble")
    money = town.world.hero.money
    assert town.refused("sell the pebble") == ["unwanted"]
    assert town.refused("pick up a pebble") == ["already_have"]
    assert town.world.hero.money == money
    places.enter(town.world, "staff_room", town.world.party())
    assert town.read("drop the pebble").steps[0].target == pebble.id


def test_an_inn_has_mugs_that_are_not_its_cocoa(town):
    town.play("go to the inn")
    town.play("take a mug")
    assert "fragile" in town.has("mug")[0].props
    assert town.read("buy a mug").steps[0].target == "cocoa"
    assert town.read("smash the mug").steps[0].target == town.has("mug")[0].id


def test_clothes_can_be_stolen_and_worn_but_a_body_cannot(town):
    shusher = town.meet("shusher")
    assert town.refused("steal the shusher's finger") == ["attached"]
    town.play("steal the shusher's robe")
    town.play("wear the robe")
    assert town.has("robe")[0].slot == "body"
    town.world.remove(shusher)
    assert not any("finger" in thing.kind.name for thing in town.world.state.things.values())


def test_a_part_belongs_to_its_owner_and_a_blow_at_it_is_a_blow_at_the_owner(use_model):
    game = Game("antechamber", use_model=use_model)
    (step,) = game.read("tie his laces together").steps
    turn.play(game.world, Plan((step,)))
    assert game.world.bearer(game.world.state.things[step.target]).id == "skeleton"
    assert game.read("stab the skeleton's eye").steps[0].target == "skeleton"


def test_a_verb_that_needs_the_whole_is_done_to_it():
    game = Game("antechamber")
    assert game.read("open the hinges").steps[0].details[0].owner == "chest"
    assert game.refused("open the hinges") == ["locked"]


def test_a_script_on_the_owner_answers_to_its_detail(town):
    town.meet("frog")
    assert "signed by two princesses" in town.play("read the frog's letter")
    assert "shows you the letter again" in town.play("kiss the frog's nose")


def test_a_real_thing_outranks_a_detail_and_a_detail_is_no_such_thing(town):
    town.play("go to the inn")
    fake = Scene(town.world).details.find(("spoon",)).thing
    real = spawning.spawn(town.world, "souvenir_spoon", holder=town.world.hero)
    assert town.read("look at the spoon").steps[0].target == real.id
    assert not is_a(town.world, fake, "spoon")


def test_a_child_has_no_details(town):
    town.play("go to wilf")
    for text in ("look at wilf's arm", "take wilf's shoes", "tickle wilf's feet"):
        assert not any(step.details for step in town.read(text).steps)


def test_food_from_the_prose_heals_nothing_and_is_eaten_once():
    game = Game("overdue")
    bun = Detail("bun", "A bun.", ("edible",), portable=True, place="town")
    game.world.hero.stats["hp"] = 1
    meal = Plan((Step("eat", bun.id, details=(bun,)),))
    first, second = (list(turn.play(game.world, meal)) for _ in range(2))
    assert [any(isinstance(e, Refusal) for e in each) for each in (first, second)] == [False, True]
    assert game.world.hero.stats["hp"] == 1


def test_a_save_holds_only_so_many_and_keeps_what_is_carried():
    game = Game("overdue")
    game.play("pick up a stick")
    things = len(game.world.state.things)
    for number in range(3 * details.MOST_DETAILS):
        one = Detail(f"speck {number}", "A speck.", place="town")
        turn.play(game.world, Plan((Step("look", one.id, details=(one,)),)))
    assert len(game.world.state.things) == things + details.MOST_DETAILS - 1
    assert game.has("stick")


@pytest.mark.parametrize("name", loader.shipped())
def test_any_verb_on_any_detail_reads_purely_and_replays_from_the_log(name):
    dice, named = random.Random(name), 0
    for place in dice.sample(sorted(campaign(name).places), 2):
        game = Game(name, place)
        world = game.world
        for _ in range(20):
            nouns = sorted(Scene(world).details.options)
            text = f"{dice.choice(VERBS)} the {dice.choice(nouns)}"
            saved = snapshot.dump(world.state)
            plan = Plan(game.read(text).steps)
            assert snapshot.dump(world.state) == saved, text
            named += any(step.details for step in plan.steps)
            twin = World(world.campaign, world.rules, snapshot.load(saved, world.campaign))
            perception.update_view(twin)
            turn.play(twin, snapshot.load_plan(snapshot.dump_plan(plan)))
            game.play(text)
            assert snapshot.checksum(twin.state) == snapshot.checksum(world.state), text
    assert named > 10


def test_the_check_advises_on_a_noun_with_no_answer_until_its_author_gives_one(tmp_path):
    folder = starter.create(tmp_path / "cellar", "").parent
    extra = folder / "extra.toml"
    extra.write_text('[creatures.toad]\ndescription = "Damp."\nbrief = "a toad in a waistcoat"\n')
    found = review.review(folder, seeds=1)
    assert found.campaign
    assert ["'waistcoat'" in problem.cause for problem in found.problems] == [True]
    extra.write_text(extra.read_text() + '[details.toad]\nwaistcoat = "Tweed."\n')
    assert review.review(folder, seeds=1).problems == []
    extra.write_text('[details.toda]\nwaistcoat = "Tweed."\n')
    assert review.review(folder, seeds=1).campaign is None


def test_to_take_what_a_set_piece_guards_is_its_solution():
    game = Game("overdue", "annex")
    game.play("find the heron")
    game.world.hero.stats["dex"] = 30
    game.play("take a card from the stack")
    assert "solved:membership" in game.world.state.flags
