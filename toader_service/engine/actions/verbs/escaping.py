"""Getting out of trouble: flee and hide."""

import numpy as np

from toader_service.engine import edges
from toader_service.engine.action import Act, Doing, RefusedError, after, at_once
from toader_service.engine.actions import approaching, targets
from toader_service.engine.actions.verbs.moving import struggle
from toader_service.engine.actors import knowledge
from toader_service.engine.content.script import Check
from toader_service.engine.declaration import verb
from toader_service.engine.physics import conditions
from toader_service.engine.plan import Step
from toader_service.engine.space import walking
from toader_service.engine.space.geometry import Pos, distance
from toader_service.engine.state import Thing
from toader_service.engine.world import World

BOLT = 22  # how far a safe place may be and still count as near
SAFE_GAP = 7
HIDING_ROUNDS = 60


@verb(
    "movement", "self_sufficient", "in_a_fight", "answers_foes", "escapes", "spoils",
    restraint="fleeing", rivals=("attack", "befriend"), said=("run away", "run from", "with"),
)  # fmt: skip
def flee(act: Act) -> Doing:
    """With the topic "nearby", the party does not leave the place."""
    world = act.world
    if act.actor.held_by:
        return struggle(act)
    threats = knowledge.threats(world)
    if not threats or act.actor is not world.lead:
        danger = act.target or targets.best_foe(world, act.actor)
        return at_once(lambda: _back_away(act, danger))
    refuge = _refuge(world, threats[0].pos, may_leave=act.step.topic != "nearby")
    if refuge is None:
        raise RefusedError("cornered", threats[0], instead=Step("attack", threats[0].id))
    return at_once(lambda: _retreat(act, threats, refuge))


def _back_away(act: Act, danger: Thing | None) -> None:
    world, actor = act.world, act.actor
    strangers = (c for c in world.creatures if c.side != "party" and world.sees(c))
    danger = danger or targets.nearest(world, actor, strangers)
    walking.retreat(
        world, actor, world.where(danger) if danger and world.is_here(danger) else actor.pos
    )
    if danger:
        act.did("backed_away", danger)
    else:
        act.did("fled_nothing")


def _refuge(world: World, danger: Pos, may_leave: bool) -> Thing | Pos | None:
    """A known way out, or else known ground out of sight, that the party can get to first."""
    board, gait = world.board, world.gait(world.lead)
    ours, theirs = board.field(world.lead.pos, gait), board.field(danger, gait)
    near = (ours <= 2 * BOLT) & (ours <= theirs)
    for way in world.here if may_leave else ():
        familiar = way.leads_to in world.state.levels and "locked" not in way.props
        if familiar and way.seen and near.item(way.pos[1], way.pos[0]):
            return way
    sheltered = near & (theirs >= 2 * SAFE_GAP) & board.unpack(board.level.seen & ~board.visible)
    if not sheltered.any():
        return None
    y, x = np.unravel_index(np.argmax(np.where(sheltered, theirs, -1)), sheltered.shape)
    return int(x), int(y)


def _retreat(act: Act, threats: list[Thing], refuge: Thing | Pos) -> None:
    world = act.world
    if not world.rules.may_retreat(world, world.party()):
        act.did("retreat_failed", threats[0])
        return
    act.did("retreated", threats[0])
    for foe in threats:
        foe.alert, foe.lure = False, None
        foe.dealings.discard("eyed")
    if isinstance(refuge, Thing):
        approaching.depart(world, refuge)
        return
    for member in approaching.travellers(world):
        walking.approach(world, member, refuge, limit=BOLT)


@verb(
    "mere_means", "stance", "repeatable", "escapes",
    restraint="harmless", rivals=("attack",), said=("hide", "hide behind", "from"),
)  # fmt: skip
def hide(act: Act) -> Doing:
    if act.target is None or act.target is act.actor:
        return at_once(lambda: _hide(act, None))
    return after(approaching.reach(act, act.target), do=lambda: _hide(act, act.target))


def _hide(act: Act, behind: Thing | None) -> None:
    world, actor = act.world, act.actor
    watchers = knowledge.threats(world)
    exposed = any(not edges.cover(world, foe.pos, actor) for foe in watchers)
    sheltered = behind is not None and behind.kind.size >= actor.kind.size - 1
    check = Check(approach="finesse", talent="hide", edge=sheltered - exposed)
    if not world.rules.check(world, actor, check):
        act.did("hid_badly", behind)
        return
    act.did("hid", behind)
    conditions.afflict(world, actor, "hidden", HIDING_ROUNDS)
    for creature in world.creatures:
        creature.dealings.discard("fooled")
    for foe in watchers:
        if actor is world.lead and distance(foe.pos, actor.pos) > 1:
            foe.alert, foe.lure = False, None
