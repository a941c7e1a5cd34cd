"""Changes a verb to suit what it is done to, with, or in the direction of."""

from dataclasses import replace

from toader_service.engine.plan import Step
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.language.data import listed, meanings, pattern, table
from toader_service.language.frames.shapes import Deed
from toader_service.language.grounding.mentions import Discourse
from toader_service.language.scene import best_named
from toader_service.language.syntax.lexicon import Sense
from toader_service.language.syntax.mood import Request
from toader_service.language.syntax.parts import Parts
from toader_service.language.text.tidy import words_of


def suit_no_object(request: Request, parts: Parts, talk: Discourse) -> Request:
    """To "take off" is to leave, or to fly where the rules have wings."""
    others = () if parts.direct else table("grammar")["without_object"].get(request.sense.word, ())
    known = filter(None, (talk.scene.lexicon.match(words_of(phrase)) for phrase in others))
    return next((replace(request, sense=sense) for sense, rest in known if not rest), request)


def suit_words(request: Request, parts: Parts, talk: Discourse) -> Request:
    if request.sense.verb in listed("spell_verbs") and _names_a_spell(parts, talk):
        return as_verb(request, "cast")
    if request.sense.verb == "improvise" and _is_a_way_of_going(request, parts, talk):
        return as_verb(request, "move")
    return request


def as_verb(request: Request, verb: str) -> Request:
    return replace(request, sense=Sense(verb, word=request.sense.word))


def suit_target(deed: Deed, world: World) -> Deed:
    """One smashes a chest but attacks a skeleton, and eats a mushroom but drinks a potion."""
    step, thing = deed.step, deed.target.thing
    if thing is None:
        return deed
    said = step.word or step.verb
    if thing.side == "party" and deed.target.loose and step.verb != "attack":
        return deed
    if thing.side == "party" and said in listed("horseplay"):
        return replace(deed, step=Step("improvise", word=said, manner="flourish"))
    holder = world.holder(thing)
    if (
        step.verb in ("grapple", "pull")
        and holder
        and holder.is_creature
        and holder.side != "party"
    ):
        return Deed(Step("steal", word=said), deed.target)  # "wrestle the key off him"
    tool = deed.other.thing
    if step.manner == "force" and thing.is_creature and tool and world.rules.might(tool) > 0:
        return replace(deed, step=Step("attack", word=said))
    if step.verb == "flee" and thing.leads_to and "from" not in said:
        return Deed(Step("move", word=said), deed.target)
    return _by_what_it_is(deed, thing, said)


def _by_what_it_is(deed: Deed, thing: Thing, said: str) -> Deed:
    step = deed.step
    if step.verb == "eat" and "drinkable" in thing.props and "edible" not in thing.props:
        return replace(deed, step=replace(step, verb="drink"))
    if step.topic == "recruit" and thing.kind.role == "item":
        return Deed(Step("take"), deed.target)  # "bring it with us"
    facts = ("creature",) if thing.is_creature else ("object", *sorted(thing.props))
    facts += ("exit",) if thing.leads_to else ("stock",) if thing.slot == "stock" else ()
    for fact in facts:
        for verb, words in table("grammar")["when"].get(fact, {}).items():
            if said in words:
                return replace(deed, step=replace(step, verb=verb, word=said, manner=None))
    return deed


def suit_destination(deed: Deed, request: Request) -> Deed:
    """However it gets there, what goes "in your mouth" is eaten, and "as a hat" worn."""
    found = pattern("onto_oneself").search(" ".join(request.rest))
    thing = deed.target.thing
    if not found or thing is None or deed.step.verb not in listed("placing_verbs"):
        return deed
    where = found[1] or found[2]
    verb = meanings("grammar", "put_where" if found[1] else "used_as").get(where)
    if verb is None:
        return deed
    verb = "drink" if verb == "eat" and "drinkable" in thing.props else verb
    step = Step(verb, topic=meanings("grammar", "worn_on").get(where))
    return Deed(step, deed.target)


def _is_a_way_of_going(request: Request, parts: Parts, talk: Discourse) -> bool:
    """ "Waltz over to the merchant", "cartwheel down the corridor"."""
    way = talk.find(parts.words, "move").thing
    if parts.direct and not way:
        return pattern("compass_point").match(" ".join(parts.direct)) is not None
    if pattern("going").match(" ".join(request.rest)):
        return way is not None
    through = pattern("going_through").match(" ".join(request.rest)) is not None
    noisy = request.sense.word in listed("staying_put")
    return through and not noisy and way is not None and way.leads_to is not None


def _names_a_spell(parts: Parts, talk: Discourse) -> bool:
    words = parts.words
    if pattern("magic").search(" ".join(words)):
        return not any(talk.scene.weight(word) > 0.9 for word in parts.after("with", "using"))
    if "of" in parts.direct and any(talk.scene.weight(word) > 0.9 for word in parts.direct):
        return False  # "throw the bucket of water"
    unclaimed = tuple(word for word in words if talk.scene.weight(word) < 0.7)
    return best_named(
        talk.scene.spells, parts.after("with", "using") or unclaimed, 1
    ) is not None and (parts.direct != () or parts.tails != ())
