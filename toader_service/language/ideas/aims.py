"""Which aim a command has, if it has one beyond its verb's."""

from functools import cache
from re import Pattern

from toader_service.engine.content.aims import AIMS, DEEDS, SPEECH, Aim
from toader_service.english.categories import forms
from toader_service.language.data import Words, compile_pattern, meanings, table
from toader_service.language.model.clues import PLAIN
from toader_service.language.model.opinion import Opinion
from toader_service.language.proposing.candidate import Asked
from toader_service.language.scene import Scene
from toader_service.language.syntax.mood import is_accounted_for

_HINT = 0.35  # what a listed verb adds to the odds on its aim
_SURELY_MORE = 0.8  # the odds that an ordinary verb needs, to be given an aim

_SPOKEN: tuple[Aim, ...] = (*SPEECH, "recruit", "signal", "name")
_SOCIAL = ("improvise", "befriend", "intimidate", "give", "show", "sell", "buy")
_NEVER_AIMED = ("order", "cast", "rest", "explore", "flee", "continue", "again", "follow", "heal")
_AS_SPEECH: dict[str, Aim] = {
    "deceive": "tell", "frighten": "threaten", "win_over": "flatter", "compete": "challenge",
    "learn": "ask", "hide": "tell", "obtain": "request", "get_past": "request",
}  # fmt: skip
_VAGUE = ("tell", "say", "talk", "speak", "chat", "ask", "make", "inform", "explain", "announce")


def aim_of(asked: Asked, opinion: Opinion | None, scene: Scene) -> Aim | None:
    step, sense = asked.deed.step, asked.request.sense
    own = sense.own or step.verb not in scene.world.verbs or asked.deed.wishful
    if own or step.verb in _NEVER_AIMED or asked.deed.target.every:
        return None
    hinted = _hinted(asked)
    if step.verb not in ("improvise", "craft", "talk"):
        if opinion is None or is_accounted_for(asked.request, scene):
            return None
        if opinion.aims[PLAIN] > 1 - _SURELY_MORE:
            return None
    if opinion is None:
        fallback: Aim | None = "play" if step.manner in ("flourish", "magic") else None
        return hinted or ("greet" if step.verb == "talk" else fallback)
    odds = dict.fromkeys(AIMS, 0.0) | {aim: opinion.aims[aim] for aim in AIMS}
    if hinted:
        odds[hinted] += _HINT / (4 if sense.word in _VAGUE else 1)
    if step.verb == "talk":
        for deed, speech in _AS_SPEECH.items():
            odds[speech] += opinion.aims[deed]
    allowed = _SPOKEN if step.verb == "talk" else AIMS if step.verb in _SOCIAL else DEEDS
    best = max(allowed, key=odds.__getitem__)
    return None if step.verb == "craft" and opinion.aims[PLAIN] > odds[best] else best


def _hinted(asked: Asked) -> Aim | None:
    word, said = asked.request.sense.word, asked.request.said
    listed = meanings("ideas", "aims")
    found = listed.get(word) or listed.get(said.partition(" ")[0])
    if asked.deed.step.verb == "talk":
        found = first_fitting("speech", said) if word in _VAGUE and word != "ask" else found
        found = found or listed.get(word) or ("tell" if asked.deed.step.speech else None)
    return next((aim for aim in AIMS if aim == found), None)


def style_of(section: str, words: Words) -> str:
    """The sort that the earliest telling word belongs to."""
    listed = meanings("ideas", section)
    return next((listed[f] for word in words for f in sorted(forms(word)) if f in listed), "")


def first_fitting(section: str, text: str) -> str:
    return next((name for name, pattern in _patterns(section) if pattern.search(text)), "")


@cache
def _patterns(section: str) -> list[tuple[str, Pattern[str]]]:
    return [(name, compile_pattern(source)) for name, source in table("ideas")[section].items()]
