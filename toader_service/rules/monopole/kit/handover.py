"""Hands the engine's verbs over to kits, grenades and silencers."""

from toader_service.engine.action import Act, Doing, RefusedError
from toader_service.engine.actions import dispatch
from toader_service.engine.actions.verbs import VERBS
from toader_service.engine.plan import Step
from toader_service.rules.monopole.book import Book

_KIT_VERBS = {
    "identity": "forge",
    "fusion": "recharge",
    "repair": "repair",
    "med": "heal",
    "multitool": "hack",
}


def with_gear(book: Book, verb: str, act: Act) -> Doing:
    """The engine's verb, unless the thing to be used has an action of its own."""
    tool, other = (act.other, act.target) if verb == "attack" else (act.target, act.other)
    if tool is None:
        return VERBS[verb](act)
    keys, aim = book.keys(tool), other.id if other else None
    if keys.grenade:
        step = Step("grenade", aim, tool.id)
    elif verb == "use" and keys.kit in _KIT_VERBS:
        step = Step(_KIT_VERBS[keys.kit], aim)
    elif verb == "use" and keys.kit == "bypass":
        raise RefusedError("bypass_waits", tool)
    elif verb == "use" and keys.silencer:
        step = Step("silence", aim)
    else:
        return VERBS[verb](act)
    # Going back through the dispatcher lets a script answer to the kit's verb.
    return dispatch.prepare(Act(act.world, act.actor, step))
