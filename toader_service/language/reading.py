"""What a reply was taken to mean."""

from dataclasses import dataclass
from typing import Literal

from toader_service.engine.events import Refusal
from toader_service.engine.plan import Rule, Step
from toader_service.engine.questions import Question

ReplyKind = Literal["command", "standing", "chatter", "grief"]


@dataclass(frozen=True, slots=True)
class Reading:
    """A reply that holds both a command and an order is a `command`, with `standing` filled too."""

    kind: ReplyKind
    steps: tuple[Step, ...] = ()
    standing: tuple[Rule, ...] = ()
    waiting: tuple[Rule, ...] = ()  # in wording that needs the operator's approval
    wishes: tuple[Step, ...] = ()  # of orders kept only as traits, having no testable trigger
    question: str = ""  # one that needs no deed, in the player's own words
    questions: tuple[Question, ...] = ()  # those that the game can answer
    refusal: Refusal | None = None  # why the command cannot be done here
    reason: str = ""  # why it was left out, without the player's words
    obvious: bool = True  # when false, the post should show how it was read
    doubtful: bool = False  # it may not have been meant as a command at all
    spiteful: bool = False  # the model takes it for sabotage, abuse or spam
