"""The default campaign: what it holds, and that what its posts suggest really works."""

from typing import get_args

import pytest
from typer.testing import CliRunner

from tests.engine.scenes import Loaded, of_type
from toader_service.campaigns import games, loader
from toader_service.cli.main import app
from toader_service.crowd.reader import Reader
from toader_service.engine import turn
from toader_service.engine.actors import knowledge, perception
from toader_service.engine.content.kinds import Behaviour
from toader_service.engine.content.script import Effect
from toader_service.engine.events import Ended, Fell, Refusal, Said, Told
from toader_service.engine.physics import conditions
from toader_service.engine.plan import Plan
from toader_service.engine.scripts import goals, reactions
from toader_service.engine.space import places, spawning

CAMPAIGN = loader.load_campaign("overdue")
KINDS = CAMPAIGN.kinds.values()
HOMES = {piece: place.id for place in CAMPAIGN.places.values() for piece in place.set_pieces}
SOLUTIONS = [(piece, way) for piece in CAMPAIGN.set_pieces.values() for way in piece.solutions]
HINTED = [pytest.param(piece, way, id=way.hint) for piece, way in SOLUTIONS if way.hint]
BY_FORCE = [pytest.param(piece, way, id=piece.id) for piece, way in SOLUTIONS if not way.hint]
HINTED_REACTIONS = [
    pytest.param(kind, reaction, id=reaction.hint)
    for kind in KINDS
    for reaction in kind.reactions
    if reaction.hint
]
# A 1 passes every check, and misses with every attack.
LUCKY, UNLUCKY = 1, 20


def begin(seed=0):
    world = games.opening_world(CAMPAIGN, seed)
    turn.play(world, Plan(vote=0))
    return world


def decree(world, *effects):
    edicts = tuple(Effect(**effect) for effect in effects)
    return turn.play(world, Plan(edicts=edicts), Loaded(then=LUCKY))


def read(world, text):
    reading = Reader(world, use_model=False).read(text)
    assert (reading.kind, reading.refusal) == ("command", None), text
    return Plan(reading.steps)


def reply(world, text, face=LUCKY):
    return turn.play(world, read(world, text), Loaded(then=face))


def find(world, kind_id):
    return next(thing for thing in world.here if thing.kind.id == kind_id)


def visit(place, kind_id):
    """A new game, with the hero beside that thing and no scattered foes to interrupt."""
    world = begin()
    places.enter(world, place, world.party())
    for stray in [c for c in world.creatures if c.side == "foe" and not c.piece]:
        world.remove(stray)
    world.put(world.hero, spawning.free_square(world, find(world, kind_id).pos))
    perception.look(world)
    turn.play(world, Plan(), Loaded(then=LUCKY))
    return world


def prepare(world, reaction):
    """Meets the reaction's needs, and finds its tool if that is kept somewhere else."""
    world.state.flags.update(reaction.needs.flags)
    lying_about = any(thing.kind.id == reaction.using for thing in world.here)
    at_hand = lying_about or knowledge.first_carried(world, reaction.using)
    if reaction.using in CAMPAIGN.kinds and not at_hand:
        decree(world, {"do": "give", "what": reaction.using})


def told(events):
    return [event.text for event in of_type(events, Told)]


def test_the_checker_finds_no_mistake_and_no_warning():
    result = CliRunner().invoke(app, ["campaign", "check", "overdue"])
    assert result.exit_code == 0
    assert result.output.startswith("No mistakes in")
    assert len(result.output.splitlines()) == 1


def test_it_is_as_large_as_promised():
    creatures = [kind for kind in KINDS if kind.role == "creature"]
    assert len(creatures) >= 36
    assert {kind.behaviour for kind in creatures} == set(get_args(Behaviour))
    assert sum(bool(kind.topics) for kind in creatures) >= 12
    assert sum(kind.role == "item" for kind in KINDS) >= 90
    assert len(CAMPAIGN.spells) >= 14
    assert len(CAMPAIGN.set_pieces) >= 22
    assert sorted(HOMES) == sorted(CAMPAIGN.set_pieces)


