"""The entry point: finds the command, runs it, and turns a known error into an exit code."""

import atexit
import gc
import logging
import os
import sys
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from toader_service.errors import ToaderError

# Each module's commands, in the order of `--help`. A name is a function, or a group if it is a
# Typer app. These modules import nothing but typer until a command runs.
COMMANDS = {
    "operating.service": ["demo", "init", "tick", "run"],
    "operating.live": ["auth", "doctor"],
    "operating.watching": ["status", "log", "preview", "replay"],
    "offline.verify": ["verify"],
    "operating.moderation": [
        "pause",
        "resume",
        "ban",
        "unban",
        "bans",
        "takedown",
        "forget",
        "filters",
    ],
    "operating.orders": ["orders"],
    "operating.canon": ["canon"],
    "operating.replies": ["replies"],
    "operating.review": ["review"],
    "operating.mastering": ["gm", "vote", "rewind"],
    "operating.blog": ["rules", "announce", "chronicle"],
    "operating.backups": ["backup", "restore"],
    "offline.interpret": ["interpret"],
    "offline.play": ["play"],
    "offline.simulate": ["simulate"],
    "offline.campaign": ["campaign"],
    "offline.sandbox": ["sandbox"],
}


class Toader(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        """Typer would put every group last, away from the commands that it belongs with."""
        return [name for names in COMMANDS.values() for name in names]

    def invoke(self, ctx: Any) -> Any:
        handler = _start_logging()
        try:
            return super().invoke(ctx)
        except ToaderError as error:
            message, code = str(error), error.exit_code
        except BrokenPipeError:
            raise
        except OSError as error:
            path = f"{error.filename}: " if error.filename else ""
            message = (
                f"{path}{error.strerror or error}. Check the path, permissions and free space."
            )
            code = 1
        finally:
            logging.getLogger("toader_service").removeHandler(handler)
        typer.echo(f"toader: {message}", err=True)
        raise typer.Exit(code)


def _start_logging() -> logging.Handler:
    """Only our own logger: the libraries' would print addresses, and some of those are secret."""
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    logger = logging.getLogger("toader_service")
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    return handler


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"toader {version('toader')}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def _with_list(group: typer.Typer) -> typer.Typer:
    """A group that lists things when given no command also takes `list`, which people try first."""
    lister = group.registered_callback and group.registered_callback.callback
    if lister and lister.__name__.startswith("list_"):
        group.command("list", hidden=True)(lister)
    return group


def _build() -> typer.Typer:
    root = typer.Typer(
        name="toader",
        cls=Toader,
        help="A roguelike that a crowd plays by replying to a Tumblr blog.\n\nExample: toader demo",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    root.callback()(_options)
    for module, names in COMMANDS.items():
        for name in names:
            command = getattr(import_module(f"toader_service.cli.{module}"), name)
            if isinstance(command, typer.Typer):
                root.add_typer(_with_list(command), name=name)
            else:
                root.command()(command)
    return root


app = _build()


def main() -> None:
    # Cron's locale may not be able to spell what players write.
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    _tune_for_a_short_life()
    app()


def _tune_for_a_short_life() -> None:
    # Most of a tick is importing, which makes many objects and hardly any garbage.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    # Our arrays are too small for threads to pay, and numpy's would spin as they wait.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
