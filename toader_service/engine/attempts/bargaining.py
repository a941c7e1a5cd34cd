"""Offers, requests and contests: the attempts in which something may change hands."""

from toader_service.engine import canon
from toader_service.engine.actions import fetching
from toader_service.engine.actors import gear, moods
from toader_service.engine.attempts import asking
from toader_service.engine.attempts.attempt import (
    Attempt,
    Pursuit,
    Pursuits,
    annoy,
    has_a_mind,
    please,
)
from toader_service.engine.sorts import is_a
from toader_service.engine.state import Fact, Thing

TRIFLE = 8  # the most that a ware may be worth, to be had for words alone
CREDIT = 20  # the most that a trader will be owed
MOST_STAKED = 10


def part_with(this: Attempt, who: Thing, thing: Thing) -> bool:
    """It gives up something of its own for nothing, but only once, and no ware of value."""
    world = this.world
    if world.bearer(thing) is not who or not fetching.is_portable(this.actor, thing):
        return False
    if "obliged" in who.dealings or (thing.slot == "stock" and thing.kind.value > TRIFLE):
        world.did("kept_hold", who, thing)
        return False
    who.dealings.add("obliged")
    _hand_over(this, who, thing)
    return True


def pay_for_opening(this: Attempt) -> None:
    """What was offered is owed, even when it is a set piece that gives way."""
    if this.idea.aim == "offer" and this.stranger:
        _pay(this, this.stranger)


def _hand_over(this: Attempt, who: Thing, thing: Thing) -> None:
    this.world.did("handed_over", who, thing)
    gear.acquire(this.world, this.actor, thing)


def _goods(this: Attempt) -> Thing | None:
    """What is offered, if it is the party's to give."""
    world = this.world
    ours = (t for t in this.means if fetching.is_carried(world, t) and not t.is_creature)
    return next((thing for thing in ours if not gear.needed_part(world, thing)), None)


def _coins(this: Attempt) -> int:
    """To offer more than the purse holds is only words."""
    amount = max(0, this.act.step.amount or 0)
    return amount if amount <= this.world.hero.money else 0


