"""How each verb is said: the engine's, a rule system's own, and a player's."""

from toader_service.engine.plan import Step
from toader_service.engine.world import World

# The verb alone, the verb before its target, and the word before its second thing.
VERBS = {
    "move": ("move on", "go to", "with"),
    "flee": ("run away", "run from", "with"),
    "throw": ("throw something", "throw", "at"),
    "talk": ("talk", "talk to", "about"),
    "buy": ("see what is for sale", "buy", "from"),
    "sell": ("sell something", "sell", "to"),
    "steal": ("steal", "steal", "from"),
    "take": ("pick things up", "take", "from"),
    "give": ("give something", "give", "to"),
    "put": ("put something down", "put", "in"),
    "craft": ("attach something", "attach", "to"),
    "use": ("use something", "use", "on"),
    "look": ("look around", "look at", "with"),
    "search": ("search the area", "search", "for"),
    "hide": ("hide", "hide behind", "from"),
    "pray": ("pray", "pray to", "for"),
    "push": ("push", "push", "at"),
    "remove": ("take something off", "take off", "from"),
    "defend": ("defend yourself", "defend", "from"),
    "wait": ("wait", "wait by", "for"),
    "rest": ("rest", "rest by", "with"),
}
VARIANTS = {
    ("buy", "haggle"): ("haggle", "haggle over", "with"),
    ("befriend", "recruit"): ("recruit someone", "recruit", "with"),
    ("grapple", "escape"): ("break free", "break free of", "with"),
    ("grapple", "release"): ("let go", "let go of", "with"),
    ("light", "out"): ("put out the fire", "put out", "with"),
    ("craft", "make"): ("make something", "make something of", "and"),
    ("rest", "long"): ("take a long rest", "take a long rest by", "with"),
    ("wait", "morning"): ("wait until morning", "wait until morning by", "with"),
    ("wait", "night"): ("wait until night", "wait until night by", "with"),
}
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
    """Alone, and before a target, for a verb that the tables lack."""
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
