"""From a step to the doing of it: finding its things, its verb, and any script that stands in."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from toader_service.engine.action import Act, Doing, Effort, RefusedError
from toader_service.engine.actions import detailing, fetching, targets
from toader_service.engine.actions.verbs import VERBS
from toader_service.engine.actors import knowledge
from toader_service.engine.attempts.means import by_means, is_for_unsuitability
from toader_service.engine.events import Refusal
from toader_service.engine.plan import Step, repeating
from toader_service.engine.scripts import reactions
from toader_service.engine.sorts import is_a, is_called, is_left_out
from toader_service.engine.space import details
from toader_service.engine.state import Thing
from toader_service.engine.world import World

MAX_REPEATS = 40
_ANYBODY = ("anything", "creature", "foe")


def vet(world: World, step: Step) -> Refusal | None:
    """Why the lead could not take this step now, if it could not. Changes nothing."""
    meant = repeating([step], world.last_command)[0]
    try:
        with details.supposing(world, meant):
            prepare(Act(world, world.lead, meant))
    except RefusedError as error:
        return refusal(world.lead, step, error)
    return None


def is_unsuited(world: World, step: Step) -> bool:
    """Whether its verb has nothing to offer, so that only an attempt could come of it."""
    act = Act(world, world.lead, step)
    try:
        with details.supposing(world, step):
            prepare(act)
    except RefusedError as error:
        return is_for_unsuitability(error)
    return act.improvised


def refusal(actor: Thing, step: Step, error: RefusedError) -> Refusal:
    return Refusal(error.reason, step, actor, error.thing, error.amount, error.instead)


def prepare(act: Act) -> Doing:
    """Fills in the act's things and asks its verb. Raises RefusedError, and changes nothing."""
    if act.step.withheld:
        raise RefusedError(act.step.withheld)
    if act.step.verb == "again":
        raise RefusedError("nothing_to_repeat", instead=Step("look"))
    step = act.step = _with_sought_found(act.world, act.step)
    act.other = _find_other(act)
    countable = act.world.verb(step.verb).has("countable")
    counted = countable and (step.amount or 0) > 1 and (step.target or step.sort)
    if counted or (step.every and not _is_a_bout(act.world, step)):
        return _prepare_each(act)
    if step.sort:
        return _prepare_first(act, step.sort, set())
    act.target = _find(act.world, step.target)
    return _prepare_one(act)


def called(world: World, step: Step, noun: str) -> list[Thing]:
    """The things in view or carried that the noun names, the likeliest for the step first."""
    near = (*knowledge.in_view(world), *knowledge.carried(world))
    things = {t.id: t for t in (*_within_thought(world, step.verb, far=False), *near)}.values()
    if world.verb(step.verb).has("anywhere") and world.place.safe:  # Anybody will point the way.
        things = {t.id: t for t in (*things, *world.creatures)}.values()
    named = [t for t in things if is_called(world, t, noun) and not is_left_out(world, t, step.but)]
    harmful = world.verb(step.verb).has("harmful")
    return sorted(named, key=lambda thing: harmful and thing.side != "foe")


def _with_sought_found(world: World, step: Step) -> Step:
    """With ids for its nouns. Nothing ever stands in for a noun that names nothing."""
    if step.verb == "cast" and step.topic is None and step.other_sought is not None:
        raise RefusedError("no_such_spell")
    if step.sought is not None:
        thing = _seek(world, step, step.sought)
        sort = thing.kind.id if step.every else None
        step = replace(step, target=thing.id, sort=sort, sought=None)
    if step.other_sought is not None:
        thing = _seek(world, step, step.other_sought)
        step = replace(step, other=thing.id, other_sort=None, other_sought=None)
    return replace(step, task=_with_sought_found(world, step.task)) if step.task else step


def _seek(world: World, step: Step, noun: str) -> Thing:
    if things := called(world, step, noun):
        return things[0]
    raise RefusedError("not_here")


def _is_a_bout(world: World, step: Step) -> bool:
    """An attack goes on to the next creature by itself, but not to the next barrel."""
    if step.verb != "attack":
        return False
    first = next(candidates(world, step, step.sort), None) if step.sort else None
    return first is None or first.is_creature


def candidates(world: World, step: Step, sort: str, far: bool = True) -> Iterator[Thing]:
    """The known things of a sort that a step could be meant for, likeliest first."""
    verb = step.verb
    things: Iterable[Thing] = (
        t for t in _within_thought(world, verb, far) if not is_left_out(world, t, step.but)
    )
    if verb == "attack":
        # A bystander is hit only if its own sort is named, and no foe of that sort is in view.
        things = [thing for thing in things if is_a(world, thing, sort)]
        foes = [thing for thing in things if thing.side == "foe"]
        things = foes if foes or sort in _ANYBODY else things
    for thing in things:
        if not is_a(world, thing, sort):
            continue
        if sort in ("anything", "item") and verb == "take" and thing.kind.role != "item":
            continue
        if verb == "buy" and thing.slot != "stock":
            continue
        if world.verb(verb).has("others_things") or not fetching.owner(world, thing):
            yield thing


