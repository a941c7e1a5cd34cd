"""What the model learns from: labelled replies, with new variations of them for each pass."""

import re
import tomllib
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from benchmarks.labelled import REPLIES, Labelled, world_of
from toader_service.engine.sorts import is_a
from toader_service.language.data import entries, listed, table
from toader_service.language.model import clues
from toader_service.language.model.encoder import load_model
from toader_service.language.scene import Scene
from toader_service.language.text.tidy import tidy

SCENES = list(tomllib.loads((REPLIES / "scenes.toml").read_text("utf-8")))
MOVED = 0.3  # the share of replies that are read in another scene, in each pass
LEFT_BEHIND = 0.08  # of their names, that are kept and so name nothing
JOINED = 0.05  # of replies, that get a remark before or after them
TORN = 0.25  # of chatter, that also gives a scrap of itself
WRITTEN = 0.35  # of patterns and listed phrases, that are used


@dataclass
class Example:
    """Each label is a row of weights: 2 for the best answer, 1 for a fair one. All 0 is unknown."""

    arrays: dict
    labels: list


@cache
def scene_of(name):
    return Scene(world_of(name), None)


@cache
def clues_of(name):
    return clues.Clues(scene_of(name), load_model())


@cache
def observe(row):
    scene, known = scene_of(row.scene), clues_of(row.scene)
    words = scene.mended(tidy(row.text).words)
    arrays = known.of(words)
    acts = not row.kind.startswith(("chatter", "grief"))
    # A command for something that no word names is for something that is not here.
    unnamed = arrays["naming"].max() < 0.7 and listed("pronouns").isdisjoint(words)
    absent = (row.kind, row.target) == ("command", "*") and unnamed
    target = "-" if absent else row.target if acts else "*"
    vague = "standing" in row.kind
    kinds = _weights(row.kind.replace("standing", "/".join(clues.LASTING)), clues.KINDS)
    labels = [
        kinds.clip(max=1) if vague else kinds,
        _weights(row.verb if acts else "*", clues.VERBS),
        _weights(target, ("-", *(thing.kind.id for thing in known.things))),
    ]
    return Example(arrays, labels)


def _weights(label, answers):
    fair = label.split("/")
    return np.array([(one in fair) + (one == fair[0]) for one in answers], np.float32)


@cache
def _by_role(name):
    world, roles = world_of(name), {}
    for thing in clues_of(name).things:
        role = next((sort for sort in clues.SORTS if is_a(world, thing, sort)), thing.kind.role)
        roles.setdefault(role, []).append(thing.kind)
    return roles


def _name(kind, dice):
    return dice.choice([kind.name, kind.name, *kind.aliases]).lower()


def moved(row, dice):
    """The reply in another scene, with the things that it names swapped for their like there."""
    name = dice.choice([name for name in SCENES if name != row.scene])
    kinds = [(role, kind) for role, kinds in _by_role(row.scene).items() for kind in kinds]
    called = {word.lower(): (role, kind) for role, kind in kinds for word in (kind.name, kind.id)}
    swapped = {"-": "-", "*": "*"}

    def swap(found):
        role, kind = called[found[0].lower()]
        like = _by_role(name).get(role)
        if not like or dice.random() < LEFT_BEHIND:
            swapped[kind.id] = "*"
            return found[0]
        other = dice.choice(like)
        swapped[kind.id] = other.id
        return _name(other, dice)

    names = "|".join(map(re.escape, sorted(called, key=len, reverse=True)))
    text = re.sub(rf"(?i)\b(?:{names})\b", swap, row.text)
    fair = row.target.split("/")
    if fair[0] not in swapped:  # it goes by a nickname, which may or may not fit something there
        return row
    target = "/".join(swapped[one] for one in fair if one in swapped)
    return replace(row, text=text, target=target, scene=name)


def _filled(text, kind, verb, dice):
    """With a creature for X and an object for Y."""
    name = dice.choice(SCENES)
    near = [t for t in clues_of(name).things if t.side != "party" and not t.leads_to]
    slots = {
        slot: dice.choice([thing.kind for thing in near if thing.is_creature == (slot == "X")])
        for slot in sorted(set(re.findall(r"\b[XY]\b", text)))
    }
    text = re.sub(r"\b[XY]\b", lambda slot: f"the {_name(slots[slot[0]], dice)}", text)
    plain = len(slots) == 1 and verb not in ("*", "buy", "sell", "give", "throw", "steal", "order")
    return Labelled(text, kind, verb, next(iter(slots.values())).id if plain else "*", name)


def _patterns():
    patterns = tomllib.loads(Path(__file__).with_name("patterns.toml").read_text("utf-8"))
    for verb, texts in patterns["command"].items():
        yield from ((text, "command", verb) for text in entries(texts))
    for kind, texts in patterns["other"].items():
        yield from ((text, kind, "*") for text in entries(texts))


def _phrases():
    """Those of the lexicon, each with a fitting object. They say nothing of the kind."""
    for key, phrases in (*table("verbs").items(), *table("improvised").items()):
        verb = key.split()[0]
        slot = "X" if verb in listed("creature_verbs") else "Y"
        aimed = verb not in listed("aimless_verbs", "objectless_verbs")
        for phrase in entries(phrases) if verb in clues.VERBS and verb != "order" else ():
            if phrase not in listed("weak_verbs"):
                text = phrase.replace("*", slot) if "*" in phrase else phrase + f" {slot}" * aimed
                yield text, "*", verb


def _scraps(row, dice):
    """A few words torn from a remark ask for nothing, unless they happen to begin with a verb."""
    words = row.text.split()
    at = dice.randrange(len(words))
    text = " ".join(words[at : at + dice.randint(1, 6)])
    if not observe(replace(row, text=text)).arrays["verbs"][:3].any():
        yield replace(row, text=text)


def one_pass(rows, dice):
    remarks = [row.text for row in rows if row.kind == "chatter" and len(row.text) < 50]
    varied = []
    for row in rows:
        if dice.random() < JOINED:
            text = dice.choice([". ", ", ", " "]).join(
                dice.sample([row.text, dice.choice(remarks)], 2)
            )
            varied.append(replace(row, text=text))
        if row.kind == "chatter" and dice.random() < TORN:
            varied += _scraps(row, dice)
        varied.append(moved(row, dice) if dice.random() < MOVED else row)
    written = (one for one in (*_patterns(), *_phrases()) if dice.random() < WRITTEN)
    return [observe(row) for row in (*varied, *(_filled(*one, dice) for one in written))]
