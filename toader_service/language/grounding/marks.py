"""What a mark's noun means: whatever bears it."""

from toader_service.engine import canon
from toader_service.engine.state import Thing
from toader_service.language.data import Words
from toader_service.language.grounding.names import content_words
from toader_service.language.scene import Scene
from toader_service.language.text.tidy import words_of

_ANY_MARK = ("mark", "drawing", "doodle", "scribble", "graffiti", "writing")


def marked_with(scene: Scene, nouns: Words) -> list[Thing | None]:
    """Those at hand, the latest first. None is the place itself."""
    world, found = scene.world, []
    for fact in canon.facts(world, "mark")[::-1] if nouns else ():
        words = content_words(words_of(fact.wording.strip("“”")))
        if set(nouns) <= {*words, *_ANY_MARK}:
            bearer = next((t for t in (world.hero, *scene.at_hand) if t.id == fact.thing), None)
            found += [bearer] if bearer or fact.place == world.state.place else []
    return found
