"""When a step that names a detail is really about the detail's owner."""

from dataclasses import replace

from toader_service.engine.action import Act, Doing, Effort, RefusedError, after
from toader_service.engine.actions.approaching import reach
from toader_service.engine.content.kinds import DETAIL
from toader_service.engine.events import Looked
from toader_service.engine.plan import Step
from toader_service.engine.scripts import reactions
from toader_service.engine.space.details import owner_of
from toader_service.engine.state import Thing

_LOOKING = ("look", "read")
# These need the thing itself in hand, so the owner never stands in for it.
_GETTING = (
    "take",
    "steal",
    "eat",
    "drink",
    "wear",
    "wield",
    "throw",
    "give",
    "sell",
    "put",
    "drop",
)


def for_scripts(act: Act) -> Act:
    """The act as scripts see it: done to the owner, unless the detail is wanted for itself."""
    world, thing = act.world, act.target
    other = _whole(act, act.other)
    owner = owner_of(world, thing)
    if thing is None or owner is None:
        return act if other is act.other else replace(act, other=other)
    whole = replace(act, target=owner, other=None if other is owner else other)
    if act.step.verb == "take" and owner.is_creature:
        whole.step = replace(act.step, verb="steal")
    is_wanted = (thing.kind.role == "item" or owner.is_creature) and act.step.verb in _GETTING
    if is_wanted or act.step.verb in _LOOKING:
        noun = thing.kind.name.rpartition(" ")[2].removesuffix("s")
        return whole if noun in reactions.text_for(whole).lower() else act
    return whole


def redirect(act: Act) -> Doing | None:
    """Puts the whole in place of a part where the verb needs that. Returns any other answer."""
    world, thing, verb = act.world, act.target, act.step.verb
    if verb != "improvise" and act.step.idea is None:
        act.other = _whole(act, act.other)
    if thing is None or thing.slot != DETAIL:
        return None
    if verb == "move":
        return after(reach(act, thing), do=lambda: world.emit(Looked(thing)), effort=Effort.FREE)
    owner = owner_of(world, thing)
    if verb == "read" and owner and owner.kind.writing:
        act.target = owner
    is_wanted = verb in ("take", "steal") or (verb == "eat" and "edible" in thing.props)
    if is_wanted and thing.kind.role != "item":
        raise RefusedError(
            "attached" if owner else "out_of_reach", thing, instead=Step("look", thing.id)
        )
    if owner and verb not in (*_LOOKING, *_GETTING, "improvise") and act.step.idea is None:
        is_rough = owner.is_creature and (verb == "light" or world.verb(verb).has("violent"))
        act.target = owner if is_rough else _whole(act, thing)
    return None


def _whole(act: Act, thing: Thing | None) -> Thing | None:
    owner = owner_of(act.world, thing)
    return owner if owner and thing and thing.kind.role != "item" else thing
