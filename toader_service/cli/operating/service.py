"""Making a game and keeping it going."""

from pathlib import Path
from typing import Annotated

import typer

from toader_service.cli import common
from toader_service.cli.common import Campaign
from toader_service.errors import UsageError

Seed = Annotated[int | None, typer.Option(help="Fixes the dice and the maps. Default: random.")]

# Long enough for another tick to post a turn, and short enough that cron's ticks never pile up.
TICK_PATIENCE = 30.0


def demo(
    port: Annotated[int, typer.Option(help="The port on 127.0.0.1; 0 takes any free one.")] = 8765,
    campaign: Campaign = None,
    seed: Seed = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Throw the last demo away.")] = False,
    countdown: Annotated[str, typer.Option(help="How long a turn lasts.")] = "30s",
) -> None:
    """Play on a local blog, with no Tumblr account.

    It is kept in demo/ under the game's folder, apart from any real game, and resumes where it
    stopped.

    Example: toader demo --campaign antechamber --fresh
    """
    from toader_service.operations.demo import open_demo
    from toader_service.settings.home import Home

    folder, seconds = Home.from_environment().folder / "demo", common.duration(countdown)
    _prepare(folder / "toader.toml")
    with (
        common.stopping_on_signals() as stop,
        open_demo(folder, port, seconds, campaign, seed, fresh, common.clock) as running,
    ):
        typer.echo(f"Play at {running.url}")
        typer.echo("Reply under any names, then wait for the countdown or press Next turn.")
        typer.echo(f"It is kept in {folder}. Press Ctrl+C to stop.")
        running.run(stop)


def init(
    blog: Annotated[str | None, typer.Option(help="The blog's name or address.")] = None,
    campaign: Campaign = None,
    seed: Seed = None,
) -> None:
    """Make a game, and write its toader.toml.

    It fetches the language model, posts nothing, and never overwrites a game. Without --blog, it
    asks.

    Example: toader init --blog my-dungeon --campaign antechamber
    """
    from toader_service.campaigns.loader import DEFAULT
    from toader_service.operations.creation import create_game
    from toader_service.settings.home import Home

    home = Home.from_environment()
    chosen: dict[str, str] = {}
    if blog is None:
        if not common.is_interactive():
            raise UsageError("Say which blog to post on: toader init --blog NAME")
        from toader_service.cli.operating.questions import ask_for_game

        blog, campaign, chosen = ask_for_game(home, campaign)
    create_game(home, blog, campaign or DEFAULT, seed, common.clock(), **chosen)
    typer.echo(f"Made a game. Its settings are in {home.settings_file}")
    _prepare(home.settings_file)
    typer.echo("Next: `toader auth`, `toader doctor`, `toader rules publish`, then `toader tick`.")


def tick(
    now: Annotated[
        bool, typer.Option("--now", help="Wait for no deadline, poll interval or back-off.")
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show the next post, and change nothing.")
    ] = False,
    take_over: Annotated[
        bool, typer.Option("--take-over", help="Post although another game has the blog.")
    ] = False,
) -> None:
    """Take one step, as cron does.

    It finishes an unsent post, polls for replies, and posts a turn if one is due. Exit code 75
    means that Tumblr or the database is down, or the quota is spent, and that a later tick will
    carry on.

    Example: toader tick --now
    """
    from toader_service.settings.home import Home
    from toader_service.store.lock import BusyError
    from toader_service.turns import tick as ticking
    from toader_service.turns.publishing import blog_check

    if dry_run:
        _dry_run()
        return
    if take_over:
        with common.changing() as game:
            blog_check.take_over(game)
    home, now = Home.from_environment(), now or take_over
    try:
        with common.stopping_on_signals() as stop:
            outcome = ticking.open_and_tick(home, common.clock, stop, TICK_PATIENCE, now)
        common.say(outcome.message)
    except BusyError:
        if now:
            raise
        typer.echo("Another tick is running, so there is nothing to do.")


def run() -> None:
    """Tick for good, until SIGTERM or Ctrl+C.

    It is safe beside cron and every other command.

    Example: toader run
    """
    from toader_service.settings.home import Home
    from toader_service.turns import scheduler

    with common.stopping_on_signals() as stop:
        scheduler.run(Home.from_environment(), stop, common.clock)


def _prepare(settings_file: Path) -> None:
    """Fetches the model now, while somebody is watching, and warns of doubtful settings."""
    from toader_service.language.model import downloads
    from toader_service.settings.file import load_settings

    settings = load_settings(settings_file)
    reason = downloads.fetch(progress=True) if settings.model else None
    for warning in filter(None, (settings.zone_warning(), reason and downloads.advice(reason))):
        typer.echo(warning, err=True)


def _dry_run() -> None:
    from toader_service.narration.formats.plain import to_text
    from toader_service.store import posts
    from toader_service.turns.tick import rehearse

    with common.changing(rehearse=True) as game:
        turn = rehearse(game)
        if turn is None:
            typer.echo("Nobody has given a command, so nothing would be posted.")
        else:
            common.say(to_text(posts.to_send(game.store, turn, game.home.frames)))
