"""The one place where an attempt is resolved, once no script has foreseen it."""

from collections.abc import Iterator
from dataclasses import replace

from toader_service.engine.action import Act, Doing, Effort, RefusedError, after
from toader_service.engine.actions import fetching, intent, targets
from toader_service.engine.actions.approaching import reach
from toader_service.engine.actors import knowledge
from toader_service.engine.attempts import (
    bargaining,
    judging,
    making,
    obstacles,
    pastimes,
    persuading,
    thwarting,
)
from toader_service.engine.attempts.attempt import AUDIENCE, Attempt, Pursuit, Pursuits, onlookers
from toader_service.engine.cause import Cause
from toader_service.engine.content.aims import SPEECH, Aim
from toader_service.engine.content.kinds import DETAIL
from toader_service.engine.content.places import Opening
from toader_service.engine.content.script import Check, Outcome
from toader_service.engine.events import Improvised, Judged
from toader_service.engine.physics import conditions, matter
from toader_service.engine.plan import Idea, Step
from toader_service.engine.scripts import effects, pieces
from toader_service.engine.space import walking
from toader_service.engine.space.geometry import distance
from toader_service.engine.state import Thing

PURSUITS: Pursuits = {
    **thwarting.PURSUITS,
    **obstacles.PURSUITS,
    **persuading.PURSUITS,
    **bargaining.PURSUITS,
    **making.PURSUITS,
    **pastimes.PURSUITS,
}
_BODILY = ("hinder", "obtain", "get_past", "compete", "challenge")  # force can be the way to these
_SELF_CONTAINED = ("make", "mark", "name", "play", "learn", "signal", "mend")
_HOSTILE = ("hurt", "hinder", "frighten", "get_past")
_LIQUID = frozenset({"oil", "water", "drinkable"})


def attempt(act: Act) -> Doing:
    world = act.world
    targets.spare_children(act)
    this = understand(act)
    pursuit, subject = PURSUITS[this.idea.aim], this.subject
    if subject and subject.is_untouchable and not pursuit.gentle:
        raise RefusedError("untouchable", subject, instead=Step("talk", subject.id))
    to_hand = (
        fetching.fetch(act, thing) if _can_be_had(act, thing) else reach(act, thing)
        for thing in this.means
        if not (thing.is_creature or world.bearer(thing).is_creature)
        if this.idea.aim not in SPEECH
    )
    walks = [*to_hand, *([reach(act, subject, pursuit.within)] if subject else [])]
    idle_talk = this.idea.aim in SPEECH and not (subject and subject.side == "foe")
    effort = Effort.FREE if idle_talk and not world.state.fighting else Effort.ACTION
    return after(*walks, do=lambda: resolve(this), effort=effort)


def understand(act: Act) -> Attempt:
    """Works out whom it is aimed at. The other things that it names are its means."""
    world, idea = act.world, act.step.idea or Idea(_usual_aim(act))
    wanted = world.state.things.get(idea.wanted or "") if idea.aim == "obtain" else None
    named = [thing for thing in (wanted, act.target, act.other) if thing]
    whom = world.state.things.get(idea.whom or "")
    subject = whom if whom and world.is_here(whom) else _subject(act, idea.aim, named)
    if subject and subject.side == "party" and idea.aim in _HOSTILE:
        idea = replace(idea, aim="play")  # Among friends it is only horseplay.
    return Attempt(act, idea, subject, tuple(t for t in named if t not in (subject, act.actor)))


def resolve(this: Attempt, taken_up: bool = False) -> None:
    """`taken_up` says that the idea has been told already, and its means used."""
    world, actor, subject, aim = this.world, this.actor, this.subject, this.idea.aim
    if subject and not subject.exists:
        raise RefusedError("gone", subject)
    pursuit, opening = PURSUITS[aim], _opening(this)
    if this.stranger and aim != "hide":
        world.post.parley += (this.stranger.id,) * (aim != "hurt")
        if aim in SPEECH:
            conditions.cure(world, actor, "hidden")
            conditions.cure(world, this.stranger, "asleep")
    ruling = world.post.take_ruling()
    passed = ruling.passed if ruling else _roll(this) if opening or pursuit.rolls(this) else True
    passed &= this.idea.style != "magic" or ruling is not None  # Nobody becomes a god by saying so.
    word = "" if this.act.step.idea or this.means else this.act.step.word or ""
    shown = subject if this.act.step.idea or this.act.target else None
    if not taken_up:
        world.show(Improvised(actor, aim, shown, passed, word, this.idea.told), actor)
    cause = Cause(actor, subject, subject, this.tool)
    if ruling and (ruling.text or ruling.effects):
        effects.narrate(world, Outcome(text=ruling.text, effects=ruling.effects), cause)
        return
    if not taken_up:
        _let_go_of_means(this)
    if passed and opening:
        bargaining.pay_for_opening(this)
        pieces.take_opening(world, opening, cause)
    else:
        (pursuit.succeed if passed else pursuit.fail)(this)


def _opening(this: Attempt) -> Opening | None:
    """A request to do something to a thing counts only if the thing is part of the set piece."""
    task = this.act.step.task
    thing = task and this.world.state.things.get(task.target or "")
    if thing and this.subject and thing.piece != this.subject.piece:
        return None
    return pieces.opening_for(this.world, this.subject, this.idea.aim)


