"""The small, fixed boards that illustrate the first screen and the Why it works tab."""

from dataclasses import replace

from solver import Tiling
from webapp.drawing.scenes import Scene, tiling_scene


def tile_turns(colours: str) -> list[Scene]:
    """The four ways that a tile can lie, each on a 2 × 2 board."""
    return [_plain(Tiling(1, row, col), colours) for row in (1, 0) for col in (1, 0)]


def poster(colours: str) -> Scene:
    return _plain(Tiling(4, 2, 10), colours)


def induction(colours: str) -> list[Scene]:
    """The base case, and then a 4 × 4 board: divided, with its centre tile, and covered."""
    board = Tiling(2, 0, 3)
    apart = frozenset([board.region.rect])
    divided = replace(_plain(board.at(0), colours), divided=apart)
    stars = frozenset(board.tile(1).squares)
    four_problems = replace(_plain(board, colours).until(1), divided=apart, stars=stars)
    return [_plain(Tiling(1, 0, 1), colours), divided, four_problems, _plain(board, colours)]


def _plain(tiling: Tiling, colours: str) -> Scene:
    return tiling_scene(tiling, colours=colours, numbers=False, cards=False)
