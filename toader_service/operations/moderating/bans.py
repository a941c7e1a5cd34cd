"""Bans. One follows a blog through a rename, once the blog's uuid is known."""

from dataclasses import dataclass

from sqlmodel import col, func, or_, select

from toader_service.errors import ToaderError, UsageError
from toader_service.settings.durations import say_duration
from toader_service.store import posts
from toader_service.store.tables import Ban, Credit, Reply
from toader_service.tumblr.names import blog_identifier
from toader_service.turns.changes import save
from toader_service.turns.game import Game
from toader_service.turns.moderation.in_force import Outcome, applying


@dataclass(frozen=True, slots=True)
class Player:
    blog_name: str
    blog_uuid: str | None


def ban(game: Game, blog: str, seconds: int | None = None) -> tuple[Player, Outcome]:
    player = identify(game, blog)
    if player.blog_uuid is None and "." in player.blog_name:
        raise UsageError(
            f"Tumblr could not say which blog is at {player.blog_name}. "
            "Ban it by the name that `toader replies` shows."
        )
    with applying(game) as outcome:
        record_ban(game, player, None if seconds is None else game.true_time() + seconds)
    _unquote(game, player)
    term = "for good" if seconds is None else f"for {say_duration(seconds)}"
    save(game, "ban", f"«{player.blog_name}» {term}{outcome}")
    return player, outcome


def record_ban(game: Game, player: Player, until: float | None) -> None:
    """Replaces any ban that the blog already has."""
    for earlier in _bans_on(game, player):
        game.store.session.delete(earlier)
    game.store.session.add(Ban(blog_name=player.blog_name, blog_uuid=player.blog_uuid, until=until))


def unban(game: Game, blog: str) -> Player:
    player = identify(game, blog)
    bans = _bans_on(game, player)
    if not bans:
        raise UsageError(f"{player.blog_name} is not banned. `toader bans` lists who is.")
    for lifted in bans:
        game.store.session.delete(lifted)
    save(game, "unban", f"«{player.blog_name}»")
    return player


def identify(game: Game, blog: str) -> Player:
    """From the open post's replies, or else from Tumblr, or else from earlier turns."""
    name = blog_identifier(blog)
    return (
        _seen(game, Reply, name)
        or _look_up(game, name)
        or _seen(game, Credit, name)
        or Player(name, None)
    )


def _seen(game: Game, table: type[Reply] | type[Credit], name: str) -> Player | None:
    matches = or_(func.lower(table.blog_name) == name, col(table.blog_uuid) == name)
    query = select(table.blog_name, table.blog_uuid).where(matches).order_by(col(table.id).desc())
    found = game.store.session.exec(query.limit(1)).first()
    return Player(found[0].lower(), found[1]) if found else None


def _look_up(game: Game, name: str) -> Player | None:
    try:
        found = game.tumblr.blog_info(name)
    except ToaderError:
        # Moderation has to work while Tumblr is down, and before there are any credentials.
        return None
    return Player(found.name.lower(), found.uuid)


def _bans_on(game: Game, player: Player) -> list[Ban]:
    return [
        ban
        for ban in game.store.all(Ban)
        if ban.blog_name == player.blog_name or (ban.blog_uuid or "") == player.blog_uuid
    ]


def _unquote(game: Game, player: Player) -> None:
    """A turn that is already decided stands, but it need not repeat the blog's words."""
    newest = game.store.newest_turn()
    named = select(Credit.turn).where(Credit.blog_uuid == player.blog_uuid)
    if newest is not None and newest.number in game.store.session.exec(named):
        posts.drop_quoted(game.store, newest)
