"""Fits lines into a post: trims to length, adds its jokes, and sets them in paragraphs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

from toader_service.engine.state import Thing
from toader_service.english.grammar import capital
from toader_service.narration.phrases.naming import Voice, distinct
from toader_service.narration.post import Block
from toader_service.narration.story.teller import Line, Teller, Weight
from toader_service.narration.story.wit import with_wit

ROOM_FOR_WIT = 15  # words
SHORT_PARAGRAPH, LONG_PARAGRAPH = 12, 75
LONGEST_JOINED = 24
OWN_PARAGRAPH = 20  # two of the campaign's texts, each this long, are not run together

_NOT_A_VERB = ("and ", "to the ", "that ", "at your ", "beside ", "right ", "all around")
_NAMES = Voice(None)


@dataclass(frozen=True, slots=True)
class Story:
    above: list[Block]
    overflow: list[Block]
    echoes: tuple[tuple[str, str], ...]  # see `Post.echoes`


def lay_out(teller: Teller, lines: Sequence[Line], budget: int) -> Story:
    lines = list({line.text: line for line in lines if line.text}.values())
    kept, spilled = _trim(lines, budget - ROOM_FOR_WIT)
    return Story(
        _paragraphs(with_wit(teller, kept)), _paragraphs(spilled), tuple(teller.echoes.items())
    )


def _trim(lines: Sequence[Line], budget: int) -> tuple[list[Line], list[Line]]:
    """The lightest go first, and among equals those from the middle of the turn."""
    words = sum(line.words for line in lines)
    cut: set[int] = set()
    for at in sorted(
        range(len(lines)), key=lambda at: (lines[at].weight, abs(at - len(lines) / 2))
    ):
        if words <= budget or lines[at].weight is Weight.VITAL:
            break
        cut.add(at)
        words -= lines[at].words
    kept = [line for at, line in enumerate(lines) if at not in cut]
    return kept, [lines[at] for at in sorted(cut) if lines[at].weight is not Weight.FLAVOUR]


def _paragraphs(lines: Sequence[Line]) -> list[Block]:
    blocks: list[Block] = []
    for run in _runs(lines):
        blocks += run[0].blocks or [Block.of(part) for part in _joined(run).split("\n\n")]
    return blocks


def _runs(lines: Sequence[Line]) -> Iterator[list[Line]]:
    run: list[Line] = []
    for at, line in enumerate(lines):
        if run and (line.blocks or run[-1].blocks or _is_a_good_break(run, lines[at:])):
            yield run
            run = []
        run.append(line)
    if run:
        yield run


def _is_a_good_break(run: list[Line], ahead: Sequence[Line]) -> bool:
    """At a change of subject, or before it gets long, but never to leave a scrap on its own."""
    line, words = ahead[0], sum(told.words for told in run)
    same_subject = takewhile(lambda later: later.part == line.part and not later.blocks, ahead)
    to_come = sum(later.words for later in same_subject)
    if line.weight is Weight.FLAVOUR:
        return line.part != run[-1].part
    if line.authored and run[-1].authored and min(line.words, run[-1].words) >= OWN_PARAGRAPH:
        return True
    if min(words, to_come) < SHORT_PARAGRAPH:
        return False
    return line.part != run[-1].part or (
        words + to_come > LONG_PARAGRAPH and words >= min(to_come, LONG_PARAGRAPH // 2)
    )


def _joined(run: Sequence[Line]) -> str:
    """A sentence that begins with what the last one was about says "it", or "which"."""
    sentences = [run[0].text]
    for before, line in pairwise(run):
        rest = _predicate(before, line)
        if rest is None:
            sentences.append(line.text)
            continue
        thing = line.mentions[0]
        short = sentences[-1] == before.text and before.words + line.words <= LONGEST_JOINED
        # "You jab the rat, which misses you" would make one deed of two.
        short &= not re.search(r"\byou\b", rest)
        short &= before.weight > Weight.ROUTINE  # nor did a miss cause what follows it
        if short and "," not in before.text and before.text.endswith(f" {_NAMES.the(thing)}."):
            relative = "which" if thing.kind.pronoun == "it" and thing.side != "party" else "who"
            sentences[-1] = f"{before.text[:-1]}, {relative} {rest}"
        elif _is_the_topic(thing, before) and thing.kind.pronoun != "they":
            sentences.append(f"{capital(_NAMES.pronoun([thing], 'they'))} {rest}")
        else:
            sentences.append(line.text)
    return " ".join(sentences)


def _is_the_topic(thing: Thing, line: Line) -> bool:
    return len(distinct(line.mentions)) == 1 or (
        line.text.startswith(f"{capital(_NAMES.the(thing))} ") and " and " not in line.text
    )


def _predicate(before: Line, line: Line) -> str | None:
    """What follows the line's subject, if that is one thing which the line before named."""
    if not line.mentions or all(thing is not line.mentions[0] for thing in before.mentions):
        return None
    rest = line.text.removeprefix(f"{capital(_NAMES.the(line.mentions[0]))} ")
    return None if rest == line.text or rest.startswith(_NOT_A_VERB) else rest
