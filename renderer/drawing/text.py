"""Lettering in the Spleen font, as stamps."""

import textwrap
import unicodedata
from functools import lru_cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from renderer.drawing.canvas import Pixels, Stamp
from renderer.drawing.colours import PAPER, RGB

LETTER_WIDTH = 8
LINE_HEIGHT = 16

_PLAIN = str.maketrans({"‘": "'", "’": "'", "“": '"', "”": '"', "–": "-", "—": "-", "−": "-"})


@lru_cache(1)
def _font() -> ImageFont.FreeTypeFont:
    # A wheel carries the font inside the package, and a checkout beside it.
    package = Path(__file__).parents[1]
    folder = package / "fonts" if (package / "fonts").is_dir() else package.parent / "fonts"
    return ImageFont.truetype(
        folder / "spleen-8x16.otf", LINE_HEIGHT, layout_engine=ImageFont.Layout.BASIC
    )


def _draw(character: str) -> Pixels:
    image = Image.new("1", (LETTER_WIDTH, LINE_HEIGHT))
    ImageDraw.Draw(image).text((0, 12), character, fill=1, font=_font(), anchor="ls")
    return np.asarray(image).astype(np.uint8)


@lru_cache(1024)
def _glyph(character: str) -> Pixels:
    """What the font lacks is drawn without its accent, or failing that as a question mark."""
    if character.isascii():
        return _draw(character if character.isprintable() else "?")
    missing = _draw("\uffff")
    for candidate in (character, unicodedata.normalize("NFKD", character)[0]):
        pixels = _draw(candidate)
        if pixels.any() and not np.array_equal(pixels, missing):
            return pixels
    return _draw("?")


def tidy(text: str) -> str:
    """One line, with one character for each letter drawn."""
    return " ".join(
        unicodedata.normalize("NFC", text).translate(_PLAIN).replace("…", "...").split()
    )


def fit(text: str, columns: int) -> str:
    text = tidy(text)
    return text if len(text) <= columns else text[: max(columns - 2, 0)].rstrip() + ".."


def wrap(text: str, columns: int, most: int) -> list[str]:
    return textwrap.wrap(tidy(text), columns, max_lines=most, placeholder="..")


def lettering(text: str, colour: RGB, mirrored: bool = False) -> Stamp:
    tones = np.hstack([_glyph(character) for character in text or " "])
    return Stamp(tones[:, ::-1] if mirrored else tones, (colour,))


@lru_cache(256)
def inked(text: str, colour: RGB) -> Stamp:
    """Lettering cropped to its ink and outlined, for use on the map."""
    tones = lettering(text if text.strip() else "?", colour).tones
    rows, columns = np.nonzero(tones)
    cropped = tones[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    return Stamp(cropped, (colour,)).outlined()


@lru_cache(256)
def plated(text: str, plate: RGB) -> Stamp:
    """White lettering on a plate with rounded corners."""
    ink = inked(text, PAPER).tones == 1
    tones = np.where(np.pad(ink, ((0, 0), (1, 1))), 1, 2).astype(np.uint8)
    tones[[0, 0, -1, -1], [0, -1, 0, -1]] = 0
    return Stamp(tones, (PAPER, plate)).outlined()
