"""Saves a change that the operator has made to a game."""

from toader_service.turns.game import Game


def save(game: Game, action: str, detail: str = "") -> None:
    """Logs and commits. A held turn is played again first, so that it takes the change in."""
    game.note(action, detail)
    newest = game.store.newest_turn()
    if newest is not None and newest.status == "held":
        from toader_service.turns.held import play_again

        play_again(game, newest)
    game.store.commit()
