"""Finds forbidden words under digits, symbols, look-alike letters, stretching and spacing."""

import re
from collections.abc import Iterable

from toader_service.english.inflection import plural
from toader_service.language.text.dictionary import frequency
from toader_service.language.text.tidy import plain

_LOOKALIKES = str.maketrans("аеорсухіјѕкмтнвԁɡαεικνορτυıłø", "aeopcyxijskmthbdgaeikvoptuilo")
_STAND_INS = {
    "a": "a4@", "b": "b8", "c": "ck(", "e": "e3", "g": "g69q", "i": "i1!|l", "k": "kc",
    "l": "l1|", "o": "o0", "s": "s5$z", "t": "t7+", "u": "uv",
}  # fmt: skip
_PIECE = re.compile(r"[a-z0-9@$!|*#+]+")
STRETCHED = re.compile(r"(.)\1{2,}")
_LONGEST = 40
_LONG_ENOUGH_TO_HIDE = 6  # shorter words turn up by chance inside run-together ones


def candidates(text: str) -> list[str]:
    """Each word, also without the punctuation in it, and each run of s p a c e d letters."""
    found: list[str] = []
    run = ""
    for chunk in (*plain(text).translate(_LOOKALIKES).split(), "end."):
        pieces = _PIECE.findall(chunk)
        whole = "".join(pieces).strip("!*#")
        if len(whole) == 1:
            run += whole
            continue
        found += [run, run[1:]] if len(run) > 2 else []
        run = ""
        found += [whole] if "'" not in chunk else []
        found += [piece.strip("!*#") for piece in pieces] if len(pieces) > 1 else []
    shortened = STRETCHED.sub(r"\1\1", " ".join(found)).split()
    return [word[:_LONGEST] for word in shortened if word.islower()]


class Forbidden:
    def __init__(self, words: Iterable[str]) -> None:
        shapes = {word: _shape(word) for word in sorted(words)}
        self._inflected = {form for word in shapes for form in (word, f"{word}s", plural(word))}
        long = [shape for word, shape in shapes.items() if len(word) >= _LONG_ENOUGH_TO_HIDE]
        self._whole = re.compile(f"(?:{'|'.join(shapes.values()) or '(?!)'})(?:e?[sz5$])?")
        self._inside = re.compile("|".join(long) or "(?!)")

    def is_among(self, words: list[str]) -> bool:
        return any(map(self._is_forbidden, words))

    def _is_forbidden(self, word: str) -> bool:
        if word in self._inflected:
            return True
        if word.count("*") * 2 > len(word):
            return False
        # A real word is innocent, whatever it looks like or contains.
        return bool(self._whole.fullmatch(word) or self._inside.search(word)) and not frequency(
            word
        )


def _shape(word: str) -> str:
    letters = (f"[{re.escape(_STAND_INS.get(letter, letter))}*#]{{1,2}}" for letter in word)
    return "".join(letters)
