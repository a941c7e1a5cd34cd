"""A reading as plain data: the `kind` and `steps` of `toader interpret --json`."""

from toader_service.engine.actors import knowledge
from toader_service.engine.plan import Order, Repeal, Step
from toader_service.engine.sorts import is_a
from toader_service.engine.world import World
from toader_service.language.reading import Reading

Summary = dict[str, str | None]


def summarise_steps(world: World, reading: Reading) -> list[Summary]:
    """A command's steps, or else the actions that its orders ask for, forbid or end."""
    if reading.kind == "grief":
        return []
    steps = list(reading.steps)
    for item in () if steps else (*reading.standing, *reading.waiting):
        if isinstance(item, Order):
            steps += item.steps
        elif isinstance(item, Repeal) and item.verb:
            steps.append(Step(item.verb, sort=item.sort))
    return [_summarise(world, step) for step in steps or reading.wishes]


def _summarise(world: World, step: Step) -> Summary:
    target = step.target or _one_in_view(world, step.sort)
    if target == world.lead.id:
        target = None  # whoever acts is not a thing in view
    if target is None and step.verb == "move" and step.direction and not step.amount:
        way = knowledge.exit_towards(world, step.direction)
        target = way.id if way else None
    other = step.other or _one_in_view(world, step.other_sort)
    if step.task:
        other = step.task.target or _one_in_view(world, step.task.sort)
    return {"verb": step.verb, "target": _whole(step, target), "other": _whole(step, other)}


def _whole(step: Step, name: str | None) -> str | None:
    """A detail is given as the thing that it belongs to."""
    return next((one.owner for one in step.details if one.id == name and one.owner), name)


def _one_in_view(world: World, sort: str | None) -> str | None:
    if sort is None or sort == "anything":
        return None
    things = (*knowledge.in_view(world), *knowledge.carried(world))
    return next((thing.id for thing in things if is_a(world, thing, sort)), None)
