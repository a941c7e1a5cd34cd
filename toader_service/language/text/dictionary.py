"""What any English speaker knows about a word: whether it exists, and how it sounds."""

import re
from functools import cache

from toader_service.language.data import listed, meanings

_SOUNDS = (("ght", "t"), ("ck", "k"), ("ph", "f"), ("wh", "w"), ("c", "k"), ("z", "s"))


@cache
def _dictionary() -> dict[str, int]:
    from spellchecker import SpellChecker  # slow to load, and many replies never need it

    return dict(SpellChecker().word_frequency.dictionary)


def frequency(word: str) -> int:
    """How often the word is used, in the dictionary's own counts; 0 for what is not a word."""
    return _dictionary().get(word, 0)


def could_be_verb(word: str) -> bool:
    """Verbs are the words that are often seen with -ing and -ed."""
    stems = (word, word.removesuffix("e"), word + word[-1], word.removesuffix("y") + "i")
    going = max(frequency(stem + "ing") for stem in stems)
    gone = max(frequency(stem + "ed") for stem in stems)
    return min(going, gone) > 0 and (going + gone) * 8 > frequency(word) > 0


def sound(word: str) -> str:
    """A rough spelling by ear, in which most vowels and all repeats are lost."""
    word = re.sub(r"^(.{2,5}?)\1+$", r"\1", word)
    for spelling, heard in _SOUNDS:
        word = word.replace(spelling, heard)
    at = next((at + 1 for at, letter in enumerate(word) if letter in "aeiouy"), 0)
    return re.sub(r"(.)\1+", r"\1", word[:at] + re.sub("[aeiouy]", "", word[at:]))


def is_adverb(word: str) -> bool:
    return word in listed("adverbs") or (
        len(word) > 4 and word.endswith("ly") and word not in listed("not_adverbs")
    )


def number(word: str) -> int | None:
    digits = meanings("spelling", "numbers").get(word, word)
    return int(digits[:9]) if digits.isascii() and digits.isdigit() else None
