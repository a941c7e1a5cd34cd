"""What comes before a casting roll in any system: which spell, and at what."""

from dataclasses import replace

from toader_service.engine.action import Act, RefusedError
from toader_service.engine.actions import targets
from toader_service.engine.content.kinds import Spell
from toader_service.engine.state import Thing


def choose_spell(act: Act) -> Spell:
    """The spell that the step names, or else the known one that best suits its target."""
    spells = act.world.campaign.spells
    known = [spells[spell] for spell in act.actor.spells if spell in spells]
    if not known:
        raise RefusedError("no_spells")
    aims = _aims(act)
    fittest = min(known, key=lambda spell: aims.index(spell.aim))
    if act.step.topic not in spells:
        return fittest
    if act.step.topic not in act.actor.spells:
        raise RefusedError("unknown_spell", instead=replace(act.step, topic=fittest.id))
    return spells[act.step.topic]


def choose_target(act: Act, spell: Spell) -> Thing:
    world, caster = act.world, act.actor
    if spell.aim == "self":
        return caster
    if act.target is not None:
        return act.target
    if spell.aim == "foe":
        return targets.foe(act)
    if spell.aim == "thing":
        raise RefusedError("spell_needs_target")
    friends = world.party() if caster.side == "party" else [caster]
    return min(friends, key=lambda friend: world.rules.health(world, friend))


def _aims(act: Act) -> tuple[str, ...]:
    """Every aim, with the most suitable first."""
    target = act.target
    if target is None:
        hostile = act.world.state.fighting
    elif not target.is_creature:
        return "thing", "foe", "friend", "self"
    else:
        hostile = target.side != act.actor.side
    return ("foe", "thing", "friend", "self") if hostile else ("friend", "self", "foe", "thing")
