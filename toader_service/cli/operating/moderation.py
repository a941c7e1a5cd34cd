"""Pausing, banning, taking down, forgetting and word filters."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from toader_service.cli import common
from toader_service.cli.common import Blog, Json, Yes

if TYPE_CHECKING:
    from toader_service.turns.moderation.in_force import Outcome

EDITS_AT_ONCE = 50  # each costs two calls

filters = typer.Typer()

Words = Annotated[list[str], typer.Argument(help="Words, or phrases in quotes.")]


def pause() -> None:
    """Stop posting. Replies made meanwhile count afterwards.

    Example: toader pause
    """
    from toader_service.operations import pausing

    with common.changing() as game:
        pausing.pause(game)
    typer.echo("Paused. Leave cron running: ticks still erase old replies' text.")


def resume() -> None:
    """Go on after a pause, or after Tumblr refused a post.

    Example: toader resume
    """
    from toader_service.operations import pausing

    with common.changing() as game:
        pausing.resume(game)
    typer.echo("Resumed. The next tick carries on.")


def ban(
    blog: Blog,
    term: Annotated[str | None, typer.Option("--for", help="Default: for good.")] = None,
) -> None:
    """Keep a blog out of the game, and drop its ticket, its orders and its wording in canon.

    Orders that it had ended or pushed out come back. The ban follows the blog if it is renamed.

    Example: toader ban @troll --for "3 days"
    """
    from toader_service.operations.moderating import bans

    seconds = None if term is None else common.duration(term)
    with common.changing() as game:
        player, outcome = bans.ban(game, blog, seconds)
    common.say(f"Banned {player.blog_name} for {term or 'good'}.")
    report(outcome)
    advise_takedown(outcome)
    if player.blog_uuid is None:
        typer.echo("Tumblr did not confirm that blog, so check the spelling.")


def unban(blog: Blog) -> None:
    """Lift a ban.

    Example: toader unban troll
    """
    from toader_service.operations.moderating import bans

    with common.changing() as game:
        common.say(f"Unbanned {bans.unban(game, blog).blog_name}.")


def bans(as_json: Json = False) -> None:
    """List the bans in force.

    Example: toader bans --json
    """
    from toader_service.turns.intake.eligibility import active_bans

    with common.reading() as game:
        rows = [
            {"blog": ban.blog_name, "uuid": ban.blog_uuid, "until": game.moment(ban.until)}
            for ban in active_bans(game)
        ]
    common.listing(rows, ["blog", "until"], as_json, "Nobody is banned.")


def takedown(
    turn: Annotated[int, typer.Argument(help="The number of a turn on the blog.")], yes: Yes = False
) -> None:
    """Take a turn's player wording off the blog, and out of the game.

    Its post is edited, and so is each later one that repeats the wording. If Tumblr refuses the
    edit, the turn's post is deleted. What happened in the turn stands. It is safe to repeat.

    Example: toader takedown 12 --yes
    """
    from toader_service.operations.moderating.takedown import published_turn, take_down
    from toader_service.tumblr.errors import TumblrError
    from toader_service.turns.moderation import amending

    with common.reading() as game:
        published_turn(game, turn)
    common.confirm(f"Take the players' wording out of turn {turn}? It cannot be undone.", yes)
    with common.changing() as game:
        report(take_down(game, turn))
        later = [number for number in amending.due(game) if number != turn]
        try:
            done = amending.amend(game, [turn, *reversed(later[-EDITS_AT_ONCE:])])
        except TumblrError:
            typer.echo("It is out of the game, but still on the blog. Ticks will keep trying.")
            raise
        left = len(amending.due(game))
    fates = {"gone": "was no longer on the blog", "left": "could not be edited"}
    for number, fate in sorted(done.items()):
        typer.echo(f"Turn {number}'s post {fates.get(fate, f'was {fate}')}.")
    if left:
        typer.echo(f"Later posts that ticks will edit: {left}.")
    typer.echo("Reblogs keep the old text. Export the chronicle again, if you publish it.")


def forget(blog: Blog, yes: Yes = False) -> None:
    """Erase a player: their replies, orders and name.

    Posts already on Tumblr, earlier backups and any ban on the blog are left as they are.

    Example: toader forget ada --yes
    """
    from toader_service.operations.moderating import forgetting

    common.confirm(f"Erase {blog} from this game? It cannot be undone.", yes)
    with common.changing() as game:
        erased, outcome = forgetting.forget(game, blog)
    if not (erased.replies or erased.posts or outcome.removed or outcome.canon):
        common.say(f"No reply, post or order of {blog}'s is in this game, so check the spelling.")
        return
    typer.echo(
        f"Erased. Replies: {erased.replies}. Saved posts that named them: {erased.posts}. "
        f"Orders and traits: {len(outcome.removed)}."
    )
    report(outcome)
    typer.echo("Posts on Tumblr, earlier backups and any ban still hold the name.")


@filters.callback(invoke_without_command=True)
def list_filters(context: typer.Context, as_json: Json = False) -> None:
    """List, add or remove words that keep a reply out.

    Example: toader filters --json
    """
    if context.invoked_subcommand:
        return
    from toader_service.store.tables import WordFilter

    with common.reading() as game:
        rows = [{"word": entry.word} for entry in game.store.all(WordFilter)]
    common.listing(rows, ["word"], as_json, "No words are filtered.")


@filters.command("add")
def add_filters(words: Words) -> None:
    """Keep out replies that hold these words, and remove orders, traits and canon that do.

    Example: toader filters add spoiler "free followers"
    """
    from toader_service.operations.moderating import replies

    with common.changing() as game:
        outcome = replies.add_filters(game, words)
    typer.echo("Added.")
    report(outcome)
    advise_takedown(outcome)


@filters.command("remove")
def remove_filters(words: Words) -> None:
    """Allow these words again.

    Example: toader filters remove spoiler
    """
    from toader_service.operations.moderating import replies

    with common.changing() as game:
        replies.remove_filters(game, words)
    typer.echo("Removed.")


def report(outcome: Outcome) -> None:
    for done, entries in (("Removed", outcome.removed), ("Brought back", outcome.returned)):
        for each in entries:
            common.say(f"{done} {each.kind} {each.number}: {each.text}")
    for piece in outcome.canon:
        common.say(f"Removed {piece}")
    if outcome.posts:
        first, count = outcome.posts[0], len(outcome.posts)
        typer.echo(f"Saved posts rewritten, for the chronicle: {count}, from turn {first}.")


def advise_takedown(outcome: Outcome) -> None:
    if outcome.shown:
        typer.echo(f"The blog still shows it. To change that: toader takedown {outcome.shown[0]}")
