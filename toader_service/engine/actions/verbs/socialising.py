"""Talk, give an ally an order, and ask a stranger a favour."""

from toader_service.engine.action import Act, Doing, Effort, RefusedError, after, at_once
from toader_service.engine.actions import fetching, intent, targets
from toader_service.engine.actions.approaching import reach
from toader_service.engine.actions.verbs.trading import show_catalogue
from toader_service.engine.actors import gear, knowledge, moods
from toader_service.engine.attempts import asking, comebacks
from toader_service.engine.attempts.attempt import reply
from toader_service.engine.attempts.resolving import attempt
from toader_service.engine.cause import Cause
from toader_service.engine.content.kinds import Topic
from toader_service.engine.content.script import Check
from toader_service.engine.declaration import verb
from toader_service.engine.events import Improvised, Requested, Said
from toader_service.engine.physics import conditions
from toader_service.engine.plan import Idea, Step
from toader_service.engine.scripts import effects, goals
from toader_service.engine.state import Thing
from toader_service.engine.world import World

SPEAKING_RANGE = 4
ERRAND_ROUNDS = 12


@verb(
    "attempts", "speech", "anywhere", "journeys", "parley", "from_afar", "greets",
    restraint="harmless", said=("talk", "talk to", "about"),
)  # fmt: skip
def talk(act: Act) -> Doing:
    world, idea = act.world, act.step.idea
    if idea and not act.step.topic and (idea.aim not in ("greet", "ask") or not act.target):
        return attempt(act)
    who = targets.listener(act, act.target)
    name = act.step.topic or ""
    topic = who.kind.topics[name] if goals.is_open(world, who, name) else None
    if topic and topic.price > world.hero.money:
        raise RefusedError("too_dear", who, topic.price, instead=Step("talk", who.id))

    def converse() -> None:
        conditions.cure(world, act.actor, "hidden")
        conditions.cure(world, who, "asleep")
        if idea:
            world.emit(Improvised(act.actor, idea.aim, who, told=idea.told))
        _confront(act, who)
        if topic:
            if idea and (more := set(idea.keywords).difference(topic.words)) and idea.aim == "ask":
                asking.take_up(world, who, Idea("ask", keywords=tuple(more)))
            _discuss(act, who, name, topic)
        elif idea and idea.aim == "ask":
            asking.answer(world, who, idea)
            if idea.style == "wares":
                show_catalogue(world, who)
        else:
            _chat(act, who)

    effort = Effort.ACTION if world.state.fighting else Effort.FREE
    return after(reach(act, who, SPEAKING_RANGE), do=converse, effort=effort)


def _confront(act: Act, who: Thing) -> None:
    """A theft that went unseen is missed sooner or later, and there is one obvious suspect."""
    if "suspects" in who.dealings and who.side == "neutral":
        who.dealings = (who.dealings - {"suspects"}) | {"robbed"}
        act.world.did("missed_something", who)
        moods.speak(act.world, who, "theft")
        moods.sway(act.world, who, -1)


def _chat(act: Act, who: Thing) -> None:
    world = act.world
    if not who.is_creature and not who.kind.lines and not who.kind.topics:
        if act.step.idea:
            reply(world, who, "stumped")
        else:
            act.did("talked_to_thing", who)
        return
    if not act.step.idea:
        act.did("greeted", who)
    who.dealings.add("greeted")
    mood = -1 if who.side == "foe" else moods.mood(world, who)
    occasion = "friendly" if mood >= 2 else "wary" if mood < 0 else "greet"
    if act.step.topic:
        world.did("no_comment", who)
    elif not (
        comebacks.on_greeting(world, who)
        or moods.speak(world, who, occasion)
        or moods.speak(world, who, "greet")
    ):
        asking.introduce(world, who)
    show_catalogue(world, who, with_topics=True)
    if who.side == "foe":
        moods.alarm(world, who)


def _discuss(act: Act, who: Thing, name: str, topic: Topic) -> None:
    world = act.world
    if not act.step.idea:
        world.did("asked", act.actor, who, word=topic.name)
    if topic.price:
        world.hero.money -= min(topic.price, world.hero.money)
        act.did("paid", amount=topic.price)
    if topic.text:
        world.emit(Said(who, (topic.text,)))
    who.asked.add(name)
    effects.run(world, topic.effects, Cause(act.actor, who, who))