def _is_fair(this: Attempt) -> bool:
    """Whether what is offered is worth what is wanted, to whoever has it."""
    who, goods, wanted = this.stranger, _goods(this), this.wanted
    if not (who and wanted and this.world.bearer(wanted) is who):
        return False
    loved = goods is not None and any(is_a(this.world, goods, sort) for sort in who.kind.likes)
    worth = _coins(this) + (goods.kind.value // 2 + TRIFLE * loved if goods else 0)
    return worth >= max(1, wanted.kind.value)


def _pay(this: Attempt, who: Thing) -> bool:
    world, goods, coins = this.world, _goods(this), _coins(this)
    if goods:
        this.act.did("gave", goods, who)
        goods.wielded = False
        gear.outfit(world, who, goods)
    if coins:
        world.hero.money, who.money = world.hero.money - coins, who.money + coins
        this.act.did("paid", amount=coins)
    return bool(goods or coins)


def _offer(this: Attempt) -> None:
    world, who, wanted = this.world, this.stranger, this.wanted
    if who is None or "mindless" in who.props:
        _to_no_purpose(this, "dealing")
        return
    fair = _is_fair(this)
    theirs = wanted if wanted and world.bearer(wanted) is who else None
    on_credit = theirs is not None and theirs.slot == "stock" and not fair
    if theirs and on_credit and (theirs.kind.value > CREDIT or canon.latest(world, "debt", who)):
        _decline(this)
        return
    this.reply("dealing")
    if not _pay(this, who) and not on_credit:
        canon.record(world, Fact("promise", who.id, due=this.idea.about or ""))
        this.did("promised")
    if who.side == "foe" and not moods.gives_way(world, who):
        return
    moods.calm(world, who)
    if theirs and on_credit:
        canon.record(world, Fact("debt", who.id, amount=max(1, theirs.kind.value)))
        this.did("ran_up_a_debt", amount=max(1, theirs.kind.value))
    if theirs and (fair or on_credit):
        _hand_over(this, who, theirs)
    elif not (theirs and part_with(this, who, theirs)):
        please(world, who)


def _decline(this: Attempt) -> None:
    this.reply("declining" if this.idea.aim == "offer" else "refusing")
    if this.stranger and this.stranger.side == "foe":
        moods.alarm(this.world, this.stranger)


def _request(this: Attempt) -> None:
    world, who, wanted = this.world, this.stranger, this.wanted
    if who is None or "mindless" in who.props:
        _to_no_purpose(this, "granting")
    elif wanted and world.bearer(wanted) is who:
        too_much = wanted.slot == "stock" and wanted.kind.value > TRIFLE
        if too_much or "obliged" in who.dealings:
            _decline(this)
        elif who.side != "foe" or moods.gives_way(world, who):
            this.reply("granting")
            part_with(this, who, wanted)
    elif who.side == "foe":
        if moods.gives_way(world, who):
            this.reply("granting")
            moods.calm(world, who)
    elif this.idea.style == "discount" and who.kind.shop:
        this.reply("granting")
        who.dealings |= {"haggled", "bargain"}
        this.did("haggled")
    elif this.idea.style == "wealth":
        _decline(this)
    elif not asking.take_up(world, who, this.idea):
        this.reply("granting")
        this.did("humoured")


def _to_no_purpose(this: Attempt, occasion: str) -> None:
    if this.subject in (None, this.actor):
        this.did("unheard")
    this.reply(occasion if this.creature and this.creature.side == "party" else "stumped")


def _stake(this: Attempt) -> int:
    return max(0, min(this.act.step.amount or 0, MOST_STAKED))


def _win(this: Attempt) -> None:
    world, who = this.world, this.creature
    this.did("won_contest")
    if who is None:
        return
    this.reply("losing")
    first = canon.latest(world, "won", who) is None
    canon.record(world, Fact("won", who.id))
    if who.side == "party" or (who.side == "foe" and not moods.gives_way(world, who)):
        return
    moods.calm(world, who)
    if this.wanted:
        part_with(this, who, this.wanted)
    elif _stake(this) and "speaks" in who.props and "obliged" not in who.dealings:
        who.dealings.add("obliged")
        world.hero.money += _stake(this)
        this.did("won_wager", amount=_stake(this))
    elif first:
        please(world, who)


def _lose(this: Attempt) -> None:
    world, who = this.world, this.creature
    this.did("lost_contest")
    if who is None:
        return
    this.reply("winning")
    canon.record(world, Fact("lost", who.id))
    stake = _stake(this) if who.side != "party" and "speaks" in who.props else 0
    if stake > world.hero.money:
        canon.record(world, Fact("debt", who.id, amount=stake))
        this.did("ran_up_a_debt", amount=stake)
    elif stake:
        world.hero.money, who.money = world.hero.money - stake, who.money + stake
        this.act.did("paid", amount=stake)
    if who.side == "foe":
        annoy(world, who)


def _contest(within: int) -> Pursuit:
    return Pursuit(
        _win, _lose, "nerve", "compete", (), "anybody",
        lambda this: this.subject is not None, within, gentle=True,
    )  # fmt: skip


PURSUITS: Pursuits = {
    "offer": Pursuit(
        _offer, _decline, "charm", "haggle", ("valuable", "edible", "shiny"), "anybody",
        lambda this: has_a_mind(this) and not _is_fair(this), within=2, gentle=True,
    ),
    "request": Pursuit(
        _request, _decline, "charm", "persuade", ("official",), "anybody", has_a_mind,
        within=4, gentle=True,
    ),
    "compete": _contest(within=2),
    "challenge": _contest(within=4),
}  # fmt: skip
