"""The last stage: a deed becomes a step, for one turn or for a standing order."""

from dataclasses import replace

from toader_service.engine.plan import Step, Test
from toader_service.engine.scripts import reactions
from toader_service.engine.state import Thing
from toader_service.language.frames.risks import is_risky
from toader_service.language.frames.shapes import Deed
from toader_service.language.grounding.mentions import Discourse, Mention
from toader_service.language.syntax.triggers import Terms


def steps_for(deed: Deed, terms: Terms, talk: Discourse) -> tuple[Step, ...]:
    """The steps of a command, on its terms."""
    if deed.step.verb == "continue" and not deed.actor:
        return talk.scene.world.state.pending or (Step("explore"),)
    step, source, until = settle(deed, talk), deed.other.thing, terms.until
    step = replace(
        talk.scene.details.attach(step),
        provided=_condition(step, deed, terms, talk) or step.provided,
        until=until or step.until,
    )
    if step.verb == "take" and step.every and source and "container" in source.props:
        return (step,) if "open" in source.props else (Step("open", source.id), step)
    if until and until.what == "night" and step.verb in ("wait", "rest"):
        hour = "morning" if until.negated else "night"
        return (replace(step, topic=hour if step.verb == "wait" else "long", until=None),)
    return (step,)


def settle(deed: Deed, talk: Discourse) -> Step:
    """Of the things that the deed may mean, the first that it can be done to."""
    step, target, scene = _in_full(deed), deed.target, talk.scene
    if step.amount is None:
        step = replace(step, amount=target.amount)
    if target.sort and (target.every or (target.amount or 0) > 1) and not target.absent:
        step = replace(step, sort=target.sort, every=target.every)
    if target.absent:
        step = replace(step, sought=target.noun)
    if deed.other.absent:
        step = replace(step, other_sought=deed.other.noun)
    ids: list[str | None] = [thing.id for thing in target.things] or [step.target]
    others: list[str | None] = [thing.id for thing in deed.other.things[:3]] or [step.other]
    readings = [replace(step, target=one, other=other) for one in ids for other in others]
    if deed.actor and deed.actor.thing:
        task = replace(readings[0], together=False)
        return Step("order", deed.actor.thing.id, task=task, together=step.together)
    if target.loose and step.word:  # whoever has an answer to this very word is the likeliest
        ready = {thing.id for thing in target.things if _answers_to(thing, step.word, talk)}
        readings.sort(key=lambda reading: reading.target not in ready)
    if len(readings) == 1:
        return readings[0]
    return next((reading for reading in readings if scene.vet(reading) is None), readings[0])


def generalise(deed: Deed, talk: Discourse) -> Step:
    """The step for a standing order, which names sorts so that it outlasts what is in view."""
    step = replace(_in_full(deed), purpose=None, speech="", reason="")
    world = talk.scene.world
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
    step = replace(step, sort=_sort(deed.target) or step.sort, other_sort=second)
    if deed.actor and deed.actor.thing:
        return Step("order", sort=deed.actor.thing.kind.id, task=step)
    return step


def _in_full(deed: Deed) -> Step:
    spared = (one for m in deed.but for one in ((m.sort,) if m.sort else (t.id for t in m.things)))
    return replace(deed.step, but=tuple(dict.fromkeys(spared)))


def _condition(step: Step, deed: Deed, terms: Terms, talk: Discourse) -> Test | None:
    """A condition that the game can't test holds back only a deed that would be a risk."""
    test = terms.provided or next(iter(terms.when), None)
    if test and test.what == "is" and test.of is None:  # "if it's locked, smash the chest"
        about = (step.task or step).target
        test = replace(test, of=about) if about else Test("unknown")
    unknown = test is not None and test.what == "unknown"
    return None if unknown and not is_risky(deed, talk.scene.world) else test


def _answers_to(thing: Thing, word: str, talk: Discourse) -> bool:
    return any(word in reaction.words for reaction in reactions.of(talk.scene.world, thing))


def _sort(mention: Mention) -> str | None:
    if mention.sort or not mention.loose or mention.thing is None:
        return mention.sort
    return mention.thing.kind.id
