"""A stretch of a reply as the narrator would say it: as it was typed, but in the second person."""

import re
import unicodedata
from difflib import SequenceMatcher
from functools import cached_property

from rapidfuzz.distance import OSA

from toader_service.english.inflection import base_form
from toader_service.language.data import Words, listed
from toader_service.language.scene import HERO, Scene
from toader_service.language.text.dictionary import could_be_verb, is_adverb
from toader_service.language.text.tidy import SPEECH, words_of

LONGEST = 180  # characters
_MENDABLE = 4  # letters

_TOKEN = re.compile(
    r"(?P<quoted>\"[^\"\n]{1,200}\"|(?<!\w)'[^\n]{2,100}?'(?!\w))|[^\W_]+(?:'[^\W_]+)?"
)
_QUOTES = str.maketrans("‘’“”", "''\"\"")
_PERSONS = {
    "i": "you", "we": "you", "me": "you", "us": "you", "my": "your", "our": "your", "ur": "your",
    "mine": "yours", "ours": "yours", "myself": "yourself", "ourselves": "yourselves", "u": "you",
    "im": "you're", "i'm": "you're", "we're": "you're", "ive": "you've", "i've": "you've",
    "we've": "you've", "i'll": "you'll", "we'll": "you'll", "i'd": "you'd", "we'd": "you'd",
    "am": "are", "w": "with", "hes": "he's", "shes": "she's", "dont": "don't", "cant": "can't",
}  # fmt: skip
# What follows these is an aside, or declares how things turn out.
_AFTERTHOUGHT = re.compile(
    r",?\s+(?:lol|lmao|because|cause|cuz|bc|until|till|pls|please|idk|or something|you guess|tbh"
    r"|obviously|i guess|and it works|successfully)\b(?![^“]*”).*",
    re.IGNORECASE,
)
_SHOUTED = re.compile(
    r"(?<=[a-z] )(?!I [a-z])[A-Z][A-Z']*(?: [A-Z][A-Z']*\b)+"
)  # scream I AM A WIZARD
_STRAY = re.compile(r"[^\w\s'“”,.:;!?&-]")


class Retelling:
    """`words` are those that the reader made of `text`."""

    def __init__(self, text: str, words: Words, scene: Scene) -> None:
        self._words, self._scene = words, scene
        text = unicodedata.normalize("NFKC", text).translate(_QUOTES).strip()
        self._text = text.lower() if text.isupper() else text

    def deed(self, start: int, end: int) -> str:
        """From the verb at `start` up to `end`, or nothing if that is no plain verb phrase."""
        verb = self._as_verb(self._words[start])
        rest = self._between(start, end, own_voice=False).partition(" ")[2]
        a_noun = start > 0 and self._words[start - 1] in (*listed("articles"), "'s", "my", "our")
        if a_noun or not verb or start not in self._places or len(rest) > LONGEST:
            return ""
        if not (rest or could_be_verb(verb)):  # "pspsps"
            return ""
        typed = self._places[start][0][0]
        if self._places[start][1] and len(typed) < _MENDABLE:  # "uno" need not be "undo"
            return ""
        joined = self._text[self._places[start][0].end() :][:1] == "-"
        if joined:  # "high-five"
            verb = self._between(start, end, own_voice=False).partition(" ")[0].lower()
        elif len(words_of(typed)) > 1:
            return ""
        before = self._words[start - 1] if start else ""
        adverb = before if before.endswith("ly") and is_adverb(before) else ""
        adverb = "" if adverb in ("actually", "literally", "honestly", "successfully") else adverb
        return _AFTERTHOUGHT.sub("", " ".join(filter(None, (adverb, verb, rest)))).rstrip(" ,:;-")

    def speech(self, start: int, end: int) -> str:
        """As it was said, for quotation marks."""
        said = self._between(start, end, own_voice=True).replace("“", "").replace("”", "")
        return said[:1].upper() + said[1:] if len(said) <= LONGEST else ""

    def _as_verb(self, word: str) -> str:
        lexicon = self._scene.lexicon
        if word in listed("function_words") - {"do", "have"}:
            return ""
        if word in lexicon or (could_be_verb(word) and not word.endswith(("ing", "ed", "s"))):
            return word
        return base_form(word, "ing", lexicon) or base_form(word, "s", lexicon) or ""

    def _between(self, start: int, end: int, own_voice: bool) -> str:
        found = [self._places[at] for at in range(start, end) if at in self._places]
        if not found:
            return ""
        mended = {token.start(): word for token, word in found if word}
        first, last = found[0][0].start(), found[-1][0].end()

        def put(token: re.Match[str]) -> str:
            if token["quoted"]:
                return f"“{token[0][1:-1].strip()}”"
            word = mended.get(first + token.start(), token[0])
            return word if own_voice else _PERSONS.get(word.lower(), word)

        text = self._text[first:last]
        if not own_voice and not mended and '"' not in text:
            text = _SHOUTED.sub(r'"\g<0>"', text)
        told = " ".join(_STRAY.sub(" ", _TOKEN.sub(put, text)).split())
        return told if own_voice else re.sub(r"\byou was\b", "you were", told)

    @cached_property
    def _places(self) -> dict[int, tuple[re.Match[str], str]]:
        """For each of the reader's words, where it was typed, and any mended spelling."""
        tokens = _TOKEN.finditer(self._text)
        typed = [(t, w) for t in tokens for w in ((SPEECH,) if t["quoted"] else words_of(t[0]))]
        matcher = SequenceMatcher(None, [word for _, word in typed], self._words, autojunk=False)
        places = {}
        for change, at, until, to, stop in matcher.get_opcodes():
            if change == "equal" or (change == "replace" and until - at == stop - to):
                for (token, was), place in zip(typed[at:until], range(to, stop), strict=True):
                    word = self._words[place]
                    is_slip = word not in (was, HERO, SPEECH) and token[0].islower()
                    is_slip = is_slip and OSA.distance(word, was) == 1
                    places[place] = token, word if is_slip else ""
        return places
