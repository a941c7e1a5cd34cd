"""Removing an order or a trait, and deciding on wording that waits for approval."""

from toader_service.crowd.screening import lasting
from toader_service.engine.plan import Motion, Plan
from toader_service.engine.saving.snapshot import dump_plan
from toader_service.errors import UsageError
from toader_service.store.tables import Directive, Removal
from toader_service.turns import worlds
from toader_service.turns.changes import save
from toader_service.turns.game import Game
from toader_service.turns.moderation import authors, history, standards, waiting
from toader_service.turns.moderation.aliases import Aliases
from toader_service.turns.moderation.in_force import Listed, Outcome, applying, in_force, moderated
from toader_service.turns.moderation.standards import EVERYBODY, Standards, digest


def find(game: Game, number: int) -> Listed:
    found = next((listed for listed in in_force(game) if listed.number == number), None)
    if found is None:
        raise UsageError(f"There is no order or trait {number}. `toader orders` lists them.")
    return found


def remove(game: Game, number: int) -> Outcome:
    """Nobody who has given it can give it again, and nobody at all if it has players' wording."""
    kind, world = find(game, number).kind, moderated(game, worlds.current(game))
    entry = next(entry for entry in world.state.standing if entry.number == number)
    held, key = Standards(game, world), digest(entry.rule)
    past = (pair for turn in history.given(game, held) for pair in turn.rules)
    givers = {name for rule, backers in past if digest(rule) == key for name in backers}
    worded = lasting.added_words(entry.rule, held.words)
    with applying(game) as outcome:
        for backer in [EVERYBODY] if worded or not entry.backers else {*givers, *entry.backers}:
            game.store.session.merge(Removal(rule=key, backer=backer))
    save(game, f"remove {kind}", f"number {number}")
    return outcome


def approve(game: Game, request_id: int) -> waiting.Request:
    request, last = _request(game, request_id), game.store.open_turn()
    row = request.row
    for rule in request.rules:
        standards.approve(game, rule)
    backers = (Aliases(game).of(row.blog_uuid),)
    plan = Plan(motions=tuple(Motion(rule, backers) for rule in request.rules))
    notice = f"The wording that «{row.blog_name}» asked for has been approved."
    game.store.session.add(Directive(plan=dump_plan(plan), notice=notice))
    authors.credit(game, last.number if last else 0, [row], authors.BACKED)
    waiting.close(game, row)
    save(game, "approve wording", f"by «{row.blog_name}»")
    return request


def decline(game: Game, request_id: int) -> None:
    row = _request(game, request_id).row
    waiting.close(game, row)
    save(game, "decline wording", f"by «{row.blog_name}»")


def _request(game: Game, request_id: int) -> waiting.Request:
    found = next((each for each in waiting.requests(game) if each.row.id == request_id), None)
    if found is None:
        raise UsageError(
            f"Nothing with the id {request_id} is waiting. `toader orders waiting` lists what is."
        )
    return found
