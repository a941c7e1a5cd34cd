"""The verbs that make more of their words than a target and a tool."""

from dataclasses import replace

from toader_service.engine.actors import knowledge
from toader_service.engine.plan import Step
from toader_service.engine.sorts import is_a
from toader_service.english.inflection import singular
from toader_service.language.data import listed, meanings, pattern
from toader_service.language.frames.shapes import (
    Deed,
    bare_step,
    improvised,
    plain,
    transfer,
    with_object,
)
from toader_service.language.frames.verb_swaps import as_verb
from toader_service.language.grounding import directions
from toader_service.language.grounding.mentions import Discourse, Mention, printable
from toader_service.language.grounding.names import content_words
from toader_service.language.scene import best_named
from toader_service.language.syntax.lexicon import UNPRINTED
from toader_service.language.syntax.mood import Request
from toader_service.language.syntax.parts import Parts
from toader_service.language.syntax.verbs import has_object
from toader_service.language.text.tidy import words_of
from toader_service.rules.toader.memories import ODD_MEMORY

_STEM = 5  # letters


def cast(request: Request, parts: Parts, talk: Discourse) -> Deed:
    words = (*request.sense.word.split(), *parts.words)
    spells = talk.scene.world.campaign.spells.values()
    # A name may be all small words, like "There, There".
    verbatim = (one.id for one in spells if set(parts.direct) == set(words_of(one.name)))
    spell = best_named(talk.scene.spells, words) or next(verbatim, None)
    own = {word for way in talk.scene.spells.get(spell or "", ()) for word in way}
    aims = [words for head, words in parts.tails if head not in ("with", "using")]
    direct = tuple(w for w in parts.direct if w not in own and w not in listed("spells"))
    if request.sense.word != "cast" or listed("object_starts").intersection(direct):
        aims.append(direct)
    found = (talk.find(words, "cast") for words in aims)
    target = next((one for one in found if one.things), Mention())
    step = Step("cast", topic=spell, word=bare_step(request).word)
    missing = (one for one in (talk.find(words) for words in aims) if one.absent)
    target = target if target.things or target.every else next(missing, target)
    if spell or request.sense.word != "cast" or parts.direct in aims:
        return Deed(step, target)
    name = [
        word for word in content_words(parts.direct) if word not in listed("any_spell", "vague")
    ]
    return Deed(
        step, target, Mention(absent=bool(name), noun=" ".join(filter(printable, name[:2])))
    )


def put(request: Request, parts: Parts, talk: Discourse) -> Deed:
    deed = transfer(request, parts, talk)
    key, lock = deed.target.thing, deed.other.thing
    if key and lock and "locked" in lock.props and lock.kind.key in key.kind.sorts:
        return Deed(Step("unlock"), deed.other, deed.target)
    where = parts.tails[0][1][-1] if parts.tails else ""
    verb = meanings("grammar", "put_where").get(where)
    if verb and not (deed.other.thing and (deed.other.thing.is_creature or not deed.other.loose)):
        return Deed(Step(verb, topic=meanings("grammar", "worn_on").get(where)), deed.target)
    return deed


def craft(request: Request, parts: Parts, talk: Discourse) -> Deed:
    """In "make a flute out of the bones", the target is the material."""
    material = talk.find(parts.after("from", "out", "with", "using"), "craft")
    made = talk.find(parts.direct, "craft")
    if made.thing and made.thing.kind.role != "item" and parts.direct[0] not in ("a", "an"):
        step = Step("improvise", word=request.sense.word or UNPRINTED, manner="finesse")
        return Deed(step, made, material if material.things else Mention())  # "glue the door shut"
    if material.things and (not made.things or parts.direct[0] in ("a", "an", "some")):
        return Deed(replace(bare_step(request), topic="make"), material)
    if made.things or (made.absent and parts.after("to", "onto", "on")):
        onto = parts.after("to", "onto", "on", "with")
        clothes = bool(onto) and meanings("grammar", "put_where").get(onto[-1]) in ("craft", "wear")
        topic = None if request.sense.variant == "attach" else "make"
        step = replace(bare_step(request), topic=topic)
        return Deed(step, made, Mention() if clothes else talk.find(onto))
    if made.absent and parts.direct[0] in listed("pointing"):
        return Deed(bare_step(request), made)
    step = Step("improvise", word=request.sense.word or "make", manner="finesse")
    return Deed(replace(step, word=with_object(step.word or "", parts)))


