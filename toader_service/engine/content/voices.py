"""A character: what it cares about, what it knows, and how it answers."""

from pydantic import Field

from toader_service.engine.content.script import Data, Names

# When each of a voice's lines is used.
OCCASIONS = {
    "who": "it is asked about itself, or how it is",
    "goal": "it is asked for advice, or about the party's quest",
    "stumped": "it is asked something that it does not know",
    "flattered": "a compliment or a kindness pleases it",
    "unmoved": "a compliment, a kindness or an apology does not",
    "comforted": "it is consoled or encouraged",
    "insulted": "it is insulted",
    "cowed": "a threat or a fright works",
    "defiant": "a threat or a fright fails",
    "forgiving": "it accepts an apology",
    "believing": "it believes what it is told, or a disguise",
    "doubting": "it does not",
    "titled": "it meets again somebody whom it takes for `{word}`",
    "undeceived": "it finds out that it was lied to",
    "dealing": "it accepts an offer or a promise",
    "declining": "it turns one down",
    "granting": "it grants a request",
    "refusing": "it refuses one",
    "winning": "it wins a contest",
    "losing": "it loses one",
    "amused": "a joke, a story or a performance goes down well",
    "unamused": "one does not",
    "tricked": "it is tripped, tied, drawn on or otherwise got the better of",
    "named": "it is given the name `{word}`",
    "bemused": "it sees the hero do something silly",
}


class Subject(Data):
    """Something that it has a thing to say about. `words` are how a player would bring it up."""

    words: Names = Field(min_length=1)
    text: str


class Voice(Data):
    """A creature that `speaks` says these texts. For any other thing, they are narration.

    To touch on its `want`, `vanity` or `fear` is an advantage. `opinions` go by a kind or a place.
    """

    want: Subject | None = None
    vanity: Subject | None = None
    fear: Subject | None = None
    knows: tuple[Subject, ...] = ()
    opinions: dict[str, str] = Field(default_factory=dict)
    lines: dict[str, Names] = Field(default_factory=dict)

    @property
    def subjects(self) -> tuple[Subject, ...]:
        return (*self.knows, *filter(None, (self.want, self.vanity, self.fear)))
