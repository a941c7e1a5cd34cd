"""Weighs the model's opinion against the rules': is it meant for the hero, and is it to last?"""

import math
from dataclasses import replace
from itertools import pairwise

from toader_service.engine.plan import Order, Repeal, Trait
from toader_service.english.inflection import base_form
from toader_service.language.choosing import amending
from toader_service.language.choosing.case import NOTHING_ASKED, Case
from toader_service.language.data import table
from toader_service.language.frames import evidence
from toader_service.language.frames.draft import Asked, Draft
from toader_service.language.frames.traits import loose_trait
from toader_service.language.model.clues import LASTING
from toader_service.language.model.opinion import Opinion

_SURE = 1.0  # the weight at which a reply of plain words needs no second opinion
_WELL_WORDED = 1.5  # and at which an order or trait stands, whatever that opinion is
_FEW_WORDS = 2
# How sure the model must be to change what sort of thing is asked for. To adopt an order or exclude
# a reply by mistake costs more than one odd entry in the draw.
_TO_LAST, _FOR_NOW, _ANOTHER_SORT, _SPITEFUL = 0.6, 0.85, 0.8, 0.85
_NEW_SORT, _TO_GUESS_AN_ORDER = 0.6, 0.4  # of its sort and its verb, if the rules found no order
_SAME_DEED = 0.1  # the odds on a verb at which to take it for the one that was forbidden
_LEADS = {"ban": "never", "repeal": "stop"}


def is_clear(case: Case) -> bool:
    """Whether the rules account for every word, or there are too few to hide a request."""
    scene, draft = case.scene, case.draft
    if case.weight == NOTHING_ASKED and len(case.words) <= _FEW_WORDS:
        return not any(scene.weight(word) or word in scene.lexicon for word in case.words)
    clauses = _clauses(case)
    by_number = any(isinstance(item, Repeal) and item.number for item in case.standing)
    plain = bool(clauses or by_number) and all(amending.is_plain(one, scene) for one in clauses)
    return plain and case.weight >= _SURE and not draft.remarks


def is_spiteful(case: Case, opinion: Opinion) -> bool:
    """To forbid an outrage is not to ask for one, though it has all the same words."""
    clauses = (*_clauses(case), *case.draft.forbidden)
    forbids = bool(clauses) and all(one.request.negated for one in clauses)
    repeals = _is_well_worded(case) and all(isinstance(item, Repeal) for item in case.standing)
    return opinion.kinds["grief"] >= _SPITEFUL and not (forbids or repeals)


def reread(case: Case, opinion: Opinion) -> Case:
    if _is_well_worded(case):
        return amending.amend(case, opinion)
    weight = _weigh(case, opinion)
    if weight < evidence.COMMAND:
        return case if case.weight == NOTHING_ASKED else replace(case, weight=weight)
    if case.standing and case.has_several and all(map(amending.is_sound, _clauses(case))):
        return replace(case, weight=weight)  # the model knows of only one sort to a reply
    meant = {kind: opinion.kinds[kind] for kind in ("command", *LASTING)}
    shares = {kind: share / sum(meant.values()) for kind, share in meant.items()}
    sort = max(LASTING, key=shares.__getitem__)
    if case.asked or case.standing:
        lasts = 1 - shares["command"] >= (_TO_LAST if case.asked else 1 - _FOR_NOW)
    else:
        lasts = shares["command"] < 0.5
    found = _lasting(case, opinion, sort, shares[sort]) if lasts else _for_now(case, opinion)
    return replace(found, weight=weight) if found and (found.asked or found.standing) else case


def _is_well_worded(case: Case) -> bool:
    """Orders and traits in a listed wording, about known things, with nothing else said."""
    alone = bool(case.standing) and not (case.asked or case.draft.remarks)
    return alone and case.weight >= _WELL_WORDED and all(map(amending.is_sound, _clauses(case)))


