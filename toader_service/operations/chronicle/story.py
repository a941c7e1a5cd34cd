"""Which turns make the story, and what of each post belongs in it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from pathlib import Path

from sqlmodel import col, select

from toader_service.narration.formats.redacting import StandIn, redact
from toader_service.narration.formats.unwording import unworded
from toader_service.narration.post import Block, Post
from toader_service.store import posts
from toader_service.store.tables import Turn
from toader_service.turns.game import Game

# Every post and notice writes a blog's name «so».
_NAME = re.compile("«[^»]*»")


@dataclass(frozen=True, slots=True)
class Entry:
    number: int
    day: date
    choices: tuple[str, ...]  # the parsed orders and command that were obeyed
    post: Post  # only the story and the sheets
    frame: Path | None


def timeline(game: Game) -> list[int]:
    """The published turns that led to the present. A rewind cuts out those that it undid."""
    published = select(Turn.number, Turn.parent).where(col(Turn.published_at).is_not(None))
    parents = dict(game.store.session.exec(published).all())
    numbers, number = [], max(parents, default=None)
    while number is not None and number in parents:
        numbers.append(number)
        number = parents.pop(number)
    return numbers[::-1]


def entry(game: Game, number: int, stand_ins: Sequence[StandIn]) -> Entry:
    turn = game.store.turn(number)
    post = posts.unpack(turn)
    post = redact(post if game.settings.quote_replies else unworded(post), stand_ins)
    frame = post.picture and posts.frame_path(game.home.frames, number, post.picture.mime)
    story = (block for block in post.above if not _is_credit(block))
    return Entry(
        number=number,
        day=datetime.fromtimestamp(turn.published_at or 0, game.settings.time_zone).date(),
        choices=tuple(_nameless(b).spans[-1].text for b in post.above if _is_credit(b)),
        post=Post(
            above=tuple(_nameless(block) for block in story if not _is_invitation(game, block)),
            below=tuple(_nameless(b) for b in post.below if b.shape == "mono" or not _is_small(b)),
            picture=post.picture,
        ),
        frame=frame if frame and frame.is_file() else None,
    )


def _is_credit(block: Block) -> bool:
    """A saved post holds a name, "said to" and the parsed action; never the reply itself."""
    named = len(block.spans) > 1 and _NAME.fullmatch(block.spans[0].text)
    return bool(named) and block.shape != "indented"  # which is a question and its answer


def _is_invitation(game: Game, block: Block) -> bool:
    """How to play, the links and the prompt mean nothing once the turn is over."""
    prompts = (">_", game.settings.wording.get("prompt"))
    return block.text in prompts or (block.shape == "paragraph" and _is_small(block))


def _is_small(block: Block) -> bool:
    return all("small" in span.styles for span in block.spans)


def _nameless(block: Block) -> Block:
    spans = (replace(span, text=_NAME.sub("a player", span.text)) for span in block.spans)
    return replace(block, spans=tuple(spans))
