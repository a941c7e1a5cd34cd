"""A labelled reply as the arrays that the encoder is fitted on."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from benchmarks.labelled import MARK, world_of
from toader_service.language.data import entries, listed
from toader_service.language.model import clues, downloads
from toader_service.language.model.encoder import Encoder
from toader_service.language.scene import Scene
from toader_service.language.syntax.mood import find_request
from toader_service.language.syntax.segments import segment
from toader_service.language.text.tidy import tidy

_SPANS = dict(zip("dtoapswx", range(1, len(clues.SPANS)), strict=True))
_LONGEST_GIST = 12  # words
_AIMLESS = set(
    entries("""move, explore, take, drop, buy, sell, cast, rest, open, close, eat, drink, wield
    remove, look, search, flee, wait, read, light, climb, unlock, attack, steal, heal, follow""")
)
_IDLE = ("chatter", "question", "grief")


@dataclass
class Example:
    """A label is a row of weights: 2 for the best answer, 1 for a fair one. All 0 is unknown."""

    arrays: dict
    labels: dict


@cache
def untuned():
    weights, tokenizer = downloads.find()
    return Encoder(Path(weights).read_bytes(), Path(tokenizer).read_bytes())


@cache
def gist(text):
    """The untuned model's. The tuned one learns to give it too, so that only one is needed."""
    mean = untuned().mean(text)
    return mean / np.linalg.norm(mean)


@cache
def scene_of(name):
    return Scene(world_of(name))


@cache
def clues_of(name):
    return clues.Clues(scene_of(name), untuned().tokens)


@cache
def _things_of(name):
    return np.stack([gist(brief) for brief in clues_of(name).briefs])


@cache
def clauses_of(row):
    return segment(row.reply, scene_of(row.scene)).clauses


def observe(*rows, clauses=None, with_gist=False):
    """Of one reply, or of several that `clauses` holds end to end."""
    name = rows[0].scene
    arrays = clues_of(name).of(clauses or clauses_of(rows[0])) | {"things": _things_of(name)}
    acting = next((row for row in rows if not row.kind.startswith(_IDLE)), rows[0])
    parts = [_labels(acting), *(label for row in rows for label in _by_clause(row))]
    kind, verb, target, aim = map(np.stack, zip(*parts, strict=True))
    spans = np.zeros((len(arrays["tokens"]), len(clues.SPANS)), np.float32)
    for token, span in zip(arrays["firsts"], (s for row in rows for s in _spans(row)), strict=True):
        spans[token, span or 0] = span is not None
    short = with_gist and len(arrays["firsts"]) <= _LONGEST_GIST
    meaning = gist(rows[0].reply) if short else _things_of(name)[0] * 0
    labels = {"kind": kind, "verb": verb, "target": target, "aim": aim}
    return Example(arrays, labels | {"spans": spans, "gist": meaning})


def _labels(row, kind=None):
    """The kind, the verb, the target and the aim. With a `kind`, only that is known."""
    words = [word for clause in clauses_of(row) for word in clause.words]
    acts = kind is None and not row.kind.startswith(_IDLE)
    kind = kind or row.kind
    if kind == "chatter" and ("?" in row.text or not listed("asking").isdisjoint(words[:1])):
        kind = "chatter/question"
    target = row.target if acts else "*"
    if acts and (kind, target) == ("command", "*"):
        # A command for something that no word names is for something that is not here.
        named = any(scene_of(row.scene).weight(word) >= 0.7 for word in words)
        target = "*" if named or not listed("pronouns").isdisjoint(words) else "-"
    kinds = _weights(kind.replace("standing", "/".join(clues.LASTING)), clues.KINDS)
    return (
        kinds.clip(max=1) if "standing" in kind or kind == "chatter/question" else kinds,
        _weights(row.verb if acts else "*", clues.VERBS),
        _weights(target, ("-", *(thing.kind.id for thing in clues_of(row.scene).things))),
        _weights(_aim(row) if acts else "*", clues.AIMS_OR_PLAIN),
    )


def _aim(row):
    """Where none is labelled, some verbs seldom have one."""
    plain = _AIMLESS.issuperset(row.verb.split("/")) and "{p:" not in row.text
    return clues.PLAIN if row.aim == "*" and plain else row.aim


def _by_clause(row):
    """A reply's label belongs to its first request, and what comes before that is talk."""
    clauses = clauses_of(row)
    if len(clauses) == 1:
        return [_labels(row)]
    if row.kind.startswith(("chatter", "question")):
        kind = "chatter/question" if row.kind == "question" else row.kind
        return [_labels(row, kind)] * len(clauses)
    unknown, talk = _labels(row, "*"), _labels(row, "chatter/question")
    first = _first_request(row)
    if first is None:
        return [unknown] * len(clauses)
    marked = _marked_by_clause(row)
    later = (
        talk if marked and not marked[at] else unknown for at in range(first + 1, len(clauses))
    )
    return [*[talk] * first, _labels(row), *later]


def _first_request(row):
    if marked := _marked_by_clause(row):
        return next((at for at, spans in enumerate(marked) if _SPANS["d"] in spans), None)
    if row.kind.startswith("grief"):
        return None
    requests = [find_request(clause, scene_of(row.scene)) for clause in clauses_of(row)]
    asking = [at for at, request in enumerate(requests) if request]
    agreed = (at for at in asking if requests[at].sense.verb in row.verb.split("/"))
    if row.verb == "*":
        return 0 if asking[:1] == [0] else None
    return next(agreed, None)


def _marked_by_clause(row):
    spans = iter(_spans(row))
    found = [{next(spans) for _ in clause.words} - {0} for clause in clauses_of(row)]
    return [] if None in set().union(*found) or not any(found) else found


@cache
def _spans(row):
    """For each word, the number of its span, or None if that is not known."""
    words = [word for clause in clauses_of(row) for word in clause.words]
    if "{" not in row.text:
        return [None] * len(words)
    spans, start = [0] * len(words), 0
    for mark in MARK.finditer(row.text):
        quoted = mark[1] == "s" and "_speech" in words[start:]
        said = ("_speech",) if quoted else scene_of(row.scene).mended(tidy(mark[2]).words)
        said = [word for word in said if word in words[start:]]
        at = next((n for n in range(start, len(words)) if words[n : n + len(said)] == said), None)
        if at is None or not said:
            return [None] * len(words)
        start = at + len(said)
        spans[at:start] = [_SPANS[mark[1]]] * len(said)
    return spans


def _weights(label, answers):
    fair = label.split("/")
    return np.array([(one in fair) + (one == fair[0]) for one in answers], np.float32)
