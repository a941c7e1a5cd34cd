"""New variations of the labelled replies, for each pass over them."""

import re
import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path

from benchmarks.labelled import REPLIES, Labelled, world_of
from toader_service.engine.sorts import is_a
from toader_service.english.categories import words_in
from toader_service.language.data import entries, listed, table
from toader_service.language.model import clues
from toader_service.language.text.dictionary import frequency
from training.examples import clauses_of, clues_of, observe, scene_of

SCENES = list(tomllib.loads((REPLIES / "scenes.toml").read_text("utf-8")))
# Each is a share of the replies in one pass.
TALK = 0.55  # of chatter, that is used
MOVED = 0.3  # that are read in another scene
LEFT_BEHIND = 0.08  # of their names, that are kept and so name nothing
ABSENT = 0.07  # of commands, that are also given for something that is not there
JOINED = 0.09  # that are also joined to another, or to a remark
TORN = 0.2  # of chatter, that also gives a scrap of itself
WRITTEN = 0.25  # of patterns and listed phrases, that are used
WITH_GIST = 0.3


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


@cache
def _nouns():
    found = words_in("animal", "plant", "food", "artifact", "being")
    return [word for word in found if frequency(word) > 400 and not word.endswith(("y", "ed"))]


def _absent(row, dice):
    """With its target swapped for a noun that names nothing in the scene."""
    kind = world_of(row.scene).campaign.kinds.get(row.target)
    noun = dice.choice(_nouns())
    if kind and row.verb != "order" and not scene_of(row.scene).weight(noun):
        names = "|".join(map(re.escape, (kind.name, kind.id, *kind.aliases)))
        text, swaps = re.subn(rf"(?i)\b(?:{names})\b", noun, row.text)
        if swaps:
            yield replace(row, text=text, target="-")


def _scraps(row, dice):
    """A few words torn from a remark ask for nothing, unless they happen to begin with a verb."""
    words = row.text.split()
    at = dice.randrange(len(words))
    scrap = replace(row, text=" ".join(words[at : at + dice.randint(1, 6)]))
    if clauses_of(scrap) and not observe(scrap).arrays["verbs"][:3].any():
        yield scrap


def _joined(rows, dice):
    """One reply of two or three, in which the label of every clause is known."""
    acting = all(row.kind == "command" for row in rows)
    clauses = []
    for row in rows:
        joiner = dice.choice(("and", "and", "then", ",", "") if acting else (",", ""))
        first, *rest = clauses_of(row)
        clauses += [replace(first, joiner=joiner if clauses else ""), *rest]
    return observe(*rows, clauses=clauses)


def one_pass(rows, dice):
    used = [row for row in rows if not row.kind.startswith("chatter") or dice.random() < TALK]
    used += [moved(row, dice) for row in rows if row.aim != "*"]  # there are few for each aim
    varied = []
    for row in used:
        if row.kind == "chatter" and dice.random() < TORN:
            varied += _scraps(row, dice)
        if row.kind == "command" and dice.random() < ABSENT:
            varied += _absent(row, dice)
        varied.append(moved(row, dice) if dice.random() < MOVED else row)
    written = (one for one in (*_patterns(), *_phrases()) if dice.random() < WRITTEN)
    varied = [
        row for row in (*varied, *(_filled(*one, dice) for one in written)) if clauses_of(row)
    ]
    examples = [observe(row, with_gist=dice.random() < WITH_GIST) for row in varied]
    for name in SCENES:
        sure = ("command", "chatter", "question", *clues.LASTING)
        short = [r for r in varied if r.scene == name and len(r.reply) < 48 and r.kind in sure]
        for _ in range(int(JOINED * sum(row.scene == name for row in varied))):
            examples.append(_joined(dice.sample(short, dice.choice((2, 2, 2, 3))), dice))
        briefs = (Labelled(brief, "*", "*", "*", name) for brief in clues_of(name).briefs)
        examples += [observe(row, with_gist=True) for row in briefs]
    return examples
