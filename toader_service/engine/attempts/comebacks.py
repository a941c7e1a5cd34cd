"""Canon comes up again: titles are used, lies found out, and debts and promises called in."""

from toader_service.engine import canon
from toader_service.engine.actors import moods
from toader_service.engine.attempts.asking import utter
from toader_service.engine.attempts.attempt import annoy, onlookers, reply
from toader_service.engine.attempts.judging import voice_of
from toader_service.engine.events import Entered, Moved, Replied, Said, Spotted
from toader_service.engine.state import Fact, Thing
from toader_service.engine.world import World

REST = 8  # posts before a fact comes up unasked
LIFE_OF_A_LIE = 25  # posts, after which each meeting may be its last

_PERSONAL = ("title", "belief", "promise", "debt", "won", "lost")


def bring_up(world: World) -> None:
    """At the end of a post in which the party has moved, one character may speak up."""
    if not any(isinstance(event, Moved | Entered) for event in world.events):
        return
    spoke = {e.who.id for e in world.events if isinstance(e, Said | Replied)}
    near = {who.id: who for who in onlookers(world, world.lead) if who.id not in spoke}
    for fact in world.state.canon:
        rested = world.state.turn - max(fact.turn, fact.recalled) >= REST
        if rested and fact.thing in near and _recall(world, near[fact.thing], fact):
            return
    _pass_comment(world)


def on_greeting(world: World, who: Thing) -> bool:
    """It begins with what is between them, unless that has only just come up."""
    theirs = (fact for fact in world.state.canon[::-1] if fact.thing == who.id)
    due = (f for f in theirs if not f.recalled or world.state.turn - f.recalled >= REST)
    if any(_recall(world, who, fact) for fact in due):
        return True
    disguise = canon.latest(world, "disguise", world.lead)
    fooled = who.side == "neutral" and "speaks" in who.props and "inspected" not in who.dealings
    if disguise and disguise.wording and fooled:
        who.dealings.add("inspected")
        return _recall(world, who, canon.record(world, Fact("title", who.id, disguise.wording)))
    return False


def keep_promise(world: World, who: Thing, gift: Thing) -> None:
    promise = canon.latest(world, "promise", who)
    if promise and promise.due in ("", gift.kind.id):
        canon.forget(world, promise)
        world.did("promise_kept", world.lead, who)
        moods.sway(world, who, 1)


def repay(world: World, who: Thing, amount: int) -> bool:
    """Whether the money went towards a debt."""
    debt = canon.latest(world, "debt", who)
    if debt is None:
        return False
    canon.forget(world, debt)
    if amount < debt.amount:
        canon.record(world, Fact("debt", who.id, amount=debt.amount - amount))
        world.did("still_owed", world.lead, who, amount=debt.amount - amount)
    else:
        world.did("debt_cleared", world.lead, who)
    return True


def _recall(world: World, who: Thing, fact: Fact) -> bool:
    if fact.what not in _PERSONAL or who.side != "neutral":
        return False
    old = world.state.turn - fact.turn >= LIFE_OF_A_LIE
    if fact.what == "belief" or (fact.what == "title" and fact.recalled):
        if old and world.dice.chance(0.5):
            _find_out(world, who, fact)
            return True
        if fact.what == "belief":
            return False
    canon.note_recalled(world, fact)
    if fact.what == "title" and fact.wording:
        reply(world, who, "titled", fact.wording)
    else:
        world.did(f"recalled_{fact.what}", who, amount=fact.amount)
    return True


def _find_out(world: World, who: Thing, lie: Fact) -> None:
    canon.forget(world, lie)
    canon.record(world, Fact("found_out", who.id, lie.wording))
    world.did("found_out", who, world.lead)
    reply(world, who, "undeceived")
    annoy(world, who)


def _pass_comment(world: World) -> None:
    """A companion gives its opinion of something that it sees for the first time."""
    new = [e.thing.kind.id for e in world.events if isinstance(e, Spotted)]
    new += [e.place for e in world.events if isinstance(e, Entered) and e.first]
    for ally in world.party()[1:]:
        opinions = voice_of(world, ally).opinions
        for name in new:
            if name in opinions and f"opinion {name}" not in ally.asked and not ally.conditions:
                ally.asked.add(f"opinion {name}")
                utter(world, ally, opinions[name])
                return
