"""What a reply can refer to at this moment, indexed once for all of a turn's replies."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from toader_service.engine import canon
from toader_service.engine.actions import dispatch
from toader_service.engine.actors import knowledge
from toader_service.engine.events import Refusal
from toader_service.engine.plan import Step
from toader_service.engine.scripts import goals
from toader_service.engine.sorts import CLASSES, is_a
from toader_service.engine.space.landmarks import landmarks_of
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.english.inflection import singular
from toader_service.language.data import Words, listed
from toader_service.language.grounding.details import Details
from toader_service.language.grounding.names import content_words, names_of
from toader_service.language.syntax.lexicon import Lexicon
from toader_service.language.text.spelling import Speller, Vocabulary
from toader_service.language.text.tidy import words_of

HERO = "hero"  # stands for any name of the player character
FITS = 0.4  # the least score at which words are taken to name a thing


class Scene:
    def __init__(self, world: World) -> None:
        self.world = world
        at_hand = {t.id: t for t in (*knowledge.in_view(world), *knowledge.carried(world))}
        self.at_hand = sorted(at_hand.values(), key=lambda thing: thing.slot == "stock")
        self.remembered = [t for t in knowledge.remembered(world) if t.id not in at_hand]
        # What the last post's command was about, latest first.
        about = (name for step in world.last_command[::-1] for name in (step.target, step.other))
        self.recent = [at_hand[name] for name in about if name and name in at_hand]
        self.details = Details(world, self.at_hand, self.remembered)
        made = [t.kind for t in (*self.at_hand, *self.remembered) if canon.product_of(t)]
        self.names = names_of(world.campaign).along_with(made)
        self.lexicon = Lexicon(world, self.at_hand)
        self._kinds = {thing.kind.id for thing in self.at_hand}
        names = sorted({words_of(thing.kind.name) for thing in self.at_hand})
        cutting = listed("prepositions", "conjunctions") - {"of"}
        self._long_names = [
            name for name in names if content_words(name) and cutting & set(name[:-1])
        ]
        self.requests: dict[Any, Any] = {}  # `find_request` keeps its answers here
        self._vetted: dict[Step, Refusal | None] = {}

        campaign = world.campaign
        self.known = frozenset(knowledge.known_places(world))
        self.places = {
            place.id: _ways(place.name, *place.aliases) for place in campaign.places.values()
        }
        self.spells = {
            spell.id: _ways(spell.name, *spell.aliases) for spell in campaign.spells.values()
        }
        self.own_names = {
            word: thing
            for thing in (*self.remembered, *self.at_hand)
            for word in content_words(words_of(thing.name))
        }
        self.own_names |= dict(self._nicknames())
        for fact in canon.facts(world, "name"):
            if fact.place in self.places:
                self.places[fact.place] = [*self.places[fact.place], *_ways(fact.wording)]
        self._goals = "|".join(
            f" {' '.join(_ways(one.text)[0])} " for one in campaign.goals if _ways(one.text)
        )
        self._weights = dict.fromkeys(self.own_names, 1.0)
        nicknames = {word for word in listed("hero_names") if self.weight(word) < 0.9}
        name = content_words(words_of(world.hero.name))[:1]
        self._hero_names = nicknames | {word for word in name if word not in self.lexicon}
        self.speller = self._make_speller()

    def weight(self, word: str) -> float:
        """How surely one word names something at hand."""
        if word not in self._weights:
            called = self.names.kinds_called(singular(word)).items()
            self._weights[word] = max((w for kind, w in called if kind in self._kinds), default=0)
        return self._weights[word]

    def is_present(self, word: str, least: float) -> bool:
        """Whether it names something at hand more surely than this, or any detail."""
        return self.weight(word) > least or self.details.has(word)

    def is_a_name(self, word: str) -> bool:
        """Whether it surely names something at hand, or a detail that the prose has."""
        return self.weight(word) > 0.9 or self.details.is_written(word)

    def calls(self, word: str, thing: Thing) -> float:
        """How surely one word names this thing."""
        own = self.own_names.get(word)
        return (
            1.0
            if own and own.kind is thing.kind
            else self.names.kinds_called(singular(word)).get(thing.kind.id, 0)
        )

    def find_full_name(self, words: Words) -> int | None:
        """Where a name of several words begins, if they hold one of any kind of thing."""
        starts = (at for at in range(len(words) - 1) if words[at : at + 2] in self.names.starts)
        return next(starts, None)

    def mended(self, words: Words) -> Words:
        spelt: list[str] = []
        for word in words:
            mended = self.speller.mend((word,))
            spelt += mended if mended == (word,) or not self.details.is_written(word) else (word,)
        return self.mark_names(tuple(spelt))

    def mark_names(self, words: Words) -> Words:
        """Gives the hero one name, and drops the small words that would cut other names in two."""
        text = f" {' '.join(words)} "
        for name in self._long_names:
            kept = (word for word in name if word not in listed("prepositions", "function_words"))
            text = text.replace(f" {' '.join(name)} ", f" {' '.join(kept)} ")
        marked: list[str] = []
        for word in text.strip(" ").split(" ") if words else ():
            is_hero = word in self._hero_names or (
                marked[-1:] == ["our"] and word in listed("hero_after_our")
            )
            if is_hero and marked and marked[-1] in ("the", "our", "mr", HERO):
                marked.pop()
            marked.append(HERO if is_hero else word)
        return tuple(marked)

    def vet(self, step: Step) -> Refusal | None:
        if step not in self._vetted:
            self._vetted[step] = dispatch.vet(self.world, self.details.attach(step))
        return self._vetted[step]

    def thing(self, thing_id: str | None) -> Thing | None:
        """By its id. It may be a detail that is not yet real."""
        return self.world.state.things.get(thing_id or "") or self.details.unmade.get(
            thing_id or ""
        )

    def is_ally(self, thing: Thing | None) -> bool:
        return thing is not None and thing.side == "party" and thing is not self.world.lead

    def is_in_focus(self, thing: Thing) -> bool:
        """Whether a bare "him" would be understood of it: a foe, or whom the goal is about."""
        goal = (word for one in goals.open_goals(self.world)[:1] for word in words_of(one.text))
        return thing.side == "foe" or any(self.calls(word, thing) == 1 for word in goal)

    def is_from_a_goal(self, words: Words) -> bool:
        """Whether they are copied from the text of a goal."""
        telling = content_words(words)
        return len(telling) > 1 and f" {' '.join(telling)} " in self._goals

    def can_meet(self, sort: str) -> bool:
        """Whether the campaign has anything of this sort."""
        kinds = self.world.campaign.kinds.values()
        return sort in CLASSES or any(sort in kind.sorts for kind in kinds)

    def home_of(self, sort: str | None) -> str | None:
        """The place where a thing of this sort was seen, or else where the campaign puts one."""
        world = self.world
        for thing in (*self.at_hand, *self.remembered):
            if sort and is_a(world, thing, sort):
                return world.bearer(thing).place
        kinds = {kind.id for kind in world.campaign.kinds.values() if sort in kind.sorts}
        for place in world.campaign.places.values():
            if any(kinds.intersection(names) for names in place.legend.values()):
                return place.id
        return None

    def _nicknames(self) -> Iterator[tuple[str, Thing]]:
        """No word of a nickname is taken from a thing at hand that is properly called so."""
        taken = {word for kind in self._kinds for word in self.names.surest(kind)}
        for thing in (*self.remembered, *self.at_hand, self.world.hero):
            words = content_words(words_of(thing.nickname)) if thing.nickname else ()
            yield from ((word, thing) for word in words if word not in taken)

    def _make_speller(self) -> Speller:
        ways = (way for ways in (*self.places.values(), *self.spells.values()) for way in ways)
        near = {word for kind in self._kinds for word in self.names.surest(kind)}
        near |= {word for way in ways for word in way} | self.own_names.keys() | self._hero_names
        for place in self.world.campaign.places.values():
            for one in landmarks_of(self.world.campaign, place).values():
                near |= {word for way in _ways(one.name, *one.aliases) for word in way}
        return Speller(near, self.names.vocabulary, Vocabulary(self.lexicon.scene_words()))


@lru_cache(maxsize=1024)
def _ways(*names: str) -> list[Words]:
    return [way for name in names if (way := content_words(words_of(name)))]


def best_named(options: dict[str, list[Words]], words: Words, least: float = 0.5) -> str | None:
    """The option that has a name of which the words say the most, and at least this share."""
    said = set(content_words(words))
    best, best_score = None, (least, 0)
    for option, ways in options.items():
        for way in ways:
            shared = len(said.intersection(way))
            if shared and (score := (shared / len(way), shared)) > best_score:
                best, best_score = option, score
    return best
