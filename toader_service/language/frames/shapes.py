"""The common shapes of a command: which noun is the target, and which the tool or receiver."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import cast, get_args

from toader_service.engine.plan import Manner, Step
from toader_service.english.inflection import singular
from toader_service.language.data import Words, listed
from toader_service.language.grounding.directions import find_amount, find_direction
from toader_service.language.grounding.mentions import Discourse, Mention, printable
from toader_service.language.grounding.names import is_a_thing
from toader_service.language.syntax.lexicon import UNPRINTED
from toader_service.language.syntax.mood import Request
from toader_service.language.syntax.parts import Parts
from toader_service.language.text.dictionary import frequency

_TOPICS = ("long", "short", "recruit", "haggle", "escape", "release", "out")
NOTHING = Mention()

_AS_IF = {"to": "talk", "at": "attack"}  # the verb that the noun after each would suit
_TOOLS = ("with", "using", "via")


@dataclass(frozen=True, slots=True)
class Deed:
    """A step, with the mentions that are still to become its ids or sorts."""

    step: Step
    target: Mention = NOTHING
    other: Mention = NOTHING
    actor: Mention | None = None  # who is asked to do it
    wishful: bool = False
    but: tuple[Mention, ...] = ()

    @property
    def absent(self) -> bool:
        return self.target.absent or self.other.absent

    @property
    def is_real(self) -> bool:
        return not self.absent and not self.wishful


Frame = Callable[[Request, Parts, Discourse], Deed]


def bare_step(request: Request) -> Step:
    sense = request.sense
    clean = all(printable(word) for word in sense.word.split())
    word = sense.word if clean and sense.word != sense.verb else ""
    if sense.verb == "improvise":
        manner = cast(Manner, sense.variant) if sense.variant in get_args(Manner) else "flourish"
        return Step("improvise", word=word or UNPRINTED, manner=manner)
    topic = sense.variant if sense.variant in _TOPICS and sense.verb != "move" else None
    return Step(sense.verb, word=word or None, topic=sense.topic or topic)


def plain(request: Request, parts: Parts, talk: Discourse) -> Deed:
    """The object is the target, or else the first thing after a preposition."""
    verb = request.sense.verb
    target = talk.find(parts.direct, verb)
    if parts.direct and (whose := parts.after("from", "off", "on")):
        target = talk.on(talk.find(whose), parts.direct, target, verb)
    tails = [(head, talk.find(words, "" if target.things else verb)) for head, words in parts.tails]
    if not target.things and not target.every:
        tools = _TOOLS if parts.direct or verb in listed("tool_verbs") else ()
        partnered = not parts.direct or verb == "improvise"  # "have a race with the fox"
        aimed = [
            found
            for head, found in tails
            if head not in tools or (partnered and found.thing and found.thing.is_creature)
        ]
        seen = next((found for found in aimed if found.things), None)
        # "Make faces at the kobold" is done to the kobold, but not "kick the dog in the chest".
        missing = target.absent and (verb in listed("needing_targets") or _is_solid(target, talk))
        a_part = verb in listed("looking") and parts.after("on")  # "the hinges on the chest"
        if seen and (a_part or not missing):
            target = seen
        elif not parts.direct and parts.tails and _is_aimed_at(*parts.tails[0]):
            target = aimed[0] if aimed else target
    others = (
        found
        for head, found in tails
        if found is not target
        and (found.things or (_is_solid(found, talk) and (head in _TOOLS or verb == "use")))
        and found.thing not in (target.thing or False, talk.scene.world.lead)
    )
    return Deed(bare_step(request), target, next(others, Mention()))


def _is_solid(mention: Mention, talk: Discourse) -> bool:
    """Whether it is a thing that is absent, and no figure of speech such as "all your might"."""
    head = mention.noun.rpartition(" ")[2]
    return mention.absent and (is_a_thing(head) or talk.scene.names.knows(head))


def by_the_rules(request: Request, parts: Parts, talk: Discourse) -> Deed:
    """For a rule system's own verbs. The system decides what to make of whatever is left out."""
    deed = plain(request, parts, talk)
    direction = find_direction(parts.words)
    step = replace(
        deed.step,
        direction=None if direction in ("onward", "out") else direction,
        amount=find_amount(parts.words),
    )
    missing = deed.absent and names_a_particular_thing(parts.direct or parts.words[1:])
    return Deed(step, deed.target if missing or deed.target.things else NOTHING, deed.other)


