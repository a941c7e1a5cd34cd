"""What the lead does with a post: the drawn command, with standing orders fitted in around it."""

from collections.abc import Generator
from contextlib import suppress
from dataclasses import replace

from toader_service.engine.action import Act, Doing, Effort, Preliminary, RefusedError
from toader_service.engine.actions import approaching, dispatch, seeking
from toader_service.engine.events import Event, Moved, Ordered, Stopped
from toader_service.engine.loop import agenda
from toader_service.engine.plan import Step, flattened
from toader_service.engine.sorts import is_left_out
from toader_service.engine.space.geometry import Pos
from toader_service.engine.standing import orders, policy
from toader_service.engine.standing.errands import Errand, Errands, in_sight
from toader_service.engine.state import Thing
from toader_service.engine.world import World

COMMAND_ROUNDS = 240
ERRAND_ROUNDS = 90  # orders have an allowance of their own, so they can't starve the command

Outcome = Generator[Effort, None, Stopped | None]


class Conduct:
    """`efforts` yields each thing that the lead does; the round loop has others act between."""

    def __init__(self, world: World, steps: tuple[Step, ...]) -> None:
        self._world = world
        self._steps = self._left = agenda.opening(world, steps)
        if steps:
            world.state.pending = self._steps
        self._errands = Errands(world, self._steps)
        self._marked = {thing.id for thing in _all_marked(world, self._steps)}
        self._delegated: list[tuple[Act, Doing]] = []  # orders that go on beside the lead's step
        self._command_rounds = self._errand_rounds = 0
        self._health = world.rules.health(world, world.lead)
        self._choices = len(world.state.choices)
        self._considered = -1  # how many events there were when the orders were last consulted
        self._saw: set[str] = set()
        self._reported: set[int] = set()

    def efforts(self) -> Preliminary:
        world = self._world
        stop = None
        while self._left and stop is None:
            stop = yield from self._obey(self._left[0], self._left[1:])
            if stop is None and not (self._left and self._left[0].together):
                stop = yield from self._await_delegated()
            if stop is None and self._left:
                stop = self._reason_to_stop(self._left[0], underway=False)
        if stop:
            world.emit(stop)
        self._reason_to_stop(Step("wait"))  # what is past is no reason to cut the errands short
        self._considered = -1
        place, spot = world.state.place, world.lead.pos
        urgent_only = stop is not None and stop.reason != "discovery"
        interrupted = yield from self._run_errands(urgent_only=urgent_only)
        arrived = stop is None and bool(self._steps) and self._steps[-1].verb == "move"
        if arrived and not interrupted and world.state.place == place:
            yield from self._return_to(spot)
        self._close_finished_orders()

    def _return_to(self, spot: Pos) -> Preliminary:
        """The post ends where the command led, whatever errands there were on arrival."""
        world = self._world
        with suppress(RefusedError):
            for effort in approaching.go_to(Act(world, world.lead, Step("move")), lambda: spot, 0):
                yield effort
                if world.state.fighting:
                    return

    def _obey(self, step: Step, rest: tuple[Step, ...]) -> Outcome:
        """Takes one step of the command, and keeps `pending` as what is left of the whole."""
        world = self._world
        if agenda.passes_over(world, step):
            self._leave(agenda.after(world, step, rest, failed=True))
            return None
        self._hold_allies_off(step)
        alongside = step.verb == "order" and (step.together or (bool(rest) and rest[0].together))
        act = Act(world, world.lead, replace(step, provided=None), alongside=alongside)
        began, refusal = len(world.events), None
        own: list[Event] = []  # what the step itself brought about
        try:
            doing = dispatch.prepare(act)
            while True:
                shown = len(world.events)
                try:
                    effort = next(doing)
                except StopIteration as done:
                    own += world.events[shown:]
                    self._leave(agenda.after(world, step, rest, _failed(act, own, began)))
                    yield done.value
                    return None
                own += world.events[shown:]
                if alongside and effort is Effort.FREE:
                    self._delegated.append((act, doing))
                    break
                world.state.pending = (act.step, *rest)
                yield effort
                if effort is Effort.APPROACH:
                    continue
                if step.until and policy.holds(world, step.until):
                    break
                self._command_rounds += 1
                if self._command_rounds >= COMMAND_ROUNDS:
                    return Stopped("weary")
                stop = self._reason_to_stop(act.step)
                if stop := stop or (yield from self._run_errands(underway=True)):
                    return stop
        except RefusedError as error:
            refusal = dispatch.refusal(act.actor, step, error)
            world.emit(refusal)
        self._leave(agenda.after(world, step, rest, refusal is not None, refusal))
        return None

    def _leave(self, steps: tuple[Step, ...]) -> None:
        self._left = self._world.state.pending = steps

    def _hold_allies_off(self, step: Step) -> None:
        """From whoever the lead is trying to sway, and from those that the command leaves out."""
        world = self._world
        but = tuple(name for each in flattened(self._steps) for name in each.but)
        spared = (each.id for each in world.creatures if is_left_out(world, each, but))
        parley = world.verb(step.verb).has("parley")
        swayed: tuple[str | None, ...] = (step.target, step.other) if parley else ()
        if step.idea and step.idea.aim != "hurt":
            swayed = (step.target, step.other, step.idea.whom)
        world.post.parley = (*swayed, *spared)

    def _await_delegated(self) -> Outcome:
        while self._delegated:
            act, doing = self._delegated.pop(0)
            for effort in doing:
                yield effort
                if stop := self._reason_to_stop(act.step):
                    return stop
        return None

    def _run_errands(self, underway: bool = False, urgent_only: bool = False) -> Outcome:
        """Returns a reason for the command not to go on afterwards, if there is one."""
        world = self._world
        if not world.state.standing or not self._anything_new():
            return None
        while self._errand_rounds < ERRAND_ROUNDS and (
            errand := self._errands.next(underway, urgent_only)
        ):
            stop = yield from self._run(errand)
            self._considered = len(world.events)
            if errand.act.step.verb == "flee":
                return Stopped("threat", errand.act.target)
            if stop and (urgent_only or stop.reason != "threat"):
                return stop
            if stop:
                yield from self._run_errands(underway, urgent_only=True)
                return stop
        return None

    def _run(self, errand: Errand) -> Outcome:
        world, entry = self._world, errand.entry
        self._errands.begin(errand)
        if entry.number not in self._reported:
            self._reported.add(entry.number)
            world.emit(Ordered(entry, "fired"))
        if entry.order and entry.order.once:
            orders.end(world, entry, "finished")
        try:
            return (yield from self._see_through(errand.act, errand.doing))
        except RefusedError:
            return None

    def _see_through(self, act: Act, doing: Doing) -> Outcome:
        until = act.step.until
        while True:
            try:
                effort = next(doing)
            except StopIteration as done:
                yield done.value
                return self._reason_to_stop(act.step, underway=False)
            yield effort
            self._errand_rounds += 1
            if self._errand_rounds >= ERRAND_ROUNDS or (until and policy.holds(self._world, until)):
                return None
            if effort is not Effort.APPROACH and (stop := self._reason_to_stop(act.step)):
                return stop

    def _anything_new(self) -> bool:
        """Asking every order is slow, and a walk with nothing to see changes no answer."""
        events, since, saw = self._world.events, self._considered, self._saw
        self._considered, self._saw = len(events), in_sight(self._world)
        only_walked = since >= 0 and all(isinstance(event, Moved) for event in events[since:])
        return not (only_walked and self._saw <= saw)

    def _reason_to_stop(self, step: Step, underway: bool = True) -> Stopped | None:
        """The weightiest of the things that have happened since this was last asked."""
        world = self._world
        stops = [stop for stop in world.stops if not (stop.thing and stop.thing.id in self._marked)]
        world.stops = []
        health, before = world.rules.health(world, world.lead), self._health
        self._health = health
        if health < 0.5 <= before or (health < before and step.verb != "attack"):
            stops.append(Stopped("harm", world.lead))
        asked, self._choices = len(world.state.choices) > self._choices, len(world.state.choices)
        if asked:
            return Stopped("decision")
        for reason in ("harm", "threat", "discovery"):
            for stop in stops:
                if stop.reason == reason and _matters(world, stop, step, underway):
                    return stop
        return None

    def _close_finished_orders(self) -> None:
        world = self._world
        for entry in list(world.state.standing):
            until = entry.order.until if entry.order else None
            if entry.order is None or until is None:
                continue
            blocked = until.what == "blocked" and _is_checked(world, entry.order.steps[0])
            if blocked or policy.holds(world, until):
                orders.end(world, entry, "finished")


