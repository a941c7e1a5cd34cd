"""Gives each request to its verb. The verbs here can hold another: "use the key to open it"."""

from dataclasses import replace

from toader_service.engine.plan import Step
from toader_service.engine.scripts import goals
from toader_service.engine.state import Thing
from toader_service.language.data import Words, listed, meanings, pattern
from toader_service.language.frames import going, special_verbs
from toader_service.language.frames.shapes import (
    Deed,
    Frame,
    bare_step,
    by_the_rules,
    improvised,
    plain,
)
from toader_service.language.frames.verb_swaps import (
    as_verb,
    suit_destination,
    suit_no_object,
    suit_target,
    suit_words,
)
from toader_service.language.grounding.mentions import Discourse, Mention
from toader_service.language.grounding.names import content_words
from toader_service.language.scene import best_named
from toader_service.language.syntax.mood import Request, find_request
from toader_service.language.syntax.parts import Parts, divide
from toader_service.language.text.clauses import Clause
from toader_service.language.text.tidy import words_of


def make_deed(request: Request, talk: Discourse) -> Deed:
    if request.actor is talk.scene.world.lead:
        request = replace(request, actor=None)
    if request.actor and request.rest[:1] in (("you",), ("me",), ("us",)):
        request = replace(request, rest=("yourself", *request.rest[1:]))
    parts = divide(request.rest, talk.scene)
    request = suit_no_object(request, parts, talk)
    if request.sense.own and (request.sense.topic or request.sense.verb not in _FRAMES):
        deed = by_the_rules(request, parts, talk)
    elif request.sense.verb in listed("firing_verbs") and (deed_by_ally := _fire(parts, talk)):
        return deed_by_ally
    else:
        request = suit_words(request, parts, talk)
        frame = _FRAMES.get(request.sense.verb, plain)
        deed = special_verbs.at_a_spot(request, parts, talk) or frame(request, parts, talk)
        deed = suit_destination(suit_target(deed, talk.scene.world), request)
        if deed.step.verb in ("buy", "take", "talk") and not deed.target.things:
            deed = _ask_for(parts, talk) or deed
        elif deed.step.verb in ("rest", "wait") and pattern("lodging").search(request.said):
            deed = _to_topic(("room",), talk) or deed
        elif _is_done_to_the_scenery(deed, parts):
            deed = improvised(as_verb(request, "improvise"), parts, talk)
    deed = going.suit_journey(deed, request, parts, talk)
    deed = _suit_company(deed, request, talk)
    if parts.but:
        deed = replace(deed, but=(talk.find(parts.but),))
    return replace(deed, actor=Mention((request.actor,))) if request.actor else deed


def _suit_company(deed: Deed, request: Request, talk: Discourse) -> Deed:
    """ "Come here" is for an ally, and to sneak past a foe is not to go up to it."""
    verb, thing = deed.step.verb, deed.target.thing
    if verb == "follow" and thing is talk.scene.world.lead and not (request.actor or deed.actor):
        return Deed(Step("order"))
    sneaking = verb == "move" and pattern("sneaking_past").match(request.said)
    return Deed(Step("hide")) if sneaking and thing and thing.side == "foe" else deed


def _is_done_to_the_scenery(deed: Deed, parts: Parts) -> bool:
    """To "eat the floor" must not leave the engine to pick something that can be eaten."""
    nouns = content_words(parts.direct)
    bare = deed.target.is_empty and not (deed.step.topic or deed.step.amount)
    scenery = bool(nouns) and nouns[-1] in listed("surroundings", "body")
    return bare and scenery and deed.step.verb in listed("needing_targets")


def _fire(parts: Parts, talk: Discourse) -> Deed | None:
    """To "fire the missiles" is to tell the ally who has them to attack."""
    gunner = talk.find(tuple(word for word in parts.words if word in listed("artillery")))
    if not talk.scene.is_ally(gunner.thing) or pattern("magic").search(" ".join(parts.words)):
        return None
    aims = (talk.find(words, "attack") for words in (parts.direct, *(w for _, w in parts.tails)))
    aim = next((one for one in aims if one.thing not in (None, gunner.thing)), Mention())
    return Deed(Step("attack"), aim, actor=gunner)


def _inner(words: Words, talk: Discourse) -> Request | None:
    return find_request(Clause(words), talk.scene, frozenset()) if words else None


def _go(request: Request, parts: Parts, talk: Discourse) -> Deed:
    """To "go to talk to her" is to talk to her."""
    if (purpose := _inner(parts.purpose, talk)) and not going.journey(request, parts, talk):
        return make_deed(purpose, talk)
    return (going.resume if request.sense.verb == "continue" else going.move)(request, parts, talk)


def _talk(request: Request, parts: Parts, talk: Discourse) -> Deed:
    hearers = (parts.after("to", "with", "at"), parts.direct, *(w for _, w in parts.tails))
    found = [talk.find(words, "talk") for words in hearers if words]
    whom = next((one for one in found if one.things), Mention())
    if parts.tails and not parts.direct and parts.tails[0][0] in ("about", "for"):
        whom = talk.find(parts.after("to", "with", "from"), "talk")
    elif not whom.things and found and (hearers[0] or request.sense.word not in listed("saying")):
        whom = found[0]
    elif not whom.things and parts.direct[:1] == ("the",) and request.sense.word == "tell":
        whom = talk.find(parts.direct[:2], "talk")
    if whom.is_empty:  # "walk up to the heron and say hello"
        met = (one for one in talk.mentions[::-1] if one.thing and one.thing.is_creature)
        whom = replace(next(met, whom), named=False)
    said = (*request.rest, *words_of(talk.speech))
    if whom.thing is None or whom.thing is talk.scene.world.lead:
        return Deed(bare_step(request), whom if whom.absent else Mention())
    if pattern("invitation").search(" ".join(said)) and not talk.scene.is_ally(whom.thing):
        return Deed(Step("befriend", topic="recruit"), whom)
    asking = request.sense.word in listed("requesting") or talk.scene.is_ally(whom.thing)
    if asking and (task := _inner(parts.purpose, talk)) and _can_be_asked(whom.thing, task, talk):
        return make_deed(replace(task, actor=whom.thing), talk)
    about = tuple(word for word in said if word not in parts.direct[:2]) or said
    return Deed(replace(bare_step(request), topic=_topic(whom.thing, about, talk)), whom)


