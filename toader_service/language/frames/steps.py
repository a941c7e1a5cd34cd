"""The last stage: a deed becomes a step, for one turn or for a standing order."""

from dataclasses import replace

from toader_service.engine.plan import Step
from toader_service.engine.scripts import reactions
from toader_service.engine.state import Thing
from toader_service.language.frames.shapes import Deed
from toader_service.language.grounding.mentions import Discourse, Mention


def settle(deed: Deed, talk: Discourse) -> Step:
    """The step for a command: of the things that it may mean, the first that can be done."""
    step, target, scene = deed.step, deed.target, talk.scene
    if deed.ally and deed.ally.thing:
        task = replace(step, target=_id(target), other=_id(deed.other))
        return Step("order", deed.ally.thing.id, task=task)
    if step.amount is None:
        step = replace(step, amount=target.amount)
    if target.sort and (target.every or (target.amount or 0) > 1) and not target.absent:
        step = replace(step, sort=target.sort, every=target.every)
    ids: list[str | None] = [thing.id for thing in target.things] or [step.target]
    others: list[str | None] = [thing.id for thing in deed.other.things[:3]] or [step.other]
    readings = [replace(step, target=one, other=other) for one in ids for other in others]
    if target.loose and step.word:  # whoever has an answer to this very word is the likeliest
        ready = {thing.id for thing in target.things if _answers_to(thing, step.word, talk)}
        readings.sort(key=lambda reading: reading.target not in ready)
    if len(readings) == 1:
        return readings[0]
    return next((reading for reading in readings if scene.vet(reading) is None), readings[0])


def generalise(deed: Deed, talk: Discourse) -> Step:
    """The step for a standing order, which names sorts so that it outlasts what is in view."""
    step, world = deed.step, talk.scene.world
    if (
        step.verb == "move"
        and step.target
        and (way := world.state.things[step.target].kind).direction
    ):
        step = replace(step, target=None, direction=way.direction)
    if deed.target.thing is world.lead:
        step = replace(step, target=world.lead.id)
    second = _sort(deed.other)
    # A second noun that the campaign has never heard of is a manner of speaking: "out loud".
    second = second if second and second != "anything" and talk.scene.can_meet(second) else None
    step = replace(step, sort=_sort(deed.target), other_sort=second)
    if deed.ally and deed.ally.thing:
        return Step("order", sort=deed.ally.thing.kind.id, task=step)
    return step


def _answers_to(thing: Thing, word: str, talk: Discourse) -> bool:
    return any(word in reaction.words for reaction in reactions.of(talk.scene.world, thing))


def _id(mention: Mention) -> str | None:
    return mention.thing.id if mention.thing else None


def _sort(mention: Mention) -> str | None:
    if mention.sort or not mention.loose or mention.thing is None:
        return mention.sort
    return mention.thing.kind.id
