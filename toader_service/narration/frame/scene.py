"""The Scene for a turn: only what the party sees now, or remembers."""

from collections.abc import Sequence
from typing import cast, get_args

from renderer import scene
from toader_service.engine.actors import knowledge
from toader_service.engine.content.places import Theme
from toader_service.engine.events import Event
from toader_service.engine.physics import conditions
from toader_service.engine.state import DAY, Thing
from toader_service.engine.world import World
from toader_service.narration.blocks.sheets import condition_name, purse
from toader_service.narration.frame.beats import beats
from toader_service.narration.frame.cards import card
from toader_service.narration.frame.figures import colour_of, figure, legend
from toader_service.narration.phrases.bearings import time_of_day
from toader_service.narration.phrases.wording import title_of

_SKIES = {"dawn": "#e8c4b8", "evening": "#fff0d8", "dusk": "#d9a08c", "night": "#4a5590"}
_SEASONS = {  # walls and floors
    "spring": ("#e3a8c0", "#6fa860"),
    "summer": ("#d8b860", "#8f9a3c"),
    "autumn": ("#b8622e", "#8a5a2c"),
    "winter": ("#b8d4ea", "#8fa6bd"),
}
_GAUGE_COLOURS = ("#ef5350", "#6495ff", "#7bd88f", "#ffd37a")
_LAMPLIGHT, _CONDITION = "#ffb866", "#c58cff"


def build_scene(world: World, events: Sequence[Event], number: int) -> scene.Scene:
    in_view = knowledge.in_view(world)
    shown = [thing for thing in in_view if not thing.holder]
    remembered = remembered_here(world)
    figures = [figure(world, thing, remembered=True) for thing in remembered]
    figures += [figure(world, thing) for thing in (*reversed(shown), world.hero)]
    gauges = world.rules.sheet(world, world.lead).gauges
    return scene.Scene(
        cells=_cells(world),
        theme=_theme(world),
        figures=figures,
        lights=_lights(world, [world.hero, *shown]),
        beats=beats(world, events),
        place=title_of(world, world.place),
        turn=number,
        time=f"Day {world.state.minutes // DAY + 1}, {time_of_day(world)}"
        if world.place.outdoors
        else "",
        gauges=[
            scene.Gauge(
                gauge.label, gauge.value, gauge.most, _GAUGE_COLOURS[at % len(_GAUGE_COLOURS)]
            )
            for at, gauge in enumerate(gauges)
        ],
        badges=_badges(world),
        legend=legend(world, [*in_view, *(thing for thing in remembered if thing.leads_to)]),
        card=card(world, events),
        effects=[
            cast(scene.Effect, e)
            for e in world.rules.atmosphere(world)
            if e in get_args(scene.Effect)
        ],
        travel=world.place.overworld,
        sprites={
            name: scene.Sprite(grid.strip("\n").splitlines())
            for name, grid in world.campaign.sprites.items()
        },
    )


def lettering(drawn: scene.Scene) -> str:
    """Each name that the picture spells out."""
    banner = (drawn.card.heading, *drawn.card.lines) if drawn.card else ()
    return "\n".join((drawn.place, *(entry.name for entry in drawn.legend), *banner))


def remembered_here(world: World) -> list[Thing]:
    """Creatures are left out: where they are now is not where they were seen."""
    return [
        thing
        for thing in knowledge.remembered(world)
        if thing.place == world.state.place
        and not thing.is_creature
        and "hidden" not in thing.props
        and world.board.remembered(thing.pos)
    ]


def _cells(world: World) -> dict[scene.Point, scene.Cell]:
    board = world.board
    visible = board.unpack(board.visible)
    rows, columns = board.unpack(board.level.seen).nonzero()
    cells = {}
    for pos in zip(columns.tolist(), rows.tolist(), strict=True):
        in_sight = bool(visible[pos[1], pos[0]])
        surface = board.surface(pos) if in_sight else None
        if surface and surface not in get_args(scene.Surface):
            surface = "mess"
        terrain = cast(scene.Terrain, board.terrain(pos).name)
        cells[pos] = scene.Cell(
            terrain, in_sight, cast(scene.Surface | None, surface), board.height_at(pos)
        )
    return cells


def _theme(world: World) -> scene.Theme:
    place = world.place
    theme = world.campaign.themes.get(place.theme) or Theme()
    ambient = _SKIES.get(time_of_day(world), "#ffffff") if place.outdoors else theme.ambient
    wall, floor = theme.wall, theme.floor
    for look in world.rules.atmosphere(world):
        ambient = _SKIES["night"] if look == "night" else ambient
        wall, floor = _SEASONS.get(look, (wall, floor))
    return scene.Theme(wall, floor, theme.accent, ambient, theme.walls, theme.floors)


def _lights(world: World, on_ground: list[Thing]) -> list[scene.Light]:
    """Indoors and by night the lead has a faint glow too, so that the eye finds them first."""
    dim = not world.place.outdoors or world.state.night
    lights = [scene.Light(world.lead.pos, "#b09070", 5)] if dim else []
    for bearer in on_ground:
        for thing in (bearer, *world.belongings(bearer)):
            shines = "lit" in thing.props or "lamp" not in thing.props
            if thing.kind.light and shines and world.sees(thing):
                colour = _LAMPLIGHT if "lit" in thing.props else colour_of(thing) or _LAMPLIGHT
                lights.append(scene.Light(bearer.pos, colour, thing.kind.light))
    return lights


def _badges(world: World) -> list[scene.Badge]:
    names = [condition_name(world, name) for name in conditions.active(world, world.hero)]
    return [*map(scene.Badge, purse(world)), *(scene.Badge(name, _CONDITION) for name in names)]
