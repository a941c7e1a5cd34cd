"""The tuned model's second opinion of a reply. `training/fit_reader.py` makes its weights."""

import logging
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

import numpy as np

from toader_service.engine.state import Thing
from toader_service.language.data import Words
from toader_service.language.model.clues import KINDS, ROLE_TAGS, VERBS, Clues
from toader_service.language.model.encoder import Model, encode, load_model, open_session
from toader_service.language.scene import Scene

FITTED = files(__package__) / "fitted"
HEAD_INPUTS = ("states", "verbs", "naming", "meanings", "facts")

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Opinion:
    """The probability of each kind of reply, of each first verb, and of each target or none."""

    kinds: dict[str, float]
    verbs: dict[str, float]
    targets: list[tuple[Thing | None, float]]

    def odds_on(self, thing: Thing | None) -> float:
        """Things of one kind are not told apart."""
        kind = thing and thing.kind
        return sum(share for one, share in self.targets if (one and one.kind) is kind)


class Adviser:
    """Serves all the replies to one scene. Without the model, it has no opinion."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene

    def consider(self, words: Words) -> Opinion | None:
        if self._ready is None:
            return None
        clues, encoder, head = self._ready
        given = clues.of(words)
        tags = given["verbs"] * len(ROLE_TAGS) + given["roles"]
        given["states"] = encode(encoder, given["tokens"], tags)
        shares = head.run(None, {name: given[name][None] for name in HEAD_INPUTS})
        kinds, verbs, targets = (row[0].tolist() for row in shares)
        return Opinion(
            dict(zip(KINDS, kinds, strict=True)),
            dict(zip(VERBS, verbs, strict=True)),
            list(zip((None, *clues.things), targets, strict=True)),
        )

    @cached_property
    def _ready(self) -> tuple[Clues, Any, Any] | None:
        model = load_model() if self._scene.meaning else None
        sessions = model and _sessions(model)
        return (Clues(self._scene, model), *sessions) if model and sessions else None


@cache
def _sessions(model: Model) -> tuple[Any, Any] | None:
    try:
        from toader_service.language.model.tuning import tuned

        with (FITTED / "tuning.npz").open("rb") as file, np.load(file) as taught:
            encoder = open_session(tuned(model.weights, taught))
        return encoder, open_session((FITTED / "head.onnx").read_bytes())
    except Exception as error:  # the libraries raise many kinds, and none may stop a turn
        log.warning(
            "Reading replies without a second opinion: the model could not be tuned (%r).", error
        )
        return None
