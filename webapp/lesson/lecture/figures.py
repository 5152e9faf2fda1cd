"""The boards beside a screen's words. Each is a small description, drawn only when it is shown."""

from itertools import product
from typing import NamedTuple

from solver import Region, Square, SubBoard, Tile, Tiling
from webapp.lesson.lecture.diagrams import Pieces, Tree


class Board(NamedTuple):
    """A board with the tiles that `tiling` has laid, or else with `tiles`."""

    tiling: Tiling
    tiles: tuple[Tile, ...] | None = None
    apart: tuple[Region, ...] = ()
    """The boards that are divided, and so hold their four sub-boards apart."""
    focus: Region | None = None
    wrong: tuple[Square, ...] = ()
    shaded: tuple[Region, ...] = ()
    """The empty squares of each take the colour that goes with its size."""
    numbers: bool = False
    axes: bool = False
    caption: str = ""


class Gallery(NamedTuple):
    """Four boards, in two rows."""

    boards: tuple[Board, ...]


Figure = Board | Gallery | Tree | Pieces


def empty_squares(tiling: Tiling, region: Region) -> list[Square]:
    top, left, size = region
    places = product(range(top, top + size), range(left, left + size))
    return [Square(*place) for place in places if not tiling.number_at(*place)]


def divided(tiling: Tiling) -> Board:
    """The board with its four sub-boards apart."""
    return Board(tiling, apart=(tiling.region,))


def at_work(tiling: Tiling) -> Board:
    """The board just after its newest tile was laid: each call that waits has its board apart."""
    *waiting, newest = (call.region for call in tiling.calls)
    return Board(tiling, apart=tuple(waiting), focus=newest, numbers=True)


def alone(board: SubBoard) -> Board:
    """A sub-board as its own call sees it, with its centre tile laid."""
    (top, left, size), (row, col) = board
    return Board(Tiling(size.bit_length() - 1, row - top, col - left, step=min(size - 1, 1)))
