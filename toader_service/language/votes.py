"""Reads a reply as a vote on the open choice."""

import re

from toader_service.engine.content.script import Choice
from toader_service.language.data import Words, listed, meanings, pattern
from toader_service.language.grounding.names import content_words
from toader_service.language.interpreter import LONGEST_REPLY
from toader_service.language.syntax.lexicon import is_common_verb
from toader_service.language.text.clauses import without_shrug
from toader_service.language.text.spelling import Speller
from toader_service.language.text.tidy import tidy, words_of

_BY_MARK = re.compile(
    r"(?:(?:i|we) )?(?:(?:vote|pick|choose|say|want|go)(?: for| with)? )?(?:the )?"
    r"(?:(?:option|number|choice|no) )?(\S+)(?: one| option| please| obviously)?"
)
_ANYWHERE = re.compile(r"\b(?:option|number|choice|vote|vote for) (\d+|[b-j])\b")


def read_vote(text: str, choice: Choice) -> int | None:
    """The index of the option that it names by number, letter or words, if it names just one."""
    if len(text) > LONGEST_REPLY:
        return None
    names = [
        {word for name in (option.label, *option.words) for word in _telling(words_of(name))}
        for option in choice.options
    ]
    # A keycap emoji is a digit under its marks.
    words = Speller(set().union(*names)).mend(tidy(text.replace("\u20e3", "")).words)
    clauses = re.split(r" ?(?:[.,;:!?()\n]|\bbut\b|\b(?=not\b)) ?", " ".join(words))
    wanted = [c for c in clauses if c and listed("against").isdisjoint(c.split()[:-1])]
    for clause in wanted:
        found = _BY_MARK.fullmatch(_bare(clause)) or _ANYWHERE.search(clause)
        if found and (index := _index(found[1])) is not None and index < len(names):
            return index
    known = set(_telling(words_of(choice.question))).union(*names)
    wanted = [clause for clause in wanted if not _is_a_command(tuple(clause.split()), known)]
    said = {word for clause in wanted for word in _telling(tuple(clause.split()))}
    scores = [len(said & name) for name in names]
    return scores.index(max(scores)) if max(scores) and scores.count(max(scores)) == 1 else None


def _bare(clause: str) -> str:
    """The "2" in "um ok 2 I guess lol"."""
    words = without_shrug(tuple(word for word in clause.split() if word not in listed("slang")))
    text = " ".join(words)
    while (filler := pattern("filler").match(text)) and filler.end() < len(text):
        text = text[filler.end() + 1 :]
    return text


def _is_a_command(words: Words, known: set[str]) -> bool:
    """ "Attack the wizard" and "read the sign" only share a word with an option."""
    idle = listed("voting", "vague", "adverbs", "function_words", "slang")
    telling = [word for word in words if word not in idle]
    if pattern("going_somewhere").search(" ".join(words)):
        return not known.issuperset(content_words(tuple(telling))) or words[-1] in listed("compass")
    if not telling or not is_common_verb(telling[0]):
        return False
    after = words[words.index(telling[0]) + 1 :]
    if not listed("finite_verbs").isdisjoint(after[:1]):
        return False
    if telling[0] not in known:
        return True
    end = next((at for at, word in enumerate(after) if word in listed("trait_ends")), len(after))
    strange = set(content_words(after[:end])) - known - idle
    return bool(strange) and after[0] in listed("determiners") | {"to", "until"}


def _telling(words: Words) -> Words:
    return content_words(words) + tuple(word for word in words if word in ("yes", "no"))


def _index(mark: str) -> int | None:
    mark = meanings("spelling", "ordinals").get(mark) or meanings("spelling", "numbers").get(
        mark, mark
    )
    if mark.isdigit() and len(mark) < 3:
        return int(mark) - 1 if int(mark) else None
    return "abcdefghij".index(mark) if len(mark) == 1 and mark in "abcdefghj" else None
