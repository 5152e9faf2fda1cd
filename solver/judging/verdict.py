"""A printed board, and what can be found in one.

label   what a program printed for a square
group   squares with one label that are joined by their edges; an L-shaped group is a tile
blank   a label that may mean "no tile here", such as 0
cutting a way to divide every group into tiles, except for the special square
"""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.board import QUADRANTS, Square

NO_TILE = -1

Label = int | str
Mask = NDArray[np.bool_]
Ids = NDArray[np.int32]
Corners = NDArray[np.int8]
"""For each tile's corner square, which square of its 2 × 2 is missing. Others hold NO_TILE."""


class Labelled(NamedTuple):
    """A board as it was printed: each square holds an index into `labels`."""

    ids: Ids
    labels: list[Label]

    def label(self, square: Square) -> Label:
        return self.labels[int(self.ids[square])]

    def uses(self) -> NDArray[np.intp]:
        """How many squares have each label."""
        return np.bincount(self.ids.ravel(), minlength=len(self.labels))


class Flaw(Enum):
    NOT_AN_L = auto()
    NO_CUTTING = auto()
    WRONG_ROTATION = auto()
    UNCOVERED = auto()
    EXTRA_SPECIAL = auto()
    MAYBE_UNCOVERED = auto()
    MAYBE_TOUCHING = auto()


DOUBTS = (Flaw.MAYBE_UNCOVERED, Flaw.MAYBE_TOUCHING)
"""The flaws that a right program can show too."""


class Remark(Enum):
    TILE_ZERO = auto()
    ZERO_TWICE = auto()
    ZERO_BLOCK = auto()
    COLOUR_ZERO = auto()
    ROTATIONS = auto()


class Fault(NamedTuple):
    flaw: Flaw
    label: Label
    squares: list[Square]
    """The first few of the `size` squares that have this fault."""
    size: int


@dataclass(frozen=True)
class Verdict:
    corners: Corners
    special: Square | None
    at_fault: Mask
    """Every square at fault or, where there are only doubts, every square in doubt."""
    faults: list[Fault]
    remark: Remark | None = None

    @property
    def undecided(self) -> bool:
        return bool(self.faults) and all(fault.flaw in DOUBTS for fault in self.faults)


def find_corners(ids: NDArray[np.integer]) -> Corners:
    """Mark each group of exactly three squares in an L at its corner."""
    up, down, left, right = np.zeros((4, *ids.shape), np.int8)
    up[1:] = down[:-1] = ids[1:] == ids[:-1]
    left[:, 1:] = right[:, :-1] = ids[:, 1:] == ids[:, :-1]
    alike = up + down + left + right
    corners = np.full(ids.shape, NO_TILE, np.int8)
    for missing in QUADRANTS:
        bend = in_blocks(3 - missing)
        found = alike[bend] == 2
        for arm in (in_blocks(missing ^ 1), in_blocks(missing ^ 2)):
            found &= (ids[arm] == ids[bend]) & (alike[arm] == 1)
        corners[bend][found] = missing
    return corners


def squares_of(corners: Corners) -> Mask:
    """Every square of the marked tiles."""
    covered = np.zeros(corners.shape, np.bool_)
    for missing in QUADRANTS:
        found = corners[in_blocks(3 - missing)] == missing
        for quadrant in set(QUADRANTS) - {missing}:
            covered[in_blocks(quadrant)] |= found
    return covered


def first_squares(mask: Mask, most: int) -> list[Square]:
    width = mask.shape[1]
    return [Square(*divmod(int(index), width)) for index in np.flatnonzero(mask)[:most]]


def in_blocks(quadrant: int) -> tuple[slice, slice]:
    """The slices that pick this quadrant of every 2 × 2 block."""
    first, second = slice(None, -1), slice(1, None)
    return (first, second)[quadrant // 2], (first, second)[quadrant % 2]
