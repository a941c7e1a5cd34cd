"""Plays a held turn again after a change, from the turn before and with the same dice."""

import logging

from toader_service.engine.plan import Plan, Ruling
from toader_service.narration.formats.plain import story_of, with_story
from toader_service.settings.home import write_privately
from toader_service.store import posts, words
from toader_service.store.tables import Turn
from toader_service.turns import resolve, worlds
from toader_service.turns.game import Game
from toader_service.turns.publishing import outbox
from toader_service.turns.resolution import planning

log = logging.getLogger(__name__)


def story(turn: Turn) -> str:
    return story_of(posts.unpack(turn))


def play_again(game: Game, held: Turn, ruling: Ruling | None = None) -> Turn | None:
    """None if nothing is left to play, and the post is open again. The caller commits."""
    last, plan = game.store.open_turn(), worlds.plan_of(held)
    winner = planning.decide(game, worlds.after(game, last), last).winner
    if (winner.id if winner else None) == held.winner:
        ruling = ruling or (plan.ruling if plan else None)
    elif held.winner is not None:
        # However it came about, the operator saw one winner and the crowd will see another.
        game.store.polling.redraws += 1
    told = story(held)
    outbox.withdraw(game, held)
    turn = resolve.play_next(game, last, ruling)
    again = None
    if turn is not None:
        turn.status, turn.alerted, again = "held", held.alerted, worlds.plan_of(turn)
        if turn.plan == held.plan:
            turn.played_at, turn.retold = held.played_at, held.retold
            retell(game, turn, told)
            return turn
    if not held.retold:
        return turn
    if turn and plan and again and _same_deed(plan, again):
        added = (each.text for each in again.edicts if each.text and each not in plan.edicts)
        turn.retold = True
        retell(game, turn, "\n\n".join((*added, told)))
    else:
        path = game.home.folder / f"turn-{held.number}-prose.txt"
        write_privately(path, told.encode())
        log.warning("Turn %d has changed under your prose, which is in %s.", held.number, path)
    return turn


def _same_deed(old: Plan, new: Plan) -> bool:
    """Whether only the operator's additions differ. The post discloses those by itself."""
    same_command = (old.steps, old.ruling, old.vote) == (new.steps, new.ruling, new.vote)
    return same_command and all(rule in new.rules for rule in old.rules)


def retell(game: Game, turn: Turn, text: str) -> None:
    if text == story(turn):
        return
    turn.post = posts.pack(with_story(posts.unpack(turn), text))
    quoted = posts.quoted(game.store, turn)
    until = words.expiry(game.store, posts.words_key(turn.number))
    if quoted and until:
        posts.keep_quoted(game.store, turn, with_story(quoted, text), until)
