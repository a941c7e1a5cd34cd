"""What an unlisted verb or a loose description is most like, by the untuned model."""

import contextlib
import hashlib
import os
from functools import cache

import numpy as np

from toader_service.engine.content.kinds import Kind
from toader_service.engine.state import Thing
from toader_service.language.data import entries, table
from toader_service.language.model.downloads import REVISION
from toader_service.language.model.encoder import Model, Vector, cache_folder, load_model
from toader_service.language.syntax.lexicon import Sense

_SAME_VERB = 0.62  # the least likeness at which an unlisted verb is taken for one of the game's
_SAME_THING = 0.54
_SAME_CREATURE = 0.33
_CLEAR_LEAD = 0.05


class Meaning:
    """Without the model, each answer is the one that changes nothing."""

    def __init__(self) -> None:
        self._kinds: dict[str, Vector] = {}

    def sense(self, word: str) -> Sense | None:
        """The game's verb that an unlisted one means, or else the manner of improvising it."""
        model = load_model()
        if model is None:
            return None
        keys, vectors = _verbs(model)
        likeness = vectors @ model.embed(f"to {word}")
        for at in np.argsort(-likeness):
            verb, _, variant = keys[at].partition(" ")
            if verb == "improvise" or likeness[at] >= _SAME_VERB:
                return Sense(verb, variant, word)
        return None

    def described(self, words: str, things: list[Thing], fanciful: bool) -> list[Thing]:
        """The things of the one kind that the words clearly describe."""
        model = load_model()
        if model is None or not things:
            return []
        said = model.embed(words)
        likeness = {t.kind.id: float(max(self._kind(model, t.kind) @ said)) for t in things}
        best, second = [*sorted(likeness.values(), reverse=True), 0][:2]
        if best < (_SAME_CREATURE if fanciful else _SAME_THING) or best - second < _CLEAR_LEAD:
            return []
        return [thing for thing in things if likeness[thing.kind.id] == best]

    def _kind(self, model: Model, kind: Kind) -> Vector:
        if kind.id not in self._kinds:
            texts = (f"the {kind.name}", kind.brief or kind.name)
            self._kinds[kind.id] = np.stack([model.embed(text) for text in texts])
        return self._kinds[kind.id]


@cache
def _verbs(model: Model) -> tuple[list[str], Vector]:
    pairs = [
        (key, verb) for key, verbs in table("examples")["verbs"].items() for verb in entries(verbs)
    ]
    return [key for key, _ in pairs], _embed_all(model, [f"to {verb}" for _, verb in pairs])


def _embed_all(model: Model, texts: list[str]) -> Vector:
    """Kept on disk, since each tick is a new process. A cache that fails only costs time."""
    name = hashlib.sha256("\n".join((REVISION, *texts)).encode()).hexdigest()[:16]
    with contextlib.suppress(OSError, ValueError, EOFError):
        return np.asarray(np.load(cache_folder() / f"examples-{name}.npy"), np.float32)
    vectors = np.stack([model.embed(text) for text in texts])
    with contextlib.suppress(OSError):
        unfinished = cache_folder() / f"unfinished-{os.getpid()}.npy"
        np.save(unfinished, vectors)
        unfinished.replace(cache_folder() / f"examples-{name}.npy")
    return vectors
