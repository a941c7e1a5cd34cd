"""Real SIGKILLs, just before and just after each commit, request and saved frame.

The libraries are wrapped, so the service holds no hook for this.
"""

import gc
import os
import signal
import sys
import traceback
import warnings
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any

import httpx
from sqlalchemy.engine.default import DefaultDialect

STEPS = {
    "commit": (DefaultDialect, "do_commit"),
    "request": (httpx.HTTPTransport, "handle_request"),
    "frame": (Path, "replace"),
}


def run_doomed(
    work: Callable[[], object], kills: Counter[str], dice: Random, chance: float
) -> None:
    """Does the work in a fork of this warm process, and counts the step at which that died.

    It dies for certain at a step where none has died before, and by `chance` at each other.
    """
    reading, writing = os.pipe()
    seed = dice.random()
    with warnings.catch_warnings():
        # The only other thread is the sandbox's, which is idle now and which the fork never uses.
        warnings.simplefilter("ignore", DeprecationWarning)
        child = os.fork()
    if child == 0:
        try:
            gc.disable()  # or it would copy every page of the parent
            _arm(writing, kills, Random(seed), chance)
            work()
            os._exit(0)
        except BaseException:
            os.write(writing, traceback.format_exc().encode())
        finally:
            os._exit(1)
    os.close(writing)
    with os.fdopen(reading) as pipe:
        last_words = pipe.read()
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if code == -signal.SIGKILL:
        kills[last_words] += 1
    elif code:
        raise RuntimeError(f"A tick crashed:\n{last_words}")


def _arm(pipe: int, kills: Counter[str], dice: Random, chance: float) -> None:
    def reach(step: str) -> None:
        if not kills[step] or dice.random() < chance:
            os.write(pipe, step.encode())
            os.kill(os.getpid(), signal.SIGKILL)

    def wrapped(name: str, original: Callable[..., Any]) -> Callable[..., Any]:
        def call(*args: Any) -> Any:
            step = f"the {name} in {_caller()}"
            reach(f"before {step}")
            result = original(*args)
            reach(f"after {step}")
            return result

        return call

    for name, (owner, method) in STEPS.items():
        setattr(owner, method, wrapped(name, getattr(owner, method)))


def _caller() -> str:
    """The innermost function of the turn loop, and its line: `delivery.send:45`."""
    for frame, line in traceback.walk_stack(sys._getframe()):
        package, _, module = frame.f_globals.get("__name__", "").rpartition(".")
        if package.startswith("toader_service.turns"):
            return f"{module}.{frame.f_code.co_name}:{line}"
    return "another place"
