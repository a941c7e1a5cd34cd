"""Winning creatures over or scaring them off: give, show, befriend and intimidate."""

from toader_service.engine.action import Act, Doing, RefusedError, after
from toader_service.engine.actions import fetching, targets
from toader_service.engine.actions.approaching import reach
from toader_service.engine.actions.verbs.handling import keep_if_needed, put
from toader_service.engine.actions.verbs.improvising import have_a_go
from toader_service.engine.actors import gear, knowledge, moods
from toader_service.engine.attempts import comebacks
from toader_service.engine.content.script import Check
from toader_service.engine.declaration import verb
from toader_service.engine.physics import conditions
from toader_service.engine.plan import Step
from toader_service.engine.sorts import is_a
from toader_service.engine.state import Thing
from toader_service.engine.world import World

HANDSOME = 10  # the value of a gift that anyone who speaks is pleased with


@verb(
    "speech", "from_pack", "journeys", "countable", "parley", "presents", "dumps", "spoils",
    "mere_means", "favour", restraint="spares_only", said=("give something", "give", "to"),
)  # fmt: skip
def give(act: Act) -> Doing:
    world, gift, receiver = act.world, act.target, act.other
    if gift is not None and gift.is_creature and receiver is None:
        gift, receiver = None, gift
    receiver = targets.listener(act, receiver)
    if gift is None:
        return _bribe(act, receiver)
    if not receiver.is_creature:
        return put(act)
    if gift.is_creature:
        return have_a_go(act, "charm")
    if receiver.side == "party" and "down" in receiver.conditions and is_a(world, gift, "healing"):
        return world.verb("heal")(act.instead("heal", receiver, gift))
    if receiver.side != "party":
        keep_if_needed(world, gift)
    elif world.bearer(gift) is receiver:
        raise RefusedError("already_have", gift)

    def hand_over() -> None:
        act.did("gave", gift, receiver)
        receive_gift(act, gift, receiver)

    return after(fetching.fetch(act, gift), reach(act, receiver), do=hand_over)


def receive_gift(act: Act, gift: Thing, receiver: Thing) -> None:
    world = act.world
    gift.wielded = False
    gear.outfit(world, receiver, gift)
    if receiver.side == "party":
        return
    comebacks.keep_promise(world, receiver, gift)
    loved = any(is_a(world, gift, sort) for sort in receiver.kind.likes)
    decent = "edible" in gift.props or (gift.kind.value >= HANDSOME and "speaks" in receiver.props)
    if not loved and (not decent or "mindless" in receiver.props):
        world.did("gift_shrugged", receiver, gift)
        return
    receiver.dealings.add("gift")
    world.did("gift_liked", receiver, gift)
    moods.speak(world, receiver, "gift")
    moods.sway(world, receiver, 2 if loved else 1)
    if "edible" in gift.props:
        world.remove(gift)
    if (loved and "stubborn" not in receiver.props) or (
        receiver.side == "foe"
        and _charm(act, receiver, "bribe", int(loved))
        and moods.gives_way(world, receiver)
    ):
        moods.calm(world, receiver)


@verb(
    "mere_means", "pack_first", "parley", "presents", "keeps", "greets",
    restraint="harmless", said=("show something", "show", "to"),
)  # fmt: skip
def show(act: Act) -> Doing:
    """What cannot be carried over is pointed at."""
    world, thing = act.world, act.need_target()
    viewer = targets.listener(act, act.other)
    in_hand = fetching.is_carried(world, thing)

    def hold_up() -> None:
        act.did("showed" if in_hand else "pointed_out", thing, viewer)
        if viewer.is_creature and viewer is not act.actor and conditions.can_act(world, viewer):
            _behold(world, viewer, thing)

    getting = [fetching.fetch(act, thing)] if in_hand else []
    return after(*getting, reach(act, viewer, 2), do=hold_up)


def _behold(world: World, viewer: Thing, thing: Thing) -> None:
    if any(is_a(world, thing, sort) for sort in viewer.kind.likes):
        world.did("coveted", viewer, thing)
    elif any(is_a(world, thing, sort) for sort in viewer.kind.fears):
        world.did("dreaded", viewer, thing)
    else:
        world.did("looked_over", viewer, thing)
    if viewer.side == "foe":
        moods.alarm(world, viewer)


