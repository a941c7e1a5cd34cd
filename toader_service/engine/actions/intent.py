"""What a player's own verb says of its intent, where the manner alone does not."""

import re

from toader_service.engine.plan import Step

_TAUNTS = frozenset(
    (
        "annoy", "belittle", "berate", "boo", "diss", "goad", "heckle", "humiliate", "insult",
        "jeer", "mock", "nag", "offend", "pester", "provoke", "ridicule", "roast", "scold",
        "shame", "sneer", "taunt", "troll",
    )
)  # fmt: skip
_ROMANCE = re.compile(
    r"\b(?:kiss|smooch|snog|flirt|seduc|romanc|romantic|marr[yi]|propos|caress|sensual|passion"
    r"|twerk|lick|moan|nibbl|spank|straddl|undress|rizz|smoulder|smolder)\w*"
    r"|\b(?:(?:court|woo|wed|groom|grind|strip)(?:s|ed|ing)?|dat(?:e|es|ing)|wedding|lips?|tongue"
    r"|thighs?|(?:girl|boy)friend|wife|husband|bride|lover|sweetheart|valentine|honeymoon|hickey"
    r"|mwah|muah|hottie|in love|crush on|ma[kd]\w+ out|hit\w* on|chat\w* up|moves on|your shot"
    r"|elop\w+|spouse|fianc\w+|bae|soulmate|go\w* steady|ma[kd]\w+ eyes|one knee|like a couple"
    r"|(?:in|into|to) bed|sleep\w* with|(?:his|her|your|my) lap)\b"
)
# All that can be improvised with a child.
_CHILDS_PLAY = frozenset(
    (
        "acknowledge", "advise", "aid", "amuse", "applaud", "assist", "babysit", "beam", "beckon",
        "bet", "bless", "bluff", "boast", "boop", "bow", "brag", "challenge", "cheer", "coach",
        "confess", "confuse", "congratulate", "copy", "crack", "crown", "curtsy", "dance", "dap",
        "dare", "dazzle", "distract", "dub", "educate", "encourage", "entertain", "fool",
        "grin", "help", "high", "highfive", "honk", "honor", "honour", "hum", "ignore", "imitate",
        "impress", "inspire", "introduce", "join", "joke", "juggle", "knight", "laugh", "lecture",
        "lie", "listen", "meet", "mentor", "mimic", "motivate", "name", "nickname", "nod",
        "perform", "play", "point", "prank", "pretend", "promise", "quack", "race", "rap",
        "ribbit", "salute", "show", "shrug", "sing", "smile", "support", "swear", "teach", "tell",
        "train", "trick", "trust", "vow", "wave", "welcome", "whistle", "yodel",
    )
)  # fmt: skip


def is_taunt(step: Step) -> bool:
    return step.manner in ("charm", "flourish") and not _TAUNTS.isdisjoint(_words(step))


def is_romantic(words: str) -> bool:
    return _ROMANCE.search(words) is not None


def suits_a_child(step: Step) -> bool:
    """An improvised deed must be known to be innocent, and any other must not be courtship."""
    verb = next(iter(_words(step)), "")
    known = step.verb != "improvise" or verb in _CHILDS_PLAY or verb in _TAUNTS
    return known and step.word not in ("lie on", "lie with") and not is_romantic(step.word or "")


def _words(step: Step) -> list[str]:
    return (step.word or "").split()
