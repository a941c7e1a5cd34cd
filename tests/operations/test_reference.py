import re
import shlex

import pytest

from tests.operations import reference
from toader_service.settings.model import Settings

COMMANDS = dict(reference.commands())
ROOT = reference.PAGE.parents[1]
GUIDES = [ROOT / "docs/operating.md", *sorted((ROOT / "deploy").iterdir())]


def unknown_parts(line):
    """The subcommand and flags in a command line that the real one lacks."""
    words, path = shlex.split(line)[1:], "toader"
    while words and f"{path} {words[0]}" in COMMANDS:
        path = f"{path} {words.pop(0)}"
    command = COMMANDS[path]
    if hasattr(command, "commands") and words and words[0].islower() and words[0][0] != "-":
        return [words[0]]
    flags = {flag for each in command.params for flag in (*each.opts, *each.secondary_opts)}
    return [w for w in words if w.startswith("--") and w.split("=")[0] not in {*flags, "--help"}]


def test_the_command_reference_is_not_stale():
    cure = "run: python -m tests.operations.reference"
    assert reference.PAGE.read_text(encoding="utf-8") == reference.render(), cure


@pytest.mark.parametrize("path", COMMANDS)
def test_every_command_has_help_with_an_example_of_itself(path):
    summary, *rest = reference.paragraphs(COMMANDS[path])
    assert summary and not summary.startswith("Example")
    (example,) = [text for text in rest if text.startswith("Example:")]
    line = example[example.index(path) :].splitlines()[0]
    assert unknown_parts(line) == []
    assert all(parameter.help for parameter in COMMANDS[path].params)


def test_the_guides_use_only_commands_and_flags_that_exist():
    text = "\n".join(guide.read_text() for guide in GUIDES)
    lines = re.findall(r"(?:^|`|CMD |bin/|exec toader |--rm )(toader [a-z][^`|#\n]*)", text, re.M)
    assert len(lines) > 40
    assert {line: wrong for line in lines if (wrong := unknown_parts(line))} == {}


def test_the_operators_guide_names_every_setting():
    text = GUIDES[0].read_text()
    assert [key for key in Settings.model_fields if f"`{key}`" not in text] == []
