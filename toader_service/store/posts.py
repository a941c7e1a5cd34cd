"""A turn's finished post: one version for good, and one that quotes players for a short while."""

import logging
import zlib
from dataclasses import replace
from functools import cache
from pathlib import Path

from pydantic import TypeAdapter

from toader_service.narration.post import Post
from toader_service.store import words
from toader_service.store.snapshots import inflate
from toader_service.store.store import Store
from toader_service.store.tables import Turn

log = logging.getLogger(__name__)

FRAMES_A_FOLDER = 1000


def pack(post: Post) -> bytes:
    """Without the picture's bytes."""
    return zlib.compress(_to_json(post))


def unquoted(turn: Turn, frames: Path) -> Post:
    """The post with parsed actions. It has no picture if its frame has gone from the disk."""
    return _with_picture(unpack(turn), turn, frames)


def unpack(turn: Turn) -> Post:
    return from_bytes(turn.post)


def from_bytes(packed: bytes) -> Post:
    return _adapter().validate_json(inflate(packed))


def to_send(store: Store, turn: Turn, frames: Path) -> Post:
    """With the players' words for as long as we may keep them."""
    return _with_picture(quoted(store, turn) or unpack(turn), turn, frames)


def quoted(store: Store, turn: Turn) -> Post | None:
    text = words.find(store, words_key(turn.number))
    return _adapter().validate_json(text) if text else None


def keep_quoted(store: Store, turn: Turn, post: Post, until: float) -> None:
    drop_quoted(store, turn)
    words.keep(store, {words_key(turn.number): _to_json(post).decode()}, until)


def drop_quoted(store: Store, turn: Turn) -> None:
    words.erase(store, {words_key(turn.number)})


def words_key(number: int) -> str:
    return f"post {number}"


def frame_path(frames: Path, number: int, mime: str) -> Path:
    folder = f"{number // FRAMES_A_FOLDER:03}"
    return frames / folder / f"turn-{number:06}.{mime.removeprefix('image/')}"


def save_frame(turn: Turn, frames: Path) -> None:
    """The frame is only a keepsake, so a disk with no room for it does not stop the game."""
    picture = unpack(turn).picture
    if picture is None or turn.picture is None:
        return
    path = frame_path(frames, turn.number, picture.mime)
    draft = path.with_suffix(".part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(turn.picture)
        draft.replace(path)
    except OSError as error:
        log.warning("Could not save the frame %s: %s.", path, error.strerror)


def _with_picture(post: Post, turn: Turn, frames: Path) -> Post:
    if post.picture is None:
        return post
    path = frame_path(frames, turn.number, post.picture.mime)
    data = turn.picture or (path.read_bytes() if path.is_file() else None)
    return replace(post, picture=replace(post.picture, data=data) if data else None)


def _to_json(post: Post) -> bytes:
    bare = replace(post, picture=post.picture and replace(post.picture, data=b""))
    return _adapter().dump_json(bare, exclude_defaults=True)


@cache
def _adapter() -> TypeAdapter[Post]:
    return TypeAdapter(Post)
