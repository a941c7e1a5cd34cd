"""Noun phrases: which things "the bony guy", "skeleton B", "it" or "all the mushrooms" mean."""

from dataclasses import dataclass, field, replace

from toader_service.engine.sorts import is_a
from toader_service.engine.state import Thing
from toader_service.english.inflection import singular
from toader_service.language.data import Words, listed, pattern
from toader_service.language.grounding.names import content_words
from toader_service.language.grounding.ranking import rank, suits
from toader_service.language.scene import FITS, HERO, Scene
from toader_service.language.text.dictionary import is_adverb, number

_MOST = 6


@dataclass(frozen=True, slots=True)
class Mention:
    things: tuple[Thing, ...] = ()  # that it may mean, likeliest first
    sort: str | None = None  # what it means in a standing order, or with `every`
    every: bool = False
    amount: int | None = None
    absent: bool = False  # it names something that is not here
    named: bool = False  # by a noun, not by a pronoun or a guess
    loose: bool = False  # by a description, so that the post should say what was understood

    @property
    def thing(self) -> Thing | None:
        return self.things[0] if self.things else None


@dataclass(slots=True)
class Discourse:
    """What the reply has talked about so far, for its pronouns. The latest comes last."""

    scene: Scene
    mentions: list[Mention] = field(default_factory=list)
    speech: str = ""

    def note(self, mention: Mention) -> None:
        if (mention.things or mention.sort) and mention.thing is not self.scene.world.lead:
            self.mentions = [*self.mentions[-3:], mention]

    def find(self, words: Words, verb: str = "") -> Mention:
        words = tuple(word for word in words if not is_adverb(word) or self.scene.weight(word))
        words = _first_phrase(words)
        if not words:
            return Mention()
        if "'s" in words[1:-1]:
            at = words.index("'s", 1)
            return self._possessed(self.find(words[:at]), words[at + 1 :], verb)
        if words[0] in ("his", "her", "its", "their") and len(words) > 1:
            own = self._named(words[1:], verb)
            is_part = singular(words[-1]) in listed("body")
            if own.thing and not (is_part and (own.loose or own.thing.holder is None)):
                return own
            return self._pronoun(words[0], verb) if is_part else own
        if pattern("oneself").fullmatch(" ".join(words)):
            world = self.scene.world  # an ally leads while the hero is down
            return Mention((world.hero if words[0] == HERO else world.lead,))
        if pronoun := pattern("pronoun").fullmatch(" ".join(words)):
            found = self._pronoun(pronoun[1], verb)
            return replace(found, every=True) if "all" in words and found.sort else found
        return self._named(words, verb)

    def _possessed(self, owner: Mention, words: Words, verb: str) -> Mention:
        """Either something that the owner holds, or a part of the owner."""
        own = self._named(words, verb)
        if owner.thing is None:
            return own if own.things and not owner.absent else owner
        held = tuple(thing for thing in own.things if thing.holder == owner.thing.id)
        if held:
            return replace(own, things=held)
        goods = own.things and not own.loose and singular(words[-1]) not in listed("body")
        return own if goods else owner

    def _pronoun(self, word: str, verb: str) -> Mention:
        person = word in ("him", "his", "her")
        fitting = [m for m in self.mentions[::-1] if not m.thing or suits(m.thing, verb, person)]
        if fitting:
            # The one before is offered too, in case the verb can't be done to the latest.
            earlier = fitting[1].things[:1] if fitting[1:] and fitting[0].things else ()
            return replace(fitting[0], things=fitting[0].things + earlier, named=False)
        if verb == "heal" and self.scene.world.lead is not self.scene.world.hero:
            return Mention((self.scene.world.hero,))
        things = [t for t in self.scene.at_hand if suits(t, verb, person) and t.side != "party"]
        if word == "her":
            things = [thing for thing in things if thing.kind.pronoun == "she"]
        elif person or (verb in listed("hostile_verbs") and verb in listed("creature_verbs")):
            things = [t for t in things if t.is_creature and t.kind.pronoun != "she"]
            hostile = verb in listed("hostile_verbs")
            things.sort(key=lambda t: ((t.side == "foe") != hostile, -t.kind.size * hostile))
        else:
            return Mention()
        return Mention(tuple(things[:_MOST]), loose=True)

    def _named(self, words: Words, verb: str) -> Mention:
        scene = self.scene
        nouns = tuple(word for word in content_words(words) if number(word) is None)
        amount = next((n for word in words if word != "one" and (n := number(word))), None)
        every = not listed("every").isdisjoint(words)
        sort = scene.names.sort(nouns)
        every = every or sort == "junk"
        if _is_everything(words):
            return Mention(sort="anything", every=True, amount=amount)
        things, score = rank(scene, words, nouns, verb)
        if score < 0.9 and nouns and nouns[-1] in listed("surroundings"):
            return Mention(amount=amount)
        is_class = sort not in scene.world.campaign.kinds
        if (
            sort
            and is_class
            and score < 0.9
            and verb != "open"
            and (members := self._members(sort))
        ):
            spared = verb in listed("hostile_verbs") and sort != "ally"
            things, score = [t for t in members if not (spared and t.side == "party")], FITS
        if not things and not sort:
            things = self._guess(words, nouns, verb)
        if things:
            # "Stairs" in an order means any stairs down, whichever stairs are in view.
            if not sort or not (sort in (*words, *nouns) or is_a(scene.world, things[0], sort)):
                sort = things[0].kind.id
            plural = len(things) > 1 and words[-1] not in nouns and words[-1].endswith("s")
            every = every or (plural and amount is None and things[0].kind.grammar == "count")
            things = self._single_out(things, words)
            return Mention(
                tuple(things[:_MOST]), sort, every, amount, False, score > 0, score < 0.9
            )
        solid = [noun for noun in nouns if noun not in listed("vague") and noun[0] != "_"]
        if not solid or solid[-1] in listed("surroundings") or solid[-1] in listed("body"):
            return Mention(amount=amount)
        return Mention((), sort or self._sort_elsewhere(solid), every, amount, absent=True)

    def _members(self, sort: str) -> list[Thing]:
        return [thing for thing in self.scene.at_hand if is_a(self.scene.world, thing, sort)]

    def _guess(self, words: Words, nouns: Words, verb: str) -> list[Thing]:
        """For "the other one", "that guy", and descriptions that only the model can place."""
        scene = self.scene
        telling = [noun for noun in nouns if noun not in listed("vague", "people")]
        if not telling:
            if "other" in words and self.mentions and self.mentions[-1].sort:
                return self._members(self.mentions[-1].sort)
            pointed = not listed("pointing").isdisjoint(words)
            people = not listed("people").isdisjoint(nouns) or "one" in words
            return list(self._pronoun("him", verb).things) if pointed and people else []
        # A word that we know, for a thing that isn't here, is not a loose description.
        head = telling[-1]
        known = scene.names.knows(head) or head in listed("surroundings", "body")
        pointed = words[0] in listed("pointing", "titles")
        if scene.meaning is None or known or not verb or not pointed:
            return []
        suited = [thing for thing in scene.at_hand if suits(thing, verb, False)]
        # A creature is often given a fanciful name, and there are few to choose from.
        fanciful = verb in listed("creature_verbs") and (
            len(telling) > 1 or words[0] in listed("titles")
        )
        if fanciful or verb not in listed("gentle_verbs"):  # a guess must never harm the party
            suited = [thing for thing in suited if scene.world.bearer(thing).side != "party"]
        return scene.meaning.described(" ".join(words), suited, fanciful)

    def _single_out(self, things: list[Thing], words: Words) -> list[Thing]:
        """Applies "B", "the other", "the second", "the farthest", "the biggest" and "your"."""
        if len(things) == 1:
            return things
        if labelled := [t for t in things if len(words) > 1 and t.label.lower() == words[-1]]:
            return labelled
        if "other" in words:
            last = self.mentions[-1].thing if self.mentions else things[0]
            return [thing for thing in things if thing is not last]
        if "second" in words:
            return things[1:2]
        if not listed("farthest").isdisjoint(words):
            return things[::-1]
        if "biggest" in words or "smallest" in words:
            return sorted(things, key=lambda thing: thing.kind.size, reverse="biggest" in words)
        if words[0] in ("your", "my", "our"):
            world = self.scene.world
            return sorted(things, key=lambda thing: world.bearer(thing).side != "party")
        return things

    def _sort_elsewhere(self, nouns: list[str]) -> str:
        """A kind that is not here, or failing that the noun itself, in case one ever turns up."""
        scores = self.scene.names.scores(tuple(nouns))
        best = max(scores, key=lambda kind: scores[kind], default="")
        return best if scores.get(best, 0) >= 0.7 else printable(nouns[-1]) or "thing"


def printable(word: str) -> str:
    """The word, if it is fit to be kept and shown."""
    return word if word.isalpha() and len(word) <= 16 and word not in listed("swearing") else ""


def _first_phrase(words: Words) -> Words:
    """A second article begins another phrase: "the skeleton his shoes"."""
    for at in range(2, len(words) - 1):
        before = words[at - 1]
        if words[at] in listed("articles") and before not in listed("function_words"):
            return words[:at]
    return words


def _is_everything(words: Words) -> bool:
    if listed("everything").isdisjoint(words):
        return False
    return all(
        w == "of" or w in listed("everything", "every", "determiners", "vague") for w in words
    )
