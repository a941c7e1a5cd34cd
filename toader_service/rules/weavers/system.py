"""The Weavers overlay, as the engine sees it."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, ClassVar

from toader_service.engine import fate
from toader_service.engine.action import Effort
from toader_service.engine.cause import Cause
from toader_service.engine.content.campaign import Campaign
from toader_service.engine.content.kinds import Condition, Kind
from toader_service.engine.plan import Step
from toader_service.engine.rules import Rules, Sheet
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.rules.common.book import by_book
from toader_service.rules.common.data import load_prose, read_table, rules_page
from toader_service.rules.common.overlay import Overlay
from toader_service.rules.weavers import chapters, character, omens, partners, peel, skills, vitals
from toader_service.rules.weavers.book import Book
from toader_service.rules.weavers.distorting import distortions, land, scenes
from toader_service.rules.weavers.distorting.stage import Stage
from toader_service.rules.weavers.effects import effect_rules
from toader_service.rules.weavers.models import KindKeys, Settings, SpellKeys
from toader_service.rules.weavers.weaving import blows, instincts, powers

_STOCK: dict[str, dict[str, Any]] = read_table(__package__, "stock.toml")


class Weavers(Overlay):
    settings_model = Settings
    kind_model = KindKeys
    spell_model = SpellKeys
    kinds: ClassVar[Mapping[str, Kind]] = {
        name: Kind(id=name, **keys) for name, keys in _STOCK["kinds"].items()
    }
    conditions: ClassVar[Mapping[str, Condition]] = {
        name: Condition(**keys) for name, keys in _STOCK["conditions"].items()
    }

    def __init__(self, campaign: Campaign, host: Rules) -> None:
        super().__init__(campaign, host)
        book = self._book = Book(campaign, host)
        self.verbs = {
            **host.verbs,
            "bond": partners.bond,
            "cast": partial(skills.cast, book),
            "read": partial(skills.read, book),
            "rest": partial(skills.rest, book),
            "weave": partial(powers.weave, book),
        }
        self.effects = {**host.effects, **effect_rules(book)}
        self.words = {**host.words, **partners.words(), **powers.words()}
        self.prose = {**host.prose, **load_prose(__package__)}
        self.pages = (*host.pages, rules_page("weavers"))

    check = by_book(blows.check)
    attack = by_book(blows.attack)

    def spend(self, world: World, actor: Thing, effort: Effort) -> None:
        self.host.spend(world, actor, effort)
        if effort is Effort.ACTION:
            self._reckon(world)

    def impulse(self, world: World, creature: Thing) -> Step | None:
        own = instincts.impulse(self._book, world, creature)
        return own or self.host.impulse(world, creature)

    def end_round(self, world: World) -> None:
        self.host.end_round(world)
        if world.state.fighting:
            for sufferer in [c for c in world.creatures if "poison_5" in c.conditions]:
                vitals.suffer_poison(self._book, world, sufferer)
        if "tear" in world.state.made:
            land.feed_tears(Stage(self._book, world))

    def heed(self, world: World, happening: str, cause: Cause) -> None:
        self.host.heed(world, happening, cause)
        thing = cause.source or cause.actor
        if happening == "entered":
            scenes.end_scene(world)
        elif happening == "seen" and thing.is_creature:
            character.greet(self._book, world, thing)
        elif happening in ("defeated", "calmed", "scared"):
            scenes.lose_cause(world, thing)
        elif happening == "paused" and not world.state.ending:
            self._pause(world)

    def create_hero(self, world: World, hero: Thing) -> None:
        self.host.create_hero(world, hero)
        character.initiate(self._book, world, hero)

    def wound(
        self, world: World, who: Thing, amount: int, element: str, source: Thing | None
    ) -> None:
        blows.wound(self._book, world, who, amount, element, source)
        powers.cheat_death(self._book, world)

    def party_down(self, world: World, party: Sequence[Thing]) -> None:
        """A hero with Ever After does not wait to hear what the host has in store."""
        if powers.can_return(self._book, world.hero):
            fate.fall(world, world.hero, "dead")
            powers.cheat_death(self._book, world)
        else:
            self.host.party_down(world, party)

    def sheet(self, world: World, creature: Thing) -> Sheet:
        return character.sheet(self._book, world, creature, self.host.sheet(world, creature))

    def item_note(self, thing: Thing) -> str:
        return " | ".join(filter(None, (self.host.item_note(thing), peel.item_note(thing))))

    def condition_note(self, world: World, condition: str) -> str:
        return vitals.NOTES.get(condition) or self.host.condition_note(world, condition)

    def suggestions(self, world: World) -> Sequence[str]:
        own, hosts = list(instincts.suggestions(self._book, world)), self.host.suggestions(world)
        return [*own[:1], *hosts, *own[1:]]

    def atmosphere(self, world: World) -> Sequence[str]:
        return list(dict.fromkeys([*self.host.atmosphere(world), *scenes.looks(world)]))

    def _reckon(self, world: World) -> None:
        """An action has ended."""
        powers.cheat_death(self._book, world)
        omens.roll_those_due(self._book, world, world.hero)

    def _pause(self, world: World) -> None:
        book = self._book
        self._find_a_weaver(world)
        self._reckon(world)
        chapters.carry_on(book, world)
        self._find_a_weaver(world)
        if not world.state.ending:
            peel.offer_third_power(book, world, world.hero)
            distortions.stir(book, world)
            distortions.press(world)
            self._find_a_weaver(world)

    def _find_a_weaver(self, world: World) -> None:
        """An ally who takes over from a dead hero has not been through `create_hero`."""
        fate.succeed(world)
        if not peel.is_weaver(world.hero):
            character.initiate(self._book, world, world.hero)
