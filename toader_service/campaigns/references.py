"""Checks that every name in a campaign means something."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from pydantic import BaseModel

from renderer.scene import FLOOR_STYLES, WALL_STYLES
from toader_service.campaigns.problems import Key, Report, choices, nearest
from toader_service.campaigns.templates import check_text
from toader_service.campaigns.vocabulary import Vocabulary
from toader_service.engine.content.aims import AIMS
from toader_service.engine.content.campaign import RESULTS, Campaign, Goal, Heroes
from toader_service.engine.content.kinds import DetailLine, Kind, Shop
from toader_service.engine.content.places import (
    Exit,
    Layout,
    Opening,
    Place,
    Scatter,
    SetPiece,
    Solution,
    Theme,
)
from toader_service.engine.content.script import HAPPENINGS, Effect, Needs, Reaction
from toader_service.engine.content.voices import OCCASIONS, Voice
from toader_service.engine.space.geometry import COMPASS

SUBJECTS = ("actor", "target", "self", "other", "hero", "party", "foes")
LINES = (
    "greet", "friendly", "wary", "alarm", "gift", "theft", "scared", "join", "refuse", "defeat",
)  # fmt: skip

_REACTION = {"on": "verb or happening", "using": "sort", "aims": "aim"}
# For each model, the keys that hold names, and what those name.
_REFERENCES: dict[type[BaseModel], dict[str, str]] = {
    Campaign: {"start": "place"},
    Heroes: {
        "kind": "kind",
        "gear": "kind",
        "companions": "kind",
        "grave": "kind",
        "choice": "choice",
        "last_ending": "ending",
    },
    Goal: {"until": "flag", "after": "flag"},
    Kind: {
        "props": "property",
        "carries": "kind",
        "loot": "kind",
        "remains": "kind",
        "grants": "condition",
        "key": "sort",
        "likes": "sort",
        "fears": "sort",
        "spells": "spell",
        "direction": "direction",
    },
    DetailLine: {"props": "property"},
    Shop: {"sells": "kind", "buys": "sort"},
    Needs: {"flags": "flag", "not_flags": "flag", "has": "sort"},
    Reaction: _REACTION,
    Solution: _REACTION | {"target": "kind"},
    Opening: {"target": "kind", "aims": "aim"},
    Place: {"theme": "theme", "legend": "kind", "set_pieces": "set piece", "prowlers": "kind"},
    SetPiece: {"legend": "kind"},
    Exit: {"kind": "kind", "to": "place"},
    Scatter: {"kinds": "kind"},
    Layout: {"door": "kind"},
    Theme: {"walls": "wall style", "floors": "floor style"},
}
_PLAIN = (str, int, float)
_TEMPLATES = frozenset({"text", "fail_text", "intro", "opening"})


class References:
    def __init__(self, vocabulary: Vocabulary, report: Report) -> None:
        self.report = report
        self.effects = vocabulary.effects
        self.names = {
            **vocabulary.names,
            "verb": vocabulary.verbs,
            "verb or happening": {*vocabulary.verbs, *HAPPENINGS},
            "sort or role": {*vocabulary.names["sort"], *SUBJECTS},
            "direction": (*COMPASS, "up", "down"),
            "wall style": WALL_STYLES,
            "floor style": FLOOR_STYLES,
            "occasion": LINES,
            "voice's occasion": OCCASIONS,
            "aim": AIMS,
            "kind or place": {*vocabulary.names["kind"], *vocabulary.names["place"]},
        }
        self._more: dict[type[BaseModel], Callable[[Any, Key], None]] = {
            Campaign: self._campaign,
            Kind: self._kind,
            Voice: self._voice,
            Effect: self._effect,
            Reaction: self._reaction,
            Solution: self._reaction,
        }

    def check(self, model: BaseModel, at: Key) -> None:
        """The model, and all the models in it, whoever defined them."""
        references = _references_of(type(model))
        written = model.model_fields_set
        for field, value in vars(model).items():
            is_checked = field in references or field in _TEMPLATES
            if field not in written or (isinstance(value, _PLAIN) and not is_checked):
                continue
            for key, leaf in _leaves(value, (*at, field)):
                if not isinstance(leaf, str):
                    self.check(leaf, key)
                elif field in references and (leaf or not _is_optional(model, field)):
                    self._expect(key, leaf, references[field])
                elif field in _TEMPLATES:
                    check_text(leaf, key, self.report)
        if type(model) in self._more:
            self._more[type(model)](model, at)

    def _expect(self, key: Key, name: str, what: str) -> None:
        known = self.names[what]
        if what == "flag" and name not in known and not self.report.full:
            self.report.add(key, f"nothing sets the flag {name[:60]!r}", nearest(name, known))
        else:
            self.report.expect(key, name, known, what)

    def _campaign(self, campaign: Campaign, at: Key) -> None:
        for force, rows in campaign.interactions:
            for sort, results in rows.items():
                key, allowed = ("interactions", force, sort), (*RESULTS[force], "withstands")
                self._expect(key, sort, "sort")
                for result in results:
                    self.report.expect(key, result, allowed, f"result of {force}")
        for owner, written in campaign.details.items():
            for names, detail in written.items():
                self.check(detail, ("details", owner, names))
                if not all(name.strip()[-1:].isalpha() for name in names.split(",")):
                    self.report.add(("details", owner, names), "give nouns, with commas between")
        for verb in campaign.words:
            self._expect(("words", verb), verb, "verb")
        for name, lines in campaign.prose.items():
            if not lines:
                self.report.add(("prose", name), "give at least one line")
            # The narrator's own pools have roles of their own, which the engine knows nothing of.
            for index, line in enumerate(lines if name.startswith(("did.", "refused.")) else ()):
                check_text(line, ("prose", name, index), self.report)

    def _kind(self, kind: Kind, at: Key) -> None:
        for occasion in kind.lines:
            self._expect((*at, "lines", occasion), occasion, "occasion")

    def _voice(self, voice: Voice, at: Key) -> None:
        for name, text in voice.opinions.items():
            self._expect((*at, "opinions", name), name, "kind or place")
            check_text(text, (*at, "opinions", name), self.report)
        for occasion, lines in voice.lines.items():
            self._expect((*at, "lines", occasion), occasion, "voice's occasion")
            for index, line in enumerate(lines):
                check_text(line, (*at, "lines", occasion, index), self.report)

    def _reaction(self, reaction: Reaction, at: Key) -> None:
        if not (reaction.on or reaction.words or reaction.aims) and self.report.is_sound(at):
            self.report.add(at, "nothing sets this off: give it `on`, `words` or `aims`")

    def _effect(self, effect: Effect, at: Key) -> None:
        if effect.on:
            self._expect((*at, "on"), effect.on, "sort or role")
        if not self.report.expect((*at, "do"), effect.do, self.effects, "effect"):
            return
        names, key = self.effects[effect.do].names, (*at, "what")
        if not effect.what:
            if names not in (None, "text"):
                wanted = choices(names) if isinstance(names, tuple) else f"name the {names}"
                self.report.add(key, f"the effect {effect.do!r} needs a `what`: {wanted}")
        elif names is None:
            self.report.add(key, f"the effect {effect.do!r} takes no `what`")
        elif isinstance(names, tuple):
            self.report.expect(key, effect.what, names, f"kind of {effect.do}")
        elif names in self.names:
            self._expect(key, effect.what, names)


@cache
def _references_of(model: type[BaseModel]) -> dict[str, str]:
    """A rule system marks its own keys: `Field(json_schema_extra={"names": "spell"})`."""
    marked = {
        name: str(field.json_schema_extra["names"])
        for name, field in model.model_fields.items()
        if isinstance(field.json_schema_extra, dict) and "names" in field.json_schema_extra
    }
    return _REFERENCES.get(model, {}) | marked


def _is_optional(model: BaseModel, field: str) -> bool:
    """Whether empty text is the way to say "none" here."""
    return bool(type(model).model_fields[field].default == "")


def _leaves(value: Any, key: Key) -> Iterator[tuple[Key, Any]]:
    """The texts and the models in a value."""
    if isinstance(value, (tuple, list, dict)):
        for part, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(inner, (*key, part))
    elif isinstance(value, (str, BaseModel)):
        yield key, value
