"""English for words that nobody has checked: articles, numbers, capitals and lists."""

import re
from collections.abc import Sequence

from toader_service.english.inflection import plural

_NUMBERS = (
    "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve",
)  # fmt: skip
_SOUNDS_LIKE_A_VOWEL = re.compile(
    r"(?i:hour|heir|hono|honest|8|1[18]\b)|[AEFHILMNORSX](?:[A-Z]{0,2}\b|-)|x-"
)
_SOUNDS_LIKE_A_CONSONANT = re.compile(
    r"(?i:e[uw]|on[c]?e\b|uni(?![nmd])|unid[i]|u[bkrstv][aeiou]|uf|u-)|U[A-Z]{0,2}\b"
)
_SENTENCE_START = re.compile(
    r"""(^\W*|(?<!\.\.)(?<!\b\w\.\w)[.!?][)]?\s+["“‘(]?|\n\W*)([^\W\d_])"""
)


def article(phrase: str) -> str:
    """The phrase after "a" or "an", by how it sounds."""
    vowel = phrase[:1].lower() in tuple("aeiouéèàâ") and not _SOUNDS_LIKE_A_CONSONANT.match(phrase)
    return f"{'an' if vowel or _SOUNDS_LIKE_A_VOWEL.match(phrase) else 'a'} {phrase}"


def number(count: int) -> str:
    return _NUMBERS[count] if 0 <= count < len(_NUMBERS) else f"{count:,}"


def counted(count: int, noun: str) -> str:
    return f"{number(count)} {noun if count == 1 else plural(noun)}"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count) or f"{number(count)} times"


def duration(minutes: int) -> str:
    for unit, length in (("week", 7 * 24 * 60), ("day", 24 * 60), ("hour", 60)):
        if minutes >= length * (2 if unit == "week" else 1):
            count = round(minutes / length)
            return article(unit) if count == 1 else counted(count, unit)
    return "a minute" if minutes <= 1 else counted(minutes, "minute")


def listing(phrases: Sequence[str], last: str = "and") -> str:
    if len(phrases) < 2:
        return "".join(phrases)
    # Where an entry has a comma or an "and" of its own, a plain list would be misread.
    if len(phrases) > 2 and any("," in phrase for phrase in phrases[:-1]):
        return f"{'; '.join(phrases[:-1])}; {last} {phrases[-1]}"
    crowded = any(" and " in phrase for phrase in phrases) or "," in phrases[-2]
    comma = "," if crowded else ""
    return f"{', '.join(phrases[:-1])}{comma} {last} {phrases[-1]}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def capitalise_sentences(text: str) -> str:
    return _SENTENCE_START.sub(lambda found: found[1] + found[2].upper(), text)


def full_stop(text: str) -> str:
    return text if not text or text.rstrip("\"”’')")[-1:] in tuple(".!?…") else text + "."


def mid_sentence(title: str) -> str:
    """A title as it is written inside a sentence: "the Antechamber"."""
    return re.sub(r"^(?:The|An?) ", lambda found: found[0].lower(), title)
