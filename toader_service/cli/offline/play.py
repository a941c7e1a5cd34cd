"""`toader play`: one player, one terminal, no blog."""

from pathlib import Path
from typing import Annotated

import typer

from toader_service.cli.common import Campaign


def play(
    campaign: Campaign = None,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same game.")] = None,
    frames: Annotated[
        Path | None, typer.Option(help="Save each turn's picture in this folder.")
    ] = None,
) -> None:
    """Play a campaign alone in the terminal. Nothing is posted, and no game is saved.

    Type what you would reply. "sheet" shows what is under the fold, an empty line lets standing
    orders act, and "quit" leaves. Replies can be piped in, one a line.

    Example: toader play --campaign antechamber --seed 7
    """
    import secrets

    from toader_service.campaigns.games import new_world
    from toader_service.campaigns.loader import DEFAULT, load_campaign
    from toader_service.cli.offline.solo import SoloGame

    seed = secrets.randbelow(1_000_000) if seed is None else seed
    SoloGame(new_world(load_campaign(campaign or DEFAULT), seed), frames).run()
