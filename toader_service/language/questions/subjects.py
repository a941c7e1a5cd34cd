"""What a question is about. Only what the party knows of can be a subject."""

import re
from collections.abc import Iterator
from functools import lru_cache

from toader_service.engine.actors.hearsay import known_prose
from toader_service.engine.questions import Asks, Question
from toader_service.engine.scripts import goals
from toader_service.engine.space.landmarks import landmarks_of
from toader_service.english.inflection import singular
from toader_service.language.data import Words, listed, meanings
from toader_service.language.grounding.mentions import Discourse, Mention
from toader_service.language.grounding.names import concrete_nouns, content_words, is_a_thing
from toader_service.language.scene import Scene
from toader_service.language.text.tidy import words_of

_LONGEST = 7  # words
_OF_CLASSES = ("have", "present", "where", "seller")
_OF_CREATURES = ("friendly", "dangerous", "weakness", "noticed", "talks", "alive", "wants", "sells")
_PERSONS = ("he", "she", "him", "her", "they", "them")
_QUANTITIES = ("a", "an", "any", "some", "the", "more", "enough", "nearest")
_DEFINITE = ("the", "this", "that", "these", "those", "our")


def find_subject(asks: Asks, words: Words, talk: Discourse) -> Question | None:
    """The question with its subject. An exact name comes first, and a description last."""
    scene = talk.scene
    if len(words) > _LONGEST or not listed("finite_verbs").isdisjoint(words[1:]):
        return None
    bare = " ".join(singular(word) for word in words if word not in _QUANTITIES)
    sort = meanings("questions", "classes").get(bare)
    if sort and asks in _OF_CLASSES and not (words[0] == "the" and scene.weight(words[-1]) == 1):
        return Question(asks, sort=sort)
    nouns, mention = content_words(words), _mention(asks, words, talk)
    thing, detail = mention.thing, None
    if thing and thing.id not in scene.world.state.things:
        thing, detail = None, thing
    if thing and thing is not scene.world.hero:
        by_name = all(scene.calls(noun, thing) >= 0.5 for noun in nouns) and not mention.loose
        if not nouns or (by_name and not (asks == "where" and _landmark(nouns, scene))):
            talk.note(mention)
            return Question(asks, thing.id)
    if not nouns:
        return None
    if found := next(_named(asks, nouns, scene), None):
        return found
    if detail and asks not in ("have", "where", "seller") and words[0] not in ("a", "an"):
        return Question("about", mention=detail.kind.name, detail=detail.kind.description)
    described = thing and thing is not scene.world.hero and words[0] in _DEFINITE
    head = (thing.kind.is_detail or scene.calls(nouns[-1], thing)) if thing else 0
    if thing and described and (head >= 0.5 or nouns[-1] in listed("people", "vague")):
        talk.note(mention)
        return Question(asks, thing.id)
    if asks not in ("have", "present") and (phrase := in_prose(words, scene)):
        return Question(asks if asks == "where" else "about", mention=phrase)
    if thing and described:
        return Question(asks, thing.id)
    return _unheard_of(asks, words, scene)


def in_prose(words: Words, scene: Scene) -> str:
    """The phrase as known prose has it. Without an article it must be a name or a plain thing."""
    nouns, world = content_words(words), scene.world
    if not nouns or nouns[-1] in listed("vague"):
        return ""
    texts = (*(text for text, _ in known_prose(world)), *(g.text for g in goals.open_goals(world)))
    pointed = words[0] in _DEFINITE or len(nouns) > 1 or is_a_thing(nouns[-1])
    found = [
        (phrase, before.lower().endswith("the "))
        for text in texts
        for before, phrase in _occurrences(nouns, text)
        if pointed or (phrase[0].isupper() and words[-1] == words_of(phrase)[-1])
    ]
    # "The Library" is likelier to be meant than "a library book".
    return max(found, key=lambda pair: pair[1], default=("", False))[0]


def _occurrences(nouns: Words, text: str) -> Iterator[tuple[str, str]]:
    """The text before each, and the phrase itself."""
    spans = _content_of(text)
    for at in range(len(spans) - len(nouns) + 1):
        run = spans[at : at + len(nouns)]
        if run[0][0] == nouns[0] and tuple(noun for noun, _, _ in run) == nouns:
            start, end = run[0][1], run[-1][2]
            if re.fullmatch(r"[\w '’-]+", text[start:end]):
                yield text[:start], text[start:end]


@lru_cache(maxsize=512)
def _content_of(text: str) -> list[tuple[str, int, int]]:
    """Each content word that is outside a template's tokens, with its start and end."""
    words = re.finditer(r"\{[^}]*\}|\[[^]]*\]|([^\W_]+)", text)
    return [(noun, *at.span()) for at in words for noun in _way(at[1] or "")]


def _mention(asks: Asks, words: Words, talk: Discourse) -> Mention:
    if words in (("they",), ("them",)) and not talk.mentions:
        words = ("he",)
    mention = talk.find(words, "look")
    if words[0] in _PERSONS and len(words) == 1 and not (talk.mentions or talk.scene.recent):
        return talk.find(words, "attack")  # whom the scene is about, sooner than a bystander
    if mention.is_empty and not content_words(words) and asks in _OF_CREATURES:
        foes = tuple(thing for thing in talk.scene.at_hand if thing.side == "foe")
        return Mention(foes[:1])
    if asks == "have" and mention.things:
        return talk.find(("our", *content_words(words)), "drop")
    return mention


def _named(asks: Asks, nouns: Words, scene: Scene) -> Iterator[Question]:
    """Places and landmarks, and the game's terms."""
    world = scene.world
    whereabouts: Asks = "where" if asks in ("where", "present") else "about"
    if landmark := _landmark(nouns, scene):
        yield Question(whereabouts, landmark=landmark)
    for place in sorted(scene.known):
        if nouns in scene.places[place]:
            yield Question(whereabouts, place=place)
    if asks not in ("about", "dangerous"):
        return
    for spell in (spell for member in world.party() for spell in member.spells):
        if tuple(noun for noun in nouns if noun != "spell") in scene.spells[spell]:
            yield Question("about", spell=spell)
    for key, condition in world.campaign.conditions.items():
        if nouns in (_way(condition.name), _way(key)):
            yield Question("about", condition=key)
    for label, _ in (cell for row in world.rules.sheet(world, world.hero).rows for cell in row):
        if nouns == content_words(scene.mended(words_of(label))):
            yield Question("about", stat=label)


def _landmark(nouns: Words, scene: Scene) -> str:
    world = scene.world
    for key, one in landmarks_of(world.campaign, world.place).items():
        is_known = one.at or f"found:{key}" in world.state.flags
        if is_known and nouns in map(_way, (one.name, *one.aliases)):
            return key
    return ""


def _unheard_of(asks: Asks, words: Words, scene: Scene) -> Question | None:
    """Whether or not the campaign has one, so that the answer gives nothing away."""
    nouns = content_words(words)
    if not (asks in _OF_CLASSES or (asks == "about" and words[0] == "the")):
        return None
    names = (_way(kind.name) for kind in scene.world.campaign.kinds.values())
    is_a_kind = any(name[-len(nouns) :] == nouns for name in names)
    if is_a_kind or (len(nouns) == 1 and nouns[0] in concrete_nouns()):
        return Question(asks, noun=" ".join(nouns))
    return None


def _way(name: str) -> Words:
    return content_words(words_of(name))
