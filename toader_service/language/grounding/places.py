"""Destinations by name: places, landmarks, exits, and things that have still to be found."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import lru_cache
from weakref import WeakKeyDictionary

from toader_service.engine import canon
from toader_service.engine.actors import knowledge
from toader_service.engine.content.places import Exit, Place
from toader_service.engine.plan import Step
from toader_service.engine.space import landmarks
from toader_service.engine.space.geometry import distance
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.english.inflection import singular
from toader_service.language.data import Words, listed
from toader_service.language.grounding import exits
from toader_service.language.grounding.names import content_words
from toader_service.language.scene import Scene
from toader_service.language.text.dictionary import is_adverb
from toader_service.language.text.tidy import words_of


class Claim(IntEnum):
    """Of two names that are equally long, the one with the earlier claim is meant."""

    THING = auto()  # seen here, and called by its own name
    LANDMARK = auto()
    KNOWN_PLACE = auto()
    EXIT = auto()
    EXIT_ALIAS = auto()
    THING_ALIAS = auto()
    UNSEEN = auto()  # a kind that may be here
    THIS_PLACE = auto()
    FAR = auto()  # somewhere else, and known
    RUMOUR = auto()  # somewhere else, and meant only if the game has spoken of it


@dataclass(frozen=True, slots=True)
class Destination:
    name: Words
    claim: Claim
    step: Step
    exit: Exit | None = None

    @property
    def rank(self) -> tuple[int, int]:
        return -len(self.name), self.claim


@dataclass(frozen=True, slots=True)
class Phrase:
    """A preposition, or none, and the noun phrase `said[start:end]`."""

    head: str
    said: Words
    start: int
    end: int

    @property
    def words(self) -> Words:
        return self.said[self.start : self.end]


def phrases(said: Words) -> list[Phrase]:
    heads = [at for at, word in enumerate(said) if _is_head(word)]
    spans = zip([-1, *heads], [*heads, len(said)], strict=True)
    found = (Phrase(said[at] if at >= 0 else "", said, at + 1, end) for at, end in spans)
    return [phrase for phrase in found if phrase.words not in ((), ("of",))]


def find_destination(phrase: Phrase, scene: Scene) -> Destination | None:
    """The destination with the longest name that the phrase says in full."""
    if scene not in _known:
        _known[scene] = {}
        for one in _destinations(scene.world):
            _known[scene].setdefault(one.name[0], []).append(one)
    first_words = dict.fromkeys(map(singular, phrase.said[: phrase.end]))
    candidates = (one for word in first_words for one in _known[scene].get(word, ()))
    named = sorted((one for one in candidates if _says(phrase, one.name)), key=lambda d: d.rank)
    return next(
        (d for d in named if d.claim < Claim.RUMOUR or _is_heard_of(d, phrase, scene)), None
    )


def rank_of(thing: Thing, phrase: Phrase) -> tuple[int, int]:
    """How well the phrase names a thing that has been seen, to set against a destination."""
    own = [(name, Claim.THING) for name in _names(thing.kind.name, thing.nickname)]
    others = [(name, Claim.THING_ALIAS) for name in _names(*thing.kind.aliases)]
    ranks = ((-len(name), claim) for name, claim in own + others if _says(phrase, name))
    owner = "'s" in phrase.words[:-1]  # "Wilf's bear" is not Wilf
    return min(ranks, default=(0 if owner else -1, Claim.THING_ALIAS))


_known: WeakKeyDictionary[Scene, dict[str, list[Destination]]] = WeakKeyDictionary()


def _is_head(word: str) -> bool:
    return word in listed("prepositions") and word != "of"


def _says(phrase: Phrase, name: Words) -> bool:
    """The name must end a noun phrase: "the town crier" is not the town."""
    said = phrase.said
    spots = [at for at, word in enumerate(said) if word not in listed("function_words")]
    for first in range(len(spots) - len(name) + 1):
        span = spots[first : first + len(name)]
        overlaps = span[0] < phrase.end and span[-1] >= phrase.start
        if name[0] == "back" and said[span[0] + 1 :][:1] == ("to",):
            continue  # "back to the inn" is not the back of the inn
        if not overlaps or tuple(singular(said[at]) for at in span) != name:
            continue
        end = next((at for at in range(span[-1] + 1, len(said)) if _is_head(said[at])), len(said))
        before = said[phrase.start : span[0]] if " ".join(name) in listed("kinds_of_place") else ()
        after = [word for word in said[span[-1] + 1 : end] if word not in listed("after_a_name")]
        if not telling((*before, *after)):
            return True
    return False


def telling(words: Words) -> Words:
    """The words that could be part of a name."""
    idle = listed("function_words", "vague")
    return tuple(
        w for w in words if not {w, singular(w)} & idle and w.isalpha() and not is_adverb(w)
    )


def _destinations(world: World) -> Iterator[Destination]:
    campaign, known = world.campaign, knowledge.known_places(world)
    yield from _landmarks(world, world.place, Claim.LANDMARK)
    yield from _exits(world)
    yield from _unseen(world)
    for place in campaign.places.values():
        step = Step("move", place=place.id)
        claim = Claim.KNOWN_PLACE if place.id in known else Claim.RUMOUR
        claim = Claim.THIS_PLACE if place is world.place else claim
        yield from _called((place.name, *place.aliases), claim, step)
        yield from _called((f.wording for f in canon.facts(world, "name", place)), claim, step)
        yield from _called(_short(place.name), max(claim, Claim.FAR), step)
    for place in campaign.places.values():
        if place is not world.place:
            visited = place.id in world.state.levels
            yield from _landmarks(world, place, Claim.FAR if visited else Claim.RUMOUR)
    yield from _residents(world)


def _landmarks(world: World, place: Place, claim: Claim) -> Iterator[Destination]:
    """The nearest come first, since several may be called "the shop"."""
    pieces, found = world.campaign.set_pieces, landmarks.landmarks_of(world.campaign, place)

    def gap(key: str) -> int:
        square = place is world.place and found[key].at and landmarks.square_of(world, key)
        return distance(world.lead.pos, square) if square else 0

    for key in sorted(found, key=gap):
        step, landmark = Step("move", place=place.id, landmark=key), found[key]
        title = pieces[key].name if key in place.set_pieces else landmark.name
        yield from _called((landmark.name, title, *landmark.aliases), claim, step)
        if place is world.place:
            yield from _called(_short(landmark.name), Claim.FAR, step)


def _exits(world: World) -> Iterator[Destination]:
    """Those that lead on come first. "The way down" and its like are `exits.by_way`."""
    for way in exits.onward_first(world):
        kind, step = world.campaign.kinds[way.kind], Step("move", place=way.to)
        if any(thing.leads_to == way.to and "hidden" in thing.props for thing in world.here):
            continue
        aliases = [*kind.aliases]
        if not listed("stairs").isdisjoint(words_of(" ".join((kind.name, *aliases)))):
            aliases += sorted(listed("stairs"))
        if way is exits.way_out(world):
            aliases.append("exit")
        yield from _called((kind.name,), Claim.EXIT, step, way)
        yield from _called(aliases, Claim.EXIT_ALIAS, step, way)


def _unseen(world: World) -> Iterator[Destination]:
    """By what the author put here, so that a reading gives nothing away."""
    campaign, place = world.campaign, world.place
    put = landmarks.kinds_put_in(campaign, place)
    kinds = {kind for kind in put if f"met:{kind}" not in world.state.flags}
    kinds |= {kind for table in place.scatter for kind in table.kinds}
    kinds -= {thing.kind.id for thing in world.here if thing.seen}
    for kind in map(campaign.kinds.__getitem__, sorted(kinds)):
        if "hidden" not in kind.props and (knowledge.unexplored(world) or kind.id in put):
            step = Step("move", place=place.id, seeking=kind.id)
            yield from _called((kind.name, *kind.aliases), Claim.UNSEEN, step)


def _residents(world: World) -> Iterator[Destination]:
    """Creatures and exits that have not been met, and that belong to one other place."""
    campaign = world.campaign
    homes = [
        (kind, place)
        for place in campaign.places.values()
        for kind in sorted(
            {*landmarks.kinds_put_in(campaign, place), *(w.kind for w in place.exits)}
        )
    ]
    counts = Counter(kind for kind, _ in homes)
    met = {way.kind.id for way in knowledge.known_exits(world)}
    for name, place in homes:
        kind = campaign.kinds[name]
        notable = kind.role == "creature" or any(way.kind == name for way in place.exits)
        notable = notable or "quest" in kind.props
        fresh = name not in met and world.state.flags.isdisjoint((f"met:{name}", f"got:{name}"))
        if notable and fresh and counts[name] == 1 and place is not world.place:
            step = Step("move", place=place.id, seeking=name)
            yield from _called((kind.name, *kind.aliases), Claim.RUMOUR, step)


def _is_heard_of(destination: Destination, phrase: Phrase, scene: Scene) -> bool:
    """One common word, such as "forest", is not enough to send the party across the world."""
    world, name, step = scene.world, destination.name, destination.step
    place, flags = world.campaign.places[step.place or ""], world.state.flags
    if len(name) > 1 or (not step.seeking and _holds(words_of(place.name), name)):
        return True
    if step.seeking and world.campaign.kinds[step.seeking].name[0].isupper():
        return name[0] in content_words(words_of(world.campaign.kinds[step.seeking].name))
    if step.seeking and any(_holds(phrase.said, way) for way in _names(place.name)):
        return True
    goals = (goal.text for goal in world.campaign.goals if not goal.after or goal.after in flags)
    seen = (world.campaign.places[visited].description for visited in world.state.levels)
    return any(_holds(words_of(text), name) for text in (world.campaign.opening, *goals, *seen))


def _holds(words: Words, name: Words) -> bool:
    return f" {' '.join(name)} " in f" {' '.join(content_words(words))} "


def _called(
    names: Iterable[str], claim: Claim, step: Step, way: Exit | None = None
) -> Iterator[Destination]:
    return (Destination(name, claim, step, way) for name in _names(*names))


def _short(title: str) -> Words:
    """ "The gallery" for the Cooling Gallery, and "Wellness" for the Wellness Suite."""
    words = [w for w in content_words(words_of(title)) if w not in listed("kinds_of_place")]
    return telling(tuple(words[-1:]))


@lru_cache(maxsize=4096)
def _names(*names: str) -> tuple[Words, ...]:
    found = (content_words(words_of(name)) for name in names)
    return tuple(name for name in dict.fromkeys(found) if name not in ((), ("way",)))
