"""How creatures feel about the party, and what changes that."""

from toader_service.engine.actors import holds
from toader_service.engine.events import Said
from toader_service.engine.physics import conditions
from toader_service.engine.space.geometry import Pos, distance
from toader_service.engine.state import Thing
from toader_service.engine.world import World

MOOD_LIMIT = 3
EARSHOT = 7
MAX_PARTY = 4
RESOLVE = 3  # how many times a stubborn foe must be charmed, bought, fooled or frightened


def is_enemy(a: Thing, b: Thing) -> bool:
    return a.side != b.side and "neutral" not in (a.side, b.side)


def mood(world: World, who: Thing) -> int:
    """Its own feelings and its faction's together, from -3 to 3."""
    return _bounded(who.mood + world.state.reputation.get(who.kind.faction, 0))


def sway(world: World, who: Thing, change: int) -> None:
    before, who.mood = who.mood, _bounded(who.mood + change)
    if who.mood > before:
        world.did("mood_rose", who)
    elif who.mood < before:
        world.did("mood_fell", who)


def sway_faction(world: World, faction: str, change: int) -> None:
    if faction:
        reputation = world.state.reputation
        reputation[faction] = _bounded(reputation.get(faction, 0) + change)


def speak(world: World, who: Thing, occasion: str) -> bool:
    """It says its line for the occasion, if it has one."""
    lines = who.kind.lines.get(occasion)
    if lines:
        world.show(Said(who, lines), who)
    return bool(lines)


def alarm(world: World, foe: Thing) -> None:
    """A foe learns that the party is there."""
    foe.lure = world.lead.pos
    if foe.alert:
        return
    foe.alert = True
    foe.props.discard("hidden")
    world.did("alarmed", foe)
    speak(world, foe, "alarm")
    if not world.state.fighting:
        world.interrupt("threat", foe)


def anger(world: World, who: Thing) -> None:
    if who.is_untouchable:
        return
    if who.side == "neutral" and "beaten" not in who.conditions:
        who.side, who.alert = "foe", True
        world.did("turned_hostile", who)
        if not world.state.fighting:
            world.interrupt("threat", who)
    if who.side == "foe":
        alarm(world, who)


def provoke(world: World, victim: Thing, by: Thing) -> None:
    """One of the party did violence to it. Its friends within earshot take its side.

    Peaceful ones keep out of a fight with a born foe, which had it coming.
    """
    if by.side != "party" or victim.side == "party" or not victim.is_creature:
        return
    if victim.side == "neutral" and "attacked" not in victim.dealings:
        sway_faction(world, victim.kind.faction, -1)
    wronged = "neutral" in (victim.side, victim.kind.side)
    victim.dealings.add("attacked")
    victim.mood = _bounded(min(victim.mood, 0) - 1)
    anger(world, victim)
    for friend in friends(world, victim):
        able = conditions.can_act(world, friend) and "afraid" not in friend.conditions
        if able and (wronged or friend.side == "foe"):
            anger(world, friend)


def friends(world: World, who: Thing) -> list[Thing]:
    """Those near it who share its faction or, where it has none, its kind."""
    return [
        other
        for other in world.creatures
        if other is not who
        and other.side != "party"
        and (other.kind.faction or other.kind.id) == (who.kind.faction or who.kind.id)
        and distance(other.pos, who.pos) <= EARSHOT
    ]


def gives_way(world: World, who: Thing) -> bool:
    """Counts one success against it. A stubborn foe takes several, and one fewer if badly hurt."""
    if not (who.side == who.kind.side == "foe" and "stubborn" in who.props):
        return True
    return is_worn_down(world, who, RESOLVE - (world.rules.health(world, who) < 0.5))


def is_worn_down(world: World, who: Thing, needed: int) -> bool:
    """Counts one success against it, and says whether that makes enough."""
    left = needed - (who.wavered + 1)
    if left <= 0:
        return True
    who.wavered += 1
    world.did("wavered" if left > 1 else "nearly_swayed", who)
    if who.side == "foe":
        alarm(world, who)
    return False


def ask_along(world: World, who: Thing, asked: bool) -> None:
    """A creature joins when asked and willing, or unasked once it is devoted."""
    tied = who.props & {"stubborn", "essential"} or who.kind.shop or who.kind.behaviour == "rooted"
    willing = mood(world, who) >= (1 if asked else 2)
    if willing and not tied and len(world.party()) < MAX_PARTY:
        recruit(world, who)
    elif asked:
        world.did("wont_join", who)


def calm(world: World, who: Thing) -> None:
    if who.side == "foe":
        _stand_down(world, who)
        world.did("calmed", who)
        world.befall(who, "calmed")


def frighten(world: World, who: Thing) -> None:
    """It runs. Only the stubborn come back for more."""
    conditions.afflict(world, who, "afraid")
    speak(world, who, "scared")
    who.dealings.add("scared")
    world.befall(who, "scared")
    if who.side == "foe" and "stubborn" not in who.props:
        _stand_down(world, who)


def recruit(world: World, who: Thing) -> None:
    if who.side == "party":
        return
    calm(world, who)
    who.side, who.mood = "party", max(who.mood, 1)
    holds.release(world, who)
    for condition in ("afraid", "asleep", "beaten"):
        conditions.cure(world, who, condition)
    world.did("joined", who)
    speak(world, who, "join")


def make_noise(world: World, at: Pos, radius: int) -> None:
    """Sleepers wake, and foes who have seen nothing yet come to look."""
    for creature in world.creatures:
        if distance(creature.pos, at) <= radius:
            conditions.cure(world, creature, "asleep")
            if creature.side == "foe" and not creature.alert:
                creature.lure = at


def _stand_down(world: World, who: Thing) -> None:
    who.side, who.alert, who.lure = "neutral", False, None
    who.props.discard("hidden")
    holds.let_go(world, who)


def _bounded(value: int) -> int:
    return max(-MOOD_LIMIT, min(MOOD_LIMIT, value))
