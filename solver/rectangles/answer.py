"""A board's tiling, or the proof that it has none, as one value that can be stepped."""

from dataclasses import dataclass, replace
from functools import cached_property

from solver.board import Square
from solver.rectangles.board import Board
from solver.rectangles.obstacles import DeadEnd, Disproof, obstacle, special_squares
from solver.rectangles.recursion import RectangleTiling


@dataclass(frozen=True)
class NeedsSpecial:
    """The board can be tiled once one of these squares is made the special square."""

    squares: list[Square]


@dataclass(frozen=True)
class Answer:
    """A board at one step. A step lays a tile, or in a dead end, tries one of the two tiles."""

    board: Board
    step: int = 0

    @cached_property
    def shown(self) -> NeedsSpecial | RectangleTiling | Disproof:
        board = self.board
        if board.needs_special and not board.special:
            squares = special_squares(board.rows, board.cols)
            if squares:
                return NeedsSpecial(squares)
        return obstacle(board) or RectangleTiling(board, self.step)

    @property
    def has_tiles(self) -> bool:
        """Whether stepping lays tiles. If not, there is an obstacle."""
        return isinstance(self.shown, NeedsSpecial | RectangleTiling)

    @property
    def total(self) -> int:
        if isinstance(self.shown, DeadEnd):
            return len(self.shown.attempts)
        return self.board.total if self.has_tiles else 0

    @property
    def finished(self) -> bool:
        return self.step == self.total

    def at(self, step: int) -> "Answer":
        """The answer at another step. If a special square is needed, stepping chooses one."""
        board = self.board
        if step and isinstance(self.shown, NeedsSpecial):
            row, col = board.rows // 3, board.cols // 3
            nearest = min(self.shown.squares, key=lambda s: abs(s.row - row) + abs(s.col - col))
            board = replace(board, special=nearest)
        return Answer(board, step)
