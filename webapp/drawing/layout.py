"""Where a scene's cards lie. The style sheet arranges the page's cards by the same rule.

Each part of a divided board shrinks towards its outer corner, which opens a gap between the
parts while the board keeps its size. Lengths are in drawn squares.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver import Rect, Square
from webapp.drawing import palette
from webapp.drawing.scenes.model import BENDS, DOWN, JOINS, LEFT, RIGHT, UP, Looks, Scene

_FEW_LABELS = 4
_EVERY_LABEL_BELOW = 100
_MOST_LABELS = 16
_NUMBERED = np.isin(np.arange(256) & JOINS, (0, *BENDS))
"""For each look, whether it shows a number. A tile's bend does, and so does a lone square."""


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> tuple[float, float]:
        return self.at(0.5, 0.5)

    @property
    def corners(self) -> tuple[tuple[float, float], ...]:
        return self.at(0, 0), self.at(1, 0), self.at(1, 1), self.at(0, 1)

    def at(self, across: float, down: float) -> tuple[float, float]:
        """The point at these fractions of the width and the height."""
        return self.left + across * self.width, self.top + down * self.height

    @classmethod
    def around(cls, boxes: Iterable["Box"]) -> "Box":
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))

    def meets(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)


class Band(NamedTuple):
    """Joins two of the squares at the centre of a divided board, across the gap."""

    side: str
    """Which pair: top, bottom, left or right."""
    colour: int


class Card(NamedTuple):
    rect: Rect
    box: Box
    parts: tuple["Card", ...] = ()
    """The cards that it is divided into. An undivided card has none."""
    bands: tuple[Band, ...] = ()

    def walk(self) -> Iterator["Card"]:
        yield self
        for part in self.parts:
            yield from part.walk()


def quarters(rect: Rect) -> tuple[Rect, ...]:
    top, left, half = rect.top, rect.left, rect.width // 2
    return (
        Rect(top, left, half, half),
        Rect(top, left + half, half, half),
        Rect(top + half, left, half, half),
        Rect(top + half, left + half, half, half),
    )


