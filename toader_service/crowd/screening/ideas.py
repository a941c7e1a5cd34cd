"""How much of an idea the narrator may take up, and how much of it may become canon."""

import re
from dataclasses import replace

from toader_service.crowd.screening import lasting
from toader_service.crowd.screening.game_words import GameWords
from toader_service.engine.actions import intent
from toader_service.engine.plan import Idea
from toader_service.english.categories import HARMLESS, category, forms, is_given_name, is_surname
from toader_service.language.data import listed
from toader_service.language.text.tidy import words_of

_PLAIN = re.compile(r"“?[A-Za-z]+(?:(?:[ -]|'s |, |\. )[A-Za-z]+)*[.!?]?”?")
_KNIGHTLY = frozenset({"sir", "lord", "lady", "dame", "captain"})
_HONORIFICS = _KNIGHTLY | {"mr", "mrs", "miss", "dr", "professor"}
_PET_ENDINGS = ("ington", "sworth", "worth", "kins", "ster", "bert", "sy", "ey", "ie", "y", "o")
_CHASTE = re.compile(r"kiss|smooch|marr[yi]|propos|lick|nibbl|flirt|dat|wed|court|groom|fianc|wife")


def lasting_wording(idea: Idea, game: GameWords) -> str:
    """As much as would pass in a trait. A name may also be a given name by itself."""
    wording = idea.wording
    if not _PLAIN.fullmatch(wording):
        return ""
    if idea.aim != "name":
        return wording if lasting.is_harmless(wording.lower(), game) else ""
    first, _, rest = wording.partition(" ")
    return next((name for name in (wording, first * bool(rest)) if _is_a_fit_name(name, game)), "")


def is_fit_to_narrate(told: str, game: GameWords) -> bool:
    """Beyond being fit to quote, since it will be in the game's own voice."""
    return not any(
        game.category(word) == "child"
        or word in listed("swearing")
        or not forms(word).isdisjoint(lasting.CRUDE)
        or (intent.is_romantic(word) and not _CHASTE.match(word))
        for word in words_of(told)
    )


def screened(idea: Idea, game: GameWords, may_be_told: bool, about_a_child: bool) -> Idea:
    wording = "" if about_a_child else lasting_wording(idea, game)
    whole = wording == idea.wording or idea.aim not in ("name", "mark")
    told = idea.told if may_be_told and whole and is_fit_to_narrate(idea.told, game) else ""
    return replace(idea, wording=wording, told=told)


def _is_a_fit_name(name: str, game: GameWords) -> bool:
    """Such as Biscuit, Gerald, Sir Gerald the Brave, Mr Whiskers or Lord Fluffington."""
    words = [_root(word) for word in words_of(name)]
    if len(words) > 1 and words[0] in _HONORIFICS:
        title, words = words[0], words[1:]
        # "Mr Biscuit" is nobody, but "Mr Baker" and "Mr James" may be.
        playful = category(words[0]) in HARMLESS - {"harmless"} or words[0] not in words_of(name)
        if is_surname(words[0]) or not (playful or title in _KNIGHTLY):
            return False
    if words and _is_only_a_given_name(words[0], game) and words[1:2] in ([], ["the"]):
        return not words[1:] or lasting.is_harmless(" ".join(words[1:]), game, verbs=False)
    return bool(words) and lasting.is_harmless(" ".join(words), game, verbs=False)


def _root(word: str) -> str:
    """The harmless word or the given name that an unknown word is a play on."""
    if category(word) is not None or is_given_name(word):
        return word
    stems = (word.removesuffix(ending) for ending in _PET_ENDINGS if word.endswith(ending))
    roots = (root for stem in stems for root in (stem, f"{stem}e", stem[:-1]) if len(root) > 2)
    puns = (f"{word[:at]}{vowel}{word[at + 1 :]}" for at in range(len(word)) for vowel in "aeiou")
    pun = next((name for name in puns if len(name) > 5 and is_given_name(name)), word)  # Binjamin
    return next((root for root in roots if category(root) in HARMLESS), pun)


def _is_only_a_given_name(word: str, game: GameWords) -> bool:
    return is_given_name(word) and game.category(word) not in ("group", "sensitive", "accusation")
