"""Where to go: compass points, distances, coordinates, and places by name."""

from toader_service.engine.actors import knowledge
from toader_service.engine.plan import Step
from toader_service.engine.state import Thing
from toader_service.language.data import Words, listed, meanings, pattern
from toader_service.language.scene import Scene, best_named
from toader_service.language.text.dictionary import number

_VAGUE = ("up", "down", "back", "onward", "out")


def find_direction(words: Words) -> str | None:
    """A compass point outranks the "up" of "go up north"."""
    said = pattern("direction").findall(" ".join(words))
    found = [meanings("grammar", "directions")[way] for way in said]
    return min(found, key=lambda way: way in _VAGUE, default=None)


def find_amount(words: Words) -> int | None:
    """The first number, multiplied out: "ten thousand", "3 miles"."""
    for at, word in enumerate(words):
        if (amount := number(word)) is not None:
            scale = number(words[at + 1]) if at + 1 < len(words) else None
            return amount * (scale or 1)
    return None


def by_coordinates(words: Words) -> Step | None:
    at = next((word for word in words if word.startswith("_at")), None)
    if at is None:
        return None
    east, north, up = map(int, at[3:].split(","))
    return Step("move", offset=(east, north, up))


def by_place(words: Words, scene: Scene, least: float, known_only: bool = True) -> Step | None:
    places = {p: ways for p, ways in scene.places.items() if p in scene.known or not known_only}
    place = best_named(places, words, least)
    if place is None and not listed("haven").isdisjoint(words):
        place = scene.world.state.haven or None
    return Step("move", place=place) if place else None


def towards_unknown(words: Words, scene: Scene) -> Step | None:
    """A place that has only been heard of is sought from the known place that is nearest to it."""
    named = by_place(words, scene, 1, known_only=False)
    start = knowledge.last_known_before(scene.world, named.place) if named and named.place else None
    if start is None:
        return None
    return Step("explore") if start == scene.world.state.place else Step("move", place=start)


def by_direction(direction: str, words: Words, scene: Scene) -> Step:
    world, amount = scene.world, find_amount(words)
    if not listed("long_distances").isdisjoint(words):
        amount = (amount or 1) * 1000
    if direction == "out" and world.state.came_from:
        return Step("move", direction="back")
    if direction in ("onward", "out"):
        way = _way_on(scene)
        return Step("move", way.id) if way else Step("explore")
    way = knowledge.exit_towards(world, direction) if amount is None else None
    if direction == "up" and way is None and amount is None and not world.place.depth:
        return by_direction("north", words, scene)  # up the picture
    return Step("move", way.id) if way else Step("move", direction=direction, amount=amount)


def by_floors(direction: str, words: Words, scene: Scene) -> Step:
    """ "Two floors down" counts floors, and is not the place called the second floor."""
    amount = find_amount(words)
    way = knowledge.exit_towards(scene.world, direction) if amount in (None, 1) else None
    return Step("move", way.id) if way else Step("move", direction=direction, amount=amount)


def _way_on(scene: Scene) -> Thing | None:
    behind = scene.world.state.came_from
    return next((t for t in scene.at_hand if t.leads_to and t.leads_to != behind), None)
