"""A question with its subject looked up, and the means of wording its answer."""

import re
from collections.abc import Iterator, Sequence

from toader_service.engine.actors import knowledge
from toader_service.engine.actors.hearsay import known_prose
from toader_service.engine.dice import Stream
from toader_service.engine.questions import Question
from toader_service.engine.scripts import goals
from toader_service.engine.space.landmarks import landmarks_of
from toader_service.engine.state import Thing
from toader_service.english.grammar import article, listing, mid_sentence
from toader_service.narration.blocks.sheets import condition_name
from toader_service.narration.phrases.wording import place_name
from toader_service.narration.story import canon
from toader_service.narration.story.teller import Teller
from toader_service.narration.template import Value, fill

_SECOND_STOP = re.compile(r"(?:(?<=[.!?…])|(?<=[.!?][)”\"]))[.?](?=”?$)")  # after a whole sentence
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\bMr\.)(?<!\bMrs\.)\s+(?=[A-Z“\"])")


class Asked:
    def __init__(self, teller: Teller, question: Question, alone: bool) -> None:
        self.teller, self.world, self.question = teller, teller.world, question
        self.alone = alone  # there is one player, and so no draw
        self.thing = self.world.state.things.get(question.thing)
        state = self.world.state
        self._stream = Stream(state.seed, "answers", state.turn, question.asks, question.thing)

    def say(self, key: str, **roles: Value) -> str:
        """A line from the pool `answer.KEY`. The subject is `target`, or `subject` in words."""
        line = self.fill(self._stream.pick(self.teller.book.facts(f"answer.{key}")), **roles)
        return _SECOND_STOP.sub("", line)

    def fill(self, template: str, **roles: Value) -> str:
        given = {"actor": self.world.hero, "target": self.thing, "subject": self.subject, **roles}
        return fill(template, self.teller.voice, given)

    def wording(self, key: str) -> str:
        """A phrase that is no sentence, from `lines/facts`, where it is written as one."""
        return self.teller.book.plainest(key).removesuffix(".").lower()

    @property
    def subject(self) -> str:
        world, question = self.world, self.question
        if self.thing:
            return self.teller.voice.the(self.thing)
        if question.place:
            return place_name(world, question.place)
        if question.landmark:
            return mid_sentence(landmarks_of(world.campaign, world.place)[question.landmark].name)
        if question.spell:
            return world.campaign.spells[question.spell].name
        if question.condition:
            return f"“{condition_name(world, question.condition)}”"
        if question.sort:
            return self.wording(f"question.class.{question.sort}")
        if question.noun:
            return article(question.noun)
        return question.stat or self._with_article(question.mention)

    def description(self, thing: Thing) -> str:
        return canon.description(self.teller, thing)

    def sentences_with(self, phrase: str) -> Iterator[tuple[str, Thing | None]]:
        """Those of the known prose, and what each describes or who said it."""
        any_case = re.IGNORECASE if phrase.islower() else re.NOFLAG
        named = re.compile(rf"\b{re.escape(phrase)}(?:e?s)?\b", any_case)
        for text, thing in known_prose(self.world):
            if named.search(text):
                parts = sentences(self.fill(text, target=thing))
                for at, part in enumerate(parts):
                    if named.search(part):
                        # The next one often goes on about it.
                        more = [p for p in parts[at + 1 : at + 2] if not named.search(p)]
                        yield " ".join((part, *more[: _goes_on(more)])), thing

    def who_might_know(self, name: str = "") -> str:
        """Somebody known who has it for a topic, or else the nearest who can speak."""
        world, words = self.world, {*name.lower().split()} - {"the", "of"}
        met = (*knowledge.in_view(world), *knowledge.remembered(world, only_here=True))
        speakers = [t for t in met if "speaks" in t.props and t.side == "neutral" and not t.dead]
        speakers = [who for who in speakers if who is not self.thing]
        for who in speakers:
            for key, topic in who.kind.topics.items():
                fits = words & {*topic.name.lower().split(), *topic.words}
                if fits and key not in who.asked and goals.are_met(world, topic.needs, who):
                    return self.say("ask_about", other=who, word=topic.name)
        return self.say("ask_around", other=speakers[0]) if speakers and not self.thing else ""

    def _with_article(self, phrase: str) -> str:
        """As the prose has it: "the fine", but "Destiny"."""
        prose = " ".join(text for text, _ in known_prose(self.world))
        counted = re.search(rf"\b(?:[Tt]he|[Aa]n?) {re.escape(phrase)}\b", prose)
        needs_one = counted or (phrase[:1].islower() and not phrase[-1:].isdigit())
        return f"the {phrase}" if needs_one else phrase


def sentences(text: str) -> list[str]:
    return _SENTENCE_END.split(" ".join(text.split()))


def offered(replies: Sequence[str]) -> str:
    return listing([f"“{reply}”" for reply in replies], "or")


def _goes_on(following: Sequence[str]) -> bool:
    return any(re.match(r"(?:It|Its|He|She|They|Under its|That)\b", each) for each in following)
