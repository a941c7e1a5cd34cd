"""Talk, and give an ally an order."""

from toader_service.engine.action import Act, Doing, Effort, RefusedError, after, at_once
from toader_service.engine.actions import targets
from toader_service.engine.actions.approaching import reach
from toader_service.engine.actions.verbs.trading import show_catalogue
from toader_service.engine.actors import knowledge, moods
from toader_service.engine.cause import Cause
from toader_service.engine.content.kinds import Topic
from toader_service.engine.declaration import verb
from toader_service.engine.events import Said
from toader_service.engine.physics import conditions
from toader_service.engine.plan import Step
from toader_service.engine.scripts import effects, goals
from toader_service.engine.state import Thing

SPEAKING_RANGE = 4
ERRAND_ROUNDS = 12
# These last until the ally is told otherwise, or the party moves on.


@verb(
    "anywhere", "journeys", "parley", "from_afar", "greets",
    restraint="harmless", said=("talk", "talk to", "about"),
)  # fmt: skip
def talk(act: Act) -> Doing:
    world = act.world
    who = targets.listener(act, act.target)
    name = act.step.topic or ""
    topic = who.kind.topics.get(name)
    if topic and (f"topic {name}" in who.memory or not goals.are_met(world, topic.needs, who)):
        topic = None
    if topic and topic.price > world.hero.money:
        raise RefusedError("too_dear", who, topic.price, instead=Step("talk", who.id))

    def converse() -> None:
        conditions.cure(world, act.actor, "hidden")
        conditions.cure(world, who, "asleep")
        _confront(act, who)
        if topic:
            _discuss(act, who, name, topic)
        else:
            _chat(act, who)

    effort = Effort.ACTION if world.state.fighting else Effort.FREE
    return after(reach(act, who, SPEAKING_RANGE), do=converse, effort=effort)


def _confront(act: Act, who: Thing) -> None:
    """A theft that went unseen is missed sooner or later, and there is one obvious suspect."""
    if "suspects" in who.memory and who.side == "neutral":
        who.memory = (who.memory - {"suspects"}) | {"robbed"}
        act.world.did("missed_something", who)
        moods.speak(act.world, who, "theft")
        moods.sway(act.world, who, -1)


def _chat(act: Act, who: Thing) -> None:
    world = act.world
    if not who.is_creature and not who.kind.lines and not who.kind.topics:
        act.did("talked_to_thing", who)
        return
    act.did("greeted", who)
    who.memory.add("greeted")
    mood = -1 if who.side == "foe" else moods.mood(world, who)
    occasion = "friendly" if mood >= 2 else "wary" if mood < 0 else "greet"
    if act.step.topic:
        world.did("no_comment", who)
    elif not moods.speak(world, who, occasion) and not moods.speak(world, who, "greet"):
        world.did("no_answer", who)
    show_catalogue(world, who, with_topics=True)
    if who.side == "foe":
        moods.alarm(world, who)


def _discuss(act: Act, who: Thing, name: str, topic: Topic) -> None:
    world = act.world
    world.did("asked", act.actor, who, word=topic.name)
    if topic.price:
        world.hero.money -= min(topic.price, world.hero.money)
        act.did("paid", amount=topic.price)
    if topic.text:
        world.emit(Said(who, (topic.text,)))
    who.memory.add(f"topic {name}" if topic.once else f"asked {name}")
    effects.run(world, topic.effects, Cause(act.actor, who, who))


@verb("from_afar", "in_a_fight", restraint="delegating")
def order(act: Act) -> Doing:
    world = act.world
    ally = act.target or next((m for m in world.party() if m is not act.actor), None)
    if ally is None or ally is act.actor:
        raise RefusedError("no_ally", instead=Step("befriend"))
    if ally.side != "party" or not ally.is_creature:
        return at_once(lambda: act.did("order_ignored", ally))
    if not conditions.can_act(world, ally):
        raise RefusedError("helpless", ally, instead=Step("heal", ally.id))
    return _oversee(act, ally, act.step.task or Step("follow"))


def _oversee(act: Act, ally: Thing, task: Step) -> Doing:
    """The lead waits, on guard, for the ally to finish."""
    world = act.world
    world.did("ordered", act.actor, ally, word=task.word or task.verb)
    ally.task = None if task.verb == "follow" else task
    for rounds in range(ERRAND_ROUNDS):
        threatened = bool(knowledge.threats(world))
        if threatened:
            conditions.afflict(world, act.actor, "guarded", 1)
        yield Effort.ACTION
        done = (
            ally.task is None
            or world.verb(task.verb).has("stance")
            or not conditions.can_act(world, ally)
        )
        if done or (threatened and rounds >= 2):
            break
    return Effort.FREE
