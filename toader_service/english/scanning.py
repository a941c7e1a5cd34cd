"""Finds the physical things that a passage says are there."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from toader_service.english.categories import category
from toader_service.english.inflection import singular
from toader_service.english.nouns import is_listed, noun_class

_SENTENCE_END = re.compile(
    r"""(?:(?<=[.!?])|(?<=[.!?]['"”]))(?<!\b[DM]r\.)(?<!Mrs\.)\s+(?=[A-Z'"“{])"""
)
_QUOTED = re.compile(r"""(?<!\w)['"“].*?['"”](?!\w)|\b[A-Z]{2,}\b|\{.*?\}""")
# What follows any of these, as far as the end of its clause, is compared, denied, past or unreal.
_NOT_THERE = re.compile(
    r"\b(?:like|as|than|(?:size|shape|manner|tone|sound|smell|air|look|colour|kind|sort|way|fear"
    r"|dreams?|memory|expression|voice|afraid) of|smell\w*|tast\w+|no|not|never|nor|without|nobody"
    r"|nothing|none|cannot|if|unless|whether|would|could|might|will|should|must|was|were|had|did"
    r"|once|used to|ago|since|until|when|before|after|about(?! (?:the|its|his|her))|think\w*"
    r"|thought|believ\w+|want\w*|wish\w*|hop(?:es|ing)|remember\w*|says?|said|told|call(?:s|ed)"
    r"|meant?|in case|instead of|to be|becom\w+|became|came|went|got|took|gave|sold)\b"
    r"[^,;:]*",
    re.IGNORECASE,
)
_TOKEN = re.compile(r"[^\W\d_]+(?:[-'][^\W\d_]+)*|[^\w\s]")
_ONE = ("a", "an", "one", "each", "every", "another", "this")


@dataclass(frozen=True, slots=True)
class Found:
    name: str  # as it was written, with any noun that it is compounded with: "church bell"
    sentence: str
    determiner: str
    opens: bool  # it is the sentence's first phrase, and no verb follows it: "A plumber."


@lru_cache(maxsize=2048)
def things_in(text: str) -> tuple[Found, ...]:
    return tuple(found for sentence in sentences(text) for found in _scan(sentence))


def sentences(text: str) -> list[str]:
    return _SENTENCE_END.split(" ".join(text.split()))


def _scan(sentence: str) -> Iterator[Found]:
    tokens = _TOKEN.findall(_NOT_THERE.sub(";", _QUOTED.sub(",", sentence)))
    words = [*(token.lower() for token in tokens), "."]
    at, determiner, first = 0, "", True
    while at < len(tokens):
        word = words[at]
        if _ends_a_phrase(word):
            determiner = word if is_listed(word, "determiner") or word.endswith("'s") else ""
            first = first and bool(determiner or word == ",")
            at += 1
            continue
        end = _phrase_end(words, at, determiner)
        is_proper = end > 1 and tokens[end - 1][0].isupper()
        is_verb = not determiner and end == at + 1 and _is_a_bare_verb(words, at)
        name = "" if is_proper or is_verb else _name(words[at:end], determiner)
        if name and not _is_a_measure_or_the_readers(name, determiner):
            stops = words[end] in (",", ".", "that") or is_listed(words[end], "preposition")
            yield Found(name, sentence, determiner, first and stops)
        first = first and words[end] == "," and not name  # "a small, tidy headstone"
        at, determiner = end, determiner if words[end] == "," else ""


def _is_a_measure_or_the_readers(name: str, determiner: str) -> bool:
    """ "Seven feet tall", "up to your knee"."""
    is_length = name == "feet" and determiner not in ("", "the", "his", "her", "its", "their")
    return is_length or (determiner == "your" and noun_class(name) in ("body", "clothing"))


def _ends_a_phrase(word: str) -> bool:
    small = any(is_listed(word, name) for name in ("determiner", "preposition", "small"))
    return small or not word[0].isalpha() or "'" in word


def _phrase_end(words: list[str], start: int, determiner: str) -> int:
    """A phrase ends at a small word, after a plural, or where a verb follows a noun."""
    for at in range(start + 1, len(words)):
        word, before = words[at], words[at - 1]
        if _ends_a_phrase(word) or singular(before) != before:
            return at
        if singular(word) != word and is_listed(words[at + 1], "determiner"):
            return at
        if not noun_class(before) or noun_class(f"{before} {word}"):
            continue
        if word.endswith(("ing", "ed", "ly")) and not (noun_class(word) and word.endswith("ed")):
            return at
        if singular(word) != word:
            is_object = start and is_listed(words[start - 1], "preposition")
            is_noun = noun_class(word) and (is_object or not is_listed(singular(word), "verb"))
            if determiner in _ONE or not is_noun:
                return at
    return len(words) - 1


def _is_a_bare_verb(words: list[str], at: int) -> bool:
    """ "Fits the hand", "to seal it", "and rolls away"."""
    word, before = words[at], words[at - 1] if at else ""
    if not (is_listed(singular(word), "verb") or word.endswith("ing")):
        return False
    if is_listed(words[at + 1], "determiner") or before == "to":
        return True
    if is_listed(before, "preposition"):
        return False
    is_subject = not at and words[1] not in (",", "and") and not is_listed(words[1], "preposition")
    return not (is_subject or (is_listed(word, "uncounted") and not before.isalpha()))


def _name(phrase: list[str], determiner: str) -> str:
    """A word that no dictionary has is taken for a thing, if it has an article."""
    pair = " ".join(phrase[-2:])
    if noun_class(pair):
        return pair
    if not noun_class(phrase[-1]):
        is_new = len(phrase) == 1 and pair.isalpha() and len(pair) > 3 and not category(pair)
        return pair if is_new and determiner in ("a", "an", "the") else ""
    is_compound = len(phrase) > 1 and noun_class(phrase[-2]) and not phrase[-2].endswith("ing")
    return pair if is_compound else phrase[-1]