class Layout:
    """A scene laid out in `box`, which by default gives each drawn square a side of 1."""

    def __init__(self, scene: Scene, box: Box | None = None) -> None:
        self.scene = scene
        self.looks: Looks = scene.looks.copy() if scene.divided else scene.looks
        """The scene's looks, without the joins that would cross a gap."""
        self.root = self._card(scene.rect, box or Box(0, 0, scene.width, scene.height))
        self.cards = {card.rect: card for card in self.root.walk()}

    def box(self, rect: Rect) -> Box:
        """Where a rectangle of the board is drawn. It may reach outside the view."""
        left, top = self._point(Square(rect.top, rect.left), 0)
        right, bottom = self._point(Square(rect.bottom - 1, rect.right - 1), 1)
        return Box(left, top, right, bottom)

    def square_box(self, square: Square) -> Box:
        """Where a square is drawn, or in an overview, the block that holds it."""
        block = self.scene.block
        return self.box(
            Rect(square.row // block * block, square.col // block * block, block, block)
        )

    def starred(self) -> set[Square]:
        scene = self.scene
        stars = {square for square in scene.stars if scene.rect.holds(square)}
        if scene.special and scene.rect.holds(scene.special):
            stars.add(scene.special)
        return stars - scene.labels.keys()

    def texts(self, rect: Rect) -> dict[tuple[int, int], str]:
        """The number or label on each square of a card, by its row and column within the card."""
        scene, part = self.scene, self.part(rect)
        found: dict[tuple[int, int], str] = {}
        if scene.numbers is not None and scene.numbering != "none":
            numbers = scene.numbers[part]
            rows, cols = np.nonzero(self._numbered[part] & (numbers > 0))
            squares = zip(rows.tolist(), cols.tolist(), strict=True)
            found = dict(zip(squares, map(str, numbers[rows, cols].tolist()), strict=True))
        labels = ((at, text) for at, text in scene.labels.items() if rect.holds(at))
        return found | {(at.row - rect.top, at.col - rect.left): text for at, text in labels}

    def part(self, rect: Rect) -> tuple[slice, slice]:
        """The slices of the scene's arrays that a card covers."""
        top, left = self.scene.index(Square(rect.top, rect.left))
        return slice(top, top + rect.height), slice(left, left + rect.width)

    @cached_property
    def _numbered(self) -> NDArray[np.bool_]:
        """Which squares have room for their tile's number. A star takes a number's place."""
        shown = _NUMBERED.take(self.looks) | (self.scene.numbering == "square")
        for star in self.starred():
            shown[self.scene.index(star)] = False
        return shown

    @property
    def sparse(self) -> bool:
        """Whether the axes have only a few labels, because they are many or long."""
        rect = self.scene.rect
        return (
            max(rect.height, rect.width) > 2 * _MOST_LABELS
            or max(rect.bottom, rect.right) >= _EVERY_LABEL_BELOW
        )

    def column_labels(self) -> list[tuple[int, float]]:
        """Each column that is labelled, and the middle of its top square."""
        top, left, _height, width = self.scene.rect
        cols = range(left, left + width, self._stride)
        return [(col, self._point(Square(top, col), 0.5)[0]) for col in cols]

    def row_labels(self) -> list[tuple[int, float]]:
        top, left, height, _width = self.scene.rect
        rows = range(top, top + height, self._stride)
        return [(row, self._point(Square(row, left), 0.5)[1]) for row in rows]

    @property
    def _stride(self) -> int:
        longest = max(self.scene.rect[2:])
        return -(-longest // (_FEW_LABELS if self.sparse else _MOST_LABELS))

    def _point(self, square: Square, within: float) -> tuple[float, float]:
        """The point that is `within` of the way across and down a square."""
        card = self.root
        while card.parts:
            last = card.parts[-1].rect
            below = square.row >= last.top > card.rect.top
            beside = square.col >= last.left > card.rect.left
            card = card.parts[2 * below + beside if len(card.parts) == 4 else below or beside]
        top, left, height, width = card.rect
        return card.box.at(
            (square.col - left + within) / width, (square.row - top + within) / height
        )

    def _card(self, rect: Rect, box: Box) -> Card:
        if rect not in self.scene.divided or rect.height * rect.width == 1:
            return Card(rect, box)
        parts = self.scene.strips.get(rect) or quarters(rect)
        bands = self._bands(parts[-1]) if len(parts) == 4 else ()
        self._separate(rect, parts[-1])
        cards = (self._card(part, _part_box(rect, box, part, len(parts))) for part in parts)
        return Card(rect, box, tuple(cards), bands)

    def _bands(self, last: Rect) -> tuple[Band, ...]:
        """The bands of the centre tile. `last` is the bottom-right quarter of the board."""
        row, col = self.scene.index(Square(last.top, last.left))
        before, after = int(self.looks[row - 1, col - 1]), int(self.looks[row, col])
        pairs = (
            ("top", before, RIGHT),
            ("left", before, DOWN),
            ("bottom", after, LEFT),
            ("right", after, UP),
        )
        return tuple(Band(side, look >> 4) for side, look, join in pairs if look & join)

    def _separate(self, rect: Rect, last: Rect) -> None:
        """Remove the joins across the lines where the last part meets the others."""
        looks = self.looks[self.part(rect)]
        if row := last.top - rect.top:
            looks[row - 1] &= 255 - DOWN
            looks[row] &= 255 - UP
        if col := last.left - rect.left:
            looks[:, col - 1] &= 255 - RIGHT
            looks[:, col] &= 255 - LEFT


def _part_box(rect: Rect, box: Box, part: Rect, parts: int) -> Box:
    def span(start: float, end: float, whole: int, length: int, first: bool) -> tuple[float, float]:
        if length == whole:
            return start, end
        size = (end - start) * length / whole * palette.shrink(whole, parts)
        return (start, start + size) if first else (end - size, end)

    left, right = span(box.left, box.right, rect.width, part.width, part.left == rect.left)
    top, bottom = span(box.top, box.bottom, rect.height, part.height, part.top == rect.top)
    return Box(left, top, right, bottom)
