"""A game stays on the server and the blog where it began. The blog may be renamed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from toader_service.errors import UsageError
from toader_service.tumblr.names import blog_identifier

if TYPE_CHECKING:
    from toader_service.tumblr.client import TumblrClient
    from toader_service.turns.game import Game


class ElsewhereError(UsageError):
    def __init__(self, cause: str) -> None:
        super().__init__(
            f"{cause} Nothing was posted. Put TUMBLR_API_URL, and `blog` in toader.toml, back as "
            "they were. A game somewhere else needs a new TOADER_HOME."
        )


def require_same_address(game: Game, client: TumblrClient) -> None:
    """It makes a call only if the blog's name has changed. The caller commits."""
    setup = game.store.setup
    if setup.server not in ("", client.host):
        raise ElsewhereError(f"This game is played at {setup.server}, not at {client.host}.")
    last = game.store.open_turn()
    if client.blog == blog_identifier(setup.blog) or last is None:
        return
    if setup.blog_uuid:
        is_renamed = client.blog_info().uuid == setup.blog_uuid
    else:
        is_renamed = client.has_post(last.post_id or "")
    if not is_renamed:
        raise ElsewhereError(f"This game is played on {setup.blog}, not on {client.blog}.")
    setup.blog = client.blog


def require_same_blog(game: Game, uuid: str) -> None:
    """Until the opening has been sent, the game is free to move. The caller commits."""
    setup = game.store.setup
    if setup.server and uuid and setup.blog_uuid not in (None, uuid):
        raise ElsewhereError(f"The blog that is called {game.blog} here is not this game's blog.")
    setup.blog_uuid = uuid or setup.blog_uuid


def confirm(game: Game) -> None:
    """For work on the blog that no survey comes before. It makes one call."""
    require_same_blog(game, game.tumblr.blog_info().uuid)


def remember(game: Game) -> None:
    """For when a post is known to be on the blog."""
    setup = game.store.setup
    setup.server, setup.blog = game.tumblr.host, game.tumblr.blog
