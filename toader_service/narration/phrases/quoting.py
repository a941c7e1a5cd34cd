"""Makes a player's text safe to print: one short line that links to nothing and calls nobody."""

import re
import unicodedata

LONGEST_QUOTE = 200
LONGEST_NAME = 40
MOST_ACCENTS = 3  # on one letter

_JOINER = "\u200d"
_SCHEME = re.compile(r"(?:[a-z][a-z0-9+]{1,15}://|www\.)\S*", re.IGNORECASE)
# Any dot between words could be made a link by a reader's app, so it gets a space after it.
_DOMAIN_DOT = re.compile(r"(?<=\w)[.。．](?=[^\W\d_]{2})")
_DOUBLE_QUOTES = re.compile("[\"“”„‟″‶〃〝〞〟＂❝❞❠⹂ʺ˝ˮ🙶🙷🙸]|['‘’`´′ʼ‚]{2,}")
_AT_SIGNS = re.compile("[@＠﹫]+")


def tidy(text: str, longest: int = LONGEST_QUOTE) -> str:
    text = _printable(text[: longest * 10])
    text = _AT_SIGNS.sub(lambda found: " at " if _stands_alone(found) else "", text)
    text = _DOMAIN_DOT.sub(". ", _SCHEME.sub("[link]", text))
    # Guillemets mark a name, so a quote that held them could pass for somebody else's.
    text = " ".join(text.replace("«", "‹").replace("»", "›").split())
    if len(text) <= longest:
        return text
    cut = text[: longest - 1]
    return (cut.rpartition(" ")[0] if " " in cut[-20:] else cut).rstrip(_JOINER) + "…"


def quotation(text: str) -> str:
    """A player's words in quotation marks, with nothing inside that could seem to close them."""
    inside = _DOUBLE_QUOTES.sub("'", _DOUBLE_QUOTES.sub("'", tidy(text)))
    return f'"{inside}"'


def within_quotes(text: str) -> str:
    """For text that is about to be put in double quotation marks."""
    return text.replace("“", "‘").replace("”", "’")


def _stands_alone(sign: re.Match[str]) -> bool:
    return not sign.string[sign.end() : sign.end() + 1].strip()


def _printable(text: str) -> str:
    kept: list[str] = []
    marks = 0
    for char in text:
        category = unicodedata.category(char)
        invisible = category in ("Cc", "Cf", "Cs", "Co") and not char.isspace()
        if not invisible:  # what is dropped does not part one stack of accents from the next
            marks = marks + 1 if category in ("Mn", "Me", "Mc") else 0
        if char.isspace():
            kept.append(" ")
        elif char == _JOINER:
            # It holds an emoji together, and is only a disguise anywhere else.
            if kept and ord(kept[-1]) >= 0x2600:
                kept.append(char)
        elif not invisible and marks <= MOST_ACCENTS:
            kept.append(char)
    return "".join(kept)
