from tests.engine.scenes import Loaded, creature, deeds, do, foe, item, of_type, scene
from toader_service.engine import edges, turn
from toader_service.engine.actors import knowledge, moods
from toader_service.engine.events import Attacked, Improvised, Ordered
from toader_service.engine.plan import Order, Repeal, Step, Test, Trait
from toader_service.engine.standing import orders

LANE = """
    ##############################
    #@.b.......b..........b......#
    #............................#
    ##############################
"""
COLLECT = Order((Step("take", sort="bones"), Step("wear", sort="bones")))
EAST = Step("move", offset=(27, 0, 0))


def lane(b=None, **kinds):
    return scene(LANE, {"b": "bones"}, {"bones": b or item("junk"), **kinds})


def changes(events):
    return [event.change for event in of_type(events, Ordered)]


def book(world):
    return [entry.order or entry.trait for entry in world.state.standing]


def test_an_order_is_obeyed_on_the_way_and_the_command_still_arrives():
    world = lane()
    events = do(world, EAST, standing=(COLLECT,))
    assert [thing.slot for thing in knowledge.carried(world)] == ["attached"] * 3
    assert world.hero.pos == (28, 1)
    assert changes(events) == ["adopted", "fired"]


def test_there_is_work_only_while_an_order_has_something_to_do():
    world = lane()
    assert not turn.has_work(world)
    orders.adopt(world, COLLECT)
    assert turn.has_work(world)
    for _ in range(3):
        do(world)
    assert not turn.has_work(world)


def test_a_mere_habit_is_no_reason_to_post():
    world = lane()
    do(world, standing=(Order((Step("improvise", word="hum"),)),))
    assert not turn.has_work(world)


def test_equal_orders_merge_whatever_verb_was_typed():
    world = lane()
    yoink = Order((Step("take", "bones", sort="bones", word="yoink"), Step("wear", sort="bones")))
    assert changes(do(world, standing=(COLLECT, yoink)))[:2] == ["adopted", "merged"]
    assert book(world) == [COLLECT]


def test_a_newer_order_strikes_out_just_what_it_contradicts():
    world = lane()
    never = Order((Step("wear"),), "never")
    do(world, standing=(COLLECT, never))
    assert book(world) == [Order((Step("take", sort="bones"),)), never]


def test_of_two_orders_that_overlap_the_newer_wins():
    take_all, spare_bones = (
        Order((Step("take", sort="item"),)),
        Order((Step("take", sort="bones"),), "never"),
    )
    world = lane()
    do(world, standing=(take_all, spare_bones))
    assert knowledge.carried(world) == []
    do(world, standing=(take_all,))
    assert knowledge.carried(world)


def test_the_drawn_command_outranks_orders_for_and_against():
    world = lane()
    do(world, "take bones", standing=(Order((Step("take"),), "never"),))
    assert world.state.things["bones"].holder == "hero"
    do(world, "drop bones", standing=(COLLECT,))
    do(world)
    assert world.state.things["bones"].holder is None


def test_orders_that_undo_each_other_do_not_loop():
    world = lane()
    do(world, standing=(Order((Step("take", sort="junk"),)), Order((Step("drop", sort="bones"),))))
    for _ in range(6):
        do(world)
    assert not turn.has_work(world)
    assert world.state.round < 30


def test_a_potion_is_drunk_only_when_hurt_and_only_one():
    potion = item("drinkable", effects=[{"do": "heal", "amount": 9}])
    world = lane(potion=potion, hero=creature(carries=["potion", "potion"]))
    sip = Order((Step("drink", sort="potion"),), when=(Test("hurt", amount=50),))
    assert "drank" not in deeds(do(world, "wait", standing=(sip,)))
    world.hero.stats["hp"] = 2
    assert deeds(do(world, "wait")).count("drank") == 1


def test_next_time_happens_once():
    world = scene(
        "#" * 20 + "\n#@...............kk#\n" + "#" * 20, {"k": "kobold"}, {"kobold": creature()}
    )
    wave = Order((Step("improvise", word="wave"),), when=(Test("sees", "kobold"),), once=True)
    assert not of_type(do(world, standing=(wave,)), Improvised)
    assert len(of_type(do(world, "explore"), Improvised)) == 1
    assert book(world) == []


