"""Finds the deed when it is not in the verb: "give it an inspection", "hugs for the fox"."""

from itertools import groupby

from toader_service.english.inflection import base_form
from toader_service.language.data import Words, listed, meanings, pattern
from toader_service.language.grounding.names import concrete_nouns
from toader_service.language.scene import Scene
from toader_service.language.syntax.lexicon import Sense

Found = tuple[Sense, Words]


def light_verb(words: Words, scene: Scene) -> Found | None:
    """The noun is the verb in "give him a big hug" and "take a sip of the potion"."""
    found = pattern("light_verb").fullmatch(" ".join(words))
    if not found:
        return None
    whom, after = tuple((found["whom"] or "").split()), tuple(found["deed"].split())
    for at, word in enumerate(after[:4]):
        ends = at + 1 == len(after) or after[at + 1] in listed("after_deed")
        if word in listed("prepositions") or (ends and scene.weight(word) > 0.7):
            break
        if word in listed("vague") or not meanings("verbs_in_nouns", "cues").keys().isdisjoint(
            after[at + 2 :]
        ):
            continue
        word = word if word in scene.lexicon else word.removesuffix("s")
        deed = word in listed("deeds") or words[0] in ("do", "perform")
        deed = deed or (bool(whom) and word not in concrete_nouns() and word not in listed("gifts"))
        if ends and deed and word in scene.lexicon:
            rest = after[at + 1 :]
            return scene.lexicon.match((word, *whom, *(rest[1:] if rest[:1] == ("of",) else rest)))
    return None


def cued(words: Words, scene: Scene) -> Found | None:
    """The deed that one of the words stands for, done to whatever the others name."""
    cut = pattern("aside").search(" ".join(words))
    words = tuple(cut.string[: cut.start()].split()) if cut else words
    for at, word in enumerate(words):
        if word in ("to", "for", "from") and any(scene.weight(w) > 0.7 for w in words[:at]):
            return None  # what follows is only where the thing goes
        following = words[at + 1] if at + 1 < len(words) else ""
        in_name = scene.find_full_name(words[max(at - 1, 0) : at + 2]) is not None
        # In "healing potion", the word only describes the next.
        describes = in_name or following in concrete_nouns() or scene.weight(following) > 0.7
        if scene.weight(word) > 0.5 or describes or word in ("his", "its"):
            continue
        pair = " ".join(words[at : at + 2])
        verb = meanings("verbs_in_nouns", "cues").get(pair) or _verb_in(words, at, scene)
        if verb:
            others = (*words[:at], "", *words[at + 1 :])
            return scene.lexicon.match((*verb.split(), *_first_named(others, scene)))
    return None


def _first_named(words: Words, scene: Scene) -> Words:
    def names(word: str) -> bool:
        return scene.weight(word) > 0.4 or word in listed("pronouns", "people") or word == "'s"

    named = next((tuple(run) for naming, run in groupby(words, names) if naming), ())
    return ("the", *named) if named and named[0] not in listed("pronouns") else named


def _verb_in(words: Words, at: int, scene: Scene) -> str | None:
    word, cues = words[at], meanings("verbs_in_nouns", "cues")
    if verb := cues.get(word) or cues.get(word.removesuffix("s")):
        return verb
    last = at + 1 == len(words) or words[at + 1] in listed("after_deed")
    bases = (base_form(word, ending, scene.lexicon) for ending in ("ing", "ed"))
    base = next(filter(None, bases), None) if last else None
    if word.removesuffix("s") in listed("deeds") - listed("gifts") and last:
        base = word.removesuffix("s")
    found = scene.lexicon.match((base,)) if base and base not in listed("everyday_verbs") else None
    return base if found and (found[0].verb != "improvise" or base in listed("deeds")) else None
