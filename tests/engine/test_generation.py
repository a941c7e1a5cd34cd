import hashlib
import os
import subprocess
import sys
from itertools import combinations

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from toader_service.engine.content.campaign import Campaign
from toader_service.engine.dice import Stream
from toader_service.engine.generation.build import build
from toader_service.engine.space.geometry import distance, neighbours
from toader_service.engine.terrain import TERRAIN

STYLES = ["rooms", "caves", "wilds"]
KINDS = {
    "stairs": {"role": "fixture"},
    "north_gate": {"role": "fixture", "direction": "north"},
    "door": {"role": "fixture", "props": ["door"]},
    "vault_door": {"role": "fixture", "props": ["door", "locked"]},
    "statue": {"role": "fixture", "props": ["solid"]},
    "lamp": {"role": "fixture", "light": 4},
    "coin": {"role": "item"},
    "gem": {"role": "item"},
    "rat": {"role": "creature", "side": "foe"},
}
VAULT = """
#######
#g#...#
#.+.s.#
###.###
"""
LEGEND = {"g": "gem", "+": "vault_door", "s": "statue"}
EXITS = [{"kind": "stairs", "to": "above"}, {"kind": "stairs", "to": "below"}]


def make(seed=0, pieces=(), **place):
    named = {
        f"piece{n}": {"id": f"piece{n}", "name": "", "intro": "", "map": drawn, "legend": LEGEND}
        for n, drawn in enumerate(pieces)
    }
    campaign = Campaign(
        id="test",
        title="",
        opening="",
        start="here",
        heroes={"kind": "rat", "names": ["Marl"]},
        kinds={
            name: {"id": name, "name": name, "description": ""} | k for name, k in KINDS.items()
        },
        set_pieces=named,
        places={
            "here": {"id": "here", "name": "", "description": "", "set_pieces": list(named)} | place
        },
    )
    return build(campaign, "here", Stream(seed))


def floor(style, seed=0, **place):
    scatter = [{"kinds": kind, "count": 5} for kind in ("rat", "statue", "lamp", "coin")]
    layout = {"style": style, "door": "door", "water": 0.1, "foliage": 0.1}
    return make(seed, **{"layout": layout, "exits": EXITS, "scatter": scatter} | place)


def spots(blueprint, *kinds):
    return [thing.pos for thing in blueprint.things if thing.kind in kinds]


def ground(blueprint):
    return {(x, y): char for y, row in enumerate(blueprint.rows) for x, char in enumerate(row)}


def walk(blueprint, barriers=("statue", "vault_door")):
    """The squares that can be stood on, with no diagonal steps and no lock opened."""
    free = {pos for pos, char in ground(blueprint).items() if TERRAIN[char].walkable}
    free -= set(spots(blueprint, *barriers))
    reached = [blueprint.start]
    free.remove(blueprint.start)
    for x, y in reached:
        steps = free & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}
        free -= steps
        reached += steps
    return set(reached), free


def crowded(width, height):
    return "g" + "\n".join(["s" * width] * height)[1:]


scribbles = st.integers(1, 8).flatmap(
    lambda width: st.lists(
        st.text("..##~s+", min_size=width, max_size=width), min_size=1, max_size=7
    ).map(lambda rows: "\n".join(["g" + rows[0][1:], *rows[1:]]))
)


@settings(derandomize=True, database=None, deadline=None, max_examples=120)
@given(
    seed=st.integers(0, 10**6),
    style=st.sampled_from(STYLES),
    size=st.tuples(st.integers(16, 44), st.integers(12, 30)),
    pieces=st.lists(scribbles, max_size=4),
    exits=st.integers(0, 6),
    statues=st.integers(0, 25),
)
@example(  # The furthest square is boxed in by the ways into set pieces.
    seed=20,
    style="wilds",
    size=(16, 23),
    pieces=[crowded(6, 7), crowded(8, 7), crowded(1, 3), crowded(1, 6)],
    exits=1,
    statues=0,
)
def test_nothing_drawn_or_scattered_cuts_a_floor_in_two(seed, style, size, pieces, exits, statues):
    blueprint = floor(
        style,
        seed,
        layout={"style": style, "width": size[0], "height": size[1], "door": "door", "water": 0.2},
        pieces=pieces,
        exits=[{"kind": "stairs", "to": str(n)} for n in range(exits)],
        scatter=[{"kinds": "statue", "count": statues}, {"kinds": ["rat", "coin"], "count": 6}],
    )
    reached, _ = walk(blueprint)
    loose = [thing for thing in blueprint.things if not thing.piece]

    assert all(thing.pos in reached for thing in loose if thing.kind != "statue")
    assert sum(thing.kind != "door" for thing in loose) == exits + statues + 6
    assert len({thing.pos for thing in loose} | {blueprint.start}) == len(loose) + 1
    for number, drawn in enumerate(pieces):
        x, y = next(t.pos for t in blueprint.things if t.piece == f"piece{number}")
        rows = drawn.split("\n")
        around = {
            (x + i, y + j) for i in range(-1, len(rows[0]) + 1) for j in range(-1, len(rows) + 1)
        }
        assert around & reached
    rows = blueprint.rows
    border = rows[0] + rows[-1] + "".join(row[0] + row[-1] for row in rows)
    assert len(set(map(len, rows))) == 1
    assert not any(TERRAIN[char].walkable for char in border)


