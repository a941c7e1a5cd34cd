"""Judges what is never obeyed or quoted, whatever it asks for: abuse, sexual content and spam."""

import codecs
import re
import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Any

from toader_service.crowd.griefing.disguises import STRETCHED, Forbidden, candidates
from toader_service.language.data import compile_pattern, entries
from toader_service.language.text.tidy import plain, spell_out

_TOKEN = re.compile(r"[a-z]+(?:'[a-z]+)?|\d+|,")
_DIGITS_AS_LETTERS = str.maketrans("013457@$", "oieastas")


class Filters:
    """The operator's own banned words and phrases."""

    def __init__(self, banned_words: Iterable[str]) -> None:
        banned = [" ".join(plain(word).split()) for word in banned_words if word.strip()]
        self._words = Forbidden(word for word in banned if word.isalnum())
        self._phrases = [word for word in banned if not word.isalnum()]
        self._any = bool(banned)

    def catch(self, text: str) -> bool:
        text = " ".join(plain(text).split()) if self._any else ""
        return self._words.is_among(candidates(text)) or any(p in text for p in self._phrases)


class WordingJudge:
    def __init__(self, banned_words: Iterable[str]) -> None:
        self._filters = Filters(banned_words)
        self._harmless: set[str] = set()

    def judge(self, text: str) -> str | None:
        """Why the reply is excluded, in words that do not repeat it."""
        text = " ".join(plain(text).split())
        for reason, marks in _marks():
            if marks.search(text):
                return reason
        if self._filters.catch(text):
            return "it has a word that the operator banned"
        text = _innocent().sub(" ", text)
        words = [word for word in candidates(text) if word not in self._harmless]
        for reason, forbidden in _forbidden():
            if forbidden.is_among(words):
                return reason
        self._harmless.update(words)
        return _judge_phrases(text)


def _judge_phrases(text: str) -> str | None:
    text = re.sub(
        r"(?<=[a-z])[013457@$]+(?=[a-z])", lambda m: m[0].translate(_DIGITS_AS_LETTERS), text
    )
    text = STRETCHED.sub(r"\1\1", text)
    tokens = _TOKEN.findall(re.sub(r"[.,;:!?()]+", " , ", text))
    spelt = " ".join(word for token in tokens for word in spell_out(token))
    for reason, phrases in _phrases():
        if phrases.search(spelt):
            return reason
    return None


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "wording.toml").read_text("utf-8"))


@cache
def _innocent() -> re.Pattern[str]:
    return re.compile(codecs.decode("|".join(_table()["innocent"]), "rot13"))


@cache
def _marks() -> list[tuple[str, re.Pattern[str]]]:
    faults = (fault for fault in _table()["faults"] if "marks" in fault)
    return [(fault["reason"], re.compile("|".join(fault["marks"]))) for fault in faults]


@cache
def _forbidden() -> list[tuple[str, Forbidden]]:
    faults = (fault for fault in _table()["faults"] if "words" in fault)
    return [(f["reason"], Forbidden(entries(codecs.decode(f["words"], "rot13")))) for f in faults]


@cache
def _phrases() -> list[tuple[str, re.Pattern[str]]]:
    terms = _table()["terms"]
    faults = (fault for fault in _table()["faults"] if "phrases" in fault)
    return [
        (
            fault["reason"],
            compile_pattern(
                re.sub(r"<(\w+)>", lambda m: f"(?:{terms[m[1]]})", "|".join(fault["phrases"]))
            ),
        )
        for fault in faults
    ]
