"""Reply -> Reading -> Ballot -> Plan -> Events -> Post -> outbox. Nothing here calls Tumblr."""

import logging
from collections.abc import Sequence

from toader_service.engine.events import Cast, Event, Improvised
from toader_service.engine.plan import Ruling
from toader_service.engine.world import World
from toader_service.errors import TryLaterError
from toader_service.store.tables import Turn
from toader_service.turns import worlds
from toader_service.turns.game import Game
from toader_service.turns.intake import reading
from toader_service.turns.monitoring import alerts
from toader_service.turns.publishing import composing, outbox
from toader_service.turns.resolution import planning, playing
from toader_service.turns.resolution.planning import Decision

log = logging.getLogger(__name__)

MOST_IDLE_TURNS = 3
MOST_PAUSES = 3  # posts in a row that only answer questions
MOST_SET_ASIDE = 25  # in one tick, so that no tick goes on for long


def resolve(game: Game, last: Turn | None) -> Turn | None:
    """Plays and saves the turn after `last`, unless nobody and nothing asks for one."""
    if last is not None:
        reading.read_new(game, last)
        game.store.commit()
    turn = play_next(game, last)
    was_edited = turn and last and turn.fingerprint != last.fingerprint
    if was_edited and (warning := worlds.lost_progress(game, worlds.after(game, last))):
        log.warning("%s", warning)
        game.note("campaign edited", warning)
        alerts.tell_of_lost_progress(game, warning)
    game.store.commit()
    return turn


def play_next(game: Game, last: Turn | None, ruling: Ruling | None = None) -> Turn | None:
    """The caller commits."""
    for attempt in range(MOST_SET_ASIDE):
        before = worlds.after(game, last)
        # An option picked by chance has no reply to set aside, so it gets only one try.
        decision = planning.decide(game, before, last, ruling, chance=not attempt)
        if not _goes_ahead(before, last, decision):
            return _only_answer(game, before, last, decision.paused()) if last else None
        occasion = composing.occasion_for(game, before, last, decision)
        world = worlds.after(game, last)
        earlier = composing.wording_in(world, decision.plan)
        try:
            events = playing.play(world, decision.plan)
        except Exception as error:
            playing.set_aside(game, last, decision, error)
            continue
        post = composing.write_post(game, world, events, occasion, decision.plan, earlier)
        turn = outbox.add(game, world, post, occasion, decision)
        turn.idle = last.idle + 1 if last and decision.is_idle else 0
        turn.status = "held" if _needs_review(game, decision, events) else "unsent"
        return turn
    game.store.commit()
    raise TryLaterError(
        f"{MOST_SET_ASIDE} commands in a row could not be played; see `toader log`. "
        "The next tick will draw from the rest."
    )


def _only_answer(game: Game, shown: World, last: Turn, decision: Decision) -> Turn | None:
    """A post in which no time passes, if a question is new and there have not been too many."""
    earlier = list(filter(None, map(worlds.plan_of, worlds.pauses(game, last))))
    new = set(decision.plan.questions).difference(*(plan.questions for plan in earlier))
    if not new or len(earlier) >= MOST_PAUSES:
        return None
    occasion = composing.occasion_for(game, shown, last, decision)
    if not occasion.answers:
        return None
    post = composing.write_post(game, shown, [], occasion)
    turn = outbox.add(game, worlds.after(game, last), post, occasion, decision)
    # It neither uses up the turns that standing orders may take alone, nor earns them more.
    turn.idle = last.idle
    turn.status = "held" if _needs_review(game, decision, []) else "unsent"
    return turn


def invites_ruling(events: Sequence[Event]) -> bool:
    return any(
        (isinstance(event, Improvised) and event.aim not in (None, "greet", "ask"))
        or (isinstance(event, Cast) and event.result == "mishap")
        for event in events
    )


def _goes_ahead(world: World, last: Turn | None, decision: Decision) -> bool:
    if last is None or world.state.ending or not decision.is_idle:
        return True
    return last.idle < MOST_IDLE_TURNS and playing.has_work(world)


def _needs_review(game: Game, decision: Decision, events: Sequence[Event]) -> bool:
    if game.settings.review != "doubtful":
        return game.settings.review == "all"
    obeyed = (*decision.ballot.standing, *filter(None, [decision.winner]))
    return any(decision.replies[entry.id].doubtful for entry in obeyed) or invites_ruling(events)
