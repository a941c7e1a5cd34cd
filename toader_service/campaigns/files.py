"""Reads a campaign's folder, and nothing outside it, within fixed limits."""

import math
import os
import re
import tomllib
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from toader_service.campaigns.problems import MAIN_FILE, Key, Report
from toader_service.decoding import decode
from toader_service.errors import UsageError

MAX_FILE_BYTES = 1_000_000
MAX_TOTAL_BYTES = 4_000_000
MAX_ENTRIES = 1000  # files and folders of any type
MAX_DEPTH = 16
MAX_NUMBER = 1_000_000_000

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
# The TOML parser's time grows with the square of a dotted key's length.
_ENDLESS_KEY = re.compile(
    r"""[\n{,\[](?:[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.){48}"""
)


class _RefusedError(Exception):
    """A file cannot be used, for the reason given."""


def read_texts(folder: Path, report: Report) -> dict[str, str]:
    """Each TOML file's text by its name in the folder, the main file first."""
    try:
        paths = _toml_files(folder.resolve(), report)
    except (_RefusedError, OSError) as error:
        report.in_file(".", (), _cause(error))
        return {}
    texts = {}
    for name in sorted(paths, key=lambda name: (name != MAIN_FILE, name)):
        try:
            texts[name] = unicodedata.normalize("NFC", decode(_read(paths[name]), "the file"))
        except (_RefusedError, UsageError, OSError) as error:
            report.in_file(name, (), _cause(error))
    return texts


def parse(texts: dict[str, str], report: Report) -> dict[str, dict[str, Any]]:
    documents = {}
    for name, text in texts.items():
        try:
            if _ENDLESS_KEY.search("\n" + text):
                raise RecursionError
            documents[name] = tomllib.loads(text)
        except RecursionError:
            report.in_file(name, (), f"keys and lists may be nested at most {MAX_DEPTH} deep")
        except ValueError as error:
            report.in_file(name, (), f"this is not valid TOML: {_diagnosis(error, text)}")
        else:
            for key, cause in _unfit_values(documents[name], ()):
                report.in_file(name, key, cause)
    return documents


def _diagnosis(error: ValueError, text: str) -> str:
    """The parser's message, and the culprit if it only looks like what TOML expects."""
    message = str(error)[:200]
    if where := re.search(r"line (\d+), column (\d+)\)$", str(error)):
        line = text.split("\n")[int(where[1]) - 1]
        char = line[int(where[2]) - 1 :][:1]
        if not char.isascii():
            return f"{message}, where there is a {unicodedata.name(char, 'stray sign').lower()}"
    return message


def _cause(error: Exception) -> str:
    return f"it cannot be read: {error.strerror}" if isinstance(error, OSError) else str(error)


def _toml_files(root: Path, report: Report) -> dict[str, Path]:
    found = {}
    total = 0
    for count, path in enumerate(_entries(root), 1):
        if count > MAX_ENTRIES:
            raise _RefusedError(f"a campaign may hold at most {MAX_ENTRIES:,} files and folders")
        if path.suffix.lower() != ".toml" and not (path.is_symlink() and path.is_dir()):
            continue
        name = unicodedata.normalize("NFC", path.relative_to(root).as_posix())
        if not Path(os.path.realpath(path)).is_relative_to(root):
            report.in_file(name, (), "it links outside the campaign's folder; copy it in instead")
        elif path.is_file():
            found[name] = path
            total += min(path.stat().st_size, MAX_FILE_BYTES)
        elif not path.is_dir():
            report.in_file(name, (), "it is not an ordinary file")
    if total > MAX_TOTAL_BYTES:
        raise _RefusedError(f"a campaign's files may total at most {MAX_TOTAL_BYTES:,} bytes")
    return found


def _entries(root: Path) -> Iterator[Path]:
    """Everything but hidden files, such as editors' and git's. Links are not followed."""
    folders = [root]
    for folder in folders:
        with os.scandir(folder) as entries:
            for entry in entries:
                if not entry.name.startswith("."):
                    yield Path(entry.path)
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(Path(entry.path))


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise _RefusedError(f"a file may have at most {MAX_FILE_BYTES:,} bytes; split it up")
    return data


def _unfit_values(table: dict[str, Any] | list[Any], key: Key) -> Iterator[tuple[Key, str]]:
    if len(key) >= MAX_DEPTH:
        yield key, f"keys and lists may be nested at most {MAX_DEPTH} deep"
        return
    for part, value in table.items() if isinstance(table, dict) else enumerate(table):
        if isinstance(value, str):
            if _CONTROL.search(value):
                yield (*key, part), "text may not hold control characters"
        elif isinstance(value, dict | list):
            yield from _unfit_values(value, (*key, part))
        elif isinstance(value, int | float) and (abs(value) > MAX_NUMBER or math.isnan(value)):
            yield (*key, part), f"a number must be within {MAX_NUMBER:,} of zero"
