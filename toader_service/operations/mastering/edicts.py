"""Checks what the game master typed, and makes an `Effect` of it that names only real things."""

from collections.abc import Collection
from typing import Any

from pydantic import ValidationError

from toader_service.engine.actors import knowledge
from toader_service.engine.content.script import Effect
from toader_service.engine.scripts.effects import EFFECTS
from toader_service.engine.sorts import is_a
from toader_service.engine.world import World
from toader_service.errors import UsageError
from toader_service.settings.hints import nearest

LONGEST_TEXT = 2000


def effect_of(world: World, parts: dict[str, Any]) -> Effect:
    try:
        effect = Effect.model_validate(parts)
    except ValidationError as error:
        problem = error.errors()[0]
        cause = problem["msg"].removeprefix("Value error, ")
        raise UsageError(f"The effect's `{problem['loc'][0]}` is wrong: {cause}.") from None
    rules = {**EFFECTS, **world.rules.effects}
    rule = rules[_one_of(effect.do, rules, "effect under these rules")]
    what = _what(world, rule.names, effect.what)
    text = narration(effect.text) if effect.text or effect.do == "tell" else ""
    on = effect.on and _subject(world, effect.on)
    return effect.model_copy(update={"do": effect.do.lower(), "what": what, "on": on, "text": text})


def narration(text: str) -> str:
    """The narrator reads braces and square brackets as blanks to fill, so they become round."""
    return plain(text, LONGEST_TEXT).translate(str.maketrans("{}[]", "()()"))


def _what(world: World, names: str | tuple[str, ...] | None, written: str) -> str:
    campaign = world.campaign
    tables: dict[object, Collection[str]] = {
        "kind": campaign.kinds,
        "condition": campaign.conditions,
        "place": campaign.places,
        "spell": campaign.spells,
        "ending": campaign.endings,
        "choice": campaign.choices,
    }
    if isinstance(names, tuple):
        return _one_of(written, names, "option")
    if names == "kind":
        by_name = {kind.name.lower(): kind.id for kind in campaign.kinds.values()}
        written = written if written in campaign.kinds else by_name.get(written.lower(), written)
    if names == "sort":
        carried = knowledge.carried(world)
        written = next((t.kind.id for t in carried if t.id == written), written.lower())
        if not any(is_a(world, thing, written) for thing in carried):
            hint = nearest(written, {thing.kind.id for thing in carried})
            raise UsageError(f"The party carries no {written[:60]!r} ({hint}).")
    if names in tables:
        return _one_of(written, tables[names], str(names))
    return written and plain(written, 60)


def _one_of(written: str, known: Collection[str], what: str) -> str:
    for spelling in (written, written.lower(), written.lower().replace(" ", "_")):
        if spelling in known:
            return spelling
    listed = " `toader gm kinds` lists them all." if what == "kind" else ""
    raise UsageError(
        f"There is no {what} called {written[:60]!r} ({nearest(written, known)}).{listed}"
    )


def _subject(world: World, written: str) -> str:
    present = [thing.id for thing in world.here]
    return _one_of(written, ["hero", "party", "foes", "actor", "target", *present], "one here")


def plain(text: str, longest: int) -> str:
    line = " ".join(text.split())
    if not (0 < len(line) <= longest) or any(c < " " or "\ud800" <= c <= "\udfff" for c in line):
        raise UsageError(f"Write from 1 to {longest:,} characters of plain text there.")
    return line
