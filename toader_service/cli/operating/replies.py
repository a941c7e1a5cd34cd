"""`toader replies`: this turn's replies, and overruling how they were read."""

from typing import Annotated

import typer

from toader_service.cli import common
from toader_service.cli.common import Json

replies = typer.Typer()

Id = Annotated[int, typer.Argument(metavar="ID", help="From `toader replies`.")]


@replies.callback(invoke_without_command=True)
def list_replies(
    context: typer.Context,
    cached: Annotated[
        bool, typer.Option("--cached", help="Show the last poll's, without asking Tumblr.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Show this turn's replies, with each one's reading and verdict.

    Example: toader replies --json
    """
    if context.invoked_subcommand:
        return
    from toader_service.operations.moderating.replies import fetch, meaning_of
    from toader_service.store import words
    from toader_service.turns.intake.tickets import verdicts

    with common.reading() if cached else common.changing() as game:
        if not cached:
            fetch(game)
        texts = words.recall(game.store)
        rows = [
            {
                "id": reply.id,
                "blog": reply.blog_name,
                "at": game.moment(reply.timestamp),
                "kind": reply.kind or None,
                "verdict": verdict,
                "reading": meaning_of(reply) or reply.reason,
                "reason": reply.reason if reply.kind != "vote" else "",
                "text": texts.get(reply.key),
            }
            for reply, verdict in verdicts(game)
            if verdict != "forgotten"
        ]
    if not as_json:
        rows = [row | {"reason": ""} if row["reason"] == row["reading"] else row for row in rows]
    columns = ["id", "blog", "verdict", "reading", "reason", "text"]
    common.listing(rows, columns, as_json, "No replies yet.")


@replies.command()
def reject(reply_id: Id) -> None:
    """Leave a reply out of this turn.

    Example: toader replies reject 12
    """
    from toader_service.operations.moderating import replies

    with common.changing() as game:
        replies.reject(game, reply_id)
    typer.echo(f"Rejected. `toader replies restore {reply_id}` undoes it.")


@replies.command()
def restore(reply_id: Id) -> None:
    """Put back a reply that was rejected, or taken for griefing.

    Example: toader replies restore 12
    """
    from toader_service.operations.moderating import replies

    with common.changing() as game:
        reply = replies.restore(game, reply_id)
        common.say(f"Restored. It reads: {replies.meaning_of(reply) or reply.reason}")


@replies.command()
def correct(
    reply_id: Id, meaning: Annotated[str, typer.Argument(help="What it means, as a reply.")]
) -> None:
    """Say what a reply means. If it is drawn, the post shows that reading.

    Example: toader replies correct 12 "throw the potion at the skeleton"
    """
    from toader_service.operations.moderating import replies

    with common.changing() as game:
        reply = replies.correct(game, reply_id, meaning)
        common.say(f"It now reads: {replies.meaning_of(reply)}")
        if not reply.possible:
            common.say(f"That cannot be done now ({reply.reason}), so other tickets come first.")
