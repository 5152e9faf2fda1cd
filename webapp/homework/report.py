"""The settings of a check, and the report that it gives."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple

from solver import Square, Tiling
from solver.programs.results import Role
from webapp.homework.judges import JUDGES
from webapp.text.language import N_, _, listed
from webapp.text.words import size_name, square_name

if TYPE_CHECKING:
    from solver.judging.verdict import Labelled, Verdict
    from solver.programs import results
    from webapp.homework.causes import Cause

BoardSize = tuple[int, int]
"""A board's height and width."""


@dataclass(frozen=True)
class Task:
    judge: str = ""
    expect: Tiling | int | None = None
    """The input that the program was given: a board, or n for a judge of pieces."""
    base: int = 0
    """The number of the first row and column. A judge counts in its own way instead."""
    causes: bool = True
    """Whether to search for the bugs that print a faulty board."""
    roles: tuple[Role, ...] = ()
    """What a program's parameters mean, if its author has said."""

    @property
    def board(self) -> Tiling | None:
        return self.expect if isinstance(self.expect, Tiling) else None

    def counting(self, height: int) -> "Counting":
        """How the user numbers the squares of a board with this many rows."""
        if not self.judge:
            return Counting(self.base)
        return Counting(1, height if JUDGES[self.judge].upward else 0)


class Counting(NamedTuple):
    """A way to number squares, in everything that a user types or reads."""

    base: int = 0
    upward_height: int = 0
    """The board's height, if rows count from the bottom and a square is written (x, y)."""

    def row_and_col(self, square: Square) -> tuple[int, int]:
        row = self.upward_height - 1 - square.row if self.upward_height else square.row
        return row + self.base, square.col + self.base

    def square(self, row: int, col: int) -> Square:
        row, col = row - self.base, col - self.base
        return Square(self.upward_height - 1 - row if self.upward_height else row, col)

    def name(self, square: Square) -> str:
        row, col = self.row_and_col(square)
        return square_name(Square(col, row) if self.upward_height else Square(row, col), 0)


class Status(IntEnum):
    """Also the command's exit status."""

    VALID = 0
    FAULTY = 1
    UNDECIDED = 2


_BOARD_HEADLINES = {
    Status.VALID: N_("A valid tiling of the {size} board."),
    Status.FAULTY: N_("Not a valid tiling of the {size} board."),
    Status.UNDECIDED: N_("Cannot tell whether this {size} board is a valid tiling."),
}


@dataclass(frozen=True)
class Report:
    status: Status
    headline: str
    notes: list[str] = field(default_factory=list)
    causes: "list[Cause]" = field(default_factory=list)
    shape: BoardSize | None = None
    special: Square | None = None
    drawn: "tuple[Labelled, Verdict] | None" = None
    """The board and its faults, for drawing."""
    tiling: Tiling | None = None
    """The run of the recursion that lays the same tiles, if there is one."""
    quotes: list[str] = field(default_factory=list)
    """Printed and expected lines, to show after the notes in a fixed-width font."""
    counting: Counting = field(default_factory=Counting)
    bug: str = ""
    """The kind of bug, if it is proved, in words that are the same for everyone who made it."""
    program: "results.ProgramVerdict | None" = None
    """The verdict on a program's source code. A printout has none."""

    def lines(self) -> list[str]:
        lines = [self.headline, *(cause.text for cause in self.causes), *self.notes, *self.quotes]
        return [line.replace("\u00a0", " ") for line in lines]


def board_headline(status: Status, shape: BoardSize) -> str:
    return _(_BOARD_HEADLINES[status], size=size_name(*shape))


def some_squares(squares: list[Square], count: int, counting: Counting) -> str:
    """The first few of `count` squares by name."""
    names, more = listed([*map(counting.name, squares)]), count - len(squares)
    return _("{squares} and {n:,} more", squares=names, n=more) if more > 0 else names


def compared(printed: str, wanted: str) -> list[str]:
    """Two lines to show one above the other, from a little before where they first differ."""
    same = next((i for i, (a, b) in enumerate(zip(printed, wanted, strict=False)) if a != b), 0)
    start = max(0, same - 40)

    def shown(line: str) -> str:
        part = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line[start : start + 80])
        return ("…" if start else "") + part + ("…" if line[start + 80 :] else "")

    return [
        _("printed:  {line}", line=shown(printed)),
        _("expected: {line}", line=shown(wanted)),
    ]
