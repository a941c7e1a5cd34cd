"""Fills an idea in from its words: whom it is for, what it wants, and what it touches on."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from toader_service.engine.actions import fetching
from toader_service.engine.attempts.judging import voice_of
from toader_service.engine.content.aims import SPEECH, Aim
from toader_service.engine.plan import Idea, Step
from toader_service.engine.scripts import goals, reactions
from toader_service.engine.state import Thing
from toader_service.english.categories import forms
from toader_service.english.inflection import singular
from toader_service.language.data import Words, listed
from toader_service.language.grounding.directions import find_amount
from toader_service.language.grounding.mentions import Discourse
from toader_service.language.grounding.names import content_words, is_a_thing
from toader_service.language.ideas import wording
from toader_service.language.ideas.aims import aim_of_purpose, first_fitting, style_of
from toader_service.language.scene import Scene, best_named
from toader_service.language.text.tidy import words_of

_NAMES = 0.9  # how surely a word must name a thing
_TELLING = 6  # A word later than this says nothing of the style.
_PERSONS = {"him": "him", "his": "him", "he": "him", "her": "her", "she": "her"}
_ACQUISITIVE = ("obtain", "offer", "request", "tell", "deceive", "challenge", "compete")
_A_PLACE = frozenset({"place", "room", "town", "land", "here", "dungeon", "floor", "area", "hall"})
_HAGGLING = ("frighten", "threaten", "deceive", "win_over", "flatter", "offer")
_TRICKS = ("hurt", "hinder", "distract", "lure", "frighten", "deceive")
_STYLED = {"play": "plays", "learn": "senses"}
_CLAIM = re.compile(r"\b(?:i|we|my|our|me|us|lie|bluff|convince|claim|pretend|gaslight|trick)\b")


@dataclass(frozen=True, slots=True)
class Said:
    """All that a reply says of one idea."""

    words: Words  # with those in quotation marks spelt out
    told: str
    typed: str  # the same stretch as it was typed, even if it cannot be told
    span: Words = ()  # what the model takes to be spoken or written


def with_idea(step: Step, aim: Aim, said: Said, scene: Scene) -> Step:
    """An aim that lacks what it needs, such as a name for a naming, is only play."""
    if aim == "play":  # Its purpose may be in a clause of its own.
        aim = aim_of_purpose(" ".join(said.words)) or aim
    if aim == "play" and style_of("senses", said.words[:1]) in ("taste", "smell", "listen"):
        aim = "learn"
    elif aim == "deceive" and step.verb == "wear":
        aim = "hide"
    elif aim == "play" and step.verb == "wear" and step.target:
        aim = "protect"
    elif aim in _HAGGLING and first_fitting("questions", " ".join(said.words)) == "discount":
        aim = "request"
    full = _filled(step, aim, said, scene)
    return full if _has_what_it_needs(full, said, scene) else _filled(step, "play", said, scene)


def _has_what_it_needs(step: Step, said: Said, scene: Scene) -> bool:
    idea, thing = step.idea, scene.thing(step.target)
    assert idea is not None
    ours = thing is not None and scene.world.bearer(thing).side == "party" and not idea.whom
    return {
        "make": bool(idea.wording or idea.style),
        "mark": bool(idea.wording or (thing and style_of("aims", said.words[:1]) == "mark")),
        "name": bool(idea.wording) or style_of("aims", said.words) == "name",
        "obtain": bool(idea.wanted or (thing and not ours) or idea.whom),
        "recruit": thing is None or thing.is_creature,
        "get_past": not ours,
        "win_over": bool(thing or idea.whom) or not style_of("plays", said.words),
    }.get(idea.aim, True)


def _filled(step: Step, aim: Aim, said: Said, scene: Scene) -> Step:
    named = list(_things_named(said.words[bool(said.told) :], scene))  # "pet" is no fox
    idea = Idea(aim, wording=_wording(step, aim, said, scene), told=said.told)
    step, named = _without_coinage(_without_mimed(step, said.words, scene), idea, named, scene)
    if aim == "name" and not step.target and _A_PLACE.isdisjoint(said.words):
        likely = (*named, *scene.recent, *scene.world.party()[1:])
        step = replace(step, target=next((thing.id for thing in likely), None))
    target, other = scene.thing(step.target), scene.thing(step.other)
    whom = _whom(step, aim, named, said.words, scene)
    hearer = whom or next((t for t in (target, other) if t and t.is_creature), target)
    wanted = _wanted(aim, named, hearer, scene)
    means = (t for t in named if t not in (target, wanted, whom) and _is_a_means(t, aim, scene))
    if (other is None or other is wanted) and step.other_sought is None and aim != "ask":
        step = replace(step, other=next((thing.id for thing in means), None))
    if not listed("money").isdisjoint(said.words) and aim in (*_ACQUISITIVE, "play"):
        step = replace(step, amount=step.amount or find_amount(said.words) or 1)
    idea = replace(
        idea,
        whom=whom.id if whom else None,
        wanted=wanted.id if wanted else None,
        style=_style(idea, said),
        keywords=_keywords(aim, said.words, hearer and scene.world.bearer(hearer), scene),
    )
    if aim in ("ask", "offer", "signal"):
        idea = _with_subject(idea, said.words, hearer, scene)
    if aim == "signal" and target and not scene.world.sees(target):
        step, idea = replace(step, target=None), replace(idea, about=idea.about or target.kind.id)
    return replace(_suit_topic(step, idea, target, said.words, scene), idea=idea)


def _things_named(words: Words, scene: Scene) -> Iterator[Thing]:
    """One of each kind, in the order in which they come."""
    found = set()
    for word in words:
        things = scene.at_hand if scene.weight(word) >= _NAMES else []
        thing = max(things, key=lambda thing: scene.calls(word, thing), default=None)
        if thing and thing.kind.id not in found and word not in listed("body"):
            found.add(thing.kind.id)
            yield thing


def _wording(step: Step, aim: Aim, said: Said, scene: Scene) -> str:
    told = said.told
    if aim == "name":
        bearer = frozenset(word for word in said.words if scene.weight(word) >= 0.4)
        return wording.name_in(told or said.typed, said.span, bearer)
    if aim == "mark":
        return wording.mark_in(told, said.span)
    if aim in ("hide", "tell", "deceive"):
        return wording.role_in(told)
    if aim == "make":
        return wording.product_in(told)
    return ""


def _without_coinage(
    step: Step, idea: Idea, named: list[Thing], scene: Scene
) -> tuple[Step, list[Thing]]:
    """What is about to be made, drawn or played is not a thing to be looked for."""
    coined = set(content_words(words_of(idea.wording)))
    if step.sought is not None and coined.issuperset(step.sought.split()):
        step = replace(step, sought=None)
    if step.other_sought is not None and (
        idea.aim in SPEECH[:4] or coined.issuperset(step.other_sought.split())
    ):
        step = replace(step, other_sought=None)
    if idea.aim == "name" and step.sought is not None and named:  # "name the fox Biscuit"
        step = replace(step, target=named[0].id, sought=None)
    if idea.aim not in ("make", "mark", "name"):
        return step, named
    head = content_words(words_of(idea.wording))[-1:] if idea.aim == "make" else coined
    known = (*scene.at_hand, *scene.remembered)
    alike = [t for t in known if any(scene.calls(word, t) >= _NAMES for word in head)]
    named = [thing for thing in named if thing not in alike]
    if step.target in [thing.id for thing in alike] and (named or idea.aim == "make"):
        step = replace(step, target=named[0].id if named else None)
    if step.other == step.target or step.other in [thing.id for thing in alike]:
        step = replace(step, other=None)
    return step, named


def _without_mimed(step: Step, words: Words, scene: Scene) -> Step:
    """A posh voice or a finger gun need not be at hand, though "the key" must."""

    def kept(noun: str | None) -> str | None:
        nouns = (noun or "").split()
        if not nouns or any(scene.weight(word) >= _NAMES for word in nouns):
            return None
        at = next((at for at, word in enumerate(words) if singular(word) == nouns[0]), 0)
        this_place = nouns[-1] in map(singular, words_of(scene.world.place.name))
        if this_place or words[0] in ("do", "become") or words[at - 1] in ("my", "our"):
            return None  # "do the robot", "take off my socks"
        known = max(scene.names.kinds_called(nouns[-1]).values(), default=0) == 1 and not nouns[1:]
        definite = "the" in words[max(0, at - 2) : at]
        return noun if known or (definite and is_a_thing(nouns[-1])) else None

    unprinted = step.sought == ""
    sought = step.sought if step.verb == "talk" or unprinted else kept(step.sought)
    return replace(step, sought=sought, other_sought=kept(step.other_sought))


def _whom(step: Step, aim: Aim, named: list[Thing], words: Words, scene: Scene) -> Thing | None:
    """Somebody whom it names or calls "him", if the step itself is about no such person."""
    own = (scene.thing(name) for name in (step.target, step.other))
    victims = _things_named(tuple(step.reason.split()), scene) if aim in _TRICKS else ()
    if victim := next((t for t in victims if t.is_creature and t.side != "party"), None):
        return victim  # "cut the chain so that it drops on the bouncer"
    if aim in (*SPEECH, "make", "name") or any(
        t and t.is_creature for t in own if t is not scene.world.lead
    ):
        return None
    pronoun = next((_PERSONS[word] for word in words if word in _PERSONS), None)
    meant = Discourse(scene).find((pronoun,), "attack").things[:1] if pronoun else ()
    meant = () if any(thing.is_creature for thing in named) else meant
    creatures = [t for t in (*named, *meant) if t.is_creature and t is not scene.world.lead]
    peaceful = not any(t.is_creature and t.side == "foe" for t in scene.at_hand)
    friends = creatures if aim == "win_over" or (peaceful and aim == "hinder") else []
    return next(iter((*(t for t in creatures if t.side != "party"), *friends)), None)


def _wanted(aim: Aim, named: list[Thing], hearer: Thing | None, scene: Scene) -> Thing | None:
    world = scene.world
    goods = (t for t in named if t.kind.role == "item" and not fetching.is_carried(world, t))
    theirs = (t for t in goods if aim == "obtain" or world.bearer(t) is hearer)
    return next(theirs, None) if aim in _ACQUISITIVE else None


def _is_a_means(thing: Thing, aim: Aim, scene: Scene) -> bool:
    if thing.is_creature:
        return scene.is_ally(thing)
    ours = fetching.is_carried(scene.world, thing)
    return ours or (aim not in SPEECH and thing.holder is None and not thing.leads_to)


def _style(idea: Idea, said: Said) -> str:
    text = " ".join(said.words)
    if idea.aim in _STYLED:
        return style_of(_STYLED[idea.aim], said.words[:_TELLING])
    if idea.aim == "make":
        return style_of("products", words_of(idea.wording)[::-1]) or "hole" * ("dig" in said.words)
    if idea.aim == "tell":
        return "lie" if _CLAIM.search(text) else ""
    if idea.aim in ("ask", "request"):
        return first_fitting("questions", text.partition(" ")[2])
    return ""


def _keywords(aim: Aim, words: Words, who: Thing | None, scene: Scene) -> tuple[str, ...]:
    """Of the words that the author gave to whoever it may be aimed at, those that were used."""
    world = scene.world
    things = [who] if who else [thing for thing in scene.at_hand if thing.holder is None]
    voices = (voice_of(world, thing) for thing in things)
    phrases = [word for voice in voices for subject in voice.subjects for word in subject.words]
    if who and (aim not in SPEECH or aim in ("challenge", "offer")):
        phrases += (word for reaction in reactions.of(world, who) for word in reaction.words)
    said = [forms(word) for word in words if not (who and scene.calls(word, who) == 1)]
    return tuple(sorted({phrase for phrase in phrases if _occurs(words_of(phrase), said)}))


def _occurs(phrase: Words, said: list[frozenset[str]]) -> bool:
    starts = range(len(said) - len(phrase) + 1) if phrase else ()
    return any(all(word in said[at + n] for n, word in enumerate(phrase)) for at in starts)


def _with_subject(idea: Idea, words: Words, hearer: Thing | None, scene: Scene) -> Idea:
    """The kind or the place that is spoken of, whether or not it is here."""
    rest = tuple(w for w in words[1:] if not (hearer and scene.calls(w, hearer) >= _NAMES))
    here = {thing.kind.id for thing in scene.world.here}
    called = (scene.names.kinds_called(noun).items() for noun in content_words(rest))
    kinds = [kind for pairs in called for kind, weight in pairs if weight >= _NAMES]
    opinions = voice_of(scene.world, hearer).opinions if hearer else {}
    about = max(kinds, key=lambda kind: (kind in opinions, kind in here), default=None)
    place = best_named(scene.places, rest, 0.4) if idea.aim == "ask" else None
    if place and not (about and (about in opinions or idea.style != "where")):
        return replace(idea, place=place)
    return replace(idea, about=about)


def _suit_topic(step: Step, idea: Idea, hearer: Thing | None, words: Words, scene: Scene) -> Step:
    """A topic answers a question, a piece of news or a request, and not every use of its words."""
    topic = hearer.kind.topics.get(step.topic or "") if hearer and step.verb == "talk" else None
    if hearer is None or topic is None:
        return step
    if not goals.is_open(scene.world, hearer, step.topic):
        return replace(step, topic=None)
    said = [forms(word) for word in words]
    touched = sum(_occurs(words_of(word), said) for word in topic.words)
    urgent = bool(topic.effects) and step.topic not in hearer.asked
    fits = {
        "ask": urgent or (touched >= len(idea.keywords) and idea.style != "where"),
        "greet": True,
        "tell": bool(topic.needs.flags),
        "request": bool(topic.effects) and not idea.wanted,
        "offer": bool(topic.effects) and not idea.wanted,
    }
    return step if fits.get(idea.aim) else replace(step, topic=None)
