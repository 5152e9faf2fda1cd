"""The edge of a saved picture: a margin with axes, or no margin at all."""

from dataclasses import replace
from math import ceil

from solver import Rect
from webapp.drawing.grid import Axis, Grid
from webapp.drawing.marks import Box, Frame, Label, Mark, Point, Shade
from webapp.drawing.old_palette import SPECIAL
from webapp.drawing.scene import Scene
from webapp.text.words import number

_DIGIT_WIDTH = 0.62
_SMALLEST_FONT = 10
_OUT_OF_VIEW = 1 / 8
"""An edge this share of the board outside it has not stepped aside: it is really elsewhere."""


def with_axes(scene: Scene, rect: Rect, base: int, cell: int) -> tuple[Scene, Box]:
    """The scene with the page's labels for `rect`, and the edge of a picture that holds them."""
    grid, block = Grid(scene, rect, None, base), rect.width // scene.width
    size = max(max(scene.height, scene.width) / 36, _SMALLEST_FONT / cell)
    gap, thin = 1.1 * size, size / 30

    def width(text: str) -> float:
        return len(text) * _DIGIT_WIDTH * size

    def places(axis: Axis) -> list[tuple[float, str]]:
        """As many labels as have room, each at the middle of its square."""
        labels = [label for label, _share in axis.labels()]
        every = ceil((width(number(labels[-1])) + size / 2) * block / axis.stride)
        return [((label - axis.start + 0.5) / block, number(label)) for label in labels[::every]]

    found: list[Mark] = []
    rows, columns = places(grid.row_labels), places(grid.column_labels)
    for x, text in columns:
        found.append(Label(Point(x, -gap - size / 2), text, size))
        found.append(Shade(Box(x - thin, -0.8 * gap, x + thin, -0.5 * gap), SPECIAL, 0.5))
    for y, text in rows:
        found.append(Label(Point(-gap - width(text) / 2, y), text, size))
        found.append(Shade(Box(-0.8 * gap, y - thin, -0.5 * gap, y + thin), SPECIAL, 0.5))
    left = max(gap + width(rows[-1][1]), width(columns[0][1]) / 2) + size / 2
    extent = Box(-left, -gap - 1.5 * size, scene.width + gap, scene.height + gap)
    return replace(scene, marks=(*scene.marks, *found)), extent


def kept_inside(scene: Scene) -> Scene:
    """On the page, frames reach a little past the board. Here that would cut them off."""
    reach = _OUT_OF_VIEW * max(scene.height, scene.width)

    def span(start: float, end: float, length: int, inset: float) -> tuple[float, float]:
        if end <= 0 or start >= length:
            return start, end
        return (
            max(start, inset) if start > -reach else start,
            min(end, length - inset) if end < length + reach else end,
        )

    def inside(frame: Frame) -> Frame:
        box, inset = frame.box, frame.width / 2
        left, right = span(box.left, box.right, scene.width, inset)
        top, bottom = span(box.top, box.bottom, scene.height, inset)
        return replace(frame, box=Box(left, top, right, bottom))

    marks = [inside(mark) if isinstance(mark, Frame) else mark for mark in scene.marks]
    return replace(scene, marks=tuple(marks))
