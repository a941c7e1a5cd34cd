"""Writes docs/commands.md from the commands' own help: `python -m tests.operations.reference`."""

import inspect
from pathlib import Path

import typer

from toader_service.cli.main import app

PAGE = Path(__file__).parents[2] / "docs" / "commands.md"
HEAD = """# Commands

This page is generated from `toader --help`, and a test fails when it is stale. To regenerate it,
run `.venv/bin/python -m tests.operations.reference` in a clone. [Operating](operating.md) says
when to use what, and lists the environment's variables and the exit codes.
"""


def commands(command=None, path="toader"):
    """Each command under its whole name, with groups before their members."""
    command = command or typer.main.get_command(app)
    yield path, command
    for name in command.list_commands(None) if hasattr(command, "commands") else ():
        if not command.commands[name].hidden:
            yield from commands(command.commands[name], f"{path} {name}")


def paragraphs(command):
    return inspect.cleandoc(command.help or "").split("\n\n")


def render():
    listed = list(commands())[1:]
    index = ["| Command | Does |", "|---|---|"]
    for path, command in listed:
        summary = _cell(paragraphs(command)[0])
        index.append(f"| [`{path[7:]}`](#{path.replace(' ', '-')}) | {summary} |")
    return "\n".join([HEAD, *index, *(_section(*each) for each in listed)]) + "\n"


def _section(path, command):
    parts = [f"\n## {path}"]
    for text in paragraphs(command):
        example = text.removeprefix("Example:").strip()
        parts.append(f"```sh\n{example}\n```" if text.startswith("Example:") else text)
    if command.params:
        rows = (f"| `{_cell(_spelling(each))}` | {_meaning(each)} |" for each in command.params)
        parts.append("\n".join(["| Argument | Meaning |", "|---|---|", *rows]))
    return "\n\n".join(parts)


def _spelling(parameter):
    if parameter.param_type_name == "argument":
        name = (parameter.metavar or parameter.name).upper() + "..." * (parameter.nargs == -1)
        return name if parameter.required else f"[{name}]"
    names = ", ".join([*parameter.opts, *parameter.secondary_opts])
    if parameter.is_flag:
        return names
    return f"{names} {parameter.name.strip('_').upper()}"


def _meaning(parameter):
    text, default = _cell(parameter.help or ""), parameter.default
    if parameter.required:
        return text + " Required." * (parameter.param_type_name == "option")
    shown = default and not isinstance(default, bool) and "Default" not in text
    return f"{text} Default: `{default}`." if shown else text


def _cell(text):
    return " ".join(text.split()).replace("|", "\\|")


if __name__ == "__main__":
    PAGE.write_text(render(), encoding="utf-8")
