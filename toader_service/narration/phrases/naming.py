"""What to call things, singly or in groups, when one of them is "you"."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from toader_service.engine.content.kinds import Kind
from toader_service.engine.state import Thing
from toader_service.english.grammar import article, listing, mid_sentence, number
from toader_service.english.inflection import plural

MOST_KINDS_LISTED = 5

_FORMS = ("they", "them", "their", "self")
_PRONOUNS = {
    "you": ("you", "you", "your", "yourself"),
    "it": ("it", "it", "its", "itself"),
    "he": ("he", "him", "his", "himself"),
    "she": ("she", "her", "her", "herself"),
    "they": ("they", "them", "their", "themselves"),
}


def bare(thing: Thing) -> str:
    """With no article, as in a legend: "skeleton B", "Marl", "grave of Marl"."""
    if thing.nickname:
        return mid_sentence(thing.nickname)
    if thing.name:
        return thing.name if thing.is_creature else f"{thing.kind.name} of {thing.name}"
    return f"{thing.kind.name} {thing.label}".rstrip()


def unnamed(thing: Thing) -> Thing:
    """A copy with no nickname."""
    return replace(thing, nickname="")


def in_full(thing: Thing) -> str:
    """As on a sheet: "Biscuit the fox", "Marl, called Boss"."""
    own = unnamed(thing)
    if not thing.nickname:
        return bare(thing)
    if is_proper(own):
        return f"{bare(own)}, called {bare(thing)}"
    return f"{thing.nickname}{',' * (' the ' in thing.nickname)} the {thing.kind.name}"


def plural_of(kind: Kind) -> str:
    return kind.plural or (plural(kind.name) if kind.grammar == "count" else kind.name)


def several(kind: Kind, count: int) -> str:
    """Two or more: "three bones", "two lots of oil"."""
    lots = "" if kind.grammar in ("count", "proper") or kind.plural else "lots of "
    return f"{number(count)} {lots}{plural_of(kind)}"


def is_proper(thing: Thing) -> bool:
    named = thing.nickname or (thing.name and thing.is_creature)
    return thing.kind.grammar == "proper" or bool(named)


def distinct(things: Iterable[Thing]) -> list[Thing]:
    return list({thing.id: thing for thing in things}.values())


def alike(things: Iterable[Thing]) -> list[list[Thing]]:
    """In groups that one name covers, in order of first appearance."""
    groups: dict[tuple[str, str], list[Thing]] = {}
    for thing in distinct(things):
        groups.setdefault((thing.kind.id, thing.nickname or thing.name), []).append(thing)
    return list(groups.values())


@dataclass(frozen=True, slots=True)
class Voice:
    """Names things for a reader who is `you`."""

    you: Thing | None

    def is_you(self, thing: Thing) -> bool:
        return self.you is not None and thing.id == self.you.id

    def the(self, *things: Thing) -> str:
        return self._list(things, definite=True)

    def a(self, *things: Thing) -> str:
        return self._list(things, definite=False)

    def possessive(self, *things: Thing) -> str:
        name = self.the(*things)
        if name == "you":
            return "your"
        return f"{name}'" if name.endswith("s") and self.is_plural(things) else f"{name}'s"

    def pronoun(self, things: Sequence[Thing], form: str) -> str:
        if any(map(self.is_you, things)):
            person = "you"
        else:
            person = "they" if self.is_plural(things) else things[0].kind.pronoun
        return _PRONOUNS[person][_FORMS.index(form)]

    def is_plural(self, things: Sequence[Thing]) -> bool:
        """Whether its verbs go without an s."""
        first = things[0]
        many = first.kind.grammar == "plural" and not first.nickname
        return len(distinct(things)) > 1 or self.is_you(first) or many

    def _list(self, things: Sequence[Thing], definite: bool) -> str:
        groups = sorted(alike(things), key=lambda group: not self.is_you(group[0]))
        if len(groups) > MOST_KINDS_LISTED + 1:
            rest = sum(map(len, groups[MOST_KINDS_LISTED:]))
            names = [self._group(group, definite) for group in groups[:MOST_KINDS_LISTED]]
            return listing([*names, f"{number(rest)} other things"])
        return listing([self._group(group, definite) for group in groups])

    def _group(self, group: list[Thing], definite: bool) -> str:
        thing = group[0]
        if len(group) > 1:
            many = several(thing.kind, len(group))
            return f"the {many}" if definite and thing.is_creature else many
        if self.is_you(thing):
            return "you"
        if is_proper(thing) or (definite and thing.label and not thing.name):
            return bare(thing)
        if definite or thing.name:
            return f"the {bare(thing)}"
        name = thing.kind.name
        return article(name) if thing.kind.grammar == "count" else f"some {name}"
