"""Things done more or less on the spot: wait, defend, pray and climb."""

from dataclasses import replace

from toader_service.engine.action import Act, Doing, Effort, RefusedError, after, at_once
from toader_service.engine.actions import targets
from toader_service.engine.actions.approaching import reach
from toader_service.engine.actions.verbs.improvising import have_a_go
from toader_service.engine.actions.verbs.moving import move
from toader_service.engine.actors import knowledge
from toader_service.engine.content.script import Check
from toader_service.engine.declaration import verb
from toader_service.engine.physics import clock, conditions
from toader_service.engine.plan import Step
from toader_service.engine.state import Thing

PATIENCE = 60  # rounds spent waiting for something that may never happen


@verb(
    "movement", "stance", "from_afar", "steers", "favour",
    restraint="harmless", most=2000, said=("wait", "wait by", "for"), as_task="stay put",
    variants={
        "morning": ("wait until morning", "wait until morning by", "with"),
        "night": ("wait until night", "wait until night by", "with"),
    },
)  # fmt: skip
def wait(act: Act) -> Doing:
    step = act.step
    until_night = step.until.what == "night" and not step.until.negated if step.until else False
    if step.topic in ("morning", "night") or (step.until and step.until.what == "night"):
        if threats := knowledge.threats(act.world):
            raise RefusedError("no_time", threats[0], instead=Step("flee"))
        return at_once(lambda: _while_away(act, step.topic == "night" or until_night))
    return _idle(act, step.amount or (PATIENCE if step.until else 1))


def _while_away(act: Act, night: bool) -> None:
    act.did("waited_hours")
    clock.pass_time(act.world, clock.minutes_until(act.world, night))


def _idle(act: Act, rounds: int) -> Doing:
    act.did("waited", amount=rounds)
    for left in range(rounds - 1, 0, -1):
        act.step = replace(act.step, amount=left)
        yield Effort.ACTION
    return Effort.ACTION


@verb(
    "mere_means", "stance", "repeatable",
    restraint="harmless", said=("defend yourself", "defend", "from"),
    as_task="keep out of the fight",
)  # fmt: skip
def defend(act: Act) -> Doing:
    target = act.target
    ward = target if target and target.side != "foe" else act.actor

    def stand_guard() -> None:
        if ward is act.actor:
            act.did("braced")
        else:
            act.did("guarded", ward)
        conditions.afflict(act.world, ward if ward.is_creature else act.actor, "guarded")

    return after(reach(act, ward), do=stand_guard)


@verb("mere_means", "favour", restraint="harmless", said=("pray", "pray to", "for"))
def pray(act: Act) -> Doing:
    def implore() -> None:
        if act.world.rules.check(act.world, act.actor, Check(approach="luck", talent="pray")):
            act.did("prayer_heard", act.target)
            conditions.afflict(act.world, act.actor, "inspired")
        else:
            act.did("prayer_ignored", act.target)

    return after(*([reach(act, act.target, 2)] if act.target else []), do=implore)


@verb("movement", restraint="harmless")
def climb(act: Act) -> Doing:
    if act.step.direction in ("up", "down") and act.target is None:
        return move(act)
    perch = targets.obvious(
        act, lambda thing: "climbable" in thing.props or thing.leads_to, "nothing_to_climb"
    )
    if perch.leads_to:
        return move(act.instead("move", perch))
    if perch.kind.role != "fixture" and not perch.props & {"climbable", "heavy"}:
        return have_a_go(act, "finesse")
    return after(reach(act, perch), do=lambda: _clamber(act, perch))


def _clamber(act: Act, perch: Thing) -> None:
    world = act.world
    check = Check(approach="finesse", talent="climb")
    if "climbable" in perch.props or world.rules.check(world, act.actor, check):
        act.did("climbed", perch)
        conditions.afflict(world, act.actor, "elevated")
    else:
        act.did("fell_off", perch)
        conditions.afflict(world, act.actor, "prone")


@verb(
    "necessary",
    restraint="when_tired", said=("rest", "rest by", "with"),
    variants={"long": ("take a long rest", "take a long rest by", "with")},
)  # fmt: skip
def rest(act: Act) -> Doing:
    return wait(act)
