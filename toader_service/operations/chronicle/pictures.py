"""The chronicle's frames, and a time-lapse of them as one GIF."""

import logging
import shutil
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageOps

log = logging.getLogger(__name__)

MOST_IN_A_LAPSE = 120
LAPSE_WIDTH = 540
# Under three pictures a second, so that a cut from day to night is never a fast flash.
MILLISECONDS = 400
LAST_MILLISECONDS = 3000
_BLACK = (0, 0, 0)


def place(frame: Path, folder: Path) -> tuple[Path, Path] | None:
    """The frame's copy, and a still of it. What an earlier export made is not made again."""
    copy = folder / frame.name
    still = copy.with_suffix(".png")
    if not (_is_copy(copy, frame) and still.exists()):
        try:
            with Image.open(frame) as image:
                image.load()
                if still != copy:
                    # An animation opens on the turn's final state.
                    image.save(still)
        except (OSError, SyntaxError) as error:
            if getattr(error, "errno", None):
                raise
            log.warning("%s is not a picture, and is left out.", frame)
            return None
        shutil.copy2(frame, copy)
    return copy, still


def write_lapse(stills: Sequence[Path], path: Path) -> None:
    """Of a long game, evenly spaced turns from the first to the last."""
    count = min(len(stills), MOST_IN_A_LAPSE)
    chosen = [stills[n * (len(stills) - 1) // max(count - 1, 1)] for n in range(count)]
    size = LAPSE_WIDTH, max(map(_height_in_lapse, chosen))
    first, *rest = (_fitted(still, size) for still in chosen)
    durations = [MILLISECONDS] * len(rest) + [LAST_MILLISECONDS]
    first.save(path, save_all=True, append_images=rest, duration=durations if rest else 0, loop=0)


def _height_in_lapse(still: Path) -> int:
    with Image.open(still) as image:
        return max(1, image.height * LAPSE_WIDTH // image.width)


def _fitted(still: Path, size: tuple[int, int]) -> Image.Image:
    with Image.open(still) as image:
        padded = ImageOps.pad(image.convert("RGB"), size, Image.Resampling.BOX, _BLACK)
    return padded.quantize(method=Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)


def _is_copy(copy: Path, frame: Path) -> bool:
    if not copy.exists():
        return False
    ours, theirs = copy.stat(), frame.stat()
    return (ours.st_size, int(ours.st_mtime)) == (theirs.st_size, int(theirs.st_mtime))
