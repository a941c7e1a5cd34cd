"""Settles a weighty choice, from replies or from a native poll's counts."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from toader_service.crowd.ballot import Entry
from toader_service.crowd.draw_numbers import number
from toader_service.engine.content.script import Choice


@dataclass(frozen=True, slots=True)
class Result:
    counts: tuple[int, ...]
    option: int


def settle(
    choice: Choice, votes: Sequence[Entry], secret: str, poll: Sequence[int] = ()
) -> Result | None:
    """A poll's counts outrank the replies, since nothing shows who voted in both."""
    by_poll = len(poll) == len(choice.options) and any(poll)
    cast = Counter(vote.plan.vote for vote in votes)
    counts = tuple(poll) if by_poll else tuple(cast[n] for n in range(len(choice.options)))
    if not any(counts):
        return None
    least = max(counts) if choice.method == "majority" else 1
    running = [n for n, count in enumerate(counts) if count >= least]
    if by_poll:
        # A poll names no voters, so its votes are numbered in a row and one is picked.
        ends = list(accumulate(counts[n] for n in running))
        option = running[bisect_right(ends, int(number(secret, "poll"), 16) % ends[-1])]
    else:
        _, option = min(
            (number(secret, vote.blog), vote.plan.vote)
            for vote in votes
            if vote.plan.vote is not None and vote.plan.vote in running
        )
    return Result(counts, option)