@pytest.mark.parametrize("style", STYLES)
def test_only_a_vault_is_ever_out_of_reach(style):
    for seed in range(10):
        blueprint = floor(style, seed, pieces=[VAULT, VAULT])
        reached, shut_off = walk(blueprint)

        assert len(shut_off) == 4
        assert set(spots(blueprint, "gem")) <= shut_off
        assert all((x + 1, y) in reached for x, y in spots(blueprint, "vault_door"))


def test_a_piece_that_is_walled_all_round_gets_a_way_in_but_its_vault_stays_shut():
    blueprint = floor("rooms", pieces=["#########\n#g+.....#\n###.....#\n#########"])

    assert walk(blueprint)[1] == set(spots(blueprint, "gem"))


@pytest.mark.parametrize("style", STYLES)
def test_the_start_is_by_the_first_exit_and_far_from_the_next_and_from_foes(style):
    for seed in range(10):
        blueprint = floor(style, seed)
        ways = {thing.leads_to: thing.pos for thing in blueprint.things}

        assert distance(blueprint.start, ways["above"]) == 1
        assert distance(blueprint.start, ways["below"]) >= 12
        assert min(distance(blueprint.start, pos) for pos in spots(blueprint, "rat")) >= 8


@pytest.mark.parametrize("style", STYLES)
def test_lamps_stand_by_walls(style):
    blueprint = floor(style)
    squares = ground(blueprint)

    for pos in spots(blueprint, "lamp"):
        assert any(not TERRAIN[squares[square]].walkable for square in neighbours(pos))


def test_an_exit_with_a_direction_lies_that_way():
    for seed in range(10):
        blueprint = floor("wilds", seed, exits=[{"kind": "north_gate", "to": "above"}])

        assert spots(blueprint, "north_gate")[0][1] < len(blueprint.rows) / 2


def test_each_style_has_its_own_ground_and_each_seed_its_own_floor():
    floors = {style: [floor(style, seed) for seed in range(3)] for style in STYLES}
    used = {style: set("".join(made[0].rows)) for style, made in floors.items()}

    assert used["rooms"] == set('#.~"') and spots(floors["rooms"][0], "door")
    assert used["caves"] == set('#.~":') and not spots(floors["caves"][0], "door")
    assert used["wilds"] >= set('&,=~"') and "#" not in used["wilds"]
    assert all(a.rows != b.rows for made in floors.values() for a, b in combinations(made, 2))


def test_water_covers_the_share_that_is_asked_for():
    squares = "".join(make(layout={"style": "rooms", "water": 0.25}).rows)

    assert squares.count("~") == (squares.count("~") + squares.count(".")) // 4


def digest():
    made = [floor(style, 7, pieces=[VAULT]) for style in STYLES]
    return hashlib.sha256(repr(made).encode()).hexdigest()


def test_a_seed_gives_the_same_floors_whatever_the_hash_seed():
    script = "from tests.engine.test_generation import digest; print(digest())"
    env = os.environ | {"PYTHONHASHSEED": "12345", "PYTHONPATH": os.pathsep.join(sys.path)}
    other = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True, text=True)

    assert other.stdout.strip() == digest()


def test_a_drawn_map_keeps_its_shape_and_the_ground_under_things_follows_their_neighbours():
    blueprint = make(
        map="""
          #######
          #,,,.@#
          #,r,..##
          #,,,..>#
           #######
        """,
        legend={"r": ["rat", "coin"]},
        exits=[{"kind": "stairs", "to": "below", "mark": ">"}],
    )

    assert blueprint.rows == ("########", "#,,,..##", "#,,,..##", "#,,,...#", "########")
    assert blueprint.start == (5, 1)
    assert [(thing.kind, thing.pos, thing.leads_to) for thing in blueprint.things] == [
        ("coin", (2, 2), None),
        ("stairs", (6, 3), "below"),
        ("rat", (2, 2), None),
    ]


def test_a_drawn_map_that_is_open_at_the_edge_is_given_a_border():
    blueprint = make(map=">,,", outdoors=True, exits=[{"kind": "stairs", "to": "x", "mark": ">"}])

    assert blueprint.rows == ("&&&&&", "&,,,&", "&&&&&")
    assert blueprint.start == (2, 1)


def test_solid_things_are_not_scattered_into_a_drawn_passage():
    drawn = "@....###....\n............\n.....###...."
    for seed in range(10):
        blueprint = make(seed, map=drawn, scatter=[{"kinds": "statue", "count": 30}])

        assert spots(blueprint, "statue")
        assert not walk(blueprint)[1]


def test_a_set_piece_is_laid_on_the_empty_ground_of_a_drawn_map():
    blueprint = make(map="\n".join(["@" + "." * 11] + ["." * 12] * 6), pieces=[VAULT])

    assert len(walk(blueprint)[1]) == 2
    assert {thing.piece for thing in blueprint.things} == {"piece0"}
