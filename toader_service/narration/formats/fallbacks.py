"""What to send when a post's picture is refused."""

from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO

from toader_service.narration.post import Block, Picture, Post, Span


def versions(post: Post) -> Iterator[Post]:
    """The post itself, then with a still for an animation, and then with words for the picture."""
    yield post
    if post.picture is None:
        return
    if post.picture.mime == "image/gif":
        yield replace(post, picture=_still(post.picture))
    yield with_words_for_picture(post)


def with_words_for_picture(post: Post) -> Post:
    scene = [Block.of(Span(post.picture.alt, ("italic", "small")))] if post.picture else []
    return replace(post, picture=None, above=(*scene, *post.above))


def _still(animation: Picture) -> Picture:
    """An animation opens on the scene as the turn left it."""
    from PIL import Image

    file = BytesIO()
    with Image.open(BytesIO(animation.data)) as frames:
        frames.save(file, "PNG")
    return replace(animation, data=file.getvalue(), mime="image/png")
