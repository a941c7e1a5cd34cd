"""The surroundings as coloured characters, for a terminal."""

from toader_service.engine.actors import knowledge
from toader_service.engine.space.geometry import Pos
from toader_service.engine.world import World
from toader_service.narration.blocks.sheets import purse
from toader_service.narration.frame.figures import glyph_of
from toader_service.narration.frame.scene import remembered_here
from toader_service.narration.phrases.naming import alike

HALF_WIDTH, HALF_HEIGHT = 19, 9

Glyph = tuple[str, str]  # a character and its colour

_REMEMBERED, _GAUGES = "#555577", "#ffd37a"
_GROUND = {
    "wall": "#a08c80", "water": "#4f8fe0", "foliage": "#58b050", "tree": "#3f9048",
    "grass": "#6a9a50", "road": "#b8a070", "bridge": "#b8875a",
}  # fmt: skip
_SURFACES = {
    "fire": ("^", "#ff7a2c"), "smoke": ("%", "#999999"), "oil": ("~", "#806a30"),
    "puddle": ("~", "#6aa8f0"), "mess": (";", "#b06060"),
}  # fmt: skip


def glyph_rows(world: World) -> list[list[Glyph]]:
    """The known squares around the lead, top row first."""
    board, (x, y) = world.board, world.lead.pos
    known = {
        pos: _ground(world, pos)
        for row in range(y - HALF_HEIGHT, y + HALF_HEIGHT + 1)
        for column in range(x - HALF_WIDTH, x + HALF_WIDTH + 1)
        if board.remembered(pos := (column, row))
    }
    columns, rows = [pos[0] for pos in known], [pos[1] for pos in known]
    for thing in remembered_here(world):
        known[thing.pos] = glyph_of(world, thing), _REMEMBERED
    on_ground = [thing for thing in knowledge.in_view(world) if not thing.holder]
    for thing in (*sorted(on_ground, key=lambda thing: thing.is_creature), world.hero):
        known[thing.pos] = glyph_of(world, thing), thing.kind.colour
    return [
        [
            known.get((column, row), (" ", _REMEMBERED))
            for column in range(min(columns), max(columns) + 1)
        ]
        for row in range(min(rows), max(rows) + 1)
    ]


def key_to_glyphs(world: World) -> list[Glyph]:
    """What the characters stand for, after the lead's gauges, as pieces of one line."""
    gauges = world.rules.sheet(world, world.lead).gauges
    pieces = [(f"{gauge.label} {gauge.value}/{gauge.most}  ", _GAUGES) for gauge in gauges]
    pieces.append(("".join(purse(world)) + "\n", _GAUGES))
    for thing, *_ in alike(thing for thing in knowledge.in_view(world) if not thing.holder):
        pieces.append(
            (f"{glyph_of(world, thing)}={thing.nickname or thing.kind.name}  ", thing.kind.colour)
        )
    return pieces


def _ground(world: World, pos: Pos) -> Glyph:
    board = world.board
    char = board.level.rows[pos[1]][pos[0]]
    if char in ".,=" and board.height_at(pos):
        char = str(board.height_at(pos))
    if not board.in_sight(pos):
        return char, _REMEMBERED
    bare = char, _GROUND.get(board.terrain(pos).name, "#7a6e66")
    return _SURFACES.get(board.surface(pos) or "", bare)
