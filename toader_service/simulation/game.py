"""One game between a bot and the real interpreter, engine and narrator."""

import traceback
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from toader_service.campaigns.games import new_world
from toader_service.crowd.ballot import Ballot, Entry
from toader_service.crowd.motions import settle
from toader_service.crowd.reader import Reader
from toader_service.engine import events as ev
from toader_service.engine import turn
from toader_service.engine.content.campaign import Campaign
from toader_service.engine.plan import MOST_EACH, Moderation, Plan
from toader_service.language.interpreter import interpret
from toader_service.language.reading import Reading
from toader_service.language.scene import Scene
from toader_service.language.votes import read_vote
from toader_service.narration.compose import compose
from toader_service.narration.formats.plain import blocks_to_text
from toader_service.narration.occasion import Occasion
from toader_service.narration.phrases.wording import say_standing, say_steps
from toader_service.simulation.bots.bot import Bot, Reply
from toader_service.simulation.bots.chaotic import Chaotic
from toader_service.simulation.bots.sensible import Sensible
from toader_service.simulation.bots.trickster import Trickster
from toader_service.simulation.bots.troll import Troll
from toader_service.simulation.record import Fault, Record, Recorder
from toader_service.simulation.view import View, view_of

# Who gives the commands. The troll gives none, and plays beside a sensible crowd.
BOTS: dict[str, Callable[[int], Bot]] = {
    "sensible": Sensible,
    "chaotic": Chaotic,
    "troll": Sensible,
    "trickster": Trickster,
}
CROWD = 5  # the most replies that a post gets
_UNREADABLE = "it could not be read"
_TERSE = {"how_to_play": ""}


@dataclass(frozen=True, slots=True)
class Setup:
    campaign: str
    bot: str = "sensible"
    turns: int = 400
    narrate: bool = True


class ReaderError(Exception):
    """The reader keeps its errors from players, but a simulation is there to count them."""


class Game:
    """`show` is given the transcript, a passage at a time. `plans` keeps what was played."""

    def __init__(
        self,
        campaign: Campaign,
        setup: Setup,
        seed: int,
        show: Callable[[str], object] = lambda passage: None,
    ) -> None:
        self.world = new_world(campaign, seed)
        self.plans: list[Plan] = []
        self._setup, self._show = setup, show
        self._bot = BOTS[setup.bot](seed)
        self._troll = Troll(seed) if setup.bot == "troll" else None
        self._recorder = Recorder(seed)
        self._record = self._recorder.record

    def play(self) -> Record:
        """To its first ending, its first error or its last turn."""
        try:
            events = self._post(Plan())
            while self._record.turns < self._setup.turns and not self._record.ending:
                events = self._post(self._decide(view_of(self.world, events)))
        except Exception as error:
            where = traceback.extract_tb(error.__traceback__)[-1]
            what = f"{type(error).__name__}: {error} ({Path(where.filename).name}:{where.lineno})"
            self._record.error = self._fault(what)
            self._show(traceback.format_exc())
        return self._recorder.close(self.world)

    def _post(self, plan: Plan) -> list[ev.Event]:
        world = self.world
        self.plans.append(plan)
        events = turn.play(world, plan)
        if self._setup.narrate:
            number = world.state.turn
            post = compose(world, events, Occasion(number, wording=_TERSE, picture=False))
            self._show(f"\n== Seed {self._record.seed}, turn {number}: {world.place.name} ==")
            self._show(blocks_to_text(post.above[:-1]))
        self._recorder.note(world, events)
        self._record.refusals.update(e.reason for e in events if isinstance(e, ev.Refusal))
        return events

    def _decide(self, view: View) -> Plan:
        """As on a blog, a command that cannot be done is played only when no other can be."""
        reader, plan = Reader(self.world, use_model=False), Plan(vote=self._vote(view))
        last_refusal = None
        for reply in islice(self._bot.replies(view), CROWD):
            reading = self._read(reader, reply)
            if reading.kind in ("chatter", "grief"):
                continue
            plan = replace(plan, standing=plan.standing + reading.standing)
            if reading.steps:
                plan = replace(plan, steps=reading.steps)
                if last_refusal:
                    self._record.refusals[last_refusal.reason] += 1
                if not (last_refusal := reading.refusal):
                    break
        return self._with_troll(plan, self._troll, reader, view) if self._troll else plan

    def _with_troll(self, plan: Plan, troll: Troll, reader: Reader, view: View) -> Plan:
        """Its orders are settled as on a blog, where it is one blog beside the whole crowd."""
        readings = (self._read(reader, Reply(text, earnest=False)) for text in troll.replies(view))
        entries = [
            Entry(number, "troll", "troll", Plan(standing=reading.standing))
            for number, reading in enumerate(readings)
            if reading.kind != "grief"
        ]
        asked = settle(self.world, Ballot(standing=entries, blogs=CROWD + 1), None, "", MOST_EACH)
        motions = tuple(proposal.motion for proposal in asked if not proposal.failure)
        return replace(plan, motions=motions, moderation=Moderation(most_each=MOST_EACH))

    def _vote(self, view: View) -> int | None:
        if not view.options:
            return None
        text = self._bot.vote(view)
        self._record.replies += 1
        self._show(f">_ {text}")
        return read_vote(text, self.world.state.choices[0])

    def _read(self, reader: Reader, reply: Reply) -> Reading:
        self._record.replies += 1
        self._show(f">_ {reply.text}")
        reading = reader.read(reply.text)
        if reading.reason == _UNREADABLE:
            # Read again without the reader's safety net, for the sake of the traceback.
            interpret(reply.text, Scene(self.world))
            raise ReaderError(f"the griefing judges failed on {reply.text!r}")
        gloss = self._gloss(reading)
        self._show(f"   ({gloss})")
        if _is_misread(reply, reading):
            self._record.misread.append(self._fault(f"“{reply.text}”: {gloss}"))
        return reading

    def _gloss(self, reading: Reading) -> str:
        if reading.kind in ("chatter", "grief"):
            return f"{reading.kind}, {reading.reason}"
        parts = [say_standing(self.world, each) for each in reading.standing]
        parts += [say_steps(self.world, reading.steps)] if reading.steps else []
        parts += [f"refused, {reading.refusal.reason}"] if reading.refusal else []
        return f"read as {'; '.join(parts)}"

    def _fault(self, what: str) -> Fault:
        return Fault(self._record.seed, self._record.turns + 1, what)


def _is_misread(reply: Reply, reading: Reading) -> bool:
    if not reply.earnest:
        return False
    verbs = [step.verb for step in reading.steps]
    return reading.kind in ("chatter", "grief") or bool(reply.verb and reply.verb not in verbs)
