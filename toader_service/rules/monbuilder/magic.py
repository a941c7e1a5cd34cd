"""Powers that cost EP. Those that attack compare Mind."""

from toader_service.engine.action import Act, Doing, RefusedError, after
from toader_service.engine.actions import approaching
from toader_service.engine.actors import moods
from toader_service.engine.cause import Cause
from toader_service.engine.content.kinds import Spell
from toader_service.engine.events import Cast
from toader_service.engine.plan import Step
from toader_service.engine.scripts import effects
from toader_service.engine.state import Thing
from toader_service.rules.common.casting import choose_spell, choose_target
from toader_service.rules.monbuilder.book import Book, change
from toader_service.rules.monbuilder.combat import attacks
from toader_service.rules.monbuilder.models import SpellKeys, Weapon
from toader_service.rules.monbuilder.moving import modes


def spell_keys(spell: Spell) -> SpellKeys:
    return SpellKeys.model_validate(spell.model_extra or {})


def cast(book: Book, act: Act) -> Doing:
    spell = choose_spell(act)
    target = choose_target(act, spell)
    _need_means(book, act, spell, target)
    approach = approaching.reach(act, target, max(1, spell.range))
    return after(approach, do=lambda: _work(book, act, spell, target))


def _need_means(book: Book, act: Act, spell: Spell, target: Thing) -> None:
    caster = act.actor
    if caster.held_by:
        raise RefusedError("held", instead=Step("grapple", topic="escape"))
    if caster.stats["ep"] < spell_keys(spell).cost:
        raise RefusedError("no_energy", instead=Step("rest"))
    kinds = act.world.campaign.kinds
    hatches = any(e.do == "spawn" and kinds[e.what].side == "party" for e in spell.effects)
    if hatches and len(act.world.party()) >= moods.MAX_PARTY:
        raise RefusedError("enough_minions")
    if target is not caster and modes.is_sheltered(book, act.world, target, caster):
        raise RefusedError("sheltered", target, instead=Step("wait"))


def _work(book: Book, act: Act, spell: Spell, target: Thing) -> None:
    world, caster, keys = act.world, act.actor, spell_keys(spell)
    _need_means(book, act, spell, target)
    world.show(Cast(caster, spell.id, target, "cast"), caster, target)
    if keys.bonus is not None and target.is_creature:
        arm = Weapon(
            bonus=keys.bonus,
            range=max(1, spell.range),
            element=keys.element,
            ep=keys.cost,
            magic=True,
        )
        if attacks.strike(book, world, caster, target, None, arm) is None:
            moods.provoke(world, target, caster)
            return
    else:
        change(world, caster, "ep", -keys.cost)
    effects.narrate(world, spell, Cause(caster, target))
