"""Overruling the reading of a reply, and filtering words."""

import logging

from toader_service.crowd.griefing.wording import Filters
from toader_service.errors import UsageError
from toader_service.narration.formats.plain import blocks_to_text
from toader_service.store import posts, words
from toader_service.store.tables import Reply, WordFilter
from toader_service.tumblr.errors import TumblrError
from toader_service.turns import worlds
from toader_service.turns.changes import save
from toader_service.turns.game import Game
from toader_service.turns.intake import polling, reading
from toader_service.turns.moderation.in_force import Outcome, applying, moderated
from toader_service.turns.monitoring import health, quota

log = logging.getLogger(__name__)

LONGEST_FILTER = 100


def fetch(game: Game) -> None:
    """Brings in the newest replies, if Tumblr may be asked just now."""
    turn = game.store.newest_turn()
    if turn is None or turn.status != "published" or health.reason_to_wait(game):
        return
    try:
        polling.read_newest(game, turn)
    except (TumblrError, UsageError, polling.PostGoneError) as error:
        log.warning("Showing the replies of the last poll. %s", error)
    reading.read_new(game, turn)
    quota.remember(game)
    game.store.commit()


def reject(game: Game, reply_id: int) -> Reply:
    reply = _find(game, reply_id)
    reply.mark = "rejected"
    save(game, "reject", _named(reply))
    return reply


def restore(game: Game, reply_id: int) -> Reply:
    """Undoes a rejection, a redraw or a setting aside, or else overrules the griefing judge."""
    reply = _find(game, reply_id)
    if not reply.mark:
        text = words.find(game.store, reply.key)
        if reply.kind != "grief":
            raise UsageError(
                f"Reply {reply_id} was neither rejected nor taken for griefing. To change what it "
                "means, use `toader replies correct`; to lift a ban, `toader unban`."
            )
        _overrule(game, reply, text or "")
    reply.mark = ""
    save(game, "restore", _named(reply))
    return reply


def correct(game: Game, reply_id: int, meaning: str) -> Reply:
    reply = _find(game, reply_id)
    _overrule(game, reply, meaning)
    reply.obvious, reply.mark = False, ""
    save(game, "correct", f"{_named(reply)} means: {meaning_of(reply)}")
    return reply


def meaning_of(reply: Reply) -> str:
    vote = f"vote {reply.reason}" if reply.kind == "vote" else ""
    return "; ".join(filter(None, (reply.command, reply.orders, vote)))


def add_filters(game: Game, written: list[str]) -> Outcome:
    tidied = list(map(_tidy, written))
    with applying(game) as outcome:
        for word in tidied:
            game.store.session.merge(WordFilter(word=word))
    newest = game.store.newest_turn()
    quoted = newest and posts.quoted(game.store, newest)
    if newest and quoted and Filters(tidied).catch(blocks_to_text((*quoted.above, *quoted.below))):
        posts.drop_quoted(game.store, newest)
    reading.read_again(game)
    save(game, "add filters", f"{', '.join(tidied)}{outcome}")
    return outcome


def remove_filters(game: Game, written: list[str]) -> None:
    for word in dict.fromkeys(map(_tidy, written)):
        entry = game.store.session.get(WordFilter, word)
        if entry is None:
            raise UsageError(f"{word!r} is not filtered. `toader filters` lists what is.")
        game.store.session.delete(entry)
    reading.read_again(game)
    save(game, "remove filters", ", ".join(map(_tidy, written)))


def _find(game: Game, reply_id: int) -> Reply:
    newest = game.store.newest_turn()
    if newest is not None and newest.status == "unsent" and newest.published_at is None:
        raise UsageError(
            f"Turn {newest.number} has been drawn already, and is waiting to be sent. "
            "To undo it, use `toader rewind`."
        )
    reply = game.store.session.get(Reply, reply_id) if 0 < reply_id < 2**31 else None
    if reply is None or reply.mark == "forgotten":
        raise UsageError(f"This turn has no reply {reply_id}. `toader replies` lists them.")
    return reply


def _overrule(game: Game, reply: Reply, text: str) -> None:
    world = moderated(game, worlds.after(game, game.store.open_turn()))
    reading.read(game, world, [reply], [text], trusted=True)
    if not reply.plan:
        raise UsageError(
            "No command could be read in that. Say plainly what the reply means, as in: "
            f'toader replies correct {reply.id} "open the chest"'
        )
    reply.overruled, reply.doubtful = True, False


def _tidy(word: str) -> str:
    tidy = " ".join(word.casefold().split())
    if not (0 < len(tidy) <= LONGEST_FILTER and tidy.isprintable()):
        raise UsageError(f"A filter is a word or phrase of 1 to {LONGEST_FILTER} characters.")
    return tidy


def _named(reply: Reply) -> str:
    return f"reply {reply.id} by «{reply.blog_name.lower()}»"
