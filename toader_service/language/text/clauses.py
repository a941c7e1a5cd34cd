"""Cuts a reply into sentences, and those into clauses that can be judged one by one."""

from collections.abc import Iterator
from dataclasses import dataclass

from toader_service.language.data import Words, listed, pattern, reword

LONGEST_CLAUSE = 32  # words; it keeps the work on a reply in proportion to its length

_LONGEST_RULE = 18  # words
_TAIL = 80  # characters
_STOPS = frozenset(".!?;\n")
_PAUSES = frozenset(",:()")


@dataclass(frozen=True, slots=True)
class Clause:
    words: Words
    joiner: str = ""  # the conjunction or mark before it, if it does not open its sentence
    question: bool = False

    @property
    def text(self) -> str:
        return " ".join(self.words)


def sentences(words: Words) -> Iterator[list[Clause]]:
    start = 0
    for at, word in enumerate((*words, ".")):
        if word in _STOPS:
            if clauses := list(_clauses(_restated(without_shrug(words[start:at])), word == "?")):
                yield clauses
            start = at + 1


def without_afterthought(words: Words) -> tuple[Words, bool]:
    """Takes off a closing "that's the rule" or "no exceptions", and says whether there was one."""
    text = " ".join(words)
    found = pattern("afterthought").search(text, max(len(text) - _TAIL, 1))
    return (tuple(text[: found.start()].split()), True) if found else (words, False)


def without_shrug(words: Words) -> Words:
    """Takes off a closing "I guess" or "or whatever"."""
    text = " ".join(words)
    found = pattern("shrug").search(text, max(len(text) - _TAIL, 1))
    return tuple(text[: found.start()].split()) if found else words


def _restated(sentence: Words) -> Words:
    """Puts a rule such as "stealing is banned" in the usual words."""
    if len(sentence) > _LONGEST_RULE:
        return sentence
    text = " ".join(sentence)
    opening = pattern("rule_opening").match(text)
    at = opening.end() + 1 if opening else 0
    return (*text[:at].split(), *reword(text[at:], "orders", "restatings").split())


def _clauses(words: Words, question: bool) -> Iterator[Clause]:
    held: list[str] = []
    joiner = ""
    for at, word in enumerate(words):
        joins = word in _PAUSES or word[0] == "-" or _is_conjunction(words, at)
        if held and (joins or len(held) == LONGEST_CLAUSE):
            yield from _run_on(held, joiner, question)
            held, joiner = [], "and"
        if joins:
            joiner = word
        else:
            held = _without_echo([*held, word])
    if held:
        yield from _run_on(held, joiner, question)


def _without_echo(words: list[str]) -> list[str]:
    """ "Chug chug chug" and "take it take it" are said once."""
    for size in (1, 2, 3):
        if (
            len(words) >= 2 * size
            and words[-1] == words[-1 - size]
            and words[-size:] == words[-2 * size : -size]
        ):
            return words[:-size]
    return words


def _is_conjunction(words: Words, at: int) -> bool:
    if words[at] not in listed("conjunctions"):
        return False
    return not pattern("fixed_pair").search(" ".join(words[max(at - 1, 0) : at + 2]))


def _run_on(words: list[str], joiner: str, question: bool) -> Iterator[Clause]:
    """People leave out the stop before "anyway" or "let's"."""
    text = " ".join(words)
    fresh = pattern("fresh_start").search(text, len(words[0]))
    if fresh and not pattern("reporting").search(text, 0, fresh.start()):
        yield Clause(tuple(text[: fresh.start()].split()), joiner)
        text, joiner = fresh.string[fresh.start() :], ","
    yield Clause(tuple(text.split()), joiner, question)
