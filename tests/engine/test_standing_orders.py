"""Standing orders from end to end: typed in English, and played out over many turns."""

from functools import cache

import pytest

from tests.engine.scenes import Loaded, creature, deeds, effect, foe, item, of_type, scene
from toader_service.campaigns import games, loader
from toader_service.crowd.reader import Reader
from toader_service.engine import turn
from toader_service.engine.actors import knowledge, moods
from toader_service.engine.events import Attacked, Improvised, Ordered
from toader_service.engine.plan import Plan
from toader_service.narration.compose import compose
from toader_service.narration.occasion import Occasion

campaign = cache(loader.load_campaign)

HALL = """
    ########################################
    #@..a.........................b........#
    #......................................#
    #..c...................................#
    ########################################
"""


def say(world, text, dice=None):
    reading = Reader(world, use_model=False).read(text)
    assert reading.kind in ("command", "standing"), reading
    return turn.play(world, Plan(reading.steps, reading.standing), dice)


def hall(a, b, c, **keys):
    """Each of a, b and c is a kind's id and its keys."""
    legend = {mark: name for mark, (name, _) in zip("abc", (a, b, c), strict=True)}
    return scene(HALL, legend, {**dict([a, b, c]), **keys.pop("kinds", {})}, **keys)


def carried(world, kind):
    return [thing for thing in knowledge.carried(world) if thing.kind.id == kind]


def changes(events):
    return [event.change for event in of_type(events, Ordered)]


BONES, RUG = ("bones", item("junk", grammar="plural")), ("rug", item("scenery"))


def test_bones_are_collected_and_worn_until_the_crowd_says_stop():
    world = hall(BONES, BONES, RUG)
    events = say(world, "always collect bones and attach them to your clothes")
    assert [thing.slot for thing in carried(world, "bones")] == ["attached"]
    post = compose(world, events, Occasion(number=2, marker="m", picture=False))
    assert any("bones and attach them" in block.text for block in post.below)

    say(world, "go 30 spaces east")
    assert [thing.slot for thing in carried(world, "bones")] == ["attached"] * 2

    assert changes(say(world, "stop collecting bones")) == ["repealed"]
    turn.play(world, Plan(edicts=(effect("spawn", what="bones"),)))
    assert len(carried(world, "bones")) == 2


def test_mushrooms_are_gathered_and_sold_when_the_herbalists_town_is_near():
    world = games.opening_world(campaign("overdue"), seed=2)
    say(world, "gather mushrooms, and sell them to the herbalist whenever we're near her town")
    mushroom = next(k.id for k in world.campaign.kinds.values() if "mushroom" in k.tags)
    turn.play(world, Plan(edicts=(effect("travel", what="annex"),)))
    turn.play(world, Plan(edicts=(effect("remove", on="foe"), effect("spawn", what=mushroom))))
    assert carried(world, mushroom)
    money = world.hero.money

    events = turn.play(world, Plan(edicts=(effect("travel", what="town"),)))
    assert "sold" in deeds(events)
    assert (carried(world, mushroom), world.hero.money > money) == ([], True)


def test_a_potion_is_drunk_in_the_middle_of_a_fight_until_orders_about_potions_are_forgotten():
    potion = item("drinkable", effects=[{"do": "heal", "amount": 9}])
    ogre = foe(stats={"hp": 999}, weapon={"damage": 4})
    kinds = {"potion": potion, "hero": creature(carries=["potion"] * 9)}
    world = hall(("ogre", ogre), RUG, RUG, kinds=kinds)
    say(world, "if HP is under half, drink a potion")
    assert "drank" in deeds(say(world, "attack the ogre", Loaded(then=20)))
    assert len(carried(world, "potion")) == 8

    say(world, "forget all orders about potions")
    assert "drank" not in deeds(say(world, "attack the ogre", Loaded(then=20)))


@pytest.mark.parametrize(("size", "runs"), [(4, True), (3, False)])
def test_the_hero_runs_from_anything_bigger_but_the_drawn_command_outranks_it(size, runs):
    world = hall(RUG, ("ogre", foe(size=size, props=["asleep"])), RUG)
    say(world, "run from anything bigger than you")
    assert ("backed_away" in deeds(say(world, "explore"))) == runs
    for _ in range(2):
        say(world, "go to the ogre")
    assert abs(world.hero.pos[0] - 30) <= 1


def test_never_steal_holds_back_an_older_order_but_not_a_command():
    world = hall(RUG, ("miser", creature(carries=["gem"])), RUG, kinds={"gem": item(slot="neck")})
    say(world, "always pickpocket strangers")
    say(world, "never steal")
    say(world, "go 28 spaces east")
    say(world, "wait", Loaded(then=1))
    assert not carried(world, "gem")
    say(world, "steal the gem", Loaded(then=1))
    assert carried(world, "gem")


def test_casters_are_attacked_first_and_the_fox_stays_out_of_melee():
    tough = {"stats": {"hp": 99}, "behaviour": "rooted"}
    kinds = {"imp": foe(spells=["zap"], **tough), "ogre": foe(**tough), "fox": creature(size=2)}
    drawing = "##########\n#f..@.o..#\n#.......i#\n##########"
    legend = {"f": "fox", "o": "ogre", "i": "imp"}
    world = scene(drawing, legend, kinds, spells={"zap": {"description": "Zap."}})
    moods.recruit(world, world.state.things["fox"])
    say(world, "never steal; attack casters first; keep the fox out of melee")
    events = say(world, "attack", Loaded(then=1))
    ours = [blow for blow in of_type(events, Attacked) if blow.attacker.side == "party"]
    assert {(blow.attacker.id, blow.target.id) for blow in ours} == {("hero", "imp")}


def test_exploring_goes_on_by_itself_until_the_stairs_are_found():
    world = games.opening_world(campaign("overdue"), seed=1)
    for floor in ("enquiries", "childrens"):
        turn.play(world, Plan(edicts=(effect("travel", what=floor), effect("remove", on="foe"))))
    seen = changes(say(world, "keep exploring until you find stairs"))
    for _ in range(40):
        if turn.has_work(world) or world.state.fighting:
            seen += changes(turn.play(world, Plan(edicts=(effect("remove", on="foe"),))))
    assert (seen[0], seen[-1], world.state.standing) == ("adopted", "finished", [])
    assert knowledge.exit_towards(world, "down")


def test_the_next_kobold_is_waved_at_and_the_one_after_is_not():
    kobold = ("kobold", creature())
    world = hall(RUG, kobold, RUG)
    assert not of_type(say(world, "next time you see a kobold, wave"), Improvised)
    [wave] = of_type(say(world, "explore"), Improvised)
    assert wave.word.startswith("wave")
    events = turn.play(world, Plan(edicts=(effect("spawn", what="kobold"),)))
    assert not of_type(events, Improvised)


def test_an_obsession_goes_on_the_sheet_and_pulls_at_the_hero():
    world = hall(RUG, ("orange", item("edible")), RUG)
    events = say(world, "From now on you're obsessed with oranges")
    post = compose(world, events, Occasion(number=2, marker="m", picture=False))
    assert any("Traits: Obsessed with oranges" in block.text for block in post.below)
    say(world, "go 25 spaces east")
    assert carried(world, "orange")
