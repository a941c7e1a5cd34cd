"""A game in play: its state, its campaign and its rules, with the bookkeeping of who is where."""

from collections import deque
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from toader_service.engine.cause import Cause
from toader_service.engine.content.campaign import Campaign
from toader_service.engine.content.kinds import DETAIL
from toader_service.engine.content.places import Place
from toader_service.engine.declaration import Declaration
from toader_service.engine.dice import Stream
from toader_service.engine.events import Did, Event, Reason, Stopped
from toader_service.engine.plan import Ruling, Step
from toader_service.engine.rules import Rules
from toader_service.engine.space.board import Board
from toader_service.engine.space.geometry import Pos
from toader_service.engine.state import State, Thing
from toader_service.engine.terrain import Gait

_SHAPES_THE_BOARD = frozenset({"solid", "opaque", "door", "climbable"})
_OUT_OF_SIGHT = ("pack", "inside")


@dataclass(slots=True)
class PostState:
    """What holds only while one post is played, and so is never saved."""

    ruling: Ruling | None = None  # the game master's, for the first attempt that asks
    parley: tuple[str | None, ...] = ()  # whom the lead is trying to sway; allies hold off
    is_cut: bool = False  # the scene has been cut, and the post must end

    def take_ruling(self) -> Ruling | None:
        ruling, self.ruling = self.ruling, None
        return ruling


