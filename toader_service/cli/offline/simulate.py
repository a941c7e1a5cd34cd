"""`toader simulate`: bots play a campaign, and report how it went."""

import sys
from enum import StrEnum
from typing import Annotated

import typer

from toader_service.cli.common import Campaign, Json, print_json, say
from toader_service.errors import ToaderError, UsageError


class BotName(StrEnum):
    sensible = "sensible"
    chaotic = "chaotic"
    troll = "troll"
    trickster = "trickster"


def simulate(
    campaign: Campaign = None,
    games: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many to play.")] = 10,
    turns: Annotated[int, typer.Option(min=1, help="The most posts in a game.")] = 400,
    seed: Annotated[int, typer.Option(help="The first game's seed. The rest count up.")] = 1,
    bot: Annotated[BotName, typer.Option(help="Who plays.")] = BotName.sensible,
    jobs: Annotated[
        int | None,
        typer.Option(
            min=1, max=256, help="Processes. Default: one for ten games, up to the cores."
        ),
    ] = None,
    narrate: Annotated[bool, typer.Option(help="Write each post, to find errors there.")] = True,
    transcript: Annotated[
        bool, typer.Option("--transcript", help="Print every reply and post.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Have bots play a campaign, and report how it went.

    It counts wins, deaths, errors and content never reached, and exits with 1 if any game met an
    error. It needs no game and no network. The same seed gives the same report, whatever --jobs is.

    Example: toader simulate --campaign antechamber --games 20 --turns 100
    """
    from rich.console import Console
    from rich.progress import track

    from toader_service.campaigns.loader import DEFAULT, load_campaign
    from toader_service.simulation.batch import play_games
    from toader_service.simulation.game import Game, Setup
    from toader_service.simulation.report import summarise, table

    if transcript and (as_json or not narrate):
        raise UsageError("--transcript prints posts, so leave out --json and --no-narrate.")
    setup = Setup(DEFAULT if campaign is None else campaign, bot.value, turns, narrate)
    loaded, seeds = load_campaign(setup.campaign), range(seed, seed + games)
    if transcript:
        records = [Game(loaded, setup, each, say).play() for each in seeds]
        say("")
    else:
        playing = play_games(loaded, setup, seeds, jobs)
        if sys.stderr.isatty():
            bar = track(playing, "Playing", games, console=Console(stderr=True), transient=True)
            playing = iter(bar)
        records = list(playing)
    summary = summarise(loaded, setup, records)
    if as_json:
        print_json(summary)
    else:
        say(table(summary))
    if summary["errors"]:
        raise ToaderError(f"{summary['errors']} of {games} games met an error.")
