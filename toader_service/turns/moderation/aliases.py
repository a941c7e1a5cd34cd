"""The alias by which a saved game knows each blog, and the way back to its name."""

from sqlmodel import col, select

from toader_service.crowd.draw_numbers import alias
from toader_service.store.tables import Credit, Forgotten
from toader_service.turns.game import Game

ERASED = ""  # the uuid of a credit whose player has been forgotten, and its alias


class Aliases:
    def __init__(self, game: Game) -> None:
        self._game = game
        self.forgotten = {ERASED, *(row.backer for row in game.store.all(Forgotten))}

    def of(self, uuid: str) -> str:
        """A player who has been forgotten comes back under a new one."""
        if uuid == ERASED:
            return ERASED
        found = alias(self._game.store.setup.draw_key, uuid)
        while found in self.forgotten:
            found = alias(self._game.store.setup.draw_key, found)
        return found

    def names(self) -> dict[str, str]:
        """The latest name of each blog that has been obeyed, by its alias."""
        query = select(Credit.blog_uuid, Credit.blog_name).order_by(col(Credit.id))
        latest = dict(self._game.store.session.exec(query).all())
        return {self.of(uuid): name for uuid, name in latest.items() if uuid != ERASED}
