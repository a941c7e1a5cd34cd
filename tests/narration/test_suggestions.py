"""Which example replies a post offers. That they all work is in test_wording.py."""

from tests.engine.scenes import creature, do, effect, scene
from tests.narration.posts import opening, room
from toader_service.engine.actors import holds
from toader_service.engine.plan import Step
from toader_service.narration.blocks.suggestions import suggestions


def offered(world, posts=20):
    """Over several posts, since the choice varies from one to the next."""
    found = []
    for _ in range(posts):
        world.state.turn += 1
        found.append(suggestions(world))
    return found


def test_the_first_example_works_towards_the_goal():
    world, _ = opening("overdue")
    assert {examples[0] for examples in offered(world)} == {"talk to the archivist about the fine"}


def test_no_other_place_is_offered_while_the_goal_is_here():
    world, _ = opening("overdue")
    flags = (effect("flag", what=name) for name in ("briefed", "visited:vale"))
    do(world, vote=0, edicts=(*flags, effect("travel", what="vale")))
    do(world, edicts=(effect("travel", what="annex"),))
    examples = {text for examples in offered(world) for text in examples}
    assert "explore" in examples
    assert not any(text.startswith("go to") for text in examples)


def test_continue_is_offered_only_in_peace_and_never_for_exploring():
    world = room("#######\n#@..b.#\n#######")
    world.state.pending = (Step("take", "bone"),)
    assert suggestions(world)[0] == "continue"
    world.state.pending = (Step("explore"),)
    assert "continue" not in suggestions(world)

    world = room("#######\n#@o.b.#\n#######")
    world.state.things["ogre"].alert = True
    world.state.pending = (Step("take", "bone"),)
    for examples in offered(world):
        assert examples[0] == "attack the ogre"
        assert all("ogre" in text or text in ("run away", "defend yourself") for text in examples)


def test_nobody_is_urged_to_attack_an_offended_neighbour():
    world = room("######\n#@..m#\n######")
    world.state.things["monk"].side = "foe"
    assert not any("monk" in text for examples in offered(world) for text in examples)


def test_in_a_brawl_with_a_neighbour_the_first_examples_are_to_get_loose_and_make_peace():
    world = room("######\n#@m..#\n######")
    monk = world.state.things["monk"]
    monk.side, monk.alert = "foe", True
    assert suggestions(world)[0] == "befriend the monk"
    holds.seize(world, monk, world.hero)
    assert suggestions(world)[0] == "break free"


def test_a_whim_is_about_any_one_of_a_flock():
    world = scene("######\n#@.ss#\n######", {"s": "sheep"}, {"sheep": creature()})
    about_sheep = {text for examples in offered(world) for text in examples if "sheep" in text}
    assert any(text.endswith(" a sheep") for text in about_sheep)
    assert not any(text.endswith(("sheep A", "sheep B")) for text in about_sheep)


def test_a_rule_systems_own_example_is_always_among_them(monkeypatch):
    world, _ = opening()
    monkeypatch.setattr(world.rules, "suggestions", lambda world: ["weave a power"])
    assert all("weave a power" in examples for examples in offered(world))
