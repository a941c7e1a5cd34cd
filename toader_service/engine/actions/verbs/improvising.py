"""Whatever nobody foresaw. `engine.attempts` decides what comes of it."""

from dataclasses import replace

from toader_service.engine.action import Act, Doing
from toader_service.engine.actions import targets
from toader_service.engine.attempts.resolving import attempt
from toader_service.engine.declaration import verb
from toader_service.engine.plan import Manner


@verb("attempts", "presents", "greets", "favour", restraint="improvising")
def improvise(act: Act) -> Doing:
    return attempt(act)


@verb(
    "self_sufficient", "from_afar", "violent", "repeatable", "remedy", "answers_foes",
    restraint="casting",
)  # fmt: skip
def cast(act: Act) -> Doing:
    return have_a_go(act, manner="magic")


@verb(
    "mere_means", "hands_on", "violent", "repeatable", "answers_foes",
    restraint="against_foes", usual_object="foe",
    variants={
        "escape": ("break free", "break free of", "with"),
        "release": ("let go", "let go of", "with"),
    },
)  # fmt: skip
def grapple(act: Act) -> Doing:
    return have_a_go(act, manner="force")


def have_a_go(act: Act, manner: Manner) -> Doing:
    """For a known verb on a thing that it does not suit, such as wearing an ogre."""
    act.improvised = True
    step = replace(act.step, verb="improvise", word=act.step.word or act.step.verb, manner=manner)
    return improvise(replace(act, step=step))


def wrestle(act: Act) -> Doing:
    """Hands over to the rule system's grappling, if it has any."""
    targets.spare_children(act, violent=True)
    grapple = act.world.rules.verbs.get("grapple")
    return grapple(act) if grapple else have_a_go(act, "force")
