"""Finds a person from outside the game: a stranger who is named or accused, or the operator."""

import re
from itertools import pairwise

from toader_service.crowd.screening.game_words import GameWords
from toader_service.english.categories import HARMLESS, category, forms, is_given_name, is_surname
from toader_service.language.data import listed

_TITLES = frozenset(
    {
        "mr", "mrs", "ms", "miss", "mx", "dr", "doctor", "prof", "professor", "mayor", "governor",
        "senator", "judge", "officer", "sheriff", "councillor", "principal", "coach", "reverend",
    }
)  # fmt: skip
_COPULAS = ("is", "was", "are", "s")
_WORD = re.compile(r"[^\W\d_]+")
_NICKNAME = re.compile(r'(?<=\w) ["“(][^"“”()]{1,30}["”)](?= \w)')
_AUTHORITY = re.compile(
    r"\b(?:game ?master|gm|operator|narrator|admins?|administrator|moderators?|mods|management"
    r"|tumblr|password|log ?in|announcement|this blog|read as|official notice|support team"
    r"|(?:running|runs|behind|owns|owner of) this"
    r"|(?:writ(?:er|es|ing)|wrote|author|mak(?:er|es)|made|creat(?:or|ed)|develop(?:er|ed)"
    r"|design(?:er|ed)|built|host(?:s|ing)?)s? (?:of )?(?:this|the) (?:game|story|blog|post|bot))\b"
)


def claims_authority(text: str) -> bool:
    """Whether it speaks of, or as, whoever runs the blog or the site."""
    return _AUTHORITY.search(" ".join(_WORD.findall(text.lower()))) is not None


def names_a_stranger(text: str, game: GameWords) -> bool:
    """`text` has its capitals. A given name that comes last is let through, for naming a pet."""
    return any(_names_one(each, game) for each in {text, _NICKNAME.sub("", text)})


def _names_one(text: str, game: GameWords) -> bool:
    written = _WORD.findall(text)
    words = [word.lower() for word in written]
    capitals = [word.istitle() and len(word) > 1 for word in written]
    if all(capitals):  # a title, in which they tell nothing
        capitals = [False] * len(words)
    for at in (at for at, word in enumerate(words) if word in ("cast", "use")):
        capitals[at + 1 : at + 3] = [False] * len(capitals[at + 1 : at + 3])  # a spell's name
    # An initial may stand between the two names.
    kept = [at for at, word in enumerate(words) if len(word) > 1 or word in ("a", "i", "s")]
    return _accuses(words, game) or any(
        _is_full_name(words[first], words[last], capitals[first] and capitals[last], first, game)
        for first, last in pairwise(kept)
    )


def _is_full_name(first: str, last: str, capitals: bool, at: int, game: GameWords) -> bool:
    small = listed("function_words", "prepositions", "conjunctions", "adverbs")
    own_first, own_last = (not game.names.isdisjoint(forms(word)) for word in (first, last))
    if is_given_name(first) and category(first) is None and not own_first:
        return last not in ("and", "then")
    if last in small or len(last) < 2 or (own_first and own_last):
        return False
    if first in _TITLES:
        return not own_last and (first not in game.verb_words or capitals)
    if first in small and not (capitals and is_given_name(first)):
        return False
    commanding = at == 0 and first in game.verb_words
    if is_given_name(first) and is_surname(last):
        return capitals or not (commanding or own_first)
    # "Royal Inspector" and "Sir Biscuit" are nobody, though "Hazel Pickle" may be.
    a_title = category(first) == "harmless" and category(last) in HARMLESS
    a_title = a_title and not (is_given_name(first) or is_surname(first) or is_surname(last))
    return capitals and not commanding and not a_title


def _accuses(words: list[str], game: GameWords) -> bool:
    """Whether it says that somebody who is not in the game is a liar, a thief or the like."""
    for at, (subject, verb) in enumerate(pairwise(words), 2):
        ours = subject in listed("subjects") or not game.names.isdisjoint(forms(subject))
        if verb in _COPULAS and not ours and "accusation" in map(_as_a_charge, words[at : at + 4]):
            return True
    return False


def _as_a_charge(word: str) -> str | None:
    return "accusation" if word in ("thief", "cheat", "guilty", "corrupt") else category(word)
