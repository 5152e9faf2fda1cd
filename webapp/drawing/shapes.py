"""The few shapes that every picture is made of. SVG and Pillow each know how to draw them.

Lengths are in drawn squares, and colours are written as #rrggbb.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from solver import Tile
from webapp.drawing.layout import Box
from webapp.drawing.palette import FILLET, INSET, RADIUS
from webapp.drawing.scenes.model import Looks

Point = tuple[float, float]


class Pen(NamedTuple):
    """Fills a shape, or with a `width`, draws along its edge."""

    colour: str
    width: float = 0
    opacity: float = 1
    dashed: bool = False

    @property
    def dashes(self) -> tuple[float, float]:
        """The length of a dash, and of the gap after it."""
        return 2.5 * self.width, 2 * self.width


class Squares(NamedTuple):
    """The squares of one card, stretched to fill a box."""

    looks: Looks
    box: Box
    texts: tuple[tuple[int, int, str], ...] = ()
    """The row and column within the card of each square that has a number, and that number."""
    text_size: float = 0
    tints: Looks | None = None
    ruled: bool = True
    """Whether empty squares are drawn one by one."""


class Plate(NamedTuple):
    """A rectangle with round corners."""

    box: Box
    radius: float
    pen: Pen


class Polygon(NamedTuple):
    points: tuple[Point, ...]
    radii: tuple[float, ...]
    """How much each corner is rounded."""
    pen: Pen

    def corners(self) -> Iterator[tuple[complex, complex, complex]]:
        """For each corner, the start, the control point and the end of its curve."""
        points = [complex(*point) for point in self.points]
        neighbours = zip([points[-1], *points], [*points[1:], points[0]], strict=False)
        for point, radius, others in zip(points, self.radii, neighbours, strict=True):
            start, end = (point + (to - point) / abs(to - point) * radius for to in others)
            yield start, point, end


class Text(NamedTuple):
    """One line, placed by its middle or by one of its ends."""

    at: Point
    text: str
    size: float
    colour: str
    anchor: Literal["start", "middle", "end"] = "middle"


Shape = Squares | Plate | Polygon | Text


class Sheet(NamedTuple):
    """A whole picture: its edge, and its shapes from the lowest to the highest."""

    extent: Box
    shapes: list[Shape]


def bounds(shape: Shape) -> Box:
    """A box that holds all of the shape."""
    match shape:
        case Squares():
            return shape.box
        case Plate(box, _radius, pen):
            return box.grown(pen.width)
        case Polygon(points, _radii, pen):
            xs, ys = zip(*points, strict=True)
            return Box(min(xs), min(ys), max(xs), max(ys)).grown(pen.width)
        case Text(at, text, size):
            return Box(*at, *at).grown(len(text) * size)


def l_shape(block: Box, bend: Box, missing: int, pen: Pen) -> Polygon:
    """An L, given the boxes of its whole 2 × 2 block and of the square at its bend."""
    block, bend = block.grown(-INSET), bend.grown(-INSET)
    down, right = divmod(missing, 2)
    x_open, x_mid, x_far = (
        (block.right, bend.right, block.left) if right else (block.left, bend.left, block.right)
    )
    y_open, y_mid, y_far = (
        (block.bottom, bend.bottom, block.top) if down else (block.top, bend.top, block.bottom)
    )
    points = [
        (x_mid, y_open),
        (x_far, y_open),
        (x_far, y_far),
        (x_open, y_far),
        (x_open, y_mid),
        (x_mid, y_mid),
    ]
    # A quadratic curve is flatter than an arc, so it starts a little further from the corner.
    return Polygon(tuple(points), (1.15 * RADIUS,) * 5 + (1.15 * FILLET,), pen)


def tile_shape(tile: Tile, pen: Pen) -> Polygon:
    """A tile on a board whose squares have a side of 1."""
    row, col = tile.corner
    block = Box(tile.left, tile.top, tile.left + 2, tile.top + 2)
    return l_shape(block, Box(col, row, col + 1, row + 1), tile.missing, pen)
