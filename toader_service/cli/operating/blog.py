"""What is published beside the turns: the rules, announcements and the chronicle."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from toader_service.cli import common
from toader_service.errors import UsageError

LARGEST_ANNOUNCEMENT = 200_000

rules = typer.Typer(
    help="Put the rules on the blog.\n\nExample: toader rules publish", no_args_is_help=True
)


class Tag(StrEnum):
    updates = "updates"
    questions = "questions"
    technical = "technical"
    comments = "comments"


@rules.command()
def publish() -> None:
    """Post the rules, or bring the posted ones up to date.

    It posts how to play, the rule system, the campaign's house rules, a privacy notice, and a hub
    that links them, all tagged `rules`. Later turns link to the hub. Run again, it edits them in
    place, and posts anew any that was deleted.

    Example: toader rules publish
    """
    from toader_service.operations.blog import rules as publishing

    with common.changing() as game:
        for page in publishing.publish(game):
            common.say(f"{'Posted' if page.is_new else 'Edited'}  {page.title}  {page.url}")
    typer.echo("The last is the hub. Pin it on Tumblr: the API cannot.")


def announce(
    tag: Annotated[
        Tag, typer.Option(help="updates, questions, technical or comments.", case_sensitive=False)
    ],
    file: Annotated[
        Path | None, typer.Argument(help="A Markdown file. Default, or -: standard input.")
    ] = None,
) -> None:
    """Post your own Markdown. It never becomes the gameplay post.

    After exit code 75, run the same command again: it will not post twice.

    Example: toader announce --tag updates news.md
    """
    from toader_service.operations.blog import announcing

    markdown = _markdown(None if file == Path("-") else file)
    with common.changing() as game:
        common.say(f"Posted {announcing.announce(game, tag.value, markdown)}")


def chronicle(
    out: Annotated[Path, typer.Option(help="A new folder, or the last export's.")] = Path(
        "chronicle"
    ),
) -> None:
    """Export the story so far as a static site, with a time-lapse.

    It holds no player's name or reply, and leaves out turns that were rewound. Open its
    index.html, or put the folder on any web host.

    Example: toader chronicle --out ~/site
    """
    from toader_service.operations.chronicle.site import export

    with common.reading() as game:
        turns = export(game, out)
    common.say(f"Wrote {turns:,} turn{'s' * (turns != 1)} to {out / 'index.html'}")


def _markdown(file: Path | None) -> str:
    from toader_service.decoding import decode

    if file is None:
        if common.is_interactive():
            typer.echo("Type the post, then press Ctrl+D.", err=True)
        data = sys.stdin.buffer.read(LARGEST_ANNOUNCEMENT + 1)
    elif not file.exists() or file.is_dir():
        raise UsageError(f"There is no file {file}. Name a Markdown file, or pipe the text in.")
    else:
        with file.open("rb") as source:
            data = source.read(LARGEST_ANNOUNCEMENT + 1)
    if len(data) > LARGEST_ANNOUNCEMENT:
        raise UsageError(
            f"That is over {LARGEST_ANNOUNCEMENT // 1000} kB. Split it into two posts."
        )
    return decode(data, file or "That")
