"""Buy, sell and steal."""

from toader_service.engine.action import Act, Doing, Effort, RefusedError, after
from toader_service.engine.actions import fetching, targets
from toader_service.engine.actions.approaching import reach
from toader_service.engine.actors import gear, knowledge, moods
from toader_service.engine.content.script import Check
from toader_service.engine.declaration import verb
from toader_service.engine.events import Offered
from toader_service.engine.physics import conditions
from toader_service.engine.plan import Step
from toader_service.engine.scripts import goals
from toader_service.engine.sorts import is_a
from toader_service.engine.space import spawning
from toader_service.engine.state import Thing
from toader_service.engine.world import World

COUNTER = 2  # spaces between a customer and a trader


def asking_price(world: World, trader: Thing, ware: Thing) -> int:
    markup = trader.kind.shop.markup if trader.kind.shop else 1.0
    return max(1, round(ware.kind.value * markup * (1 - _favour(world, trader))))


def offer(world: World, trader: Thing, thing: Thing) -> int:
    """About half its value, and never more than it could be bought back for."""
    fair = round(thing.kind.value * (1 + _favour(world, trader)) / 2)
    return min(max(1, fair), asking_price(world, trader, thing))


def _favour(world: World, trader: Thing) -> float:
    return 0.05 * moods.mood(world, trader) + 0.15 * ("bargain" in trader.dealings)


def wares(world: World, trader: Thing) -> list[Thing]:
    return [thing for thing in world.contents(trader) if thing.slot == "stock"]


def show_catalogue(world: World, who: Thing, with_topics: bool = False) -> None:
    priced = [(ware, asking_price(world, who, ware)) for ware in wares(world, who)]
    topics = [name for name in who.kind.topics if with_topics and goals.is_open(world, who, name)]
    if who.side == "foe":
        priced = []
    if priced or topics:
        world.emit(Offered(who, tuple(sorted(priced, key=lambda row: row[1])), tuple(topics)))


def _traders(world: World) -> list[Thing]:
    """Those in view, then those remembered."""
    known = (*knowledge.in_view(world), *knowledge.remembered(world))
    return [thing for thing in known if thing.kind.shop and thing.side != "party"]


def _need_goodwill(world: World, trader: Thing) -> None:
    sore = trader.side == "foe" or "beaten" in trader.conditions
    if sore or moods.mood(world, trader) <= -moods.MOOD_LIMIT:
        raise RefusedError("wont_trade", trader, instead=Step("befriend", trader.id))


@verb(
    "speech", "anywhere", "others_things", "from_second", "journeys", "countable", "trades",
    restraint="buying", said=("see what is for sale", "buy", "from"),
    variants={"haggle": ("haggle", "haggle over", "with")},
)  # fmt: skip
def buy(act: Act) -> Doing:
    world, wanted = act.world, act.target
    named = [t for t in (act.other, wanted and world.bearer(wanted)) if t and t.kind.shop]
    traders = named or _traders(world)
    if not traders:
        raise RefusedError("no_trader", instead=Step("explore"))
    if wanted is None or wanted.kind.shop or act.step.topic == "haggle":
        return _browse(act, traders[0])
    for trader in traders:
        for ware in wares(world, trader):
            if ware.kind is wanted.kind:
                _need_goodwill(world, trader)
                _need_money(world, trader, ware)
                return _purchase(act, trader, ware.kind.id)
    raise RefusedError("not_for_sale", wanted, instead=Step("buy", traders[0].id))


def _browse(act: Act, trader: Thing) -> Doing:
    world = act.world
    _need_goodwill(world, trader)
    if act.step.topic == "haggle" and "haggled" in trader.dealings:
        raise RefusedError("haggled_already", trader, instead=Step("buy", trader.id))

    def look_over() -> None:
        if act.step.topic == "haggle":
            _haggle(act, trader)
        else:
            act.did("browsed", trader)
        show_catalogue(world, trader)

    return after(reach(act, trader, COUNTER), do=look_over, effort=Effort.FREE)


def _haggle(act: Act, trader: Thing) -> None:
    trader.dealings.add("haggled")
    if act.world.rules.check(
        act.world, act.actor, Check(approach="charm", talent="haggle"), trader
    ):
        trader.dealings.add("bargain")
        act.did("haggled", trader)
    else:
        act.did("haggled_badly", trader)
        moods.sway(act.world, trader, -1)


def _need_money(world: World, trader: Thing, ware: Thing) -> None:
    price = asking_price(world, trader, ware)
    if price > world.hero.money:
        raise RefusedError("too_dear", ware, price, instead=Step("buy", trader.id, topic="haggle"))


def _purchase(act: Act, trader: Thing, kind_id: str) -> Doing:
    world = act.world
    yield from reach(act, trader, COUNTER)
    ware = next((ware for ware in wares(world, trader) if ware.kind.id == kind_id), None)
    if ware is None:
        raise RefusedError("no_target")
    _need_money(world, trader, ware)
    price = asking_price(world, trader, ware)
    world.hero.money -= price
    act.did("bought", ware, trader, price)
    gear.acquire(world, act.actor, ware)
    spawning.restock(world, trader, only=kind_id)
    return Effort.FREE