def _is_denied(verb: str, case: Case) -> bool:
    """Whether a word for the deed comes straight after a "not", as in "we are not selling it"."""
    lexicon = case.scene.lexicon
    denied = (word for before, word in pairwise(case.words) if before in ("not", "never"))
    senses = (lexicon.match((base_form(word, "ing", lexicon) or word,)) for word in denied)
    return any(found and found[0].verb == verb for found in senses)


def _clauses(case: Case) -> tuple[Asked, ...]:
    return (*case.asked, *case.draft.ordered)


def _weigh(case: Case, opinion: Opinion) -> float:
    """The weight of the case that it is meant for the hero, once both have had their say."""
    kinds, deed = opinion.kinds, case.first.deed if case.first else None
    meant = sum(kinds[kind] for kind in ("command", *LASTING))
    if deed and (deed.target.things or deed.target.every or deed.step.amount):
        meant += kinds["grief"]  # a plan is kept for the judges to go by
    signs = {
        "log_odds": math.log((meant + 1e-4) / (1 - meant + 1e-4)),
        "rules": max(-1.5, min(case.weight - evidence.COMMAND, 1.5)),
        "has_target": max(1 - opinion.odds_on(None), kinds["trait"]),
        "sure_of_verb": max(*opinion.verbs.values(), kinds["trait"] / meant),
        "doubt": 1,
    }
    weights = table("mood")["second_opinion"]
    return evidence.COMMAND + sum(float(weights[sign]) * value for sign, value in signs.items())


def _for_now(case: Case, opinion: Opinion) -> Case | None:
    if case.asked:
        return amending.amend(case, opinion)
    if any(opinion.verbs.get(one.deed.step.verb, 0) > _SAME_DEED for one in case.draft.forbidden):
        return None  # the model can miss a "not"
    ordered = amending.amend(case, opinion).draft.ordered
    if asked := tuple(one for one in ordered if not one.request.negated):
        return replace(_blank(case), asked=asked)
    implied = amending.implied(case, opinion)
    if implied is None or _is_denied(implied.deed.step.verb, case):
        return None
    return replace(_blank(case), asked=(implied,))


def _lasting(case: Case, opinion: Opinion, sort: str, share: float) -> Case | None:
    if case.standing and (share < _ANOTHER_SORT or sort in map(_sort_of, case.standing)):
        # "Talk first, always. I mean it" has one request, but "eat it. Never steal" has two.
        now = tuple(one for one in case.asked if amending.is_sound(one) or one.deed.target.named)
        return replace(amending.amend(replace(case, asked=()), opinion), asked=now)
    if sort == "trait":
        trait = loose_trait(case.words, case.draft.talk)
        return replace(_blank(case), standing=(trait,)) if trait else None
    ordered = amending.amend(case.as_order(), opinion)
    if sort in map(_sort_of, ordered.standing):
        return ordered
    implied = amending.implied(case, opinion, _TO_GUESS_AN_ORDER)
    # In "that rule about potions? bin it", the rules' verb is the repealing and not the deed.
    asked = implied if sort == "repeal" else ordered.first or implied
    return _as_sort(case, asked, sort) if asked and share >= _NEW_SORT else None


def _as_sort(case: Case, asked: Asked, sort: str) -> Case:
    leads = asked.request.leads - {"not", "never", "stop"} | {_LEADS.get(sort, "habit")}
    blank = _blank(case)
    blank.draft.adopt(replace(asked, request=replace(asked.request, leads=leads)))
    return replace(blank, standing=tuple(item for item, _ in blank.draft.standing))


def _blank(case: Case) -> Case:
    return Case(case.words, Draft(case.draft.talk), case.weight)


def _sort_of(item: Order | Trait | Repeal) -> str:
    if isinstance(item, Order):
        return "ban" if item.mode == "never" else "order"
    return "trait" if isinstance(item, Trait) else "repeal"
