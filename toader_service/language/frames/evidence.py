"""Weighs whether a clause that has a verb in it is meant for the hero, or is only talk."""

from collections.abc import Mapping

from toader_service.language.data import Words, listed, pattern, table
from toader_service.language.frames.shapes import Deed
from toader_service.language.scene import Scene
from toader_service.language.syntax.mood import Request
from toader_service.language.syntax.parts import divide
from toader_service.language.syntax.triggers import Terms
from toader_service.language.text.clauses import Clause

COMMAND = 0.5  # a reply is a command if one of its clauses weighs this much
COMPANY = 0.2  # and then its other clauses need weigh only this


def weigh(request: Request, deed: Deed, scene: Scene) -> float:
    parts = divide(request.rest, scene)
    own = " ".join(parts.words)
    grounded = deed.target.named or deed.other.named or deed.ally is not None
    going = deed.step.direction or deed.step.offset or deed.step.place or deed.step.target
    sense = request.sense
    first_person = not request.leads.isdisjoint(("i", "i_will", "i_want", "i_need", "i_often"))
    referred = deed.target.thing not in (None, scene.world.lead) and not deed.target.loose
    signs = {
        "grounded": grounded,
        "referred_to": referred and not grounded,
        "dangling": not deed.target.things and parts.direct in (("it",), ("them",), ("him",)),
        "everyday_life": not grounded and pattern("everyday_life").search(own),
        "interjection": not parts.words and _opens_statement(parts.aside) and not request.leads,
        "going": going and not grounded and not first_person,
        "game_verb": sense.verb != "improvise",
        "musing": "i" in request.leads and sense.verb == "improvise",
        "guessed_verb": sense.variant == "guessed",
        "everyday_verb": sense.word in listed("everyday_verbs"),
        "also_a_noun": not request.leads and reads_as_noun(request),
        "statement": _is_statement(parts.words),
        "about_the_writer": not (first_person or deed.ally) and listed("writer") & set(parts.words),
        "outside_the_game": is_outside((*sense.word.split(), *parts.words, *parts.purpose), scene),
        "outside_in_aside": is_outside(parts.aside, scene),
        "verb_from_outside": is_outside(tuple(request.said.split()[:1]), scene),
        "to_the_crowd": len(parts.words) > 1 and not grounded and _hails_crowd(parts.words),
        "set_phrase": _is_set_phrase(request.said, request, deed),
        "about_this": not grounded and pattern("about_this").search(own),
    }
    leads = request.leads & table("mood")["weights"].keys()
    return _total({"imperative": True, **signs, **dict.fromkeys(sorted(leads), True)})


def weigh_setting(request: Request, deed: Deed, clause: Clause, terms: Terms) -> float:
    """What the rest of its clause and its trigger add."""
    return _total(
        {
            "set_phrase": _is_set_phrase(clause.text, request, deed),
            "question": clause.question and request.leads <= {"i", "you", "hero"},
            "clear_trigger": (terms.when or terms.until) and not terms.untestable,
            "unclear_trigger": terms.untestable and not (deed.target.things or terms.lasting),
        }
    )


def weigh_as_order(request: Request, deed: Deed) -> float:
    """ "Never change" is a saying, and "I always run" is about the writer."""
    idle = deed.step.verb == "improvise" and not deed.target.things
    return _total({"saying": idle and request.negated, "own_habit": "i" in request.leads})


def weigh_remarks(remarks: list[Words], scene: Scene) -> float:
    """What the rest of the reply takes away: an order seldom hides in an essay."""
    weights = table("mood")["weights"]
    length = sum(map(len, remarks))
    outside = any(is_outside(remark, scene) for remark in remarks)
    return float(weights["outside_in_remark"] * outside + weights["remark_word"] * min(length, 40))


def is_outside(words: Words, scene: Scene) -> bool:
    """Whether it speaks of blogs, fandom or real life, in words that name nothing in the game."""
    found = pattern("outside").findall(" ".join(words))
    spells = (way for ways in scene.spells.values() for way in ways)
    unnamed = {word for word in found if scene.weight(word) < 0.5}
    return bool(unnamed and unnamed.difference(*spells))


def _is_set_phrase(text: str, request: Request, deed: Deed) -> bool:
    """ "Bless your heart" is one, but not a phrase that the rule system has made its own."""
    claimed = request.sense.own and " " in request.sense.word
    return not (deed.ally or claimed) and pattern("set_phrase").match(text) is not None


def _is_statement(words: Words) -> bool:
    """In "fight scenes are hard", what looked like a verb belongs to the subject."""
    if not words or words[0] in listed("object_starts") or words[0] in listed("aiming"):
        return False
    return not listed("finite_verbs").isdisjoint(words)


def _total(signs: Mapping[str, object]) -> float:
    weights = table("mood")["weights"]
    return float(sum(weights[sign] for sign, holds in signs.items() if holds))


def _hails_crowd(words: Words) -> bool:
    return words[-1] in listed("the_crowd") and words[-2] not in listed("function_words")


def _opens_statement(aside: Words) -> bool:
    """As after the first word of "help i can't breathe"."""
    return bool(aside) and aside[0] in listed("subjects") | {"why"}


def reads_as_noun(request: Request) -> bool:
    following = request.rest[0] if request.rest else ""
    if following == "of":
        return " " not in request.sense.word
    opens = following in listed("object_starts") or following in listed("prepositions")
    return request.sense.word in listed("often_not_verbs") and not opens