class World:
    """Things change hands and places only through here, which keeps each in exactly one place."""

    board: Board

    def __init__(self, campaign: Campaign, rules: Rules, state: State) -> None:
        self.campaign, self.rules, self.state = campaign, rules, state
        self.dice = Stream(state.seed, "dice", state.turn)
        self.events: list[Event] = []
        self.stops: list[Stopped] = []  # reasons, this round, to give the crowd its say
        self.post = PostState()
        self.last_command: tuple[Step, ...] = ()  # what "again" repeats; it is not saved
        self.echoes: deque[tuple[str, Cause]] = deque()  # happenings that await their reactions
        self.reindex()

    def reindex(self) -> None:
        """Works out again all that follows from the state."""
        self.here: list[Thing] = []  # on the ground in this place
        self.creatures: list[Thing] = []  # the creatures among them
        self._contents: dict[str, list[Thing]] = {}
        self._lying: dict[Pos, list[Thing]] = {}  # the rest, which never move by themselves
        for thing in self.state.things.values():
            self._enlist(thing)
        if self.state.place in self.state.levels:
            self.board = Board(self.state.levels[self.state.place], self.here, self.place.heights)

    @cached_property
    def verbs(self) -> dict[str, Declaration]:
        """The engine's and the rules'. One that replaces the engine's inherits its declaration."""
        from toader_service.engine.actions.verbs import VERBS

        verbs = dict(sorted(VERBS.items()))
        for name, do in self.rules.verbs.items():
            inherited = replace(VERBS[name], do=do) if name in VERBS else Declaration(do)
            verbs[name] = do if isinstance(do, Declaration) else inherited
        return verbs

    def verb(self, name: str) -> Declaration:
        """One that nobody has declared has no qualities, and is improvised."""
        return self.verbs.get(name) or Declaration(self.verbs["improvise"].do)

    @property
    def place(self) -> Place:
        return self.campaign.places[self.state.place]

    @property
    def hero(self) -> Thing:
        return self.state.things[self.state.hero]

    @property
    def lead(self) -> Thing:
        """Whom the crowd steers: the hero, or an ally while the hero is down."""
        hero = self.state.things[self.state.hero]
        if "down" not in hero.conditions:
            return hero
        return next((ally for ally in self.party() if "down" not in ally.conditions), hero)

    def party(self) -> list[Thing]:
        """The hero, then the allies."""
        hero = self.hero
        return [hero, *(c for c in self.creatures if c.side == "party" and c is not hero)]

    def gait(self, creature: Thing) -> Gait:
        return self.rules.gait(self, creature)

    def contents(self, thing: Thing) -> list[Thing]:
        """What it holds directly, as a new list."""
        return list(self._contents.get(thing.id, ()))

    def in_slots(self, thing: Thing, slots: Container[str | None]) -> list[Thing]:
        contents = self._contents.get(thing.id)
        return [held for held in contents if held.slot in slots] if contents else []

    def belongings(self, thing: Thing) -> Iterator[Thing]:
        """What it holds, and what those hold, except in closed containers."""
        for held in self.contents(thing):
            if held.slot != "inside" or "open" in thing.props:
                yield held
                if held.id in self._contents:
                    yield from self.belongings(held)

    def everything_in(self, thing: Thing) -> Iterator[Thing]:
        for held in self.contents(thing):
            yield held
            yield from self.everything_in(held)

    def holder(self, thing: Thing) -> Thing | None:
        return self.state.things[thing.holder] if thing.holder else None

    def bearer(self, thing: Thing) -> Thing:
        """The thing on the ground that it is in or on, or else the thing itself."""
        while thing.holder:
            thing = self.state.things[thing.holder]
        return thing

    def where(self, thing: Thing) -> Pos:
        return self.bearer(thing).pos

    def is_here(self, thing: Thing) -> bool:
        return self.bearer(thing).place == self.state.place

    def at(self, pos: Pos) -> list[Thing]:
        return [*self.lying_at(pos), *(c for c in self.creatures if c.pos == pos)]

    def lying_at(self, pos: Pos) -> Sequence[Thing]:
        """The items and fixtures on a square."""
        return self._lying.get(pos, ())

    def creature_at(self, pos: Pos) -> Thing | None:
        for creature in self.creatures:
            if creature.pos == pos:
                return creature
        return None

    def sees(self, thing: Thing) -> bool:
        """Whether the players can see it now. They always see the party and what it carries."""
        if thing.holder:
            holder = self.state.things[thing.holder]
            on_show = (
                thing.slot not in _OUT_OF_SIGHT
                or "open" in holder.props
                or (thing.slot == "pack" and (holder.side == "party" or thing.seen))
            )
            return on_show and "hidden" not in thing.props and self.sees(holder)
        if thing.place != self.state.place:
            return False
        if thing.side == "party":
            return True
        return "hidden" not in thing.props and self.board.in_sight(thing.pos)

    def put(self, thing: Thing, pos: Pos, place: str | None = None) -> None:
        """Sets it on the ground. Walking is `engine.actions.approaching`."""
        self._delist(thing)
        thing.place, thing.pos = place or self.state.place, pos
        thing.holder = thing.slot = None
        self._file(thing)

    def step(self, creature: Thing, pos: Pos) -> None:
        """Moves a creature within this place. Unlike `put`, it keeps its order among the others."""
        creature.pos = pos

    def hand(self, thing: Thing, holder: Thing, slot: str = "pack") -> None:
        self._delist(thing)
        thing.place, thing.pos, thing.holder, thing.slot = None, (0, 0), holder.id, slot
        self._file(thing)

    def remove(self, thing: Thing) -> None:
        """Takes it out of the game. What it held falls where it was, and its details go with it."""
        bearer, things = self.bearer(thing), self.state.things
        for detail in [things[name] for name in self.state.details if name in things]:
            if detail.slot == DETAIL and detail.holder == thing.id:
                self.remove(detail)
        for held in self.contents(thing):
            self.put(held, bearer.pos, bearer.place)
        self._delist(thing)
        thing.pos, thing.place, thing.holder = bearer.pos, None, None

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def show(self, event: Event, *witnessed: Thing | None) -> None:
        """Emits the event if the players can see any of these things."""
        if any(thing and self._in_view(thing) for thing in witnessed):
            self.events.append(event)

    def did(
        self,
        key: str,
        actor: Thing | None,
        target: Thing | None = None,
        other: Thing | None = None,
        amount: int = 0,
        word: str = "",
    ) -> None:
        self.show(Did(key, actor, target, other, amount, word), actor, target)

    def befall(
        self, thing: Thing, happening: str, by: Thing | None = None, target: Thing | None = None
    ) -> None:
        """Queues the thing's reactions, so that none runs in the middle of its own cause."""
        self.echoes.append((happening, Cause(by or self.lead, target or thing, thing)))

    def interrupt(self, reason: Reason, thing: Thing | None = None) -> None:
        self.stops.append(Stopped(reason, thing))

    def cut_scene(self) -> None:
        """Ends the post, with nothing left to continue."""
        self.post.is_cut, self.state.pending = True, ()

    def _in_view(self, thing: Thing) -> bool:
        return self.sees(thing) if thing.exists else self.board.in_sight(thing.pos)

    def _file(self, thing: Thing) -> None:
        # Filing it last in both keeps the lists in the order that loading would give them.
        self.state.things[thing.id] = thing
        self._enlist(thing)
        self._note_shape(thing)

    def _enlist(self, thing: Thing) -> None:
        if thing.slot == DETAIL:
            return
        if thing.holder:
            self._contents.setdefault(thing.holder, []).append(thing)
        elif thing.place == self.state.place:
            self.here.append(thing)
            if thing.is_creature:
                self.creatures.append(thing)
            else:
                self._lying.setdefault(thing.pos, []).append(thing)

    def _delist(self, thing: Thing) -> None:
        self.state.things.pop(thing.id, None)
        self._note_shape(thing)
        if thing.slot == DETAIL:
            return
        lists = []
        if thing.holder:
            lists = [self._contents[thing.holder]]
        elif thing.place == self.state.place:
            lists = [self.here, self.creatures if thing.is_creature else self._lying[thing.pos]]
        for things in lists:
            things[:] = [other for other in things if other is not thing]

    def _note_shape(self, thing: Thing) -> None:
        if thing.place == self.state.place and not _SHAPES_THE_BOARD.isdisjoint(thing.props):
            self.board.changed()
