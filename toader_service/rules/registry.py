"""Finds a rule system by the name that a campaign gives: `toader`, or `toader+weavers`."""

from importlib.metadata import EntryPoint, entry_points
from typing import TYPE_CHECKING, Any

from toader_service.engine.rules import Rules, RuleSystem
from toader_service.rules.common.layering import Layered

if TYPE_CHECKING:
    from toader_service.rules.monbuilder.system import MonBuilderRules
    from toader_service.rules.monolith.system import MonolithRules
    from toader_service.rules.monopole.system import MonopoleRules
    from toader_service.rules.toader.system import ToaderRules

    # They are loaded by name, so only this holds them to the protocol.
    _CHECKED: tuple[type[Rules], ...] = (MonBuilderRules, MonolithRules, MonopoleRules, ToaderRules)

GROUP, OVERLAY_GROUP = "toader.rules", "toader.overlays"
# Not entry points, because scanning for those is slow.
BUILT_IN = {
    "monolith": "toader_service.rules.monolith.system:MonolithRules",
    "monopole": "toader_service.rules.monopole.system:MonopoleRules",
    "toader": "toader_service.rules.toader.system:ToaderRules",
    "monbuilder": "toader_service.rules.monbuilder.system:MonBuilderRules",
}
OVERLAYS = {"weavers": "toader_service.rules.weavers.system:Weavers"}

_BUILT_IN = {GROUP: BUILT_IN, OVERLAY_GROUP: OVERLAYS}


class UnknownNameError(LookupError):
    """One part of a system's name is not among the `known` rule systems, or overlays."""

    def __init__(self, name: str, what: str, known: list[str]) -> None:
        super().__init__(
            f"there is no {what} called {name!r}; the known ones are: {', '.join(known)}"
        )
        self.name, self.what, self.known = name, what, known


def system_names() -> list[str]:
    """Those that can stand alone."""
    return _names(GROUP)


def overlay_names() -> list[str]:
    return _names(OVERLAY_GROUP)


def find_system(name: str) -> RuleSystem:
    """A system under any number of overlays. Raises LookupError, which says what is wrong."""
    host, *overlays = (part.strip() for part in name.split("+"))
    system: RuleSystem | None = _load(GROUP, host)
    if system is None:
        if host in overlay_names():
            raise LookupError(
                f"{host!r} is an overlay, and needs a rule system under it: write 'toader+{host}'"
            )
        raise UnknownNameError(host, "rule system", system_names())
    for part in overlays:
        if overlays.count(part) > 1:
            raise LookupError(f"{part[:60]!r} is named twice: an overlay can be laid on only once")
        overlay = _load(OVERLAY_GROUP, part)
        if overlay is None and part in system_names():
            raise LookupError(f"{part!r} is a whole rule system: only an overlay can follow a '+'")
        if overlay is None:
            raise UnknownNameError(part, "overlay", overlay_names())
        system = Layered(system, overlay)
    return system


def _names(group: str) -> list[str]:
    return sorted({*_BUILT_IN[group], *entry_points(group=group).names})


def _load(group: str, name: str) -> Any:
    """A built-in one, or else one that an installed package offers, or else None."""
    if name in _BUILT_IN[group]:
        return EntryPoint(name, _BUILT_IN[group][name], group).load()
    return next((offered.load() for offered in entry_points(group=group, name=name)), None)