@verb("attempts", "speech", "from_afar", "in_a_fight", restraint="delegating")
def order(act: Act) -> Doing:
    world = act.world
    ally = act.target or next((m for m in world.party() if m is not act.actor), None)
    if ally is None or ally is act.actor:
        raise RefusedError("no_ally", instead=Step("befriend"))
    if not ally.is_creature:
        return at_once(lambda: act.did("order_ignored", ally))
    task = act.step.task or Step("follow")
    if targets.is_spared(ally, task) or (ally.is_untouchable and _is_rough(world, task)):
        raise RefusedError("untouchable", ally, instead=Step("talk", ally.id))
    if not conditions.can_act(world, ally):
        raise RefusedError("helpless", ally, instead=Step("heal", ally.id))
    if ally.side == "party":
        return _command(act, ally, task)
    a_deed = task.verb not in ("improvise", "show") and _is_a_small_favour(world, ally, task)
    return attempt(act) if act.step.idea and not a_deed else _request(act, ally, task)


def _command(act: Act, ally: Thing, task: Step) -> Doing:
    act.world.did("ordered", act.actor, ally, word=task.word or task.verb)
    ally.task = None if task.verb == "follow" else task
    if act.alongside:
        yield Effort.FREE
    return (yield from _oversee(act, ally, task))


def _request(act: Act, who: Thing, task: Step) -> Doing:
    world = act.world
    yield from reach(act, who, SPEAKING_RANGE)
    conditions.cure(world, act.actor, "hidden")
    open_to_it = who.side == "neutral" and "mindless" not in who.props
    mood = moods.mood(world, who)
    check = Check(approach="charm", talent="persuade", edge=mood)
    agreed = (open_to_it and _is_a_small_favour(world, who, task)) and (
        mood > 0 or world.rules.check(world, act.actor, check, who)
    )
    world.emit(Requested(act.actor, who, task, agreed))
    if not agreed:
        if who.side == "foe":
            moods.alarm(world, who)
        return Effort.ACTION
    who.task = task
    if act.alongside:
        yield Effort.FREE
    effort = yield from _oversee(act, who, task)
    if who.side != "party":
        who.task = None
    return effort


def _is_rough(world: World, task: Step) -> bool:
    verb, thing = world.verb(task.verb), world.state.things.get(task.target or "")
    a_meal = verb.restraint == "consuming" and not (thing and thing.is_creature)
    return task.manner in ("force", "magic") or (verb.has("violent") and not a_meal)


def _is_a_small_favour(world: World, who: Thing, task: Step) -> bool:
    """It hurts nobody, costs no stock, and does not do the party's set pieces for it."""
    verb = world.verb(task.verb)
    if _is_rough(world, task) or intent.is_taunt(task) or task.sort or task.place:
        return False
    if who.piece and f"solved:{who.piece}" not in world.state.flags and task.verb != "improvise":
        return False
    named = [world.state.things.get(name or "") for name in (task.target, task.other)]
    if not all(_may_handle(world, who, thing) for thing in named if thing):
        return False
    if task.verb == "move":
        return who.kind.behaviour not in ("rooted", "guard")
    needs_a_thing = verb.has("countable") or verb.usual_object is not None
    return verb.has("favour") and (named[0] is not None or not needs_a_thing)


def _may_handle(world: World, who: Thing, thing: Thing) -> bool:
    if thing.is_creature:
        return True
    its_own = world.bearer(thing) is who
    a_key = any(kind.key in thing.kind.sorts for kind in world.campaign.kinds.values())
    return not (
        thing.slot == "stock"
        or thing.leads_to
        or gear.needed_part(world, thing)
        or thing.props & {"explosive", "locked", "coins"}
        or (its_own and (a_key or thing.slot in gear.WORN or who.kind.shop))
        or (not its_own and fetching.owner(world, thing))
    )


def _oversee(act: Act, doer: Thing, task: Step) -> Doing:
    """The lead waits, on guard, for the task to be finished."""
    world = act.world
    lasting = doer.side == "party" and world.verb(task.verb).has("stance")
    if act.alongside and (doer.task is None or lasting):
        return Effort.FREE
    for rounds in range(ERRAND_ROUNDS):
        threatened = bool(knowledge.threats(world))
        if threatened:
            conditions.afflict(world, act.actor, "guarded", 1)
        yield Effort.ACTION
        done = doer.task is None or lasting or not conditions.can_act(world, doer)
        if done or (threatened and rounds >= 2):
            break
    return Effort.FREE
