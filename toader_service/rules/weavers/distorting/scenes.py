"""The distortions that last: how they look, and what ends them. A scene is one stay in a place."""

from toader_service.engine.physics import conditions
from toader_service.engine.state import Thing
from toader_service.engine.world import World
from toader_service.rules.weavers.models import SEASONS

_LASTING = "weavers: lasting "
_LOOKS = {
    "colour": ("colourless",),
    "pallor": ("colourless",),
    "mirror": ("mirrored",),
    "vines": ("vines",),
    "storm": ("rain",),
    "spring": ("spring",),
    "summer": ("summer",),
    "autumn": ("autumn",),
    "winter": ("winter", "snow"),
}
# The conditions that go when each distortion does.
_SYMPTOMS = {
    "colour": "grey",
    "pallor": "grey",
    "music": "unsettled",
    "plague": "poison_5",
    "ageing": "aged",
    "youth": "young",
}
_OUTLAST_THE_SCENE = (*SEASONS, "plague", "ageing", "youth")
_END_WITH_THEIR_CAUSE = ("colour", "plague")


def begin(world: World, distortion: str, cause: Thing | None = None) -> None:
    world.state.tallies[_LASTING + distortion] = 1
    if cause:
        cause.memory.add(f"caused {distortion}")


def holds(world: World, distortion: str) -> bool:
    return _LASTING + distortion in world.state.tallies


def lasting(world: World) -> list[str]:
    return [key.removeprefix(_LASTING) for key in world.state.tallies if key.startswith(_LASTING)]


def end(world: World, distortion: str) -> None:
    if world.state.tallies.pop(_LASTING + distortion, None) and distortion in _SYMPTOMS:
        for thing in world.state.things.values():
            conditions.cure(world, thing, _SYMPTOMS[distortion])


def end_scene(world: World) -> None:
    for distortion in lasting(world):
        if distortion not in _OUTLAST_THE_SCENE:
            end(world, distortion)


def end_chapter(world: World) -> None:
    for distortion in lasting(world):
        end(world, distortion)


def lose_cause(world: World, beaten: Thing) -> None:
    for distortion in _END_WITH_THEIR_CAUSE:
        if f"caused {distortion}" in beaten.memory and holds(world, distortion):
            world.did(f"lifted_{distortion}", world.lead)
            end(world, distortion)


def looks(world: World) -> list[str]:
    seen = [look for distortion in lasting(world) for look in _LOOKS.get(distortion, ())]
    # The picture has its own night only out of doors.
    return [*seen, "night"] if holds(world, "swap") and world.state.night else seen
