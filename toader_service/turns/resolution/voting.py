"""Settles the open question: by its votes, or by chance once it has gone unanswered for long."""

import json

from toader_service.crowd import draw_numbers, votes
from toader_service.crowd.ballot import Ballot
from toader_service.engine.content.script import Choice
from toader_service.engine.world import World
from toader_service.errors import UsageError
from toader_service.store.tables import Turn
from toader_service.turns import worlds
from toader_service.turns.game import Game


def counted(game: Game, world: World, ballot: Ballot, secret: str) -> votes.Result | None:
    choices, poll = world.state.choices, json.loads(game.store.polling.poll_counts or "[]")
    return votes.settle(choices[0], ballot.votes, secret, poll) if choices else None


def by_chance(game: Game, world: World, last: Turn, secret: str) -> votes.Result | None:
    """Questions are asked one at a time, so one that stayed open would hold up all the rest."""
    if not world.state.choices or not _is_stale(game, last, world.state.choices[0]):
        return None
    count = len(world.state.choices[0].options)
    # No blog has a space in its name, so this is nobody's number.
    return votes.Result((0,) * count, int(draw_numbers.number(secret, "no votes"), 16) % count)


def _is_stale(game: Game, last: Turn, choice: Choice) -> bool:
    """Whether each of the last `vote_turns` posts asked it. Mere answers do not count."""
    turn = worlds.last_played(game, last) or last
    for _ in range(game.settings.vote_turns - 1):
        plan = worlds.plan_of(turn)
        # After a vote, even the same words are a new question.
        if turn.parent is None or plan is None or plan.vote is not None:
            return False
        turn = worlds.last_played(game, game.store.turn(turn.parent)) or turn
        if not _asked(game, turn, choice):
            return False
    return game.settings.vote_turns > 0


def _asked(game: Game, turn: Turn, choice: Choice) -> bool:
    try:
        return worlds.after(game, turn).state.choices[:1] == [choice]
    except UsageError:
        # The campaign has been edited since, which must not stop today's turn.
        return False