def test_every_place_has_its_own_look_and_plenty_to_say():
    assert len({place.theme for place in CAMPAIGN.places.values()}) == len(CAMPAIGN.places)
    for place in CAMPAIGN.places.values():
        assert len(place.ambience) >= 12, place.id
        assert len(place.briefs) >= 3, place.id


def test_every_kind_can_be_drawn_and_listed():
    assert [kind.id for kind in KINDS if not (kind.sprite and kind.brief)] == []


@pytest.mark.parametrize("piece", CAMPAIGN.set_pieces.values(), ids=lambda piece: piece.id)
def test_a_set_piece_has_three_solutions_and_one_that_needs_nothing(piece):
    assert len({way.hint for way in piece.solutions if way.hint}) >= 3
    assert any(way.hint and not way.using and not way.once for way in piece.solutions)


@pytest.mark.parametrize(("piece", "way"), HINTED)
def test_a_solutions_hint_is_offered_can_fail_and_then_solves_the_piece(piece, way):
    world = visit(HOMES[piece.id], way.target)
    prepare(world, way)
    assert way.hint in reactions.hints(world)
    plan = read(world, way.hint)
    if way.check:
        decree(world, {"do": "stat", "what": "hp", "amount": 200})
        assert way.fail_text in told(turn.play(world, plan, Loaded(then=UNLUCKY)))
        assert f"solved:{piece.id}" not in world.state.flags
    assert way.text in told(turn.play(world, plan, Loaded(then=LUCKY)))
    assert f"solved:{piece.id}" in world.state.flags


@pytest.mark.parametrize(("piece", "way"), BY_FORCE)
def test_defeating_a_pieces_creature_solves_it(piece, way):
    world = visit(HOMES[piece.id], way.target)
    events = decree(world, {"do": "damage", "on": way.target, "what": "blunt", "amount": 99})
    assert way.text in told(events)
    assert f"solved:{piece.id}" in world.state.flags


@pytest.mark.parametrize(("kind", "reaction"), HINTED_REACTIONS)
def test_a_things_own_hint_sets_off_its_reaction(kind, reaction):
    world = begin()
    if not any(thing.kind is kind for thing in world.here):
        decree(world, {"do": "give" if kind.role == "item" else "spawn", "what": kind.id})
    if kind.role != "item":
        world.put(world.hero, spawning.free_square(world, find(world, kind.id).pos))
        perception.look(world)
    prepare(world, reaction)
    assert reaction.text in told(reply(world, reaction.hint))


def follow_the_goals(world, posts):
    """Types the current goal's hints, mostly the first, with lesser foes cleared away."""
    for post in range(posts):
        if world.state.choices:
            events = turn.play(world, Plan(vote=0), Loaded(then=LUCKY))
        else:
            reader = Reader(world, use_model=False)
            hints = goals.open_goals(world)[0].hints
            readings = map(reader.read, hints[::-1] if post % 5 == 4 else hints)
            steps = next(r.steps for r in readings if r.steps and not r.refusal)
            events = turn.play(world, Plan(steps), Loaded(then=LUCKY))
        if world.state.ending:
            return of_type(events, Ended)[0]
        for foe in knowledge.threats(world):
            if foe.kind.id != "fine":
                world.remove(foe)
    raise AssertionError(f"stuck on: {goals.open_goals(world)[0].text}")


def test_the_goals_hints_lead_from_the_opening_to_an_ending():
    world = begin()
    ended = follow_the_goals(world, 200)
    assert CAMPAIGN.endings[world.state.ending].victory
    assert ended.epilogue


