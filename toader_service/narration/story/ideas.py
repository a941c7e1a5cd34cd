"""A player's own idea, taken up in the second person, and the answers that it gets."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from toader_service.engine import events as ev
from toader_service.engine.content.aims import DONE_ANYWAY, SPEECH
from toader_service.english.grammar import full_stop, mid_sentence
from toader_service.narration.phrases.bearings import roughly
from toader_service.narration.phrases.quoting import tidy
from toader_service.narration.phrases.verbs import towards_somebody
from toader_service.narration.story.colour import manner_of_speaking
from toader_service.narration.story.talk import spoken
from toader_service.narration.story.teller import Line, Teller, Weight
from toader_service.narration.template import Value, fill

LONGEST_WORD = 60
_SETS_OUT = "{actor} set[s] out to"

# What a body can say, for each occasion on which a speaker would have a line.
_GESTURES = {
    **dict.fromkeys(("flattered", "comforted", "forgiving", "amused", "named"), "pleased"),
    **dict.fromkeys(("believing", "dealing", "granting", "titled"), "accepting"),
    **dict.fromkeys(("unmoved", "defiant", "doubting", "declining", "refusing"), "unmoved"),
    **dict.fromkeys(("insulted", "tricked", "losing", "undeceived"), "offended"),
    "cowed": "cowed",
    "winning": "smug",
}


def improvised(teller: Teller, events: Sequence[ev.Improvised]) -> Iterator[Line]:
    event = events[-1]
    plain = _in_the_games_words(teller, events)
    is_you = teller.voice.is_you(event.actor)
    if event.told and teller.may_echo and (is_you or event.actor.side == "party"):
        done = is_you and (event.passed or event.aim in DONE_ANYWAY)
        opening = "You " if done else "You try to " if is_you else _SETS_OUT
        echo = teller.line(opening, actor=event.actor).text + " " + full_stop(tidy(event.told))
        teller.echoes[echo] = plain
        yield Line(echo, Weight.VITAL)
    else:
        yield Line(plain, Weight.VITAL)
    if event.aim in SPEECH and event.actor is teller.world.hero:
        yield manner_of_speaking(teller)


def _in_the_games_words(teller: Teller, events: Sequence[ev.Improvised]) -> str:
    event = events[-1]
    targets = [each.target for each in events if each.target]
    if event.aim is None:
        return ""
    if word := tidy(event.word, LONGEST_WORD):
        word = towards_somebody(word) if targets and targets[0].is_creature else word
        key = f"attempt.{'done' if event.passed else 'tried'}"
        return teller.fact(
            key, *["alone"] * (not targets), actor=event.actor, target=targets, word=word
        ).text
    alone = not targets or targets[0] is event.actor
    key = f"attempt.{event.aim}"
    return teller.fact(key, *["alone"] * alone, actor=event.actor, target=targets).text


def replied(teller: Teller, events: Sequence[ev.Replied]) -> Iterator[Line]:
    event, world = events[0], teller.world
    who, occasion = event.who, event.occasion
    roles: dict[str, Value] = {
        "actor": world.lead,
        "target": who,
        "other": event.other,
        "word": mid_sentence(tidy(event.word, 2 * LONGEST_WORD)),
        "where": roughly(world, [event.other]) if event.other else "",
        "about": event.other and teller.line(event.other.kind.description, target=event.other).text,
    }
    if occasion == "named":  # It is still spoken of by its old name.
        roles["target"] = replace(who, nickname="")
    voice, speaks = world.campaign.voices.get(who.kind.id), "speaks" in who.props
    own = voice.lines.get(occasion, ()) if voice else ()
    body = "beast" if who.is_creature else "thing"
    key = occasion if speaks else f"{body}.{_GESTURES.get(occasion, 'puzzled')}"
    stock = teller.book.facts(f"reply.{key}")
    template = teller.book.fresh(own) or teller.book.fresh(stock)
    words = fill(template or teller.book.stream.pick(own or stock), teller.voice, roles)
    yield spoken(who, words, Weight.VITAL) if speaks else Line(words, Weight.VITAL, authored=True)
