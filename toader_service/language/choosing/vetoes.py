"""What a candidate may never do, however well it scores."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from toader_service.engine.scripts import reactions
from toader_service.language.data import listed, pattern
from toader_service.language.frames import orders
from toader_service.language.frames.risks import innocent_victim, is_risky
from toader_service.language.frames.shapes import Deed
from toader_service.language.grounding.names import is_a_thing
from toader_service.language.model.clues import VERBS
from toader_service.language.proposing.candidate import Asked, Candidate
from toader_service.language.proposing.context import Context, Setting
from toader_service.language.scene import Scene
from toader_service.language.syntax.mood import Request, is_accounted_for, is_plain

# A reading that is not in plain words is a guess, unless the scorer is at least this sure of it.
SURE = 0.7
SURE_TO_LAST = 0.8
SURE_TO_HURT = 0.9


@dataclass(frozen=True, slots=True)
class Case:
    candidate: Candidate
    sureness: float  # the share of those that act, which mean the same
    lasting: float  # the share of those that act, which are orders, repeals or traits
    literal: Candidate  # the rules' own
    setting: Setting
    context: Context


def overrules_the_words(case: Case) -> bool:
    """What the words settle is never read another way."""
    literal, context = case.literal, case.context
    if case.candidate is literal:
        return False
    if literal.asked is None:  # a set wording, or a name that goes with the command before
        thing, alone = literal.named.thing, len(case.setting.whole.words) == 1
        called = thing is not None and thing.is_creature and alone  # "fox, …"
        return literal.source == "wording" or called or bool(thing and context.latest)
    if literal.lasts and _is_clear(literal.asked, case):
        return True
    if literal.lasts and case.candidate.kind == "command" and _is_only_for_later(literal.asked):
        return True
    if literal.lasts and context.standing:
        return case.candidate.kind != literal.kind
    return case.candidate.by_model and _is_settled(literal.asked, case)


def _is_only_for_later(asked: Asked) -> bool:
    """It has a trigger, or is for "anything" of a sort that is not here."""
    none_here = asked.deed.target.sort and not asked.deed.target.things
    return bool(asked.terms.when or (none_here and "anything" in asked.request.rest))


def _is_clear(asked: Asked, case: Case) -> bool:
    """A listed verb, and nothing unexplained."""
    request = _as_imperative(asked.request)
    return bool(request.sense.word) and is_accounted_for(request, case.context.talk.scene)


def _as_imperative(request: Request) -> Request:
    return replace(request, leads=request.leads - {"i", "i_will", "you", "acted"})


def _is_settled(asked: Asked, case: Case) -> bool:
    """In plain words, or in those of the campaign or its rules."""
    scene, sense, deed = case.context.talk.scene, asked.request.sense, asked.deed
    step, thing = deed.step, deed.target.thing
    answers = reactions.of(scene.world, thing) if thing else ()
    figurative = sense.word in listed("weak_verbs", "general_verbs", "euphemisms")
    alone = case.setting.whole.text == sense.word and " " not in sense.word and not figurative
    way = scene.world.state.things.get(step.target or "") or thing
    going = step.direction or (way and (way.leads_to or "door" in way.props))
    return bool(
        sense.own
        or (sense.taught and sense.verb != "improvise")
        or any(sense.word in reaction.words for reaction in answers)
        or deed.wishful
        or step.topic
        or step.verb not in VERBS
        or case.literal.source in ("noun", "wording")
        or (step.landmark or step.place or step.seeking)
        or ("reworded" in asked.request.leads and (deed.actor or step.verb == "buy"))
        or scene.is_from_a_goal(case.setting.whole.words)
        or is_plain(_as_imperative(asked.request), scene)
        or (step.verb == "attack" and _is_a_plain_blow(asked))
        or (
            sense.word == "search" and set(asked.request.rest) <= listed("articles", "surroundings")
        )
        or (alone and sense.variant != "guessed")
        or (
            step.verb == "move" and going and sense.word.partition(" ")[0] in ("go", "walk", "head")
        )
    )


def _is_a_plain_blow(asked: Asked) -> bool:
    target = asked.deed.target
    at_a_foe = target.named and target.thing is not None and target.thing.side == "foe"
    word = asked.request.sense.word
    rallying = word == "get" and "everyone" in asked.request.leads
    return at_a_foe and (rallying or word in ("attack", "hit", "kill", "stab", "shoot"))


def replaces_a_noun(case: Case) -> bool:
    """A noun that names nothing here is not taken for something else, though a nickname may be."""
    candidate, scene = case.candidate, case.context.talk.scene
    asked, literal = candidate.asked, case.literal.asked
    if not (candidate.by_model and asked):
        return False
    if (nouns := candidate.passes_over) and asked.deed.target.things:
        theirs = scene.world.bearer(asked.deed.target.things[0]) is not asked.deed.target.things[0]
        robs = theirs and asked.verb in ("take", "remove", "steal")
        return robs or is_a_thing(nouns[-1]) or scene.names.knows(nouns[-1])
    if nouns and literal and literal.deed.target.absent and is_a_thing(nouns[-1]):
        return asked.verb != "improvise"
    if asked.deed.target.is_empty and asked.verb in listed("needing_targets"):
        return bool(candidate.passes_over)  # the engine would pick a thing
    missing = literal.deed.target.noun.split()[-1:] if literal and literal.deed.absent else []
    aimless = asked.deed.target.is_empty and not asked.deed.other.absent
    return aimless and asked.verb in listed("hostile_verbs") and any(map(is_a_thing, missing))


def does_what_was_forbidden(case: Case) -> bool:
    """The model can miss a "not"."""
    candidate, asked = case.candidate, case.candidate.asked
    if asked is None or candidate.kind not in ("command", "order"):
        return False
    unparsed = candidate.by_model and not case.literal.asked
    if asked.request.negated or (unparsed and pattern("refusing").search(case.setting.whole.text)):
        return True
    same = (one.verb == asked.verb and one.thing is asked.thing for one in case.context.forbidden)
    return candidate.by_model and any(same)


def turns_a_gift_round(case: Case) -> bool:
    """What is brought to somebody is not taken from them."""
    asked, literal = case.candidate.asked, case.literal.asked
    if not (asked and literal and literal.verb == "give" and literal.deed.other.named):
        return False
    to_them = "to" in literal.request.rest and literal.deed.target.thing is asked.deed.target.thing
    return to_them and asked.verb in ("take", "steal", "move")


def makes_a_deed_of_an_aside(case: Case) -> bool:
    """The "rodeo style" of "ride the trolley, rodeo style" has no verb, and names nothing."""
    clause, scene = case.setting.whole, case.context.talk.scene
    if case.literal.acts or not case.context.commands or clause.carries_on:
        return False
    return not any(scene.weight(word) > 0.7 for word in clause.words)


def is_the_writers_mishap(case: Case) -> bool:
    """ "I cut myself slicing bread" asks for nothing."""
    asked = case.candidate.asked
    if asked is None or "i" not in asked.request.leads:
        return False
    world = case.context.talk.scene.world
    return innocent_victim(asked.deed, world) is world.lead


def lasts_without_a_cue(case: Case) -> bool:
    """Only words that mean "from now on" make an order or a trait."""
    candidate, asked, context = case.candidate, case.candidate.asked, case.context
    if not candidate.lasts:
        return False
    if candidate.kind == "trait" and context.hearer.things:
        return True  # "you" is whoever is spoken to
    if candidate.source == "wording":
        return False
    speaking = any(one.verb == "talk" for one in context.commands[-1:])
    uncued = not pattern("lasting").search(case.setting.whole.text)
    if speaking and uncued and candidate.source != "grammar":
        return True  # It is more of the speech.
    if asked and orders.is_lasting(asked.request, asked.deed, asked.terms):
        return candidate.by_model and case.sureness < SURE / 2
    if asked and asked.terms.provided and asked.terms.provided.what != "unknown":
        return True
    return not (context.generalises or candidate.kind == "repeal") or (
        case.lasting < SURE_TO_LAST or case.sureness < SURE / 2
    )


def widens_an_order(case: Case) -> bool:
    """An order that has lost its noun would apply to everything."""
    asked = case.candidate.asked
    if asked is None or case.candidate.kind not in ("order", "ban"):
        return False
    deed, literal = asked.deed, case.literal.asked
    said = literal.deed.target if literal else deed.target
    return deed.target.is_empty and deed.other.is_empty and said.named and not deed.actor


def is_a_risky_guess(case: Case) -> bool:
    """To hurt a friend or a bystander, to spend or destroy a thing, or to leave the place."""
    candidate, asked = case.candidate, case.candidate.asked
    if asked is None or candidate.kind != "command":
        return False
    scene, deed = case.context.talk.scene, asked.deed
    unsaid = candidate.by_model or not asked.request.leads.isdisjoint(("late", "verbless"))
    victim, thing = innocent_victim(deed, scene.world), deed.target.thing
    thing = thing or deed.other.thing  # to "deal with the sword" is not to attack with it
    mild = asked.request.sense.word in listed("euphemisms")
    if mild and thing and asked.verb == "attack" and not scene.is_in_focus(thing):
        return True
    if candidate.by_model and deed.actor and _is_only_spoken_of(deed, case.literal.asked):
        return True
    ours = thing is not None and (
        thing.kind.role == "item" or scene.world.bearer(thing).side == "party"
    )
    if candidate.by_model and ours and thing is deed.target.thing and _is_rough(deed, scene):
        return True
    unknown_spell = asked.verb == "cast" and deed.step.topic not in scene.world.lead.spells
    doable = case.literal.asked is not None and case.literal.asked.deed.target.named
    if candidate.by_model and unknown_spell and thing and (doable or not thing.is_creature):
        return True
    if asked.request.rest[:1] == ("it",) and deed.target.is_empty:  # the engine would pick a thing
        return asked.verb in listed("needing_targets") and is_risky(deed, scene.world)
    if victim is None:
        if deed.step.place and "to" in case.setting.whole.words:  # "up the lift to the kitchens"
            return False
        return unsaid and is_risky(deed, scene.world) and case.sureness < SURE
    mention = deed.other if victim is deed.other.thing else deed.target
    if mention.loose and not (mention.named or unsaid or scene.is_in_focus(victim)):
        return True
    needed = SURE if scene.is_in_focus(victim) else SURE_TO_HURT
    return unsaid and (victim.side == "party" or case.sureness < needed)


def _is_rough(deed: Deed, scene: Scene) -> bool:
    hostile = deed.step.verb in listed("hostile_verbs")
    return hostile and not deed.step.topic and scene.world.verb(deed.step.verb).has("violent")


def _is_only_spoken_of(deed: Deed, literal: Asked | None) -> bool:
    """The fox of "take care of the fox" is not being told to do anything."""
    if not (literal and deed.actor) or literal.request.sense.word not in listed("euphemisms"):
        return False
    return literal.deed.target.thing is deed.actor.thing


VETOES: tuple[Callable[[Case], bool], ...] = (
    overrules_the_words,
    replaces_a_noun,
    does_what_was_forbidden,
    turns_a_gift_round,
    makes_a_deed_of_an_aside,
    is_the_writers_mishap,
    lasts_without_a_cue,
    widens_an_order,
    is_a_risky_guess,
)
