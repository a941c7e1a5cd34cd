"""Orders belong to the crowd: typed in English, settled, and played."""

from itertools import permutations

import pytest

from toader_service.campaigns import games, loader
from toader_service.crowd.ballot import Entry, draw, gather
from toader_service.crowd.motions import SETTLED_FOR, settle
from toader_service.crowd.reader import Reader
from toader_service.engine import turn
from toader_service.engine.plan import Moderation, Plan
from toader_service.engine.state import Standing
from toader_service.narration.phrases.wording import say_rule

CAMPAIGN = loader.load_campaign("antechamber")
NOUNS = ("teapots", "spoons", "socks", "owls", "pears", "hats", "clocks")


class Crowd:
    def __init__(self):
        self.world = games.opening_world(CAMPAIGN)

    def turn(self, *replies, secret="s"):
        """Each reply is "blog: text". Returns the blog that was drawn."""
        reader, entries = Reader(self.world, use_model=False), []
        for number, (blog, text) in enumerate(reply.split(": ", 1) for reply in replies):
            reading = reader.read(text)
            assert reading.steps or reading.standing, text
            entries.append(Entry(number, blog, blog, Plan(reading.steps, reading.standing)))
        ballot = gather(entries)
        winner = draw(ballot.tickets, secret)
        asked = settle(self.world, ballot, winner, secret, 5)
        motions = tuple(each.motion for each in asked if not each.failure)
        turn.play(self.world, Plan(motions=motions, moderation=Moderation(most_each=5)))
        return winner and winner.blog

    @property
    def sheet(self):
        return {say_rule(self.world, entry.rule) for entry in self.world.state.standing}


def many(count, text, name="blog"):
    return [f"{name}{n}: {text}" for n in range(count)]


LOOKERS = many(3, "look around", "looker")
THREE_ORDERS = ("ada: always collect bones", "bo: never steal", "cy: always open chests")


@pytest.fixture
def crowd():
    return Crowd()


def test_a_blogs_own_oldest_makes_way_and_nobody_elses(crowd):
    crowd.turn("ada: always collect bones", "bo: you now love teapots")
    for noun in NOUNS:
        crowd.turn(f"hog: you now love {noun}")
    newest = {f"Loves {noun}" for noun in NOUNS[2:]}
    assert crowd.sheet == {"always take bones", "Loves teapots", *newest}


def test_of_many_in_one_turn_the_newest_five_are_taken(crowd):
    crowd.turn(*(f"hog: you now love {noun}" for noun in NOUNS))
    assert crowd.sheet == {f"Loves {noun}" for noun in NOUNS[2:]}


def test_solo_play_has_no_limit(crowd):
    reader = Reader(crowd.world, use_model=False)
    for noun in NOUNS:
        turn.play(crowd.world, Plan(standing=reader.read(f"you now love {noun}").standing))
    assert len(crowd.sheet) == len(NOUNS)


@pytest.mark.parametrize(
    ("most", "fewest", "kept"),
    [
        ("never open chests", "always open chests", {"never open chests"}),
        ("always collect bones", "stop collecting bones", {"always take bones"}),
        ("stop collecting bones", "always collect bones", set()),
        ("you now love geese", "you now hate geese", {"Loves geese"}),
    ],
)
def test_the_side_with_more_blogs_wins_in_any_order(most, fewest, kept):
    for replies in permutations([*many(2, most), f"troll: {fewest}"]):
        crowd = Crowd()
        crowd.turn(*replies)
        assert crowd.sheet == kept


def test_a_side_is_counted_in_blogs_whatever_their_words(crowd):
    against = ("ada: never take bones", "bo: stop collecting bones", "cy: never take anything")
    crowd.turn(*against, *many(2, "always collect bones"), *["blog0: always collect bones"] * 4)
    assert crowd.sheet == {"never take bones", "never take anything"}


def test_a_tie_goes_by_the_draw_and_not_by_arrival():
    sheets = []
    for secret in "abcdefgh":
        one, other = Crowd(), Crowd()
        one.turn("ada: you now love geese", "bo: you now hate geese", secret=secret)
        other.turn("bo: you now hate geese", "ada: you now love geese", secret=secret)
        assert one.sheet == other.sheet
        sheets += one.sheet
    assert (len(sheets), set(sheets)) == (8, {"Loves geese", "Hates geese"})


