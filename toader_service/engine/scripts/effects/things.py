"""Effects that make, unmake and alter things."""

from toader_service.engine.actors import gear, knowledge, moods
from toader_service.engine.cause import Cause, EffectRule
from toader_service.engine.content.kinds import PROPERTIES
from toader_service.engine.content.script import Effect
from toader_service.engine.physics import locks
from toader_service.engine.scripts.effects.extent import amount_of
from toader_service.engine.sorts import is_a
from toader_service.engine.space import spawning, walking
from toader_service.engine.state import Thing
from toader_service.engine.world import World

MAX_SPAWN = 12


def _give(world: World, effect: Effect, subject: Thing, cause: Cause) -> None:
    receiver = subject if subject.exists else world.lead
    for _ in range(min(MAX_SPAWN, amount_of(world, effect))):
        gift = spawning.spawn(world, effect.what, world.where(receiver))
        if gift.kind.role == "item" and receiver.side == "party":
            world.did("received", receiver, gift)
            gear.acquire(world, receiver, gift)
        elif gift.kind.role == "item":
            world.hand(gift, receiver, "pack" if receiver.is_creature else "inside")


def _take(world: World, effect: Effect, subject: Thing, cause: Cause) -> None:
    offered = [cause.other] if cause.other and cause.other.exists else []
    things = {t.id: t for t in (*offered, *knowledge.carried(world)) if is_a(world, t, effect.what)}
    for thing in [t for t in things.values() if not t.is_creature][: amount_of(world, effect)]:
        world.did("parted_with", world.lead, thing)
        world.remove(thing)


def _money(world: World, effect: Effect, subject: Thing, cause: Cause) -> None:
    change = max(-world.hero.money, amount_of(world, effect))
    world.hero.money += change
    if change > 0:
        world.did("gained_money", world.lead, amount=change)
    elif change:
        world.did("paid", world.lead, amount=-change)


def _spawn(world: World, effect: Effect, subject: Thing, cause: Cause) -> None:
    for _ in range(min(MAX_SPAWN, amount_of(world, effect))):
        if len(world.creatures) < 5 * MAX_SPAWN:
            thing = spawning.spawn(world, effect.what, world.where(subject))
            thing.piece = cause.source.piece if cause.source else None
            if thing.side == "party" and len(world.party()) > moods.MAX_PARTY:
                thing.side = "neutral"


def _remove(world: World, effect: Effect, subject: Thing, cause: Cause) -> None:
    if subject.exists and subject is not world.hero:
        walking.land(world, subject, world.where(subject))
        world.remove(subject)


def _become(world: World, effect: Effect, subject: Thing, cause: Cause) -> None:
    if not subject.exists or subject is world.hero:
        return
    holder, slot = world.holder(subject), subject.slot
    _remove(world, effect, subject, cause)
    successor = spawning.spawn(world, effect.what, subject.pos)
    successor.leads_to, successor.piece = subject.leads_to, subject.piece
    successor.seen = subject.seen
    if holder and slot and successor.kind.role == "item":
        world.hand(successor, holder, slot)
        world.state.flags.add(f"got:{effect.what}")


def _lock(world: World, effect: Effect, subject: Thing, cause: Cause) -> None:
    subject.props = (subject.props - {"open"}) | {"locked"}
    world.board.changed()


def _open(world: World, effect: Effect, subject: Thing, cause: Cause) -> None:
    locks.unlock(world, subject)
    locks.swing_open(world, cause.actor, subject)


def _prop(world: World, effect: Effect, subject: Thing, cause: Cause) -> None:
    (subject.props.add if effect.do == "prop" else subject.props.discard)(effect.what)
    world.board.changed()


EFFECTS: dict[str, EffectRule] = {
    "give": EffectRule(_give, "hands it `amount` new things", "kind", on="actor"),
    "take": EffectRule(_take, "takes `amount` things from the party", "sort", on="hero"),
    "money": EffectRule(_money, "adds `amount` to the purse, or takes it", on="hero"),
    "spawn": EffectRule(_spawn, "puts `amount` new things beside it", "kind", on="self"),
    "remove": EffectRule(_remove, "takes it out of the game", on="self"),
    "become": EffectRule(_become, "replaces it with another kind", "kind", on="self"),
    "unlock": EffectRule(lambda world, _, it, c: locks.unlock(world, it), "unlocks it"),
    "lock": EffectRule(_lock, "shuts and locks it"),
    "open": EffectRule(_open, "unlocks and opens it"),
    "prop": EffectRule(_prop, "gives it a property", tuple(PROPERTIES)),
    "unprop": EffectRule(_prop, "takes a property from it", tuple(PROPERTIES)),
}
