"""Whether a player's words may stand in a quotation. If not, the post prints the parsed action."""

import re
import unicodedata
from itertools import pairwise

from rapidfuzz import process
from rapidfuzz.distance import OSA

from toader_service.crowd.screening.contacts import has_contact_details
from toader_service.crowd.screening.game_words import GameWords
from toader_service.crowd.screening.people import claims_authority, names_a_stranger
from toader_service.english.categories import category, forms, is_given_name, words_in
from toader_service.language.data import listed, meanings
from toader_service.language.scene import Scene
from toader_service.language.text.tidy import plain, spell_out, words_of

_TOKEN = re.compile(r"[a-z0-9]+(?:'[a-z]+)?")
_MEASURE = re.compile(r"\d+(?:st|nd|rd|th|x|ft|m|g|gp|hp|mp|k|s)?|[xd]\d+|\d+d\d*")
_PREFIX = re.compile("^(?:un|re|de|mis|auto|mega|mini|super|ultra)")
_SUFFIX = re.compile("(?:y|ies?|o|ful|eth|able|ify|ish|less)$")
# Symbols that spell, or that stand for a country, a faith, a party or a sexual act.
_LOADED_SYMBOL = re.compile(
    "LETTER|SQUARED|BRAILLE|FLAG|SWASTI|SVASTI|STAR OF DAVID|CRESCENT$|LATIN CROSS|ORTHODOX|OM SY"
    "|MENORAH|KAABA|MOSQUE|SYNAGOGUE|TURBAN|HEADSCARF|SICKLE|SIX POINTED|AUBERGINE|SPLASHING SWEAT"
    "|STROKE AND MALE|UNDER EIGHTEEN"
)
_DISGUISE = re.compile(r"\w[*$!|+#%^]+[a-z]|(?<![\w'])(?:[a-z][\W_]+){3}[a-z]\b|\(\(\(|\b14\W?88\b")
_SOME_PEOPLE = re.compile(r"(?<!the )\b(?:people|folks?) (?:in|with|who|from|like|that|of)\b")


def objection(text: str, scene: Scene, game: GameWords) -> str | None:
    """Why it is not quoted, in words that do not repeat it."""
    lowered = plain(text)
    if has_contact_details(lowered):
        return "it has a phone number, an address or a handle"
    if mentions_a_group(text, game) or _SOME_PEOPLE.search(lowered):
        return "it speaks of real people or politics"
    if claims_authority(lowered):
        return "it could pass for the operator's words"
    if names_a_stranger(unicodedata.normalize("NFKC", text), game):
        return "it names somebody outside the game"
    if _has_category(text, "sensitive", game):
        return "it touches a sensitive subject"
    if not all(map(_is_plain_sign, lowered)) or _DISGUISE.search(lowered):
        return "it has signs that could hide anything"
    known = [_is_known(token, scene, game) for token in _TOKEN.findall(lowered)]
    unknown = [token for token, ok in zip(_TOKEN.findall(lowered), known, strict=True) if not ok]
    side_by_side = any(not (first or second) for first, second in pairwise(known))
    if side_by_side or not all(is_given_name(t) or _is_typo(t, scene) for t in unknown):
        return "it has a word that is not known"
    return None


def mentions_a_group(text: str, game: GameWords) -> bool:
    return _has_category(text, "group", game)


def _has_category(text: str, wanted: str, game: GameWords) -> bool:
    words = words_of(text)
    pairs = (" ".join(pair) for pair in pairwise(words))
    spellings = (*pairs, *(spelling for word in words for spelling in _unstretched(word)))
    return any(game.category(spelling) == wanted for spelling in spellings)


def _is_plain_sign(sign: str) -> bool:
    """Any ASCII, punctuation or emoji, but no letter or digit of another script."""
    kind = unicodedata.category(sign)[0]
    return sign.isascii() or (
        kind in "PSZ" and not _LOADED_SYMBOL.search(unicodedata.name(sign, "LETTER"))
    )


def _is_known(token: str, scene: Scene, game: GameWords) -> bool:
    if _MEASURE.fullmatch(token) or token in meanings("spelling", "short"):
        return True
    return any(
        len(word) == 1
        or game.category(word) is not None
        or word in listed("function_words", "swearing")
        or any(form in scene.speller or form in game.names for form in forms(word))
        or _is_coined(word)
        for word in _unstretched(spell_out(token)[0])
    )


def _is_coined(word: str) -> bool:
    """Made of ordinary parts, as "spellbook", "relight" and "yoinketh" are."""

    def is_ordinary(part: str) -> bool:
        return len(part) > 2 and category(part) not in (None, "group", "sensitive")

    american = re.sub("is(?=e[ds]?$|ing$)", "iz", word.replace("our", "or"))
    stems = (american, _PREFIX.sub("", word), *(_SUFFIX.sub(end, word) for end in ("", "e")))
    halves = ((word[:at], word[at:]) for at in range(3, min(len(word) - 2, 12)))
    return not _hides_a_word(word) and (
        any(map(is_ordinary, stems))
        or any(is_ordinary(a) and is_ordinary(b) and not is_given_name(a) for a, b in halves)
    )


def _hides_a_word(token: str) -> bool:
    """Whether it is one slip away from a word that is never quoted."""
    unquoted = words_in("group", "sensitive")
    return process.extractOne(token, unquoted, scorer=OSA.distance, score_cutoff=1) is not None


def _unstretched(word: str) -> set[str]:
    """Both ways to shorten "nooooo"."""
    return {re.sub(r"(.)\1{2,}", run, word) for run in (r"\1", r"\1\1")} | {word}


def _is_typo(token: str, scene: Scene) -> bool:
    mended = "".join(scene.speller.mend((token,)))
    return 0 < OSA.distance(token, mended) <= 2 and not _hides_a_word(token)
