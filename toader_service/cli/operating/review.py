"""`toader review`: a turn that is held until the game master approves it."""

from typing import TYPE_CHECKING, Annotated

import typer

from toader_service.cli import common
from toader_service.cli.common import Json, Yes
from toader_service.errors import UsageError

if TYPE_CHECKING:
    from toader_service.store.tables import Turn
    from toader_service.turns.game import Game

review = typer.Typer()


@review.callback(invoke_without_command=True)
def summary(context: typer.Context, as_json: Json = False) -> None:
    """See, change or approve a held turn.

    Turns are held when `review` is "all" or "doubtful" in toader.toml.

    Example: toader review preview
    """
    if context.invoked_subcommand:
        return
    from toader_service.turns.timing import review_ends_at

    with common.reading() as game:
        turn = game.store.newest_turn()
        rows = [
            {
                "turn": turn.number,
                "since": game.moment(turn.played_at),
                "until": game.moment(review_ends_at(game, turn)),
                "reply": turn.winner,
            }
            for turn in filter(None, [turn])
            if turn.status == "held"
        ]
    common.listing(rows, ["turn", "since", "until", "reply"], as_json, "No turn is held.")


@review.command()
def preview() -> None:
    """Print the held turn. `toader preview` writes it with its picture.

    Example: toader review preview
    """
    from toader_service.operations.mastering.review import held_turn

    with common.reading() as game:
        _show(game, held_turn(game))


@review.command()
def approve() -> None:
    """Post the held turn.

    Example: toader review approve
    """
    from toader_service.operations.mastering import review
    from toader_service.turns.tick import tick

    with common.stopping_on_signals() as stop, common.changing(stop=stop) as game:
        typer.echo(f"Approved turn {review.approve(game).number}.")
        common.say(tick(game, now=True).message)


@review.command()
def edit() -> None:
    """Rewrite the held turn's prose in $EDITOR.

    Example: EDITOR=nano toader review edit
    """
    from toader_service.narration.formats.plain import story_of
    from toader_service.operations.mastering import review
    from toader_service.store import posts

    with common.reading() as game:
        held = review.held_turn(game)
        checksum, story = held.checksum, story_of(posts.unpack(held))
    text = _through_editor(story)
    with common.changing() as game:
        _show(game, review.edit(game, checksum, text))


@review.command()
def redraw(yes: Yes = False) -> None:
    """Pass over the winner, and play the next lowest ticket. The post says so.

    Example: toader review redraw --yes
    """
    from toader_service.operations.mastering import review

    with common.reading() as game:
        number = review.held_turn(game).number
    common.confirm(f"Redraw turn {number}? Any edit of its prose will be lost.", yes)
    with common.changing() as game:
        _show(game, review.redraw(game))


@review.command()
def rule(
    text: Annotated[str, typer.Argument(help="What happens, for the post.")] = "",
    passed: Annotated[bool, typer.Option("--pass/--fail", help="Whether it works.")] = True,
    effect: Annotated[
        list[str] | None,
        typer.Option(help="A campaign effect, as key=value words. May be repeated."),
    ] = None,
) -> None:
    """Decide the held turn's improvised action or mishap, in place of the dice.

    Example: toader review rule "It giggles, and bolts." --effect "do=scare on=kobold"
    """
    from toader_service.operations.mastering import directives, review

    with common.changing() as game:
        review.held_turn(game)
        ruling = directives.ruling(game, passed, text, [*map(_pairs, effect or [])])
        _show(game, review.rule(game, ruling))


def _show(game: "Game", turn: "Turn") -> None:
    from toader_service.narration.formats.plain import to_text
    from toader_service.store import posts

    common.say(to_text(posts.to_send(game.store, turn, game.home.frames)))


def _pairs(written: str) -> dict[str, str]:
    import shlex

    try:
        return dict(word.split("=", 1) for word in shlex.split(written))
    except ValueError:
        raise UsageError('Write an effect like "do=damage on=skeleton amount=d6".') from None


def _through_editor(text: str) -> str:
    import os
    import shlex
    import subprocess
    import tempfile
    from pathlib import Path

    editor = os.environ.get("EDITOR") or os.environ.get("VISUAL") or "vi"
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "turn.txt")
        path.write_text(f"{text}\n", encoding="utf-8")
        try:
            subprocess.run([*shlex.split(editor), str(path)], check=True)
            return path.read_text(encoding="utf-8-sig").strip()
        except UnicodeDecodeError:
            raise UsageError("The prose was not saved as UTF-8, so it is unchanged.") from None
        except (OSError, ValueError, subprocess.CalledProcessError):
            raise UsageError(
                f"{editor!r} failed, so the prose is unchanged. Check $EDITOR."
            ) from None
