"""Makes a whole deed of a verb and a target that the model chose."""

from dataclasses import replace

from toader_service.engine.plan import Step
from toader_service.engine.state import Thing
from toader_service.language.choosing.case import Case
from toader_service.language.data import listed
from toader_service.language.frames.deeds import make_deed
from toader_service.language.frames.shapes import NOTHING, Deed
from toader_service.language.grounding.directions import find_direction
from toader_service.language.grounding.mentions import Discourse, Mention
from toader_service.language.grounding.names import concrete_nouns
from toader_service.language.scene import Scene
from toader_service.language.syntax.lexicon import UNPRINTED, Sense
from toader_service.language.syntax.mood import Request

_NAMES = 0.7


def gist(deed: Deed, scene: Scene) -> tuple[str, Thing | None]:
    """The verb and the target, as the model would give them."""
    if deed.ally:
        return "order", deed.ally.thing
    thing = deed.target.thing or scene.world.state.things.get(deed.step.target or "")
    return deed.step.verb, None if thing is scene.world.lead else thing


def means(deed: Deed, verb: str, thing: Thing | None, scene: Scene) -> bool:
    its_verb, its_thing = gist(deed, scene)
    return its_verb == verb and (its_thing and its_thing.kind) is (thing and thing.kind)


def is_elsewhere(target: Mention, scene: Scene) -> bool:
    """Whether it is a real sort of thing that is not here, and so no nickname for one that is."""
    sort = target.sort
    return not target.things and bool(sort and (scene.can_meet(sort) or sort in concrete_nouns()))


def guess_deed(request: Request, verb: str, thing: Thing | None, case: Case) -> Deed | None:
    """Its target is marked loose, so that the post says how the reply was read."""
    talk = Discourse(case.scene, speech=case.draft.talk.speech)
    if verb == "order":
        deed = _for_ally(thing, case, talk)
    else:
        # The clause's own words serve if they can, since they hold its tool, amount or direction.
        request = _with_verb(request, verb)
        deed = make_deed(request, talk)
        unknown = deed.target.absent and not is_elsewhere(deed.target, case.scene)
        if unknown or not means(deed, verb, thing, case.scene) or not (thing or request.rest):
            step = _bare(deed.step, request, aimed=thing is not None)
            deed = _at(step, thing, case, talk) if thing else _at_nothing(step, case, talk)
    return deed and replace(deed, target=replace(deed.target, loose=True))


def _with_verb(request: Request, verb: str) -> Request:
    """Only an improvised deed is told in the player's words, since the rest were not literal."""
    sense = request.sense
    if verb != sense.verb:
        word = sense.word.partition(" ")[0] if sense.word != UNPRINTED else ""
        sense = Sense(verb, word=word if verb == "improvise" else "")
    return replace(request, sense=sense, ally=None)


def _bare(step: Step, request: Request, aimed: bool) -> Step:
    verb, word = request.sense.verb, request.sense.word
    if verb != "improvise":
        return (
            replace(step, target=None) if step.verb == verb and not step.direction else Step(verb)
        )
    if not word or word == UNPRINTED or (aimed and word in listed("weak_verbs", "general_verbs")):
        word = UNPRINTED if aimed else verb  # "give it a funeral" can't be told as "you give it"
    return Step(verb, word=word, manner=step.manner or "flourish")


def _at(step: Step, thing: Thing, case: Case, talk: Discourse) -> Deed:
    beings = (one for one in _named(case, talk) if one.things[0].is_creature)
    others = (one for one in beings if one.things[0].kind is not thing.kind)
    receiver = next(others, NOTHING) if step.verb in ("give", "sell", "throw") else NOTHING
    said = case.first.deed.target if case.first else NOTHING
    if said.thing and said.thing.kind is thing.kind:
        return Deed(step, said, receiver)  # with its "every" or its "second"
    alike = tuple(one for one in case.scene.at_hand if one.kind is thing.kind)
    return Deed(step, Mention(alike, thing.kind.id), receiver)


def _at_nothing(step: Step, case: Case, talk: Discourse) -> Deed:
    if step.verb == "move":
        way = find_direction(case.words)
        return make_deed(Request(Sense("move"), (way,) if way else ()), talk)
    if case.first and is_elsewhere(case.first.deed.target, case.scene):
        return Deed(step, case.first.deed.target)
    needs_one = step.verb in listed("object_verbs") - listed("objectless_verbs")
    return Deed(step, Mention(absent=needs_one))


def _for_ally(ally: Thing | None, case: Case, talk: Discourse) -> Deed | None:
    """The model knows only who is told. What they are to do must be plain from the words."""
    if ally is None or not case.scene.is_ally(ally):
        return None
    first, told = case.first, Mention((ally,))
    if first and first.deed.target.thing is not ally and first.deed.step.verb != "improvise":
        return replace(first.deed, ally=told)
    armed = not listed("artillery").isdisjoint(case.words)
    for one in _named(case, talk):
        if one.things[0].side == "foe" or (armed and one.things[0].side == "neutral"):
            return Deed(Step("attack"), one, ally=told)
    return Deed(Step("improvise", word="improvise", manner="flourish"), ally=told)


def _named(case: Case, talk: Discourse) -> list[Mention]:
    found = (talk.find((word,)) for word in case.words if talk.scene.weight(word) >= _NAMES)
    return [mention for mention in found if mention.things]