def steal(request: Request, parts: Parts, talk: Discourse) -> Deed:
    """Money is not a thing in view, so whoever has it is the target."""
    deed, direct = plain(request, parts, talk), parts.direct
    loot = deed.target.thing
    if loot and loot.holder == talk.scene.world.lead.id and request.sense.word != "steal":
        return replace(deed, step=Step("use"))  # "swipe our card"
    if listed("money").isdisjoint(direct[-1:]) or (loot and "coins" in loot.props):
        return deed
    owner = direct[: direct.index("'s")] if "'s" in direct else ()
    if direct[0] in ("his", "her"):
        owner = direct[:1]
    victim = talk.find(parts.after("from", "off") or owner, "talk")
    return Deed(replace(deed.step, topic="money"), victim)


def at_a_spot(request: Request, parts: Parts, talk: Discourse) -> Deed | None:
    """Throwing at a wall or at coordinates. To blow up a wall is to throw a bomb at it."""
    throwing = request.sense.verb == "throw"
    if not throwing and request.sense.word not in listed("bombing"):
        return None
    spot = directions.by_coordinates(request.rest)
    aim = parts.after("at", "against", "into", "to") or (() if throwing else parts.direct)
    if spot is None and ("wall" not in aim or talk.find(aim).named):
        return None
    bombs = [t for t in knowledge.carried(talk.scene.world) if "explosive" in t.props]
    missile = talk.find(parts.direct, "throw") if throwing else Mention(tuple(bombs[:1]))
    if not missile.things:
        return None
    if spot:
        return Deed(Step("throw", offset=spot.offset), missile)
    return Deed(Step("throw", topic="wall", direction=directions.find_direction(aim)), missile)


def wear(request: Request, parts: Parts, talk: Discourse) -> Deed:
    elsewhere = (word for word in request.said.split() if word not in parts.direct)
    slots = (meanings("grammar", "worn_on").get(word) for word in elsewhere)
    deed = plain(request, parts, talk)
    return Deed(replace(deed.step, topic=next(filter(None, slots), None)), deed.target)


def trade(request: Request, parts: Parts, talk: Discourse) -> Deed:
    deed = transfer(request, parts, talk)
    step, words = deed.step, parts.words
    if step.verb == "give" and parts.purpose and not words:  # "offer to clean the windows"
        return Deed(Step("talk"))
    if step.word in listed("swapping") and (instead := _swap(parts, talk)):
        return instead
    if step.verb == "throw" and listed("money") & set(parts.direct) and not deed.target.things:
        step = Step("give") if deed.other.things else step  # "toss a coin in the well"
    if step.verb == "give" and (
        step.word in ("pay", "bribe", "tip") or listed("money") & set(words)
    ):
        if deed.target.things and not deed.target.loose:
            return deed
        named = deed.target.absent and listed("money").isdisjoint(parts.direct)
        whom = deed.target if named and not deed.other.things else deed.other
        return Deed(replace(step, amount=directions.find_amount(words) or 1), other=whom)
    if step.verb == "give" and deed.other.things and deed.target.absent:
        gift = parts.direct[-1] if parts.direct else ""
        if not parts.tails and not talk.scene.names.knows(singular(gift)) and not step.word:
            return Deed(
                Step("improvise", word=UNPRINTED, manner="charm"), deed.other
            )  # "a hard time"
    talent = _talent_named(parts, talk) if step.verb == "sell" else None
    goods = deed.target.thing is not None and deed.target.thing.kind.role == "item"
    if step.verb == "sell" and not goods and (talent or listed("memories") & set(parts.direct)):
        buyer = talk.find(parts.after("to"), "talk")
        unnamed = None if "of" in parts.direct else next(iter(talk.scene.world.lead.talents), None)
        return Deed(replace(step, topic=talent or unnamed or ODD_MEMORY), other=buyer)
    if step.verb == "throw" and _is_a_friendly_toss(request, parts, deed):
        return replace(deed, step=replace(step, topic="gently"))
    if step.verb == "throw" and not deed.other.things:
        direction = directions.find_direction(request.rest[max(len(parts.direct) - 1, 0) :])
        if direction not in (None, "up", "down", "back", "onward", "out"):
            return replace(deed, step=replace(step, direction=direction))
    return deed


def _talent_named(parts: Parts, talk: Discourse) -> str | None:
    """In any form of its name: "how to be menacing" is menace."""
    said = " ".join((*parts.words, *parts.aside, *parts.purpose)).partition(" for ")[0].split()
    stems = {word[:_STEM] for word in content_words(tuple(said))}
    talents = talk.scene.world.lead.talents
    return next((t for t in talents if any(w[:_STEM] in stems for w in words_of(t))), None)


