"""How much the narrator repeats itself, and how long its posts are, over a game of 100 posts.

    python benchmarks/prose.py [--campaign NAME] [--seed N] [--posts N] [--show]

The player types the post's own example replies, and now and then something silly. Repeats are
found in the finished text, without the narrator's own notes.
"""

import argparse
import re
import statistics
import time
from collections.abc import Iterator

from toader_service.campaigns.games import new_world
from toader_service.campaigns.loader import DEFAULT, load_campaign
from toader_service.crowd.reader import Reader
from toader_service.engine import turn
from toader_service.engine.dice import Stream
from toader_service.engine.plan import Plan
from toader_service.engine.world import World
from toader_service.narration.blocks.suggestions import suggestions
from toader_service.narration.compose import compose
from toader_service.narration.formats.plain import blocks_to_text, story_of
from toader_service.narration.occasion import Draw, Occasion, Quote
from toader_service.narration.phrasebook import MEMORY, shipped
from toader_service.narration.post import Post

SILLY = ("dance", "sing a song", "take everything", "look around", "wait", "do a backflip", "pray")
PLAIN = ("sight",)  # pools in which every line is plain
_TOKENS = re.compile(r"\{[^{}]*\}|\[[^\[\]]*\]")


def posts(world: World, count: int) -> Iterator[tuple[Post, float]]:
    """Each post, with the seconds that composing it took."""
    player = Stream(world.state.seed, "player")
    plan, quote = Plan(), None
    for number in range(1, count + 1):
        events = turn.play(world, plan)
        occasion = Occasion(number, command=quote, draw=Draw(14, 5), picture=False)
        started = time.perf_counter()
        post = compose(world, events, occasion)
        yield post, time.perf_counter() - started
        reply = player.pick(SILLY if player.chance(0.15) else suggestions(world) or SILLY)
        reading = Reader(world, use_model=False).read(reply)
        plan = Plan(reading.steps, reading.standing, vote=0 if world.state.choices else None)
        quote = Quote("someone", reply, reply)


def flavour_pattern(world: World) -> re.Pattern[str]:
    """Matches every quip, every line of a pool but its plain one, and the places' own asides."""
    lines = [line for pool in shipped("quips").values() for line in pool]
    lines += [
        line for key, pool in shipped("facts").items() if key not in PLAIN for line in pool[1:]
    ]
    for pool in (*world.rules.prose.values(), *world.campaign.prose.values()):
        lines += sorted(pool, key=len)[1:]
    for place in world.campaign.places.values():
        lines += [*place.briefs, *place.ambience]
    parts = [_TOKENS.split(sentence) for line in lines for sentence in sentences(line)]
    # A line that is nearly all placeholders would match plain sentences too.
    fixed = [pieces for pieces in parts if len("".join(pieces).split()) >= 4 or len(pieces) == 1]
    return re.compile("|".join(".*".join(map(re.escape, pieces)) for pieces in fixed), re.I)


def sentences(text: str) -> list[str]:
    return [part for part in re.split(r"(?<=[.!?])\s+", text) if part]


def repeats(stories: list[str]) -> list[str]:
    last_seen: dict[str, int] = {}
    found = []
    for number, story in enumerate(stories):
        for sentence in sentences(story):
            if number - last_seen.get(sentence, -MEMORY - 1) <= MEMORY:
                found.append(sentence)
            last_seen[sentence] = number
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--campaign", default=DEFAULT)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--posts", type=int, default=100)
    parser.add_argument("--show", action="store_true", help="print the posts and the repeats")
    options = parser.parse_args()

    world = new_world(load_campaign(options.campaign), options.seed)
    played = list(posts(world, options.posts))
    stories = [story_of(post) for post, _ in played]
    repeated = repeats(stories)
    flavour = list(filter(flavour_pattern(world).fullmatch, repeated))
    words = sorted(len(blocks_to_text(post.above).split()) for post, _ in played)
    if options.show:
        for number, (post, _) in enumerate(played, 1):
            print(f"===== {number} =====\n{blocks_to_text(post.above)}\n")
        print("Repeated:", *sorted(set(repeated)), "", "Flavour:", *flavour, "", sep="\n")
    total = sum(len(sentences(story)) for story in stories)
    plain = len(repeated) - len(flavour)
    took = statistics.median(seconds for _, seconds in played) * 1000
    print(f"{len(played)} posts of {world.campaign.title}, {total} sentences")
    print(f"repeated within {MEMORY} posts: {len(flavour)} flavour, {plain} other")
    print(f"words above the fold: median {statistics.median(words):.0f}, most {words[-1]}")
    print(f"posts of 250 words or more: {sum(count >= 250 for count in words)}")
    print(f"composing, without the picture: median {took:.1f} ms")


if __name__ == "__main__":
    main()
