"""Post -> outbox: a turn, its state and its post are saved together, before any sending."""

import zlib

from sqlalchemy import delete, update
from sqlmodel import col

from toader_service.engine.saving import snapshot
from toader_service.engine.world import World
from toader_service.narration.blocks.credits import without_words
from toader_service.narration.occasion import Occasion
from toader_service.narration.post import Post
from toader_service.store import posts, snapshots, words
from toader_service.store.tables import Credit, Directive, Turn
from toader_service.turns.game import Game
from toader_service.turns.moderation import authors
from toader_service.turns.publishing import crediting
from toader_service.turns.resolution.planning import Decision


def add(game: Game, world: World, post: Post, occasion: Occasion, decision: Decision) -> Turn:
    """The caller commits."""
    store, number = game.store, occasion.number
    packed, keyframe = snapshots.pack(store, number, snapshot.dump(world.state))
    unquoted = without_words(post, occasion)
    turn = Turn(
        number=number,
        status="unsent",
        played_at=game.clock(),
        parent=number - 1 or None,
        plan=zlib.compress(snapshot.dump_plan(decision.plan).encode()),
        checksum=snapshot.checksum(world.state),
        fingerprint=game.edition.fingerprint,
        snapshot=packed,
        keyframe=keyframe,
        winner=decision.winner.id if decision.winner else None,
        post=posts.pack(unquoted),
        picture=post.picture.data if post.picture else None,
    )
    store.session.add(turn)
    entries = [entry for obeyed in crediting.named(decision) for entry in obeyed.entries]
    if unquoted != post:
        # The post may keep a player's words no longer than the reply itself may.
        expiries = (words.expiry(store, decision.replies[entry.id].key) for entry in entries)
        posts.keep_quoted(store, turn, post, min(filter(None, expiries)))
    entries += (each.entries[name] for each in decision.carried for name in each.motion.backers)
    backers = (entry for entry in entries if entry is not decision.winner)
    drawn = [decision.winner] if decision.winner else []
    askers = [query.entries[0] for query in decision.queries]
    parts = {authors.BACKED: [*backers], authors.DRAWN: drawn, authors.ASKED: askers}
    for part, credited in parts.items():
        authors.credit(game, number, (decision.replies[e.id] for e in credited), part)
    for directive in decision.directives:
        directive.turn = number
    return turn


def withdraw(game: Game, turn: Turn) -> None:
    """Takes back a turn that Tumblr cannot have."""
    session = game.store.session
    posts.drop_quoted(game.store, turn)
    session.exec(delete(Credit).where(col(Credit.turn) == turn.number))
    session.exec(update(Directive).values(turn=None))
    session.delete(turn)
    session.flush()
