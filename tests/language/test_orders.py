import pytest

from tests.engine.scenes import creature, do, fixture, item, scene
from tests.language.helpers import obey, read_in
from tests.language.test_scenes import two_places
from toader_service.engine.actors import knowledge
from toader_service.engine.plan import Order, Repeal, Step, Test, Trait

HALF = Test("hurt", amount=50)
ORDERS = {
    "always collect bones and attach them to your clothes": Order(
        (Step("take", sort="bones", word="collect"), Step("craft", sort="bones", word="attach"))
    ),
    "if HP is under half, drink a potion": Order((Step("drink", sort="potion"),), when=(HALF,)),
    "rest whenever health drops below 25%": Order((Step("rest"),), when=(Test("hurt", amount=25),)),
    "run from anything bigger than you": Order(
        (Step("flee", sort="bigger", word="run from"),), when=(Test("sees", "bigger"),)
    ),
    "never steal": Order((Step("steal"),), "never"),
    "attack casters first": Order((Step("attack", sort="caster"),), "prefer"),
    "keep the fox out of melee": Order((Step("defend", sort="fox"),), "keep_back"),
    "keep exploring until you find stairs": Order((Step("explore"),), until=Test("sees", "stairs")),
    "next time you see a kobold, wave": Order(
        (Step("improvise", sort="kobold", word="wave at", manner="charm"),),
        when=(Test("sees", "kobold"),),
        once=True,
    ),
    "rest after every fight": Order((Step("rest"),), when=(Test("fought"),)),
    "above all, always take potions": Order((Step("take", sort="potion"),), priority=1),
    "when you have 3 bones sell them": Order(
        (Step("sell", sort="bones"),), when=(Test("has", "bones", 3),)
    ),
    "stop collecting bones": Repeal("take", "bones", spares_bans=True),
    "forget all orders about potions": Repeal(sort="potion"),
    "forget all your orders": Repeal(),
    "lift the ban on stealing": Repeal("steal"),
    "attacking kobolds is allowed again": Repeal("attack", "kobold"),
    "turn off auto sell": Repeal("sell"),
    "never read anything out loud": Order((Step("read", sort="anything"),), "never"),
    "pray before every fight so we do not lose": Order((Step("pray"),), when=(Test("fighting"),)),
    "eat mushrooms when hungry": Order((Step("eat", sort="mushroom"),), when=(HALF,)),
    "end every sentence with meow": Trait("Says “meow”", "speech", "meow"),
    "you talk like a pirate": Trait("Speaks like a pirate", "speech"),
    "pray whenever morale gets low": Trait(
        "Means to pray whenever morale gets low, but can’t tell when"
    ),
    "cancel order 4": Repeal(number=4),
    "you are no longer afraid of mushrooms": Repeal(sort="mushroom"),
    "From now on you're obsessed with oranges": Trait(
        "Obsessed with oranges", "fixation", "orange"
    ),
    "ur scared of geese now btw": Trait("Afraid of geese", "fear", "goose"),
    "you now hate kobolds or whatever": Trait("Hates kobolds", "hatred", "kobold"),
    "you now love geese because they are round": Trait("Loves geese", "love", "goose"),
    "develop a crippling fear of kobolds": Trait("Afraid of kobolds", "fear", "kobold"),
    "Marl now hates fucking bones": Trait("Hates bones", "hatred", "bones"),
    'always end your sentences with "ribbit"': Trait("Says “ribbit”", "speech", "ribbit"),
    "you are now a vegetarian": Trait("Is a vegetarian"),
    "you are now invincible": Trait("Claims to be invincible"),
}


@pytest.mark.parametrize(("text", "meant"), ORDERS.items(), ids=list(ORDERS))
def test_lasting_wishes_become_orders_repeals_and_traits(read, antechamber, text, meant):
    reading = read(text.replace("Marl", antechamber.hero.name))
    assert (reading.kind, reading.standing) == ("standing", (meant,))


@pytest.mark.parametrize("text", ["drop that rule", "cancel the order", "scrap the policy"])
def test_to_end_one_unnamed_order_does_not_end_them_all(read, text):
    assert Repeal() not in read(text).standing


def test_a_trailing_trigger_belongs_to_its_own_clause():
    text = "gather mushrooms, and sell them to the herbalist whenever we're near her town"
    assert read_in(two_places(), text).standing == (
        Order((Step("take", sort="mushroom", word="gather"),)),
        Order(
            (Step("sell", sort="mushroom", other_sort="herbalist"),), when=(Test("near", "room"),)
        ),
    )


def test_several_orders_in_one_reply_are_kept_apart(read):
    reading = read("never steal; attack casters first; keep the fox out of melee")
    assert [order.mode for order in reading.standing] == ["never", "prefer", "keep_back"]


def test_a_command_with_an_order_is_a_command(read):
    reading = read("eat the mushroom. also always pick up bones")
    assert (reading.kind, len(reading.steps), len(reading.standing)) == ("command", 1, 1)


@pytest.mark.parametrize(
    "text",
    [
        "ask the merchant if she has seen a key",
        "attack the skeleton first",
        "attack the skeleton if you can",
        "keep walking",
    ],
)
def test_words_that_often_mark_an_order_need_not(read, text):
    assert (read(text).kind, read(text).standing) == ("command", ())


def test_an_order_that_was_read_is_carried_out_until_it_is_repealed():
    drawing = "##########\n#@.b.r..p#\n##########"
    kinds = {"bone": item(), "rat": creature(), "pebble": item()}
    world = scene(drawing, {"b": "bone", "r": "rat", "p": "pebble"}, kinds)
    obey(world, "from now on pick up every bone you see")
    do(world, "wait")
    assert [thing.kind.id for thing in knowledge.carried(world)] == ["bone"]
    obey(world, "stop picking up bones")
    assert world.state.standing == []


def test_an_order_about_a_class_is_not_narrowed_to_the_one_in_view():
    kinds = {"stairs_up": fixture(name="stairs up", aliases=["stairs"], direction="up")}
    world = scene("#####\n#@.s#\n#####", {"s": "stairs_up"}, kinds)
    (order,) = read_in(world, "keep exploring until you find stairs").standing
    assert order.until == Test("sees", "stairs")
