"""The lecture's figures that are not boards, as plain shapes that SVG and a deck can both draw.

Lengths are hundredths of the figure's side.
"""

from itertools import pairwise
from typing import NamedTuple

from solver.pieces.rules import BLACK, EMPTY, WHITE


class DiagramShape(NamedTuple):
    """A rectangle with round corners."""

    left: float
    top: float
    width: float
    height: float
    radius: float
    tint: str
    label: str = ""

    @property
    def centre(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2


_TREE_WIDTH = 86
_LEVELS = (
    DiagramShape(0, 2, 20, 12, 2, "tile", "T(k)"),
    DiagramShape(0, 30, 20, 12, 2, "parts", "T(k−1)"),
    DiagramShape(0, 60, 4.4, 8, 1, "base"),
    DiagramShape(0, 86, 0.95, 8, 0.3, "leaf"),
)
"""How a call looks on each level of the tree, in the colour of the tile that it lays."""
_COUNTS = ("1", "4", "4²", "4³")
_DOTS = tuple(
    DiagramShape(_TREE_WIDTH / 2 - 0.8, top, 1.6, 1.6, 0.8, "leaf") for top in (72, 76, 80)
)


class Tree(NamedTuple):
    """The recursion tree of an 8 × 8 board, down to this many levels below its root."""

    depth: int
    general: bool = False
    """Whether it stands for any board: dots then lead to the last level, which is level k."""

    @property
    def height(self) -> float:
        return _LEVELS[self.depth].centre[1] + 7

    def shapes(self) -> list[DiagramShape]:
        calls = [call for level in self._levels() for call in level]
        return [*calls, *_DOTS] if self.general else calls

    def edges(self) -> list[tuple[float, float, float, float]]:
        """The two ends of each line from a call down to a call that it makes."""
        joined = self._levels()[:-1] if self.general else self._levels()
        return [
            (*callers[index // 4].centre, call.centre[0], call.top)
            for callers, calls in pairwise(joined)
            for index, call in enumerate(calls)
        ]

    def counts(self) -> list[DiagramShape]:
        """A label at the right of each level, which says how many calls it has."""
        counts = (*_COUNTS[: self.depth], "4ᵏ") if self.general else _COUNTS
        return [
            DiagramShape(_TREE_WIDTH + 2, call.centre[1] - 6, 12, 12, 2, call.tint, count)
            for call, count in zip(_LEVELS[: self.depth + 1], counts, strict=False)
        ]

    def _levels(self) -> list[list[DiagramShape]]:
        return [
            [
                call._replace(left=(index + 0.5) * _TREE_WIDTH / 4**depth - call.width / 2)
                for index in range(4**depth)
            ]
            for depth, call in enumerate(_LEVELS[: self.depth + 1])
        ]


_PIECES = {WHITE: (0.8, "white"), BLACK: (0.8, "black"), EMPTY: (0.2, "leaf")}
"""The share of its place that each piece fills, and its tint."""
_ROW_PITCH = 16


class Pieces(NamedTuple):
    """Rows of black and white pieces, one below another."""

    rows: tuple[str, ...]
    smaller: int = 0
    """How many places of the last row to mark as the smaller problem."""

    @property
    def height(self) -> int:
        return _ROW_PITCH * len(self.rows)

    def shapes(self) -> list[DiagramShape]:
        place = 100 / len(self.rows[0])
        last_top = self.height - _ROW_PITCH + 2
        shapes = (
            [DiagramShape(0, last_top, self.smaller * place, 12, 2, "parts")]
            if self.smaller
            else []
        )
        for down, row in enumerate(self.rows):
            for across, piece in enumerate(row):
                share, tint = _PIECES[piece]
                radius = share * place / 2
                left, top = (across + 0.5) * place - radius, (down + 0.5) * _ROW_PITCH - radius
                shapes.append(DiagramShape(left, top, 2 * radius, 2 * radius, radius, tint))
        return shapes
