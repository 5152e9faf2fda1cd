"""A quick run of the textbook's program, or of a bug of it, that gives only its writes.

The search for a printout's cause makes thousands of runs, which is too many for the machine in
solver/programs. A test checks that both make the same writes.
"""

from collections.abc import Callable, Sequence

from solver.board import Square
from solver.calls import VISITS
from solver.textbook.program import Arguments, Variant, WriteLine, effect_of
from solver.tiling import Tiling

Fields = tuple[int, int, int]
"""One write: its row, its column and its number. The square may be off the board."""


def first_call(side: int, special: Square) -> Arguments:
    return (0, 0, special.row, special.col, side)


def execute(
    program: Variant,
    side: int,
    special: Square,
    visits: Sequence[int],
    write: Callable[[Fields], None],
) -> None:
    """Call `write` for each write; it may raise to stop the run. `visits` orders the blocks."""
    blocks = [program.blocks[quadrant] for quadrant in visits]
    plan = [(effect_of(block), *_timing(block.write)) for block in blocks]
    tile, base_size = 0, program.base_size

    def chess_board(tr: int, tc: int, dr: int, dc: int, size: int) -> None:
        """A call that has got past its base case."""
        nonlocal tile
        s = size // 2
        t = tile = tile + 1
        for effect, ahead, after_call in plan:
            _inside, square, call = effect(tr, tc, dr, dc, size, s)
            if square and not after_call:
                write((*square, t if ahead is None else tile + ahead))
            if call and s > base_size:
                chess_board(*call)
            if square and after_call:
                write((*square, t if ahead is None else tile + ahead))
            if not program.shares_counter:
                tile = t

    if side > base_size:
        chess_board(*first_call(side, special))


def _timing(write: WriteLine | None) -> tuple[int | None, bool]:
    """What a write adds to the counter (None if it writes t), and whether it follows the call."""
    if not write:
        return None, False
    return {"t": None, "tile": 0, "tile + 1": 1}[write.value], write.after_call


def writes_of(program: Variant, side: int, special: Square, visits: Sequence[int]) -> list[Fields]:
    writes: list[Fields] = []
    execute(program, side, special, visits, writes.append)
    return writes


def printed(program: Variant, tiling: Tiling) -> dict[Square, int] | None:
    """The number that the program leaves on each square, or None if it writes off the board."""
    writes = writes_of(program, tiling.side, tiling.special, VISITS[tiling.order])
    numbers = {Square(row, col): number for row, col, number in writes}
    return numbers if all(map(tiling.region.holds, numbers)) else None
