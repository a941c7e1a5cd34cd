"""A held turn. Changing one plays it again from the turn before, with the same dice."""

import logging

from toader_service.engine.plan import Plan, Ruling
from toader_service.errors import UsageError
from toader_service.narration.plain import story_of, with_story
from toader_service.settings.home import write_privately
from toader_service.store import posts, words
from toader_service.store.tables import Reply, Turn
from toader_service.turns import outbox, planning, playing, resolve, worlds
from toader_service.turns.game import Game

log = logging.getLogger(__name__)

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


def story(turn: Turn) -> str:
    return story_of(posts.unpack(turn))


def edit(game: Game, checksum: str, text: str) -> Turn:
    """`checksum` is of the turn that was opened in the editor, during which no lock was held."""
    turn = held_turn(game)
    if turn.checksum != checksum:
        raise UsageError("The held turn changed while you were editing it. Edit it again.")
    if not text.strip() or len(text) > LONGEST_STORY:
        raise UsageError(f"The prose must be 1 to {LONGEST_STORY:,} characters. It is unchanged.")
    turn.retold = turn.retold or text != story(turn)
    _retell(game, turn, text)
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


def play_again(game: Game, held: Turn, ruling: Ruling | None = None) -> Turn | None:
    """None if nothing is left to play, and the post is open again. The caller commits."""
    last, plan = game.store.open_turn(), worlds.plan_of(held)
    winner = planning.decide(game, worlds.after(game, last), last).winner
    if (winner.id if winner else None) == held.winner:
        ruling = ruling or (plan.ruling if plan else None)
    elif held.winner is not None:
        # However it came about, the operator saw one winner and the crowd will see another.
        game.store.polling.redraws += 1
    told = story(held)
    outbox.withdraw(game, held)
    turn = resolve.play_next(game, last, ruling)
    if turn is not None:
        turn.status, turn.alerted = "held", held.alerted
        if turn.plan == held.plan:
            turn.played_at = held.played_at
    same_plan = turn is not None and turn.plan == held.plan
    if turn and (same_plan or (held.retold and _same_deed(plan, worlds.plan_of(turn)))):
        turn.retold = held.retold
        _retell(game, turn, told)
    elif held.retold:
        path = game.home.folder / f"turn-{held.number}-prose.txt"
        write_privately(path, told.encode())
        log.warning("Turn %d has changed under your prose, which is in %s.", held.number, path)
    return turn


def _same_deed(before: Plan | None, after: Plan | None) -> bool:
    """Whether only the operator's additions differ. The post discloses those by itself."""
    if before is None or after is None:
        return False
    kept = (*after.standing, *(motion.rule for motion in after.motions))
    given = (*before.standing, *(motion.rule for motion in before.motions))
    same_command = (before.steps, before.ruling, before.vote) == (
        after.steps,
        after.ruling,
        after.vote,
    )
    return same_command and all(rule in kept for rule in given)


def _retell(game: Game, turn: Turn, text: str) -> None:
    if text == story(turn):
        return
    turn.post = posts.pack(with_story(posts.unpack(turn), text))
    quoted = posts.quoted(game.store, turn)
    until = words.expiry(game.store, posts.words_key(turn.number))
    if quoted and until:
        posts.keep_quoted(game.store, turn, with_story(quoted, text), until)