def _can_be_asked(creature: Thing, task: Request, talk: Discourse) -> bool:
    """A stranger is asked to talk, or about its own topics, by talking to it."""
    if talk.scene.is_ally(creature):
        return True
    words = tuple(task.said.split())
    spoken = task.negated or task.sense.verb in ("talk", "improvise", "sell", "order")
    return creature.is_creature and not spoken and not _topic(creature, words, talk)


def _topic(creature: Thing, words: Words, talk: Discourse) -> str | None:
    """Of two topics that fit the words equally, the one that it is ready to talk about."""
    topics = sorted(
        creature.kind.topics.items(),
        key=lambda item: not goals.are_met(talk.scene.world, item[1].needs, creature),
    )
    names = {
        key: [content_words(words_of(name)) for name in (topic.name, *topic.words)]
        for key, topic in topics
    }
    return best_named(names, words)


def _ask_for(parts: Parts, talk: Discourse) -> Deed | None:
    """ "Rent a room" and "ask about the key" go to whoever has that topic."""
    wanted = parts.direct if parts.direct[:1] in (("a",), ("an",)) else parts.after("about", "for")
    return _to_topic(wanted, talk) if wanted else None


def _to_topic(wanted: Words, talk: Discourse) -> Deed | None:
    scene = talk.scene
    nearby = (thing for thing in scene.remembered if thing.place == scene.world.state.place)
    for thing in (*scene.at_hand, *nearby):
        if topic := _topic(thing, wanted, talk):
            return Deed(Step("talk", topic=topic), Mention((thing,), thing.kind.id, loose=True))
    return None


def _order(request: Request, parts: Parts, talk: Discourse) -> Deed:
    """ "Have the fox bite it", "sic the fox on it", "get the fox to wait"."""
    rest = request.rest
    for at in range(1, min(len(rest), 5) + 1):
        who = talk.find(rest[:at], "talk")
        if who.thing is None or not who.thing.is_creature or (who.loose and not who.named):
            continue
        after = rest[at + 1 :] if rest[at : at + 1] == ("to",) else rest[at:]
        if request.sense.variant == "attack" and after[:1] in ((), ("on",), ("at",), ("after",)):
            after = ("attack", *after[1:])
        if task := _inner(after, talk):
            if who.thing is talk.scene.world.lead or _can_be_asked(who.thing, task, talk):
                return make_deed(replace(task, actor=who.thing), talk)
            return Deed(Step("talk"), who)
    verb = meanings("grammar", "otherwise").get(request.sense.word, "improvise")
    if verb == "use" and not talk.find(parts.direct).things:
        verb = "improvise"  # "have a breakdown"
    return _FRAMES.get(verb, plain)(as_verb(request, verb), parts, talk)


def _use(request: Request, parts: Parts, talk: Discourse) -> Deed:
    """ "Use the key to open the chest" is opening the chest."""
    tool = talk.find(parts.direct, "use")
    inner = _inner(parts.purpose, talk)
    if inner and (inner.sense.verb != "improvise" or not tool.things):
        deed = make_deed(inner, talk)
        return replace(deed, other=tool) if tool.things and not deed.other.things else deed
    return plain(request, parts, talk)


def _take(request: Request, parts: Parts, talk: Discourse) -> Deed:
    """To carry a thing to somebody is to give it."""
    receiver = talk.find(parts.after("to"), "talk").thing if parts.direct else None
    if receiver and receiver.is_creature and receiver is not talk.scene.world.lead:
        return special_verbs.trade(as_verb(request, "give"), parts, talk)
    deed = plain(request, parts, talk)
    thing = deed.target.thing
    if thing and thing.is_creature and pattern("bringing_along").search(request.said):
        return Deed(Step("befriend", topic="recruit"), deed.target)
    if thing and thing.slot == "stock" and "i_will" in request.leads:
        return Deed(Step("buy"), deed.target)  # "we'll take it"
    return deed


def _wish(request: Request, parts: Parts, talk: Discourse) -> Deed:
    return Deed(Step("search"), wishful=True)


_FRAMES: dict[str, Frame] = {
    "move": _go,
    "continue": _go,
    "search": going.search,
    "look": going.search,
    "talk": _talk,
    "order": _order,
    "cast": special_verbs.cast,
    "use": _use,
    "take": _take,
    "put": special_verbs.put,
    "craft": special_verbs.craft,
    "attack": special_verbs.attack,
    "improvise": improvised,
    "wear": special_verbs.wear,
    "steal": special_verbs.steal,
    "wish": _wish,
    **dict.fromkeys(("give", "sell", "buy", "throw", "show"), special_verbs.trade),
    **dict.fromkeys(("wait", "rest"), special_verbs.wait),
    **dict.fromkeys(("push", "pull"), special_verbs.push),
    **dict.fromkeys(("explore", "pray", "hide", "flee", "defend"), special_verbs.anywhere),
}
