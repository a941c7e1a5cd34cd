"""What the party is meant to be doing, and what a script needs before it can run."""

from toader_service.engine.actors import knowledge, moods
from toader_service.engine.content.campaign import Goal
from toader_service.engine.content.script import Needs
from toader_service.engine.events import GoalChanged
from toader_service.engine.state import Thing
from toader_service.engine.world import World


def open_goals(world: World) -> list[Goal]:
    """The current main goal, then the open side goals."""
    flags = world.state.flags
    live = [
        goal
        for goal in world.campaign.goals
        if goal.until not in flags and (not goal.after or goal.after in flags)
    ]
    return [goal for goal in live if not goal.side][:1] + [goal for goal in live if goal.side]


def announce_changes(world: World, before: list[Goal]) -> None:
    now = open_goals(world)
    for goal in before:
        if goal.until in world.state.flags:
            world.emit(GoalChanged(goal.text, done=True, side=goal.side))
    for goal in now:
        if not any(goal is old for old in before):
            world.emit(GoalChanged(goal.text, done=False, side=goal.side))


def are_met(world: World, needs: Needs, whose: Thing | None = None) -> bool:
    state = world.state
    return (
        state.flags.issuperset(needs.flags)
        and state.flags.isdisjoint(needs.not_flags)
        and world.hero.money >= needs.money
        and needs.night in (None, state.night)
        and (needs.mood is None or whose is None or moods.mood(world, whose) >= needs.mood)
        and all(knowledge.first_carried(world, sort) for sort in needs.has)
    )


def is_open(world: World, who: Thing, name: str | None) -> bool:
    """Whether it has this topic, and will speak of it now."""
    topic = who.kind.topics.get(name or "")
    spent = topic is not None and topic.once and name in who.asked
    return topic is not None and not spent and are_met(world, topic.needs, who)
