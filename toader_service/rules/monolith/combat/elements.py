"""The elements that a creature has chosen, and its affinities."""

from toader_service.engine.state import Thing


def chosen(who: Thing) -> list[str]:
    """Those that it has chosen, the main one first."""
    return who.notes.get("elements", "").split(",") if who.notes.get("elements") else []


def affinity(who: Thing, element: str) -> str:
    return who.notes.get(f"affinity {element}", "")


def affinities(who: Thing) -> dict[str, str]:
    notes = sorted(who.notes.items())
    return {key.partition(" ")[2]: value for key, value in notes if key.startswith("affinity ")}
