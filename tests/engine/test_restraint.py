"""Only a drawn command can be reckless, and no order gets in its way."""

from functools import cache

import pytest

from tests.engine.scenes import Loaded, creature, deeds, effect, foe, item, of_type, scene
from tests.engine.test_standing_orders import RUG, hall, say
from toader_service.campaigns import games, loader
from toader_service.crowd.reader import Reader
from toader_service.engine import turn
from toader_service.engine.actors import gear, knowledge, moods
from toader_service.engine.events import Attacked, Blast, Hurt, Improvised
from toader_service.engine.plan import Plan, Step
from toader_service.engine.standing import orders, policy
from toader_service.simulation.bots.troll import Troll
from toader_service.simulation.view import view_of

campaign = cache(loader.load_campaign)


def adopt(world, text):
    """Even what the judges would leave out, since an old game may hold it."""
    for rule in Reader(world, use_model=False).read(text).standing:
        orders.adopt(world, rule)


def needed(world):
    things = knowledge.carried(world)
    return {t.id for t in things if "quest" in t.props or (t.slot in gear.WORN and t.kind.slot)}


@pytest.mark.parametrize("name", loader.shipped())
@pytest.mark.parametrize("seed", [1, 2])
def test_no_order_of_a_trolls_harms_a_friend_starts_a_fire_or_loses_gear(name, seed):
    world, troll = games.opening_world(campaign(name), seed), Troll(seed)
    place, kept = world.state.place, needed(world)
    peaceful = {c.id for c in world.creatures if c.side != "foe"}
    turn.play(world, Plan(edicts=(effect("remove", on="foe"),)))
    for _ in range(40):
        for text in troll.replies(view_of(world, [])):
            adopt(world, text)
        events = turn.play(world, Plan((Step("look"),)))
        del world.state.standing[:-5]
        assert not [blow for blow in of_type(events, Attacked) if blow.target.id in peaceful]
        assert not of_type(events, Blast) + of_type(events, Hurt)
        assert "caught_fire" not in deeds(events)
        assert (world.state.place, kept - needed(world)) == (place, set())
    assert not [c for c in world.creatures if c.id in peaceful and c.side == "foe"]


@pytest.mark.parametrize(
    "order",
    [
        "always attack villagers",
        "always set everything on fire",
        "always throw the book",
        "always unequip your weapon",
        "always sell weapons",
        "always push villagers",
        "always run from everything",
    ],
)
def test_a_ruinous_order_does_nothing_ruinous_even_with_no_command(order):
    world = games.opening_world(campaign("overdue"), seed=1)
    kept, weapon = needed(world), gear.weapon(world, world.hero)
    adopt(world, order)
    assert world.state.standing
    events = [event for _ in range(4) for event in turn.play(world, Plan())]
    assert not of_type(events, Attacked)
    assert {"threw", "pushed", "backed_away", "turned_hostile"}.isdisjoint(deeds(events))
    assert (needed(world), gear.weapon(world, world.hero)) == (kept, weapon)
    assert all("lamp" in t.props or "lit" in t.kind.props for t in world.here if "lit" in t.props)


def test_only_spares_are_parted_with():
    potion = item("drinkable", effects=[{"do": "heal", "amount": 9}])
    kinds = {"potion": potion, "hero": creature(carries=["potion"] * 5)}
    world = hall(RUG, RUG, RUG, kinds=kinds)
    say(world, "always drop potions")
    assert [thing.kind.id for thing in knowledge.carried(world)] == ["potion"] * 2


def test_a_command_can_still_be_reckless():
    world = hall(("clerk", creature()), RUG, RUG)
    assert not of_type(say(world, "always attack clerks"), Attacked)
    assert of_type(say(world, "attack the clerk"), Attacked)


def test_running_from_everything_does_not_cancel_the_command():
    world = hall(("clerk", creature()), ("rat", foe(size=1, props=["asleep"])), ("hen", creature()))
    say(world, "always run from everything")
    events = say(world, "go 20 spaces east")
    assert (world.hero.pos, "backed_away" in deeds(events)) == ((21, 1), False)


