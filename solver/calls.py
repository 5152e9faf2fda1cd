"""One call of the recursion, and the numbers that each order gives to the calls below it.

call   the work on one sub-board: lay its centre tile, then cover its quadrants
order  the sequence of the calls, which changes the numbers and never the tiles
"""

from typing import NamedTuple

from solver.board import Region, SubBoard, Tile, tiles_in

SPECIAL = -1
UNCOVERED = 0

VISITS = {"rows": (0, 1, 2, 3), "columns": (0, 2, 1, 3), "levels": (0, 1, 2, 3)}
"""The quadrants, as each order visits them."""
ORDERS = tuple(VISITS)


def child_number(order: str, number: int, size: int, visit: int) -> int:
    """The tile that a call's `visit`-th child lays, given the call's own tile and size."""
    if order == "levels":
        return 4 * number - 2 + visit
    return number + 1 + visit * tiles_in(size // 2)


class Call(NamedTuple):
    """`number` is the tile that the call lays; `covered_by` is what is on its covered square."""

    board: SubBoard
    number: int
    covered_by: int

    @property
    def region(self) -> Region:
        return self.board.region

    @property
    def size(self) -> int:
        return self.board.region.size

    @property
    def level(self) -> int:
        return self.size.bit_length() - 1

    @property
    def tile(self) -> Tile:
        return self.board.tile

    def child(self, order: str, visit: int) -> "Call":
        board = self.board.split(VISITS[order][visit])
        number = child_number(order, self.number, self.size, visit)
        inherited = board.covered == self.board.covered
        return Call(board, number, self.covered_by if inherited else self.number)

    def laid(self, order: str, step: int) -> int:
        """How many tiles this call and those below it have laid after `step` steps."""
        if order != "levels":
            return clamp(step - self.number + 1, tiles_in(self.size))
        laid, first = 0, self.number
        for depth in range(self.level):
            laid += clamp(step - first + 1, 4**depth)
            first = child_number(order, first, self.size >> depth, 0)
        return laid


def clamp(count: int, most: int) -> int:
    return max(0, min(count, most))
