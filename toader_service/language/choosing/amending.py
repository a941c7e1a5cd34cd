"""Puts the model's verb and target in place of the rules', where it is surer than they are."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import dropwhile
from operator import itemgetter

from toader_service.engine.scripts import reactions
from toader_service.engine.sorts import CLASSES
from toader_service.engine.state import Thing
from toader_service.english.inflection import singular
from toader_service.language.choosing.case import Case
from toader_service.language.choosing.guessing import gist, guess_deed, is_elsewhere, means
from toader_service.language.data import listed, table
from toader_service.language.frames.draft import Asked
from toader_service.language.frames.shapes import Deed
from toader_service.language.grounding.ranking import suits
from toader_service.language.model.clues import VERBS
from toader_service.language.model.opinion import Opinion
from toader_service.language.scene import Scene
from toader_service.language.syntax.lexicon import Sense
from toader_service.language.syntax.mood import Request

# How many times likelier than the rules' answer the model's must be.
_VERB, _TARGET, _NOT_HERE = 1.5, 3.0, 8.0
_NOTHING = 0.35  # the share of the odds on no target that count, if the verb needs one
# The least odds on a verb that would start a fight, or would excuse a blow at the party.
_TO_ATTACK, _TO_EXCUSE = 0.4, 0.7
_SECOND_BEST = 0.15  # the least odds on a verb that stands in for an unsafe one
_RULED_OUT = 0.02
_SUSPECT = 0.3  # with these odds on griefing, a reply is judged as it was said
_HARMS = ("attack", "cast", "grapple", "break", "light", "eat")


def is_plain(asked: Asked, scene: Scene) -> bool:
    """A listed verb with nothing after it but names and small words: "throw it at the rat"."""
    request, deed = asked.request, asked.deed
    if request.sense.own or request.sense.taught:
        return all(_is_known(word, scene) for word in request.rest)
    verb, *rest = request.said.replace("pick up", "take").split() or [""]
    if request.leads & {"late", "verbless", "hearsay"} or verb != deed.step.verb:
        return False
    if rest and rest[0] in listed("prepositions") - {"at", "to"}:
        return False  # "break out the sword"
    found = (deed.target.named and not deed.target.loose) or deed.target.sort in CLASSES
    return all(_is_known(word, scene) for word in rest) and (
        found if rest else verb not in _aimed()
    )


def is_sound(asked: Asked) -> bool:
    """A listed verb, and a named thing that suits it or else nothing left unexplained."""
    request, deed = asked.request, asked.deed
    verb, thing = deed.step.verb, deed.target.thing
    if request.sense.variant == "guessed" or request.sense.word in listed("weak_verbs") - {verb}:
        return False
    if thing and not deed.ally:
        return suits(thing, verb, False) and (verb != "move" or thing.kind.role != "item")
    aim = deed.ally or deed.target.every or deed.step.direction or deed.step.place
    return verb != "improvise" and bool(
        aim or not request.rest or deed.step.topic or asked.terms.lasting
    )


def amend(case: Case, opinion: Opinion) -> Case:
    """Only the first request is in question. Any before the one that was meant are dropped."""
    first, scene = case.first, case.scene
    if first is None or _is_settled(first, scene) or opinion.kinds["grief"] > _SUSPECT:
        return case
    # The model is asked about the whole reply, and may take a verb or a noun from another request.
    sound = case.has_several and is_sound(first)
    if sound and (case.standing or opinion.verbs[gist(first.deed, scene)[0]] > _RULED_OUT):
        return case
    for verb, thing in _guesses(opinion, first.deed, scene):
        if means(first.deed, verb, thing, scene):
            return case
        for at, later in enumerate(case.asked):
            if later.deed.is_real and means(later.deed, verb, thing, scene):
                return case if sound and later.in_sequence else replace(case, asked=case.asked[at:])
        if sound and any(
            verb == later.deed.step.verb for later in case.asked if later is not first
        ):
            return case
        if deed := guess_deed(first.request, verb, thing, case):
            return _with_deed(case, first.request, deed)
    return case


def implied(case: Case, opinion: Opinion, least: float = 0) -> Asked | None:
    """The request in a reply that has no imperative: "that potion is coming with us"."""
    for verb, thing in _guesses(opinion, None, case.scene):
        said = f"{verb} the {thing.kind.name.lower()}" if thing else verb
        request = Request(Sense(verb), (), frozenset({"late"}), said=said)
        if opinion.verbs[verb] >= least and (deed := guess_deed(request, verb, thing, case)):
            return Asked(request, deed, case.draft.loose_terms, 0, False)
    return None


def _aimed() -> frozenset[str]:
    return listed("object_verbs", "needing_objects", "creature_verbs")


def _is_known(word: str, scene: Scene) -> bool:
    small = word in listed("determiners", "prepositions", "pronouns") or word in ("first", "last")
    return small or scene.weight(word) > 0.9 or singular(word) in CLASSES


def _is_settled(asked: Asked, scene: Scene) -> bool:
    """What the campaign or its rules have their own words for is never read another way."""
    sense, deed = asked.request.sense, asked.deed
    step, thing = deed.step, deed.target.thing
    if sense.own or sense.taught or deed.wishful or step.verb not in VERBS:
        return True
    if (step.verb == "talk" and step.topic) or (asked.request.negated and not asked.request.rest):
        return True
    if sense.word in table("grammar")["without_object"] and not asked.request.rest:
        return True
    if asked.terms.when and not asked.request.rest and sense.variant != "guessed":
        return True  # its trigger supplies the target: "if you see a kobold, wave"
    if step.place or step.offset or thing not in (None, scene.world.lead, *scene.at_hand):
        return True  # the model knows only what is at hand
    answers = reactions.of(scene.world, thing) if thing else ()
    return is_plain(asked, scene) or any(sense.word in reaction.words for reaction in answers)


def _guesses(
    opinion: Opinion, literal: Deed | None, scene: Scene
) -> Iterator[tuple[str, Thing | None]]:
    """The likeliest verbs that are safe to guess, each with its likeliest target."""
    said, found = gist(literal, scene) if literal else ("", None)
    odds = {verb: share * (_VERB if verb == said else 1) for verb, share in opinion.verbs.items()}
    best, second = sorted(odds, key=odds.__getitem__, reverse=True)[:2]
    verbs = [best, second] if odds[second] >= _SECOND_BEST else [best]
    if literal and literal.step.verb == "cast" and literal.step.topic:
        verbs = [said]
    elsewhere = literal is not None and is_elsewhere(literal.target, scene)
    for verb in verbs:
        nothing = _NOT_HERE if elsewhere else _NOTHING if verb in _aimed() else 1
        merits = [(one, share * (1 if one else nothing)) for one, share in opinion.targets]
        kept = (found, _TARGET * opinion.odds_on(found) if found else 0)
        thing, _ = max(kept, *merits, key=itemgetter(1))
        thing = None if verb in listed("aimless_verbs") and thing is not found else thing
        if (verb, thing) == (said, found) or _is_safe(verb, thing, (said, found), opinion, scene):
            yield verb, thing


def _is_safe(
    verb: str,
    thing: Thing | None,
    literal: tuple[str, Thing | None],
    opinion: Opinion,
    scene: Scene,
) -> bool:
    """A guess never harms the party or shoplifts, and starts a fight only when it is likely."""
    if _harms_party(verb, thing, scene):
        return False
    ware = thing is not None and thing is not literal[1] and thing.slot == "stock"
    if ware and scene.world.verb(verb).has("from_pack"):
        return False
    if _harms_party(*literal, scene):
        return opinion.verbs[verb] >= _TO_EXCUSE
    starts_fight = verb == "attack" != literal[0] and (thing is None or thing.is_creature)
    return not starts_fight or opinion.verbs[verb] >= _TO_ATTACK


def _harms_party(verb: str, thing: Thing | None, scene: Scene) -> bool:
    ours = thing is not None and scene.world.bearer(thing).side == "party"
    return ours and verb in (_HARMS if thing and thing.is_creature else ("break",))


def _with_deed(case: Case, request: Request, deed: Deed) -> Case:
    amended = case.amended(request, deed)
    onwards = list(dropwhile(lambda one: one.deed is not deed, amended.draft.commands))
    if not onwards or not case.asked:
        return amended
    rest = (one for one in onwards[1:] if one in amended.asked)
    return replace(amended, asked=(onwards[0], *rest))