def _roll(this: Attempt) -> bool:
    world, pursuit, subject = this.world, PURSUITS[this.idea.aim], this.subject
    defenceless = this.stranger and not conditions.can_act(world, this.stranger)
    if defenceless and not _opening(this):
        return True
    reasons = judging.reckon(this, pursuit)
    judging.remember(this)
    this.edge = max(-3, min(3, sum(reason.edge for reason in reasons)))
    if reasons:
        world.show(Judged(reasons), this.actor)
    by_force = this.act.step.manner == "force" and this.idea.aim in _BODILY
    approach = "force" if by_force else pursuit.approach
    check = Check(approach=approach, talent=pursuit.talent, edge=this.edge)
    return world.rules.check(world, this.actor, check, subject)


def _usual_aim(act: Act) -> Aim:
    """For a step that has only a verb, as a standing order's has."""
    target, manner = act.target, act.step.manner
    if intent.is_taunt(act.step):
        return "insult"
    if target is None or target.side == "party" or manner in (None, "flourish"):
        return "play"
    if manner == "force":
        return "hurt"
    if not target.is_creature:
        return "play"
    return "win_over" if manner == "charm" else "distract"


def _subject(act: Act, aim: Aim, named: list[Thing]) -> Thing | None:
    world, implies = act.world, PURSUITS[aim].implies
    first = named[0] if named else None
    bearers = [world.bearer(thing) for thing in named]
    if found := next((one for one in bearers if pieces.opening_for(world, one, aim)), None):
        return found
    ours = all(world.bearer(thing).side == "party" and not thing.is_creature for thing in named)
    if ours and aim not in _SELF_CONTAINED and (found := next(_in_the_way(act, aim), None)):
        return found
    if not implies:
        return first
    if aim in SPEECH and act.target and not (act.other and act.other.is_creature):
        ours = fetching.is_carried(world, act.target) and act.step.verb != "talk"
        if not ours:
            return world.bearer(act.target) if act.target.slot == DETAIL else act.target
    if found := next((one for one in bearers if one.is_creature and one.side != "party"), None):
        return found
    if found := next((one for one in named if one.is_creature and one is not act.actor), None):
        return found
    fixed = [t for t in named if not (t.is_creature or fetching.is_portable(act.actor, t))]
    if fixed and aim in ("hurt", "win_over", "recruit", "get_past", "compete"):
        return fixed[0]
    if first and aim in ("hurt", "win_over", "recruit") and not world.state.fighting:
        return named[-1]
    return _implied(act, aim) or (named[-1] if named and aim not in SPEECH else None)


def _implied(act: Act, aim: Aim) -> Thing | None:
    """A foe, or what stands in the party's way, or whoever is nearest."""
    world, pursuit = act.world, PURSUITS[aim]
    near = [who for who in onlookers(world, act.actor) if not targets.is_spared(who, act.step)]
    near = [who for who in near if pursuit.gentle or not who.is_untouchable]
    foes = (who for who in near if who.side == "foe")
    anybody = near if pursuit.implies == "anybody" else ()
    far_foe = [targets.best_foe(world, act.actor, act.step.but)]
    found = (*foes, *_in_the_way(act, aim), *anybody, *far_foe)
    return next(filter(None, (*found, *_further_off(act, pursuit))), None)


def _further_off(act: Act, pursuit: Pursuit) -> list[Thing]:
    """A kind word or a question finds somebody, even asleep or across the room."""
    if pursuit.implies != "anybody" or not pursuit.gentle:
        return []
    world = act.world
    others = (who for who in world.creatures if who is not act.actor and world.sees(who))
    return sorted(others, key=lambda who: (who.side == "party", distance(who.pos, act.actor.pos)))


def _in_the_way(act: Act, aim: Aim) -> Iterator[Thing]:
    """The parts of set pieces near by that are open to the aim."""
    for thing in knowledge.in_view(act.world):
        near = not thing.holder and distance(thing.pos, act.actor.pos) <= AUDIENCE
        if near and pieces.opening_for(act.world, thing, aim):
            yield thing


def _can_be_had(act: Act, thing: Thing) -> bool:
    return thing.holder is None and fetching.is_portable(act.actor, thing)


def _let_go_of_means(this: Attempt) -> None:
    """What is thrown, poured or put down does not stay in the hand."""
    world, thing = this.world, this.act.target
    parted_with = this.act.step.verb in ("throw", "put", "drop") and thing in this.means
    if not (thing and parted_with and fetching.is_carried(world, thing)) or "quest" in thing.props:
        return
    if this.idea.aim in (
        "hide",
        "make",
        "mark",
        "mend",
        "protect",
        "name",
        "offer",
        "learn",
    ):
        return
    spot = world.where(this.subject or this.actor)
    spot = spot if world.board.passable(spot) else this.actor.pos
    thing.wielded, thing.dropped = False, True
    if thing.props & _LIQUID and this.act.step.verb == "put":
        world.remove(thing)
        matter.empty_out(world, thing, spot)
    else:
        walking.land(world, thing, spot)