@pytest.mark.parametrize("again", ["always collect bones", "always collect bones and wear them"])
def test_what_the_crowd_repealed_takes_as_many_blogs_to_bring_back(crowd, again):
    crowd.turn("troll: always collect bones")
    crowd.turn(*many(3, "stop collecting bones"))
    crowd.turn(f"troll: {again}", f"friend: {again}")
    assert not crowd.sheet
    crowd.turn(*many(3, again, "other"))
    assert crowd.sheet


def test_a_decision_holds_against_fewer_blogs_for_a_while(crowd):
    crowd.turn(*many(3, "never steal"))
    crowd.turn("troll: forget order 1")
    assert crowd.sheet == {"never steal"}
    for _ in range(SETTLED_FOR):
        crowd.turn("ada: look around")
    crowd.turn("troll: forget order 1")
    assert not crowd.sheet


def test_a_wipe_needs_the_draw():
    outcomes = set()
    for secret in "abcdefghijklmnop":
        crowd = Crowd()
        crowd.turn(*THREE_ORDERS)
        drawn = crowd.turn("troll: forget all orders", *LOOKERS, secret=secret)
        outcomes.add((drawn == "troll", len(crowd.sheet)))
    assert outcomes == {(True, 0), (False, 3)}


def test_or_else_most_of_the_turns_blogs(crowd):
    crowd.turn(*THREE_ORDERS)
    crowd.turn("troll: look around. forget all orders", "ada: you now love geese")
    assert len(crowd.sheet) == 4
    crowd.turn(*many(2, "forget all orders"), "ada: always collect teapots")
    assert crowd.sheet == {"Loves geese", "always take teapots"}


def test_one_blog_cannot_wipe_them_a_number_at_a_time(crowd):
    crowd.turn(*THREE_ORDERS, "di: never flee", "ed: never pray")
    crowd.turn("troll: " + " ".join(f"forget order {n}." for n in range(1, 6)), *LOOKERS)
    assert len(crowd.sheet) == 3


RULES = [
    "always collect bones and attach them to your clothes",
    "if HP is under half, drink a potion",
    "never steal",
    "attack casters first",
    "keep the fox out of melee",
    "keep exploring until you find a teapot",
    "next time you see a goose, wave",
    "always tinker",
    "dance whenever it rains",
    "you are now invincible",
    "you are now shy",
    'always end your sentences with "ribbit"',
]


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize(
    "form",
    ['cancel the order "{words}"', "forget {words}", "forget order {number}", "end #{number}"],
)
def test_anything_ends_by_its_printed_words_or_its_number(crowd, rule, form):
    crowd.turn("bo: you now love owls")
    world = crowd.world
    [given] = Reader(world, use_model=False).read(rule).standing
    world.state.standing.append(Standing.of(7, given))
    crowd.turn("cy: " + form.format(words=say_rule(world, given), number=7))
    assert crowd.sheet == {"Loves owls"}


@pytest.mark.parametrize(
    ("rule", "reply", "ends"),
    [
        ("always tinker", "stop tinkering", True),
        ("you are now shy", "you are no longer shy", True),
        ("you are now shy", "forget all traits", True),
        ("never steal", "forget all traits", False),
        ("never steal", "stop stealing", False),
        ("never steal", "stealing is allowed again", True),
        ("always collect bones", "drop the sword", False),
    ],
)
def test_other_ways_to_end_one(crowd, rule, reply, ends):
    crowd.turn(f"ada: {rule}")
    crowd.turn(f"bo: {reply}")
    assert bool(crowd.sheet) != ends


def test_a_number_stays_the_same_when_the_order_is_given_again(crowd):
    crowd.turn("ada: never steal")
    crowd.turn("bo: never steal")
    assert [(entry.number, [*entry.backers]) for entry in crowd.world.state.standing] == [
        (1, ["ada", "bo"])
    ]
