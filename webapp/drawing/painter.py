"""Shapes as pixels.

A picture keeps to one table of colours, which makes a PNG quick to write and is all that a GIF
can have. Every flat colour of a tile is in the table, and a smooth edge takes the nearest one.
"""

from collections.abc import Hashable, Iterable, Iterator
from functools import cache
from itertools import product
from math import ceil, floor

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from webapp.drawing.layout import Box
from webapp.drawing.palette import COLOURS
from webapp.drawing.shapes import Pen, Plate, Polygon, Shape, Sheet, Squares, Text, bounds
from webapp.drawing.stamps import FULL, Pixels, Stamps, colour_table, rgba

UNCHANGED = 255
"""The index of a GIF's transparent pixels. No colour has it."""
_SMALLEST_POLYGON = 5
"""In pixels. A smaller star would only blur its square."""
_ZOOM = 4
"""Shapes are drawn this many times as large, and then reduced, for smooth edges."""


def _identity(shape: Shape) -> Hashable:
    """A key that is equal for shapes that look the same."""
    if isinstance(shape, Squares):
        return shape.box, shape.looks.tobytes(), shape.texts
    return shape


@cache
def _blends(colour: str, opacity: float) -> Pixels:
    """A table for painting in this colour: `table[amount of ink, old pixel]` is the new pixel."""
    table = colour_table()[:, :3]
    wanted = table + (rgba(colour)[:3] - table) * np.linspace(0, opacity, FULL + 1)[:, None, None]
    distances = (table**2).sum(axis=1) - 2 * wanted @ table.T
    return np.asarray(distances.argmin(axis=-1), np.uint8)


def _glyph(letter: str, font: ImageFont.FreeTypeFont) -> Pixels:
    """A letter, as the amount of ink on each pixel. All digits have the same width."""
    size = font.size
    width = font.getlength("0" if letter.isdigit() or letter == "×" else letter)
    image = Image.new("L", (max(1, round(width + size / 30)), round(1.3 * size)))
    draw, x, y = ImageDraw.Draw(image), image.width / 2, image.height / 2
    if letter == "×":  # Pillow's own font lacks it.
        for reach in (size / 5, -size / 5):
            draw.line((x - reach, y - size / 5, x + reach, y + size / 5), FULL, ceil(size / 11))
    else:
        draw.text((x, y + 0.36 * size), letter, FULL, font, "ms", stroke_width=size / 45)
    return np.asarray(image)


def _plate_ink(bend: int, radius: int, line: int) -> Pixels:
    """The smallest plate whose corners are `bend` pixels wide. It is filled if `line` is 0."""
    image = Image.new("L", ((2 * bend + 1) * _ZOOM,) * 2)
    box, fill = (0, 0, image.width - 1, image.width - 1), None if line else FULL
    ImageDraw.Draw(image).rounded_rectangle(box, radius * _ZOOM, fill, FULL, line or 1)
    return np.asarray(image.reduce(_ZOOM))


def _strokes(path: NDArray[np.float64], pen: Pen, cell: int) -> Iterator[NDArray[np.float64]]:
    """The points of each line that draws a closed path: one for all of it, or one for each dash."""
    if not pen.dashed:
        yield np.vstack([path, path[:2]])
        return
    closed = np.vstack([path, path[:1]])
    distances = np.append(0, np.hypot(*np.diff(closed, axis=0).T).cumsum())
    dash, gap = (length * cell for length in pen.dashes)
    for start in np.arange(0, distances[-1], dash + gap):
        along = np.linspace(start, start + dash, 5)
        yield np.column_stack([np.interp(along, distances, axis) for axis in closed.T])


