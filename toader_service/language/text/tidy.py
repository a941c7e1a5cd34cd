"""The first stage: whatever was typed becomes plain lower-case words and punctuation."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from toader_service.english.categories import category
from toader_service.english.inflection import plural
from toader_service.language.data import Words, listed, meanings

SPEECH = "_speech"  # stands where something was said in quotation marks
ACTED = "_acted"  # opens *an action between asterisks*, or one after a > prompt

_TYPOGRAPHY = str.maketrans("‘’‚`´ʼ“”„«»−–—\r", "''''''\"\"\"\"\"---\n")
_MENTION = re.compile(r"(?<!\w)@[\w-]+")
_QUOTED = re.compile(r"\"([^\"\n]{1,200})\"|(?<!\w)'((?:[^'\n]|(?<=\w)'(?=\w)){2,100})'(?!\w)")
_ACTED = re.compile(r"\*([^*\n]{1,200})\*{1,3}|^[ =-]{0,4}>+_?|^/me\b", re.MULTILINE)
_COORDINATES = re.compile(
    r"(?<![\w,])\(?(?:x ?[=:] ?)?([+-]?\d{1,6}) ?, ?(?:y ?[=:] ?)?(?!000)([+-]?\d{1,6})"
    r"(?: ?, ?(?:z ?[=:] ?)?([+-]?\d{1,6}))?(?!\w)\)?"
)
_SPACED = re.compile(r"(?:[a-z] {1,3}){3,}[a-z][.!]*")  # "e a t  i t"
_STACCATO = re.compile(r"(?:[a-z]+ ?[.!👏]+ ?){2,}[a-z]*")  # "eat. the. bones."
_ABBREVIATED = re.compile(
    r"(?:^|(?<=[.;] )|(?<=\n)|(?<=then ))(?:>+ ?)?(?:go )?([a-z]{1,5})"
    r"(?= ?$|[.;!](?:\s|$)|\n|,? then )"
)
_FACES = re.compile(r"(?<!\S)(?:>?[:;=]'?-?[3dpo()/]+|<3+|\^_*\^|xd+)(?!\S)")
_TOKEN = re.compile(r"_at\S+|_?[a-z]+(?:'[a-z]+)?|\d+|[.!?;:,()\n%&+]|(?<!\S)-+(?!\S)")
_OF_MANY = {"with", "of"}  # "obsessed with 🐸"
_CLITICS = {"m": "am", "re": "are", "ll": "will", "ve": "have", "d": "would", "s": "'s"}


@dataclass(frozen=True, slots=True)
class Tidied:
    words: Words
    speeches: tuple[str, ...] = ()  # what each SPEECH stands for


def plain(text: str) -> str:
    """Lower case, without accents, fancy letters, curly quotes or invisible characters."""
    if text.isascii():
        return text.lower().replace("\r", "\n").replace("`", "'")
    spread = unicodedata.normalize("NFKD", text.replace("—", " — ").translate(_TYPOGRAPHY))
    return "".join(c for c in spread if unicodedata.category(c) not in ("Mn", "Cf", "Me")).lower()


def tidy(text: str) -> Tidied:
    text = _MENTION.sub(" ", plain(text)).strip()
    if whole := _QUOTED.fullmatch(text):
        text = whole[1] or whole[2]
    text = _ABBREVIATED.sub(
        lambda at: meanings("spelling", "abbreviations").get(at[1], at[0]), text
    )
    if _SPACED.fullmatch(text):
        text = " ".join(word.replace(" ", "") for word in text.split("  "))
    if _STACCATO.fullmatch(text):
        text = re.sub("[.!👏]", " ", text)
    speeches = tuple(said[1] or said[2] for said in _QUOTED.finditer(text))
    text = _QUOTED.sub(f" {SPEECH} ", _FACES.sub(" , ", text).replace("_", " "))
    text = _ACTED.sub(_mark_action, _read_emoji(text))
    text = _COORDINATES.sub(lambda at: f" _at{at[1]},{at[2]},{at[3] or 0} ", text)
    text = re.sub(r"(?<=\d),(?=\d{3})|(?<=\b[md]r)\.|(?<=\bmrs)\.", "", text)
    text = (
        text.replace("w/o", "without")
        .replace(" w/", " with ")
        .replace(" w ", " with ")
        .translate({91: "(", 93: ")"})
    )
    text = re.sub(r"\(\d+\)", " ", text)  # "one (1) potion"
    words = [word for token in _TOKEN.findall(text) for word in spell_out(token)]
    return Tidied(tuple(words), speeches)


@lru_cache(maxsize=4096)
def words_of(text: str) -> Words:
    """The words of a name or phrase that an author wrote, as `tidy` would give them."""
    tokens = re.findall(r"[a-z]+(?:'[a-z]+)?|\d+|\*", plain(text))
    return tuple(word for token in tokens for word in spell_out(token))


def spell_out(token: str) -> list[str]:
    """Undoes contractions and abbreviations."""
    if full := meanings("spelling", "short").get(token):
        return full.split()
    if "'" not in token:
        return [token]
    stem, _, clitic = token.partition("'")
    if clitic == "s" and stem in listed("take_is"):
        return [stem, "is"]
    if clitic == "t":
        return [stem[:-1] or stem, "not"]
    return [stem, _CLITICS[clitic]] if clitic in _CLITICS else [token.replace("'", "")]


def _mark_action(found: re.Match[str]) -> str:
    before = found.string[max(found.start() - 2, 0) : found.start()]
    if found[1] and " " not in found[1] and before[:1].isalpha():
        return f" {found[1]} "  # *emphasis*
    return f" . {ACTED} {found[1]} . " if found[1] else f" {ACTED} "


def _read_emoji(text: str) -> str:
    """Emoji are words when they are the whole reply or stand for a noun, and otherwise pauses."""
    if text.isascii():
        return text
    verbs, nouns = meanings("spelling", "emoji_verbs"), meanings("spelling", "emoji_nouns")
    if not re.search("[a-z]", text):
        signs = list(dict.fromkeys(text))
        deeds = [verbs[sign] for sign in signs if sign in verbs]
        things = [nouns[sign] for sign in signs if sign in nouns]
        if len(deeds) > 1:
            deeds = [deed for deed in deeds if deed != "go"]
        return " ".join(deeds[:1] + things[:2]) if deeds else ""
    out = ""
    for sign in text:
        last = [] if sign.isascii() else out[-20:].split()[-1:]
        wanted = bool(last) and (
            last[0] in listed("determiners") | _OF_MANY or last[0] == out.strip()
        )
        if sign.isascii():
            out += sign
        elif sign in verbs and re.match(f"{re.escape(sign)}+ ?(?:the|that) \\w+$", text):
            out = f"{verbs[sign]} "
        elif verbs.get(sign, "").startswith("go "):
            out += f" {verbs[sign][3:]} "
        else:
            noun = (nouns.get(sign) or _depicted(sign)) if wanted else None
            out += f" {plural(noun) if noun and last[0] in _OF_MANY else noun or ','} "
    return out


def _depicted(sign: str) -> str | None:
    """The animal, plant or food in an emoji's own name, such as FROG FACE."""
    words = unicodedata.name(sign, "").lower().removesuffix(" face").split()
    return words[-1] if words and category(words[-1]) in ("animal", "plant", "food") else None
