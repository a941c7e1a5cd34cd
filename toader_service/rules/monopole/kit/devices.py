"""Exotic devices, which a campaign writes as spells."""

from dataclasses import replace

from toader_service.engine.action import Act, Doing, after
from toader_service.engine.actions import approaching
from toader_service.engine.actors import moods
from toader_service.engine.cause import Cause
from toader_service.engine.events import Cast
from toader_service.engine.scripts import effects
from toader_service.engine.state import Thing
from toader_service.rules.common.casting import choose_spell, choose_target
from toader_service.rules.monopole import rolls, squad
from toader_service.rules.monopole.book import Book
from toader_service.rules.monopole.models import SpellKeys


def cast(book: Book, act: Act) -> Doing:
    """Whoever in the squad has the device works it."""
    world, user = act.world, _owner(act)
    theirs = replace(act, actor=user)
    spell = choose_spell(theirs)
    target = choose_target(theirs, spell)
    within = max(1, spell.range)

    def switch_on() -> None:
        squad.step_up(world, user, act.actor, target, within)
        penalty = SpellKeys.model_validate(spell.model_extra or {}).penalty
        bonus = rolls.situation(book, world, user, "magic", target) - penalty
        works = rolls.roll(world, user, "physicist", spell.name, bonus).passed
        world.show(Cast(user, spell.id, target, "cast" if works else "fizzled"), user, target)
        if works:
            if spell.aim == "foe":
                moods.provoke(world, target, user)
            effects.narrate(world, spell, Cause(user, target))

    return after(approaching.reach(act, target, within), do=switch_on)


def _owner(act: Act) -> Thing:
    """The best physicist with the device that was named, or else with any."""
    owners = [who for who in squad.volunteers(act.world, act.actor) if who.spells]
    named = [who for who in owners if act.step.topic in who.spells]
    return squad.best(named or owners or [act.actor], "physicist")
