"""What a post says in place of a player's wording. The narrator's `redacting` makes the change."""

from dataclasses import replace

from toader_service.crowd.screening import lasting
from toader_service.crowd.screening.game_words import GameWords
from toader_service.engine import canon
from toader_service.engine.plan import Idea, Order, Repeal, Rule, Step, Test, Trait, flattened
from toader_service.engine.state import Fact, FactKind
from toader_service.engine.world import World
from toader_service.english.grammar import article, mid_sentence
from toader_service.english.inflection import conjugate, plural
from toader_service.language.data import table
from toader_service.language.syntax.lexicon import UNPRINTED
from toader_service.narration.formats.redacting import StandIn
from toader_service.narration.phrases.canon import SOME_MARK, SOME_ROLE, own_name_of, subject_of
from toader_service.narration.phrases.naming import bare, in_full, unnamed
from toader_service.narration.phrases.quoting import tidy
from toader_service.narration.phrases.wording import say_rule, say_sort
from toader_service.narration.post import Worded
from toader_service.narration.story.colour import LONGEST_REMARKED, remarks_about

_TRAITS = {
    "fixation": "Has a fixation",
    "fear": "Has a fear",
    "love": "Has a fondness",
    "hatred": "Has a grudge",
    "speech": "Has a way of speaking",
    "flavour": "Has a quirk",
}
_FEELINGS = {row["feeling"]: row["text"] for row in table("orders")["feelings"]}


_LEAVES: dict[str, FactKind] = {"name": "name", "mark": "mark", "make": "made", "obtain": "made"}


def _as_fact(idea: Idea) -> Fact:
    has_article = idea.wording.lower().startswith(("a ", "an ", "the "))
    return Fact(_LEAVES.get(idea.aim, "title" if has_article else "made"), wording=idea.wording)


class StandIns:
    def __init__(self, world: World, game: GameWords) -> None:
        self._world, self._game = world, game

    def for_steps(self, steps: tuple[Step, ...]) -> list[StandIn]:
        """The game's own words, for the player's verbs and nouns."""
        found = []
        for step in flattened(steps):
            if step.word and lasting.has_added_verb(step, self._game):
                own = self._own_word(step) or step.verb
                found += [
                    StandIn(step.word, own),
                    StandIn(conjugate(step.word, False), conjugate(own, False)),
                ]
        for noun in lasting.added_nouns(steps, self._game):
            found += [
                StandIn(f"no {noun}", "no such thing"),
                StandIn(f"the {noun}", "something"),
                StandIn(f"cast {noun}", "cast that spell"),
                StandIn(say_sort(self._world, noun, many=False), "something"),
            ]
        return found

    def for_canon(self, steps: tuple[Step, ...] = (), backer: str = "") -> list[Worded]:
        """For the wording in the world, and for what the backer's steps would add to it."""
        state, given = self._world.state, canon.wordings(steps)
        facts = {fact.wording: fact for fact in state.canon if fact.wording}
        for step in flattened((*steps, *state.pending)):
            if step.idea and step.idea.wording:
                facts.setdefault(step.idea.wording, _as_fact(step.idea))
        return [
            Worded(
                wording,
                (*state.worded_by.get(wording, ()), *[backer] * (wording in given)),
                # One of the game's own names cannot be told from the game's use of it.
                () if wording.lower() in self._game.nouns else tuple(self._swaps(fact).items()),
            )
            for wording, fact in facts.items()
        ]

    def _swaps(self, fact: Fact) -> dict[str, str]:
        said, thing = mid_sentence(fact.wording), subject_of(self._world, fact)
        if fact.what == "made":
            own = thing.kind.aliases[0] if thing else "thing"
            return {said: own, article(said): article(own), plural(said): plural(own)}
        if fact.what != "name":
            return {said: SOME_MARK if fact.what == "mark" else SOME_ROLE}
        whole = {in_full(thing): bare(unnamed(thing))} if thing and thing.nickname else {}
        return whole | {said: own_name_of(self._world, fact)}

    def paraphrasing(self, rule: Rule) -> list[StandIn]:
        """As much of the rule as the game has its own words for."""
        if isinstance(rule, Order):
            added = lasting.added_words(rule, self._game)
            return (
                self._instead(rule, say_rule(self._world, self._own_order(rule))) if added else []
            )
        if isinstance(rule, Trait) and rule.feeling in _FEELINGS and rule.about in self._game.sorts:
            them = say_sort(self._world, rule.about, many=True)
            return [StandIn(tidy(rule.text), f"{_FEELINGS[rule.feeling]} {them}", whole=True)]
        return self.erasing(rule) if lasting.added_words(rule, self._game) else []

    def erasing(self, rule: Rule) -> list[StandIn]:
        """Nothing of the rule, but that there was one."""
        if isinstance(rule, Repeal):
            return self._instead(rule, "forget an order")
        if isinstance(rule, Order):
            return self._instead(rule, "follow a withdrawn order")
        vague = _TRAITS[rule.feeling]
        remarks = remarks_about(self._world, rule)
        return [
            *self._instead(rule, vague),
            StandIn(tidy(rule.text, LONGEST_REMARKED), vague, whole=True),
            *(StandIn(remark, "") for remark in remarks),
        ]

    def _instead(self, rule: Rule, text: str) -> list[StandIn]:
        said = say_rule(self._world, rule)
        found = [StandIn(tidy(said, longest), text, whole=True) for longest in (200, 400)]
        if isinstance(rule, Order):
            found += self.for_steps(rule.steps)
            # How an order is put can change as things come and go. These never occur by chance.
            for sort in lasting.added_sorts(rule, self._game):
                if not lasting.is_harmless(sort, self._game):
                    found += [StandIn(say_sort(self._world, sort, True), "things")]
        return found

    def _own_order(self, order: Order) -> Order:
        return replace(
            order,
            steps=tuple(map(self._own_step, order.steps)),
            when=tuple(map(self._own_test, order.when)),
            until=order.until and self._own_test(order.until),
        )

    def _own_step(self, step: Step) -> Step:
        return replace(
            step,
            word=self._own_word(step),
            sort=self._own_sort(step.sort),
            other_sort=self._own_sort(step.other_sort),
            sought=self._own_noun(step.sought),
            other_sought=self._own_noun(step.other_sought),
            provided=step.provided and self._own_test(step.provided),
            task=step.task and self._own_step(step.task),
        )

    def _own_test(self, test: Test) -> Test:
        return replace(test, of=self._own_sort(test.of))

    def _own_sort(self, sort: str | None) -> str | None:
        return sort if sort is None or sort in self._game.sorts else "certain thing"

    def _own_noun(self, noun: str | None) -> str | None:
        return noun if noun is None or noun in self._game.nouns else ""

    def _own_word(self, step: Step) -> str | None:
        if not lasting.has_added_verb(step, self._game):
            return step.word
        aimed = UNPRINTED if step.target or step.sort else "improvise"
        return lasting.bare_verb(step.word or "", self._game) or aimed
