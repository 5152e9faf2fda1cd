"""The small pictures from which a board's is put together, and what their pixels mean.

A pixel is a palette index, 32 × colour + shade. A colour's shades run from the paper through its
outline and fill to its text, so that edges can be smooth.
"""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw, ImageFont

from webapp.drawing import old_palette as palette
from webapp.drawing.scene import FAINTEST, Look

Pixels = NDArray[np.uint8]
Colours = NDArray[np.float64]

SHADES = 32
STRETCH = 8
"""The shades from the paper to the outline, from there to the fill, and from there to the text."""
OUTLINE, FILL, TEXT = STRETCH, 2 * STRETCH, 3 * STRETCH
_TINTS = (0.7, 0.45, 0.27, 0.0)
"""The overview's shares of the fill. Their shades follow the text's."""
_SMALLEST_ROUNDED = 16
_SMALLEST_RULED = 4


@lru_cache(maxsize=128)
def sprite(look: Look, tint: int, cell: int) -> Pixels:
    """One square. Its bottom and right edges have the grid's lines, wherever the paper shows."""
    if look.colour == palette.BLANK:
        shades = np.zeros((cell, cell), np.uint8)
    elif look.colour == palette.SPECIAL:
        shades = special(cell)
    else:
        top, left = (cell * half for half in divmod(look.quadrant, 2))
        shades = tile(look.missing, tint, cell)[top : top + cell, left : left + cell]
    pixels = shades + np.uint8(look.colour * SHADES)
    if cell >= _SMALLEST_RULED:
        inside = cell - max(1, cell // 64)
        pixels[inside:][shades[inside:] == 0] = OUTLINE
        pixels[:, inside:][shades[:, inside:] == 0] = OUTLINE
    return pixels


class _Canvas:
    """Shapes in units of one square, drawn large and then reduced for smooth edges."""

    def __init__(self, squares: int, cell: int, shade: int = 0) -> None:
        self.zoom = 4 if cell <= 256 else 1
        self.scale = cell * self.zoom
        self.image = Image.new("L", (squares * self.scale,) * 2, shade)
        self.draw = ImageDraw.Draw(self.image)

    def box(self, x: int, y: int, width: int, height: int, inset: float, shade: int) -> None:
        edge = round(inset * self.scale)
        start = [at * self.scale + edge for at in (x, y)]
        end = [at * self.scale - edge - 1 for at in (x + width, y + height)]
        radius = max(0, palette.RADIUS + palette.GAP - inset) * self.scale
        self.draw.rounded_rectangle(start + end, radius, fill=shade)

    def pixels(self) -> Pixels:
        return np.asarray(self.image.reduce(self.zoom))


@lru_cache(maxsize=4 * (FAINTEST + 1))
def tile(missing: int, tint: int, cell: int) -> Pixels:
    """The shades of a tile's whole 2 × 2 block."""
    down, right = divmod(3 - missing, 2)
    if cell >= _SMALLEST_ROUNDED and not tint:
        canvas = _Canvas(2, cell)
        gap = round(palette.GAP * cell) / cell
        for inset, shade in ((gap, OUTLINE), (gap + max(palette.LINE, 1 / cell), FILL)):
            canvas.box(0, down, 2, 1, inset, shade)
            canvas.box(right, 0, 1, 2, inset, shade)
        return canvas.pixels()
    inside = np.zeros((2 * cell + 1,) * 2, np.bool_)
    inside[down * cell : (down + 1) * cell, :-1] = True
    inside[:-1, right * cell : (right + 1) * cell] = True
    shades = np.full((2 * cell,) * 2, TEXT + tint if tint else FILL, np.uint8)
    if cell >= 3:
        edge = ~(inside[1:, 1:] & inside[1:, :-1] & inside[:-1, 1:])
        shades[edge] = OUTLINE // 2 if tint == FAINTEST else OUTLINE
    if tint:
        # The one tile that is certainly laid, at the large L's centre, too small to be seen.
        speck = slice(cell - cell // 3, cell + cell // 3)
        shades[speck, speck] = FILL
    return shades


@lru_cache(maxsize=8)
def special(cell: int) -> Pixels:
    if cell < _SMALLEST_ROUNDED:
        return np.full((cell, cell), FILL, np.uint8)
    canvas = _Canvas(1, cell)
    canvas.box(0, 0, 1, 1, palette.GAP, OUTLINE)
    canvas.box(0, 0, 1, 1, palette.GAP + palette.LINE, FILL)
    canvas.draw.polygon([(x * canvas.scale, y * canvas.scale) for x, y in palette.STAR], TEXT)
    return canvas.pixels()


@lru_cache(maxsize=64)
def glyph(letter: str, size: int) -> Pixels:
    """How much ink each pixel has, up to STRETCH. Digits are all as wide as each other."""
    if letter == "×":  # Pillow's own font lacks it.
        canvas = _Canvas(1, size)
        near, far = 0.28 * canvas.scale, 0.72 * canvas.scale
        for line in ((near, near, far, far), (near, far, far, near)):
            canvas.draw.line(line, STRETCH, canvas.scale // 10)
        return canvas.pixels()
    font = ImageFont.load_default(size)
    width = font.getlength("0" if letter.isdigit() else letter)
    image = Image.new("L", (max(1, round(width)), size))
    middle = (image.width / 2, 0.85 * size)
    ImageDraw.Draw(image).text(middle, letter, STRETCH, font, "ms", stroke_width=size / 50)
    return np.asarray(image)


@lru_cache(maxsize=512)
def lettering(text: str, size: int) -> Pixels:
    return np.hstack([glyph(letter, size) for letter in text])


def rgba(colour: str) -> Colours:
    return np.array(ImageColor.getcolor(colour, "RGBA"), np.float64)


@cache
def ramps(veil: int = 0, see_through: bool = False) -> Colours:
    """Each pixel's colour in RGBA, under a veil that spares the numbers and the special square."""
    *ground, opacity = rgba(palette.VEILS[veil])

    def veiled(colour: Colours) -> Colours:
        return np.asarray(colour + (np.array([*ground, 255]) - colour) * opacity / 255)

    found = []
    for index, colour in enumerate(palette.COLOURS):
        paper, (fill, line, text) = veiled(rgba(palette.PAPER)), map(rgba, colour)
        if veil and index != palette.SPECIAL:
            fill, line, text = veiled(fill), veiled(line), rgba(palette.INK)
        if see_through:
            paper = np.array([*line[:3], 0])
            line = np.array([128, 128, 128, 60]) if index == palette.BLANK else line
        stretches = ((paper, line), (line, fill), (fill, text))
        ramp = [np.linspace(start, end, STRETCH, endpoint=False) for start, end in stretches]
        faint = np.array([*fill[:3], 0]) if see_through else paper
        tints = [faint + (fill - faint) * share for share in _TINTS]
        found.append(np.vstack([*ramp, text, *tints, *[text] * (SHADES - TEXT - 1 - FAINTEST)]))
    return np.vstack(found).round()
