"""Wear, wield, remove, and craft, which attaches one thing to another."""

from toader_service.engine.action import Act, Doing, Effort, RefusedError, after, at_once
from toader_service.engine.actions import fetching, targets
from toader_service.engine.actions.approaching import reach
from toader_service.engine.actions.verbs.improvising import have_a_go, wrestle
from toader_service.engine.actions.verbs.trading import steal
from toader_service.engine.actors import gear
from toader_service.engine.declaration import verb
from toader_service.engine.plan import Step
from toader_service.engine.state import Thing


@verb("mere_means", "pack_first", "countable", restraint="wearing", usual_object="clothing")
def wear(act: Act) -> Doing:
    """What is not made for wearing goes in the slot that the topic names, or on the clothes."""
    thing = targets.obvious(act, lambda t: t.kind.slot not in (None, "hands") and t.slot == "pack")
    if thing.is_creature:
        return have_a_go(act, "finesse")
    asked = act.step.topic if act.step.topic in gear.WORN else None
    slot = asked or (thing.kind.slot if thing.kind.slot != "hands" else None)
    if slot is None:
        return craft(act.instead("craft", thing))
    if thing.holder == act.actor.id and thing.slot == slot:
        raise RefusedError("already_worn", thing, instead=Step("remove", thing.id))

    def don() -> None:
        if displaced := gear.equip(act.world, act.actor, thing, slot):
            act.did("stowed", displaced)
        if slot == thing.kind.slot:
            act.did("wore", thing)
        else:
            act.world.did("wore_oddly", act.actor, thing, word=slot)

    return after(fetching.fetch(act, thing), do=don)


@verb("pack_first", "in_a_fight", restraint="wielding", usual_object="weapon")
def wield(act: Act) -> Doing:
    world = act.world
    thing = targets.obvious(act, world.rules.might, "no_weapon")
    if thing.is_creature:
        return wrestle(act.instead("grapple", thing))

    def brandish() -> None:
        gear.wield(world, act.actor, thing)
        if world.rules.might(thing):
            act.did("wielded", thing)
        else:
            act.did("wielded_oddly", thing)

    return after(fetching.fetch(act, thing), do=brandish, effort=Effort.FREE)


@verb(
    "from_pack",
    restraint="spares_only", rivals=("wear", "craft"),
    said=("take something off", "take off", "from"),
)  # fmt: skip
def remove(act: Act) -> Doing:
    world, thing = act.world, act.need_target()
    if fetching.owner(world, thing):
        return steal(act.instead("steal", thing))
    if not fetching.is_carried(world, thing) or thing.slot == "pack":
        fits = Step("wear", thing.id) if fetching.is_portable(act.actor, thing) else None
        raise RefusedError("not_worn", thing, instead=fits)

    def doff() -> None:
        thing.wielded = False
        world.hand(thing, world.bearer(thing))
        act.did("stowed", thing)

    return at_once(doff, Effort.FREE)


@verb(
    "mere_means", "from_pack", "countable", "presents",
    restraint="attaching", like="wear", said=("attach something", "attach", "to"),
    variants={"make": ("make something", "make something of", "and")},
)  # fmt: skip
def craft(act: Act) -> Doing:
    world, part = act.world, act.target
    if part is None or part.is_creature or act.step.topic == "make":
        return have_a_go(act, "finesse")
    base = act.other or _clothes(act)
    if base is part or any(held is base for held in world.everything_in(part)):
        raise RefusedError("inside_itself", part)
    if world.bearer(base).side != "party" and not fetching.is_portable(act.actor, base):
        return have_a_go(act, "finesse")
    if part.slot == "attached" and (act.other is None or part.holder == base.id):
        raise RefusedError("already_worn", part, instead=Step("remove", part.id))
    to_hand = reach(act, base) if world.bearer(base).side == "party" else fetching.fetch(act, base)
    return after(fetching.fetch(act, part), to_hand, do=lambda: _attach(act, part, base))


def _clothes(act: Act) -> Thing:
    return next((t for t in gear.worn(act.world, act.actor) if t.slot == "body"), act.actor)


def _attach(act: Act, part: Thing, base: Thing) -> None:
    world = act.world
    if not part.exists or not base.exists:
        raise RefusedError("gone", base if part.exists else part)
    if base.is_creature and base is not act.actor and part.kind.slot:
        gear.equip(world, base, part, part.kind.slot)
    else:
        world.hand(part, base, "attached")
    if base is act.actor:
        act.did("adorned", part)
    else:
        act.did("attached", part, base)
