"""One deck and a small cast, where replies go through the real reader and nobody else acts."""

from tests.engine.scenes import Loaded, of_type, place
from toader_service.crowd.reader import Reader
from toader_service.engine import turn
from toader_service.engine.action import Act
from toader_service.engine.actions import dispatch
from toader_service.engine.content.campaign import Campaign
from toader_service.engine.content.kinds import standard_conditions
from toader_service.engine.events import Did, Rolled
from toader_service.engine.loop import rounds
from toader_service.engine.plan import Plan
from toader_service.engine.saving import snapshot
from toader_service.engine.space import spawning
from toader_service.engine.state import State
from toader_service.engine.world import World
from toader_service.rules.monopole.models import COMBAT, GENERAL
from toader_service.rules.monopole.system import MonopoleRules


def person(stats=None, **keys):
    every = dict.fromkeys(GENERAL + COMBAT, 50)
    return {"role": "creature", "size": 3, "stats": every | {"health": 40} | (stats or {}), **keys}


def gun(kind, **keys):
    return {"role": "item", "weapon": {"type": kind, "damage": 12, **keys}}


def grenade(kind, damage=0):
    return {"role": "item", "grenade": {"type": kind, "damage": damage}, "aliases": ["grenade"]}


KINDS = {
    "captain": person(),
    "medic": person({"medical": 80, "physicist": 80}, side="party"),
    "guard": person(side="foe"),
    "drone": person(side="foe", robot=True),
    "blaster": gun("plasma"),
    "carbine": gun("particle"),
    "rifle": gun("ballistic", automatic=True),
    "musket": gun("ballistic", sniper=True),
    "pistol": gun("ballistic", pistol=True),
    "silencer": {"role": "item", "silencer": True},
    "vest": {"role": "item", "slot": "body", "armour": 20},
    "plate": {"role": "item", "slot": "body", "armour": 30},
    "shield": {"role": "item", "slot": "back", "shields": 8},
    "passport": {"role": "item", "credential": True},
    "permit": {"role": "item", "credential": True},
    "safe": {"role": "fixture", "props": ["container", "locked"]},
    "dealer": person(shop={"sells": ["rifle"]}),
    "multitool": {"role": "item", "kit": "multitool"},
    **{
        f"{kit} kit": {"role": "item", "kit": kit}
        for kit in ("identity", "fusion", "repair", "med", "bypass")
    },
    "emp grenade": grenade("emp"),
    "flashbang": grenade("flashbang"),
    **{f"{kind} grenade": grenade(kind, 10) for kind in ("thermal", "phosphorus", "fragmentation")},
}
SPELLS = {"dimmer": {"penalty": 10, "effects": [{"do": "afflict", "what": "prone"}]}}
LEGEND = {"m": "medic", "g": "guard", "d": "drone", "s": "safe", "t": "dealer", "r": "rifle"}


class Deck:
    def __init__(self, row="@", *gear, safe=False):
        wall = "#" * (len(row) + 2)
        floor = f"#{'.' * len(row)}#"
        places = {
            "deck": place(f"{wall}\n#{row}#\n{floor}\n{wall}", LEGEND, safe=safe),
            "shuttle": place("#####\n#@..#\n#####", safe=True),
        }
        campaign = Campaign.model_validate(
            {
                "id": "test",
                "title": "Test",
                "opening": "It begins.",
                "start": "deck",
                "system": "monopole",
                "heroes": {"kind": "captain", "names": ["Okoro"], "money": 100},
                "kinds": _named(KINDS, description="A thing."),
                "places": _named(places),
                "spells": _named(SPELLS, description="A device."),
                "conditions": standard_conditions(),
            }
        )
        self.world = World(campaign, MonopoleRules(campaign), State(seed=1))
        turn.play(self.world, Plan())
        self.hero = self.world.hero
        self.give(self.hero, *gear)
        self.world.events.clear()

    def __getitem__(self, thing_id):
        return self.world.state.things[thing_id]

    def give(self, who, *kinds):
        for kind in kinds:
            spawning.spawn(self.world, kind, holder=who).seen = True

    def load(self, *faces):
        """After these, every d100 is a 100 and fails."""
        self.world.dice = Loaded(*faces, then=100)
        return self

    def step(self, reply):
        (step,) = Reader(self.world, use_model=False).read(reply).steps
        return step

    def say(self, reply, *faces):
        step = self.step(reply)
        self.load(*faces)
        list(dispatch.prepare(Act(self.world, self.world.lead, step)))
        rounds.settle(self.world)

    def refusal(self, reply):
        before = snapshot.checksum(self.world.state)
        refusal = dispatch.vet(self.world, self.step(reply))
        assert snapshot.checksum(self.world.state) == before
        return refusal and refusal.reason

    def shoot(self, target, weapon, *faces):
        self.load(*faces)
        return self.world.rules.attack(self.world, self.hero, self[target], self[weapon])

    def carried(self, who):
        return sorted(thing.kind.id for thing in self.world.contents(who))

    @property
    def rolls(self):
        rolled = of_type(self.world.events, Rolled)
        return [f"{e.who.kind.id} {e.label}: {e.working}" for e in rolled if e.rolls]

    @property
    def deeds(self):
        return [event.key for event in of_type(self.world.events, Did)]


def _named(table, **defaults):
    return {key: {"id": key, "name": key, **defaults, **keys} for key, keys in table.items()}
