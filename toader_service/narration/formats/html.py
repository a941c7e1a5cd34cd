"""A post as a fragment of HTML, for previews and the chronicle. All text is escaped."""

import re
from collections.abc import Iterable
from html import escape
from itertools import groupby

from toader_service.narration.post import Block, Post, Span

_TAGS = {"heading": "h2", "subheading": "h3", "quote": "blockquote", "indented": "blockquote"}
_LISTS = {"bullet": "ul", "numbered": "ol"}
_STYLES = {"bold": "b", "italic": "i", "small": "small", "strikethrough": "s"}


def to_html(post: Post, image_src: str | None) -> str:
    """One `<article class="post">`, with the fold as a `<details>`."""
    parts = []
    if post.picture and image_src:
        parts.append(
            f'<img src="{escape(image_src)}" alt="{escape(post.picture.alt)}" '
            f'width="{post.picture.width}" height="{post.picture.height}" '
            'style="max-width:100%;height:auto">'
        )
    parts.append(_blocks(post.above))
    if post.poll:
        answers = (Block.of(answer, shape="bullet") for answer in post.poll.answers)
        parts.append(f'<div class="poll">{_blocks([Block.of(post.poll.question), *answers])}</div>')
    if post.below:
        parts.append(f"<details><summary>Keep reading</summary>{_blocks(post.below)}</details>")
    if post.tags:
        parts.append(f'<p class="tags">{" ".join(f"#{escape(tag)}" for tag in post.tags)}</p>')
    return '<article class="post">\n' + "\n".join(parts) + "\n</article>"


def _blocks(blocks: Iterable[Block]) -> str:
    parts = []
    for shape, run in groupby(blocks, key=lambda block: block.shape):
        texts = ["".join(map(_span, block.spans)) for block in run]
        if shape in _LISTS:
            items = "".join(f"<li>{text}</li>" for text in texts)
            parts.append(f"<{_LISTS[shape]}>{items}</{_LISTS[shape]}>")
        elif shape == "mono":
            parts.append(f'<p class="mono" style="font-family:monospace">{"<br>".join(texts)}</p>')
        else:
            tag = _TAGS.get(shape, "p")
            parts += [f"<{tag}>{text}</{tag}>" for text in texts]
    return "\n".join(parts)


def _span(span: Span) -> str:
    text = escape(span.text).replace("\n", "<br>")
    for style in span.styles:
        text = f"<{_STYLES[style]}>{text}</{_STYLES[style]}>"
    if span.colour and re.fullmatch(r"#[0-9a-fA-F]{6}", span.colour):
        text = f'<span style="color:{span.colour}">{text}</span>'
    if span.link and span.link.lower().startswith(("https://", "http://")):
        text = f'<a href="{escape(span.link)}">{text}</a>'
    return text
