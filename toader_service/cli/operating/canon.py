"""`toader canon`: the names, marks, made things, lies and debts that players' ideas have left."""

from typing import Annotated

import typer

from toader_service.cli import common
from toader_service.cli.common import Json, Yes
from toader_service.cli.operating.moderation import advise_takedown, report

canon = typer.Typer()


@canon.callback(invoke_without_command=True)
def list_canon(context: typer.Context, as_json: Json = False) -> None:
    """List or remove the names, marks, made things, lies and debts that players have left.

    Example: toader canon --json
    """
    if context.invoked_subcommand:
        return
    from dataclasses import asdict

    from toader_service.turns.moderation.in_force import canon_in_force

    with common.reading() as game:
        rows = [asdict(piece) for piece in canon_in_force(game)]
    common.listing(rows, ["id", "what", "about", "wording", "by"], as_json, "There is no canon.")


@canon.command("remove")
def remove_piece(
    piece_id: Annotated[str, typer.Argument(metavar="ID", help="From `toader canon`.")],
    yes: Yes = False,
) -> None:
    """Remove one piece of canon for good. Nobody can use its wording again.

    Example: toader canon remove 3fa9c1 --yes
    """
    from toader_service.operations.moderating.canon import find, remove

    with common.reading() as game:
        piece = find(game, piece_id)
    common.confirm(f"Remove the {piece}?", yes)
    with common.changing() as game:
        outcome = remove(game, piece_id)
    report(outcome)
    advise_takedown(outcome)
