"""Labelled replies, and the scenes that they answer.

A TSV has the columns text, kind, verb and target, and may have a fifth that names a scene of
`replies/scenes.toml` (the default is the antechamber) and a sixth for the aim. A target is the id
of a kind. `/` separates
accepted answers, `-` is none, and `*` is any. The kind `standing` may be given more exactly, as
`order`, `ban`, `repeal` or `trait`, and `chatter` as `question`.

Spans may be marked in the text, as in `{d:pour} {t:the oil} on {o:the stairs} {p:so he slips}`:
the deed, its target, the other thing, the actor, the purpose, speech, when, and an exception (x).
"""

import csv
import re
import tomllib
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from toader_service.campaigns import games, loader
from toader_service.engine.actors import perception
from toader_service.engine.space import places, spawning
from toader_service.language.model.clues import LASTING

REPLIES = Path(__file__).parent / "replies"
MARK = re.compile(r"\{([dtoapswx]):([^{}]*)\}")


@dataclass(frozen=True)
class Labelled:
    text: str
    kind: str
    verb: str
    target: str
    scene: str = "antechamber"
    aim: str = "*"

    @property
    def reply(self):
        return MARK.sub(r"\2", self.text)

    @property
    def broad_kind(self):
        broader = {"question": "chatter", **dict.fromkeys(LASTING, "standing")}
        return "/".join(broader.get(kind, kind) for kind in self.kind.split("/"))

    def accepts(self, answer):
        wanted = (self.broad_kind, self.verb, self.target)
        pairs = zip(answer, wanted, strict=True)
        return all(want == "*" or got in want.split("/") for got, want in pairs)


def eighth(text):
    """The encoder never sees eighth 0, so that the scorer can be fitted on it."""
    return zlib.crc32(text.encode()) % 8


def is_kept_back(text):
    """Nothing is fitted on these lines of real text, so that it can be measured on."""
    return eighth(text) == 1


def read_labelled(path):
    """The rows of a TSV, or of every TSV in a folder."""
    rows = []
    for name in sorted(path.glob("*.tsv")) if path.is_dir() else [path]:
        with name.open(encoding="utf-8", newline="") as file:
            table = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
            rows += [Labelled(**row) for row in table]
    return rows


@cache
def world_of(scene):
    setting = tomllib.loads((REPLIES / "scenes.toml").read_text("utf-8"))[scene]
    world = games.opening_world(loader.load_campaign(setting["campaign"]), seed=1)
    if "place" in setting:
        places.enter(world, setting["place"], world.party())
    for kind in setting.get("beside", ()):
        spawning.spawn(world, kind).props.discard("hidden")
    for kind in setting.get("carrying", ()):
        spawning.spawn(world, kind, holder=world.hero)
    perception.update_view(world)
    return world
