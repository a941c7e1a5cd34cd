"""The campaign's prose that the party has been shown, or could have for the looking."""

from collections.abc import Iterator

from toader_service.engine.state import Thing
from toader_service.engine.world import World


def known_prose(world: World) -> Iterator[tuple[str, Thing | None]]:
    """Each text, and the thing that it describes or that said it. The story's own come first."""
    campaign, state = world.campaign, world.state
    seen = {thing.kind.id: thing for thing in state.things.values() if thing.seen}
    seen.pop(world.hero.kind.id, None)
    yield campaign.opening, None
    for thing in state.things.values():
        for topic in sorted(thing.asked & thing.kind.topics.keys()):
            yield thing.kind.topics[topic].text, thing
    for place in dict.fromkeys((state.place, *state.levels)):
        yield campaign.places[place].description, None
    for key, piece in campaign.set_pieces.items():
        if f"found:{key}" in state.flags:
            yield piece.intro, None
    for thing in seen.values():
        yield thing.kind.description, thing
