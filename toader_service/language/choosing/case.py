"""What the rules make of a reply: its steps and orders, and the weight of the evidence."""

from dataclasses import dataclass

from toader_service.engine.plan import Rule
from toader_service.language.data import Words
from toader_service.language.frames import evidence, orders
from toader_service.language.frames.draft import Asked, Draft
from toader_service.language.frames.shapes import Deed
from toader_service.language.grounding.mentions import Discourse
from toader_service.language.scene import Scene
from toader_service.language.syntax.mood import Request
from toader_service.language.text.clauses import without_afterthought, without_shrug
from toader_service.language.text.tidy import tidy

MAX_STANDING = 8
NOTHING_ASKED = -2.0  # the weight of a reply in which no request was found
_FAINT = 0.8


@dataclass(frozen=True, slots=True)
class Case:
    """`asked` and `standing` are filled even when the weight says that it is only talk."""

    words: Words
    draft: Draft
    weight: float
    asked: tuple[Asked, ...] = ()
    standing: tuple[Rule, ...] = ()

    @property
    def scene(self) -> Scene:
        return self.draft.talk.scene

    @property
    def first(self) -> Asked | None:
        """The clause that the hero would begin with, or else the one that gave the first order."""
        possible = (one for one in self.asked if one.deed.is_real)
        return next(possible, None) or next(iter((*self.asked, *self.draft.ordered)), None)

    @property
    def has_several(self) -> bool:
        return len(self.asked) + max(len(self.standing), len(self.draft.ordered)) > 1

    def as_order(self) -> "Case":
        """The same reply, with all that it asks for meant to last."""
        return self._again(True, self.draft.amended)

    def amended(self, request: Request, deed: Deed) -> "Case":
        """The same reply, with one of its requests taken to mean this deed."""
        return self._again(self.draft.for_good, (request, deed))

    def _again(self, for_good: bool, amended: tuple[Request, Deed] | None) -> "Case":
        talk = Discourse(self.scene, speech=self.draft.talk.speech)
        return _make_case(self.words, Draft(talk, for_good, amended))


def hear(text: str, scene: Scene) -> Case:
    tidied = tidy(text)
    words = without_shrug(scene.mended(tidied.words))
    return _make_case(words, Draft(Discourse(scene, speech=tidied.speech)))


def _make_case(words: Words, draft: Draft) -> Case:
    said, afterthought = without_afterthought(words)
    draft.for_good |= afterthought
    draft.read(said)
    weights = [asked.weight for asked in draft.commands] + [w for _, w in draft.standing]
    if not weights:
        return Case(words, draft, NOTHING_ASKED)
    best = max(weights)
    lasting = [item for item, w in draft.standing if w >= min(best, evidence.COMMAND)]
    asked = tuple(one for one in draft.commands if one.weight >= min(best, evidence.COMPANY))
    while len(asked) > 1 and _is_preamble(asked[0], asked[1]):
        asked = asked[1:]
    standing = tuple(dict.fromkeys(orders.merged(lasting)))[:MAX_STANDING]
    weight = best + evidence.weigh_remarks(draft.remarks, draft.talk.scene)
    return Case(words, draft, weight, asked, standing)


def _is_preamble(first: Asked, second: Asked) -> bool:
    """ "Trust your gut. Eat the mushroom" is one step."""
    idle = first.deed.step.verb == "improvise" and not first.deed.target.things
    return idle and not second.in_sequence and first.weight < _FAINT <= second.weight
