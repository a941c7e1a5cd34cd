"""The facts about a candidate that the scorer weighs. A new one counts after a refit."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from toader_service.language.data import Words, listed, pattern
from toader_service.language.frames.steps import settle
from toader_service.language.grounding.names import content_words
from toader_service.language.grounding.ranking import suits
from toader_service.language.model.clues import VERBS
from toader_service.language.model.opinion import Opinion
from toader_service.language.proposing.candidate import Asked, Candidate
from toader_service.language.proposing.context import Context
from toader_service.language.scene import Scene
from toader_service.language.syntax.mood import (
    Request,
    find_request,
    is_accounted_for,
    is_plain,
    reads_as_noun,
)
from toader_service.language.syntax.parts import divide
from toader_service.language.syntax.segments import Segments
from toader_service.language.text.clauses import Clause

Signs = dict[str, float]

_FIRST_PERSON = ("i", "i_will", "i_want", "i_need", "i_often")
_IDLE = ("chatter", "question", "grief")


@dataclass(frozen=True, slots=True)
class _Glance:
    """What can be seen of a clause without reading it."""

    words: int
    asks: bool
    names: bool
    only_names: bool
    outside: bool


class Reply:
    """The signs that all the candidates for a clause share, from it and the clauses around it."""

    def __init__(self, segments: Segments, scene: Scene) -> None:
        self._segments = segments
        self._glances = [
            _Glance(
                len(clause.words),
                find_request(clause, scene) is not None,
                any(scene.is_present(word, 0.7) for word in clause.words),
                all(scene.is_present(word, 0.4) for word in content_words(clause.words)),
                _is_outside(clause.words, scene),
            )
            for clause in segments.clauses
        ]

    def signs(self, at: int, context: Context) -> Signs:
        clauses, own = self._segments.clauses, self._glances[at]
        clause, following = clauses[at], clauses[at + 1 : at + 2]
        others = self._glances[:at] + self._glances[at + 1 :]
        talk = (one.words for one in others if not (one.asks or one.only_names))
        remarks = sum(talk) + self._segments.passed_over
        asked = bool(context.commands or context.standing)
        joined = bool(following) and following[0].carries_on
        return _present(
            {
                "whole_reply": not others,
                "whole_short_reply": not others and own.words <= 3,
                "long_clause": own.words / 10,
                "names_a_thing": own.names,
                "outside_the_game": own.outside,
                "outside_elsewhere": any(one.outside for one in others),
                "remarks_elsewhere": math.log1p(remarks / 4) * (not asked),
                "thing_named_elsewhere": any(one.names for one in others),
                "request_elsewhere": any(one.asks and one.names for one in others),
                "after_request": asked,
                "goes_on_from_request": clause.carries_on and context.last is not None,
                "leads_to_request": joined and self._glances[at + 1].asks,
                "before_a_remark": bool(following) and not self._glances[at + 1].asks,
                "from_a_goal": context.talk.scene.is_from_a_goal(clause.words),
                "after_a_heading": self._segments.headed and not at,
                "reported": context.hearsay,
                "question_mark": clause.question,
                "calls_for_attention": bool(following) and clause.text in listed("interjections"),
            }
        )


def of_candidate(
    candidate: Candidate, clause: Clause, shared: Signs, context: Context, opinion: Opinion | None
) -> Signs:
    """A remark has none but the model's, so that the others' are signs for or against acting."""
    signs: Signs = {}
    if candidate.kind == "question":
        signs = {f"question/{name}": value for name, value in shared.items()}
        signs["question/opens_like_one"] = pattern("asks").match(clause.text) is not None
        signs["question"] = 1
    elif candidate.acts:
        source = "model" if candidate.source in ("verb", "pointer") else candidate.source
        signs = shared | {f"{candidate.kind}/by_{source}": 1, f"by_{candidate.source}": 1}
        if candidate.asked:
            signs |= _of_request(candidate.asked, clause, context.talk.scene)
            signs |= _of_deed(candidate, candidate.asked, shared, context)
    if opinion:
        signs |= _of_opinion(candidate, opinion, context)
    return _present(signs)


def against_acting(candidates: Sequence[Candidate], seen: list[Signs]) -> list[Signs]:
    """Gives the rules' own signs to the idle candidates too, under other names. A listed verb may
    say little of whether a deed is asked for, and much of which."""
    literal = {f"idle/{name}": x for name, x in seen[0].items() if candidates[0].acts}
    return [one if c.acts else literal | one for c, one in zip(candidates, seen, strict=True)]


def _of_request(asked: Asked, clause: Clause, scene: Scene) -> Signs:
    request, deed, sense = asked.request, asked.deed, asked.request.sense
    parts = divide(request.rest, scene)
    own = " ".join(parts.words)
    loose = not (deed.target.named or deed.other.named or deed.actor)
    first_person = not request.leads.isdisjoint(_FIRST_PERSON)
    claimed = bool(deed.actor) or (sense.own and " " in sense.word)
    return _present(
        {
            "accounted_for": bool(sense.word) and is_accounted_for(request, scene),
            "verb_from_outside": _is_outside(tuple(request.said.split()[:1]), scene),
            "plain_words": is_plain(request, scene),
            "bare_imperative": not request.leads
            and bool(sense.word)
            and clause.text == request.said,
            "listed_verb": bool(sense.word) and sense.variant != "guessed",
            "verb_by_its_name": sense.word == sense.verb,
            "listed_phrase": " " in sense.word and sense.variant != "guessed",
            "own_verb": sense.own or sense.taught,
            "guessed_verb": sense.variant == "guessed",
            "everyday_verb": sense.word in listed("everyday_verbs"),
            "weak_verb": sense.word in listed("weak_verbs", "general_verbs"),
            "verb_alone": bool(sense.word) and clause.text == sense.word,
            "also_a_noun": not request.leads and reads_as_noun(request),
            "has_article": not listed("articles").isdisjoint(parts.direct[:1]),
            "dangling": not deed.target.things and parts.direct in (("it",), ("them",), ("him",)),
            "everyday_life": loose and pattern("everyday_life").search(own),
            "about_this": loose and pattern("about_this").search(own),
            "interjection": not (parts.words or request.leads) and _opens_statement(parts.aside),
            "statement": sense.verb != "talk" and _is_statement(parts.words),
            "has_aside": parts.aside,
            "about_the_writer": not (first_person or asked.verb == "order")
            and listed("writer") & {*parts.words},
            "to_the_crowd": loose and _hails_crowd(parts.words),
            "set_phrase": not claimed and _is_set_phrase(request, clause),
            "musing": "i" in request.leads and sense.verb == "improvise",
            **{f"lead/{lead}": 1 for lead in request.leads},
        }
    )


def _of_deed(candidate: Candidate, asked: Asked, shared: Signs, context: Context) -> Signs:
    deed, terms, scene = asked.deed, asked.terms, context.talk.scene
    step, thing = deed.step, deed.target.thing
    idle = step.verb == "improvise" and not thing
    by_words = terms.lasting or not asked.request.leads.isdisjoint(("never", "habit", "stop"))
    now = candidate.kind == "command"
    return _present(
        {
            "named_target": deed.target.named,
            "loose_target": thing and deed.target.loose,
            "referred_to": thing and not deed.target.named and not deed.target.loose,
            "all_of_a_sort": deed.target.every,
            "named_second": deed.other.named,
            "absent_target": deed.absent,
            "unsuited_target": thing and not suits(thing, step.verb, False),
            "lacks_target": step.verb in listed("needing_targets") and deed.target.is_empty,
            "going": step.direction or step.offset or step.place or step.target or step.landmark,
            "has_topic": step.topic,
            "for_another": asked.verb == "order",
            "for_a_stranger": deed.actor and not scene.is_ally(deed.actor.thing),
            "improvised": step.verb == "improvise",
            "idle": idle,
            "idle_beside_request": idle and "request_elsewhere" in shared,
            "aimless_beside_remarks": deed.target.is_empty and "remarks_elsewhere" in shared,
            "can_be_done": now and deed.is_real and not scene.vet(settle(deed, context.talk)),
            "clear_trigger": (terms.when or terms.until) and not terms.untestable,
            "unclear_trigger": terms.untestable,
            "condition_for_now": now and terms.provided,
            "now_despite_wording": now and (by_words or asked.request.negated),
            "lasting_by_wording": not now and by_words,
            "ban_by_wording": candidate.kind == "ban" and asked.request.negated,
            "order_despite_negation": candidate.kind == "order" and asked.request.negated,
            "lasting_and_unrooted": not (now or deed.target.named or deed.actor or step.topic),
            "saying": not now and idle and asked.request.negated,
            "own_habit": not now and "i" in asked.request.leads,
            "passes_over_a_noun": candidate.passes_over,
        }
    )


def _of_opinion(candidate: Candidate, opinion: Opinion, context: Context) -> Signs:
    """Verbs and targets are measured against the model's best, so that doubt about which deed is
    meant does not count as doubt that one is."""
    kinds, asked = opinion.kinds, candidate.asked
    if not candidate.acts:
        idle = kinds["question"] if candidate.kind == "question" else kinds["chatter"]
        return {"idle/odds": _log(idle), "idle/grief": kinds["grief"]}
    acting, in_reply = (1 - sum(of[kind] for kind in _IDLE) for of in (kinds, opinion.of_reply))
    signs = {
        "odds/acting": _log(acting),
        "odds/acting_plainly": acting,
        "odds/kind": _log(kinds[candidate.kind] / max(acting, 1e-6)),
        "odds/reply" if opinion.foremost else "odds/reply_elsewhere": (
            _log(in_reply) - _log(1 - in_reply)
        )
        / 2,
        "odds/grief": kinds["grief"] * (not candidate.by_model),
        "has_deed_span": bool(opinion.span("deed")),
    }
    if asked is None:
        return signs
    best_verb, best_target = max(opinion.verbs.values()), max(p for _, p in opinion.targets)
    scene = context.talk.scene
    thing = asked.thing or scene.world.state.things.get(asked.deed.step.target or "")
    if asked.verb in VERBS and candidate.source != "example":
        signs["odds/verb"] = _log(opinion.verbs[asked.verb] / best_verb)
        signs["odds/verb_plainly"] = opinion.verbs[asked.verb]
        signs["odds/best_verb"] = opinion.verbs[asked.verb] == best_verb
    else:
        signs["beyond_the_model"] = 1
        signs["beyond/rival"] = max(p for v, p in opinion.verbs.items() if v != "improvise")
    if thing and thing.kind.is_detail:  # the model points at its owner, or at nothing
        owner = scene.world.bearer(thing)
        thing = max((None, *(t for t in scene.at_hand if t is owner)), key=opinion.odds_on)
    if thing is None or thing in scene.at_hand or thing is scene.world.lead:
        odds = opinion.odds_on(None if thing is scene.world.lead else thing)
        signs["odds/target"] = _log(odds / best_target)
        signs["odds/target_plainly"] = odds
    else:
        signs["remembered_target"] = 1
    if candidate.source == "example":
        example = set(content_words(tuple(asked.request.sense.word.split())))
        said = content_words(tuple(word for word, _ in opinion.spans))
        signs["example/likeness"] = 5 * (candidate.likeness - 0.6)
        signs["example/nearest"] = candidate.likeness == opinion.alike[0][1]
        signs["example/shared_words"] = len(example.intersection(said)) / max(len(example), 1)
    return signs | {"odds/any_verb": best_verb}


def _present(signs: Mapping[str, object]) -> Signs:
    return {name: x if isinstance(x, float) else 1.0 for name, x in signs.items() if x}


def _log(odds: float) -> float:
    return math.log(max(odds, 0) + 0.002)


def _is_outside(words: Words, scene: Scene) -> bool:
    """Whether it speaks of blogs, fandom or real life, in words that name nothing in the game."""
    found = pattern("outside").findall(" ".join(words))
    spells = (way for ways in scene.spells.values() for way in ways)
    unnamed = {word for word in found if scene.weight(word) < 0.5}
    return bool(unnamed and unnamed.difference(*spells))


def _is_set_phrase(request: Request, clause: Clause) -> bool:
    return any(pattern("set_phrase").match(text) for text in (request.said, clause.text))


def _is_statement(words: Sequence[str]) -> bool:
    """In "fight scenes are hard", what looked like a verb belongs to the subject."""
    if not words or words[0] in listed("object_starts") or words[0] in listed("aiming"):
        return False
    return not listed("finite_verbs").isdisjoint(words)


def _hails_crowd(words: Words) -> bool:
    hails = len(words) > 1 and words[-1] in listed("the_crowd")
    return hails and words[-2] not in listed("function_words")


def _opens_statement(aside: Words) -> bool:
    """As after the first word of "help i can't breathe"."""
    return bool(aside) and aside[0] in listed("subjects") | {"why"}