def _within_thought(world: World, verb: str, far: bool) -> Iterator[Thing]:
    declared = world.verb(verb)
    if declared.has("from_pack") or declared.has("pack_first"):
        yield from knowledge.carried(world)
    if not declared.has("from_pack"):
        yield from knowledge.in_view(world)
    if far and (declared.has("out_of_sight") or declared.has("anywhere")):
        yield from knowledge.remembered(world, only_here=declared.has("out_of_sight"))
    if verb not in VERBS:  # a rule system's own, which may be for anything
        yield from knowledge.carried(world)


def _find(world: World, thing_id: str | None) -> Thing | None:
    if thing_id is None:
        return None
    thing = world.state.things.get(thing_id)
    if thing is None:
        raise RefusedError("not_here", instead=Step("look"))
    return thing


def _find_other(act: Act) -> Thing | None:
    world, sort = act.world, act.step.other_sort
    if sort is None:
        return _find(world, act.step.other)
    known = (*knowledge.carried(world), *knowledge.in_view(world), *knowledge.remembered(world))
    found = next((thing for thing in known if is_a(world, thing, sort)), None)
    if found is None:
        raise RefusedError("not_here", instead=Step("look"))
    return found


def _prepare_one(act: Act) -> Doing:
    world, step = act.world, act.step
    verb = world.verb(step.verb)
    if step.verb not in world.verbs:
        act.step = replace(step, verb="improvise", word=step.word or step.verb)
    if act.target and not verb.has("journeys") and not world.is_here(act.target):
        raise RefusedError("not_here", instead=Step("look"))
    targets.spare_children(act, violent=verb.has("violent") or step.manner == "force")
    if act.actor.side == "party" and (scripted := reactions.intercept(detailing.for_scripts(act))):
        return scripted
    if instead := detailing.redirect(act):
        return instead
    if step.task and act.target and act.target.is_creature:
        _vet_task(act, act.target, replace(step.task, task=None))
    return by_means(act, verb) if step.idea and not verb.has("attempts") else verb(act)


def _vet_task(act: Act, doer: Thing, task: Step) -> None:
    """A stranger is asked to do one thing to one thing, and finds out for itself if it cannot."""
    world = act.world
    trial = Act(world, doer, task)
    if doer.side == "party":
        if task.verb != "follow" and not world.verb(task.verb).has("stance"):
            prepare(trial)
        return
    trial.step = task = replace(task, every=False, amount=None, until=None)
    try:
        prepare(trial)
    except RefusedError as error:
        if error.reason in ("not_here", "untouchable"):
            raise
    if task.sort and trial.target:
        task = replace(task, target=trial.target.id, sort=None)
    if task.other_sort and trial.other:
        task = replace(task, other=trial.other.id, other_sort=None)
    act.step = replace(act.step, task=task)


def _prepare_first(act: Act, sort: str, done: set[str]) -> Doing:
    """The first thing of the sort that the verb will take. Else, why the likeliest won't do."""
    world, first_error = act.world, None
    boxed = act.step.verb == "take" and act.other is not None and "container" in act.other.props
    source = act.other if boxed or world.verb(act.step.verb).has("from_second") else None
    for thing in candidates(world, act.step, sort):
        if thing.id in done or (source and all(thing is not t for t in world.belongings(source))):
            continue
        act.target = thing
        try:
            return _prepare_one(act)
        except RefusedError as error:
            first_error = first_error or error
    if not first_error and act.step.verb == "attack" and sort in _ANYBODY:
        raise RefusedError("no_foe", instead=Step("explore"))
    raise first_error or RefusedError("none_of_those", instead=Step("look"))


def _prepare_each(act: Act) -> Doing:
    step, named = act.step, _find(act.world, None if act.step.sort else act.step.target)
    sort = step.sort or (named.kind.id if named else "junk" if step.verb == "sell" else "anything")
    single = replace(act, step=replace(step, every=False, amount=None))
    return _each(single, sort, _prepare_first(single, sort, set()), step.amount or MAX_REPEATS)


def _each(act: Act, sort: str, doing: Doing, times: int) -> Doing:
    done: set[str] = set()
    for _ in range(min(times, MAX_REPEATS) - 1):
        effort = yield from doing
        done.add(act.target.id if act.target else "")
        try:
            _prepare_first(replace(act), sort, done)
        except RefusedError:
            return effort
        yield effort
        try:
            act = replace(act)
            doing = _prepare_first(act, sort, done)
        except RefusedError:
            return Effort.FREE
    return (yield from doing)
