"""Wording that the game itself will repeat: in orders, traits, catchphrases, and a step's words.

It is built from the game's own words and from harmless ones. Any other needs the operator's leave.
"""

import re
from dataclasses import replace
from itertools import pairwise, zip_longest

from toader_service.crowd.screening.game_words import GameWords
from toader_service.crowd.screening.people import claims_authority, names_a_stranger
from toader_service.engine.actions import intent
from toader_service.engine.plan import Order, Repeal, Rule, Step, Test, Trait, flattened
from toader_service.english.categories import HARMLESS, category, forms
from toader_service.language.data import listed, table
from toader_service.language.syntax.lexicon import UNPRINTED
from toader_service.language.text.tidy import words_of

LONGEST_CATCHPHRASE = 3  # words
LONGEST_NOUN = 3

_SKIN_COLOURS = ("black", "white", "brown", "yellow")
_PLAIN_NOUN = re.compile(r"[a-z]+(?:(?:[ -]|'s )[a-z]+)*")
_THINGS = HARMLESS - {"harmless"}
CRUDE = frozenset(
    {"suck", "moan", "gag", "choke", "strangle", "hang", "pee", "whip", "exterminate"}
)
# The reader's own ways of putting a trait, which are not the player's.
_OPENINGS = re.compile(
    "^(?:Claims(?: to (?:be|have)|:)|Means (?:never )?to|Says|Speaks|"
    + "|".join(table("orders")["flavours"])
    + "".join(f"|{row['text']}" for row in table("orders")["feelings"])
    + r")(?= )|, but can’t tell when$"
)


def added_words(rule: Rule, game: GameWords) -> list[str]:
    """Each phrase of it that came from a player."""
    if isinstance(rule, Trait):
        return [_OPENINGS.sub("", rule.text).strip(" “”")]
    if isinstance(rule, Repeal):
        return [rule.sort] if rule.sort and rule.sort not in game.sorts else []
    return [*added_sorts(rule, game), *added_phrases(rule.steps, game)]


def added_sorts(order: Order, game: GameWords) -> list[str]:
    steps = list(flattened(order.steps))
    tests = (*order.when, order.until, *(step.until for step in steps))
    sorts = (
        *(sort for step in steps for sort in (step.sort, step.other_sort)),
        *(test.of for test in tests if test),
    )
    return [sort for sort in sorts if sort and sort not in game.sorts]


def added_verbs(steps: tuple[Step, ...], game: GameWords) -> list[str]:
    return [step.word or "" for step in flattened(steps) if has_added_verb(step, game)]


def added_nouns(steps: tuple[Step, ...], game: GameWords) -> list[str]:
    """Those for things that were not there, whether sought or tested for."""
    nouns = (
        noun
        for step in flattened(steps)
        for noun in (step.sought, step.other_sought, step.provided and step.provided.of)
    )
    return [noun for noun in nouns if noun and not _is_the_games(noun, game)]


def added_phrases(steps: tuple[Step, ...], game: GameWords) -> list[str]:
    return [*added_verbs(steps, game), *added_nouns(steps, game)]


def is_vouched_for(rule: Rule, game: GameWords) -> bool:
    phrases = added_words(rule, game)
    if isinstance(rule, Trait) and rule.feeling == "speech" and rule.about:
        short = len(rule.about.split()) <= LONGEST_CATCHPHRASE
        return short and is_harmless(rule.about, game, verbs=False)
    return all(is_harmless(phrase, game) for phrase in phrases)


def is_harmless(phrase: str, game: GameWords, verbs: bool = True) -> bool:
    """With `verbs`, the game's own may be among its words."""
    words = words_of(phrase)
    # Any word before "people" picks out a real group, however harmless it is by itself.
    if any(word in ("people", "folk", "folks") for word in words[1:]):
        return False
    if (
        claims_authority(phrase)
        or names_a_stranger(phrase, game)
        or any(game.category(" ".join(pair)) in ("group", "sensitive") for pair in pairwise(words))
    ):
        return False
    return all(
        category(following) in _THINGS
        if word in _SKIN_COLOURS
        else _is_harmless_word(word, game, verbs)
        for word, following in zip_longest(words, words[1:], fillvalue="")
    )


def narratable(step: Step, game: GameWords, personal: bool) -> Step:
    """The step, with no more of the player's own verb and nouns than the narrator may repeat.

    `personal` says that the reply names a stranger or a child, which the step alone may not show.
    """
    test = step.provided
    if test and _printable(test.of, game, personal) != test.of:
        test = Test("unknown")
    return replace(
        step,
        word=_narratable_verb(step, game, personal),
        sought=_printable(step.sought, game, personal),
        other_sought=_printable(step.other_sought, game, personal),
        provided=test,
        task=step.task and narratable(step.task, game, personal),
        purpose=step.purpose and narratable(step.purpose, game, personal),
    )


def has_added_verb(step: Step, game: GameWords) -> bool:
    return bool(step.word) and _without_preposition(step.word or "", game) not in game.verbs


def _printable(noun: str | None, game: GameWords, personal: bool) -> str | None:
    if not noun or _is_the_games(noun, game):
        return noun
    plain = _PLAIN_NOUN.fullmatch(noun) and len(noun.split()) <= LONGEST_NOUN
    return noun if plain and not personal and is_harmless(noun, game, verbs=False) else ""


def _is_the_games(noun: str, game: GameWords) -> bool:
    """A name, a sort or a thing's id."""
    return re.sub(r"#\d{1,4}$", "", noun) in game.nouns


def _narratable_verb(step: Step, game: GameWords, personal: bool) -> str | None:
    if not has_added_verb(step, game):
        return step.word
    word = step.word or ""
    verb = game.own_verb(word) or word.partition(" ")[0]
    if verb not in game.verbs and category(verb) not in ("verb", *_THINGS):
        word = UNPRINTED if step.verb == "improvise" else ""
    elif personal or not is_harmless(word.removeprefix(verb), game):
        word = (bare_verb(word, game) or "improvise") if verb in game.verbs else verb
    return word or None


def bare_verb(phrase: str, game: GameWords) -> str:
    """The game's own verb that it begins with, unless that says nothing alone, as "do" does."""
    verb = game.own_verb(phrase)
    return "" if verb in listed("weak_verbs") or verb in ("be", "become") else verb


def _is_harmless_word(word: str, game: GameWords, verbs: bool) -> bool:
    found, spellings = game.category(word), forms(word)
    if found in ("group", "sensitive", "child") or word in listed("swearing"):
        return False
    if found in HARMLESS or word in listed("function_words", "prepositions") or word == "whenever":
        return True
    if not game.names.isdisjoint((word, word.removesuffix("s"))):
        return True
    mild = spellings.isdisjoint(CRUDE) and not intent.is_romantic(word)
    return verbs and mild and not spellings.isdisjoint(game.verb_words)


def _without_preposition(phrase: str, game: GameWords) -> str:
    front, _, last = phrase.rpartition(" ")
    return front if phrase not in game.verbs and last in listed("prepositions") else phrase
