"""What the tuned model makes of each clause of a reply."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np

from toader_service.engine.plan import Manner
from toader_service.engine.state import Thing
from toader_service.language.data import Words, entries, table
from toader_service.language.model import prepared
from toader_service.language.model.clues import AIMS_OR_PLAIN, KINDS, ROLE_TAGS, SPANS, VERBS, Clues
from toader_service.language.model.head import Vector
from toader_service.language.scene import Scene
from toader_service.language.syntax.lexicon import Sense
from toader_service.language.text.clauses import Clause

_MOST_ALIKE = 2


@dataclass(frozen=True, slots=True)
class Opinion:
    """The odds on each kind of clause, each verb, each target or none, and each aim."""

    kinds: dict[str, float]
    verbs: dict[str, float]
    targets: list[tuple[Thing | None, float]]
    aims: dict[str, float]
    spans: list[tuple[str, str]]  # each word, and the span that it is in
    # The campaign's and the rule system's verbs that have an example like it, and how like.
    alike: list[tuple[Sense, float]]
    of_reply: dict[str, float]  # the odds on each kind, for the reply as a whole
    foremost: bool  # no other clause is as likely to ask for something

    def odds_on(self, thing: Thing | None) -> float:
        """Things of one kind are not told apart."""
        kind = thing and thing.kind
        return sum(share for one, share in self.targets if (one and one.kind) is kind)

    def stretch(self, name: str) -> Words:
        """From the first word of a span to its last."""
        marked = [at for at, (_, span) in enumerate(self.spans) if span == name]
        return tuple(word for word, _ in self.spans[marked[0] : marked[-1] + 1]) if marked else ()

    def span(self, name: str) -> Words:
        return tuple(word for word, span in self.spans if span == name)


class Adviser:
    """Serves all the replies to one scene. Without the model, it has no opinions."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene

    def consider(self, clauses: Sequence[Clause]) -> list[Opinion] | None:
        """One pass over the reply, so that each clause is judged beside the others."""
        if not clauses or self._ready is None:
            return None
        model, clues, things = self._ready
        given = clues.of(clauses)
        tags = given["verbs"] * len(ROLE_TAGS) + given["roles"]
        odds = model.head.odds(model.encoder.states(given["tokens"], tags), given, things)
        kinds = [dict(zip(KINDS, row, strict=True)) for row in odds.kinds.tolist()]
        idle = [row["chatter"] + row["question"] for row in kinds[1:]]
        foremost = 1 + idle.index(min(idle))
        # The reply as a whole says more of its only request than that clause does by itself.
        for rows in (odds.verbs, odds.targets) if sum(x < 0.5 for x in idle) <= 1 else ():
            rows[foremost] = (rows[foremost] + rows[0]) / 2
        # An idea often takes several clauses, so the whole reply has a say in the aim of each.
        shared = ((odds.aims + odds.aims[0]) / 2).tolist()
        aims = [dict(zip(AIMS_OR_PLAIN, row, strict=True)) for row in shared]
        spans = (SPANS[at] for at in odds.spans[given["firsts"]].argmax(1))
        return [
            Opinion(
                kinds[at],
                dict(zip(VERBS, odds.verbs[at].tolist(), strict=True)),
                list(zip((None, *clues.things), odds.targets[at].tolist(), strict=True)),
                aims[at],
                list(zip(clause.words, islice(spans, len(clause.words)), strict=True)),
                self._alike(odds.gists[at]),
                kinds[0],
                at == foremost,
            )
            for at, clause in enumerate(clauses, 1)
        ]

    def manner(self, verb: str) -> Manner | None:
        """How an unlisted verb is gone about, by the listed one that is most like it."""
        if self._ready is None:
            return None
        model, ways = self._ready[0], table("examples")["manners"].items()
        pairs = [(manner, f"to {one}") for manner, verbs in ways for one in entries(verbs)]
        likeness = model.gists([text for _, text in pairs]) @ model.gist(f"to {verb}")
        manner: Manner = pairs[likeness.argmax()][0]
        return manner

    def _alike(self, gist: Vector) -> list[tuple[Sense, float]]:
        if self._examples is None:
            return []
        examples, likeness = self._scene.lexicon.examples, self._examples @ gist
        best: dict[str, tuple[Sense, float]] = {}
        for at in np.argsort(-likeness):
            sense = examples[at][1]
            best.setdefault(sense.verb, (sense, float(likeness[at])))
            if len(best) == _MOST_ALIKE:
                break
        return list(best.values())

    @cached_property
    def _examples(self) -> Vector | None:
        texts = [text.replace("*", "it") for text, _ in self._scene.lexicon.examples]
        return self._ready[0].gists(texts) if texts and self._ready else None

    @cached_property
    def _ready(self) -> tuple[prepared.Model, Clues, Vector] | None:
        model = prepared.load_model()
        if model is None:
            return None
        clues = Clues(self._scene, model.encoder.tokens)
        kinds = self._scene.world.campaign.kinds.values()
        briefs = sorted({*clues.briefs, *(kind.brief or kind.name for kind in kinds)})
        return model, clues, model.gists(briefs)[[briefs.index(one) for one in clues.briefs]]