@pytest.mark.parametrize(
    ("note", "vote", "ending"),
    [(False, 0, "returned"), (False, 1, "renewed"), (False, 2, "staff"), (True, 0, "tea")],
)
def test_the_last_vote_chooses_the_ending(note, vote, ending):
    world = visit("returns", "librarian")
    decree(world, {"do": "damage", "on": "fine", "what": "blunt", "amount": 99})
    if note:
        decree(world, {"do": "give", "what": "apology"})
    world.state.choices.clear()
    reply(world, "talk to the Head Librarian about the book")
    events = turn.play(world, Plan(vote=vote))
    assert world.state.ending == ending
    assert len(of_type(events, Ended)[0].epilogue) == 1, "only the Fine's fate is remembered"


def test_the_last_death_ends_the_run_in_defeat():
    world = begin()
    for _ in range(CAMPAIGN.heroes.lives):
        assert world.state.ending is None
        decree(world, {"do": "drain", "on": "hero", "what": "str", "amount": 99})
    assert not CAMPAIGN.endings[world.state.ending].victory


def test_the_book_cannot_be_got_rid_of():
    world = begin()
    reply(world, "drop the book")
    assert knowledge.first_carried(world, "book")


def test_the_turnstile_admits_only_members():
    world = visit("enquiries", "turnstile")
    refusal = Reader(world, use_model=False).read("go down").refusal
    assert refusal or of_type(reply(world, "go down"), Refusal)
    assert world.state.place == "enquiries"
    decree(world, {"do": "give", "what": "library_card"})
    reply(world, "go down")
    assert world.state.place == "childrens"


def test_a_room_at_the_inn_costs_money_and_mends_lost_strength():
    world = visit("town", "innkeeper")
    strength, money = world.hero.stats["str"], world.hero.money
    decree(world, {"do": "drain", "on": "hero", "what": "str", "amount": 2})
    reply(world, "ask the innkeeper about a room")
    assert (world.hero.stats["str"], world.hero.money) == (strength, money - 5)


def test_the_puffball_and_the_best_china_both_burst():
    world = visit("barrow", "puffball")
    both = find(world, "puffball"), find(world, "china")
    reply(world, "throw the puffball at the china")
    assert not any(creature.exists for creature in both)


def test_the_ducks_wipe_out_a_hero_who_starts_something():
    world = visit("sanctuary", "goose")
    hero = world.hero
    events = reply(world, "attack the goose", face=12) + reply(world, "wait", face=20)
    assert any(fell.who is hero and fell.by.kind.id == "duck" for fell in of_type(events, Fell))


def test_the_dealer_pays_for_memories_in_useless_lore():
    world = visit("town", "memory_dealer")
    talent = min(world.hero.talents)
    events = reply(world, f"sell {talent} to the dealer")
    assert talent not in world.hero.talents
    assert tuple(CAMPAIGN.rules["lore"]) in [said.lines for said in of_type(events, Said)]


def test_bones_are_worn_for_style():
    world = begin()
    decree(world, {"do": "give", "what": "ribcage"})
    reply(world, "wear the ribcage")
    assert "stylish" in conditions.active(world, world.hero)


def test_the_skeleton_is_too_quick_to_catch_until_it_parts_with_its_shoes():
    world = visit("dead_languages", "runner")
    events = reply(world, "grab the running skeleton")
    assert "too_quick" in [refusal.reason for refusal in of_type(events, Refusal)]
    reply(world, "taunt the running skeleton")
    reply(world, "wear the running shoes")
    assert conditions.speed(world, world.hero) == 12
    assert sum(thing.kind.id == "running_shoes" for thing in world.state.things.values()) == 1


def test_carrying_on_neither_leaves_town_nor_picks_a_dungeon():
    world = begin()
    for way_out in ("go through the town gate", "go to the Drowned Annex"):
        here = world.state.place
        for _ in range(15):
            events = turn.play(world, Plan(Reader(world).read("continue").steps))
        assert world.state.place == here
        assert [refusal.reason for refusal in of_type(events, Refusal)] == ["where_next"]
        for _ in range(3):
            if world.state.place == here:
                turn.play(world, Plan(Reader(world).read(way_out).steps))
        assert world.state.place != here
