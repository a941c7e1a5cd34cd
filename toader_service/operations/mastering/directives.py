"""The game master's changes. Each waits for the next turn, whose post discloses it."""

from dataclasses import replace
from typing import Any, Literal

from sqlmodel import col, select

from toader_service.engine.content.script import Choice, Effect, Option
from toader_service.engine.plan import Plan, Ruling
from toader_service.engine.saving.snapshot import checksum, dump_plan, load_plan
from toader_service.engine.world import World
from toader_service.errors import UsageError
from toader_service.narration.phrases.naming import Voice
from toader_service.operations.mastering import edicts
from toader_service.store.tables import Directive
from toader_service.turns import worlds
from toader_service.turns.changes import save
from toader_service.turns.game import Game
from toader_service.turns.monitoring.health import where
from toader_service.turns.resolution import playing

LONGEST_OPTION = 80  # as in Tumblr's polls
_COMMANDS = {"afflict": "condition", "cure": "condition", "tell": "narrate"}  # by their effects


def decree(game: Game, notice: str, **parts: Any) -> str:
    """`parts` make an `Effect`. In the notice, {what} and {who} are filled in. Returns it."""
    world = _world(game)
    effect = edicts.effect_of(world, parts)
    names = {"{what}": _name_of(world, effect), "{who}": _who(world, effect.on)}
    for blank, name in names.items():
        notice = notice.replace(blank, name)
    command = _COMMANDS.get(effect.do, effect.do)
    return _queue(game, f"gm {command}", Plan(edicts=(effect,)), notice)


def ask(
    game: Game, question: str, options: list[str], method: Literal["majority", "lottery"]
) -> str:
    labels = [edicts.plain(option, LONGEST_OPTION) for option in options]
    if not 2 <= len(labels) <= 10 or len({label.casefold() for label in labels}) < len(labels):
        raise UsageError("A vote needs from 2 to 10 different options.")
    if any(load_plan(directive.plan).ask for directive in pending(game)):
        raise UsageError("The next post already has a question. `toader gm cancel` withdraws it.")
    choice = Choice(
        question=edicts.plain(question, 300),
        options=tuple(Option(label=label) for label in labels),
        method=method,
    )
    return _queue(game, "vote", Plan(ask=choice), "A question is put to the vote.")


def ruling(game: Game, passed: bool, text: str, effects: list[dict[str, str]]) -> Ruling:
    world = _world(game)
    checked = tuple(edicts.effect_of(world, parts) for parts in effects)
    return Ruling(passed, text and edicts.narration(text), checked)


def pending(game: Game) -> list[Directive]:
    """Those that can still be taken back."""
    newest = game.store.newest_turn()
    held = newest is not None and newest.status == "held"
    query = select(Directive).order_by(col(Directive.id))
    return [row for row in game.store.session.exec(query) if held or row.turn is None]


def cancel(game: Game) -> int:
    directives = pending(game)
    for directive in directives:
        game.store.session.delete(directive)
    save(game, "gm cancel", " ".join(directive.notice for directive in directives))
    return len(directives)


def _world(game: Game) -> World:
    world = worlds.current(game)
    if world.state.ending:
        raise UsageError("The run has ended. Wait for the next one to open.")
    return world


def _queue(game: Game, action: str, plan: Plan, notice: str) -> str:
    waiting = tuple(edict for row in pending(game) for edict in load_plan(row.plan).edicts)
    without, with_it = _world(game), _world(game)
    try:
        playing.play(without, Plan(edicts=waiting))
        playing.play(with_it, replace(plan, edicts=waiting + plan.edicts))
    except Exception as error:
        raise UsageError(
            f"The game cannot do that ({where(error)}). Nothing was changed."
        ) from None
    if checksum(with_it.state) == checksum(without.state) and action != "gm narrate":
        notice = f"{notice.removesuffix('.')}, which will change nothing."
    game.store.session.add(Directive(plan=dump_plan(plan), notice=notice))
    save(game, action, plan.ask.question if plan.ask else notice)
    return notice


def _who(world: World, on: str) -> str:
    thing = world.state.things.get(world.state.hero if on in ("", "hero") else on)
    return Voice(None).the(thing) if thing else f"the {on}"


def _name_of(world: World, effect: Effect) -> str:
    campaign = world.campaign
    named = campaign.kinds.get(effect.what) or campaign.conditions.get(effect.what)
    return named.name if named else effect.what
