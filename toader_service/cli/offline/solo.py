"""The loop behind `toader play`: print a post, read a reply, play it."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from rich.console import Console
from rich.style import Style
from rich.text import Text

from toader_service.crowd.reader import Reader
from toader_service.crowd.replies import hear
from toader_service.engine import turn
from toader_service.engine.events import Event
from toader_service.engine.plan import Plan
from toader_service.engine.world import World
from toader_service.errors import UsageError
from toader_service.narration.answers.answering import answer
from toader_service.narration.blocks.credits import answer_block
from toader_service.narration.compose import compose
from toader_service.narration.formats.plain import laid_out
from toader_service.narration.frame.glyphs import glyph_rows, key_to_glyphs
from toader_service.narration.occasion import Occasion
from toader_service.narration.phrases.quoting import tidy
from toader_service.narration.phrases.wording import say_steps
from toader_service.narration.post import Block, Picture, Span

WIDEST = 88
_ALONE = {"how_to_play": "", "how_to_vote": "Choose by number."}


class SoloGame:
    def __init__(self, world: World, frames: Path | None) -> None:
        self.world, self.frames = world, frames
        self.console = Console(highlight=False, markup=False, emoji=False)
        self.console.width = min(self.console.width, WIDEST)
        self.under_the_fold: Sequence[Block] = ()

    def run(self) -> None:
        self._aside(f"Seed {self.world.state.seed}. Type what to do, or “sheet”, or “quit”.")
        self._play(Plan())
        for reply in self._replies():
            if reply.lower() in ("quit", "exit", "q"):
                return
            if reply.lower() == "sheet":
                self._print(self.under_the_fold)
            else:
                self._answer(reply)

    def _replies(self) -> Iterator[str]:
        while True:
            self.console.print("\n>_ ", style="bold", end="")
            try:
                line = sys.stdin.buffer.readline().decode(errors="replace")
            except KeyboardInterrupt:
                line = ""
            if not line or not sys.stdin.isatty():
                self.console.print(tidy(line))
            if not line:
                return
            yield line.lstrip("\ufeff").strip()

    def _answer(self, reply: str) -> None:
        world = self.world
        if world.state.ending or (not reply and turn.has_work(world)):
            self._play(Plan())
            return
        heard = hear(world, Reader(world), reply)
        reading = heard.reading
        # Alone, there is nobody to ask for leave.
        plan = replace(heard.plan, standing=(*heard.plan.standing, *reading.waiting))
        if plan.questions:
            self._print(answer_block(answer(world, each, alone=True)) for each in plan.questions)
            if (plan := replace(plan, questions=())) == Plan():
                return
        if reading.kind == "grief":
            self._aside(f"That would be left out of the draw: {reading.reason}")
        elif reading.kind == "chatter" and plan.vote is None:
            what = "Nobody here can answer that" if reading.question else "That is not a command"
            self._aside(f"{what}. Say what to do, such as “look around”.")
        elif reading.refusal and plan == Plan(plan.steps[:1]):
            self._show([reading.refusal], played=False)
        else:
            if plan.steps and not reading.obvious:
                self._aside(f"Read as: {tidy(say_steps(world, plan.steps), 400)}")
            self._play(plan)

    def _play(self, plan: Plan) -> None:
        self._show(turn.play(self.world, plan), played=True)

    def _show(self, events: Sequence[Event], played: bool) -> None:
        world = self.world
        picture = played and self.frames is not None
        post = compose(world, events, Occasion(world.state.turn, wording=_ALONE, picture=picture))
        if played:
            self.console.print()
            self.console.rule(Text(f"Turn {world.state.turn}: {world.place.name}"), style="dim")
            for row in glyph_rows(world):
                self.console.print(Text.assemble(*((f"{c} ", hue) for c, hue in row)), no_wrap=True)
            self.console.print(Text.assemble(*key_to_glyphs(world)))
        if post.picture:
            self._save(post.picture)
        self.under_the_fold = post.below
        # The last block is the prompt, which the terminal has its own of.
        self._print(post.above[:-1])

    def _save(self, picture: Picture) -> None:
        assert self.frames is not None
        path = self.frames / f"turn-{self.world.state.turn:04}.{picture.mime.partition('/')[2]}"
        try:
            self.frames.mkdir(parents=True, exist_ok=True)
            path.write_bytes(picture.data)
        except OSError as error:
            raise UsageError(
                f"cannot save {path}: {error.strerror}. Give --frames a folder that can be written."
            ) from error

    def _print(self, blocks: Iterable[Block]) -> None:
        text = Text("\n")
        for lead_in, block in laid_out(blocks):
            text.append(lead_in)
            for span in block.spans:
                text.append(span.text, _style(span))
        self.console.print(text)

    def _aside(self, text: str) -> None:
        self.console.print(text, style="dim")


def _style(span: Span) -> Style:
    return Style(
        color=span.colour,
        bold="bold" in span.styles,
        italic="italic" in span.styles,
        dim="small" in span.styles and span.colour is None,
    )
