"""The candidates that the model finds in a clause, built by the same frames as the rules' own."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from operator import itemgetter

from toader_service.engine.plan import Step
from toader_service.english.inflection import base_form
from toader_service.language.data import Words, listed
from toader_service.language.frames.shapes import NOTHING, Deed, bare_step
from toader_service.language.frames.traits import loose_trait
from toader_service.language.grounding.mentions import Mention, printable
from toader_service.language.grounding.names import content_words
from toader_service.language.model.opinion import Opinion
from toader_service.language.proposing.by_rules import as_worded, ask
from toader_service.language.proposing.candidate import Asked, Candidate, Kind, Source
from toader_service.language.proposing.context import Context, Setting
from toader_service.language.scene import Scene
from toader_service.language.syntax.lexicon import UNPRINTED, Sense
from toader_service.language.syntax.mood import Request
from toader_service.language.text.dictionary import could_be_verb

# Less likely answers than these are not worth scoring.
_LEAST_ODDS = 0.05
_LEAST_LIKENESS = 0.45
_MOST_VERBS = 3
_ACTING: tuple[Kind, ...] = ("command", "order", "ban", "repeal")
_BEFORE_SECOND = {"give": "to", "sell": "to", "throw": "at", "put": "in", "take": "from"}


def propose(
    setting: Setting, context: Context, opinion: Opinion, literal: Asked | None
) -> Iterator[Candidate]:
    """`literal` is what the rules found, if anything."""
    if opinion.kinds["question"] >= _LEAST_ODDS:
        yield Candidate("question")
    if opinion.kinds["trait"] >= _LEAST_ODDS and (
        trait := loose_trait(setting.whole.words, context.talk)
    ):
        yield Candidate("trait", "verb", rule=trait)
    kinds = [kind for kind in _ACTING if opinion.kinds[kind] >= _LEAST_ODDS]
    if not kinds and opinion.kinds["grief"] < 0.5:
        return
    as_said = [as_worded(literal, "grammar")] if literal else []
    for candidate in (*as_said, *_deeds(setting, context, opinion, literal)):
        yield candidate
        yield from (replace(candidate, kind=kind) for kind in kinds if kind != candidate.kind)


def _deeds(
    setting: Setting, context: Context, opinion: Opinion, literal: Asked | None
) -> Iterator[Candidate]:
    scene = context.talk.scene
    said = literal.request if literal else Request(Sense("improvise"), ())
    likeliest = sorted(opinion.verbs.items(), key=itemgetter(1), reverse=True)[:_MOST_VERBS]
    senses: list[tuple[Sense, Source, float]] = [
        *((_sense(v, opinion, said, scene), "verb", 0) for v, p in likeliest if p >= _LEAST_ODDS),
        *((one, "example", like) for one, like in opinion.alike if like >= _LEAST_LIKENESS),
    ]
    strange = _strange_nouns(opinion.span("target"), context)
    for sense, source, likeness in senses:
        if sense.verb == "order":
            yield from _for_another(said, setting, context, opinion)
            continue
        rests = [said.rest] if literal else []
        rests.append(_spanned_rest(opinion, sense.verb))
        found = [
            as_worded(ask(_reworded(said, sense, rest), setting, context), source)
            for rest in dict.fromkeys(rests)
        ]
        if source == "verb" and found[-1].asked:
            found += _pointed_at(found[-1].asked, opinion, context)
        for candidate in found:
            if literal and candidate.asked and _loses_a_detail(candidate.asked, literal, scene):
                continue
            target = candidate.asked.deed.target if candidate.asked else NOTHING
            accounted = target.absent or target.every
            yield replace(candidate, likeness=likeness, passes_over=() if accounted else strange)


def _loses_a_detail(asked: Asked, literal: Asked, scene: Scene) -> bool:
    """The model is shown no details, so it would take the noun for a thing, or for nothing."""
    detail, meant = literal.deed.target.thing, asked.deed.target.thing
    if detail is None or not detail.kind.is_detail:
        return False
    if meant is None:
        return asked.verb in listed("needing_targets", "hostile_verbs", "looking", "aimless_verbs")
    is_personal = asked.verb in ("talk", "attack") and meant is scene.world.bearer(detail)
    return not (is_personal or meant is detail or asked.deed.other.thing is detail)


def _reworded(request: Request, sense: Sense, rest: Words) -> Request:
    said = request.said or " ".join((sense.word or sense.verb, *rest))
    return replace(request, sense=sense, rest=rest, actor=None, said=said)


def _strange_nouns(target: Words, context: Context) -> Words:
    """Those that name nothing here. In "the pointy metal thing", they only describe."""
    described = not listed("vague", "people").isdisjoint(content_words(target)[-1:])
    return () if described else tuple(context.talk.find(target).noun.split())


def _sense(verb: str, opinion: Opinion, said: Request, scene: Scene) -> Sense:
    """Only an improvised deed is told in the player's words, since the rest were not literal."""
    if verb == said.sense.verb and said.sense.word:
        return said.sense
    if verb not in ("improvise", "order"):
        return Sense(verb)
    first, *rest = opinion.span("deed") or ("",)
    bases = (base_form(first, ending, scene.lexicon) for ending in ("ing", "s"))
    first = first if first in scene.lexicon else next(filter(None, bases), first)
    tellable = printable(first) and (first in scene.lexicon or could_be_verb(first))
    if not tellable or first in listed("weak_verbs", "general_verbs"):
        return Sense(verb, word=UNPRINTED)  # "give it a funeral" can't be told as "you give it"
    particles = [word for word in rest[:1] if word in listed("prepositions")]
    return Sense(verb, "guessed", " ".join((first, *particles)))