def going_rate(who: Thing) -> int:
    """What it takes to be worth listening to."""
    return 3 * who.kind.size * (4 if "stubborn" in who.props else 1)


def _bribe(act: Act, who: Thing) -> Doing:
    world = act.world
    if who.side == "party" or "speaks" not in who.props or "mindless" in who.props:
        raise RefusedError("no_use_for_money", who, instead=Step("befriend", who.id))
    amount = max(1, act.step.amount or min(going_rate(who), world.hero.money))
    if amount > world.hero.money:
        raise RefusedError("too_dear", who, amount, instead=Step("befriend", who.id))

    def pay() -> None:
        paid = min(amount, world.hero.money)
        world.hero.money -= paid
        who.money += paid
        act.did("bribed", who, amount=paid)
        if comebacks.repay(world, who, paid):
            return
        generosity = min(2, paid // going_rate(who))
        if generosity and (who.side != "foe" or _charm(act, who, "bribe", generosity + 1)):
            who.dealings.add("bribed")
            if moods.gives_way(world, who):
                moods.sway(world, who, 1)
                moods.calm(world, who)
        else:
            world.did("bribe_failed", who)

    return after(reach(act, who), do=pay)


def _charm(act: Act, who: Thing, talent: str, edge: int = 0) -> bool:
    edge += (moods.mood(act.world, who) > 0) + ("beaten" in who.conditions)
    edge -= ("attacked" in who.dealings and who.side == "foe") + 2 * (
        "stubborn" in who.props and who.side == "foe"
    )
    check = Check(approach="charm", talent=talent, edge=max(-3, min(3, edge)))
    return act.world.rules.check(act.world, act.actor, check, who)


@verb(
    "mere_means", "speech", "parley", "greets",
    restraint="harmless", rivals=("attack",),
    variants={"recruit": ("recruit someone", "recruit", "with")},
)  # fmt: skip
def befriend(act: Act) -> Doing:
    who = targets.listener(act, act.target)
    if not who.is_creature or who is act.actor:
        return have_a_go(act, "charm")
    return after(reach(act, who, 2), do=lambda: _woo(act, who))


def _woo(act: Act, who: Thing) -> None:
    world = act.world
    conditions.cure(world, act.actor, "hidden")
    conditions.cure(world, who, "asleep")
    if who.side == "party":
        act.did("fussed_over", who)
        conditions.afflict(world, who, "inspired")
    elif "mindless" in who.props or not _charm(act, who, "befriend"):
        act.did("rebuffed", who)
        moods.speak(world, who, "refuse")
        if who.side == "foe":
            moods.alarm(world, who)
    elif who.side == "foe":
        if moods.gives_way(world, who):
            act.did("charmed", who)
            who.mood = max(who.mood, 0)
            moods.calm(world, who)
    else:
        act.did("charmed", who)
        moods.sway(world, who, 1)
        moods.ask_along(world, who, asked=act.step.topic == "recruit")


@verb(
    "mere_means",
    "speech",
    "parley",
    "from_afar",
    "repeatable",
    restraint="against_foes",
    usual_object="foe",
)
def intimidate(act: Act) -> Doing:
    who = targets.listener(act, act.target)
    if not who.is_creature or who.side == "party":
        return have_a_go(act, "flourish")
    return after(reach(act, who, 4), do=lambda: _menace(act, who))


def _menace(act: Act, who: Thing) -> None:
    world, actor = act.world, act.actor
    conditions.cure(world, actor, "hidden")
    conditions.cure(world, who, "asleep")
    bogey = any(
        is_a(world, thing, sort)
        for sort in who.kind.fears
        for thing in (*world.party(), *knowledge.carried(world))
    )
    edge = actor.kind.size - who.kind.size + 2 * bogey - 2 * ("stubborn" in who.props)
    edge += world.rules.health(world, who) < 1
    check = Check(approach="nerve", talent="intimidate", edge=max(-3, min(3, edge)))
    if "mindless" not in who.props and world.rules.check(world, actor, check, who):
        if moods.gives_way(world, who):
            act.did("menaced", who)
            moods.frighten(world, who)
    else:
        act.did("menaced_badly", who)
        if who.side == "foe":
            moods.alarm(world, who)
    if who.side == "neutral":
        who.mood = max(-2, who.mood - 1)
