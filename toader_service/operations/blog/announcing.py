"""The operator's own posts. They are never tagged `gameplay`, and their replies are never read."""

import hashlib

from sqlmodel import col, func, select

from toader_service.errors import UsageError
from toader_service.narration.post import Post
from toader_service.operations.blog import sending
from toader_service.store.tables import LogEntry
from toader_service.tumblr.markdown import to_blocks
from toader_service.turns import address
from toader_service.turns.game import Game


def announce(game: Game, tag: str, markdown: str) -> str:
    """The new post's address, or failing that its id."""
    blocks = to_blocks(markdown)
    if not blocks:
        raise UsageError("There is nothing to post. Give a Markdown file, or pipe the text in.")
    name = f"{tag}-{hashlib.sha256(repr(blocks).encode()).hexdigest()[:8]}"
    # A retry has the same marker. The same words posted again on purpose have a new one.
    alike = select(func.count()).where(
        LogEntry.action == "announce", col(LogEntry.detail).startswith(name)
    )
    marker = sending.marker(game, f"{name}-{game.store.session.exec(alike).one() + 1}")
    address.confirm(game)
    post_id = sending.send_once(game, Post(blocks, tags=(tag, marker), slug=marker))
    game.note("announce", f"{name}, post {post_id}")
    game.store.commit()
    return sending.address(game, post_id) or post_id
