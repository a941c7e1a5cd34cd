"""Finds the clauses of a reply that its reading used, by reading it again without each of them."""

import re
from collections.abc import Callable
from itertools import pairwise

from toader_service.language.syntax.mood import strip_fillers
from toader_service.language.text.tidy import plain, words_of

MOST_CLAUSES = 16
LONGEST_COMBINED = 400  # characters; of a longer reply, only one clause can be kept

_SPEECH = r"(?<!\S)[\"“][^\"“”\n]{1,100}[\"”](?!\w)"
_BOUNDARY = re.compile(
    rf"(?P<speech>{_SPEECH})"
    r"|(?P<after>[.!?;:,…\n)\]]+(?:\s+|$)|\n|\s[-–—]+\s|[—\"“”«»])"
    r"|(?P<alone>(?<!\w)@[\w-]+)"
    r"|(?<=\s)(?=[(\[][^\W\d]|(?:and|then|but|because|cuz|since|who|which|while|though|btw|also)\s)",
    re.IGNORECASE,
)
_LOOSE_START = re.compile(r"^[\s,;:]*(?:(?:and|then|but|also)\s+)?", re.IGNORECASE)
_LOOSE_END = re.compile(r"[\s.,;:–—(\[-]+$")


def used_clauses(text: str, suffices: Callable[[str], bool]) -> str:
    """The fewest clauses that `suffices` accepts, or nothing if it accepts none that were tried."""
    clauses = _split(text)[:MOST_CLAUSES]
    alone = next(([at] for at, clause in enumerate(clauses) if suffices(clause)), None)
    if alone is not None:
        return _joined(clauses, alone)
    if len(text) > LONGEST_COMBINED or not suffices("".join(clauses)):
        return ""
    kept = list(range(len(clauses)))
    for clause in reversed(range(len(clauses))):
        fewer = [at for at in kept if at != clause]
        if suffices("".join(clauses[at] for at in fewer)):
            kept = fewer
    return _joined(clauses, kept)


def _split(text: str) -> list[str]:
    """Joined again, they give the text. An "ok," or a "lol" stays with the clause beside it."""
    cuts = {0, len(text)}
    for found in _BOUNDARY.finditer(text):
        if not found["speech"]:
            cuts |= {found.end(), found.start() if found["alone"] else found.end()}
    ends, clauses = sorted(cuts), [""]
    for start, end in pairwise(ends):
        piece = text[start:end]
        if _is_filler(piece) or _is_filler(clauses[-1]):
            clauses[-1] += piece
        else:
            clauses.append(piece)
    return clauses


def _is_filler(piece: str) -> bool:
    letters = any(sign.isalnum() and not ("a" <= sign <= "z") for sign in plain(piece))
    return not letters and "@" not in piece and not strip_fillers(words_of(piece.replace("*", "")))


def _joined(clauses: list[str], kept: list[int]) -> str:
    """An ellipsis stands for each gap."""
    if len(kept) == len(clauses):
        return "".join(clauses).strip()
    runs: list[str] = []
    for at in kept:
        if at - 1 in kept:
            runs[-1] += clauses[at]
        else:
            runs.append(clauses[at])
    text = " … ".join(_LOOSE_END.sub("", run).strip() for run in runs)
    stray = text[-1:] in '"“”«»' and not re.search(f"{_SPEECH}$", text)
    return _LOOSE_START.sub("", text[:-1] if stray else text)
