"""The operator's webhook and heartbeat. Neither can fail a tick, and neither address is logged."""

import logging

from toader_service.store.tables import Turn
from toader_service.turns.game import Game
from toader_service.turns.monitoring import health

log = logging.getLogger(__name__)

TIMEOUT = 10.0


def beat(game: Game) -> None:
    if game.settings.heartbeat_url:
        _call("heartbeat_url", "GET", game.settings.heartbeat_url)


def tell_of_held_turn(game: Game, turn: Turn) -> None:
    if game.settings.webhook_url and not turn.alerted:
        message = f"Turn {turn.number} is held for review. See `toader review`."
        turn.alerted = _tell(game, "held", message)
        game.store.commit()


def tell_of_failure(game: Game) -> None:
    if game.settings.webhook_url and health.is_lasting(game) and not game.store.health.alerted:
        message = f"The game is stuck. {game.store.health.error}"
        game.store.health.alerted = _tell(game, "failing", message)
        game.store.commit()


def tell_of_lost_progress(game: Game, warning: str) -> None:
    if game.settings.webhook_url and not game.store.rehearsing:
        _tell(game, "edited", warning)


def tell_of_second_deletion(game: Game, turn: Turn) -> str:
    """Returns the message, which `toader status` shows too."""
    message = (
        f"Turn {turn.number} has been deleted from the blog twice, so the game is paused. "
        "`toader resume` posts it once more, and `toader rewind` goes back to before it."
    )
    log.error("%s", message)
    health.note_error(game, message)
    game.store.commit()
    if game.settings.webhook_url:
        _tell(game, "paused", message)
    return message


def _tell(game: Game, event: str, message: str) -> bool:
    return tell(game.settings.webhook_url, game.blog, event, message)


def tell(url: str, blog: str, event: str, message: str) -> bool:
    text = f"TOADER on {blog or 'your blog'}: {message}"
    # Slack and its kin show `text`, and Discord shows `content`.
    body = {"event": event, "blog": blog, "text": text, "content": text}
    return _call("webhook_url", "POST", url, body)


def _call(setting: str, method: str, url: str, body: dict[str, str] | None = None) -> bool:
    import httpx

    try:
        with httpx.stream(method, url, json=body, timeout=TIMEOUT) as response:
            if response.is_success:
                return True
            cause = f"HTTP {response.status_code}"
    except (httpx.HTTPError, httpx.InvalidURL, OSError, ValueError) as error:
        cause = type(error).__name__
    log.warning("Could not call `%s` (%s). Check it in toader.toml.", setting, cause)
    return False
