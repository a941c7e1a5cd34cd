"""Which replies count: one ticket, one vote and one question a blog, and every standing order."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from toader_service.crowd.draw_numbers import number
from toader_service.engine.plan import Plan, Repeal
from toader_service.engine.questions import MOST_ANSWERED, Question


@dataclass(frozen=True, slots=True)
class Entry:
    """A reply that asks for something, and that nothing rules out."""

    id: int
    backer: str  # the blog's alias
    blog: str
    plan: Plan
    possible: bool = True
    passed_over: bool = False  # by a redraw. It still replaces its blog's earlier commands.

    @property
    def wipes(self) -> bool:
        return any(isinstance(rule, Repeal) and rule.is_wipe for rule in self.plan.standing)


@dataclass(frozen=True, slots=True)
class Ballot:
    tickets: list[Entry] = field(default_factory=list)
    standing: list[Entry] = field(default_factory=list)
    votes: list[Entry] = field(default_factory=list)
    blogs: int = 0  # that asked for anything but an answer
    questions: list[Entry] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Query:
    """A question, and the replies that asked it. The first is the one that is credited."""

    question: Question
    entries: tuple[Entry, ...]


def gather(entries: Sequence[Entry]) -> Ballot:
    """`entries` are oldest first."""
    acting = (e for e in entries if e.plan.steps or e.plan.standing or e.plan.vote is not None)
    blogs = len({entry.backer for entry in acting})
    asking = {entry.backer: entry for entry in entries if entry.plan.questions}
    votes = {entry.backer: entry for entry in entries if entry.plan.vote is not None}
    standing = [entry for entry in entries if entry.plan.standing]
    tickets = _latest(entry for entry in entries if entry.plan.steps)
    # A command that cannot be done wins only when no other could, so that the post can say why.
    possible = [ticket for ticket in tickets if ticket.possible]
    # A minority's call to forget every order takes its chance against the other blogs' commands.
    wipers = {entry.backer for entry in standing if entry.wipes}
    if 0 < 2 * len(wipers) <= blogs and any(ticket.backer not in wipers for ticket in possible):
        tickets = _latest(entry for entry in entries if entry.plan.steps or entry.wipes)
        possible = [ticket for ticket in tickets if ticket.possible]
    return Ballot(possible or tickets, standing, list(votes.values()), blogs, list(asking.values()))


def _latest(entries: Iterable[Entry]) -> list[Entry]:
    by_blog = {entry.backer: entry for entry in entries}
    return [entry for entry in by_blog.values() if not entry.passed_over]


def draw(
    tickets: list[Entry], secret: str, method: Literal["lottery", "majority"] = "lottery"
) -> Entry | None:
    """The lowest number: of all the tickets, or of those for the most wanted commands."""
    if method == "majority":
        wanted = Counter(ticket.plan.steps for ticket in tickets)
        most = max(wanted.values(), default=0)
        tickets = [ticket for ticket in tickets if wanted[ticket.plan.steps] == most]
    return min(tickets, key=lambda ticket: number(secret, ticket.blog), default=None)


def choose_questions(entries: list[Entry], secret: str) -> list[Query]:
    """Each reply's first question counts. The most asked are answered, and the draw breaks ties."""
    askers: dict[Question, list[Entry]] = {}
    # No blog has a space in its name, so these numbers owe nothing to those of the tickets.
    for entry in sorted(entries, key=lambda entry: number(secret, f"{entry.blog} asks")):
        askers.setdefault(entry.plan.questions[0], []).append(entry)
    queries = [Query(question, tuple(alike)) for question, alike in askers.items()]
    return sorted(queries, key=lambda query: -len(query.entries))[:MOST_ANSWERED]
