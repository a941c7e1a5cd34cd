"""`toader orders`: the orders and traits in force, and those whose wording waits for approval."""

from typing import Annotated

import typer

from toader_service.cli import common
from toader_service.cli.common import Json, Yes
from toader_service.cli.operating.moderation import advise_takedown, report

orders = typer.Typer()

Id = Annotated[int, typer.Argument(metavar="ID", help="From `toader orders waiting`.")]


@orders.callback(invoke_without_command=True)
def list_orders(context: typer.Context, as_json: Json = False) -> None:
    """List, remove or approve standing orders and traits.

    Example: toader orders --json
    """
    if context.invoked_subcommand:
        return
    from dataclasses import asdict

    from toader_service.turns.moderation.in_force import in_force
    from toader_service.turns.moderation.waiting import requests

    with common.reading() as game:
        rows, waiting = [asdict(listed) for listed in in_force(game)], len(requests(game))
    common.listing(rows, ["number", "kind", "text", "by"], as_json, "No orders or traits.")
    if waiting and not as_json:
        typer.echo(f"Waiting for your approval: {waiting}. See `toader orders waiting`.")


@orders.command("remove")
def remove_order(
    number: Annotated[int, typer.Argument(help="From `toader orders`.")], yes: Yes = False
) -> None:
    """Remove a standing order or trait for good. The next post says that one went.

    Example: toader orders remove 3 --yes
    """
    from toader_service.operations.moderating.orders import find, remove

    with common.reading() as game:
        listed = find(game, number)
    common.confirm(f"Remove the {listed.kind} “{listed.text}”?", yes)
    with common.changing() as game:
        outcome = remove(game, number)
    report(outcome)
    advise_takedown(outcome)


@orders.command("waiting")
def list_waiting(as_json: Json = False) -> None:
    """List orders and traits whose wording needs your approval. Each waits for 48 hours.

    Example: toader orders waiting --json
    """
    from toader_service.narration.phrases.wording import say_rule
    from toader_service.turns import worlds
    from toader_service.turns.moderation.waiting import requests

    with common.reading() as game:
        found = requests(game)
        world = worlds.current(game) if found else None
        rows = [
            {
                "id": request.row.id,
                "blog": request.row.blog_name,
                "text": "; ".join(say_rule(world, rule) for rule in request.rules),
            }
            for request in found
            if world
        ]
    common.listing(rows, ["id", "blog", "text"], as_json, "No wording is waiting.")


@orders.command()
def approve(request_id: Id) -> None:
    """Approve wording that is waiting. The next turn adopts it.

    Example: toader orders approve 4
    """
    from toader_service.operations.moderating import orders

    with common.changing() as game:
        orders.approve(game, request_id)
    typer.echo("Approved. The next turn adopts it.")


@orders.command()
def decline(request_id: Id) -> None:
    """Drop wording that is waiting.

    Example: toader orders decline 4
    """
    from toader_service.operations.moderating import orders

    with common.changing() as game:
        orders.decline(game, request_id)
    typer.echo("Declined.")
