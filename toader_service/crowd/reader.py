"""Gives each reply its two verdicts: what of it may be played, and what of it may be quoted."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import replace

from toader_service.crowd.griefing.children import (
    concerns_a_child,
    judge_children,
    only_says_what_is_done,
)
from toader_service.crowd.griefing.plans import judge_plan
from toader_service.crowd.griefing.tone import judge_tone
from toader_service.crowd.griefing.wording import WordingJudge
from toader_service.crowd.repeals import take_repeals
from toader_service.crowd.screening import ideas, lasting, quotes
from toader_service.crowd.screening.clauses import used_clauses
from toader_service.crowd.screening.game_words import GameWords
from toader_service.crowd.screening.people import names_a_stranger
from toader_service.engine.plan import Plan, Step, flattened
from toader_service.engine.standing.orders import is_twin
from toader_service.engine.world import World
from toader_service.language.interpreter import LONGEST_REPLY, interpret
from toader_service.language.model.opinion import Adviser
from toader_service.language.reading import Reading
from toader_service.language.scene import Scene

log = logging.getLogger(__name__)


class Reader:
    """Reads against the world as it is now. Make a new one after playing a turn."""

    def __init__(
        self, world: World, *, use_model: bool = True, banned_words: Iterable[str] = ()
    ) -> None:
        self._world, self._game = world, GameWords(world)
        self._scene = Scene(world)
        self._adviser = Adviser(self._scene) if use_model else None
        self._wording = WordingJudge(banned_words)
        self._read: dict[str, Reading] = {}
        self._understood: dict[str, Reading] = {}

    def read(self, text: str) -> Reading:
        """Never raises: one odd reply must not cost everyone the turn."""
        if text not in self._read:
            self._read[text] = _safely(self._judge, text)
        return self._read[text]

    def read_all(self, texts: Iterable[str]) -> list[Reading]:
        return [self.read(text) for text in texts]

    def quotation(self, text: str, obeyed: Plan) -> tuple[str, bool]:
        """The clauses that asked for `obeyed` and may be quoted, and whether none is missing."""
        parts = (obeyed, Plan(standing=obeyed.standing), Plan(obeyed.steps))
        for part in dict.fromkeys(part for part in parts if part != Plan()):
            clauses = self.clauses(text, part)
            if clauses and not self.objection(clauses, part):
                return clauses, part == obeyed
        return "", False

    def clauses(self, text: str, obeyed: Plan) -> str:
        """Those that asked for `obeyed`, or nothing if they cannot be told from the rest."""

        def suffices(clauses: str) -> bool:
            reading = self._understand(clauses.strip())
            return obeyed.steps in ((), reading.steps) and all(
                any(is_twin(rule, other) for other in reading.standing) for rule in obeyed.standing
            )

        return used_clauses(text, suffices)

    def objection(self, words: str, obeyed: Plan) -> str | None:
        """Why these words may not be quoted as asking for `obeyed`, if they may not."""
        reading = Reading("command", obeyed.steps, obeyed.standing)
        about_a_child = concerns_a_child(self._world, words, reading)
        if about_a_child and not only_says_what_is_done(self._world, words, obeyed):
            return "it speaks of a child, in more than the plainest words"
        return self._wording.judge(words) or quotes.objection(words, self._scene, self._game)

    def _understand(self, text: str) -> Reading:
        if text not in self._understood:
            self._understood[text] = _safely(self._interpret, text)
        return self._understood[text]

    def _interpret(self, text: str) -> Reading:
        repeals, rest = take_repeals(text, self._world)
        reading = interpret(rest, self._scene, self._adviser)
        own_words = (s.word or s.sought or s.other_sought for s in flattened(reading.steps))
        personal = any(own_words) and (
            names_a_stranger(text, self._game) or concerns_a_child(self._world, text, reading)
        )
        steps = tuple(
            self._with_idea_screened(lasting.narratable(step, self._game, personal), text, reading)
            for step in reading.steps
        )
        refusal = reading.refusal and replace(reading.refusal, step=steps[0])
        if repeals and reading.kind == "chatter":
            return Reading("standing", standing=repeals)
        return replace(reading, steps=steps, refusal=refusal, standing=repeals + reading.standing)

    def _with_idea_screened(self, step: Step, text: str, reading: Reading) -> Step:
        if step.task:
            return replace(step, task=self._with_idea_screened(step.task, text, reading))
        if step.idea is None:
            return step
        may_be_told = not self.objection(step.idea.told, Plan((step,)))
        childish = concerns_a_child(self._world, text, reading)
        return replace(step, idea=ideas.screened(step.idea, self._game, may_be_told, childish))

    def _judge(self, text: str) -> Reading:
        if len(text) > LONGEST_REPLY:
            return interpret(text, self._scene)
        reading, world = self._understand(text), self._world
        wording = self._wording_of_rules(text, reading)
        reason = (
            self._wording.judge(text)
            or judge_children(world, text, reading)
            or judge_plan(world, reading)
            or judge_tone(world, reading)
        )
        if not reason and quotes.mentions_a_group(wording, self._game):
            reason = "real people, peoples, faiths and politics are not for orders or traits"
        if reason:
            # Griefing keeps its plan, in case the operator overrules the judges.
            return replace(reading, kind="grief", reason=reason)
        personal = names_a_stranger(wording, self._game)
        waiting = tuple(
            rule
            for rule in reading.standing
            if not lasting.is_vouched_for(rule, self._game)
            or (personal and lasting.added_words(rule, self._game))
        )
        standing = tuple(rule for rule in reading.standing if rule not in waiting)
        return replace(reading, standing=standing, waiting=waiting)

    def _wording_of_rules(self, text: str, reading: Reading) -> str:
        """The clauses that gave its orders and traits. They are sought only if it could matter."""
        game = self._game
        if reading.standing and (
            quotes.mentions_a_group(text, game) or names_a_stranger(text, game)
        ):
            return self.clauses(text, Plan(standing=reading.standing)) or text
        return ""


def _safely(read: Callable[[str], Reading], text: str) -> Reading:
    try:
        return read(text)
    except Exception as error:
        # Only the type is logged, since the message could hold the player's words.
        log.error("A reply could not be read (%s), and is passed over.", type(error).__name__)
        return Reading("chatter", reason="it could not be read")
