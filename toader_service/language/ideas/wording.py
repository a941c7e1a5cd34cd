"""The words that an idea would leave in the world: a name, a mark, a role, a made thing's noun."""

import re
from itertools import dropwhile

from toader_service.english.grammar import capital
from toader_service.language.data import Words, listed

LONGEST = 40  # characters

_END = (
    r"(?= (?:and|but|so|because|since|who|that|which|with|using|from|out|for|to|on|onto|in|into|at"
    r"|too|again|instead|across|over|under|by|behind|here|now|then|like|as|while|when|if|or|there|you|it|he|she)\b"
    r"|[,.;:!?”]|$)"
)
_NOUN_PHRASE = rf"(?:[\w'-]+ ){{0,4}}?[\w'-]+{_END}"
_QUOTED = re.compile("“([^”]+)”")
_ROLE = re.compile(
    r"\b(?:you're|you are|i'm|i am|we're|we are|to be|as|like|impersonate|impersonating|into)"
    r"(?: (?:actually|really|just|only|secretly|now))?"
    rf" ((?:an?|the|his|her|its|their) {_NOUN_PHRASE})",
    re.IGNORECASE,
)
_BARE_ROLE = re.compile(rf"\b(?:pass|pose|dress up|disguise yourself) (?:as|for) ({_NOUN_PHRASE})")
_PRODUCT = re.compile(rf"\b(?:an?|some) ({_NOUN_PHRASE})", re.IGNORECASE)
_PICTURE = re.compile(rf"^(?:\w+ly )?[\w-]+ ({_NOUN_PHRASE})", re.IGNORECASE)
_NAMING = re.compile(
    r"\b(?:named|called|known as|name is|name to|name of|is now)(?: now| officially)? (.+)",
    re.IGNORECASE,
)
_AFTER_A_NAME = re.compile(r"(?: (?:and|because|so|since|from now|after|in honou?r)\b|[,.;!?]).*")
_BEFORE_A_NAME = frozenset({"as", "to", "thee", "yourself", "new", "place", "room", "town"})
_WRITING = ("write", "scribble", "scrawl", "label", "sign", "stamp", "engrave", "etch", "print")


def name_in(told: str, span: Words, is_bearer: frozenset[str]) -> str:
    """`span` is the model's, and `is_bearer` the words that only say who is named."""
    if found := _QUOTED.search(told) or _NAMING.search(told):
        words = found[1].split()
    else:
        small = is_bearer | listed("determiners", "pronouns") | _BEFORE_A_NAME
        typed = told.split()[1:]
        words = list(dropwhile(lambda word: word.lower().strip(",:") in small, typed))
        if span and words == typed:
            words = _as_typed(told, span).split()
    name = _AFTER_A_NAME.sub("", " ".join(words)).split()
    if name and name[0] in listed("prepositions"):  # "knight him with the spoon"
        return ""
    minor = ("of", "the", "von", "de")
    return _bounded(capital(" ".join(w if w in minor else capital(w) for w in name)))


def mark_in(told: str, span: Words) -> str:
    """Writing is in quotation marks, and a picture has its article."""
    quoted, drawn = _QUOTED.search(told), _PICTURE.match(told)
    shouted = re.search(r"\b[A-Z]{2,}(?: [A-Z]+)*\b", told)
    words = quoted[1] if quoted else shouted[0] if shouted else _as_typed(told, span)
    words = words or (drawn[1] if drawn else "")
    first = words.partition(" ")[0].lower()
    if not quoted and first in ("the", "it", "him", "her", "on", "his", "its"):
        return ""
    pictured = first in ("a", "an", "some", "your") or told.partition(" ")[0] not in _WRITING
    written = quoted or shouted or not pictured
    return _bounded(f"“{words}”" if written and words else words)


def role_in(told: str) -> str:
    """What is said in quotation marks of "you" is said of the hearer."""
    found = _ROLE.search(re.sub(r"(?i)\byou(?:'re| are)(?=[^“]*”)", "", told))
    found = found or _BARE_ROLE.search(told)
    whole = found and found[1].split()[-1] not in listed("function_words", "adverbs") | {"much"}
    return _bounded(found[1]) if found and whole else ""


def product_in(told: str) -> str:
    """What comes after "into", or else the first thing that is spoken of as new."""
    found = _PRODUCT.search(told.partition(" into ")[2]) or _PRODUCT.search(told)
    return _bounded(" ".join(found[1].lower().split()[-3:]).removeprefix("of ")) if found else ""


def _as_typed(told: str, span: Words) -> str:
    """The span with the player's own capitals and persons."""
    if not span:
        return ""
    first, last = ({"our": "your", "my": "your"}.get(word, word) for word in (span[0], span[-1]))
    middle = rf"\b.*?\b{re.escape(last)}" if len(span) > 1 else ""
    found = re.search(rf"(?<= ){re.escape(first)}{middle}\b", told, re.IGNORECASE)
    return found[0] if found else ""


def _bounded(words: str) -> str:
    return words if len(words) <= LONGEST else ""
