"""A small cast for trying the rules on, where only the creature under test ever acts."""

from fractions import Fraction
from itertools import product

import pytest

from tests.engine.scenes import Loaded, creature, fixture, foe, item, of_type, scene
from toader_service.engine.action import Act, RefusedError
from toader_service.engine.actions import dispatch
from toader_service.engine.cause import Cause
from toader_service.engine.content.script import Effect
from toader_service.engine.events import Changed, Fell, Rolled
from toader_service.engine.plan import Step
from toader_service.engine.saving import snapshot
from toader_service.engine.scripts import effects
from toader_service.engine.space import spawning
from toader_service.rules.toader import stats

LEGEND = {
    "f": "fox",
    "k": "kobold",
    "m": "dealer",
    "s": "skeleton",
    "O": "ogre",
    "b": "bush",
    "p": "pillar",
    "w": "well",
}
KINDS = {
    "hero": creature(stats={"hp": 5}),
    "fox": creature(side="party", size=2, stats={"hp": 5}),
    "kobold": creature(size=2, stats={"hp": 2}),
    "dealer": creature(buys_memories=True),
    "skeleton": foe(faction="horde", stats={"hp": 5}),
    "ogre": foe(faction="horde", size=4, stats={"hp": 20, "mp": 0}),
    "bush": fixture("soft_cover"),
    "pillar": fixture("hard_cover"),
    "well": fixture("water"),
    "hatchet": item(weapon={"element": "slashing"}),
    "spear": item(weapon={"element": "piercing", "range": 2}),
    "bow": item(weapon={"element": "piercing", "vs": "dex", "range": 6}),
    "ray": item(weapon={"vs": "wil", "range": 6, "pierces": True}),
    "hose": item(weapon={"damage": "d8", "element": "fire", "range": 6, "shared": 3}),
    "mail": item(slot="body", armour={"ap": 2, "covers": ["slashing", "piercing"]}),
    "chair": item(size=3),
    "bread": item("edible"),
    "flask": item(supplies=["water"]),
    "blanket": item(supplies=["warmth"]),
    "bandage": item(supplies=["dressings"]),
    "tonic": item(supplies=["tonic"]),
}
SPELLS = {
    "zap": {"name": "Zap", "description": "Stings.", "cost": 2, "penalty": 2, "range": 4}
    | {"effects": [{"do": "damage", "what": "magic", "amount": 3}]},
    "mend": {"description": "Soothes.", "aim": "friend", "effects": [{"do": "heal", "amount": 1}]},
}


class Table:
    """The picture is walled in. A keyword that names a kind replaces some of its keys."""

    def __init__(self, picture="@", *, rules=None, safe=False, **changes):
        rows = [f"#{row}#" for row in picture.splitlines()]
        wall = "#" * len(rows[0])
        kinds = {name: keys | changes.get(name, {}) for name, keys in KINDS.items()}
        self.world = scene(
            "\n".join([wall, *rows, wall]),
            LEGEND,
            kinds,
            here={"safe": safe},
            spells=SPELLS,
            rules=rules or {},
        )
        self.rules = self.world.rules
        self.hero.talents.clear()
        self.world.events.clear()

    def __getitem__(self, thing_id):
        return self.world.state.things[thing_id]

    @property
    def hero(self):
        return self.world.hero

    def all(self, kind):
        found = [who for who in self.world.creatures if who.kind.id == kind]
        return sorted(found, key=lambda who: who.pos)

    def load(self, *faces):
        self.world.dice = Loaded(*faces)
        return self

    def set(self, who, **values):
        for stat, value in values.items():
            stats.begin(who, stat, value)

    def give(self, kind, slot="pack"):
        thing = spawning.spawn(self.world, kind, holder=self.hero)
        self.world.hand(thing, self.hero, slot)
        return thing

    def do(self, verb, actor=None, **step):
        list(self._prepare(verb, actor, step))

    def refusal(self, verb, actor=None, **step):
        """Also checks that refusing changed nothing, and that the rules have words for it."""
        before = snapshot.checksum(self.world.state)
        with pytest.raises(RefusedError) as caught:
            self._prepare(verb, actor, step)
        assert snapshot.checksum(self.world.state) == before
        assert f"refused.{caught.value.reason}" in self.rules.prose
        return caught.value

    def effect(self, **effect):
        effects.run(self.world, [Effect(**effect)], Cause(self.hero))

    def events(self, kind):
        return of_type(self.world.events, kind)

    @property
    def rolls(self):
        return [f"{event.label}: {event.working}" for event in self.events(Rolled)]

    @property
    def changes(self):
        return [f"{e.who.kind.id} {e.label} {e.before} {e.after}" for e in self.events(Changed)]

    @property
    def fates(self):
        return {event.who.kind.id: event.fate for event in self.events(Fell)}

    def _prepare(self, verb, actor, step):
        return dispatch.prepare(Act(self.world, actor or self.world.lead, Step(verb, **step)))


def odds(table, trial, *dice):
    """The exact chance that the trial comes out true, over every face of these dice."""
    outcomes = []
    for faces in product(*(range(1, sides + 1) for sides in dice)):
        table.load(*faces).world.events.clear()
        outcomes.append(bool(trial()))
    return Fraction(sum(outcomes), len(outcomes))
