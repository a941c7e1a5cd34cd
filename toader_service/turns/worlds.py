"""Loads the game's world as a turn left it. Each call gives a copy that is free to change."""

from toader_service.campaigns import games
from toader_service.campaigns.renames import stray_flags
from toader_service.engine.plan import Plan
from toader_service.engine.saving.snapshot import SnapshotError, load_plan
from toader_service.engine.world import World
from toader_service.errors import UsageError
from toader_service.store import snapshots
from toader_service.store.tables import Turn
from toader_service.turns.game import Game


def after(game: Game, turn: Turn | None) -> World:
    """With None, the world before the opening."""
    setup, campaign = game.store.setup, game.campaign
    if campaign.id != setup.campaign_id:
        raise UsageError(
            f"This game is of the campaign {setup.campaign_id!r}, not {campaign.id!r}. Put "
            "`campaign` back in toader.toml. Another campaign needs a new TOADER_HOME."
        )
    if turn is None:
        return games.new_world(campaign, int(setup.seed))
    try:
        return games.load_world(campaign, snapshots.unpack(game.store, turn))
    except SnapshotError as error:
        raise UsageError(
            f"Turn {turn.number} cannot be loaded: {str(error).rstrip('.')}. Nothing was changed."
        ) from None


def lost_progress(game: Game, world: World) -> str | None:
    """A warning, if the campaign seems to have renamed a story flag without saying so."""
    if flags := stray_flags(game.campaign, world.state):
        return (
            f"The campaign no longer mentions the flags {', '.join(flags)}, which this game has "
            "set. If they were renamed, give their new names under [renamed.flags], or the story "
            "will go back."
        )
    return None


def plan_of(turn: Turn) -> Plan | None:
    """What was played to make this turn. None for a rewind."""
    return load_plan(snapshots.inflate(turn.plan).decode()) if turn.plan else None


def pauses(game: Game, last: Turn | None) -> list[Turn]:
    """The turns in a row, back from `last`, that only answered questions."""
    found = []
    while last and last.parent and (plan := plan_of(last)) and plan.paused:
        found.append(last)
        last = game.store.turn(last.parent)
    return found


def last_played(game: Game, last: Turn | None) -> Turn | None:
    """`last`, or the turn before the answers that it ends."""
    paused = pauses(game, last)
    return game.store.turn(paused[-1].parent or 0) if paused else last


def current(game: Game) -> World:
    """The world that the operator's changes will meet. A held turn has not happened yet."""
    turn = game.store.newest_turn()
    if turn is not None and turn.status == "held":
        turn = game.store.open_turn()
    if turn is None:
        raise UsageError("The game has not opened yet. Post the opening with `toader tick` first.")
    return after(game, turn)
