"""`toader sandbox`: a local stand-in for Tumblr."""

from pathlib import Path
from typing import Annotated

import typer


def sandbox(
    port: Annotated[int, typer.Option(help="The port on 127.0.0.1; 0 takes any free one.")] = 8765,
    blog: Annotated[str, typer.Option(help="The name of the signed-in user's blog.")] = "toader",
    folder: Annotated[
        Path | None,
        typer.Option(help="Where the blog is kept. Default: sandbox/ in the game's folder."),
    ] = None,
) -> None:
    """Serve a local stand-in for Tumblr, with a page to reply on.

    It prints the page's address and the environment that points other commands at it.

    Example: toader sandbox --port 8765 --blog my-dungeon
    """
    import contextlib
    import shlex
    import signal
    import time

    from toader_service.sandbox.server import Sandbox
    from toader_service.settings.home import Home

    folder = (folder or Home.from_environment().folder / "sandbox").expanduser()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt), Sandbox(folder, blog, port) as server:
        typer.echo(f"The blog {server.blog} is at {server.url} and is kept in {folder}")
        typer.echo("To play on it, run this in another terminal:\n")
        for name, value in server.env().items():
            typer.echo(f"export {name}={shlex.quote(value)}")
        typer.echo("\nUse a spare TOADER_HOME there: a real game would take this blog for its own.")
        typer.echo("Press Ctrl+C to stop.")
        while True:
            time.sleep(3600)
