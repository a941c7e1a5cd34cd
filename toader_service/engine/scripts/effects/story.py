"""Effects that move the story on: words, flags, knowledge, journeys, votes and endings."""

from toader_service.engine.actions import approaching
from toader_service.engine.actors import perception
from toader_service.engine.cause import Cause, EffectRule
from toader_service.engine.content.script import Effect
from toader_service.engine.events import Said, Told
from toader_service.engine.physics import clock
from toader_service.engine.scripts.effects.extent import amount_of
from toader_service.engine.space import places
from toader_service.engine.state import Thing
from toader_service.engine.world import World


def _tell(world: World, effect: Effect, subject: Thing, cause: Cause) -> None:
    world.show(Told(effect.text, cause.actor, subject, cause.other), cause.actor, subject)


def _say(world: World, effect: Effect, subject: Thing, cause: Cause) -> None:
    world.show(Said(subject, (effect.text,)), subject)


def _disclose(world: World, effect: Effect, subject: Thing, cause: Cause) -> None:
    if not effect.what:
        if subject.place and not subject.seen:
            perception.spot(world, subject)
        if subject.is_creature:
            world.rules.study(world, subject, fully=True)
        return
    world.state.flags.add(f"studied:{effect.what}")
    for creature in world.state.things.values():
        if creature.kind.id == effect.what and creature.is_creature:
            world.rules.study(world, creature, fully=True)


def _vote(world: World, effect: Effect, subject: Thing, cause: Cause) -> None:
    choice = world.campaign.choices[effect.what]
    if choice not in world.state.choices:
        world.state.choices.append(choice)


def _end(world: World, effect: Effect, subject: Thing, cause: Cause) -> None:
    world.state.ending = world.state.ending or effect.what


EFFECTS: dict[str, EffectRule] = {
    "tell": EffectRule(_tell, "narrates `text`"),
    "say": EffectRule(_say, "has it say `text`", on="self"),
    "flag": EffectRule(
        lambda world, e, *_: world.state.flags.add(e.what), "sets a flag", "flag", on="hero"
    ),
    "unflag": EffectRule(
        lambda world, e, *_: world.state.flags.discard(e.what), "clears a flag", "flag", on="hero"
    ),
    "travel": EffectRule(
        lambda world, e, *_: places.enter(world, e.what, approaching.travellers(world)),
        "takes the party to a place",
        "place",
        on="hero",
    ),
    "reveal": EffectRule(lambda world, *_: world.board.reveal(), "maps the place", on="hero"),
    "disclose": EffectRule(
        _disclose, "shows it if hidden, with its statistics; or those of the kind in `what`", "text"
    ),
    "time": EffectRule(
        lambda world, e, *_: clock.pass_time(world, max(0, amount_of(world, e))),
        "lets `amount` minutes pass",
        on="hero",
    ),
    "vote": EffectRule(_vote, "puts a choice to the crowd", "choice", on="hero"),
    "end": EffectRule(_end, "ends the run", "ending", on="hero"),
}
