"""MiniLM, which turns a few words into a vector. It is fetched once, and may never arrive."""

import logging
import threading
import time
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

from toader_service.language.model import downloads

Vector = NDArray[np.float32]

_MOST_TOKENS = 48
_PATIENCE = 60  # seconds that a turn waits for a download, which then goes on without it
_LOOK_EVERY = 60
_RETRY_AFTER = 3600

log = logging.getLogger(__name__)


class Model:
    def __init__(self, weights: str, tokenizer: str) -> None:
        from tokenizers import Tokenizer

        self.weights = weights  # the path of the ONNX file
        self._session = open_session(weights)
        editable = Tokenizer.from_file(tokenizer)
        editable.padding = None
        self._tokenizer = editable.compile()

    def tokens(self, text: str) -> list[int]:
        """With the marks of the start and the end."""
        return list(self._tokenizer.encode(text).ids)

    def embed(self, text: str) -> Vector:
        tokens = np.array(self.tokens(text)[:_MOST_TOKENS], np.int64)
        mean = encode(self._session, tokens, tokens * 0).mean(axis=0)
        return np.asarray(mean / np.linalg.norm(mean), np.float32)


def encode(session: Any, tokens: NDArray[np.int64], tags: NDArray[np.int64]) -> Vector:
    """A vector for each token.

    One text at a time: an int8 model scales a whole batch together, so in a batch one reply could
    change how another is read.
    """
    feed = {"input_ids": tokens, "attention_mask": tokens * 0 + 1, "token_type_ids": tags}
    states = session.run(None, {name: row[None] for name, row in feed.items()})[0][0]
    return np.asarray(states, np.float32)


def open_session(weights: str | bytes) -> Any:
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # Windows has a channel of its own
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # the texts are too short for threads to pay
    return onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])


def cache_folder() -> Path:
    return user_cache_path("toader", ensure_exists=True)


class Loader:
    """Keeps the model once it has it, and until then looks for it again now and then."""

    def __init__(self) -> None:
        self._model: Model | None = None
        self._next_look = 0.0
        self._warned = False

    def __call__(self) -> Model | None:
        if self._model is None and time.monotonic() >= self._next_look:
            try:
                self._model = Model(*(downloads.find() or _download()))
            except Exception as error:  # the libraries raise many kinds, and none may stop a turn
                if not self._warned:
                    log.warning("%s", downloads.advice(str(error).partition("\n")[0]))
                self._warned, self._next_look = True, time.monotonic() + _LOOK_EVERY
        return self._model


_loader = Loader()


def load_model() -> Model | None:
    return _loader()


def _download() -> list[str]:
    """A failed attempt is remembered on disk, so that a dead network does not slow every tick."""
    attempt = cache_folder() / "model-attempt"
    if attempt.exists() and 0 <= time.time() - attempt.stat().st_mtime < _RETRY_AFTER:
        raise OSError("a download failed lately")
    attempt.touch()
    reasons: list[str | None] = []
    fetching = threading.Thread(target=lambda: reasons.append(downloads.fetch()), daemon=True)
    fetching.start()
    fetching.join(_PATIENCE)
    if paths := downloads.find():
        attempt.unlink(missing_ok=True)
        return paths
    raise OSError(reasons[0] if reasons else "the download is slow")
