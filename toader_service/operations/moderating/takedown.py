"""Takes a turn's player wording out of the game, out of the saved posts and off the blog."""

from sqlalchemy import update
from sqlmodel import col

from toader_service.crowd.screening import lasting
from toader_service.crowd.screening.game_words import GameWords
from toader_service.engine import canon
from toader_service.engine.plan import Plan
from toader_service.errors import UsageError
from toader_service.store.tables import Removal, Takedown, Turn
from toader_service.turns import worlds
from toader_service.turns.changes import save
from toader_service.turns.game import Game
from toader_service.turns.moderation import history
from toader_service.turns.moderation.in_force import Outcome, applying
from toader_service.turns.moderation.standards import EVERYBODY, digest, verb_digest, wording_digest


def published_turn(game: Game, number: int) -> Turn:
    last, newest = game.store.open_turn(), game.store.newest_turn()
    if last is not None and 1 <= number <= last.number:
        return game.store.turn(number)
    if newest is not None and number == newest.number:
        raise UsageError(
            f"Turn {number} is not on the blog yet. Leave out a reply with "
            "`toader replies reject`, or drop the turn with `toader rewind`."
        )
    posted = f"Choose one from 1 to {last.number}." if last else "None has been posted yet."
    raise UsageError(f"There is no turn {number}. {posted}")


def take_down(game: Game, number: int) -> Outcome:
    """Needs no network. It marks the posts to be edited, which `moderation.amending` does."""
    turn, session = published_turn(game, number), game.store.session
    plan, words = worlds.plan_of(turn) or Plan(), GameWords(worlds.current(game))
    worded = [digest(rule) for rule in plan.rules if lasting.added_words(rule, words)]
    worded += map(wording_digest, canon.wordings(plan.steps))
    verbs = map(verb_digest, lasting.added_phrases(plan.steps, words))
    with applying(game) as outcome:
        session.merge(Takedown(turn=number))
        for key in {*worded, *verbs}:
            session.merge(Removal(rule=key, backer=EVERYBODY))
    clear(game, turn)
    # Later posts repeated it, on the sheet or in the story.
    repeats = col(Turn.number) > number if worded else col(Turn.number).in_(outcome.posts)
    session.exec(update(Turn).where(repeats, col(Turn.amend) == "possible").values(amend="due"))
    save(game, "takedown", f"turn {number}{outcome}")
    return outcome


def clear(game: Game, turn: Turn) -> None:
    history.strip_wording(game, turn)
    turn.amend = "due"
