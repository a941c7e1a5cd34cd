"""Replies to time. Each list is the same on every run."""

from itertools import cycle, islice, product
from random import Random

_OPENINGS = ("", "please ", "ok ", "quick, ", "let's ", "toad, ", "we should ", "now ")
_COMMANDS = (
    *("look around", "go north", "go south", "go east", "go west", "explore", "search", "rest"),
    *("wait", "hide", "open the door", "take everything", "go north then look around", "pray"),
    *("dance", "sing", "run away", "search and then go east"),
)
_ENDINGS = ("", "!", "!!", " please", " lol", ".")
_OTHERS = ("lol", "i love this blog", "you are now shy", "always pick up gold", "omg")
# Words that no rule knows, so that the model is asked.
_ODD = (
    *("skedaddle northwards", "bamboozle the nearest local", "scrutinise the shiny doodad"),
    *("honestly what a strange little town", "moonwalk", "the vibes here are immaculate"),
)


def mixed(count: int) -> list[str]:
    """Commands, orders, chatter and odd words. They repeat after 875."""
    texts = ["".join(parts) for parts in product(_OPENINGS, _COMMANDS, _ENDINGS)]
    Random(1).shuffle(texts)
    return list(islice(cycle([*_OTHERS, *_ODD, *texts]), count))


def distinct(count: int) -> list[str]:
    """No two are alike, so that no reading can be used twice."""
    return [f"{text} #{n}" for n, text in enumerate(mixed(count))]


LONG = {
    "commands": lambda dice: f"{dice.choice(_COMMANDS)}, ",
    "orders": lambda dice: f"always {dice.choice(_COMMANDS)} when Jane Placeholder says so. ",
    "odd phrases": lambda dice: f"{dice.choice(_ODD)} and ",
    "unknown verbs": lambda dice: f"{_gibberish(dice)} the archivist. ",
    "unknown nouns": lambda dice: f"attack the {_gibberish(dice)} {_gibberish(dice)} and ",
}


def long(sort: str, count: int, seed: int) -> list[str]:
    """Each as long as a reply may be, and no two alike."""
    dice = Random(seed)
    return ["".join(LONG[sort](dice) for _ in range(300))[:2000] for _ in range(count)]


def _gibberish(dice: Random) -> str:
    return "".join(dice.choice("bdfgklmprstz") + dice.choice("aeiou") for _ in range(3))
