"""The recursion as a resumable state of five values.

A step lays one tile, and a tile's number is the step that lays it.

A sub-board's tile count is known, so every question here is one walk down from the root.
"""

from dataclasses import dataclass
from functools import cached_property
from operator import index
from typing import TYPE_CHECKING

from solver.board import Region, Square, SubBoard, Tile, tiles_in
from solver.calls import ORDERS, SPECIAL, UNCOVERED, VISITS, Call, child_number

if TYPE_CHECKING:
    from solver.bulk import Numbers

MAX_K = 20
MAX_GRID_K = 13


def _visit_towards(call: Call, order: str, step: int) -> int:
    """Which of the call's children, from 0, lays tile `step` or has a call below it that does."""
    if order != "levels":
        return (step - call.number - 1) // tiles_in(call.size // 2)
    first = child_number(order, call.number, call.size, 0)
    while step > first + 3:
        step = (step + 2) // 4
    return step - first


@dataclass(frozen=True, init=False)
class Tiling:
    """A 2^k × 2^k board with its special square at (row, col), after `step` tiles.

    With no `step` the board is finished. A value out of range raises ValueError.
    """

    k: int
    row: int
    col: int
    order: str
    step: int

    def __init__(
        self, k: int, row: int, col: int, order: str = "rows", step: int | None = None
    ) -> None:
        if order not in ORDERS:
            raise ValueError(f"order must be one of {ORDERS}, not {order!r}")
        side = 2 ** _within("k", k, 0, MAX_K)
        total = tiles_in(side)
        vars(self).update(
            k=index(k),
            row=_within("row", row, 0, side - 1),
            col=_within("col", col, 0, side - 1),
            order=order,
            step=total if step is None else _within("step", step, 0, total),
        )

    @property
    def side(self) -> int:
        return 1 << self.k

    @property
    def total(self) -> int:
        return tiles_in(self.side)

    @property
    def finished(self) -> bool:
        return self.step == self.total

    @property
    def depth_first(self) -> bool:
        return self.order != "levels"

    @property
    def special(self) -> Square:
        return Square(self.row, self.col)

    @property
    def region(self) -> Region:
        return Region(0, 0, self.side)

    @cached_property
    def root(self) -> Call:
        return Call(SubBoard(self.region, self.special), 1, SPECIAL)

    def at(self, step: int) -> "Tiling":
        return Tiling(self.k, self.row, self.col, self.order, step)

    def child(self, call: Call, visit: int) -> Call:
        return call.child(self.order, visit)

    def children(self, call: Call) -> list[Call]:
        return [self.child(call, visit) for visit in range(4)]

    def visit_of(self, call: Call, square: Square) -> int:
        """Which of the call's children, from 0, works on the square."""
        return VISITS[self.order].index(call.region.quadrant_of(square))

    def calls_to(self, step: int) -> list[Call]:
        """The calls from the root down to the one that lays tile `step`."""
        _within("step", step, 1, self.total)
        calls = [self.root]
        while (call := calls[-1]).number != step:
            calls.append(self.child(call, _visit_towards(call, self.order, step)))
        return calls

    @cached_property
    def calls(self) -> list[Call]:
        """The calls from the root down to the one that laid the newest tile."""
        return self.calls_to(self.step) if self.step else []

    def call(self, step: int) -> Call:
        return self.calls_to(step)[-1]

    def tile(self, step: int) -> Tile:
        return self.call(step).tile

    def number_at(self, row: int, col: int) -> int:
        """The tile on a square: -1 for the special square, 0 while it is uncovered."""
        last = self.side - 1
        square = Square(_within("row", row, 0, last), _within("col", col, 0, last))
        call = self.root
        while call.board.covered != square:
            call = self.child(call, self.visit_of(call, square))
        return call.covered_by if call.covered_by <= self.step else UNCOVERED

    def grid(self) -> "Numbers":
        """`number_at` for every square, as a NumPy array. k is at most 13."""
        # Imported here so that stepping and the small commands start without NumPy.
        from solver.bulk import numbers

        if self.k > MAX_GRID_K:
            raise ValueError(f"grid() goes to k = {MAX_GRID_K}, not {self.k}; use number_at()")
        return numbers(self.root, self.order, self.step, self.region)


def _within(name: str, value: int, low: int, high: int) -> int:
    if not low <= index(value) <= high:
        raise ValueError(f"{name} must be from {low} to {high}, not {value}")
    return index(value)
