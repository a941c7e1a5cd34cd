"""Events -> Post: tells the narrator about the crowd, and survives the narrator's faults."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from toader_service.crowd import draw_numbers
from toader_service.crowd.ballot import Entry
from toader_service.crowd.draw_numbers import SHOWN, commitment, secret_for
from toader_service.crowd.griefing.wording import WordingJudge
from toader_service.crowd.motions import Failure
from toader_service.crowd.screening.game_words import GameWords
from toader_service.crowd.screening.stand_ins import StandIns
from toader_service.engine import canon
from toader_service.engine.events import Event, Looked, Ordered
from toader_service.engine.plan import Plan
from toader_service.engine.saving.snapshot import load_plan
from toader_service.engine.world import World
from toader_service.english.grammar import capital, counted
from toader_service.narration.answers.answering import answer
from toader_service.narration.blocks.credits import (
    MOST_ORDERS_QUOTED,
    answer_block,
    credit_blocks,
    without_words,
)
from toader_service.narration.compose import compose
from toader_service.narration.formats.redacting import redact
from toader_service.narration.formats.unwording import noting, unworded
from toader_service.narration.occasion import Answer, Draw, Occasion, Quote, Tally
from toader_service.narration.post import Block, Post, Span, Worded
from toader_service.store.tables import Page, Turn, WordFilter
from toader_service.turns.game import Game
from toader_service.turns.intake.polling import MOST_DEAD_ENDS
from toader_service.turns.intake.reading import recall_last_command
from toader_service.turns.moderation.standards import Cause
from toader_service.turns.monitoring.health import where
from toader_service.turns.publishing import crediting
from toader_service.turns.publishing.crediting import Obeyed
from toader_service.turns.resolution.planning import Decision

log = logging.getLogger(__name__)

_FAILURES: dict[Failure, str] = {
    "outvoted": "outvoted",
    "settled": "against what more blogs lately decided",
    "sweeping": "that would end too many others, which takes the draw or most blogs",
    "crowded": "over the limit",
    "barred": "that the game master has ruled out",
}
# None repeats the order: it may be going because of what it says.
_WITHDRAWALS: dict[Cause, str] = {
    "banned": "The standing orders of a banned blog were dropped.",
    "forgotten": "A player has left, and taken their orders along.",
    "removed": "A standing {} was removed.",
    "filtered": "A standing {} was removed.",
    "unvouched": "A standing {} was withdrawn for its wording.",
}


def occasion_for(game: Game, world: World, last: Turn | None, decision: Decision) -> Occasion:
    """`world` is as it was before the turn."""
    settings, number = game.settings, last.number + 1 if last else 1
    rules = game.store.session.get(Page, "rules")
    winner = decision.winner
    blogs = crediting.named(decision)
    quotes = _quotes(game, world, decision, blogs)
    opens = game.clock()
    return Occasion(
        number=number,
        marker=game.marker(number),
        tags=settings.tags,
        answers=tuple(_answers(game, world, decision)),
        paused=decision.plan.paused,
        orders=tuple(quotes[:-1] if winner else quotes),
        command=quotes[-1] if winner else None,
        draw=_draw(game, decision),
        tally=_tally(world, decision),
        quote_replies=settings.quote_replies,
        asides=tuple(_asides(decision, blogs)),
        notices=tuple(dict.fromkeys(_notices(game, decision))),
        small_print=tuple(_small_print(game, number, winner)),
        last_turn_url=(last.url or None) if last else None,
        rules_url=rules.url if rules else None,
        wording=settings.wording,
        poll_seconds=(
            round(settings.timetable.after(opens) - opens) if settings.native_polls else None
        ),
        animate=settings.animation,
    )


def write_post(
    game: Game,
    world: World,
    events: Sequence[Event],
    occasion: Occasion,
    plan: Plan | None = None,
    earlier: Sequence[Worded] = (),
) -> Post:
    """The turn has been played, so some post must be made. `earlier` is `wording_in` before it."""
    plan, stand_ins = plan or Plan(), StandIns(world, GameWords(world))
    worded = _merged((*stand_ins.for_canon(), *earlier))
    if game.settings.quote_replies:
        post = noting(_fullest_post(game, world, events, occasion), worded)
        barred = plan.moderation.wording
        if all(each.wording not in barred for each in post.canon):
            return post
        return unworded(without_words(post, occasion), lambda each: each.wording in barred)
    with _without_wording(world):
        post = unworded(noting(_fullest_post(game, world, events, occasion), worded))
    entries = (*world.state.standing, *(e.standing for e in events if isinstance(e, Ordered)))
    rules = (*(entry.rule for entry in entries), *plan.rules)
    verbs = stand_ins.for_steps((*plan.steps, *world.state.pending))
    return redact(
        post, (*verbs, *(each for rule in rules for each in stand_ins.paraphrasing(rule)))
    )


def wording_in(world: World, plan: Plan) -> list[Worded]:
    return StandIns(world, GameWords(world)).for_canon(plan.steps, plan.backer)


def _merged(worded: Sequence[Worded]) -> list[Worded]:
    """The first of each wording."""
    return list({each.wording: each for each in reversed(worded)}.values())


@contextmanager
def _without_wording(world: World) -> Iterator[None]:
    """For the picture's sake, which cannot be changed once it is drawn."""
    state = world.state
    facts, things = list(state.canon), [(t, t.nickname, t.kind) for t in state.things.values()]
    canon.blank(world, canon.all_wording(world))
    try:
        yield
    finally:
        state.canon = facts
        for thing, nickname, kind in things:
            thing.nickname, thing.kind = nickname, kind


