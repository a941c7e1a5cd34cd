"""One post's worth of game: the engine's front door."""

from toader_service.engine import canon, fate
from toader_service.engine.actors import knowledge, perception
from toader_service.engine.attempts import comebacks
from toader_service.engine.cause import Cause
from toader_service.engine.dice import Stream
from toader_service.engine.events import (
    Began,
    Decided,
    Ended,
    Entered,
    Event,
    NewHero,
    Ordered,
    Told,
)
from toader_service.engine.loop import resuming, rounds
from toader_service.engine.loop.lead import Conduct
from toader_service.engine.plan import Plan, Step, repeating
from toader_service.engine.saving.snapshot import in_todays_names
from toader_service.engine.scripts import effects, goals
from toader_service.engine.sorts import brings_to_mind
from toader_service.engine.space import details, places, spawning
from toader_service.engine.standing import backing, errands, orders
from toader_service.engine.state import State
from toader_service.engine.world import PostState, World


def play(world: World, plan: Plan, dice: Stream | None = None) -> list[Event]:
    """Plays the plan, changing the world, and returns what the players saw happen.

    The same state and plan always give the same result. In a new game, and after an ending, the
    turn opens a run and the plan's steps are not taken.
    """
    if plan.paused:
        return []
    state, plan = world.state, in_todays_names(plan, world.campaign).with_words_of(plan)
    state.turn += 1
    world.dice = dice or Stream(state.seed, "dice", state.turn)
    world.events, world.stops, world.post = [], [], PostState(plan.ruling)
    opening = not state.run or state.ending is not None
    command = () if opening else repeating(plan.steps, world.last_command)
    command = tuple(canon.without(step, plan.moderation.wording) for step in command)
    world.last_command = command
    if opening:
        _begin_run(world)
    goals_before = goals.open_goals(world)
    backing.moderate(world, plan.moderation)
    _apply_decisions(world, plan)
    _adopt_rules(world, plan)
    rounds.settle(world)
    if not opening and not world.state.ending:
        world.stops.clear()
        details.make_real(world, command)
        with resuming.keeping_journey(world, command):
            rounds.run(world, Conduct(world, command).efforts())
    world.befall(world.lead, "paused")
    rounds.settle(world)
    _wind_up(world)
    canon.credit(world, command, plan.backer)
    if world.state.ending:
        _end_run(world, world.state.ending)
    else:
        goals.announce_changes(world, goals_before)
    return world.events


def has_work(world: World) -> bool:
    """Whether a turn with no command would have anything to show."""
    return world.state.ending is not None or errands.has_work(world)


def _begin_run(world: World) -> None:
    old = world.state
    world.state = State(old.seed, old.turn, old.run + 1, graves=old.graves, told=old.told)
    world.state.adopted = old.adopted
    world.reindex()
    places.enter(world, world.campaign.start, [])
    hero = fate.new_hero(world, None)
    for kind in world.campaign.heroes.companions:
        spawning.spawn(world, kind, hero.pos).side = "party"
    world.events = [
        Began(world.state.run),
        NewHero(hero, None),
        Told(world.campaign.opening, hero),
        Entered(world.campaign.start, first=True),
        *(event for event in world.events if not isinstance(event, NewHero | Entered)),
    ]
    places.announce(world, hero, first=True)
    rounds.settle(world)


def _apply_decisions(world: World, plan: Plan) -> None:
    """What was settled outside the game: by the game master, and by the vote."""
    state = world.state
    effects.run(world, plan.edicts, Cause(world.lead))
    if state.choices and plan.vote is not None:
        choice = state.choices.pop(0)
        option = choice.options[plan.vote % len(choice.options)]
        world.emit(Decided(choice, option))
        effects.narrate(world, option, Cause(world.hero))
    if plan.ask:
        state.choices.insert(0, plan.ask)


def _adopt_rules(world: World, plan: Plan) -> None:
    for given in plan.standing:
        orders.adopt(world, given)
    for motion in plan.motions:
        orders.adopt(world, motion.rule, motion.backers)
    for entry in backing.enforce_limit(world, plan.moderation.most_each):
        world.emit(Ordered(entry, "lapsed"))


def _wind_up(world: World) -> None:
    state = world.state
    state.pending = tuple(step for step in state.pending if not _is_moot(world, step))
    perception.note_stares(world)
    _show_feelings(world)
    if not (state.ending or state.fighting):
        comebacks.bring_up(world)
    for entry in state.standing:
        entry.served = {key for key in entry.served if errands.still_counts(world, key)}
        if entry.order and entry.order.mode != "do" and state.fighting:
            entry.last_used = state.turn


def _is_moot(world: World, step: Step) -> bool:
    """Whether a step that is waiting for "continue" has been overtaken by events."""
    if step.verb == "explore":
        return step is world.state.pending[0] and not knowledge.unexplored(world)
    return any(name and name not in world.state.things for name in (step.target, step.other))


def _show_feelings(world: World) -> None:
    """The hero reacts, once, to each thing that is feared or hated."""
    for entry in world.state.standing:
        trait = entry.trait
        if trait is None or trait.about is None or trait.feeling not in ("fear", "hatred"):
            continue
        for thing in knowledge.in_view(world):
            key = f"0 {thing.id}"
            if key not in entry.served and brings_to_mind(world, thing, trait.about):
                entry.served.add(key)
                entry.last_used = world.state.turn
                if trait.feeling == "fear":
                    world.did("dreaded", world.hero, thing)
                else:
                    world.did("glowered", world.hero, thing)
                break


def _end_run(world: World, ending_id: str) -> None:
    lines = world.campaign.endings[ending_id].epilogue
    epilogue = tuple(line.text for line in lines if goals.are_met(world, line.needs))
    world.state.pending, world.state.choices = (), []
    world.emit(Ended(ending_id, epilogue))
