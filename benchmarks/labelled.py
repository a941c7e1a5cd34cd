"""Labelled replies, and the scenes that they answer.

A TSV has the columns text, kind, verb and target, and may have a fifth that names a scene of
`replies/scenes.toml`; the default is the antechamber. A target is the id of a kind. `/` separates
accepted answers, `-` is none, and `*` is any. The kind `standing` may be given more exactly, as
`order`, `ban`, `repeal` or `trait`.
"""

import csv
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from toader_service.campaigns import games, loader
from toader_service.engine.actors import perception
from toader_service.engine.space import places, spawning
from toader_service.language.model.clues import LASTING

REPLIES = Path(__file__).parent / "replies"


@dataclass(frozen=True)
class Labelled:
    text: str
    kind: str
    verb: str
    target: str
    scene: str = "antechamber"

    @property
    def broad_kind(self):
        return "/".join("standing" if kind in LASTING else kind for kind in self.kind.split("/"))

    def accepts(self, answer):
        wanted = (self.broad_kind, self.verb, self.target)
        pairs = zip(answer, wanted, strict=True)
        return all(want == "*" or got in want.split("/") for got, want in pairs)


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
