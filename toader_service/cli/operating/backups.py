"""`toader backup` and `toader restore`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from toader_service.cli import common
from toader_service.cli.common import Yes


def backup(
    to: Annotated[
        str | None,
        typer.Argument(help="A new file, or a folder. Default: backups/ in the game's folder."),
    ] = None,
) -> None:
    """Save the game as one file, even while it runs.

    It holds no reply's text and no Tumblr key. It does hold the key to future draws, so keep it
    private. It is a SQLite file, whatever the game's database is.

    Example: toader backup ~/dungeon.db
    """
    from toader_service.settings.home import Home
    from toader_service.turns.backups import back_up

    # A path forgets its last slash, which is all that marks a folder that is not there yet.
    is_folder = to is not None and to.endswith(("/", os.sep))
    path = back_up(Home.from_environment(), common.clock(), Path(to) if to else None, is_folder)
    common.say(f"Backed up to {path}")


def restore(
    file: Annotated[Path, typer.Argument(help="A file that `toader backup` wrote.")],
    yes: Yes = False,
) -> None:
    """Replace the game with a backup, keeping what it replaces.

    It asks Tumblr how far the blog has got. If turns have been posted since the backup, numbering
    goes on from there, and the next post says that time has gone back.

    Example: toader restore ~/dungeon.db --yes
    """
    from toader_service.operations.restore import restoring
    from toader_service.settings.home import Home

    home = Home.from_environment()
    common.confirm(f"Restore {restoring.describe(file, common.clock())}?", yes)
    done = restoring.restore(home, common.clock, file)
    if done.was_damaged:
        common.say(f"The damaged database is kept as {done.kept}")
        typer.echo("It may hold replies' text, so delete it within a day.")
    elif done.kept:
        common.say(f"What was here is backed up to {done.kept}")
    typer.echo(f"Restored turn {done.turn}." if done.turn else "Restored.")
    if done.returns_as:
        typer.echo(f"The blog had gone further. The next tick says so, as turn {done.returns_as}.")
    if done.kept_moderation:
        typer.echo("Bans, filters, removals, takedowns and erasures since the backup still hold.")
    else:
        typer.echo("No later game could be read here, so repeat any moderation since the backup.")
