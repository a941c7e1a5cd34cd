"""A finished post, in no network's format.

Text is always plain: styling sits beside it in spans, so nothing that a player types is markup.
"""

from dataclasses import dataclass
from typing import Literal

Style = Literal["bold", "italic", "small", "strikethrough"]
Shape = Literal[
    "paragraph", "heading", "subheading", "quote", "indented", "mono", "bullet", "numbered"
]


@dataclass(frozen=True, slots=True)
class Span:
    text: str
    styles: tuple[Style, ...] = ()
    colour: str | None = None
    link: str | None = None


@dataclass(frozen=True, slots=True)
class Block:
    spans: tuple[Span, ...]
    shape: Shape = "paragraph"

    @classmethod
    def of(cls, *parts: str | Span, shape: Shape = "paragraph") -> "Block":
        return cls(tuple(Span(part) if isinstance(part, str) else part for part in parts), shape)

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)


@dataclass(frozen=True, slots=True)
class Picture:
    data: bytes
    mime: Literal["image/png", "image/gif"]
    width: int
    height: int
    alt: str
    lettering: str = ""  # the names that are spelt out in it


@dataclass(frozen=True, slots=True)
class Poll:
    question: str
    answers: tuple[str, ...]
    seconds: int


@dataclass(frozen=True, slots=True)
class Worded:
    """A player's wording in canon, who gave it, and the game's words for each form of it."""

    wording: str
    backers: tuple[str, ...]
    swaps: tuple[tuple[str, str], ...]


@dataclass(frozen=True, slots=True)
class Post:
    """Top to bottom: the picture, `above`, the poll, the fold, `below`."""

    above: tuple[Block, ...]
    below: tuple[Block, ...] = ()
    picture: Picture | None = None
    poll: Poll | None = None
    tags: tuple[str, ...] = ()
    slug: str | None = None
    # Each sentence of the story that is in a player's words, and the game's own in its place.
    echoes: tuple[tuple[str, str], ...] = ()
    canon: tuple[Worded, ...] = ()  # all that it may hold
