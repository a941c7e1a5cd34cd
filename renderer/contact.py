"""A contact sheet of the sprite library: `python -m renderer.contact docs/sprites.png`."""

import sys
from pathlib import Path

from renderer.drawing.canvas import WIDTH, Canvas, Palette
from renderer.drawing.colours import MUTED, PANEL, mix
from renderer.drawing.stamps import sprite_stamp
from renderer.drawing.text import lettering
from renderer.picture import png
from renderer.scene import Picture
from renderer.sprites import names

_COLUMNS = 8
_ROW = 84


def contact_sheet() -> Picture:
    """Every sprite in its own colour, above its name."""
    rows = -(-len(names()) // _COLUMNS)
    canvas = Canvas.blank(rows * _ROW + 16, mix(PANEL, MUTED, 0.12), Palette())
    for number, name in enumerate(names()):
        row, column = divmod(number, _COLUMNS)
        x = (2 * column + 1) * WIDTH // (2 * _COLUMNS)
        canvas.centre(sprite_stamp(name, "", {}), x, row * _ROW + 40, 4)
        canvas.centre(lettering(name, MUTED), x, row * _ROW + 78, 1)
    return png(canvas.pixels, canvas.palette)


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(contact_sheet().data)
