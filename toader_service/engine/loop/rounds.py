"""The round loop: the lead, then everyone else, then the world, until the lead is done."""

from collections.abc import Iterator, Sequence

from toader_service.engine import fate
from toader_service.engine.action import Doing, Effort, RefusedError
from toader_service.engine.actors import holds, minds, perception
from toader_service.engine.attempts import traps
from toader_service.engine.cause import Cause
from toader_service.engine.events import Moved, Stopped
from toader_service.engine.physics import clock, conditions, matter
from toader_service.engine.scripts import effects, reactions
from toader_service.engine.state import Thing
from toader_service.engine.world import World

MAX_ROUNDS = 400  # in one post, whatever happens
MAX_COMPELLED = 8  # rounds in one post in which the lead ignores the crowd
MAX_EFFORTS = 200  # in one creature's turn, since free ones use up nothing


def run(world: World, efforts: Iterator[Effort]) -> None:
    lead, compelled_rounds = world.lead, 0
    for _ in range(MAX_ROUNDS):
        spent: list[Effort] = []
        finished = False
        if conditions.can_act(world, lead):
            if compelled := minds.on_impulse(world, lead):
                compelled_rounds += 1
                spent, _ = _take_turn(world, lead, _efforts(compelled))
                finished = compelled_rounds >= MAX_COMPELLED
            else:
                spent, finished = _take_turn(world, lead, efforts)
        if finished and all(effort is Effort.FREE for effort in spent):
            return
        if not _is_over(world, lead):
            _until_next_turn(world, lead)
        if _is_over(world, lead):
            if world.state.pending and not world.state.ending:
                world.emit(Stopped("harm", lead))
            return
        if finished:
            return


def settle(world: World) -> None:
    """Lets all the consequences of what was just done play out, and looks at the result."""
    for _ in range(8):
        reactions.settle(world)
        if "down" in world.hero.conditions and not world.state.ending:
            fate.succeed(world)
            party = world.party()
            if not world.state.ending and all("down" in m.conditions for m in party):
                world.rules.party_down(world, party)
                fate.succeed(world)
        perception.look(world)
        if not world.echoes:
            return
    world.echoes.clear()


def _is_over(world: World, lead: Thing) -> bool:
    """The post ends at once if the run does, or the scene, or if someone else takes the lead."""
    return world.state.ending is not None or world.post.is_cut or world.lead is not lead


def _take_turn(
    world: World, actor: Thing, efforts: Iterator[Effort], already: Sequence[Effort] = ()
) -> tuple[list[Effort], bool]:
    """Returns what the actor spent, and whether it has finished all that it meant to do."""
    spent = list(already)
    lead, place = world.lead, world.state.place
    while len(spent) < MAX_EFFORTS and world.rules.may_go_on(world, actor, spent):
        shown = len(world.events)
        effort = next(efforts, None)
        if effort is not None:
            world.rules.spend(world, actor, effort)
        # Most efforts are someone else's steps, after which the view can wait for the round's end.
        routine = actor is not lead and all(isinstance(e, Moved) for e in world.events[shown:])
        if world.echoes or not routine or (not actor.seen and world.sees(actor)):
            settle(world)
        if effort is None:
            return spent, True
        spent.append(effort)
        moved_on = world.state.place != place and actor is not lead
        if moved_on or _is_over(world, lead) or not conditions.can_act(world, actor):
            break
    return spent, False


def _efforts(doing: Doing) -> Iterator[Effort]:
    try:
        yield (yield from doing)
    except RefusedError:
        return


def _until_next_turn(world: World, lead: Thing) -> None:
    """The rest of this round, and as much of the next as comes before the lead."""
    state = world.state
    for creature in _turn_order(world, lead):
        if creature is not lead and creature.id not in state.acted:
            _let_act(world, creature, lead)
    state.acted = []
    if _is_over(world, lead):
        return
    _end_round(world)
    for creature in _turn_order(world, lead):
        if creature is lead:
            break
        state.acted.append(creature.id)
        _let_act(world, creature, lead)


def _turn_order(world: World, lead: Thing) -> list[Thing]:
    others = [c for c in world.creatures if c is not lead and minds.stirs(world, c)]
    others.sort(key=lambda creature: creature.side != "party")
    return list(world.rules.turn_order(world, [lead, *others])) if others else []


def _let_act(world: World, creature: Thing, lead: Thing) -> None:
    """It thinks again after each deed, for as long as the rules give it time."""
    spent: list[Effort] = []
    while (
        creature.place == world.state.place
        and not _is_over(world, lead)
        and conditions.can_act(world, creature)
        and world.rules.may_go_on(world, creature, spent)
        and (doing := minds.decide(world, creature))
    ):
        before = len(spent)
        spent, finished = _take_turn(world, creature, _efforts(doing), spent)
        if not finished or all(effort is Effort.FREE for effort in spent[before:]):
            return


def _end_round(world: World) -> None:
    known = world.campaign.conditions
    for creature in [c for c in world.creatures if c.conditions or c.side == "party"]:
        for name in conditions.active(world, creature):
            if known[name].effects and creature.exists:
                effects.run(world, known[name].effects, Cause(creature, creature))
        conditions.wear_off(world, creature)
    holds.slip(world)
    traps.spring(world)
    matter.smoulder(world)
    world.rules.end_round(world)
    clock.tick(world)
    settle(world)
