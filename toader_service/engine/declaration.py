"""A verb and all that other code asks about it. `@verb` makes one of a function."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from toader_service.engine.action import Act, Doing, Verb

Quality = Literal[
    # Where its target is looked for. The default is in view.
    "from_pack",  # only among what the party carries
    "pack_first",
    "out_of_sight",  # also among what is remembered in this place
    "anywhere",  # or in any place
    "others_things",  # also among what belongs to somebody else
    "from_second",  # among what its second thing holds
    # How it is done.
    "journeys",  # the party will go to another place for it
    "countable",  # it can be done to a number of things
    "hands_on",  # a runner can dodge it
    "stance",  # an ally that is told to do it goes on doing it
    "movement",  # it is only a matter of going or staying, which a system may count apart
    "speech",  # it is only talk or trade, which a system may make free
    "parley",  # allies hold off from its target
    "favour",  # a stranger may be asked to do it
    "attempts",  # it deals with a step's idea itself
    "mere_means",  # with an aim, it is only the means, and the attempt stands in for it
    "roams",  # a discovery stops it
    # Towards a campaign's reactions.
    "presents",  # it brings along the thing that a reaction is `using`
    "keeps",  # but not to a reaction that would take the thing away
    "self_sufficient",  # with no target, it does not mean some scripted thing in view
    "from_afar",
    "instant",  # a reaction to it takes no time
    # What it risks.
    "violent",  # it is never done to a child
    "harmful",  # aimed at the party, it is griefing
    "dumps",  # done to all the party's gear, it is griefing
    "necessary",  # to forbid it altogether is griefing
    # As a standing order.
    "repeatable",  # it may be done to the same thing again in a later post
    "remedy",
    "in_a_fight",
    "answers_foes",  # it may answer a foe that the command comes upon
    "greets",  # with a trigger, it may be done in a fight
    "escapes",  # when it is the command, no order answers a foe
    "steers",  # it decides where the party is
    "stays_put",  # done to an exit, it does not go through
    "spoils",  # it is not done to a thing that the command names
    "trades",  # it waits for a trader
    "in_bulk",  # it means every one of a sort
]
Forms = tuple[str, str, str]  # the verb alone, before its target, and before its second thing


@dataclass(frozen=True, slots=True)
class Declaration:
    do: Verb
    qualities: frozenset[Quality] = frozenset()
    restraint: str = "strictest"  # what an order may do with it: see `standing.restraint.TESTS`
    usual_object: str | None = None  # the sort that an order with no object is about
    rivals: tuple[str, ...] = ()  # verbs that it undoes or rules out
    like: str | None = None  # a verb that a ban or a repeal takes for the same
    most: int | None = None  # spaces or rounds, beyond which it is griefing
    said: Forms | None = None
    variants: Mapping[str, Forms] = field(default_factory=dict)  # by a step's `topic`
    as_task: str | None = None  # how an ally is told to do it, if not by its name

    def __call__(self, act: Act) -> Doing:
        return self.do(act)

    def has(self, quality: Quality) -> bool:
        return quality in self.qualities


def verb(*qualities: Quality, **facts: Any) -> Callable[[Verb], Declaration]:
    """`facts` are the other fields of `Declaration`."""
    if unknown := set(qualities).difference(known := get_args(Quality)):
        raise ValueError(f"A verb cannot be {min(unknown)!r}. Choose from: {', '.join(known)}.")
    return lambda do: Declaration(do, frozenset(qualities), **facts)