def _failed(act: Act, own: list[Event], began: int) -> bool:
    """An order fails if its task does, which happens between the lead's own efforts."""
    if act.step.task and act.target:
        return agenda.lost_its_roll(act.world.events[began:], act.target)
    return agenda.lost_its_roll(own, act.actor)


def _is_checked(world: World, step: Step) -> bool:
    """Whether something has stopped a step that was to go on until something did."""
    return world.state.fighting or dispatch.vet(world, step) is not None


def _matters(world: World, stop: Stopped, step: Step, underway: bool) -> bool:
    thing, safe = stop.thing, world.place.safe
    if stop.reason == "threat":
        # A fight that the party picked is no news, and nor is one that is already over.
        fresh = thing is not None and thing.side == "foe" and "attacked" not in thing.dealings
        return fresh and step.verb != "flee" and (thing is None or thing.id != step.target)
    if stop.reason == "discovery":
        if thing is None or not underway or not world.verb(step.verb).has("roams"):
            return False
        if seeking.is_sought(step, thing):
            return False
        browsing = step.verb == "explore" and step.until is None
        return browsing or thing.piece is not None or ("speaks" in thing.props and not safe)
    return step.verb != "flee"


def _all_marked(world: World, steps: tuple[Step, ...]) -> list[Thing]:
    """Those in view whom the command says to attack, all of a sort."""
    bouts = (step for step in steps if step.verb == "attack" and step.every)
    return [t for step in bouts for t in dispatch.candidates(world, step, step.sort or "foe")]