def _is_aimed_at(preposition: str, words: Words) -> bool:
    return preposition in listed("aiming") or names_a_particular_thing(words)


def transfer(request: Request, parts: Parts, talk: Discourse) -> Deed:
    """Giving, selling and throwing, which can name the receiver first: "toss the fox a bone"."""
    verb, direct = request.sense.verb, parts.direct
    for at in range(1, len(direct)):
        # The last word of "throw rat A" is a label.
        starts = at + 1 < len(direct) and (
            direct[at] in listed("determiners") or direct[at].isdigit()
        )
        starts = starts or direct[at - 1] in ("him", "them")
        if starts and direct[at - 1] not in ("of", "all", "both"):
            receiver = talk.find(direct[:at], "talk")
            if receiver.thing and receiver.thing.kind.role != "item":
                return Deed(bare_step(request), talk.find(direct[at:], verb), receiver)
    target = talk.find(direct, verb)
    found = [(head, talk.find(words, _AS_IF.get(head, ""))) for head, words in parts.tails]
    others = (o for head, o in found if o.things or (o.absent and head in listed("receiving")))
    other = next((o for o in others if o.thing is not talk.scene.world.lead), Mention())
    to_someone = target.thing is not None and target.thing.kind.role != "item"
    if request.sense.variant == "whom" and to_someone and not parts.after("to"):
        target, other = other, target  # "pelt it with bones", "feed the kobold"
    if (
        verb in ("buy", "sell", "give")
        and direct
        and other.thing
        and other.thing.kind.role == "item"
    ):
        other = Mention()  # what is wanted in return
    if verb in ("buy", "sell") and not direct and other.things:
        return Deed(bare_step(request), other) if verb == "buy" else Deed(Step(verb), other=other)
    return Deed(bare_step(request), target, other)


def improvised(request: Request, parts: Parts, talk: Discourse) -> Deed:
    """Only a plainly missing object is refused: songs and backflips need not be in view."""
    deed = plain(request, parts, talk)
    step, target = deed.step, deed.target
    if target.absent and not names_a_particular_thing(parts.direct or parts.words[1:]):
        target = Mention()
    if request.rest[:2] == ("to", "be"):
        target = Mention()  # to "pretend to be a book" needs no book
    if target.thing is talk.scene.world.lead and "yourself" not in parts.direct:
        target = Mention()
    if not target.things and not target.absent and not (target.every and parts.but):
        other = deed.other if deed.other.things else NOTHING
        return Deed(replace(step, word=with_object(step.word or "", parts)), other=other)
    if target.things and parts.tails and not talk.find(parts.direct).things:
        heads = (head for head, words in parts.tails if talk.find(words).thing is target.thing)
        if (head := next(heads, "")) and not _ends_in_preposition(request.sense.word):
            step = replace(step, word=f"{step.word} {head}")
    return replace(deed, step=step, target=target)


def _ends_in_preposition(phrase: str) -> bool:
    return phrase.rpartition(" ")[2] in listed("prepositions")


def with_object(verb: str, parts: Parts) -> str:
    """ "Do the macarena" is told whole, so long as it is short and every word is a real one."""
    words = tuple({"my": "your", "our": "your"}.get(word, word) for word in parts.words)
    whole = " ".join((verb, *words))
    sound = all(printable(word) and frequency(word) for word in words)
    ends_well = bool(words) and words[-1] not in listed("function_words", "vague")
    return whole if sound and ends_well and len(words) <= 3 and len(whole) <= 32 else verb


def names_a_particular_thing(words: Words) -> bool:
    nouns = (singular(word) for word in (*words[1:2], *words[-1:]))
    return words[:1] in (("the",), ("that",)) and any(map(is_a_thing, nouns))
