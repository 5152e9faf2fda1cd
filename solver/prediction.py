"""What is wrong with a guess at the next tile."""

from enum import Enum, auto

from solver.board import Square, Tile
from solver.tiling import Tiling


class Mistake(Enum):
    WRONG_SUB_BOARD = auto()
    OFF_CENTRE = auto()
    WRONG_ROTATION = auto()


def mistake(tiling: Tiling, guess: Tile) -> Mistake | None:
    """Judge a tile that fits the board as the next of an unfinished run. None: it is right."""
    call = tiling.call(tiling.step + 1)
    if guess == call.tile:
        return None
    if Square(guess.top, guess.left) == Square(call.tile.top, call.tile.left):
        return Mistake.WRONG_ROTATION
    finished = tiling.at(tiling.total)
    numbers = {finished.number_at(*square) for square in guess.squares}
    is_another_calls_tile = len(numbers) == 1
    inside = sum(call.region.holds(square) for square in guess.squares)
    if tiling.step and (is_another_calls_tile or inside < 2):
        return Mistake.WRONG_SUB_BOARD
    return Mistake.OFF_CENTRE
