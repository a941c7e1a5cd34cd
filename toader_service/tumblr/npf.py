"""A `Post` in Tumblr's Neue Post Format. Whatever goes in, one post within the limits comes out."""

import json
import re
import uuid
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from toader_service.narration.post import Block, Picture, Poll, Post, Span
from toader_service.tumblr import blocks, loose

Json = dict[str, Any]

PICTURE_PART = "frame"
MOST_BLOCKS = 1000
# Tumblr stores 1 MB. The rest is room for the picture's block, the poll, the layout and the tags.
MOST_TEXT_BYTES = 800_000
MOST_LINKS = 100
MOST_TAGS = 30
LONGEST_TAG = 140
LONGEST_SLUG = 100
LARGEST_PICTURE = 10_000_000
POLL_ANSWERS = range(2, 13)
LONGEST_POLL_ANSWER = 80
LONGEST_POLL_QUESTION = 500
SHORTEST_POLL, LONGEST_POLL = 86_400, 7 * 86_400

TRIMMED = "(Part of this post was left out, to fit Tumblr's limits.)"
UNLINKED = "(Some links are shown as plain text, to fit Tumblr's limits.)"
NO_PICTURE = "(The picture could not be posted.)"
EMPTY = "(This post is empty.)"

_SUBTYPES = {
    "heading": "heading1",
    "subheading": "heading2",
    "quote": "quote",
    "indented": "indented",
    "mono": "chat",
    "bullet": "unordered-list-item",
    "numbered": "ordered-list-item",
}
_COLOUR = re.compile(r"#?((?:[0-9a-fA-F]{3}){1,2})")
_LINK = re.compile(r"https?://[\w-][^\s\[\]]{0,2000}", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Upload:
    """The request's JSON, and the picture to send beside it as the part `PICTURE_PART`."""

    body: Json
    picture: Picture | None


def build(post: Post) -> Upload:
    picture, poll, prose = post.picture, post.poll, list(post.above)
    if picture and not _picture_fits(picture):
        prose[:0] = [Block.of(Span(NO_PICTURE, ("italic",))), Block.of(picture.alt)]
        picture = None
    if poll and not _poll_fits(poll):
        prose += [Block.of(poll.question), *(Block.of(a, shape="numbered") for a in poll.answers)]
        poll = None

    body = _body(post, prose, [_image(picture)] if picture else [], [_poll(poll)] if poll else [])
    return Upload(body, picture)


def build_around(post: Post, held: Sequence[object]) -> Json:
    """The body of an edit. A picture that it keeps, and its poll, are those that Tumblr holds."""
    images, polls = (
        [block for block in held if isinstance(block, dict) and block.get("type") == kind][:1]
        for kind in ("image", "poll")
    )
    images = [image | _alt_text(post.picture) for image in images] if post.picture else []
    return _body(post, list(post.above), images, polls)


def _body(post: Post, prose: list[Block], images: list[Json], polls: list[Json]) -> Json:
    above, below = _fit(blocks.prepare(prose), blocks.prepare(post.below))
    if _unlink_excess(above + below):
        (below or above).append(_notice(UNLINKED))
    above = [*images, *above, *polls]

    body: Json = {"content": above + below or [_notice(EMPTY)], "state": "published"}
    if below:
        rows = [{"blocks": [index]} for index in range(len(body["content"]))]
        body["layout"] = [{"type": "rows", "display": rows, "truncate_after": len(above) - 1}]
    if tags := _tags(post.tags):
        body["tags"] = ",".join(tags)
    if slug := clean_slug(post.slug or ""):
        body["slug"] = slug
    return body


def clean_tag(tag: str) -> str:
    """Tags travel as one string, in which a comma would start another."""
    return loose.line(tag.replace(",", " ")).lstrip("# ")[:LONGEST_TAG].rstrip()


def clean_slug(slug: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", slug.lower())[:LONGEST_SLUG].strip("-")


def _tags(tags: tuple[str, ...]) -> list[str]:
    distinct: dict[str, str] = {}
    for tag in filter(None, map(clean_tag, tags)):
        distinct.setdefault(tag.casefold(), tag)
    return list(distinct.values())[:MOST_TAGS]


def _fit(above: list[Block], below: list[Block]) -> tuple[list[Json], list[Json]]:
    """Merge if there are too many blocks, then trim. The story comes first, but not at any cost."""
    room = MOST_BLOCKS - 3  # The picture, the poll and the notice about links.
    if len(above) + len(below) > room:
        below = blocks.merge(below)
    if len(above) + len(below) > room:
        above = blocks.merge(above)
    top, bottom = [_text(block) for block in above], [_text(block) for block in below]
    top = _trim(
        top,
        room - min(len(bottom), room // 4),
        MOST_TEXT_BYTES - min(_size(*bottom), MOST_TEXT_BYTES // 4),
    )
    return top, _trim(bottom, room - len(top), MOST_TEXT_BYTES - _size(*top))


def _trim(content: list[Json], most_blocks: int, most_bytes: int) -> list[Json]:
    """Cut from near the end. The last block stays if it can: it is the prompt or small print."""
    if len(content) <= most_blocks and _size(*content) <= most_bytes:
        return content
    ending = [_notice(TRIMMED)]
    if _size(content[-1]) <= most_bytes // 2:
        ending.append(content[-1])
    most_bytes -= _size(*ending)
    kept = []
    for block in content[:-1][: most_blocks - len(ending)]:
        most_bytes -= _size(block)
        if most_bytes < 0:
            break
        kept.append(block)
    return kept + ending


def _size(*content: Json) -> int:
    """Bytes as escaped JSON, the largest form in which Tumblr could be counting."""
    return sum(len(json.dumps(block)) for block in content)


def _unlink_excess(content: list[Json]) -> bool:
    links = [
        (block, mark)
        for block in content
        for mark in block.get("formatting", ())
        if mark["type"] == "link"
    ]
    for block, mark in links[MOST_LINKS:]:
        block["formatting"].remove(mark)
    return len(links) > MOST_LINKS


def _notice(text: str) -> Json:
    return _text(Block.of(Span(text, ("italic",))))


def _text(block: Block) -> Json:
    encoded: Json = {"type": "text", "text": block.text}
    if block.shape in _SUBTYPES:
        encoded["subtype"] = _SUBTYPES[block.shape]
    if formatting := _formatting(block):
        encoded["formatting"] = formatting
    return encoded


def _formatting(block: Block) -> list[Json]:
    """Ranges in code points. Neighbours with the same mark share one."""
    ranges: list[Json] = []
    latest: dict[tuple[str, ...], Json] = {}
    start = 0
    for span in block.spans:
        end = start + len(span.text)
        for mark in _marks(span):
            key = tuple(mark.values())
            if key not in latest or latest[key]["end"] != start:
                latest[key] = {**mark, "start": start}
                ranges.append(latest[key])
            latest[key]["end"] = end
        start = end
    return ranges


def _marks(span: Span) -> Iterator[Json]:
    for style in dict.fromkeys(span.styles):
        yield {"type": style}
    if colour := _COLOUR.fullmatch(span.colour or ""):
        digits = colour[1] if len(colour[1]) == 6 else "".join(digit * 2 for digit in colour[1])
        yield {"type": "color", "hex": f"#{digits.lower()}"}
    if span.link and span.link.isprintable() and _LINK.fullmatch(span.link):
        yield {"type": "link", "url": span.link}


def _shorten(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def _picture_fits(picture: Picture) -> bool:
    return 0 < len(picture.data) <= LARGEST_PICTURE and picture.width > 0 and picture.height > 0


def _image(picture: Picture) -> Json:
    media = {
        "type": picture.mime,
        "identifier": PICTURE_PART,
        "width": picture.width,
        "height": picture.height,
    }
    return {"type": "image", "media": [media], **_alt_text(picture)}


def _alt_text(picture: Picture) -> Json:
    alt = blocks.clean(picture.alt).strip()
    return {"alt_text": _shorten(alt, blocks.LONGEST_TEXT)} if alt else {}


def _poll_fits(poll: Poll) -> bool:
    return len(poll.answers) in POLL_ANSWERS and all(
        map(loose.line, (poll.question, *poll.answers))
    )


def _poll(poll: Poll) -> Json:
    question = _shorten(loose.line(poll.question), LONGEST_POLL_QUESTION)
    answers = [_shorten(loose.line(answer), LONGEST_POLL_ANSWER) for answer in poll.answers]
    return {
        "type": "poll",
        # Required, though Tumblr replaces it. Deriving it keeps a resent post identical.
        "client_id": str(uuid.uuid5(uuid.NAMESPACE_OID, question)),
        "question": question,
        "answers": [{"answer_text": answer} for answer in answers],
        "settings": {
            "close_status": "closed-after",
            "expire_after": min(max(poll.seconds, SHORTEST_POLL), LONGEST_POLL),
        },
    }
