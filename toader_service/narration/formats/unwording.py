"""Takes canon's wording out of a finished post, by the post's own record of it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from toader_service.english.grammar import capital
from toader_service.narration.formats.fallbacks import with_words_for_picture
from toader_service.narration.post import Block, Post, Worded

_QUOTATION_MARK = re.compile("[“”‘’']")
_SENTENCE_BEGINS = re.compile(r"(?:^|[.!?]”? |\n|“)$")


def noting(post: Post, candidates: Iterable[Worded]) -> Post:
    """With a record of those that it holds, in any case."""
    drawn = (post.picture.alt, post.picture.lettering) if post.picture else ()
    texts = (block.text for block in (*post.above, *post.below))
    whole = " ".join((*texts, *drawn, *(plain for _, plain in post.echoes))).lower()
    held = (each for each in candidates if each.wording.strip("“”").lower()[:-1] in whole)
    return replace(post, canon=tuple(held))


def unworded(post: Post, is_barred: Callable[[Worded], bool] = lambda each: True) -> Post:
    """For a post with no quotations. A picture that spells out the wording gives way to words."""
    kept = tuple(each for each in post.canon if not is_barred(each))
    swaps = dict(swap for each in post.canon[::-1] if each not in kept for swap in each.swaps)
    post = replace(post, canon=kept)
    if not swaps:
        return post
    swap = _swapper(swaps)

    def changed(blocks: tuple[Block, ...]) -> tuple[Block, ...]:
        spans = (tuple(replace(s, text=swap(s.text)) for s in block.spans) for block in blocks)
        return tuple(replace(block, spans=new) for block, new in zip(blocks, spans, strict=True))

    picture = post.picture and replace(post.picture, alt=swap(post.picture.alt))
    post = replace(post, above=changed(post.above), below=changed(post.below), picture=picture)
    spelt_out = picture and swap(picture.lettering) != picture.lettering
    return with_words_for_picture(post) if spelt_out else post


def _swapper(swaps: dict[str, str]) -> Callable[[str], str]:
    """It goes in one pass, longest first, so that no stand-in is itself replaced."""
    phrases = sorted(swaps, key=len, reverse=True)
    groups = "|".join(f"({_pattern(phrase)})" for phrase in phrases)
    pattern = re.compile(rf"(?<!\w)(?:{groups})(?!\w)")

    def stand_in(found: re.Match[str]) -> str:
        text = swaps[phrases[(found.lastindex or 1) - 1]]
        begins = _SENTENCE_BEGINS.search(found.string[: found.start()])
        return capital(text) if begins and not found[0][0].islower() else text

    return lambda text: pattern.sub(stand_in, text)


def _pattern(phrase: str) -> str:
    ways = "|".join(map(re.escape, dict.fromkeys((phrase, capital(phrase)))))
    return _QUOTATION_MARK.sub(_QUOTATION_MARK.pattern, ways)
