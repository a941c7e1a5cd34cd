"""What the game master can do to a held turn: approve, edit, redraw or rule on it."""

from toader_service.engine.plan import Ruling
from toader_service.errors import UsageError
from toader_service.store.tables import Reply, Turn
from toader_service.turns import resolve, worlds
from toader_service.turns.game import Game
from toader_service.turns.held import play_again, retell, story
from toader_service.turns.resolution import playing

LONGEST_STORY = 20_000


def held_turn(game: Game) -> Turn:
    newest = game.store.newest_turn()
    if newest is None or newest.status != "held":
        hint = ' Set review = "all" in toader.toml.' if game.settings.review == "off" else ""
        raise UsageError(f"No turn is held for review.{hint}")
    return newest


def approve(game: Game) -> Turn:
    """Moves it to the outbox, for a tick to send."""
    turn = held_turn(game)
    turn.status = "unsent"
    game.note("approve", f"turn {turn.number}")
    game.store.commit()
    return turn


def edit(game: Game, checksum: str, text: str) -> Turn:
    """`checksum` is of the turn that was opened in the editor, during which no lock was held."""
    turn = held_turn(game)
    if turn.checksum != checksum:
        raise UsageError("The held turn changed while you were editing it. Edit it again.")
    if not text.strip() or len(text) > LONGEST_STORY:
        raise UsageError(f"The prose must be 1 to {LONGEST_STORY:,} characters. It is unchanged.")
    turn.retold = turn.retold or text != story(turn)
    retell(game, turn, text)
    game.note("edit", f"turn {turn.number}")
    game.store.commit()
    return turn


def redraw(game: Game) -> Turn:
    held = held_turn(game)
    winner = game.store.session.get(Reply, held.winner) if held.winner else None
    if winner is None:
        raise UsageError("No command was drawn for this turn, so there is nothing to redraw.")
    winner.mark = "redrawn"
    turn = play_again(game, held)
    if turn is None or turn.winner is None:
        raise UsageError(
            f"There is no other ticket. To drop this one, use `toader replies reject {winner.id}`."
        )
    game.note("redraw", f"turn {turn.number}, passing over «{winner.blog_name.lower()}»")
    game.store.commit()
    return turn


def rule(game: Game, ruling: Ruling) -> Turn:
    held = held_turn(game)
    plan, last = worlds.plan_of(held), game.store.open_turn()
    events = playing.play(worlds.after(game, last), plan) if plan and not plan.ruling else None
    if events is not None and not resolve.invites_ruling(events):
        raise UsageError(
            "This turn has no improvised action or mishap to rule on. "
            "`toader gm` can change the game, and `toader review edit` the prose."
        )
    turn = play_again(game, held, ruling)
    if turn is None:
        raise UsageError("The turn could not be played with that ruling. Nothing was changed.")
    game.note("rule", f"turn {turn.number} {'succeeds' if ruling.passed else 'fails'}")
    game.store.commit()
    return turn
