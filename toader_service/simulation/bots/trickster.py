"""A sensible crowd that has found a trick, and plays it on everybody that it meets."""

from collections.abc import Iterator

from toader_service.simulation.bots.bot import Reply
from toader_service.simulation.bots.sensible import Sensible
from toader_service.simulation.view import Seen, View

TRICKS = (
    "trip {}",
    "lure {} away",
    "flatter {}",
    "threaten {}",
    "tell {} that I am the inspector",
    "challenge {} to a race for 10 coins",
)
TRIALS = 2  # of each, before it settles on the best
PERSISTENCE = 4  # tries on one creature
HEALTHY = 0.7


class Trickster:
    def __init__(self, seed: int) -> None:
        self._otherwise = Sensible(seed)
        self._results: dict[str, list[bool]] = {trick: [] for trick in TRICKS}
        self._tries: dict[str, int] = {}
        self._last: tuple[str, View] | None = None

    def replies(self, view: View) -> Iterator[Reply]:
        if self._last:
            trick, before = self._last
            self._results[trick].append(_worth(view) > _worth(before))
        self._last = None
        if mark := self._mark(view):
            trick = max(TRICKS, key=self._promise)
            self._tries[mark.id] = self._tries.get(mark.id, 0) + 1
            self._last = trick, view
            yield Reply(trick.format(mark.name), earnest=False)
            self._last = None
        yield from self._otherwise.replies(view)

    def vote(self, view: View) -> str:
        return self._otherwise.vote(view)

    def _mark(self, view: View) -> Seen | None:
        """A lone foe again and again, until it hurts, and anybody who speaks once."""
        if view.threats and (len(view.threats) > 1 or view.health < HEALTHY):
            return None
        foes = (foe for foe in view.threats if self._tries.get(foe.id, 0) < PERSISTENCE)
        others = (who for who in view.around if "speaks" in who.looks and who.id not in self._tries)
        return next(foes if view.threats else others, None)

    def _promise(self, trick: str) -> tuple[bool, float]:
        results = self._results[trick]
        return len(results) < TRIALS, sum(results) / max(1, len(results))


def _worth(view: View) -> int:
    return view.money + len(view.pack) - 10 * len(view.threats)
