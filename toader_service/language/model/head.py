"""Turns the vectors of a reply's tokens into odds. `training/head.py` is the same, in PyTorch."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float32]

NEVER = -60.0  # added to the score of what does not count


@dataclass(frozen=True, slots=True)
class Odds:
    """Each has a row for every part of the reply, except `spans`, which has one for every token."""

    kinds: Vector
    verbs: Vector
    targets: Vector  # the first is nothing
    aims: Vector
    spans: Vector
    gists: Vector  # of length 1, and near each other when the meanings are


class Head:
    def __init__(self, taught: Mapping[str, Vector]) -> None:
        names = (name for name in taught if name.startswith("head."))
        self._weights = {name[5:]: taught[name].astype(np.float32) for name in names}

    def gist(self, means: Vector) -> Vector:
        return _unit(self._layer("gist", means))

    def odds(self, states: Vector, clues: Mapping[str, NDArray[Any]], things: Vector) -> Odds:
        """`things` holds the gist of each thing's brief."""
        parts, trust = clues["parts"], self._weights["trust"]
        attention = self._layer("attention", states).T[:, None] + NEVER * ~parts
        on_kind, on_verb = _softmax(attention[:2])
        means = parts @ states / parts.sum(1, keepdims=True)
        of_kind = np.hstack([states[:1].repeat(len(parts), 0), on_kind @ states])
        of_verb = np.hstack([means, on_verb @ states])
        verbs = self._layer("verb", of_verb)
        listed = np.eye(verbs.shape[1] + 2)[clues["verbs"], 2:]
        # A thing scores by the word that best names or describes it, and by suiting what is asked.
        alike = _unit(states) @ things.T
        learnt = self._layer("asking", states) @ self._layer("answering", things).T
        fits = attention[2][:, :, None] + trust[1] * clues["naming"] + trust[2] * alike + learnt
        wanted = self._layer("wanted", of_verb)
        targets = np.logaddexp.reduce(fits, 1) + wanted[:, 1:] @ clues["facts"].T
        on_aim = _softmax(self._layer("heed", states).T + NEVER * ~parts)
        return Odds(
            _softmax(self._layer("kind", of_kind)),
            _softmax(verbs + trust[0] * on_verb @ listed),
            _softmax(np.hstack([wanted[:, :1] + 6, targets])),
            _softmax(self._layer("aim", np.hstack([of_verb, on_aim @ states]))),
            _softmax(self._layer("span", states)),
            self.gist(means),
        )

    def _layer(self, name: str, values: Vector) -> Vector:
        return values @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]


def _softmax(scores: Vector) -> Vector:
    raised = np.exp(scores - scores.max(-1, keepdims=True))
    return np.asarray(raised / raised.sum(-1, keepdims=True), np.float32)


def _unit(vectors: Vector) -> Vector:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True), np.float32)
