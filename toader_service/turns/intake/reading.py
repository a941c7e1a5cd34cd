"""Reply -> Reading. A reading is saved, so it is made once, and outlives the reply's text."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import update
from sqlmodel import col

from toader_service.crowd.reader import Reader
from toader_service.crowd.replies import Heard, hear
from toader_service.engine.plan import Plan
from toader_service.engine.saving.snapshot import dump_plan, load_plan
from toader_service.engine.world import World
from toader_service.language.reading import Reading, ReplyKind
from toader_service.narration.answers.answering import restate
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
    recall_last_command(game, world)
    reader = Reader(world, use_model=game.settings.model, banned_words=banned)
    heard = {text: _safely_heard(world, reader, text) for text in texts}
    if trusted:
        heard = {text: replace(h, reading=_pardoned(game, h.reading)) for text, h in heard.items()}
    found = {text: _BLANK | _columns(world, each) for text, each in heard.items()}
    asked = []
    for reply, text in zip(replies, texts, strict=True):
        reply.sqlmodel_update(found[text])
        asked.append((reply, heard[text].reading.waiting))
    waiting.hold(game, asked)


def with_words(game: Game, world: World, reply: Reply, command: Plan) -> Plan:
    """The command with its speech and reasons, for as long as the reply's text is kept.

    They are never saved, so the text is read again.
    """
    text = words.find(game.store, reply.key)
    if not text:
        return command
    recall_last_command(game, world)
    again = _safely_heard(world, Reader(world, use_model=game.settings.model), text).plan
    return command.with_words_of(again) if again.steps == command.steps else command


def recall_last_command(game: Game, world: World) -> None:
    """For "again" and for pronouns, unless its wording has since been barred."""
    last = worlds.last_played(game, game.store.open_turn())
    steps = ((last and worlds.plan_of(last)) or Plan()).steps
    if steps and not standards.Standards(game, world).against_steps(steps):
        world.last_command = steps


def _safely_heard(world: World, reader: Reader, text: str) -> Heard:
    try:
        return hear(world, reader, text)
    except Exception as error:
        log.error("A reply could not be read (%s). Please report this.", where(error))
        return Heard(Reading("chatter", reason="it could not be read"), text)


def _pardoned(game: Game, reading: Reading) -> Reading:
    rules = (*reading.standing, *reading.waiting)
    if not (reading.steps or rules):
        return reading
    for rule in rules:
        standards.approve(game, rule)
    kind: ReplyKind = "command" if reading.steps else "standing"
    return replace(reading, kind=kind, standing=rules, waiting=())


def _columns(world: World, heard: Heard) -> Columns:
    try:
        return _as_plan(world, heard)
    except Exception as error:
        log.error("A reply's reading could not be saved (%s). Please report this.", where(error))
        return {"kind": "chatter", "reason": "its reading could not be saved"}


def _as_plan(world: World, heard: Heard) -> Columns:
    reading, asked = heard.reading, heard.plan
    vote = "" if asked.vote is None else f"for {world.state.choices[0].options[asked.vote].label}"
    question = f"ask “{restate(world, asked.questions[0])}”" if asked.questions else ""
    if not (asked.steps or asked.standing):
        if vote or question:
            kind = "vote" if vote else "question"
            return {"kind": kind, "plan": dump_plan(asked), "orders": question, "reason": vote}
        left_out = reading.kind in ("chatter", "grief")
        reason = reading.reason if left_out else "its wording needs approval"
        return {"kind": reading.kind, "reason": reason}
    plan = dump_plan(asked)
    besides = [*(say_standing(world, each) for each in asked.standing), vote and f"vote {vote}"]
    # A plan that could not be loaded again would spoil the whole draw, so it fails here instead.
    load_plan(plan)
    return {
        "kind": reading.kind,
        "plan": plan,
        "command": say_steps(world, asked.steps),
        "orders": "; ".join(filter(None, (*besides, question))),
        "reason": reading.refusal.reason.replace("_", " ") if reading.refusal else "",
        "possible": reading.refusal is None,
        "obvious": reading.obvious,
        "doubtful": reading.doubtful,
    }
