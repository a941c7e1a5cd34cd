"""Fills in a template, so that one sentence serves "you hit" and "the kobold hits".

docs/posts.md describes the language. A mistake in a template gives a plainer word, never an error.
"""

import re
from collections.abc import Mapping, Sequence

from toader_service.engine.state import Thing
from toader_service.english.grammar import capitalise_sentences, duration, number, times
from toader_service.english.inflection import conjugate
from toader_service.narration.phrases.naming import Voice, bare, distinct, plural_of

Value = Thing | Sequence[Thing] | str | int | None
Roles = Mapping[str, Value]

_TOKEN = re.compile(
    r"\{(?P<a>[Aa]n? )?(?P<role>\w+)(?P<owns>['’]s)?(?::\s*(?P<form>\w+))?\}"
    r"|\[(?:(?P<with>\w+):\s*)?(?:(?P<many>[^\[\]|]*)\|(?P<one>[^\[\]|]*)|(?P<ending>e?s))\]"
    r"|(?P<stop>[.!?][\"”’)]*\s)"
)
_PRONOUN_FORMS = ("they", "them", "their", "self")
_UNKNOWN = {"they": "it", "them": "it", "their": "its", "self": "itself"}


def fill(template: str, voice: Voice, roles: Roles, *, sentence: bool = True) -> str:
    text = _TOKEN.sub(_Filler(voice, roles), template)
    text = re.sub(r"[ \t]{2,}", " ", text).strip()
    return capitalise_sentences(text) if sentence else text


def roles_in(template: str) -> list[str]:
    return [found["role"].lower() for found in _TOKEN.finditer(template) if found["role"]]


def things_of(value: Value) -> list[Thing]:
    if isinstance(value, Thing):
        return [value]
    return [] if value is None or isinstance(value, str | int) else distinct(value)


class _Filler:
    """Replaces tokens from left to right, keeping track of each sentence's subject."""

    def __init__(self, voice: Voice, roles: Roles) -> None:
        self.voice = voice
        self.roles = {"hero": voice.you, **roles}
        self.subject: str | None = None
        self.plural = False

    def __call__(self, token: re.Match[str]) -> str:
        if token["stop"]:
            self.subject = None
            return token[0]
        if token["role"]:
            return self._role(token)
        plural = self._agrees(token["with"])
        if token["ending"]:
            return "" if plural else token["ending"]
        return token["many"] if plural else token["one"]

    def _agrees(self, role: str | None) -> bool:
        if role is None and self.subject:
            return self.plural
        value = self.roles.get(role or "actor")
        if isinstance(value, int):
            return value != 1
        return bool(things := things_of(value)) and self.voice.is_plural(things)

    def _role(self, token: re.Match[str]) -> str:
        role, form = token["role"].lower(), token["form"] or ""
        value = self.roles.get(role)
        if isinstance(value, int):
            return _amount(value, form)
        if isinstance(value, str):
            return conjugate(value, self._agrees(None)) if form == "s" else value
        things = things_of(value)
        if self.subject is None:
            self.subject, self.plural = role, bool(things) and self._is_plural(things, form)
        elif self._is_reflexive(role, things) and not token["a"] and form in ("", "them"):
            form = "their" if token["owns"] else "self"
        if not things:
            return _UNKNOWN.get(form, "something's" if token["owns"] else "something")
        return self._name(things, form, bool(token["a"]), bool(token["owns"]))

    def _is_plural(self, things: list[Thing], form: str) -> bool:
        if form == "they":
            return self.voice.pronoun(things, form) in ("you", "they")
        return (Voice(None) if form == "name" else self.voice).is_plural(things)

    def _is_reflexive(self, role: str, things: list[Thing]) -> bool:
        if self.subject != "actor" or role not in ("target", "other") or len(things) != 1:
            return False
        return [thing.id for thing in things_of(self.roles.get("actor"))] == [things[0].id]

    def _name(self, things: list[Thing], form: str, indefinite: bool, owns: bool) -> str:
        if form in _PRONOUN_FORMS:
            return self.voice.pronoun(things, form)
        if form == "bare":
            return plural_of(things[0].kind) if len(things) > 1 else bare(things[0])
        voice = Voice(None) if form == "name" else self.voice
        if owns:
            return voice.possessive(*things)
        return voice.a(*things) if indefinite else voice.the(*things)


def _amount(value: int, form: str) -> str:
    if form == "times":
        return times(value)
    if form == "words":
        return number(value)
    return duration(value) if form == "minutes" else f"{value:,}"