def _is_a_friendly_toss(request: Request, parts: Parts, deed: Deed) -> bool:
    """ "Toss the fox a bone", "throw the ball for the dog"."""
    catcher, missile = deed.other.thing, deed.target.thing
    if not catcher or not catcher.is_creature or (missile and missile.is_creature):
        return False
    aimed = parts.after("at", "into", "against", "on", "in") or request.sense.variant == "whom"
    fetching = parts.after("for") or not {"fetch", "catch", "chase"}.isdisjoint(parts.purpose)
    return bool(fetching) or (catcher.side != "foe" and not aimed)


def _swap(parts: Parts, talk: Discourse) -> Deed | None:
    """To swap for something that nobody else owns is to put it to use, and no sale."""
    world = talk.scene.world
    if any(thing.slot == "stock" for thing in talk.scene.at_hand) and not parts.after("for"):
        return None
    wanted = talk.find(parts.after("for") or parts.direct, "take")
    for thing in wanted.things:
        spare = thing.holder is None or (thing.holder, thing.slot) == (world.lead.id, "pack")
        if spare and thing.kind.role == "item":
            uses = {"wield": "weapon", "wear": "clothing", "take": "anything"}
            verb = next(verb for verb, sort in uses.items() if is_a(world, thing, sort))
            return Deed(Step(verb), replace(wanted, things=(thing,)))
    return None


def wait(request: Request, parts: Parts, talk: Discourse) -> Deed:
    step, text = bare_step(request), " ".join(request.rest)
    if step.word and has_object(parts.direct) and (whom := talk.find(parts.direct)).named:
        return Deed(Step("improvise", word=step.word, manner="charm"), whom)  # "stall the bailiff"
    if step.word and parts.direct[:1] in (("the",), ("that",)) and step.word in listed("halting"):
        return improvised(as_verb(request, "improvise"), parts, talk)  # "freeze the floor"
    time = next((t for word in request.rest if (t := meanings("grammar", "times").get(word))), None)
    if step.verb == "rest":
        long = time == "morning" or pattern("long_rest").search(text)
        return Deed(replace(step, topic="long") if long else step)
    units = (meanings("grammar", "rounds").get(word) for word in request.rest)
    unit, count = (
        next((int(unit) for unit in units if unit), None),
        directions.find_amount(request.rest),
    )
    amount = (count or 1) * unit if unit else count
    return Deed(replace(step, topic=time, amount=amount))


def attack(request: Request, parts: Parts, talk: Discourse) -> Deed:
    scene = talk.scene
    deed = plain(request, parts, talk)
    weapon, aim = deed.target.thing, talk.find(parts.after("at", "into", "on", "through"), "attack")
    if deed.target.absent and aim.things and request.sense.word not in listed("wielding_at"):
        return deed
    if aim.thing and aim.thing.is_creature and not (weapon and weapon.is_creature):
        deed = replace(deed, target=aim, other=deed.target)  # "swing the sword at it"
    elif weapon and weapon.holder == scene.world.lead.id:
        foe = aim if aim.absent else Mention()
        deed = replace(deed, target=foe, other=deed.target)
    if deed.other.thing and scene.is_ally(bearer := scene.world.bearer(deed.other.thing)):
        return Deed(deed.step, deed.target, actor=Mention((bearer,)))
    if not deed.target.things and parts.direct and parts.direct[-1] in listed("surroundings"):
        return Deed(Step("improvise", word="lash out", manner="force"))
    if deed.target.sort == "anything" or (deed.target.sort == "foe" and deed.target.absent):
        return replace(deed, target=Mention(sort="foe", every=True))
    if deed.target == Mention() and {"him", "his"} & set(request.said.split()[:3]):
        return replace(deed, target=talk.find(("him",), "attack"))  # "finish him"
    return deed


def push(request: Request, parts: Parts, talk: Discourse) -> Deed:
    deed = plain(request, parts, talk)
    direction = directions.find_direction(request.rest)
    if direction in (None, "up", "down", "back", "onward", "out"):
        return deed
    return replace(deed, step=replace(deed.step, direction=direction))


def anywhere(request: Request, parts: Parts, talk: Discourse) -> Deed:
    """For verbs that need no object: "pray to the frog god", "hide in the shadows"."""
    deed = plain(request, parts, talk)
    if request.sense.verb == "explore" and deed.target.thing and deed.target.thing.leads_to:
        return Deed(Step("move"), deed.target)
    if request.sense.verb == "explore" or deed.target.thing is talk.scene.world.lead:
        return Deed(deed.step)
    return Deed(deed.step, replace(deed.target, absent=False))
