"""Canon is bounded, and lasts through saving, a death and a campaign's renames."""

from tests.engine.scenes import creature, do, item, scene
from toader_service.engine import canon, fate
from toader_service.engine.content.campaign import Renamed
from toader_service.engine.plan import Idea, Step
from toader_service.engine.saving import snapshot
from toader_service.engine.state import Fact
from toader_service.engine.world import World

KINDS = {"cat": creature(side="party"), "monk": creature(), "pie": item()}


def yard(kinds=KINDS, **keys):
    legend = dict(zip("cmp", kinds, strict=True))
    return scene("#######\n#@cmp.#\n#.....#\n#######", legend, kinds, **keys)


def idea(aim, wording, target=None, style=""):
    return Step("improvise", target, idea=Idea(aim, style=style, wording=wording))


def reloaded(world, campaign=None):
    campaign = campaign or world.campaign
    return World(campaign, world.rules, snapshot.load(snapshot.dump(world.state), campaign))


def test_a_long_game_of_ideas_stops_growing_and_keeps_the_pets_name():
    world, sizes = yard(), []
    do(world, idea("name", "Biscuit", "cat"), backer="ada")
    for turn in range(600):
        steps = [
            idea("make", f"heap {turn:03}", style="structure"),
            idea("make", f"hat {turn:03}", style="headgear"),
            idea("mark", f"a dot {turn:03}", "pie"),
            idea("name", f"Pie {turn:03}", "pie"),
        ]
        do(world, steps[turn % 4], backer=f"blog {turn:03}")
        sizes.append(len(snapshot.dump(world.state)))
    state = reloaded(world).state
    assert len(state.worded_by) == len(state.canon) == canon.MOST_MADE + canon.MOST_MARKS + 2
    assert max(sizes[450:]) < 1.03 * max(sizes[300:450])
    assert state.things["cat"].nickname == "Biscuit"


def test_the_oldest_facts_are_forgotten_but_not_the_partys():
    world = yard()
    do(world, idea("name", "Biscuit", "cat"))
    for turn in range(2 * canon.MOST_FACTS):
        do(world)
        canon.record(world, Fact("won", f"rival#{turn}"))
    things = [fact.thing for fact in world.state.canon]
    assert (len(things), things[:2]) == (canon.MOST_FACTS, ["cat", f"rival#{canon.MOST_FACTS + 1}"])


def test_two_things_made_in_one_turn_are_both_kept_through_saving():
    world = yard()
    do(world, idea("make", "twig", "pie"), idea("make", "spoon"))
    again = reloaded(world)
    assert [again.state.things[fact.thing].kind.name for fact in again.state.canon] == [
        "twig",
        "spoon",
    ]
    assert snapshot.checksum(again.state) == snapshot.checksum(world.state)


def test_an_heir_keeps_its_name_and_the_debts_but_not_the_titles():
    world = yard()
    do(world, idea("name", "Biscuit", "cat"), idea("make", "twig"))
    for fact in (Fact("debt", "monk", amount=4), Fact("title", "monk", "the king")):
        canon.record(world, fact)
    fate.fall(world, world.hero, "dead")
    do(world)
    world = reloaded(world)
    assert [fact.what for fact in world.state.canon] == ["name", "made", "debt"]
    assert (world.hero.nickname, world.state.canon[1].thing in world.state.things) == (
        "Biscuit",
        True,
    )


def test_it_follows_renamed_kinds_and_places():
    world = yard()
    do(world, idea("name", "Soup Corner"), idea("make", "pie"))
    canon.record(world, Fact("promise", "monk", due="pie"))
    old = world.campaign
    kinds = {"cat": KINDS["cat"], "friar": KINDS["monk"], "tart": KINDS["pie"]}
    campaign = yard(kinds).campaign.model_copy(
        update={
            "places": {"hall": old.places["room"].model_copy(update={"id": "hall"})},
            "renamed": Renamed(kinds={"monk": "friar", "pie": "tart"}, places={"room": "hall"}),
        }
    )
    world = reloaded(world, campaign)
    assert canon.latest(world, "name", world.place).wording == "Soup Corner"
    friar = next(thing for thing in world.creatures if thing.kind.id == "friar")
    assert canon.latest(world, "promise", friar).due == "tart"
    assert world.state.things[canon.facts(world, "made")[0].thing].kind.name == "pie"
