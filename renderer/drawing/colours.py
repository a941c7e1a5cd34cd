"""Colour arithmetic, and the colours of the frame."""

from PIL import ImageColor

RGB = tuple[int, int, int]

VOID: RGB = (11, 10, 19)
PANEL: RGB = (22, 19, 35)
RULE: RGB = (70, 63, 98)
MUTED: RGB = (176, 169, 204)
PAPER: RGB = (245, 240, 228)
GOLD: RGB = (255, 214, 110)
HARM: RGB = (255, 96, 86)
HELP: RGB = (128, 232, 128)


def rgb(colour: str, fallback: RGB = PAPER) -> RGB:
    try:
        red, green, blue = (min(part, 255) for part in ImageColor.getrgb(colour)[:3])
    except ValueError:
        return fallback
    return red, green, blue


def mix(first: RGB, second: RGB, amount: float) -> RGB:
    red, green, blue = (round(a + (b - a) * amount) for a, b in zip(first, second, strict=True))
    return red, green, blue


def lighter(colour: RGB) -> RGB:
    return mix(colour, (255, 250, 225), 0.4)


def darker(colour: RGB, amount: float = 0.38) -> RGB:
    """Shadows lean to violet, which looks less muddy than black."""
    return mix(colour, (30, 18, 58), amount)


def luma(colour: RGB) -> int:
    return round(0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2])


def grey(colour: RGB) -> RGB:
    return luma(colour), luma(colour), luma(colour)


def legible(colour: RGB, least: int = 110) -> RGB:
    """Brighten a colour that would be lost on the dark background, keeping its hue if possible."""
    if luma(colour) >= least:
        return colour
    gain = min(least / max(luma(colour), 1), 255 / max(*colour, 1))
    colour = mix((0, 0, 0), colour, gain)
    return mix(colour, (255, 255, 255), max(0, least - luma(colour)) / (255 - luma(colour)))
