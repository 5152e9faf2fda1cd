"""The scene and its marks. Rows and columns are those of the whole board.

A square's *look* is one byte: 16 × its colour, plus a bit for each neighbour that it is joined to.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from solver import Rect, Square, Tile
from solver.bulk import Numbers
from webapp.drawing.palette import fresh

Looks = NDArray[np.uint8]
Style = Literal["thin", "focus", "dashed", "wrong", "right"]

MAX_GRID = 32
"""The most squares a side that are shown as HTML, and held apart as cards."""
UP, RIGHT, DOWN, LEFT = 1, 2, 4, 8
JOINS = UP | RIGHT | DOWN | LEFT
BENDS = (UP | LEFT, UP | RIGHT, DOWN | LEFT, DOWN | RIGHT)
"""How the square at a tile's bend is joined, by the tile's missing quadrant."""


def look(colour: int, joins: int = 0) -> int:
    return 16 * colour + joins


def tile_joins(missing: int, quadrant: int) -> int:
    """How the square in this quadrant of a tile's 2 × 2 block is joined to the other two."""
    across = 0 if quadrant ^ 1 == missing else LEFT if quadrant % 2 else RIGHT
    down = 0 if quadrant ^ 2 == missing else UP if quadrant // 2 else DOWN
    return across | down


class Ghost(NamedTuple):
    """The outline of a tile that is not laid, or of a big L whose arms are `arm` squares wide."""

    tile: Tile
    style: Style = "dashed"
    arm: int = 1


class Outline(NamedTuple):
    rect: Rect
    style: Style = "thin"


class Note(NamedTuple):
    """Large text at the centre of a rectangle."""

    rect: Rect
    text: str


class Beacon(NamedTuple):
    """A circle around a square that would be too small to find without it."""

    square: Square


SceneMark = Ghost | Outline | Note | Beacon


@dataclass(frozen=True)
class Scene:
    rect: Rect
    """The part of the board that is shown."""
    looks: Looks
    numbers: Numbers | None = None
    """The tile on each square: -1 on the special square, and 0 on an empty one."""
    special: Square | None = None
    digits: int = 1
    """The length of the longest number to make room for."""
    numbering: Literal["tile", "square", "none"] = "tile"
    """Whether a number is shown once on its tile, on each of its squares, or not at all."""
    labels: Mapping[Square, str] = field(default_factory=dict)
    """Text to show on squares, in place of their numbers."""
    divided: frozenset[Rect] = frozenset()
    """The sub-boards whose parts are held apart as cards."""
    strips: Mapping[Rect, tuple[Rect, Rect]] = field(default_factory=dict)
    """For a board of any size, the two parts of each rectangle. Other boards divide in four."""
    focus: Rect | None = None
    """The current call's sub-board, which has the only strong outline."""
    stars: frozenset[Square] = frozenset()
    """The special squares of the unfinished cards."""
    marks: tuple[SceneMark, ...] = ()
    ruled: bool = True
    """Whether SVG draws the empty squares one by one, which a thumbnail has no room for."""
    tints: Looks | None = None
    """In an overview, how much paler each block is drawn because it is not yet covered."""

    @property
    def height(self) -> int:
        return len(self.looks)

    @property
    def width(self) -> int:
        return len(self.looks[0])

    @property
    def side(self) -> int:
        """The longer of the height and the width."""
        return max(self.height, self.width)

    @property
    def block(self) -> int:
        """The side of the block of squares that one drawn square stands for. Usually it is 1."""
        return self.rect.width // self.width

    @property
    def longest_text(self) -> int:
        return max([self.digits, *map(len, self.labels.values())])

    def index(self, square: Square) -> tuple[int, int]:
        """Where the square is in the arrays."""
        row, col = square.row - self.rect.top, square.col - self.rect.left
        return row // self.block, col // self.block

    def marked(self, *marks: SceneMark) -> Self:
        return replace(self, marks=(*self.marks, *marks))

    def painted(self, squares: Iterable[Square], colour: int) -> Self:
        """A copy with these squares recoloured and unjoined. Those out of view are ignored."""
        looks = self.looks.copy()
        for square in filter(self.rect.holds, squares):
            looks[self.index(square)] = look(colour)
        return replace(self, looks=_without_loose_joins(looks))

    def with_newest(self, tile: Tile) -> Self:
        """A copy with this tile in the deeper shade of its colour."""
        looks = self.looks.copy()
        for square in filter(self.rect.holds, tile.squares):
            old = int(looks[self.index(square)])
            looks[self.index(square)] = look(fresh(old >> 4), old & JOINS)
        return replace(self, looks=looks)

    def until(self, step: int) -> "Scene":
        """A copy with only the tiles numbered up to `step`, and no cards or marks."""
        assert self.numbers is not None
        laid = self.numbers <= step
        return Scene(self.rect, self.looks * laid, self.numbers * laid, self.special, self.digits)

    def cropped(self, rect: Rect) -> Self:
        """The part of a scene without cards that lies in `rect`."""
        top, left = self.index(Square(rect.top, rect.left))
        part = np.s_[top : top + rect.height, left : left + rect.width]
        numbers = None if self.numbers is None else self.numbers[part]
        return replace(self, rect=rect, looks=self.looks[part], numbers=numbers)


def solid_corners(looks: Looks) -> NDArray[np.bool_]:
    """The squares whose bottom-right corner lies inside one shape, such as a big L.

    Joins alone would leave a small hole there, where four squares meet.
    """
    solid = np.zeros(looks.shape, np.bool_)
    top_left, bottom_right = looks[:-1, :-1] & (RIGHT | DOWN), looks[1:, 1:] & (UP | LEFT)
    solid[:-1, :-1] = top_left | bottom_right == JOINS
    return solid


def _without_loose_joins(looks: Looks) -> Looks:
    """Remove each join to a neighbour that is not joined back."""
    across = (looks[:, :-1] & RIGHT > 0) & (looks[:, 1:] & LEFT > 0)
    down = (looks[:-1] & DOWN > 0) & (looks[1:] & UP > 0)
    return joined(looks >> np.uint8(4), across, down)


def joined(colours: Looks, across: NDArray[np.bool_], down: NDArray[np.bool_]) -> Looks:
    """Looks, given which squares are joined to the next one across and to the next one down."""
    looks = colours * np.uint8(16)
    looks[:, :-1] |= across * np.uint8(RIGHT)
    looks[:, 1:] |= across * np.uint8(LEFT)
    looks[:-1] |= down * np.uint8(DOWN)
    looks[1:] |= down * np.uint8(UP)
    return looks
