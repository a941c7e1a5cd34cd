"""What people would call each of a campaign's kinds, worked out from what its author wrote."""

import copy
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from typing import Generic, TypeVar

from toader_service.engine.content.campaign import Campaign
from toader_service.engine.content.kinds import Kind
from toader_service.engine.sorts import CLASSES
from toader_service.english.categories import HARMLESS, category
from toader_service.english.inflection import singular
from toader_service.language.data import Words, entries, listed, meanings, small_words, table
from toader_service.language.syntax.lexicon import common_words
from toader_service.language.text.spelling import Vocabulary
from toader_service.language.text.tidy import words_of

# How surely a word picks out a kind, by where the word was found.
_NAME, _ALIAS, _TAG, _QUALITY, _DETAIL = 1.0, 0.95, 0.75, 0.55, 0.2
_NICKNAME = 0.75  # the share of a word's weight that passes to other words for the same thing


_CAMPAIGNS_KEPT = 8
Made = TypeVar("Made")


class ByCampaign(Generic[Made]):
    """A campaign never changes, so what is worked out from it serves all of its turns."""

    def __init__(self) -> None:
        # A campaign can't be hashed. Holding on to it keeps its id from being used again.
        self._made: dict[int, tuple[Campaign, Made]] = {}

    def __call__(self, campaign: Campaign, make: Callable[[], Made]) -> Made:
        if id(campaign) not in self._made:
            if len(self._made) >= _CAMPAIGNS_KEPT:
                self._made.clear()
            self._made[id(campaign)] = campaign, make()
        return self._made[id(campaign)][1]


@cache
def _nicknames() -> dict[str, set[str]]:
    called: dict[str, set[str]] = defaultdict(set)
    for section in ("nouns", "qualities"):
        for keys, others in table("nouns")[section].items():
            for key in keys.split():
                called[singular(key)] |= {singular(w) for w in (*keys.split(), *entries(others))}
    return dict(called)


@cache
def concrete_nouns() -> frozenset[str]:
    """Words for things that are either there or not."""
    keys = (key for keys in table("nouns")["nouns"] for key in keys.split())
    return frozenset(map(singular, keys))


def is_a_thing(noun: str) -> bool:
    """Whether a singular noun is one for an everyday thing, plant or animal."""
    return noun in concrete_nouns() or category(noun) in HARMLESS - {"harmless"}


def content_words(words: Words) -> Words:
    return tuple(singular(word) for word in words if word not in listed("function_words"))


class Names:
    def __init__(self, campaign: Campaign) -> None:
        self._weights: dict[str, dict[str, float]] = defaultdict(dict)
        self._surest: dict[str, set[str]] = defaultdict(set)
        # Of "stairs" and "stairs up", which have the same content words, the shorter is kept.
        sorts = {sort for kind in campaign.kinds.values() for sort in kind.sorts} | CLASSES.keys()
        longest_first = sorted(sorts, key=lambda sort: (-len(sort), sort))
        self._sorts = {content_words(words_of(sort)): sort for sort in longest_first}
        self._sorts.pop((), None)
        for kind in campaign.kinds.values():
            for word, weight in _clues(kind):
                self._note(word, kind, weight)
                if weight > _DETAIL:
                    for other in _nicknames().get(word, ()):
                        self._note(other, kind, weight * _NICKNAME)
        self.starts = {words_of(kind.name)[:2] for kind in campaign.kinds.values()}
        self.adjectives = {
            word
            for word, weights in self._weights.items()
            if max(weights.values()) == _QUALITY and word not in concrete_nouns()
        }

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """Every word that the reader knows in this campaign, whatever is in view."""
        nicknames = (word for words in _nicknames().values() for word in words)
        return Vocabulary((*self._weights, *nicknames, *common_words(), *small_words()))

    def along_with(self, coined: Sequence[Kind]) -> "Names":
        """A copy that knows these kinds too. The crowd's own outrank the campaign's."""
        if not coined:
            return self
        names = copy.copy(self)
        names.vocabulary = self.vocabulary
        names._weights, names._surest = copy.copy(self._weights), copy.copy(self._surest)
        for kind in coined:
            names._surest[kind.id] = set()
            for word, weight in _clues(kind):
                rivals = names._weights[word].items()
                most = _TAG if weight == _NAME else _NAME
                names._weights[word] = {k: w if w == _NAME else min(w, most) for k, w in rivals}
                names._note(word, kind, weight)
        return names

    def surest(self, kind: str) -> set[str]:
        """The words that name the kind outright."""
        return self._surest[kind]

    def kinds_called(self, word: str) -> dict[str, float]:
        return self._weights.get(word, {})

    def knows(self, word: str) -> bool:
        """Whether it is a word for any kind in the campaign, or for any everyday thing."""
        surest = max(self.kinds_called(word).values(), default=0)
        return surest > _QUALITY or word in concrete_nouns()

    def scores(self, words: Words) -> dict[str, float]:
        """How well the content words fit each kind. A "red door" is no red potion."""
        totals: dict[str, float] = defaultdict(float)
        for word in dict.fromkeys(words):
            for kind, weight in self.kinds_called(word).items():
                totals[kind] += weight
        if words and words[-1] in concrete_nouns():
            head = self.kinds_called(words[-1])
            return {kind: score if kind in head else score * 0.4 for kind, score in totals.items()}
        return totals

    def sort(self, words: Words) -> str | None:
        """The sort that these content words name outright: a class, a property, a tag or a kind."""
        classes = meanings("nouns", "classes")
        for phrase in (words, *((word,) for word in reversed(words))):
            if found := self._sorts.get(phrase) or classes.get(" ".join(phrase)):
                return found
        return None

    def _note(self, word: str, kind: Kind, weight: float) -> None:
        if word in listed("people") or word in listed("vague"):  # "little guy", "blue thing"
            weight = weight if word == kind.name else min(weight, _DETAIL)
        if weight >= _ALIAS:
            self._surest[kind.id].add(word)
        weights = self._weights[word]
        weights[kind.id] = max(weight, weights.get(kind.id, 0))


_names: ByCampaign[Names] = ByCampaign()


def names_of(campaign: Campaign) -> Names:
    return _names(campaign, lambda: Names(campaign))


def _clues(kind: Kind) -> Iterator[tuple[str, float]]:
    names = ((kind.name, _NAME), (kind.plural, _NAME), *((name, _ALIAS) for name in kind.aliases))
    for name, weight in names:
        main = content_words(_first_part(words_of(name)))
        yield from ((word, _QUALITY) for word in content_words(words_of(name)))
        yield from ((word, weight) for word in main[-1:])
    for tag in (*kind.tags, kind.faction):
        yield from ((word, _TAG) for word in content_words(words_of(tag)))
    brief = words_of(kind.brief)
    yield from ((word, _QUALITY) for word in content_words(_first_part(brief)))
    for word in content_words(brief + words_of(kind.description)):
        yield word, _QUALITY * 0.8 if word in table("nouns")["qualities"] else _DETAIL
    facts = {*kind.props, kind.pronoun, kind.side, kind.slot, "shop" if kind.shop else ""}
    for fact, words in table("nouns")["facts"].items():
        if fact in facts:
            yield from ((word, _QUALITY) for word in entries(words))


def _first_part(words: Words) -> Words:
    """Of "a skeleton in running shoes", the skeleton."""
    ends = (at for at, word in enumerate(words) if at and word in listed("prepositions"))
    return words[: next(ends, len(words))]
