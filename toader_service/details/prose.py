"""The details of a kind, a place or a set piece: its author's own, and the nouns of its prose."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from toader_service.details.table import LIVING, Entry, entry, head_of
from toader_service.engine.content.campaign import Campaign
from toader_service.engine.content.kinds import DetailLine, Kind
from toader_service.engine.content.places import Place, SetPiece
from toader_service.engine.content.script import Reaction
from toader_service.english.inflection import singular
from toader_service.english.scanning import Found, things_in

Shown = Callable[[str], bool]  # whether players have been shown a line

_APART = (*LIVING, "structure", "landscape", "water", "sky")
_ON_AN_ITEM = ("part", "mark", "writing", "picture", "cord", "paper")
_POINTING = ("this", "these", "my")  # what is spoken of in any other way need not be here


def of_kind(campaign: Campaign, kind: Kind, shown: Shown) -> list[Entry]:
    """Most of what a description could not have on it is only spoken of: the sea, a mason."""
    in_brief = [found for found in things_in(kind.brief) if _is_beside(kind, found)]
    visible = {head_of(found.name) for found in in_brief}
    described = [found for found in things_in(kind.description) if not found.opens]
    told = _entries((*described, *_in_scripts(kind.reactions, shown), *_in_speech(kind, shown)))
    entries = [one for one in told if _could_have(kind, one) or one.heads & visible]
    beside = (entry(found.name, "", "class") for found in in_brief)
    entries += [one for one in beside if one.noun_class != "structure"]
    own = {head_of(name) for name in (kind.name, *kind.aliases)}
    return _with_authored(campaign, kind.id, (one for one in entries if not one.heads & own))


def of_place(campaign: Campaign, place: Place, shown: Shown) -> list[Entry]:
    """A person or an animal in a brief or in the ambience is there only once it has been shown."""
    passing = (*place.briefs, *place.ambience)
    texts = [place.description, *filter(shown, passing)]
    told = _entries(found for text in (*texts, *passing) for found in things_in(text))
    entries = (one for one in told if one.noun_class != "body")
    found = _with_authored(campaign, "" if place.id in campaign.kinds else place.id, entries)
    unshown = _words(passing) - _words(texts)
    return [e for e in found if not (e.noun_class in LIVING and head_of(e.names[0]) in unshown)]


def of_piece(campaign: Campaign, piece: SetPiece, shown: Shown) -> list[Entry]:
    """What the author has written for the things that it is about is left to those."""
    kinds = [campaign.kinds[name] for names in piece.legend.values() for name in names]
    kinds += [campaign.kinds[solution.target] for solution in piece.solutions]
    taken = {head_of(name) for kind in kinds for name in (kind.name, kind.brief)}
    taken |= {head_of(n) for kind in kinds for n in _authored_names(campaign, kind.id)}
    taken |= {head_of(n) for k in kinds if k.role == "creature" for n in k.aliases}
    entries = _entries((*things_in(piece.intro), *_in_scripts(piece.solutions, shown)))
    is_own = piece.id not in campaign.kinds and piece.id not in campaign.places
    rest = (one for one in entries if not one.heads & taken)
    return _with_authored(campaign, piece.id if is_own else "", rest)


def _could_have(kind: Kind, one: Entry) -> bool:
    if kind.role == "item":
        return one.noun_class in _ON_AN_ITEM
    return one.noun_class not in _APART and (kind.role == "creature" or one.noun_class != "body")


def _is_beside(kind: Kind, found: Found) -> bool:
    """A brief begins with the thing itself: "a hooded figure with one long finger"."""
    before = kind.brief.lower().partition(found.name)[0]
    return bool(re.search(r"\b(?:with|in|on|at|among|under|behind|by|\w+ing an?) ", before))


def _entries(found: Iterable[Found]) -> list[Entry]:
    return [entry(one.name, one.sentence, "sentence") for one in found]


def _in_scripts(scripts: Iterable[Reaction], shown: Shown) -> Iterator[Found]:
    texts = (text for script in scripts for text in (script.text, script.fail_text) if text)
    return (one for text in filter(shown, texts) for one in things_in(text))


def _in_speech(kind: Kind, shown: Shown) -> Iterator[Found]:
    lines = [line for pool in kind.lines.values() for line in pool]
    lines += [topic.text for topic in kind.topics.values()]
    found = (one for line in filter(shown, lines) for one in things_in(line))
    return (replace(one, sentence="") for one in found if one.determiner in _POINTING)


def _with_authored(campaign: Campaign, owner: str, found: Iterable[Entry]) -> list[Entry]:
    lines = campaign.details.get(owner, {})
    entries = [_authored(names, line) for names, line in lines.items() if line.text]
    taken = {head_of(name) for name in _authored_names(campaign, owner)}
    for one in found:
        if not one.heads & taken:
            entries.append(one)
            taken |= one.heads
    return entries


def _authored_names(campaign: Campaign, owner: str) -> list[str]:
    return [name.strip() for names in campaign.details.get(owner, ()) for name in names.split(",")]


def _authored(names: str, line: DetailLine) -> Entry:
    one = entry(names, line.text, "author")
    portable = one.detail.portable if line.portable is None else line.portable
    props = one.detail.props if line.props is None else line.props
    return replace(one, detail=replace(one.detail, portable=portable, props=props))


def _words(texts: Iterable[str]) -> set[str]:
    return set(map(singular, re.findall(r"[a-z]+", " ".join(texts).lower())))
