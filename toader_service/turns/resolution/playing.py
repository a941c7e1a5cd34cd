"""Plan -> Events. When the engine throws, this finds the part to blame and sets it aside."""

import logging
from bisect import bisect_left
from dataclasses import replace

from toader_service.crowd.ballot import Entry
from toader_service.engine import turn
from toader_service.engine.events import Event
from toader_service.engine.plan import Moderation, Plan, Repeal
from toader_service.engine.saving import snapshot
from toader_service.engine.world import World
from toader_service.errors import ToaderError
from toader_service.store.tables import Directive, Turn
from toader_service.turns import worlds
from toader_service.turns.game import Game
from toader_service.turns.monitoring.health import note_error, where
from toader_service.turns.resolution.planning import Decision

log = logging.getLogger(__name__)


def play(world: World, plan: Plan) -> list[Event]:
    events = turn.play(world, plan)
    # A state that could be saved but never loaded would end the game just as surely.
    snapshot.load(snapshot.dump(world.state), world.campaign)
    return events


def has_work(world: World) -> bool:
    try:
        return turn.has_work(world)
    except Exception:
        # Playing the turn meets the same fault, and finds the order to blame.
        return True


def works(game: Game, last: Turn | None, plan: Plan) -> bool:
    world = worlds.after(game, last)
    try:
        play(world, plan)
    except Exception:
        return False
    return True


def set_aside(game: Game, last: Turn | None, decision: Decision, error: Exception) -> None:
    """Takes parts out of the plan until it can be played. The last one out is to blame."""
    plan, ballot = decision.plan, decision.ballot
    if plan.steps and works(game, last, plan := replace(plan, steps=())):
        alike = [t for t in ballot.tickets if t.plan.steps == decision.plan.steps]
        what = _mark(decision, alike)
    elif decision.carried and works(game, last, plan := _with_orders(decision, plan, 0)):
        what = _mark(decision, _first_bad_order(game, last, decision, plan))
    elif decision.vote and works(game, last, plan := replace(plan, vote=None)):
        game.store.polling.poll_counts = ""
        what = _mark(decision, [v for v in ballot.votes if v.plan.vote == decision.vote.option])
    elif plan != _without_gm(plan) and works(game, last, _without_gm(plan)):
        what = _drop_directives(game, decision, error)
    else:
        what = _repeal_old_orders(game, last, error)
    detail = f"{what}: the engine raised {where(error)}"
    log.error("Set aside %s. Please report this.", detail)
    game.note("set aside", detail)
    note_error(game, f"Set aside {detail}.")


def _mark(decision: Decision, entries: list[Entry]) -> str:
    replies = [decision.replies[entry.id] for entry in entries]
    for reply in replies:
        reply.mark = "set aside"
    meaning = "; ".join(filter(None, (replies[0].command, replies[0].orders))) if replies else ""
    return meaning or "a vote"


def _with_orders(decision: Decision, plan: Plan, count: int) -> Plan:
    """The plan with only the first of the crowd's motions."""
    return replace(plan, motions=tuple(each.motion for each in decision.carried[:count]))


def _first_bad_order(game: Game, last: Turn | None, decision: Decision, plan: Plan) -> list[Entry]:
    def fails(count: int) -> bool:
        return not works(game, last, _with_orders(decision, plan, count))

    carried = decision.carried
    return list(carried[bisect_left(range(1, len(carried)), True, key=fails)].entries.values())


def _without_gm(plan: Plan) -> Plan:
    return replace(plan, edicts=(), ask=None, ruling=None, motions=())


def _drop_directives(game: Game, decision: Decision, error: Exception) -> str:
    if decision.plan.ruling:
        raise ToaderError(f"That ruling cannot be played ({where(error)}). Nothing was changed.")
    for directive in decision.directives:
        if not snapshot.load_plan(directive.plan).standing:
            game.store.session.delete(directive)
    return "the game master's changes"


def _repeal_old_orders(game: Game, last: Turn | None, error: Exception) -> str:
    numbers = [standing.number for standing in worlds.after(game, last).state.standing]
    for suspects in (*([number] for number in reversed(numbers)), numbers):
        plan = Plan(standing=tuple(Repeal(number=number) for number in suspects))
        if suspects and works(game, last, Plan(moderation=Moderation(tuple(suspects)))):
            notice = "A standing order could not be carried out, and was dropped."
            game.store.session.add(Directive(plan=snapshot.dump_plan(plan), notice=notice))
            return f"standing order {', '.join(map(str, suspects))}"
    raise ToaderError(
        f"The engine cannot play this turn at all ({where(error)}). Nothing was lost. "
        "Please report this; `toader rewind` can take the game back to before the fault."
    )
