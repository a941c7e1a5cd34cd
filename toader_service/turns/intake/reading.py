"""Reply -> Reading. A reading is saved, so it is made once, and outlives the reply's text."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import update
from sqlmodel import col

from toader_service.crowd.reader import Reader
from toader_service.engine.plan import Plan, Repeal
from toader_service.engine.saving.snapshot import dump_plan, load_plan
from toader_service.engine.world import World
from toader_service.language.reading import Reading, ReplyKind
from toader_service.language.votes import read_vote
from toader_service.narration.phrases.wording import say_standing, say_steps
from toader_service.store import words
from toader_service.store.tables import Reply, Turn, WordFilter
from toader_service.turns import worlds
from toader_service.turns.game import Game
from toader_service.turns.intake.eligibility import Gate, replies_in_order, superseded
from toader_service.turns.moderation import standards, waiting
from toader_service.turns.moderation.in_force import moderated
from toader_service.turns.monitoring.health import where

log = logging.getLogger(__name__)

Columns = dict[str, object]
_BLANK: Columns = {
    **dict.fromkeys(("plan", "command", "orders", "reason"), ""),
    "possible": True,
    "obvious": True,
    "doubtful": False,
}


def read_new(game: Game, turn: Turn) -> None:
    """The caller commits."""
    replies, gate = replies_in_order(game), Gate(game)
    older = superseded(replies)
    unread = [r for r in replies if not r.kind and r.id not in older and not gate.has_banned(r)]
    texts = words.recall(game.store) if unread else {}
    if unread := [reply for reply in unread if reply.key in texts]:
        world = moderated(game, worlds.after(game, turn))
        read(game, world, unread, [texts[reply.key] for reply in unread])


def read_again(game: Game) -> None:
    """A reply whose text has expired stays unread, and so out of the draw, until the next sweep."""
    unread = {"kind": "", "plan": "", "command": "", "orders": "", "reason": ""}
    game.store.session.exec(update(Reply).where(~col(Reply.overruled)).values(unread))
    if last := game.store.open_turn():
        read_new(game, last)


def read(
    game: Game, world: World, replies: Sequence[Reply], texts: Sequence[str], trusted: bool = False
) -> None:
    """Gives each reply the reading of the text beside it. Trusted text is never left out."""
    banned = [] if trusted else [entry.word for entry in game.store.all(WordFilter)]
    reader = Reader(world, use_model=game.settings.model, banned_words=banned)
    readings = {text: reader.read(text) for text in texts}
    if trusted:
        readings = {text: _pardoned(game, reading) for text, reading in readings.items()}
    found = {text: _BLANK | _columns(world, text, reading) for text, reading in readings.items()}
    asked = []
    for reply, text in zip(replies, texts, strict=True):
        reply.sqlmodel_update(found[text])
        asked.append((reply, () if reply.kind == "vote" else readings[text].waiting))
    waiting.hold(game, asked)


def _pardoned(game: Game, reading: Reading) -> Reading:
    rules = (*reading.standing, *reading.waiting)
    if not (reading.steps or rules):
        return reading
    for rule in rules:
        standards.approve(game, rule)
    kind: ReplyKind = "command" if reading.steps else "standing"
    return replace(reading, kind=kind, standing=rules, waiting=())


def _columns(world: World, text: str, reading: Reading) -> Columns:
    try:
        # "Forget order number 2" is no vote for the second option.
        numbered = any(isinstance(rule, Repeal) and rule.number for rule in reading.standing)
        return (None if numbered else _as_vote(world, text)) or _as_plan(world, reading)
    except Exception as error:
        log.error("A reply's reading could not be saved (%s). Please report this.", where(error))
        return {"kind": "chatter", "reason": "its reading could not be saved"}


def _as_vote(world: World, text: str) -> Columns | None:
    choices = world.state.choices
    option = read_vote(text, choices[0]) if choices else None
    if option is None:
        return None
    label = choices[0].options[option].label
    return {"kind": "vote", "plan": dump_plan(Plan(vote=option)), "reason": f"for {label}"}


def _as_plan(world: World, reading: Reading) -> Columns:
    if reading.kind in ("chatter", "grief"):
        return {"kind": reading.kind, "reason": reading.reason}
    # A standing order's steps say what it is about. They are not a command.
    steps = reading.steps if reading.kind == "command" else ()
    if not (steps or reading.standing):
        return {"kind": reading.kind, "reason": "its wording needs approval"}
    plan = dump_plan(Plan(steps, reading.standing))
    # A plan that could not be loaded again would spoil the whole draw, so it fails here instead.
    load_plan(plan)
    return {
        "kind": reading.kind,
        "plan": plan,
        "command": say_steps(world, steps),
        "orders": "; ".join(say_standing(world, each) for each in reading.standing),
        "reason": reading.refusal.reason.replace("_", " ") if reading.refusal else "",
        "possible": reading.refusal is None,
        "obvious": reading.obvious,
        "doubtful": reading.doubtful,
    }