def _kept_pixels(count: int, cell: int, length: int) -> NDArray[np.intp]:
    """The pixels to keep of `count` squares in a line, so that `length` are left.

    Each square loses pixels from its middle, where it is flat.
    """
    edges = np.arange(count + 1) * length // count
    sizes, within = np.diff(edges)[:, None], np.arange(cell)
    kept = (within < sizes // 2) | (within >= cell - (sizes + 1) // 2)
    return np.flatnonzero(kept)


class Painter:
    """Paints sheets at `cell` pixels a square, and reuses its sprites from sheet to sheet."""

    def __init__(self, cell: int) -> None:
        self.cell = cell
        self._stamps, self._glyph, self._plate_ink = cache(Stamps), cache(_glyph), cache(_plate_ink)
        self._font = cache(ImageFont.load_default)

    def paint(self, sheet: Sheet) -> Pixels:
        self._extent = extent = sheet.extent
        size = round(extent.height * self.cell), round(extent.width * self.cell)
        self._pixels = np.zeros(size, np.uint8)
        for shape in sheet.shapes:
            match shape:
                case Squares():
                    self._squares(shape)
                case Plate(box, radius, pen) if pen.dashed:
                    self._polygon(Polygon(box.corners, (radius,) * 4, pen))
                case Plate():
                    self._plate(shape)
                case Polygon():
                    self._polygon(shape)
                case Text():
                    self._text(shape)
        return self._pixels

    def changes(self, sheets: Iterable[Sheet]) -> Iterator[Pixels]:
        """The first sheet, and then only the pixels that each one changes."""
        before: dict[Hashable, Box] = {}
        for sheet in sheets:
            boxes = {_identity(shape): bounds(shape) for shape in sheet.shapes}
            if not before:
                shown = self.paint(sheet)
                yield shown.copy()
            else:
                changed = [boxes.get(key) or before[key] for key in before.keys() ^ boxes.keys()]
                yield self._repaint(sheet, Box.around(changed or [sheet.extent]), shown)
            before = boxes

    def _repaint(self, sheet: Sheet, box: Box, shown: Pixels) -> Pixels:
        """Bring a box of `shown` up to date, and give a frame of the pixels that changed."""
        box = box.grown(2 / self.cell)
        near = [one for one in sheet.shapes if bounds(one).grown(2 / self.cell).meets(box)]
        left, top, right, bottom = (max(0, edge) for edge in self._edges(box))
        part = np.s_[top:bottom, left:right]
        pixels = self.paint(Sheet(sheet.extent, near))[part]
        frame = np.full_like(shown, UNCHANGED)
        frame[part] = np.where(pixels == shown[part], UNCHANGED, pixels)
        shown[part] = pixels
        return frame

    def _place(self, x: float, y: float) -> tuple[float, float]:
        return (x - self._extent.left) * self.cell, (y - self._extent.top) * self.cell

    def _edges(self, box: Box) -> list[int]:
        return [round(at) for at in (*self._place(*box[:2]), *self._place(*box[2:]))]

    def _squares(self, squares: Squares) -> None:
        left, top, right, bottom = self._edges(squares.box)
        (rows, cols), size = squares.looks.shape, (bottom - top, right - left)
        cell = max(1, ceil(size[0] / rows), ceil(size[1] / cols))
        pixels = self._stamps(cell).stamp(squares.looks, squares.tints)
        if pixels.shape != size:
            pixels = pixels.take(_kept_pixels(rows, cell, size[0]), 0)
            pixels = pixels.take(_kept_pixels(cols, cell, size[1]), 1)
        if size == self._pixels.shape:
            self._pixels = pixels
        else:
            self._pixels[top:bottom, left:right] = pixels
        text_size = squares.text_size * min(size[0] / rows, size[1] / cols) / self.cell
        for row, col, text in squares.texts:
            at = squares.box.at((col + 0.5) / cols, (row + 0.5) / rows)
            self._text(Text(at, text, text_size, COLOURS[squares.looks[row, col] >> 4].text))

    def _plate(self, plate: Plate) -> None:
        """Draw four corners, and stretch single pixels for the sides and the middle."""
        box, radius, pen = plate
        left, top, right, bottom = self._edges(box.grown(pen.width / 2))
        line = max(_ZOOM, round(pen.width * self.cell * _ZOOM)) if pen.width else 0
        round_by = round((radius + pen.width / 2) * self.cell)
        bend = min(max(round_by, ceil(line / _ZOOM)), (right - left) // 2, (bottom - top) // 2)
        ink = self._plate_ink(bend, min(round_by, bend), line)

        def thirds(start: int, end: int) -> Iterator[tuple[slice, int, int]]:
            yield slice(bend), start, bend
            yield slice(bend, bend + 1), start + bend, end - start - 2 * bend
            yield slice(bend + 1, None), end - bend, bend

        for (ys, y, height), (xs, x, width) in product(thirds(top, bottom), thirds(left, right)):
            if (piece := ink[ys, xs]).any():
                self._ink(np.broadcast_to(piece, (height, width)), x, y, pen.colour, pen.opacity)

    def _polygon(self, polygon: Polygon) -> None:
        pen = polygon.pen
        curves = (
            (1 - t) ** 2 * start + 2 * t * (1 - t) * corner + t**2 * end
            for start, corner, end in polygon.corners()
            for t in (0, 0.25, 0.5, 0.75, 1)
        )
        points = np.array([self._place(point.real, point.imag) for point in curves])
        if np.ptp(points, axis=0).max() < _SMALLEST_POLYGON:
            return
        line = pen.width * self.cell
        origin = np.floor(points.min(axis=0) - line)
        width, height = np.ceil(points.max(axis=0) + line - origin).astype(int).tolist()
        zoom = _ZOOM if max(width, height) < 400 else 2
        image = Image.new("L", (width * zoom, height * zoom))
        draw, path = ImageDraw.Draw(image), (points - origin) * zoom
        if line:
            for stroke in _strokes(path, pen, self.cell * zoom):
                draw.line(stroke.ravel().tolist(), FULL, ceil(line * zoom), "curve")
        else:
            draw.polygon(path.ravel().tolist(), FULL)
        x, y = map(int, origin)
        self._ink(np.asarray(image.reduce(zoom)), x, y, pen.colour, pen.opacity)

    def _text(self, text: Text) -> None:
        size, letters = max(1, round(text.size * self.cell)), text.text.replace("\u00a0", " ")
        if not letters:
            return
        ink = np.hstack([self._glyph(letter, self._font(size)) for letter in letters])
        (x, y), (height, width) = self._place(*text.at), ink.shape
        before = {"start": 0, "middle": width / 2, "end": width}[text.anchor]
        self._ink(ink, floor(x - before + 0.5), floor(y - height / 2 + 0.5), text.colour)

    def _ink(self, ink: Pixels, x: int, y: int, colour: str, opacity: float = 1) -> None:
        """Paint with the ink's top left at (x, y). Whatever lies off the sheet is left out."""
        ink = ink[max(-y, 0) :, max(-x, 0) :]
        under = self._pixels[max(y, 0) :, max(x, 0) :][: ink.shape[0], : ink.shape[1]]
        under[:] = _blends(colour, opacity)[ink[: under.shape[0], : under.shape[1]], under]
