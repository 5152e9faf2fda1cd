"""What is wrong with a guess at the next tile."""

from enum import Enum, auto

from solver.board import Tile
from solver.tiling import Tiling


class Mistake(Enum):
    WRONG_SUB_BOARD = auto()
    OFF_CENTRE = auto()
    WRONG_ROTATION = auto()


def mistake(tiling: Tiling, guess: Tile) -> Mistake | None:
    """What is wrong with `guess` as the next tile, or None if it is right.

    The guess must fit on the board, and the run must be unfinished.
    """
    call = tiling.call(tiling.step + 1)
    if guess == call.tile:
        return None
    # A tile is turned either about its corner square or within its 2 × 2 block.
    if guess.corner == call.tile.corner or guess.square(0) == call.tile.square(0):
        return Mistake.WRONG_ROTATION
    inside = [square for square in guess.squares if call.region.holds(square)]
    if len(inside) < 2:
        return Mistake.WRONG_SUB_BOARD
    return Mistake.OFF_CENTRE
