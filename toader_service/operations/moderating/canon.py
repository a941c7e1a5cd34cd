"""Removing a piece of canon."""

from toader_service.errors import UsageError
from toader_service.store.tables import Removal
from toader_service.turns.changes import save
from toader_service.turns.game import Game
from toader_service.turns.moderation.in_force import Outcome, Piece, applying, canon_in_force
from toader_service.turns.moderation.standards import EVERYBODY, wording_digest


def find(game: Game, piece_id: str) -> Piece:
    found = next((piece for piece in canon_in_force(game) if piece.id == piece_id), None)
    if found is None:
        raise UsageError(f"No canon has the id {piece_id}. `toader canon` lists it.")
    return found


def remove(game: Game, piece_id: str) -> Outcome:
    piece = find(game, piece_id)
    keys = [piece.id, *([wording_digest(piece.wording)] if piece.wording else [])]
    with applying(game) as outcome:
        for key in keys:
            game.store.session.merge(Removal(rule=key, backer=EVERYBODY))
    save(game, "remove canon", f"{piece.what} {piece.id}")
    return outcome
