"""How a verb is said when its declaration does not say: a rule system's own, or a player's."""

from toader_service.engine.plan import Step
from toader_service.engine.world import World

# Players' verbs that cannot be done to somebody without a preposition.
_PREPOSITIONS = {
    **dict.fromkeys(("wave", "wink", "smile", "shout", "scream", "hiss", "bark", "honk"), "at"),
    **dict.fromkeys(("laugh", "stare", "glare", "point", "growl", "yell", "nod"), "at"),
    **dict.fromkeys(("jeer", "sneer", "grin", "smirk", "beam", "whistle", "gawk"), "at"),
    **dict.fromkeys(("grovel", "surrender", "preach", "propose", "lie", "croon", "yodel"), "to"),
    **dict.fromkeys(("bow", "curtsey", "sing", "apologise", "apologize", "whisper"), "to"),
    **dict.fromkeys(("dance", "flirt", "argue", "waltz", "tango", "plead"), "with"),
}


def verb_forms(world: World, step: Step) -> tuple[str, str]:
    """Alone, and before a target."""
    thing = world.state.things.get(step.target or "")
    if step.verb == "improvise":
        word, kind = step.word or "try something", world.campaign.kinds.get(step.sort or "")
        kind = thing.kind if thing else kind
        return word, word if kind and kind.role != "creature" else towards_somebody(word)
    if phrases := world.rules.prose.get(f"verb.{step.verb}"):
        return phrases[0], phrases[-1]
    name = step.verb.replace("_", " ")
    phrases = world.rules.words.get(step.verb, ())
    # One bathes in a pool, but any verb takes a creature unless its first phrase says otherwise.
    fitting = phrases if thing and thing.kind.role == "fixture" else phrases[:1]
    return name, next((p for p in fitting if p.endswith((" at", " in")) and "*" not in p), name)


def towards_somebody(word: str) -> str:
    return f"{word} {_PREPOSITIONS.get(word, '')}".rstrip()


def variant_phrase(world: World, step: Step, target: str) -> str:
    """A rule system's own words for "verb:topic", where `*` stands for the target."""
    phrases = world.rules.words.get(f"{step.verb}:{step.topic}", ())
    aimed = [phrase.replace("*", target) for phrase in phrases if "*" in phrase and target]
    plain = [phrase for phrase in phrases if "*" not in phrase]
    thing = world.state.things.get(step.target or "")
    if aimed or not plain:
        return next(iter(aimed), "")
    return f"{plain[0]} on {target}" if thing and thing.is_creature else plain[0]
