"""Restates a question in the game's words, and answers it. Neither changes the world."""

from collections.abc import Iterator
from contextlib import contextmanager

from toader_service.engine.questions import Question
from toader_service.engine.world import World
from toader_service.narration.answers import party, story, surroundings, things
from toader_service.narration.answers.asked import Asked
from toader_service.narration.occasion import Answer
from toader_service.narration.phrases.wording import say_steps
from toader_service.narration.story.teller import Teller

_ANSWERS = surroundings.ANSWERS | party.ANSWERS | story.ANSWERS


def restate(world: World, question: Question) -> str:
    with _asking(world, question, alone=False) as asked:
        return _restated(asked)


def answer(world: World, question: Question, alone: bool = False) -> Answer:
    """`world` is the one in which it was asked. With `alone`, there is no crowd to speak of."""
    with _asking(world, question, alone) as asked:
        return Answer(_restated(asked), " ".join(filter(None, _sentences(asked))))


@contextmanager
def _asking(world: World, question: Question, alone: bool) -> Iterator[Asked]:
    """The narrator's notes are set aside meanwhile, since a teller writes in them."""
    told, world.state.told = world.state.told, {}
    try:
        yield Asked(Teller(world, world.hero), question, alone)
    finally:
        world.state.told = told


def _restated(asked: Asked) -> str:
    question, thing, book = asked.question, asked.thing, asked.teller.book
    variants = ["/person"] * bool(thing and "speaks" in thing.props) + ["/thing"] * bool(thing)
    keys = (f"question.{question.asks}{variant}" for variant in (*variants, ""))
    template = book.plainest(next(filter(book.facts, keys)))
    deed = say_steps(asked.world, [story.deed_of(asked)]) if question.verb else ""
    return asked.fill(template, word=deed)


def _sentences(asked: Asked) -> Iterator[str]:
    asks, thing = asked.question.asks, asked.thing
    if thing is None or asks not in things.ANSWERS:
        return _ANSWERS[asks](asked)
    if asks in things.NEED_SIGHT and not asked.world.sees(thing):
        return iter((asked.say("out_of_sight"), asked.description(thing)))
    return things.ANSWERS[asks](asked, thing)
