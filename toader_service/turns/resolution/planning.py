"""Ballot -> Plan: the drawn command, the orders that carried, the vote and the operator's part."""

from dataclasses import dataclass, field, replace

from toader_service.crowd import motions, votes
from toader_service.crowd.ballot import Ballot, Entry, Query, choose_questions, draw
from toader_service.crowd.draw_numbers import secret_for
from toader_service.crowd.motions import Proposal
from toader_service.engine import canon
from toader_service.engine.plan import Plan, Ruling
from toader_service.engine.saving.snapshot import load_plan
from toader_service.engine.standing import backing
from toader_service.engine.world import World
from toader_service.store.tables import Directive, Reply, Turn
from toader_service.turns.game import Game
from toader_service.turns.intake import reading, tickets
from toader_service.turns.intake.eligibility import replies_in_order
from toader_service.turns.moderation import waiting
from toader_service.turns.moderation.standards import Cause, Standards
from toader_service.turns.resolution import voting


@dataclass(frozen=True, slots=True)
class Decision:
    """A plan, and where each part of it came from."""

    plan: Plan = field(default_factory=Plan)
    ballot: Ballot = field(default_factory=Ballot)
    winner: Entry | None = None
    vote: votes.Result | None = None
    directives: list[Directive] = field(default_factory=list)
    proposals: list[Proposal] = field(default_factory=list)
    withdrawn: list[tuple[str, Cause]] = field(default_factory=list)  # "order" or "trait", and why
    waiting: int = 0  # replies whose wording needs approval
    replies: dict[int | None, Reply] = field(default_factory=dict)
    queries: list[Query] = field(default_factory=list)  # the questions to be answered

    @property
    def carried(self) -> list[Proposal]:
        return [proposal for proposal in self.proposals if not proposal.failure]

    @property
    def is_idle(self) -> bool:
        voted = self.vote and any(self.vote.counts)
        asked = self.winner or self.ballot.standing or self.waiting or voted
        return not (asked or self.plan.motions or self.plan.edicts or self.plan.ask)

    def paused(self) -> "Decision":
        """Only its questions. All the rest waits for a turn that is played."""
        plan = Plan(questions=self.plan.questions, paused=True)
        return Decision(plan, replies=self.replies, queries=self.queries)


def decide(
    game: Game, world: World, last: Turn | None, ruling: Ruling | None = None, chance: bool = True
) -> Decision:
    """`world` is as `last` left it, and is moderated here, so the plan is played on another copy.

    With `chance`, a long unanswered question is settled too.
    """
    if last is None or world.state.ending:
        # A run is about to open, and an opening takes no commands.
        return Decision()
    store, standards = game.store, Standards(game, world)
    verdict = standards.verdict()
    gone = backing.moderate(world, verdict.moderation).withdrawn
    secret = secret_for(store.setup.draw_key, last.number + 1)
    replies = replies_in_order(game)
    ballot = tickets.ballot_of(game, replies)
    winner = draw(ballot.tickets, secret, game.settings.draw)
    vote = voting.counted(game, world, ballot, secret)
    if vote is None and chance:
        vote = voting.by_chance(game, world, last, secret)

    directives = store.all(Directive)
    parts = [load_plan(directive.plan) for directive in directives]
    approved = (motion for part in parts for motion in part.motions)
    most_each, keys = game.settings.orders_per_blog, {reply.key for reply in replies}
    decision = Decision(
        ballot=ballot,
        winner=winner,
        vote=vote,
        directives=directives,
        proposals=motions.settle(world, ballot, winner, secret, most_each, standards.bars),
        withdrawn=[("order" if e.order else "trait", verdict.causes[e.number]) for e in gone],
        waiting=sum(request.row.key in keys for request in waiting.requests(game)),
        replies={reply.id: reply for reply in replies},
        queries=choose_questions(ballot.questions, secret),
    )
    command = Plan(winner.plan.steps if winner else ())
    if winner:
        command = reading.with_words(game, world, decision.replies[winner.id], command)
    wording = canon.wordings(command.steps)
    barred = (each for each in wording if standards.against_wording(each, ()))
    plan = replace(
        command,
        backer=winner.backer if winner and wording else "",
        vote=vote.option if vote else None,
        edicts=tuple(edict for part in parts for edict in part.edicts),
        ruling=ruling,
        ask=next((part.ask for part in parts if part.ask), None),
        motions=(
            *(proposal.motion for proposal in decision.carried),
            *(each for each in approved if not standards.against(each.rule, each.backers)),
        ),
        moderation=replace(verdict.moderation, wording=(*verdict.moderation.wording, *barred)),
        questions=tuple(query.question for query in decision.queries),
    )
    return replace(decision, plan=plan)
