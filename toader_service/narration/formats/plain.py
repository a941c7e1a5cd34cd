"""A post as plain text: to print, and for a game master to edit."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from toader_service.narration.post import Block, Post

FOLD = "- - - - - keep reading - - - - -"


def to_text(post: Post) -> str:
    parts = [f"[{post.picture.alt}]"] if post.picture else []
    parts.append(blocks_to_text(post.above))
    if post.poll:
        parts.append(f"[Poll: {post.poll.question} {' / '.join(post.poll.answers)}]")
    if post.below:
        parts += [FOLD, blocks_to_text(post.below)]
    if post.tags:
        parts.append(" ".join(f"#{tag}" for tag in post.tags))
    return "\n\n".join(parts)


def blocks_to_text(blocks: Iterable[Block]) -> str:
    return "".join(lead_in + block.text for lead_in, block in laid_out(blocks))


def laid_out(blocks: Iterable[Block]) -> Iterator[tuple[str, Block]]:
    """Each block after the line breaks and the bullet or number that lead into it."""
    previous, number = "", 0
    for block in blocks:
        number = number + 1 if block.shape == "numbered" else 0
        marks = {"bullet": "• ", "numbered": f"{number}. ", "indented": "  ", "quote": "  "}
        gap = "\n" if block.shape in ("bullet", "numbered") else "\n\n"
        yield (previous and gap) + marks.get(block.shape, ""), block
        previous = block.shape


def story_of(post: Post) -> str:
    """The narrator's own paragraphs, without the quotes, dialogue, dice or anything else."""
    return "\n\n".join(block.text for block in post.above if _is_story(block))


def with_story(post: Post, text: str) -> Post:
    """The post with these paragraphs where those of `story_of` were."""
    paragraphs = [" ".join(part.split()) for part in re.split(r"\n\s*\n", text) if part.strip()]
    places = [at for at, block in enumerate(post.above) if _is_story(block)]
    above: list[Block] = []
    for at, block in enumerate(post.above):
        if at not in places and (places or at < len(post.above) - 1):
            above.append(block)
            continue
        count = 1 if places and at != places[-1] else len(paragraphs)
        above += map(Block.of, paragraphs[:count])
        del paragraphs[:count]
        if not places:
            above.append(block)
    return replace(post, above=tuple(above))


def _is_story(block: Block) -> bool:
    return block == Block.of(block.text)
