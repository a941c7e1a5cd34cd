"""Holds orders, traits, canon and improvised verbs to the operator's bans, filters and removals.

They are applied to whatever state the game plays on from, so going back in time undoes none.
"""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from toader_service.crowd.griefing.children import judge_children
from toader_service.crowd.griefing.wording import Filters
from toader_service.crowd.screening import lasting
from toader_service.crowd.screening.game_words import GameWords
from toader_service.engine import canon
from toader_service.engine.plan import Moderation, Rule, Step
from toader_service.engine.saving.snapshot import load_plan
from toader_service.engine.standing import orders
from toader_service.engine.state import Fact, Standing
from toader_service.engine.world import World
from toader_service.language.reading import Reading
from toader_service.language.text.tidy import words_of
from toader_service.narration.phrases.wording import say_rule
from toader_service.store.tables import Approval, Directive, Removal, WordFilter
from toader_service.turns.game import Game
from toader_service.turns.intake.eligibility import active_bans
from toader_service.turns.moderation import authors
from toader_service.turns.moderation.aliases import Aliases

EVERYBODY = "*"  # as the backer of a removal

Cause = Literal["banned", "forgotten", "removed", "filtered", "unvouched"]


@dataclass(frozen=True, slots=True)
class Verdict:
    """What the next turn must change, and why each order or trait in force is to go."""

    moderation: Moderation
    causes: dict[int, Cause]


def digest(rule: Rule) -> str:
    """The same for every wording of a rule. It does not give the words away."""
    return authors.digest_of(orders.essence(rule), 16)


class Standards:
    def __init__(self, game: Game, world: World) -> None:
        self._game, self._world = game, world
        self.words, self.aliases = GameWords(world), Aliases(game)
        store = game.store
        self.banned = {self.aliases.of(ban.blog_uuid) for ban in active_bans(game) if ban.blog_uuid}
        self._removals = {(row.rule, row.backer) for row in store.all(Removal)}
        self._objections: dict[Rule, Cause | None] = {}

    @cached_property
    def _filters(self) -> Filters:
        return Filters(row.word for row in self._game.store.all(WordFilter))

    def bars(self, rule: Rule, backer: str) -> bool:
        return bool(self.against_rule(rule) or self.against_backer(backer, rule))

    def against(self, rule: Rule, backers: Iterable[str]) -> Cause | None:
        """A rule stands as long as anyone in good standing has asked for it."""
        causes = [self.against_backer(backer, rule) for backer in backers]
        return self.against_rule(rule) or (causes[0] if causes and all(causes) else None)

    def against_rule(self, rule: Rule) -> Cause | None:
        """Whoever gives it."""
        if rule not in self._objections:
            self._objections[rule] = self._objection(rule)
        return self._objections[rule]

    def against_backer(self, backer: str, rule: Rule | None = None) -> Cause | None:
        if backer in self.banned:
            return "banned"
        if backer in self.aliases.forgotten:
            return "forgotten"
        removed = rule and self._removals and (digest(rule), backer) in self._removals
        return "removed" if removed else None

    def against_steps(self, steps: tuple[Step, ...]) -> bool:
        """Whether a verb or a noun of the player's own may no longer be repeated."""
        verbs = lasting.added_phrases(steps, self.words)
        removed = any((verb_digest(verb), EVERYBODY) in self._removals for verb in verbs)
        unvouched = any(
            lasting.narratable(step, self.words, personal=False) != step for step in steps
        )
        return removed or unvouched or any(map(self._filters.catch, verbs))

    def against_wording(self, wording: str, backers: Iterable[str]) -> bool:
        """Canon's. Like a rule, it stands as long as anyone in good standing has given it."""
        causes = [self.against_backer(backer) for backer in backers]
        removed = self._removals and (wording_digest(wording), EVERYBODY) in self._removals
        return bool(removed or (causes and all(causes)) or self._filters.catch(wording))

    def backers(self, entry: Standing) -> list[str]:
        """In a game saved before states had backers, the credits say who they were."""
        return list(entry.backers) or [self.aliases.of(u) for u in authors.of(self._game, entry)]

    def verdict(self) -> Verdict:
        state = self._world.state
        causes: dict[int, Cause] = dict.fromkeys(self._repealed_by_directive(), "removed")
        backers = {}
        for entry in (*(shelved.entry for shelved in state.shelf), *state.standing):
            everyone = self.backers(entry)
            good = tuple(name for name in everyone if not self.against_backer(name, entry.rule))
            if cause := self.against(entry.rule, everyone):
                causes.setdefault(entry.number, cause)
            elif good != tuple(entry.backers):
                backers[entry.number] = good
        returning = (each for each in state.shelf if self.banned.issuperset(each.by))
        moderation = Moderation(
            withdrawn=tuple(causes),
            reinstated=tuple(e.entry.number for e in returning if e.entry.number not in causes),
            backers=tuple(backers.items()),
            drop_pending=self.against_steps(state.pending),
            most_each=self._game.settings.orders_per_blog,
            facts=tuple(
                at
                for at, fact in enumerate(state.canon if self._removals else ())
                if (fact_id(fact), EVERYBODY) in self._removals
            ),
            wording=tuple(
                wording
                for wording in canon.all_wording(self._world)
                if self.against_wording(wording, state.worded_by.get(wording, ()))
            ),
        )
        in_force = {entry.number for entry in state.standing}
        return Verdict(moderation, {n: cause for n, cause in causes.items() if n in in_force})

    def _repealed_by_directive(self) -> list[int]:
        plans = (load_plan(row.plan) for row in self._game.store.all(Directive))
        numbers = (getattr(rule, "number", None) for plan in plans for rule in plan.standing)
        return [number for number in numbers if number is not None]

    def _objection(self, rule: Rule) -> Cause | None:
        printed = say_rule(self._world, rule)
        if self._removals and (digest(rule), EVERYBODY) in self._removals:
            return "removed"
        if self._filters.catch(printed):
            return "filtered"
        if judge_children(self._world, printed, Reading("standing", standing=(rule,))):
            return "unvouched"
        if lasting.is_vouched_for(rule, self.words):
            return None
        return None if self._game.store.session.get(Approval, digest(rule)) else "unvouched"


def verb_digest(verb: str) -> str:
    return hashlib.sha256(f"verb {verb}".encode()).hexdigest()[:16]


def wording_digest(wording: str) -> str:
    """The same whatever its capitals, its article or its quotation marks."""
    words = (word for word in words_of(wording.strip("“”")) if word not in ("a", "an", "the"))
    return hashlib.sha256(f"canon {' '.join(words)}".encode()).hexdigest()[:16]


def fact_id(fact: Fact) -> str:
    """It lasts through a change of wording, a rewind and a restore."""
    key = f"{fact.what} {fact.thing} {fact.turn} {fact.rank}"
    return hashlib.sha256(key.encode()).hexdigest()[:6]


def approve(game: Game, rule: Rule) -> None:
    """The operator vouches for its wording, even if it was once removed. The caller commits."""
    session, key = game.store.session, digest(rule)
    session.merge(Approval(rule=key))
    for removal in game.store.all(Removal):
        if removal.rule == key:
            session.delete(removal)
