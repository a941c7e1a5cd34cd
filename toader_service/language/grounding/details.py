"""Which detail, part or ordinary thing some nouns mean, among those of what is at hand."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from toader_service.details import prose, table
from toader_service.details.table import LIVING, Entry, head_of
from toader_service.engine.plan import Detail, Step
from toader_service.engine.space import details, landmarks
from toader_service.engine.space.geometry import Pos, disc, distance
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.english.inflection import singular
from toader_service.language.data import Words, listed
from toader_service.language.grounding.names import content_words, is_a_thing
from toader_service.language.text.tidy import words_of

_TERRAIN_RADIUS = 9
_ON_A_BODY = ("body", "part")
_FREE_STANDING = (
    *LIVING, "furniture", "structure", "vehicle", "tree", "water", "landscape", "mark", "air",
    "sky",
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Option:
    entry: Entry
    owner: Thing | None = None
    at: Pos | None = None
    piece: str = ""  # the set piece where it is, if that has no owner left to stand by
    needs_owner: bool = False  # it is meant only if its owner is named: every creature has a head

    @property
    def is_stale(self) -> bool:
        return bool(self.piece) and self.entry.source != "author"


@dataclass(frozen=True, slots=True)
class Match:
    thing: Thing
    is_ordinary: bool
    noun_class: str


class Details:
    """Nothing is worked out until a reply has a noun that no thing is surely called."""

    def __init__(self, world: World, at_hand: list[Thing], remembered: list[Thing]) -> None:
        self._world, self._at_hand, self._remembered = world, at_hand, remembered
        self._named: dict[str, Detail] = {}
        self.unmade: dict[str, Thing] = {}  # those that have been named, by id

    def find(self, nouns: Words, owner: Thing | None = None, anyones: bool = False) -> Match | None:
        """The likeliest. With an owner, only what is on it, beside it or part of what it has.

        Without one, the parts that every creature has are meant only with `anyones`.
        """
        if not nouns:
            return None
        if thing := next((t for t in self._moved.get(nouns[-1], ()) if owner is None), None):
            return Match(thing, False, table.class_of(thing.kind.name))
        options = self.options.get(nouns[-1], [])
        fitting = [one for one in options if self._fits(one, nouns, owner, anyones)]
        fitting.sort(key=lambda one: (-len(set(nouns) & _words(one.entry.names)), one.is_stale))
        for option in fitting:
            if thing := self._thing(option):
                is_ordinary = option.entry.source == "ordinary" and option.owner is None
                return Match(thing, is_ordinary, option.entry.noun_class)
        return None

    def has(self, word: str) -> bool:
        """Whether it names one here, and needs no owner to be named."""
        noun = singular(word)
        return noun in self._moved or any(not one.needs_owner for one in self.options.get(noun, ()))

    def is_written(self, word: str) -> bool:
        """Whether it is in the name of a detail that is from the prose, or can be carried."""
        noun = singular(word)
        return word not in listed("function_words") and (
            noun in self._moved or noun in self._written
        )

    def attach(self, step: Step) -> Step:
        """The step, with all that the engine needs to make the details that it names."""
        idea, task, purpose = step.idea, step.task, step.purpose
        if not self._named:
            return step
        names = (step.target, step.other, *((idea.whom, idea.wanted) if idea else ()))
        named = (self._named[name] for name in names if name in self._named)
        return replace(
            step,
            details=tuple(dict.fromkeys((*step.details, *named))),
            task=task and self.attach(task),
            purpose=purpose and self.attach(purpose),
        )

    def _fits(self, option: Option, nouns: Words, owner: Thing | None, anyones: bool) -> bool:
        world, holder = self._world, option.owner
        owners = (holder, world.bearer(holder)) if holder else ()
        if owner and not any(owner is one for one in owners):
            return False
        called = _words(name for one in owners for name in (one.kind.name, *one.kind.aliases))
        is_owned = owner or not called.isdisjoint(nouns[:-1])
        if option.needs_owner and not is_owned and (option.entry.detail.portable or not anyones):
            return False
        known = called | _words((*option.entry.names, option.entry.detail.text))
        return not any(is_a_thing(noun) and noun not in known for noun in nouns[:-1])

    def _thing(self, option: Option) -> Thing | None:
        world, detail = self._world, self._placed(option)
        if made := world.state.things.get(detail.id):
            if not world.is_here(made):
                return None
        elif details.is_gone(world, detail):
            return None
        self._named[detail.id] = detail
        return made or self.unmade.setdefault(detail.id, details.as_thing(world, detail))

    def _placed(self, option: Option) -> Detail:
        """A desk or a path only stands beside the creature in whose prose it is."""
        world, owner, detail = self._world, option.owner, option.entry.detail
        is_on_it = (
            option.entry.noun_class not in _FREE_STANDING or option.entry.source == "ordinary"
        )
        if owner is None or (owner.is_creature and not (detail.portable or is_on_it)):
            at = landmarks.square_of(world, option.piece) if option.piece else option.at
            return replace(detail, place=world.state.place, at=owner.pos if owner else at)
        if owner.is_creature and not detail.portable and owner.kind.grammar == "count":
            detail = replace(detail, name=f"{owner.kind.name}'s {detail.name}")
        return replace(detail, owner=owner.id)

    @cached_property
    def options(self) -> dict[str, list[Option]]:
        """By noun: the prose of what is in view, of the place and of the rest; then ordinaries."""
        world = self._world
        out_of_sight = [t for t in self._remembered if t.place == world.state.place]
        written = (*self._in_prose(self._at_hand), *self._of_pieces(), *self._of_place())
        ordinary = (*self._parts(), *self._ordinaries())
        options: dict[str, list[Option]] = {}
        for option in (*written, *self._in_prose(out_of_sight), *ordinary):
            for head in option.entry.heads:
                options.setdefault(head, []).append(option)
        return options

    @cached_property
    def _moved(self) -> dict[str, list[Thing]]:
        """Those that have been taken or thrown, and so are things at hand like any other."""
        moved: dict[str, list[Thing]] = {}
        for thing in self._at_hand:
            if thing.kind.is_detail:
                moved.setdefault(head_of(thing.kind.name), []).append(thing)
        return moved

    @cached_property
    def _written(self) -> set[str]:
        entries = (option.entry for options in self.options.values() for option in options)
        return _words(
            name
            for one in entries
            if one.source != "ordinary" or one.detail.portable
            for name in one.names
        )

    def _owners(self, things: Iterable[Thing]) -> Iterator[Thing]:
        """Nothing is a detail of a child, of the lead's own person, or of a thing for sale."""
        world = self._world
        for thing in things:
            spared = world.bearer(thing).kind.is_young or thing is world.lead
            if not (spared or thing.kind.is_coined or thing.slot == "stock"):
                yield thing

    def _in_prose(self, things: Iterable[Thing]) -> Iterator[Option]:
        world = self._world
        for thing in self._owners(things):
            for entry in prose.of_kind(world.campaign, thing.kind, world.state.was_told):
                yield Option(entry, thing)

    def _parts(self) -> Iterator[Option]:
        for thing in self._owners(self._at_hand):
            for entry in table.parts(thing.kind):
                yield Option(entry, thing, needs_owner=thing.is_creature)

    def _of_pieces(self) -> Iterator[Option]:
        """Once what a piece was about has gone, only what could not have gone with it is left."""
        world = self._world
        for key in world.place.set_pieces:
            if f"found:{key}" not in world.state.flags:
                continue
            centre = next((t for t in landmarks.centrepieces(world, key) if t.seen), None)
            piece = world.campaign.set_pieces[key]
            for entry in self._unclaimed(
                prose.of_piece(world.campaign, piece, world.state.was_told)
            ):
                if centre and not centre.kind.is_young:
                    yield Option(entry, centre)
                elif not entry.detail.portable and entry.noun_class not in (*_ON_A_BODY, *LIVING):
                    stale = entry.source == "sentence"
                    yield Option(
                        table.entry(entry.names[0], "", "class") if stale else entry, piece=key
                    )

    def _of_place(self) -> Iterator[Option]:
        world = self._world
        entries = prose.of_place(world.campaign, world.place, world.state.was_told)
        return map(Option, self._unclaimed(entries))

    def _ordinaries(self) -> Iterator[Option]:
        world, place = self._world, self._world.place
        here, board = world.lead.pos, world.board
        squares = sorted(disc(here, _TERRAIN_RADIUS), key=lambda pos: -distance(here, pos))
        seen = (pos for pos in squares if board.inside(pos) and board.in_sight(pos))
        terrain = {board.terrain(pos).name: pos for pos in seen}
        building = place.landmarks.get(landmarks.building_at(world, here) or "")
        outside = (place.outdoors or place.overworld) and not building
        named = building or place
        settings = (
            *sorted(_words((named.name, *named.aliases[: None if building else 2]))),
            *terrain,
            "outdoors" if outside else "indoors",
            "underground" if not outside and (place.depth > 0 or place.layout) else "",
            "anywhere",
        )
        for setting, entry in table.ordinaries(settings):
            if not self._is_claimed(entry):
                yield Option(entry, at=terrain.get(setting))

    def _unclaimed(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        return (entry for entry in entries if not self._is_claimed(entry))

    def _is_claimed(self, entry: Entry) -> bool:
        """Whether the noun is for a thing that is here, though it may not have been seen."""
        return entry.source != "author" and head_of(entry.names[0]) in self._names_here

    @cached_property
    def _names_here(self) -> set[str]:
        kinds = {thing.kind.id: thing.kind for thing in self._world.here if not thing.seen}
        return {head_of(name) for kind in kinds.values() for name in (kind.name, *kind.aliases)}


def _words(names: Iterable[str]) -> set[str]:
    return {singular(word) for name in names for word in content_words(words_of(name))}
