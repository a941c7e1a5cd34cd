"""Cuts a reply into sentences, and those into clauses that can be judged one by one."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from toader_service.language.data import Words, listed, pattern, reword

LONGEST_CLAUSE = 32  # words; it keeps the work on a reply in proportion to its length

_LONGEST_RULE = 18  # words
_TAIL = 80  # characters
# Where a comma or a conjunction does not begin a clause, and what takes its place.
_REJOINED = {
    "excepting": r"\1 except",
    "idle_comma": "",
    "stopping_when": "until",
    "closing_in": "",
}
_STOPS = frozenset(".!?;\n")
_PAUSES = frozenset(",:()")


@dataclass(frozen=True, slots=True)
class Clause:
    words: Words
    joiner: str = ""  # the conjunction or mark before it; none if it opens a sentence
    question: bool = False

    @property
    def text(self) -> str:
        return " ".join(self.words)

    @property
    def carries_on(self) -> bool:
        return self.joiner in ("and", "then", "or", "while", "&", "+")


def split(words: Words) -> Iterator[Clause]:
    start = 0
    for at, word in enumerate((*words, ".")):
        if word in _STOPS:
            sentence = _restated(without_shrug(words[start:at]))
            for number, clause in enumerate(_clauses(sentence, word == "?")):
                yield clause if number else replace(clause, joiner="")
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
    text = " ".join(words)
    for name, joined in _REJOINED.items():
        text = pattern(name).sub(joined, text)
    words = tuple(text.split())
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
    asking = pattern("open_question").match(text)
    if fresh and not (asking or pattern("reporting").search(text, 0, fresh.start())):
        yield Clause(tuple(text[: fresh.start()].split()), joiner)
        text, joiner = fresh.string[fresh.start() :], ","
    yield Clause(tuple(text.split()), joiner, question)
