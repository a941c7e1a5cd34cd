"""Worlds to tell stories about, and the words of their posts."""

from functools import cache

from tests.engine.scenes import creature, do, fixture, foe, item, scene
from toader_service.campaigns.games import new_world
from toader_service.campaigns.loader import load_campaign
from toader_service.engine import turn
from toader_service.engine.plan import Plan
from toader_service.narration.compose import compose
from toader_service.narration.formats.plain import story_of
from toader_service.narration.occasion import Occasion

campaign = cache(load_campaign)

KINDS = {
    "rat": foe(size=1, stats={"hp": 1, "str": 1}),
    "ogre": foe(stats={"hp": 60}, weapon={"damage": "1", "element": "blunt"}),
    "monk": creature(pronoun="he", props=["speaks"], lines={"greet": ["Hush."]}),
    "bone": item("junk"),
    "pie": item("edible", taste="Of Tuesday."),
    "hatchet": item(slot="hands", weapon={"damage": "d6", "element": "slashing"}),
    "cloak": item(slot="body", name="wool cloak"),
    "chest": fixture("container", "locked"),
    "box": fixture("container", carries=["pie"]),
    "door": fixture("door"),
    "stairs": fixture(grammar="plural", direction="down"),
}
LEGEND = {kind[0]: kind for kind in ("rat", "ogre", "monk", "bone", "pie", "chest", "door")}
LEGEND["x"] = "box"


def room(drawing, **keys):
    return scene(drawing, LEGEND, {**KINDS, **keys.pop("kinds", {})}, **keys)


def opening(name="antechamber", seed=3):
    world = new_world(campaign(name), seed)
    return world, turn.play(world, Plan())


def post_of(world, events, **occasion):
    return compose(world, events, Occasion(world.state.turn, **{"picture": False, **occasion}))


def story(world, *steps, **keys):
    return story_of(post_of(world, do(world, *steps, **keys)))


def texts(blocks):
    return [block.text for block in blocks]