def _fullest_post(game: Game, world: World, events: Sequence[Event], occasion: Occasion) -> Post:
    pictureless = replace(occasion, picture=False)
    lost = "The account of this turn was lost, but it did happen."
    attempts: list[tuple[Sequence[Event], Occasion]] = [
        (events, occasion),
        (events, replace(occasion, animate=False)),
        (events, pictureless),
        ([Looked(None)], replace(occasion, notices=(*occasion.notices, lost))),
    ]
    for told, plainer in attempts:
        try:
            return compose(world, list(told), plainer)
        except Exception as error:
            if plainer is occasion:
                _report(game, occasion, error)
    return _bare_post(occasion, lost)


def _report(game: Game, occasion: Occasion, error: Exception) -> None:
    detail = f"turn {occasion.number} got a plainer post: the narrator raised {where(error)}"
    log.error("Please report this: %s.", detail)
    game.note("plain post", detail)


def _bare_post(occasion: Occasion, apology: str) -> Post:
    lines = (*occasion.notices, apology, occasion.phrase("prompt") or ">_")
    return Post(
        above=(
            *map(answer_block, occasion.answers),
            *credit_blocks(occasion),
            *map(Block.of, lines),
        ),
        below=tuple(Block.of(Span(line, ("small",))) for line in occasion.small_print),
        tags=("gameplay", f"turn {occasion.number}", occasion.marker, *occasion.tags),
        slug=occasion.marker,
    )


def _quotes(game: Game, world: World, decision: Decision, blogs: list[Obeyed]) -> list[Quote]:
    if not blogs:
        return []
    quoter = crediting.Quoter(game, world, decision)
    return [
        quoter.quote(obeyed, verbatim=place < MOST_ORDERS_QUOTED or obeyed.command is not None)
        for place, obeyed in enumerate(blogs)
    ]


def _answers(game: Game, world: World, decision: Decision) -> Iterator[Answer]:
    if not decision.queries:
        return
    recall_last_command(game, world)
    judge = WordingJudge(row.word for row in game.store.all(WordFilter))
    for query in decision.queries:
        name = crediting.printable(decision.replies[query.entries[0].id].blog_name, judge)
        try:
            yield replace(answer(world, query.question), name=name, others=len(query.entries) - 1)
        except Exception as error:
            # As when the campaign has lost its subject since. It must not cost the turn.
            log.error("A question could not be answered (%s). Please report this.", where(error))


def _asides(decision: Decision, blogs: list[Obeyed]) -> Iterator[str]:
    """They repeat nothing that was asked for, and name nobody."""
    backers = {backer for proposal in decision.carried for backer in proposal.entries}
    named = {obeyed.entries[0].backer for obeyed in blogs}
    if unnamed := len(backers - named):
        yield f"{capital(counted(unnamed, 'more blog'))} gave the same orders."
    failures = Counter(proposal.failure for proposal in decision.proposals)
    if reasons := [f"{failures[key]:,} {why}" for key, why in _FAILURES.items() if failures[key]]:
        yield f"Orders not taken up: {'; '.join(reasons)}."
    if decision.waiting:
        some = "One order or trait is" if decision.waiting == 1 else "Some orders or traits are"
        yield f"{some} waiting for the game master’s approval."


def _draw(game: Game, decision: Decision) -> Draw | None:
    if decision.winner is None:
        return None
    tickets = decision.ballot.tickets
    alike = sum(ticket.plan.steps == decision.plan.steps for ticket in tickets)
    return Draw(len(tickets), alike, game.settings.draw, game.store.polling.redraws)


def _tally(world: World, decision: Decision) -> Tally | None:
    if decision.vote is None:
        return None
    choice = world.state.choices[0]
    votes = zip((option.label for option in choice.options), decision.vote.counts, strict=True)
    return Tally(choice.question, tuple(votes), decision.vote.option, choice.method)


def _notices(game: Game, decision: Decision) -> list[str]:
    polling = game.store.polling
    notices = [directive.notice for directive in decision.directives if directive.notice]
    if not any(load_plan(directive.plan).standing for directive in decision.directives):
        notices += (_WITHDRAWALS[cause].format(kind) for kind, cause in decision.withdrawn)
    if polling.redraws:
        times = "once," if polling.redraws == 1 else f"{polling.redraws} times, each time"
        notices.append(f"This turn was redrawn {times} to the next lowest number.")
    if any(reply.mark == "set aside" for reply in decision.replies.values()):
        notices.append(
            "A reply could not be played, through no fault of its own, and was set aside."
        )
    if decision.plan.ruling:
        notices.append("The outcome of this turn was ruled on, not rolled.")
    if polling.dead_ends > MOST_DEAD_ENDS:
        notices.append("Tumblr would not show the oldest replies, so some may have been missed.")
    return notices


def _small_print(game: Game, number: int, winner: Entry | None) -> list[str]:
    key = game.store.setup.draw_key
    secret = secret_for(key, number)
    lines = [f"This draw's secret: {secret}"] if number > 1 else []
    if winner:
        lines.append(f"The winning number: {draw_numbers.number(secret, winner.blog)[:SHOWN]}")
    return [*lines, f"The next secret's hash: {commitment(secret_for(key, number + 1))}"]
