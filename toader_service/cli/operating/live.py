"""Going live: `toader auth` and `toader doctor`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from toader_service.cli import common
from toader_service.cli.common import Json, Yes
from toader_service.errors import UsageError

if TYPE_CHECKING:
    from toader_service.settings.home import Home


def auth(
    keys: Annotated[
        bool, typer.Option("--keys", help="Give all four keys, and skip the handshake.")
    ] = False,
) -> None:
    """Sign in to Tumblr, and save the keys.

    It asks for your application's consumer key and secret, then gives you a link to allow it. A
    key that is in the environment is not asked for. The keys are saved in credentials.toml,
    readable by you alone, once Tumblr has accepted them.

    Example: toader auth
    """
    from toader_service.operations.live import signing_in
    from toader_service.settings.home import Home
    from toader_service.tumblr import handshake
    from toader_service.tumblr.credentials import Credentials

    home = Home.from_environment()
    consumer = _key(home, "consumer_key"), _key(home, "consumer_secret")
    if keys:
        credentials = Credentials(*consumer, _key(home, "token"), _key(home, "token_secret"))
    else:
        pending = handshake.begin(*consumer, home.env.tumblr_auth_url)
        typer.echo(
            f"Signed in to Tumblr as the blog's owner, open this and allow it:\n{pending.url}"
        )
        typer.echo("The page that you land on need not load. Copy its address, or its code.")
        credentials = handshake.finish(pending, _secret("Paste it here"))
    user = signing_in.sign_in(home, credentials)
    common.say(f"Signed in as {user.name}, who has {', '.join(b.name for b in user.blogs)}.")
    common.say(f"The keys are in {home.credentials_file}")
    if names := signing_in.overriding(home, credentials):
        typer.echo(f"Unset {' and '.join(names)}: the environment overrides saved keys.", err=True)


def doctor(
    live: Annotated[
        bool, typer.Option("--live", help="Also try a public test post, and then delete it.")
    ] = False,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Check the set-up, and name the cure for each fault.

    It checks the settings, database, campaign, credentials, blog ownership, clock, quota, model
    and ticks, and exits with the code of the first that fails. With --live it then asks you to
    reply to a test post, and reports how Tumblr really behaves.

    Example: toader doctor --live
    """
    from toader_service.operations.live.doctor import examine
    from toader_service.settings.home import Home

    home, findings = Home.from_environment(), []
    for finding in examine(home, common.clock):
        findings.append(finding)
        if not as_json:
            common.say(f"{finding.status:<9}{finding.check:<13}{finding.detail}")
    code = next((finding.exit_code for finding in findings if finding.exit_code), 0)
    if live and code:
        typer.echo("No test post was made. Put that right first.", err=True)
    learned = _try_live(home, yes, quiet=as_json) if live and not code else None
    if as_json:
        checks = [{"check": f.check, "status": f.status, "detail": f.detail} for f in findings]
        common.print_json({"ok": not code, "checks": checks, "live": learned})
    raise typer.Exit(code)


def _try_live(home: Home, yes: bool, quiet: bool) -> dict[str, str]:
    from toader_service.operations.live import trial
    from toader_service.tumblr.client import TumblrClient

    with common.reading() as game:
        blog = game.blog
    common.confirm(f"Make a public test post on {blog}, and delete it afterwards?", yes)
    with (
        TumblrClient(home.credentials(), blog, home.env.tumblr_api_url) as client,
        trial.throwaway(client) as made,
    ):
        typer.echo(
            f"\nOpen {common.safe(made.post.url)} on the web and in the app.\n"
            "  1. See that the picture is sharp, and that there is a Keep reading fold.\n"
            "  2. Vote in the poll, if there is one.\n"
            f"  3. Reply “{trial.REPLY}”, then reply to that reply with “{trial.THREADED}”.",
            err=True,
        )
        _line("Then press Enter", hidden=False)
        typer.echo("Reading the replies. This can take two minutes.\n", err=True)
        learned = made.report()
        if not quiet:
            common.say("\n".join(f"{name:<18}{answer}" for name, answer in learned.items()))
    typer.echo("The test post has been deleted.", err=True)
    return learned


def _key(home: Home, name: str) -> str:
    from toader_service.operations.live.signing_in import from_environment

    if given := from_environment(home, name):
        typer.echo(f"Using TUMBLR_{name.upper()} from the environment.", err=True)
    return given or _secret(name.replace("_", " ").capitalize())


def _secret(question: str) -> str:
    if answer := _line(f"{question} (hidden)", hidden=True):
        return answer
    raise UsageError("The answer was empty, so nothing was saved. Run `toader auth` again.")


def _line(question: str, hidden: bool) -> str:
    import sys

    if common.is_interactive():
        return str(typer.prompt(question, "", hidden, show_default=False, err=True)).strip()
    # A hidden prompt would look past the pipe for a terminal.
    typer.echo(f"{question}:", err=True)
    if not (line := sys.stdin.readline()):
        raise UsageError("There was no answer. Run this on a terminal, or pipe in a line for each.")
    return line.strip()