def test_an_order_with_an_end_runs_until_it_and_then_goes():
    world = lane()
    world.state.things["bones#3"].props.add("coins")
    events = do(world, standing=(Order((Step("explore"),), until=Test("sees", "coins")),))
    assert changes(events) == ["adopted", "fired", "finished"]
    assert knowledge.unexplored(world)


def test_casters_are_attacked_first_when_so_ordered():
    spells = {"zap": {"description": "Zap."}}
    kinds = {"imp": foe(spells=["zap"]), "ogre": foe()}
    world = scene(
        "#######\n#@o..i#\n#.....#\n#######", {"o": "ogre", "i": "imp"}, kinds, spells=spells
    )
    prefer = Order((Step("attack", sort="caster"),), "prefer")
    events = do(world, "attack", standing=(prefer,), dice=Loaded(then=1))
    assert of_type(events, Attacked)[0].target.id == "imp"


def test_an_ally_kept_out_of_melee_does_not_close():
    kinds = {"fox": creature(size=2), "ogre": foe(behaviour="rooted", stats={"hp": 99})}
    world = scene("#########\n#f..@.o.#\n#.......#\n#########", {"f": "fox", "o": "ogre"}, kinds)
    moods.recruit(world, world.state.things["fox"])

    def attackers(**plan):
        events = do(world, "attack ogre", dice=Loaded(then=1), **plan)
        return {event.attacker.id for event in of_type(events, Attacked)}

    assert "fox" not in attackers(standing=(Order((Step("defend", "fox"),), "keep_back"),))
    assert "fox" in attackers(standing=(Repeal(sort="fox"),))


def test_a_repeal_ends_only_the_orders_that_it_names():
    world, pray = lane(), Order((Step("pray"),))
    do(world, standing=(COLLECT, pray, Repeal("take", "bones")))
    assert book(world) == [pray]
    assert "nothing_to_repeal" in deeds(do(world, standing=(Repeal(sort="bones"),)))


def test_past_two_hundred_the_longest_unused_retires():
    world = lane()
    orders.adopt(world, COLLECT)
    orders.adopt(world, Trait("First"))
    events = do(world, EAST, standing=tuple(Trait(f"Quirk {n}") for n in range(198)))
    assert "retired" not in changes(events)
    [retired] = [
        e for e in of_type(do(world, standing=(Trait("Last"),)), Ordered) if e.change == "retired"
    ]
    assert retired.standing.trait == Trait("First")
    assert len(book(world)) == 200


def test_a_fixation_pulls_at_the_hero():
    world = lane()
    do(world, standing=(Trait("Obsessed with bones", "fixation", "bones"),))
    assert world.state.things["bones"].holder == "hero"


def test_traits_give_and_take_one_step_at_most():
    world = lane(foe(tags=["dead"], props=["asleep"]))
    target = world.state.things["bones"]
    target.conditions.clear()
    traits = tuple(Trait(f"Hates {sort}", "hatred", sort) for sort in ("bones", "dead", "foe"))
    assert "glowered" in deeds(do(world, standing=traits))
    assert edges.edge(world, world.hero, "force", target) == 1
    assert edges.edge(world, world.hero, "charm", target) == -1


def test_an_order_to_buy_buys_one_of_each_in_a_visit():
    world = lane(creature(shop={"sells": ["apple"]}), apple=item(value=2))
    world.hero.money = 100
    do(world, standing=(Order((Step("buy", sort="apple"), Step("sell", sort="apple"))),))
    for _ in range(4):
        do(world)
    assert not turn.has_work(world)
    assert world.hero.money >= 97  # a coin lost to each of the three traders


def test_no_order_walks_the_hero_away_from_where_the_crowd_sent_them():
    world = lane()
    west = Order((Step("move", direction="west"),), when=(Test("at", "room"),))
    do(world, EAST, standing=(west,))
    assert world.hero.pos == (28, 1)


def test_of_two_orders_to_go_somewhere_only_the_newer_stays():
    world = lane()
    east, west = (Order((Step("move", direction=way),)) for way in ("east", "west"))
    do(world, standing=(east, west))
    assert book(world) == [west]
