"""Which clauses are questions for the game master, by the wordings in `words/questions.toml`."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from toader_service.engine.actions import intent
from toader_service.engine.questions import MOST_ANSWERED, Asks, Question
from toader_service.english.inflection import singular
from toader_service.language.data import Words, compile_pattern, pattern, table
from toader_service.language.grounding.mentions import Discourse
from toader_service.language.grounding.names import content_words, is_a_thing
from toader_service.language.questions.subjects import find_subject, in_prose
from toader_service.language.scene import Scene
from toader_service.language.syntax.mood import find_request
from toader_service.language.text.clauses import Clause

_LONGEST = 16  # words
_LONGEST_NAME = 3
_UNSAID = ("is", "how much", "what is the")
_POINTING = ("the", "this", "that", "those", "these", "our")


def find_questions(clauses: Sequence[Clause], scene: Scene) -> tuple[Question, ...]:
    """`clauses` are those of a reply that ask for no deed."""
    talk, found = Discourse(scene), []
    for clause in clauses:
        text = _trimmed(clause)
        if _phrase("interrogative").match(text):
            question = _worded(text, talk) or _loosely_worded(text, clause, talk)
        else:  # "chest still locked?", "price of the torch?"
            in_full = (f"{start} {text}" for start in _UNSAID if clause.question and text)
            question = next(filter(None, (_worded(each, talk) for each in in_full)), None)
            is_a_name = question and question.asks == "about"
            question = None if is_a_name else question
        if question:
            found.append(question)
        else:
            talk.note_named(clause.words)
    return tuple(dict.fromkeys(found))[:MOST_ANSWERED]


def only_asks(clause: Clause, talk: Discourse) -> bool:
    """Whether it is a question however much it resembles a command, as "where are we?" does.

    "Can we open the chest?" may be a polite command, and reading a sign takes a walk.
    """
    text, world = _trimmed(clause), talk.scene.world
    if not _phrase("interrogative").match(text):
        return False
    question = _worded(text, Discourse(talk.scene, list(talk.mentions)))
    if question and question.asks == "writing":
        return world.bearer(world.state.things[question.thing]).side == "party"
    return question is not None and question.asks != "possible"


def _trimmed(clause: Clause) -> str:
    """Without its fillers, and put directly if it is put indirectly."""
    if len(clause.words) > _LONGEST:
        return ""
    text = " ".join(_phrase("padding").sub("", clause.text).split())
    while found := _phrase("opening").match(text) or (
        text != "now what" and pattern("filler").match(text)
    ):
        text = text[found.end() :].lstrip()
    return _phrase("indirect").sub(r"\2 \1", _closing().sub("", text))


def _worded(text: str, talk: Discourse) -> Question | None:
    for asks, wording in _rows():
        if not (found := wording.fullmatch(text)):
            continue
        part = next(filter(None, found.groups()), "")
        if not part:
            return Question(asks)
        if _is_off_limits(part):
            continue
        find = _deed if asks in ("how", "possible") else find_subject
        if question := find(asks, tuple(part.split()), talk):
            return question
    return None


def _deed(asks: Asks, words: Words, talk: Discourse) -> Question | None:
    """Only the game's own verb and a known target are kept of it."""
    world, request = talk.scene.world, find_request(Clause(words), talk.scene)
    if request is None or request.sense.verb not in world.verbs.keys() - {"improvise"}:
        return None
    target = talk.find(request.rest, request.sense.verb)
    if target.thing is None:
        return None if content_words(request.rest) else Question(asks, verb=request.sense.verb)
    thing = world.state.things.get(target.thing.id)
    if thing is None or thing.kind.is_young or thing is world.hero:
        return None
    return Question(asks, thing.id, verb=request.sense.verb)


def _loosely_worded(text: str, clause: Clause, talk: Discourse) -> Question | None:
    """Any other question that names a thing or a part of the story gets what is known of that."""
    asks = clause.question or pattern("asks").match(text) or text.startswith("whose ")
    if not asks or _is_off_limits(text) or _phrase("suggesting").match(text):
        return None
    scene = talk.scene
    phrases = list(_noun_phrases(tuple(text.split()), scene))
    for phrase in phrases:
        mention = talk.find(phrase, "look")
        thing = mention.thing
        if thing and thing.kind.is_detail and content_words(phrase[-1:]):
            return find_subject("about", phrase, talk)
        if thing and not mention.loose and scene.calls(phrase[-1], thing) > 0.9:
            unfit = thing.kind.is_young or thing is scene.world.hero
            return None if unfit else Question("about", thing.id)
    for phrase in phrases:
        said = in_prose(phrase, scene) if phrase[0] in _POINTING else ""
        if said and (said[0].isupper() or is_a_thing(singular(phrase[-1]))):
            return Question("about", mention=said)
    return None


def _noun_phrases(words: Words, scene: Scene) -> Iterator[Words]:
    """From the left, the longest first."""
    for at, word in enumerate(words):
        if word in _POINTING or word == "whose":
            ends = range(min(at + 1 + _LONGEST_NAME, len(words)), at + 1, -1)
            yield from (("the", *words[at + 1 : end]) for end in ends)
        elif scene.weight(word) == 1 and (
            word in scene.own_names or words[at - 1] in ("is", "does", "do", "are", "of")
        ):
            yield (word,)


def _is_off_limits(text: str) -> bool:
    return _phrase("outside").search(text) is not None or intent.is_romantic(text)


@cache
def _phrase(name: str) -> re.Pattern[str]:
    return compile_pattern(table("questions")[name])


@cache
def _closing() -> re.Pattern[str]:
    return re.compile(f"(?: (?:{table('questions')['closing']}))+$")


@cache
def _rows() -> list[tuple[Asks, re.Pattern[str]]]:
    words = table("questions")

    def compiled(wording: str) -> re.Pattern[str]:
        wording = re.sub(r"<(\w+)>", lambda name: f"(?:{words['phrases'][name[1]]})", wording)
        return re.compile(re.sub("X|DEED", "(.+?)", wording))

    return [(row["asks"], compiled(each)) for row in words["rows"] for each in row["wordings"]]