def _spanned_rest(opinion: Opinion, verb: str) -> Words:
    """What would follow the verb in a plain command: only the target and the second thing."""
    before = {
        span: word
        for (word, outside), (_, span) in pairwise(opinion.spans)
        if not outside and span and word in listed("prepositions")
    }
    rest = (*filter(None, [before.get("target")]), *opinion.span("target"))
    if second := opinion.span("second"):
        rest += (before.get("second") or _BEFORE_SECOND.get(verb, "with"), *second)
    if verb == "talk" and (speech := opinion.stretch("speech")):
        rest += speech if speech[0] in ("about", "that") else ("about", *speech)
    return (*rest, "except", *but) if (but := opinion.span("but")) else rest


def _pointed_at(asked: Asked, opinion: Opinion, context: Context) -> Iterator[Candidate]:
    """The same verb, done to each thing that the model thinks may be meant, or to nothing."""
    deed, request, scene = asked.deed, asked.request, context.talk.scene
    words = [word for word, _ in opinion.spans]
    # A pronoun after a command means something that the reply has named.
    refers = context.commands and not listed("pronouns").isdisjoint(words)
    known = {one.kind.id for mention in context.talk.mentions for one in mention.things}
    for thing, odds in opinion.targets if not deed.target.every else ():
        if odds < _LEAST_ODDS or (thing is None and deed.target.absent):
            continue
        alike = tuple(one for one in scene.at_hand if thing and one.kind is thing.kind)
        named = thing is not None and any(scene.calls(word, thing) >= 0.5 for word in words)
        if thing and refers and not named and thing.kind.id not in known:
            continue
        target = Mention(alike, thing.kind.id, named=named, loose=True) if thing else NOTHING
        others = (one for one in (deed.other, deed.target) if one.named and one.thing not in alike)
        other = next(others, NOTHING) if request.sense.verb in listed("handing") else deed.other
        meant = Deed(bare_step(request), target, NOTHING if other.thing in alike else other)
        yield as_worded(replace(asked, deed=replace(meant, actor=deed.actor)), "pointer")


def _for_another(
    said: Request, setting: Setting, context: Context, opinion: Opinion
) -> Iterator[Candidate]:
    """The model knows who is asked to act. What they are to do is left to the lexicon."""
    scene = context.talk.scene
    pointed, _ = max(opinion.targets, key=itemgetter(1))
    who = context.talk.find(opinion.span("actor"), "talk").thing or pointed
    named = who and any(scene.calls(word, who) > 0.5 for word in setting.whole.words)
    implied = who is context.hearer.thing or (scene.is_ally(who) and not context.commands)
    own = setting.whole.words[0] in ("i", "we")
    if who is None or not who.is_creature or own or not (named or implied):
        return
    first, *more = opinion.span("deed") or ("",)
    first = first if first in scene.lexicon else base_form(first, "s", scene.lexicon) or first
    rest = _spanned_rest(opinion, "")
    sense, rest = scene.lexicon.match((first, *more, *rest)) or (Sense("order"), rest)
    if sense.verb == "order":
        sense = replace(_sense("order", opinion, said, scene), verb="improvise")
    asked = ask(replace(said, sense=sense, rest=rest, actor=who), setting, context)
    if asked.deed.target.thing is who:
        asked = replace(asked, deed=Deed(Step(sense.verb, word=sense.word), actor=asked.deed.actor))
    yield as_worded(asked, "verb")
