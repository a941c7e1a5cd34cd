"""Goes through a reply clause by clause: propose, score, veto."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from toader_service.engine.plan import Withheld
from toader_service.language.choosing import scorer, signs
from toader_service.language.choosing.vetoes import (
    VETOES,
    Case,
    is_a_risky_guess,
    overrules_the_words,
)
from toader_service.language.frames.risks import is_risky
from toader_service.language.model.opinion import Opinion
from toader_service.language.proposing import by_model, by_rules
from toader_service.language.proposing.candidate import Candidate
from toader_service.language.proposing.context import Context, Setting
from toader_service.language.questions.asking import only_asks
from toader_service.language.syntax.segments import Segments
from toader_service.language.text.clauses import Clause

# The odds that a clause asks for something, above which it is acted on. They trade commands missed
# against chatter acted on.
ACT = {"advised": 0.5, "alone": 0.33}
# The least that a candidate needs to stand in for a vetoed one, and for a risky guess.
_FAIR_SHARE, _GOOD_SHARE = 0.1, 0.25


@dataclass(frozen=True, slots=True)
class Choice:
    clause: Clause
    opinion: Opinion | None
    candidates: list[Candidate]
    signs: list[signs.Signs]
    chosen: Candidate
    acting: float  # the odds that the clause asks for something
    # Why it is not acted on, though it seems to ask for something.
    withheld: Withheld | None = None


def choose(
    segments: Segments,
    context: Context,
    opinions: Sequence[Opinion] | None,
    weights: scorer.Weights,
) -> Iterator[Choice]:
    """`context` takes each choice before the next clause is read."""
    reply, table = signs.Reply(segments, context.talk.scene), "advised" if opinions else "alone"
    for at, (clause, following) in enumerate(zip_longest(segments.clauses, segments.clauses[1:])):
        setting, opinion = context.open(clause, following), opinions[at] if opinions else None
        if not (candidates := _propose(setting, context, opinion)):
            continue
        shared = reply.signs(at, context)
        seen = [signs.of_candidate(one, clause, shared, context, opinion) for one in candidates]
        seen = signs.against_acting(candidates, seen) if opinion else seen
        shares = scorer.shares(seen, weights[table])
        ranked = sorted(zip(candidates, shares, strict=True), key=lambda pair: -pair[1])
        acting = sum(share for one, share in ranked if one.acts)
        chosen, withheld = None, None
        acting = 1.0 if _is_beyond_doubt(candidates[0], seen[0]) else acting
        if acting > _FAIR_SHARE and not context.hearer.thing and only_asks(clause, context.talk):
            acting = 0.0
        if acting > ACT[table]:
            chosen, withheld = _best_allowed(ranked, candidates[0], setting, context)
        in_sequence = clause.carries_on and context.commands and not candidates[0].named.things
        if in_sequence and not (chosen or withheld) and acting > _FAIR_SHARE:
            withheld = "unclear"
        # A name or a prohibition counts for what it is, whatever else the clause resembles.
        telling = [one for one in candidates[:1] if one.asked or one.named.things]
        chosen = chosen or next(c for c in (*telling, *(one for one, _ in ranked)) if not c.acts)
        yield Choice(clause, opinion, candidates, seen, chosen, acting, withheld)
        context.take(chosen, setting, opinion)


def _is_beyond_doubt(literal: Candidate, seen: signs.Signs) -> bool:
    """Plain words are never taken for talk, unless a bare verb stands among remarks."""
    asked = literal.asked
    if asked is None or not literal.acts or "set_phrase" in seen:
        return False
    if literal.source != "grammar":
        return literal.source == "wording" and asked.verb == "talk"  # a question put to somebody
    if asked.verb == "sell" and asked.deed.step.topic and not asked.request.leads:
        return True  # a memory, in so many words
    to_a_place = asked.deed.step.place or asked.deed.step.landmark
    if (to_a_place or "from_a_goal" in seen) and asked.request.leads <= {"reworded"}:
        return "from_a_goal" in seen or seen.keys().isdisjoint(("statement", "outside_the_game"))
    if {"accounted_for", "named_target"} <= seen.keys():
        doubtful = not seen.keys().isdisjoint(("everyday_verb", "also_a_noun"))
        return not doubtful or "plain_words" in seen or asked.verb == "attack"
    return "plain_words" in seen and seen.keys().isdisjoint(
        ("remarks_elsewhere", "before_a_remark")
    )


def _propose(setting: Setting, context: Context, opinion: Opinion | None) -> list[Candidate]:
    """The rules' come first, and stand for any of the model's that mean the same."""
    found = by_rules.propose(setting, context)
    if opinion and found:
        found += by_model.propose(setting, context, opinion, found[0].asked)
    distinct: dict[Hashable, Candidate] = {}
    for candidate in found:
        distinct.setdefault(_meaning(candidate), candidate)
    return list(distinct.values())


def _meaning(candidate: Candidate) -> Hashable:
    asked = candidate.asked
    if asked is None or not candidate.acts:
        return candidate.kind
    deed = asked.deed
    target = deed.target.thing.kind.id if deed.target.thing else deed.step.target
    return candidate.kind, asked.verb, deed.step.verb, target, deed.target.absent


def _best_allowed(
    ranked: list[tuple[Candidate, float]], literal: Candidate, setting: Setting, context: Context
) -> tuple[Candidate | None, Withheld | None]:
    """After a risky guess, only a harmless reading with a good share of its own will do."""
    acting = [(one, share) for one, share in ranked if one.acts]
    total, world = sum(share for _, share in acting), context.talk.scene.world
    lasting, vetoed = sum(share for one, share in acting if one.lasts) / total, set()
    for candidate, share in acting:
        case = Case(candidate, share / total, lasting, literal, setting, context)
        if veto := next((veto for veto in VETOES if veto(case)), None):
            vetoed |= {veto} if case.sureness >= _FAIR_SHARE or candidate is literal else set()
            continue
        risky = candidate.asked is not None and is_risky(candidate.asked.deed, world)
        if is_a_risky_guess in vetoed:
            least = _GOOD_SHARE if candidate.by_model else _FAIR_SHARE
            allowed = case.sureness >= least and not (risky and candidate.by_model)
        else:
            as_written = not candidate.by_model and (not risky or overrules_the_words in vetoed)
            allowed = as_written or case.sureness >= _FAIR_SHARE
        if allowed:
            return candidate, None
    return None, "unsure" if is_a_risky_guess in vetoed else None
