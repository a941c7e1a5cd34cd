"""What an attempt can be meant to bring about. Speech is an attempt whose means are words."""

from typing import Literal, get_args

DeedAim = Literal[
    "hurt", "hinder", "distract", "lure", "frighten", "win_over", "deceive", "recruit", "obtain",
    "get_past", "hide", "protect", "mend", "make", "mark", "name", "learn", "signal", "compete",
    "play",
]  # fmt: skip
SpeechAim = Literal[
    "greet", "ask", "tell", "flatter", "comfort", "insult", "threaten", "apologise", "offer",
    "request", "challenge", "joke",
]  # fmt: skip
Aim = DeedAim | SpeechAim

DEEDS: tuple[DeedAim, ...] = get_args(DeedAim)
SPEECH: tuple[SpeechAim, ...] = get_args(SpeechAim)
AIMS: tuple[Aim, ...] = (*DEEDS, *SPEECH)

# What each kind of speech achieves when it works.
SERVES: dict[Aim, DeedAim] = {
    "greet": "signal",
    "ask": "learn",
    "tell": "deceive",
    "flatter": "win_over",
    "comfort": "win_over",
    "insult": "distract",
    "threaten": "frighten",
    "apologise": "win_over",
    "offer": "win_over",
    "request": "win_over",
    "challenge": "compete",
    "joke": "win_over",
}
# With these, the deed is done whether or not it has its effect. Any other is only tried.
DONE_ANYWAY = frozenset(
    {*SPEECH, "distract", "lure", "frighten", "win_over", "deceive", "recruit", "hide", "compete"}
)


def is_among(aim: Aim, aims: tuple[str, ...]) -> bool:
    """Whether an author's list has the aim, or the one that it serves."""
    return aim in aims or SERVES.get(aim) in aims
