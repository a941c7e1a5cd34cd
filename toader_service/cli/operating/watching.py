"""Looking at a game without changing it."""

from pathlib import Path
from typing import Annotated, Any

import typer

from toader_service.cli import common
from toader_service.cli.common import Json
from toader_service.errors import ToaderError, UsageError
from toader_service.settings.durations import say_moment


def status(
    as_json: Json = False,
    check: Annotated[
        bool, typer.Option("--check", help="Exit 1 if the game is stuck, or ticks fail.")
    ] = False,
) -> None:
    """Show the last and next turn, tickets, quota and errors.

    Example: toader status --check
    """
    from toader_service.turns.monitoring.status import status as gather

    with common.reading() as game:
        facts = gather(game)
    if as_json:
        common.print_json(facts)
    else:
        common.say("\n".join(f"{label:<12}{text}" for label, text in _lines(facts) if text))
    if check and facts["stuck"]:
        raise ToaderError(f"The game is stuck. {facts['stuck']}")
    if check and facts["failing"] and not facts["paused"]:
        raise ToaderError(f"The last tick failed. {facts['last_error']}")


def log(
    limit: Annotated[int, typer.Option(min=1, max=10**9, help="How many of the latest.")] = 100,
    as_json: Json = False,
) -> None:
    """List the operator's actions, and whatever was set aside.

    Example: toader log --limit 10
    """
    from sqlmodel import col, select

    from toader_service.store.tables import LogEntry

    with common.reading() as game:
        latest = select(LogEntry).order_by(col(LogEntry.id).desc()).limit(limit)
        rows = [
            {"at": game.moment(entry.at), "action": entry.action, "detail": entry.detail}
            for entry in reversed(game.store.session.exec(latest).all())
        ]
    common.listing(rows, ["at", "action", "detail"], as_json, "The log is empty.")


def preview(
    turn: Annotated[int | None, typer.Argument(help="Default: the newest, posted or not.")] = None,
    out: Annotated[Path | None, typer.Option(help="Default: turn-N.html, here.")] = None,
) -> None:
    """Write a turn as HTML with its picture, and post nothing.

    It shows parsed actions in place of quotations. Before the first tick, it shows the opening.

    Example: toader preview 7 --out turn.html
    """
    from toader_service.narration.formats.redacting import redact
    from toader_service.operations.preview import to_page
    from toader_service.store import posts
    from toader_service.turns import worlds
    from toader_service.turns.moderation import history
    from toader_service.turns.tick import rehearse

    with common.changing(rehearse=True) as game:
        chosen = newest = game.store.newest_turn() or rehearse(game)
        if newest is not None and turn is not None:
            chosen = game.store.turn(turn) if 1 <= turn <= newest.number else None
        if chosen is None:
            raise UsageError(f"Choose a turn from 1 to {newest.number if newest else 1}.")
        path = out or Path(f"turn-{chosen.number}.html")
        post = posts.unquoted(chosen, game.home.frames)
        if not game.settings.quote_replies:
            post = redact(post, history.paraphrases(game, worlds.after(game, chosen)))
        page = to_page(post, f"Turn {chosen.number}")
    path.write_text(page, encoding="utf-8")
    typer.echo(f"Wrote {path}")


def replay(
    first: Annotated[int, typer.Option("--from", min=1, help="The first turn to check.")] = 1,
    as_json: Json = False,
) -> None:
    """Play the logged plans again, and compare each turn's checksum.

    It exits 1 if any turn differs.

    Example: toader replay --from 100
    """
    from dataclasses import asdict

    from toader_service.operations import replay as replaying

    with common.reading() as game:
        last = game.store.open_turn()
        numbers = range(first, last.number + 1 if last else 0)
        mismatches = list(replaying.replay(game, numbers))
    if as_json:
        common.print_json({"turns": len(numbers), "mismatches": [*map(asdict, mismatches)]})
    elif not numbers:
        typer.echo(f"Turn {first} has not been posted, so there is nothing to check.")
    else:
        for each in mismatches:
            edited = " (the campaign has been edited since)" if each.campaign_edited else ""
            typer.echo(f"Turn {each.turn}: {each.problem}{edited}.")
        typer.echo(f"{len(numbers) - len(mismatches)} of {len(numbers)} turns match.")
    if mismatches:
        raise typer.Exit(1)


def _lines(facts: dict[str, Any]) -> list[tuple[str, str | None]]:
    waiting, error = facts["waiting"], facts["last_error"]
    when = {key: say_moment(value) for key, value in facts.items() if key.endswith("_at")}
    over = "" if facts["failing"] else " (no tick has failed since)"
    last = f"{facts['turn']}, at {when['posted_at']}  {facts['url'] or facts['post_id']}"
    quota = (
        f"{q['remaining']:,} of {q['limit']:,} calls left for the {p}"
        for p, q in facts["quota"].items()
    )
    return [
        ("Game", f"{facts['campaign']} on {facts['blog']}" + " (paused)" * facts["paused"]),
        ("Last turn", last if facts["turn"] else "none yet; `toader tick` posts the opening"),
        (
            "Next turn",
            f"{waiting['turn']} is {waiting['state']}" if waiting else when["next_turn_at"],
        ),
        ("Tickets", f"{facts['tickets']:,} (replies: {facts['replies']:,})"),
        ("Quota", "; ".join(quota)),
        ("Last tick", when["last_tick_at"]),
        ("Last error", error and f"at {when['last_error_at']}{over}: {error}"),
        ("Next try", when["retry_at"]),
        ("Stuck", facts["stuck"]),
        ("Reading", facts["rules_alone"] and f"by rules alone: {facts['rules_alone']}"),
        *(("Warning", warning) for warning in facts["warnings"]),
    ]
