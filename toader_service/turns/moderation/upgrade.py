"""Holds a game that was saved before wording was screened to today's rules, once."""

import logging

from toader_service.engine.standing import backing
from toader_service.store import posts
from toader_service.turns import worlds
from toader_service.turns.changes import save
from toader_service.turns.game import Game
from toader_service.turns.intake import reading
from toader_service.turns.moderation import history
from toader_service.turns.moderation.in_force import listed
from toader_service.turns.moderation.standards import Standards

log = logging.getLogger(__name__)

_WHY = {
    "banned": "its blog is banned",
    "forgotten": "its player has been forgotten",
    "removed": "it had been removed",
    "filtered": "it holds a filtered word",
    "unvouched": "its wording cannot be vouched for",
    None: "its blog has too many",
}


def screen_old_game(game: Game) -> None:
    store, newest = game.store, game.store.newest_turn()
    changed: list[int] = []
    if newest is not None and store.open_turn() is not None:
        _log_withdrawals(game)
        changed = history.scrub(game, worlds.current(game))
        posts.drop_quoted(store, newest)
        reading.read_again(game)
    store.setup.screened = True
    turns = ", ".join(map(str, changed[:20])) + ("…" if len(changed) > 20 else "")
    advice = f"the blog still shows withdrawn wording in turns {turns}; see `toader takedown`"
    if changed:
        log.warning("After the upgrade, %s.", advice)
    save(game, "upgrade", advice if changed else "players' wording was screened")


def _log_withdrawals(game: Game) -> None:
    world = worlds.current(game)
    verdict = Standards(game, world).verdict()
    everything = {each.number: each for each in listed(game, world, world.state.standing)}
    done = backing.moderate(world, verdict.moderation)
    for entry in (*done.withdrawn, *done.lapsed):
        each = everything[entry.number]
        by = "".join(f" by «{name}»" for name in each.by[:1])
        detail = f"{each.kind} {each.number}{by}: {_WHY[verdict.causes.get(each.number)]}"
        log.info("Withdrew %s %d.", each.kind, each.number)
        game.note("withdrawn", detail)
