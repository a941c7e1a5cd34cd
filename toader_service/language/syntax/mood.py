"""Finds the request in a clause: takes off "ok so maybe we should", and looks for a verb."""

from dataclasses import dataclass, replace
from functools import cache
from re import Pattern

from toader_service.engine.sorts import CLASSES
from toader_service.engine.state import Thing
from toader_service.english.inflection import singular
from toader_service.language.data import (
    Words,
    alternatives,
    compile_pattern,
    listed,
    pattern,
    reword,
    table,
)
from toader_service.language.grounding.mentions import Discourse
from toader_service.language.scene import Scene
from toader_service.language.syntax.hidden_verbs import cued
from toader_service.language.syntax.lexicon import Sense
from toader_service.language.syntax.verbs import find_verb, has_object
from toader_service.language.text.clauses import Clause
from toader_service.language.text.dictionary import is_adverb

_PLAIN_LEADS = frozenset({"never", "stop", "suggestion", "reworded", "everyone"})


@dataclass(frozen=True, slots=True)
class Request:
    sense: Sense
    rest: Words  # what follows the verb
    leads: frozenset[str] = frozenset()  # the kinds of words before it: see `words/mood.toml`
    actor: Thing | None = None  # who is asked to do it
    said: str = ""  # the words from the verb onwards

    @property
    def negated(self) -> bool:
        return not self.leads.isdisjoint(("not", "never", "stop"))


def find_request(
    clause: Clause, scene: Scene, inherited: frozenset[str] = frozenset()
) -> Request | None:
    """`inherited` are the leads of the clause that this one goes on from."""
    key = clause.words, inherited
    if key not in scene.requests:
        words = tuple(reword(clause.text, "mood", "rewordings").split())
        leads = inherited if words == clause.words else inherited | {"reworded"}
        scene.requests[key] = _request(words, scene, leads) or _to_another(words, scene)
    found: Request | None = scene.requests[key]
    return found


def strip_fillers(words: Words) -> Words:
    while words and (found := pattern("filler").match(" ".join(words))):
        words = words[len(found[0].split()) :]
    return words


def find_late_request(clause: Clause, scene: Scene) -> Request | None:
    """A command that follows a remark with no stop between: "he looks sad hug him"."""
    words = clause.words
    for at in range(2, len(words)):
        if words[at] not in scene.lexicon or words[at - 1] in listed("never_before_command"):
            continue
        if pattern("reporting").search(" ".join(words[:at])) or words[0] in listed("asking"):
            return None
        if listed("finite_verbs").isdisjoint(words[:at]) and "love" not in words[:at]:
            continue
        request = _request(words[at:], scene, frozenset({"late"}))
        if request and (
            " " in request.sense.word or has_object(request.rest) or _is_aimed(request.rest)
        ):
            return request
    return None


def find_verbless_request(clause: Clause, scene: Scene) -> Request | None:
    """ "Head pats for the fox", "dibs on the potion"."""
    words = strip_fillers(clause.words)
    text, found = " ".join(words), None
    if pattern("verbless").fullmatch(text) and listed("finite_verbs").isdisjoint(words):
        found = cued(words, scene)
    if not found and len(words) <= 6 and (meant := reword(text, "mood", "verbless")) != text:
        found = scene.lexicon.match(tuple(meant.split()))
    return Request(*found, frozenset({"verbless"})) if found else None


def find_second_request(request: Request, scene: Scene) -> int | None:
    """Where in its `rest` another command runs on: "grab the key open the chest"."""
    rest = request.rest
    for at in range(1, len(rest) - 1):
        before = rest[at - 1]
        if before in listed("subjects") - {"it"} or before in ("to", "like", "as", "if", "so"):
            return None
        ended = before in ("it", "him") or before not in listed("never_before_command")
        if ended and has_object(rest[at + 1 :]) and scene.lexicon.match(rest[at:]):
            is_noun = scene.weight(rest[at]) > 0.4 or rest[at] in listed("often_not_verbs")
            if not is_noun and rest[at] not in listed("prepositions"):
                return None if request.sense.verb in ("order", "give", "throw", "look") else at
    return None


def is_accounted_for(request: Request, scene: Scene) -> bool:
    """A listed verb, with nothing after it but names and small words."""
    if not request.leads <= _PLAIN_LEADS or request.sense.variant == "guessed":
        return False
    small = listed("determiners", "prepositions", "compass", "plain_words")
    return all(
        word in small or word.isdigit() or scene.is_a_name(word) or singular(word) in CLASSES
        for word in request.rest
    )


def is_plain(request: Request, scene: Scene) -> bool:
    """Accounted for, and with a verb that is no figure of speech."""
    sense, rest = request.sense, request.rest
    if sense.own or sense.taught:
        return is_accounted_for(request, scene)
    if sense.word not in (sense.verb, *listed("plain_verbs")):
        return False
    phrasal = bool(rest) and rest[0] in listed("prepositions") - {"at", "to"}  # "break out the axe"
    complete = bool(rest) or request.negated or _stands_alone(sense)
    return complete and not phrasal and is_accounted_for(request, scene)


def reads_as_noun(request: Request) -> bool:
    following = request.rest[0] if request.rest else ""
    if following == "of":
        return " " not in request.sense.word
    opens = following in listed("object_starts") or following in listed("prepositions")
    return request.sense.word in listed("often_not_verbs") and not opens


def _stands_alone(sense: Sense) -> bool:
    return sense.verb in listed("aimless_verbs", "objectless_verbs") or sense.verb in (
        "continue",
        "again",
    )


@cache
def _leads() -> Pattern[str]:
    """One pattern, in which each kind of lead is a group of that name."""
    leads = table("mood")["leads"].items()
    return compile_pattern([f"(?P<{name}>{alternatives(ways)})" for name, ways in leads])


def _request(words: Words, scene: Scene, leads: frozenset[str]) -> Request | None:
    if pattern("again").fullmatch(" ".join(words)):
        return Request(Sense("again", word="again"), (), leads, said="again")
    while words:
        text = " ".join(words)
        if lead := _leads().match(text):
            leads |= {str(lead.lastgroup)}
            words = words[len(lead[0].split()) :]
        elif filler := pattern("filler").match(text):
            words = tuple(reword(text[filler.end() + 1 :], "mood", "rewordings").split())
        elif is_adverb(words[0]) and words[0] not in scene.lexicon:
            words = words[1:]
        else:
            break
    if not words:
        return None
    found = find_verb(words, scene, leads)
    return Request(*found, leads, said=" ".join(words)) if found else None


def _is_aimed(rest: Words) -> bool:
    return bool(rest) and rest[0] in listed("aiming") and has_object(rest[1:])


def _to_another(words: Words, scene: Scene) -> Request | None:
    """ "Fox attack the skeleton", or "the fox should attack it"."""
    words = strip_fillers(words)
    for at in range(1, min(len(words), 4)):
        if words[at - 1] in listed("determiners"):
            continue
        if scene.weight(words[at - 1]) < 0.7:
            break
        who = Discourse(scene).find(words[:at]).thing
        rest = words[at + 1 :] if words[at] in ("should", "must") else words[at:]
        request = _request(rest, scene, frozenset()) if _may_be_called(who, words, scene) else None
        if request and request.sense.variant != "guessed" and not request.leads:
            return replace(request, actor=who)
    return None


def _may_be_called(who: Thing | None, words: Words, scene: Scene) -> bool:
    """A stranger is spoken to by a bare name, and spoken of with "the"."""
    bare = words[0] not in listed("determiners")
    return who is not None and who.is_creature and (bare or scene.is_ally(who))
