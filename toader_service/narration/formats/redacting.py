"""Takes phrases out of a finished post. It needs no world, so it serves for a post of any age."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from toader_service.english.grammar import capital
from toader_service.narration.post import Block, Post

_QUOTATION_MARK = re.compile("[“”‘’']")


@dataclass(frozen=True)
class StandIn:
    """With `whole`, the phrase is left where it only begins a longer one."""

    phrase: str
    text: str
    whole: bool = False

    @cached_property
    def clue(self) -> str:
        """A run of letters without which a text cannot hold the phrase, in any case."""
        return max(re.findall("[a-z]+", self.phrase.lower()), key=len, default="")

    def apply(self, text: str) -> str:
        def swap(found: re.Match[str]) -> str:
            return capital(self.text) if found[0][:1].isupper() else self.text

        return self._pattern.sub(swap, text) if self.clue in text.lower() else text

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        # A quotation inside another has other marks, and a sentence begins with a capital.
        ways = "|".join(re.escape(way) for way in {self.phrase, capital(self.phrase)})
        ending = r"(?!\w| \w)" if self.whole else r"(?!\w)" if self.text else " ?"
        return re.compile(
            rf"(?<!\w)(?:{_QUOTATION_MARK.sub(_QUOTATION_MARK.pattern, ways)}){ending}"
        )


def redact(post: Post, stand_ins: Iterable[StandIn]) -> Post:
    everything = " ".join(block.text for block in (*post.above, *post.below)).lower()
    likely = {each for each in stand_ins if each.phrase and each.clue in everything}
    longest_first = sorted(likely, key=lambda each: (-len(each.phrase), each.phrase, each.text))
    if not longest_first:
        return post
    above, below = (_blocks(blocks, longest_first) for blocks in (post.above, post.below))
    return replace(post, above=above, below=below)


def _blocks(blocks: tuple[Block, ...], stand_ins: list[StandIn]) -> tuple[Block, ...]:
    changed = (
        replace(block, spans=tuple(replace(s, text=_text(s.text, stand_ins)) for s in block.spans))
        for block in blocks
    )
    return tuple(block for block in changed if block.text.strip())


def _text(text: str, stand_ins: list[StandIn]) -> str:
    changed = text
    for stand_in in stand_ins:
        changed = stand_in.apply(changed)
    return changed if text.endswith(" ") else changed.rstrip(" ")
