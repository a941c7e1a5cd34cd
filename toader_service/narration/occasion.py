"""All that a post needs from outside the game.

Players' own words appear only where they are quoted or echoed. `credits.without_words(post,
occasion)` gives the same post with the parsed actions in their place, and needs no world.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

# The fixed wording that an operator may replace, by key. An empty text leaves its line out.
WORDING: Mapping[str, str] = {
    "how_to_play": "New here? Reply with what to do next. One reply is drawn at random.",
    "how_to_vote": "Vote by replying with a number.",
    "try": "Try:",
    "goal": "Goal:",
    "game_master": "From the game master:",
    "last_turn": "last turn",
    "rules": "how to play",
    "prompt": ">_",
    "footer": "",
}


@dataclass(frozen=True, slots=True)
class Quote:
    """What one blog was obeyed in.

    `action` is from `wording.say_steps` or `say_standing`, taken before the turn is played. It
    stands in for `words` when they are empty or not to be quoted, and follows them unless the
    reading is `obvious`.
    """

    name: str
    words: str
    action: str
    obvious: bool = True


@dataclass(frozen=True, slots=True)
class Draw:
    """`alike` counts the tickets that asked for what won, the winner's among them."""

    tickets: int
    alike: int = 1
    method: Literal["lottery", "majority"] = "lottery"
    passed_over: int = 0  # tickets that redraws took out, which `tickets` leaves out


@dataclass(frozen=True, slots=True)
class Tally:
    """The vote that this turn settles. `votes` holds each option's label and count, in order."""

    question: str
    votes: tuple[tuple[str, int], ...]
    winner: int
    method: Literal["majority", "lottery"] = "majority"


@dataclass(frozen=True, slots=True)
class Answer:
    """A question in the game's words, and its answer as things stood when it was asked."""

    question: str
    text: str
    name: str = ""  # of the blog that is credited
    others: int = 0  # blogs that asked the same


@dataclass(frozen=True, slots=True)
class Occasion:
    number: int
    marker: str = ""  # a tag and slug that no other post has
    tags: tuple[str, ...] = ()  # the operator's own

    answers: tuple[Answer, ...] = ()
    paused: bool = False  # the answers are all that there is to tell

    orders: tuple[Quote, ...] = ()  # one for each blog that is named for an order or trait
    command: Quote | None = None
    draw: Draw | None = None
    tally: Tally | None = None
    quote_replies: bool = True
    asides: tuple[str, ...] = ()  # sentences about what was asked for and not taken up

    # Whole sentences. Notices disclose the game master's edits, rewinds and redraws above the
    # fold. Small print, such as the draw's hashes, ends the post.
    notices: tuple[str, ...] = ()
    small_print: tuple[str, ...] = ()

    last_turn_url: str | None = None
    rules_url: str | None = None
    wording: Mapping[str, str] = field(default_factory=dict)  # keys of `WORDING`

    # The open choice, `state.choices[0]`, is a numbered list; with this, a native poll as well.
    poll_seconds: int | None = None
    picture: bool = True
    animate: bool = True

    @property
    def may_echo(self) -> bool:
        """The narrator takes up only such words as the post may quote."""
        return self.quote_replies and (self.command is None or bool(self.command.words))

    def phrase(self, key: str) -> str:
        return self.wording.get(key, WORDING[key])
