"""Which of a turn's orders, traits and repeals are carried. The side with more blogs wins.

Nothing here depends on the order in which different blogs replied.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from toader_service.crowd.ballot import Ballot, Entry
from toader_service.crowd.draw_numbers import number
from toader_service.engine.plan import Motion, Repeal, Rule
from toader_service.engine.standing import orders
from toader_service.engine.state import Standing
from toader_service.engine.world import World

SETTLED_FOR = 10  # posts, in which what some blogs decided cannot be undone by fewer
MOST_ENDED = 2  # of other blogs' orders and traits, by one blog in one turn

Failure = Literal["outvoted", "settled", "sweeping", "crowded", "barred"]


@dataclass(eq=False, slots=True)
class Proposal:
    """One rule, and the latest reply of each blog that asks for it, by the blog's alias."""

    rule: Rule
    entries: dict[str, Entry] = field(default_factory=dict)
    failure: Failure | None = None

    @property
    def motion(self) -> Motion:
        return Motion(self.rule, tuple(self.entries)[: orders.MAX_BACKERS])

    @property
    def is_wipe(self) -> bool:
        return isinstance(self.rule, Repeal) and self.rule.is_wipe


def settle(
    world: World,
    ballot: Ballot,
    winner: Entry | None,
    secret: str,
    most_each: int,
    is_barred: Callable[[Rule, str], bool] = lambda rule, backer: False,
) -> list[Proposal]:
    """All that was asked. Those with no failure are carried, in this order."""
    asked, refused = _proposals(world, ballot.standing, most_each, is_barred)

    def strength(proposal: Proposal) -> tuple[int, str]:
        return -len(proposal.entries), min(
            number(secret, e.blog) for e in proposal.entries.values()
        )

    strongest = sorted(asked, key=strength)
    _fail(strongest[orders.MAX_STANDING :], "crowded")
    running = strongest[: orders.MAX_STANDING]
    # A draw with one ticket is no draw.
    drawn = winner if len(ballot.tickets) > 1 else None
    mandated = {
        each
        for each in running
        if 2 * len(each.entries) > ballot.blogs or any(e is drawn for e in each.entries.values())
    }
    _fail((each for each in running if each.is_wipe and each not in mandated), "sweeping")
    motions = [each for each in running if not each.is_wipe]
    _fail(_against_recent_decisions(world, motions), "settled")
    _fail(_outvoted(world, [each for each in motions if not each.failure]), "outvoted")
    unmandated = [each for each in motions if not each.failure and each not in mandated]
    _fail(_too_sweeping(world, unmandated), "sweeping")
    # Repeals make room first. The best backed comes last, so that it wins where orders overlap.
    asked.sort(key=lambda each: (not isinstance(each.rule, Repeal), len(each.entries)))
    return asked + refused


def _fail(proposals: Iterable[Proposal], failure: Failure) -> None:
    for proposal in proposals:
        proposal.failure = failure


def _proposals(
    world: World, entries: Sequence[Entry], most_each: int, is_barred: Callable[[Rule, str], bool]
) -> tuple[list[Proposal], list[Proposal]]:
    """Those to be weighed, and those that fail whatever anybody else has said."""
    wanted: dict[str, list[tuple[Rule, Entry]]] = defaultdict(list)
    refused = []
    for entry in entries:
        for rule in entry.plan.standing:
            if is_barred(rule, entry.backer):
                refused.append(Proposal(rule, {entry.backer: entry}, "barred"))
                continue
            # A blog may change its mind.
            own = [pair for pair in wanted[entry.backer] if not _supersedes(world, rule, pair[0])]
            wanted[entry.backer] = [*own, (rule, entry)]
    asked: dict[Rule, Proposal] = {}
    for backer, own in wanted.items():
        lasting = [pair for pair in own if not isinstance(pair[0], Repeal)]
        surplus = lasting[:-most_each] if most_each else []
        refused += (Proposal(rule, {backer: entry}, "crowded") for rule, entry in surplus)
        for rule, entry in (pair for pair in own if pair not in surplus):
            asked.setdefault(orders.essence(rule), Proposal(rule)).entries[backer] = entry
    return list(asked.values()), refused


def _supersedes(world: World, rule: Rule, earlier: Rule) -> bool:
    entry = _as_entry(world, earlier)
    return orders.is_twin(rule, earlier) or bool(entry and orders.ends(world, rule, entry))


def _as_entry(world: World, rule: Rule) -> Standing | None:
    """As it would stand on the sheet, under its number if it is there already."""
    if isinstance(rule, Repeal):
        return None
    twins = (entry for entry in world.state.standing if orders.is_twin(entry.rule, rule))
    return next(twins, None) or Standing.of(-1, rule)


def _blogs(proposals: Iterable[Proposal]) -> set[str]:
    return {backer for proposal in proposals for backer in proposal.entries}


def _against_recent_decisions(world: World, proposals: list[Proposal]) -> list[Proposal]:
    since, failed = world.state.turn - SETTLED_FOR, []
    for entry in world.state.standing:
        if recent := {name for name, turn in entry.backers.items() if turn > max(since, 0)}:
            side = [each for each in proposals if orders.ends(world, each.rule, entry)]
            failed += side if len(_blogs(side)) < len(recent - _blogs(side)) else []
    for shelved in world.state.shelf:
        if shelved.turn > since:
            side = [each for each in proposals if orders.revives(world, each.rule, shelved.entry)]
            failed += side if len(_blogs(side)) < len(set(shelved.by) - _blogs(side)) else []
    return failed


def _outvoted(world: World, strongest_first: list[Proposal]) -> list[Proposal]:
    """A side is all who oppose the same things, in whatever words. The draw breaks a tie."""
    rivals: dict[Proposal, set[Proposal]] = {each: set() for each in strongest_first}
    for one in strongest_first:
        entry = _as_entry(world, one.rule)
        for other in strongest_first:
            # One blog's "forget that, and do this instead" is no quarrel.
            apart = other.entries.keys() != one.entries.keys()
            if entry and apart and orders.ends(world, other.rule, entry):
                rivals[one].add(other)
                rivals[other].add(one)

    def support(proposal: Proposal) -> int:
        allies = (each for each in rivals if rivals[proposal] <= rivals[each])
        return len(_blogs(allies)) if rivals[proposal] else 0

    carried: set[Proposal] = set()
    for proposal in sorted(strongest_first, key=support, reverse=True):
        if carried.isdisjoint(rivals[proposal]):
            carried.add(proposal)
    return [each for each in strongest_first if each not in carried]


def _too_sweeping(world: World, strongest_first: list[Proposal]) -> list[Proposal]:
    spent: dict[str, int] = defaultdict(int)
    ended: set[int] = set()
    failed = []
    for proposal in strongest_first:
        victims = {
            entry.number
            for entry in world.state.standing
            if not (entry.backers and entry.backers.keys() <= proposal.entries.keys())
            and orders.ends(world, proposal.rule, entry)
        } - ended
        allowance = [name for name in proposal.entries for _ in range(MOST_ENDED - spent[name])]
        if len(victims) > len(allowance):
            failed.append(proposal)
            continue
        ended |= victims
        for name in allowance[: len(victims)]:
            spent[name] += 1
    return failed
