"""Reads toader.toml as people's editors really save it, and writes the first one."""

import difflib
import json
import re
import tomllib
from contextlib import suppress
from importlib import resources
from itertools import accumulate
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from toader_service.decoding import decode
from toader_service.errors import UsageError
from toader_service.settings.hints import nearest
from toader_service.settings.model import Settings

LARGEST_FILE = 64 * 1024
MOST_DOTS = 200
_TYPOGRAPHY = (str.maketrans("\xa0", " "), str.maketrans("“”„", '"""'), str.maketrans("‘’", "''"))
# Words that people reach for, which are spelt nothing like the key that they mean.
_MEANT = {"interval": "schedule", "cron": "schedule", "turn_length": "schedule", "tz": "time_zone"}


def load_settings(path: Path) -> Settings:
    """The defaults, if there is no file."""
    try:
        settings = Settings.model_validate(read_toml(path))
    except ValidationError as error:
        problems = "; ".join(map(_explain, error.errors()[:5]))
        raise UsageError(f"In {path}, {problems}.") from None
    if problem := settings.quota_problem():
        raise UsageError(f"In {path}, {problem}.")
    return settings


def lone_setting(path: Path, key: str) -> str:
    """Read from its own line, whatever is wrong with the rest. Empty if it cannot be had."""
    with suppress(UsageError, ValueError):
        if line := re.search(rf"^[ \t]*{key}\b.*", _read_text(path), re.MULTILINE):
            return str(tomllib.loads(_straightened(line[0].rstrip())).get(key, ""))
    return ""


def first_settings(**chosen: str) -> str:
    """The commented file, with these keys switched on and set."""
    text = resources.files(__package__).joinpath("template.toml").read_text("utf-8")
    for key, value in chosen.items():
        line = f"{key} = {json.dumps(value, ensure_ascii=False)}".replace("\\", "\\\\")
        text = re.sub(rf"^# {key} = .*$", line, text, count=1, flags=re.MULTILINE)
    return text


def read_toml(path: Path) -> dict[str, Any]:
    text = _read_text(path)
    # The parser's time and memory grow with the square of the number of parts in a dotted key.
    if any(line.count(".") > MOST_DOTS for line in text.split("\n")):
        raise UsageError(f"A line of {path} has over {MOST_DOTS} full stops. Is it the right file?")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        first = error
    try:
        return tomllib.loads("\n".join(map(_straightened, text.split("\n"))))
    except (ValueError, RecursionError):
        raise UsageError(
            f"{path} is not valid TOML: {str(first)[:200]}. "
            'Each line reads key = value, with text in straight quotes: schedule = "90m".'
        ) from None


def _read_text(path: Path) -> str:
    try:
        if not path.exists():
            return ""
        if not path.is_file():
            raise UsageError(f"{path} is not a file. Move it out of the way.")
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise UsageError(f"Cannot read {path}: {error.strerror}. Check its permissions.") from None
    if len(data) > LARGEST_FILE:
        raise UsageError(f"{path} is over {LARGEST_FILE // 1024} kB. Is it the right file?")
    return decode(data, path)


def _straightened(line: str) -> str:
    """The least change that lets the line load: curly quotes inside a string are meant."""
    for mended in accumulate(_TYPOGRAPHY, str.translate, initial=line):
        with suppress(ValueError, RecursionError):
            tomllib.loads(mended)
            return mended
    return mended


def _explain(problem: ErrorDetails) -> str:
    key = str(problem["loc"][0])[:60]
    if problem["type"] != "extra_forbidden":
        return f"`{key}` is wrong: {problem['msg'].removeprefix('Value error, ')}"
    meant = difflib.get_close_matches(key.lower(), _MEANT, n=1, cutoff=0.8)
    hint = nearest(_MEANT[meant[0]] if meant else key, Settings.model_fields)
    return f"there is no setting {key!r} ({hint})"
