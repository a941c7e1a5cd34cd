"""Pause and resume. The post stays open meanwhile, so replies made in a pause count afterwards."""

from toader_service.turns.game import Game
from toader_service.turns.monitoring import health


def pause(game: Game) -> None:
    game.store.setup.paused = True
    game.note("pause")
    game.store.commit()


def resume(game: Game) -> None:
    """Also lifts a back-off."""
    game.store.setup.paused = False
    game.store.polling.cursor = None
    health.clear(game)
    game.note("resume")
    game.store.commit()
