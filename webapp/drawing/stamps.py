"""A board's squares as pixels, stamped from one small sprite for each look.

The cost follows the number of pixels and not the number of tiles. A pixel is an index into a
table of colours: 16 × the square's colour, plus a shade. The shades run from the paper to the
fill and on to the colour of the text, so that edges can be smooth.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw

from webapp.drawing import palette
from webapp.drawing.palette import COLOURS, FILLET, INSET, RADIUS
from webapp.drawing.scenes.model import BENDS, DOWN, JOINS, LEFT, RIGHT, UP, Looks, solid_corners

Pixels = NDArray[np.uint8]
Colours = NDArray[np.float64]

SHADES, FULL = 16, 8
"""How many shades a colour has, and which of them is its fill."""
_SMALLEST_ROUNDED, _SMALLEST_SPACED = 14, 3
"""In pixels: the smallest square with round corners, and with a line around its tile."""
_SEE_THROUGH_BLANK = "#8496b838"
"""Looks like an empty square on a light page and on a dark one."""


def rgba(colour: str) -> Colours:
    return np.array(ImageColor.getcolor(colour, "RGBA"), np.float64)


@cache
def colour_table(see_through: bool = False) -> Colours:
    """Each pixel's colour in RGBA. With `see_through`, the page shows in place of the paper."""
    ramps = []
    for index, colour in enumerate(COLOURS):
        fill = rgba(_SEE_THROUGH_BLANK if see_through and index == palette.BLANK else colour.fill)
        paper = np.array([*fill[:3], 0]) if see_through else rgba(palette.PAPER)
        ramps.append(np.linspace(paper, fill, FULL, endpoint=False))
        ramps.append(np.linspace(fill, rgba(colour.text), SHADES - FULL))
    return np.vstack(ramps).round()


class Stamps:
    """The sprites for squares of `cell` pixels. The frames of an animation share them."""

    def __init__(self, cell: int) -> None:
        self.cell = cell
        self._shapes: dict[int, Pixels] = {}

    def stamp(self, looks: Looks, tints: Looks | None = None) -> Pixels:
        cell, (height, width) = self.cell, looks.shape
        codes = looks if tints is None else looks + 256 * tints.astype(np.intp)
        used = np.flatnonzero(np.bincount(codes.ravel()))
        sprites = np.stack([self._sprite(code % 256, code // 256) for code in used.tolist()])
        slots = np.zeros(used[-1] + 1, np.uint8 if len(used) < 256 else np.uint16)
        slots[used] = range(len(used))
        # Viewing each row of a sprite as one item lets `take` copy a whole row of pixels at once.
        lines = sprites.view(f"V{cell}")[:, :, 0].T.copy()
        rows = np.empty((height, cell, width), lines.dtype)
        for top in range(0, height, 64):
            band = slots.take(codes[top : top + 64]).astype(np.intp)
            for y, line in enumerate(lines):
                rows[top : top + 64, y] = line.take(band)
        pixels = rows.view(np.uint8).reshape(height * cell, -1)
        if cell >= 2 * _SMALLEST_ROUNDED and tints is None:
            self._round_inner_corners(pixels, looks)
        if cell >= _SMALLEST_SPACED:
            self._fill_solid_corners(pixels, looks)
        return pixels

    def _sprite(self, look: int, tint: int) -> Pixels:
        joins = look & JOINS
        if joins not in self._shapes:
            self._shapes[joins] = self._shape(joins)
        strength = FULL - tint - 1 if tint else FULL
        return np.minimum(self._shapes[joins], strength) + np.uint8(look - joins)

    def _shape(self, joins: int) -> Pixels:
        """The shades of one square, which reaches out to the neighbours that it is joined to."""
        cell = self.cell
        if cell < _SMALLEST_ROUNDED:
            shades = np.full((cell, cell), FULL, np.uint8)
            if cell >= _SMALLEST_SPACED:
                gap = 0 if cell > 4 else FULL // 2
                shades[-1] = FULL if joins & DOWN else gap
                shades[:, -1] = FULL if joins & RIGHT else gap
                shades[-1, -1] = gap
            return shades
        zoom = 4 if cell <= 256 else 1
        size, near = cell * zoom, round(INSET * cell) * zoom
        image = Image.new("L", (size, size))
        up, right, down, left = (
            -size if joins & side else near for side in (UP, RIGHT, DOWN, LEFT)
        )
        for x0, y0, x1, y1 in ((left, near, right, near), (near, up, near, down)):
            box = x0, y0, size - 1 - x1, size - 1 - y1
            ImageDraw.Draw(image).rounded_rectangle(box, RADIUS * size, FULL)
        return np.asarray(image.reduce(zoom))

    def _fill_solid_corners(self, pixels: Pixels, looks: Looks) -> None:
        reach = self.cell // 3
        for index in np.flatnonzero(solid_corners(looks)).tolist():
            row, col = divmod(index, looks.shape[1])
            y, x = (row + 1) * self.cell, (col + 1) * self.cell
            fill = SHADES * (looks[row, col] >> 4) + FULL
            pixels[y - reach : y + reach, x - reach : x + reach] = fill

    def _round_inner_corners(self, pixels: Pixels, looks: Looks) -> None:
        cell, radius = self.cell, round(FILLET * self.cell)
        distances = np.hypot(*(radius - 0.5 - np.indices((radius, radius))))
        shades = np.round(FULL * np.clip(distances - radius + 0.5, 0, 1)).astype(np.uint8)
        offsets, inner = np.nonzero(shades), cell - round(INSET * cell)
        for missing, joins in enumerate(BENDS):
            # At the edge of a view, a tile's inner corner may be out of sight.
            bends = np.argwhere(looks & JOINS == joins)
            ways = divmod(missing, 2)
            ys, xs = (
                bends[:, [axis]] * cell + (inner + offset if way else cell - 1 - inner - offset)
                for axis, (way, offset) in enumerate(zip(ways, offsets, strict=True))
            )
            drawn = (looks[tuple(bends.T)] - joins)[:, None] + shades[offsets]
            inside = (ys >= 0) & (ys < len(pixels)) & (xs >= 0) & (xs < len(pixels[0]))
            pixels[ys[inside], xs[inside]] = drawn[inside]
