"""Orders and traits whose wording waits for the operator. It expires with the reply's own text."""

from dataclasses import dataclass

from sqlalchemy import delete
from sqlmodel import col, select

from toader_service.engine.plan import Plan, Rule
from toader_service.engine.saving.snapshot import dump_plan, load_plan
from toader_service.store import words
from toader_service.store.tables import Reply, Waiting, Words
from toader_service.turns.game import Game
from toader_service.turns.intake.eligibility import Gate


@dataclass(frozen=True, slots=True)
class Request:
    row: Waiting
    rules: tuple[Rule, ...]


def hold(game: Game, asked: list[tuple[Reply, tuple[Rule, ...]]]) -> None:
    """For replies that have just been read. What the operator has decided is not asked again."""
    store = game.store
    rows = {row.key: row for row in store.all(Waiting)}
    earlier = [rows[reply.key] for reply, _ in asked if reply.key in rows]
    words.erase(store, {words.waiting_key(row.key) for row in earlier})
    for reply, rules in asked:
        row, until = rows.get(reply.key), rules and words.expiry(store, reply.key)
        if until and not (row and row.decided):
            text = dump_plan(Plan(standing=rules))
            words.keep(store, {words.waiting_key(reply.key): text}, until)
            name, uuid = reply.blog_name.lower(), reply.blog_uuid
            store.session.add(row or Waiting(key=reply.key, blog_name=name, blog_uuid=uuid))


def requests(game: Game) -> list[Request]:
    """Oldest first, without those of a banned blog or of a reply that no longer counts."""
    session, gate, found = game.store.session, Gate(game), []
    for row in game.store.all(Waiting):
        text = words.find(game.store, words.waiting_key(row.key))
        reply = session.exec(select(Reply).where(Reply.key == row.key)).first()
        if text and not gate.has_banned(row) and not (reply and gate.bars(reply)):
            found.append(Request(row, load_plan(text).standing))
    return found


def close(game: Game, row: Waiting) -> None:
    row.decided = True
    words.erase(game.store, {words.waiting_key(row.key)})


def forget_finished(game: Game) -> None:
    """For when the replies to a post are about to go."""
    session, gate = game.store.session, Gate(game)
    theirs = select(Reply).where(col(Reply.key).in_(select(Waiting.key)))
    void = (reply.key for reply in session.exec(theirs) if gate.bars(reply))
    words.erase(game.store, set(map(words.waiting_key, void)))
    kept = select(Words.key)
    session.exec(delete(Waiting).where((words.WAITING + col(Waiting.key)).not_in(kept)))
