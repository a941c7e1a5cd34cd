"""What the tuned model is told of a reply: its tokens, what the rules know of each, and the things.

It never sees a kind's id, so that it serves every campaign. A change to a list here needs a refit.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from toader_service.engine.content.aims import AIMS
from toader_service.engine.sorts import is_a
from toader_service.engine.state import Thing
from toader_service.english.inflection import base_form, singular
from toader_service.language.data import Words, entries
from toader_service.language.scene import FITS, Scene
from toader_service.language.text.clauses import Clause
from toader_service.language.text.tidy import ACTED, SPEECH

LASTING = ("order", "ban", "repeal", "trait")
KINDS = ("command", *LASTING, "question", "chatter", "grief")
# What a word does in its clause: nothing; says what is done, to what, with what, by whom, to what
# end; is spoken; says when; names an exception.
SPANS = ("", "deed", "target", "second", "actor", "purpose", "speech", "when", "but")
VERBS = tuple(
    entries("""move, explore, attack, take, drop, throw, talk, buy, sell, cast, grapple, rest, hide
    open, close, eat, drink, wear, wield, remove, steal, look, search, give, flee, wait, read, light
    climb, push, pull, unlock, break, use, put, pray, befriend, intimidate, defend, craft, heal
    follow, order, improvise""")
)
PLAIN = "plain"  # for a deed that has no aim beyond its verb's
AIMS_OR_PLAIN = (PLAIN, *AIMS)
SORTS = tuple(
    entries("ally, trader, creature, exit, drinkable, edible, container, weapon, clothing")
)
# What a word is tagged with. Each list begins with none.
VERB_TAGS = ("", "own", *VERBS)
ROLE_TAGS = ("", "faint", "spell", "place", "thing", *SORTS)

Arrays = dict[str, NDArray[Any]]

_FACTS = (*SORTS, "item", "foe", "healing", "locked", "explosive", "lamp")
_WRITTEN = {ACTED: "*", SPEECH: '"'}
_MOST_TOKENS = 3  # of one word
_MOST_THINGS = 64
_NAMES = 0.7


@dataclass(frozen=True, slots=True)
class _Word:
    tokens: list[int]
    role: int
    naming: list[float]  # how surely it names each thing


class Clues:
    """Serves all the replies to one scene."""

    def __init__(self, scene: Scene, tokens: Callable[[str], list[int]]) -> None:
        self._scene, self._tokens = scene, tokens
        by_kind = {thing.kind.id: thing for thing in scene.at_hand[::-1]}
        self.things = list(by_kind.values())[::-1][:_MOST_THINGS] or [scene.world.lead]
        self.briefs = [thing.kind.brief or thing.kind.name for thing in self.things]
        self._facts = np.array([self._facts_of(thing) for thing in self.things], np.float32)
        silent = [0.0] * len(self.things)
        self._start, self._end = (_Word([token], 0, silent) for token in tokens(""))
        self._words: dict[str, _Word] = {}
        self._roles = {
            word: role
            for role, names in (("place", scene.places), ("spell", scene.spells))
            for ways in names.values()
            for word in chain(*ways)
        }

    def of(self, clauses: Sequence[Clause]) -> Arrays:
        """`parts` marks the tokens of the whole reply, and then of each clause.

        `firsts` has the first token of each of the clauses' words.
        """
        rows = [(self._start, 0, 0)]
        for number, clause in enumerate(clauses, 1):
            if number > 1:
                stop = "?" if clauses[number - 2].question else "."
                joiner = "and" if clause.joiner == "while" else clause.joiner or stop
                rows.append((self._word(joiner), 0, 0))
            words = clause.words
            rows += [
                (self._word(w), self._verb_at(words, at), number) for at, w in enumerate(words)
            ]
        rows += [(self._word("?"), 0, 0)] * any(last.question for last in clauses[-1:])
        known, verbs, numbers = zip(*rows, (self._end, 0, 0), strict=True)
        sizes = np.array([len(word.tokens) for word in known])
        parts = np.array(numbers).repeat(sizes) == np.arange(len(clauses) + 1)[:, None]
        parts[0] = True
        return {
            "tokens": np.array([token for word in known for token in word.tokens]),
            "verbs": np.array(verbs).repeat(sizes),
            "roles": np.array([word.role for word in known]).repeat(sizes),
            "naming": np.array([word.naming for word in known], np.float32).repeat(sizes, axis=0),
            "facts": self._facts,
            "parts": parts,
            "firsts": (sizes.cumsum() - sizes)[np.array(numbers) > 0],
        }

    def _word(self, word: str) -> _Word:
        if word not in self._words:
            naming = [self._scene.calls(word, thing) for thing in self.things]
            tokens = self._tokens(_WRITTEN.get(word, word))[1:-1][:_MOST_TOKENS]
            self._words[word] = _Word(tokens, ROLE_TAGS.index(self._role(word, naming)), naming)
        return self._words[word]

    def _role(self, word: str, naming: list[float]) -> str:
        scene, best = self._scene, max(naming)
        if best >= _NAMES:
            thing = self.things[naming.index(best)]
            return next((sort for sort in SORTS if is_a(scene.world, thing, sort)), "thing")
        return self._roles.get(singular(word)) or ("faint" if best >= FITS else "")

    def _verb_at(self, words: Words, at: int) -> int:
        """The verb that the lexicon finds here, in any of its forms."""
        word, lexicon = words[at], self._scene.lexicon
        bases = (base_form(word, ending, lexicon) for ending in ("ing", "ed", "s"))
        base = word if word in lexicon else next(filter(None, bases), None)
        found = lexicon.match((base, *words[at + 1 :])) if base else None
        verb = "" if found is None else found[0].verb if found[0].verb in VERBS else "own"
        return VERB_TAGS.index(verb)

    def _facts_of(self, thing: Thing) -> list[bool]:
        world = self._scene.world
        holder = world.holder(thing)
        return [
            *(is_a(world, thing, sort) for sort in _FACTS),
            holder is world.lead,
            thing.slot == "stock",
            holder is not None and holder.side != "party",
            thing.kind.pronoun == "she",
            thing.is_creature and thing.kind.size >= world.lead.kind.size,
        ]