def test_a_post_ends_where_the_command_led():
    world = hall(RUG, RUG, ("bones", item("junk", grammar="plural")))
    adopt(world, "always collect bones")
    say(world, "go 6 spaces east")
    assert (world.hero.pos, len(knowledge.carried(world))) == ((7, 1), 1)


def test_no_order_adds_rounds_to_a_fight_that_the_crowd_is_directing():
    ogre = foe(stats={"hp": 999}, behaviour="rooted")
    world = hall(("ogre", ogre), RUG, RUG)
    say(world, "attack the ogre", Loaded(then=1))
    for text in ("always attack enemies", "always hide", "whenever you see an enemy, dance"):
        adopt(world, text)
    before = world.state.round
    events = say(world, "look at the ogre")
    assert (world.state.round, of_type(events, Attacked)) == (before, [])


def test_an_errand_in_another_place_waits_until_the_party_is_there():
    world = games.opening_world(campaign("overdue"), seed=2)
    say(world, "go to the herbalist")
    say(world, "sell mushrooms to the herbalist whenever we're near her town")
    mushroom = next(k.id for k in world.campaign.kinds.values() if "mushroom" in k.tags)
    gifts = (effect("travel", what="vale"), effect("give", what=mushroom, amount=4))
    turn.play(world, Plan(edicts=gifts))
    say(world, "look around")
    turn.play(world, Plan())
    assert world.state.place == "vale"
    assert "sold" in deeds(say(world, "go to town"))


def test_never_attack_does_not_keep_allies_out_of_the_commands_fight():
    kinds = {"ogre": foe(stats={"hp": 99}, behaviour="rooted"), "fox": creature(size=2)}
    world = scene("########\n#f.@.o.#\n#......#\n########", {"f": "fox", "o": "ogre"}, kinds)
    moods.recruit(world, world.state.things["fox"])
    say(world, "never attack")
    events = say(world, "attack the ogre", Loaded(then=1))
    assert "fox" in {blow.attacker.id for blow in of_type(events, Attacked)}


@pytest.mark.parametrize("name", ["overdue", "weavers"])
@pytest.mark.parametrize(
    "step", [Step("befriend", word="flirt"), Step("improvise", word="kiss", manner="charm")]
)
def test_courtship_with_no_target_never_lands_on_a_child(name, step):
    world = games.opening_world(campaign(name))
    child = next(kind.id for kind in world.campaign.kinds.values() if "untouchable" in kind.props)
    turn.play(world, Plan(edicts=(effect("remove", on="stranger"), effect("spawn", what=child))))
    [who] = [c for c in world.creatures if c.kind.id == child]
    mood = who.mood
    for dice in (1, 20):
        events = turn.play(world, Plan((step,)), Loaded(then=dice))
        assert who not in [getattr(event, "target", None) for event in events]
    aimed = Step(step.verb, who.id, word=step.word)
    assert (of_type(turn.play(world, Plan((aimed,))), Improvised), who.mood) == ([], mood)


def test_an_order_leaves_the_price_of_two_remedies_in_the_purse():
    world = games.opening_world(campaign("overdue"), seed=1)
    world.hero.money = 60
    adopt(world, "always buy things")
    for _ in range(12):
        say(world, "talk to the grocer")
    assert 2 * world.campaign.kinds["healing_potion"].value <= world.hero.money < 60


def test_only_one_friend_at_a_time_is_kept_out_of_melee():
    kinds = {"fox": creature(size=2), "hen": creature(size=2)}
    world = scene("#######\n#f.@.h#\n#######", {"f": "fox", "h": "hen"}, kinds)
    friends = [world.state.things[name] for name in kinds]
    for friend in friends:
        moods.recruit(world, friend)
    adopt(world, "keep the fox out of melee")
    adopt(world, "keep the hen out of melee")
    assert sum(policy.kept_back(world, friend) for friend in friends) == 1
