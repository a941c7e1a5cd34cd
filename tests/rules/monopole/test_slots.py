import pytest

from tests.engine.scenes import effect
from tests.rules.monopole.deck import Deck
from toader_service.engine.actions import dispatch
from toader_service.engine.cause import Cause
from toader_service.engine.loop import rounds
from toader_service.engine.plan import Step
from toader_service.engine.scripts import effects
from toader_service.engine.space import spawning

FULL = ("flashbang", "med kit", "multitool", "pistol")


def be_given(deck, kind):
    effects.run(deck.world, [effect("give", what=kind)], Cause(deck.hero))
    rounds.settle(deck.world)


@pytest.mark.parametrize("gear", [FULL, ("blaster",)])
def test_with_no_slot_a_thing_cannot_be_taken(gear):
    assert Deck("@r", *gear).refusal("take the rifle") == "slots_full"


def test_a_second_primary_is_refused_with_the_swap_that_would_work():
    deck = Deck("@r", "blaster")
    refusal = dispatch.vet(deck.world, deck.step("take the rifle"))
    assert refusal.instead == Step("wield", "rifle")
    assert dispatch.vet(deck.world, refusal.instead) is None


def test_with_no_slot_a_thing_cannot_be_bought():
    deck = Deck("@t", *FULL)
    spawning.restock(deck.world, deck["dealer"])
    assert deck.refusal("buy the rifle") == "slots_full"


def test_a_squadmate_takes_what_does_not_fit():
    deck = Deck("@rm", *FULL)
    deck.say("take the rifle")
    assert (deck.carried(deck.hero), deck.carried(deck["medic"])) == ([*FULL], ["rifle"])


def test_a_full_squadmate_cannot_be_given_more():
    deck = Deck("@m", "rifle")
    deck.give(deck["medic"], *FULL)
    assert deck.refusal("give the rifle to the medic") == "slots_full"


def test_a_third_pistol_is_left_on_the_deck():
    deck = Deck("@", "pistol", "pistol")
    be_given(deck, "pistol")
    assert deck["pistol#3"].pos == deck.hero.pos
    assert deck.carried(deck.hero) == ["pistol", "pistol"]


def test_armour_shields_and_small_things_take_no_general_slot():
    deck = Deck("@", *FULL)
    for kind in ("vest", "shield", "passport"):
        be_given(deck, kind)
    assert len(deck.carried(deck.hero)) == 7


def test_better_armour_is_put_on_and_the_old_handed_down():
    deck = Deck("@m", "vest")
    be_given(deck, "plate")
    worn = [(deck[name].holder, deck[name].slot) for name in ("plate", "vest")]
    assert worn == [("captain", "body"), ("medic", "body")]


def test_wielding_a_second_primary_swaps_it_for_the_first():
    deck = Deck("@r", "blaster")
    deck.say("wield the rifle")
    assert (deck.carried(deck.hero), deck["blaster"].place) == (["rifle"], "deck")