@verb(
    "speech", "from_pack", "journeys", "countable", "dumps", "spoils", "trades", "in_bulk",
    restraint="spares_only", usual_object="junk", rivals=("buy",),
    said=("sell something", "sell", "to"),
)  # fmt: skip
def sell(act: Act) -> Doing:
    world = act.world
    if act.target is None or act.target.kind.shop:
        junk = knowledge.first_carried(world, "junk")
        if junk is None:
            raise RefusedError("nothing_to_sell", instead=Step("buy"))
        return sell(act.instead("sell", junk, act.target or act.other))
    thing = act.target
    if thing.is_creature or "quest" in thing.props:
        raise RefusedError("not_for_sale", thing, instead=Step("buy"))
    traders = [act.other] if act.other else _traders(world)
    if not traders:
        raise RefusedError("no_trader", instead=Step("explore"))
    buyer = next((trader for trader in traders if _would_buy(world, trader, thing)), None)
    if buyer is None:
        raise RefusedError("unwanted", thing, instead=Step("give", thing.id, traders[0].id))
    _need_goodwill(world, buyer)

    def hand_over() -> None:
        price = offer(world, buyer, thing)
        world.hero.money += price
        for part in world.contents(thing):
            world.hand(part, act.actor)
        act.did("sold", thing, buyer, price)
        world.remove(thing)

    getting = [] if fetching.is_carried(world, thing) else [fetching.fetch(act, thing)]
    return after(*getting, reach(act, buyer, COUNTER), do=hand_over, effort=Effort.FREE)


def _would_buy(world: World, trader: Thing, thing: Thing) -> bool:
    shop = None if thing.kind.is_detail else trader.kind.shop
    return shop is not None and (not shop.buys or any(is_a(world, thing, s) for s in shop.buys))


@verb(
    "out_of_sight", "others_things", "from_second", "hands_on",
    restraint="stealing", usual_object="stranger", said=("steal", "steal", "from"),
)  # fmt: skip
def steal(act: Act) -> Doing:
    world, actor = act.world, act.actor
    thing = act.target or targets.listener(act, act.other)
    victim = thing if thing.is_creature else world.bearer(thing)
    if victim.side == actor.side:
        raise RefusedError("own_side", victim, instead=Step("look", thing.id))
    if not victim.is_creature:
        return after(fetching.fetch(act, thing), do=lambda: act.did("stole_nobodys", thing))
    loot = None if thing is victim else thing
    return after(reach(act, victim), do=lambda: _lift(act, victim, loot))


def _lift(act: Act, victim: Thing, wanted: Thing | None) -> None:
    world, thief = act.world, act.actor
    loot = wanted or _first_to_hand(act, victim)
    if loot is not None and world.bearer(loot) is not victim:
        raise RefusedError("gone", loot)
    check = Check(
        approach="finesse", talent="steal", edge=-(bool(loot) and loot in gear.worn(world, victim))
    )
    if conditions.can_act(world, victim) and not world.rules.check(world, thief, check, victim):
        _caught(act, victim)
        return
    if loot is not None:
        act.did("stole", loot, victim)
        (gear.acquire if thief.side == "party" else gear.outfit)(world, thief, loot)
    elif victim.money:
        taken = (victim.money + 1) // 2
        act.did("stole_money", victim, amount=taken)
        victim.money -= taken
        (world.hero if thief.side == "party" else thief).money += taken
    else:
        act.did("empty_pockets", victim)
        return
    victim.dealings.add("suspects")
    thief.dealings.add("has_stolen")
    world.befall(victim, "robbed", thief)


def _first_to_hand(act: Act, victim: Thing) -> Thing | None:
    """What a pickpocket's fingers find. None is the purse, which the topic "money" asks for."""
    world = act.world
    if act.actor.side == "party":
        things = world.contents(victim)
    else:
        things = [t for t in world.in_slots(victim, ("pack",)) if not gear.needed_part(world, t)]
    purse = act.step.topic == "money" or (victim.money > 0 and world.dice.chance(0.3))
    return world.dice.pick(things) if things and not purse else None


def _caught(act: Act, victim: Thing) -> None:
    world = act.world
    act.did("caught_stealing", victim)
    if victim.side == "party":
        return
    conditions.cure(world, act.actor, "hidden")
    # A first offence costs goodwill. Only a second comes to blows, which can draw in a whole town.
    again = "robbed" in victim.dealings
    victim.dealings.add("robbed")
    moods.speak(world, victim, "theft")
    moods.sway(world, victim, -2)
    moods.sway_faction(world, victim.kind.faction, -1)
    if victim.side == "foe" or (again and moods.mood(world, victim) <= -moods.MOOD_LIMIT):
        moods.anger(world, victim)
