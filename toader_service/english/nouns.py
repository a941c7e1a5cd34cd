"""The class of each noun for a physical thing: `clothing`, `tool`, `body` and so on.

`nouns.txt` is drawn from WordNet by `training/noun_table.py`, which lists the classes.
`nouns.toml` is ours, and outranks it.
"""

import re
import tomllib
from functools import cache
from importlib.resources import files

from toader_service.english.categories import category
from toader_service.english.inflection import singular

_UNFIT = ("group", "sensitive", "child", "accusation")


def noun_class(noun: str) -> str | None:
    """Of one or two lower-case words. None if it is no physical thing, or is unfit to play with."""
    front, space, head = noun.rpartition(" ")
    base = f"{front}{space}{singular(head)}"
    classes = _classes()
    found = classes.get(base) or classes.get(noun) or classes.get(noun.removesuffix("s"))
    unfit = found == "abstract" or (found and category(noun) in _UNFIT)
    return None if unfit else found


def is_listed(word: str, name: str) -> bool:
    """Whether it is in one of the lists that are no class, such as `verb` or `uncounted`."""
    return word in _list(name)


@cache
def _classes() -> dict[str, str]:
    drawn = {name: words for name, words in _drawn().items() if name != "verb"}
    sections = (*drawn.items(), *_ours()["classes"].items())
    return {word.replace("_", " "): name for name, words in sections for word in words.split()}


@cache
def _list(name: str) -> frozenset[str]:
    return frozenset(f"{_drawn().get(name, '')} {_ours()['lists'].get(name, '')}".split())


@cache
def _drawn() -> dict[str, str]:
    text = (files(__package__) / "nouns.txt").read_text("utf-8")
    return dict(re.findall(r"\[(.+)\]\n([^\[]+)", text))


@cache
def _ours() -> dict[str, dict[str, str]]:
    return tomllib.loads((files(__package__) / "nouns.toml").read_text("utf-8"))
