"""A whole reply: its vote on the open choice, and the reading of whatever else it says."""

from dataclasses import dataclass, replace

from toader_service.crowd.reader import Reader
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
    if vote is not None and _only_asks(reading, reader.read(beside_vote(text, choices[0]).strip())):
        vote = None
    if vote is not None:
        text = beside_vote(text, choices[0]).strip()
        # A voter's reasons are not a command, and nor is anything in a reply that is griefing.
        if reading.kind != "grief":
            reading = reader.read(text)
        if reading.doubtful or reading.kind == "grief":
            reading = Reading("chatter")
    steps = repeating(reading.steps, world.last_command)
    if steps != reading.steps:
        reading = replace(reading, steps=steps, obvious=False)
    return Heard(reading, text, vote)


def _only_asks(whole: Reading, beside_the_vote: Reading) -> bool:
    """Whether what looked like a vote is a question, as "do we know any spells?" is."""
    asked = [question for question in whole.questions if question.asks != "possible"]
    return bool(asked) and not beside_the_vote.questions
