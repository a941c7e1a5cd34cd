"""A whole reply: its vote on the open choice, and the reading of whatever else it says."""

import re
from dataclasses import dataclass, replace

from toader_service.crowd.reader import Reader
from toader_service.engine.content.script import Choice
from toader_service.engine.plan import Plan, Repeal, repeating
from toader_service.engine.world import World
from toader_service.language.reading import Reading
from toader_service.language.votes import beside_vote, read_vote


@dataclass(frozen=True, slots=True)
class Heard:
    reading: Reading
    text: str  # the part of the reply that was read
    vote: int | None = None

    @property
    def plan(self) -> Plan:
        reading = self.reading
        # A standing order's steps say what it is about. They are not a command.
        steps = reading.steps if reading.kind == "command" else ()
        rules = () if reading.kind in ("chatter", "grief") else reading.standing
        questions = () if reading.kind == "grief" else reading.questions
        return Plan(steps, rules, self.vote, questions=questions)


def hear(world: World, reader: Reader, text: str) -> Heard:
    choices, reading = world.state.choices, reader.read(text)
    # "Forget order number 2" is no vote for the second option.
    numbered = any(isinstance(rule, Repeal) and rule.number for rule in reading.standing)
    vote = read_vote(text, choices[0]) if choices and not numbered else None
    asked = reading.questions
    if vote is not None and asked and not _votes_apart(text, choices[0], reader):
        vote = None  # "do we know any spells?" is no vote for the wizard
    if vote is not None:
        text = beside_vote(text, choices[0]).strip()
        # A voter's reasons are not a command, and nor is anything in a reply that is griefing.
        if reading.kind != "grief":
            reading = reader.read(text)
        if reading.doubtful or reading.kind == "grief":
            reading = Reading("chatter", questions=() if reading.kind == "grief" else asked)
        else:
            reading = replace(reading, questions=asked)
    steps = repeating(reading.steps, world.last_command)
    if steps != reading.steps:
        reading = replace(reading, steps=steps, obvious=False)
    return Heard(reading, text, vote)


def _votes_apart(text: str, choice: Choice, reader: Reader) -> bool:
    """Whether a part of the reply that is not one of its questions holds a vote."""
    parts = (part for part in re.split(r"[.,;!?\n]", text) if read_vote(part, choice) is not None)
    return any(all(q.asks == "possible" for q in reader.read(part).questions) for part in parts)
