"""What is drawn over a board, or makes up a small one: shapes that know nothing of any lesson.

The page, SVG and Pillow all draw these. Lengths are in drawn squares, and a colour is an index
into the palette. A `role` is the shape's CSS class on the page.
"""

from dataclasses import dataclass
from typing import NamedTuple

from solver import Rect, Square, Tile
from webapp.drawing.old_palette import BLANK, COLOURS, NEWEST, STROKES

DASH, DASH_PERIOD = 4, 7
"""A cut's dash, and the distance from one to the next, in widths of its line."""
CURRENT = "current"
"""The role of what belongs to the call at work. On the page, it arrives with a short movement."""
CLOSING, LANDING = "closing", "landing"
"""The roles of shapes that are seen only during that movement, and never in a picture."""


class Point(NamedTuple):
    x: float
    y: float

    @classmethod
    def centre_of(cls, square: Square) -> "Point":
        return cls(square.col + 0.5, square.row + 0.5)


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def of(cls, rect: Rect) -> "Box":
        return cls(rect.left, rect.top, rect.right, rect.bottom)


@dataclass(frozen=True)
class Frame:
    box: Box
    colour: int
    width: float
    role: str = ""


@dataclass(frozen=True)
class Cut:
    """A dashed line, across or down."""

    start: Point
    end: Point
    colour: int
    width: float
    role: str = ""


@dataclass(frozen=True)
class Ring:
    """Drawn in whatever stands out on the colour `under` it."""

    centre: Point
    under: int = BLANK
    radius: float = 0.37
    width: float = 0.04
    role: str = ""

    @property
    def ink(self) -> str:
        return STROKES[NEWEST] if self.role == "taken" else COLOURS[self.under].text


@dataclass(frozen=True)
class Shade:
    """A flat patch of colour."""

    box: Box
    colour: int
    opacity: float = 0.35
    role: str = ""


@dataclass(frozen=True)
class Ruling:
    """The lines between the squares of a box."""

    box: Box
    width: float = 0.02


@dataclass(frozen=True)
class Shape:
    """A tile. With the role `ghost` it is a dashed outline."""

    tile: Tile
    colour: int
    role: str = ""


@dataclass(frozen=True)
class Block:
    """One rounded square. In the colour SPECIAL it has the star."""

    square: Square
    colour: int


@dataclass(frozen=True)
class Label:
    centre: Point
    text: str
    size: float = 0.4
    under: int = BLANK
    role: str = ""


Mark = Frame | Cut | Ring | Shade | Ruling | Shape | Block | Label


def still(marks: tuple[Mark, ...]) -> list[Mark]:
    """Those that a picture shows."""
    return [mark for mark in marks if getattr(mark, "role", "") not in (CLOSING, LANDING)]


def line_width(side: float) -> float:
    """A frame is as bold on any board, but for being finer where the squares are small."""
    return side / 140 if side <= 16 else side / 260


def cross(box: Box, colour: int, width: float, role: str = "") -> tuple[Cut, Cut]:
    """The cut of a box into quadrants."""
    x, y = (box.left + box.right) / 2, (box.top + box.bottom) / 2
    return (
        Cut(Point(box.left, y), Point(box.right, y), colour, width, role),
        Cut(Point(x, box.top), Point(x, box.bottom), colour, width, role),
    )


def nested_frames(boxes: list[Box], colours: list[int], width: float) -> list[Frame]:
    """Frames from the outermost to the current one. Each steps aside for those within it,
    but no further than the margin of a board allows."""
    reach = 4.25 * width
    frames = [Frame(boxes[-1], colours[-1], 1.5 * width, CURRENT)]
    for box, colour in zip(boxes[-2::-1], colours[-2::-1], strict=True):
        inner = frames[-1]
        gap = (inner.width + width) / 2
        left, top, right, bottom = inner.box
        clear = Box(
            min(box.left, max(left - gap, box.left - reach)),
            min(box.top, max(top - gap, box.top - reach)),
            max(box.right, min(right + gap, box.right + reach)),
            max(box.bottom, min(bottom + gap, box.bottom + reach)),
        )
        frames.append(Frame(clear, colour, width))
    return frames[::-1]


def beacon(centre: Point, side: float) -> Ring:
    """A ring that finds one square on a board where it is too small to see."""
    return Ring(centre, BLANK, side / 42, side / 220, "beacon")
