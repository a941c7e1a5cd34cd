"""Noun phrases: which things "the bony guy", "skeleton B", "it" or "all the mushrooms" mean."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from toader_service.details.table import head_of
from toader_service.engine.content.kinds import DETAIL
from toader_service.engine.sorts import is_a
from toader_service.engine.state import Thing
from toader_service.english.inflection import singular
from toader_service.language.data import Words, listed, pattern
from toader_service.language.grounding.marks import marked_with
from toader_service.language.grounding.names import content_words, is_a_thing
from toader_service.language.grounding.ranking import rank, suits
from toader_service.language.scene import FITS, HERO, Scene
from toader_service.language.text.dictionary import is_adverb, number
from toader_service.language.text.tidy import words_of

_MOST = 6
# How well a word must fit a real thing for no detail to be meant: always, and usually.
_SURELY, _LOOSELY = 0.9, 0.5


@dataclass(frozen=True, slots=True)
class Mention:
    things: tuple[Thing, ...] = ()  # that it may mean, likeliest first
    sort: str | None = None  # what it means in a standing order, or with `every`
    every: bool = False
    amount: int | None = None
    absent: bool = False  # it names something that is not here
    named: bool = False  # by a noun, not by a pronoun or a guess
    loose: bool = False  # by a description, so that the post should say what was understood
    plural: bool = False
    noun: str = ""  # for what is absent, if it is fit to print

    @property
    def thing(self) -> Thing | None:
        return self.things[0] if self.things else None

    @property
    def is_empty(self) -> bool:
        return not (self.things or self.sort or self.absent or self.named)


@dataclass(slots=True)
class Discourse:
    """What the reply has talked about so far, for its pronouns. The latest comes last."""

    scene: Scene
    mentions: list[Mention] = field(default_factory=list)
    speeches: tuple[str, ...] = ()  # what the reply has in quotation marks

    @property
    def speech(self) -> str:
        return " ".join(self.speeches)

    def note(self, mention: Mention) -> None:
        if (mention.things or mention.sort) and mention.thing is not self.scene.world.lead:
            self.mentions = [*self.mentions[-3:], mention]

    def note_named(self, remark: Words) -> None:
        self.note(self.find(tuple(word for word in remark if self.scene.weight(word) > 0.7)[-1:]))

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
            if part := self._part(self._owners(words[0], verb), words[1:], own, verb):
                return part
            is_part = singular(words[-1]) in listed("body")
            if own.thing and not (is_part and (own.loose or own.thing.holder is None)):
                return own
            return self._pronoun(words[0], verb) if is_part else own
        if "of" in words[1:-1]:  # "the legs of the heron"
            at = words.index("of", 1)
            whole = self._named(words[at + 1 :], "")
            if not whole.loose and (part := self._part(whole.things, words[:at], Mention(), verb)):
                return part
        if pattern("oneself").fullmatch(" ".join(words)):
            world = self.scene.world  # an ally leads while the hero is down
            return Mention((world.hero if words[0] == HERO else world.lead,))
        words = ({"he": "him", "she": "her"}.get(words[0], words[0]), *words[1:])
        if pronoun := pattern("pronoun").fullmatch(" ".join(words)):
            found = self._pronoun(pronoun[1], verb)
            several = not {"all", "both"}.isdisjoint(words)
            if (
                several
                and not found.named
                and verb in listed("hostile_verbs")
                and not self.mentions
            ):
                return Mention(sort="foe", every=True)
            return replace(found, every=True) if several and found.sort else found
        return self._named(words, verb)

    def on(self, owner: Mention, words: Words, own: Mention, verb: str) -> Mention:
        """ "A feather from the heron". `own` is what the words would mean alone."""
        is_open = own.is_empty or own.absent or own.loose or _is_detail(own)
        return (is_open and self._part(owner.things, words, own, verb)) or own

    def _possessed(self, owner: Mention, words: Words, verb: str) -> Mention:
        """Either something that the owner holds, or a part of the owner."""
        own = self._named(words, verb)
        if owner.thing is None:
            return own if own.things and not owner.absent else owner
        if part := self._part(owner.things, words, own, verb):
            return part
        own = Mention(absent=True, noun=printable(words[-1])) if _is_detail(own) else own
        held = tuple(thing for thing in own.things if thing.holder == owner.thing.id)
        if held:
            return replace(own, things=held)
        noun = singular(words[-1])
        if (
            own.absent
            and verb in listed("needing_targets") - listed("looking", "tugging")
            and is_a_thing(noun)
        ):
            return own  # to "eat the grocer's cake" is not to eat the grocer
        goods = own.things and not own.loose and noun not in listed("body")
        return own if goods else owner

    def _owners(self, pronoun: str, verb: str) -> tuple[Thing, ...]:
        """Whose "his", "her", "its" or "their" may be."""
        scene = self.scene
        named = (mention.thing for mention in self.mentions[::-1] if mention.thing)
        likely = self._pronoun(pronoun, verb).things if verb in listed("hostile_verbs") else ()
        near = sorted(scene.at_hand, key=lambda t: (t.side != "foe", t.side == "party"))
        things = (
            scene.world.bearer(t) if _is_on(t) else t
            for t in (*named, *likely, *scene.recent, *near)
        )
        if pronoun in ("his", "her"):
            return tuple(t for t in things if t.is_creature and _may_mean(pronoun, t, ""))
        return tuple(things)

    def _part(
        self, owners: Sequence[Thing], words: Words, own: Mention, verb: str
    ) -> Mention | None:
        """A detail of the first owner that has one, unless it has a real thing of that name."""
        scene, nouns = self.scene, content_words(words)
        real = [t for t in own.things if nouns and scene.calls(nouns[-1], t) >= _SURELY]
        for owner in owners:
            if any(scene.world.bearer(t) is owner and t is not owner for t in real):
                return None
            if found := scene.details.find(nouns, owner):
                return self._mention_of(found.thing, verb)
        return None

    def _detail(self, words: Words, nouns: Words, rivals: list[Thing], verb: str) -> Mention | None:
        """A real thing that is called so comes first, though a nickname may yield."""
        scene = self.scene
        if verb not in listed("shopping_verbs"):  # "take a mug" is not about the cocoa for sale
            rivals = [
                t
                for t in rivals
                if t.slot != "stock" or content_words(words_of(t.kind.name))[-1:] == nouns[-1:]
            ]
        fit = max((scene.calls(nouns[-1], thing) for thing in rivals), default=0) if nouns else 1
        if fit >= _SURELY or verb == "craft":
            return None
        found = scene.details.find(nouns, anyones=words[0] == "the" and verb in listed("looking"))
        if found is None or (verb == "move" and found.noun_class in ("air", "sky")):
            return None
        is_fixed, is_any = found.thing.kind.role != "item", words[0] in ("a", "an", "some")
        if is_fixed and nouns[-1] in listed("surroundings") and verb not in listed("poking_verbs"):
            return None  # "drop it on the floor"
        if words[0] in ("my", "your", "our") and not _is_ours(scene, found.thing):
            return None
        prevails = is_any if found.is_ordinary else verb in listed("looking")
        prevails |= found.noun_class == "water"  # a pond is no well
        return self._mention_of(found.thing, verb) if fit < _LOOSELY or prevails else None

    def _mention_of(self, detail: Thing, verb: str) -> Mention:
        """To hit or talk to a part of a creature is to hit or talk to the creature."""
        bearer = self.scene.world.bearer(detail)
        personal = verb in listed("creature_verbs", "hostile_verbs") and verb != "steal"
        personal |= verb in listed("tugging") and detail.kind.role != "item"
        if personal and bearer.is_creature and _is_on(detail):
            return Mention((bearer,), bearer.kind.id, named=True)
        return Mention((detail,), head_of(detail.kind.name), named=True)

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
        recent = [t for t in self.scene.recent if suits(t, verb, person)]
        if recent and word != "them" and _may_mean(word, recent[0], verb):
            return Mention((recent[0],), recent[0].kind.id, loose=True)
        if word == "her":
            things = [thing for thing in things if thing.kind.pronoun == "she"]
        elif person or (verb in listed("hostile_verbs") and verb in listed("creature_verbs")):
            things = [t for t in things if t.is_creature and t.kind.pronoun != "she"]
            hostile = verb in listed("hostile_verbs")
            things.sort(key=lambda t: ((t.side == "foe") != hostile, -t.kind.size * hostile))
            if hostile:
                things.sort(key=lambda t: not self.scene.is_in_focus(t))
        else:
            return Mention()
        return Mention(tuple(things[:_MOST]), loose=True)

    def _named(self, words: Words, verb: str) -> Mention:
        scene = self.scene
        nouns = tuple(word for word in content_words(words) if number(word) is None)
        amount = next((n for word in words if word != "one" and (n := number(word))), None)
        every = not listed("every").isdisjoint(words)
        plural = words[-1] not in nouns and words[-1].endswith("s")
        sort = scene.names.sort(nouns)
        every = every or sort == "junk"
        if _is_everything(words):
            return Mention(sort="anything", every=True, amount=amount, plural=True)
        things, score = rank(scene, words, nouns, verb)
        if (
            score < _SURELY
            and words[0] not in ("a", "an", "some")
            and (marked := marked_with(scene, nouns))
        ):
            return Mention(tuple(filter(None, marked[:1])), loose=True)
        is_class = sort not in scene.world.campaign.kinds
        has_members = sort is not None and is_class and bool(self._members(sort))
        if not (has_members or every) and (detail := self._detail(words, nouns, things, verb)):
            return detail
        if score < 0.9 and nouns and nouns[-1] in listed("surroundings"):
            return Mention(amount=amount)
        if (
            sort
            and is_class
            and score < 0.9
            and verb != "open"
            and (members := self._members(sort))
        ):
            spared = verb in listed("hostile_verbs") and sort != "ally"
            things, score = [t for t in members if not (spared and t.side == "party")], FITS
        if not things and "monster" in nouns:
            things = [t for t in scene.at_hand if t.is_creature and scene.is_in_focus(t)]
        if not things and not sort:
            things = self._guess(words, nouns, verb)
            score = float("other" in words and bool(self.mentions))
        if things:
            # "Stairs" in an order means any stairs down, whichever stairs are in view.
            if not sort or not (sort in (*words, *nouns) or is_a(scene.world, things[0], sort)):
                kind = things[0].kind
                sort = kind.name.lower() if kind.is_coined else kind.id
            counted = things[0].kind.grammar == "count"
            every = every or (plural and len(things) > 1 and amount is None and counted)
            found = tuple(self._single_out(things, words)[:_MOST])
            return Mention(
                found, sort, every, amount, False, score > 0, score < 0.9, plural or every
            )
        solid = [noun for noun in nouns if noun not in listed("vague") and noun[0] != "_"]
        if not solid or solid[-1] in listed("surroundings") or solid[-1] in listed("body"):
            return Mention(amount=amount)
        sort, noun = sort or self._sort_elsewhere(solid), " ".join(filter(printable, solid[-2:]))
        return Mention((), sort, every, amount, absent=True, plural=plural, noun=noun)

    def _members(self, sort: str) -> list[Thing]:
        return [thing for thing in self.scene.at_hand if is_a(self.scene.world, thing, sort)]

    def _guess(self, words: Words, nouns: Words, verb: str) -> list[Thing]:
        """For "the other one" and "that guy"."""
        telling = [noun for noun in nouns if noun not in listed("vague", "people")]
        if not telling:
            if "other" in words and self.mentions and self.mentions[-1].sort:
                return self._members(self.mentions[-1].sort)
            pointed = not listed("pointing").isdisjoint(words)
            people = not listed("people").isdisjoint(nouns) or "one" in words
            return list(self._pronoun("him", verb).things) if pointed and people else []
        return []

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


def _is_on(thing: Thing) -> bool:
    """Whether it is a detail that is still on its owner."""
    return thing.slot == DETAIL and thing.holder is not None


def _is_detail(mention: Mention) -> bool:
    return mention.thing is not None and mention.thing.slot == DETAIL


def _is_ours(scene: Scene, thing: Thing) -> bool:
    return scene.world.bearer(thing).side == "party"


def _may_mean(pronoun: str, thing: Thing, verb: str) -> bool:
    """Whether it could mean what the last post's command was about."""
    if thing.is_creature and verb in listed("hostile_verbs") and thing.side != "foe":
        return False
    return pronoun not in ("him", "his", "her") or (thing.kind.pronoun == "she") == (
        pronoun == "her"
    )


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
