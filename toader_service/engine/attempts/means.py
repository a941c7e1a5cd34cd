"""An ordinary verb that is done with an aim: "light the bin to distract him"."""

from toader_service.engine.action import Act, Doing, RefusedError
from toader_service.engine.attempts import resolving
from toader_service.engine.content.aims import DONE_ANYWAY
from toader_service.engine.declaration import Declaration
from toader_service.engine.events import Improvised

# The verb does not suit the thing, but a game master would let the player try.
_UNSUITED = (
    "fixed", "too_heavy", "no_target", "nothing_to_take", "nothing_to_climb", "nothing_to_read",
    "no_lock", "not_locked", "not_worn", "not_carried", "no_remedy", "not_hurt", "no_foe",
    "no_food", "no_drink", "no_lamp", "no_weapon", "which_way", "already_there",
)  # fmt: skip
_SECOND_EFFECTS = ("distract", "frighten", "lure", "hinder", "deceive", "win_over")


def by_means(act: Act, verb: Declaration) -> Doing:
    if verb.has("mere_means"):
        return resolving.attempt(act)
    try:
        return _then_pursue(act, verb(act))
    except RefusedError as error:
        if not is_for_unsuitability(error):
            raise
    return resolving.attempt(act)


def is_for_unsuitability(error: RefusedError) -> bool:
    a_detail = error.thing is not None and error.thing.kind.is_detail
    return error.reason in _UNSUITED or (error.reason == "not_yours" and a_detail)


def _then_pursue(act: Act, doing: Doing) -> Doing:
    world, idea = act.world, act.step.idea
    assert idea is not None
    began, place = len(world.events), world.state.place
    world.emit(Improvised(act.actor, None, passed=idea.aim in DONE_ANYWAY, told=idea.told))
    effort = yield from doing
    if any(isinstance(event, Improvised) for event in world.events[began + 1 :]):
        del world.events[began]  # The verb has handed over to an attempt.
    elif idea.aim in _SECOND_EFFECTS and world.state.place == place:
        this = resolving.understand(act)
        if this.stranger and this.stranger.exists and not this.stranger.is_untouchable:
            resolving.resolve(this, taken_up=True)
    return effort
