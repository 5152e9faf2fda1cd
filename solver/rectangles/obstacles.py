"""Why a board has no tiling, as a proof that a reader can check on a picture."""

from dataclasses import dataclass

from solver.board import QUADRANTS, Rect, Square, Tile
from solver.rectangles.board import Board, can_tile, squares_of


@dataclass(frozen=True)
class Area:
    """The squares to cover are not a multiple of three: `over` of them would be left."""

    over: int


@dataclass(frozen=True)
class TooThin:
    """The board is one square wide, and a tile is two."""


@dataclass(frozen=True)
class Marking:
    """No tile covers two of the marked squares, and they outnumber the tiles."""

    marked: list[Square]


@dataclass(frozen=True)
class Stranded:
    """Once `tile` is laid, no tile can cover `square`."""

    tile: Tile
    square: Square


@dataclass(frozen=True)
class Pocket:
    """Once `tile` is laid, `squares` are cut off from the rest, and are no multiple of three."""

    tile: Tile
    squares: list[Square]


@dataclass(frozen=True)
class DeadEnd:
    """Only two tiles can cover `square`, and each of these attempts fails."""

    square: Square
    attempts: list[Stranded | Pocket]


Disproof = Area | TooThin | Marking | DeadEnd


def special_squares(rows: int, cols: int) -> list[Square]:
    """The squares that can be the special square of a board that is then tiled."""
    return [s for s in squares_of(Rect(0, 0, rows, cols)) if can_tile(rows, cols, s)]


def obstacle(board: Board) -> Disproof | None:
    """The proof that the board has no tiling. None where it has one."""
    if board.tileable:
        return None
    if min(board.rows, board.cols) == 1:
        return TooThin()
    if over := board.to_cover % 3:
        return Area(over)
    free = set(squares_of(board.rect)) - set(board.taken)
    marked = sorted(square for square in free if square.row % 2 == 0 and square.col % 2 == 0)
    if len(marked) > board.total:
        return Marking(marked)
    return _dead_end(board, free)


def _dead_end(board: Board, free: set[Square]) -> DeadEnd:
    """The last kind of proof: only two tiles can cover a square beside the special one."""
    assert board.special
    square = min(
        (near for near in _neighbours(board.special) if near in free),
        key=lambda near: len(_tiles_on(near, free)),
    )
    return DeadEnd(square, [_attempt(tile, free) for tile in _tiles_on(square, free)])


def _attempt(tile: Tile, free: set[Square]) -> Stranded | Pocket:
    left = free - set(tile.squares)
    for square in squares_of(Rect(tile.top - 1, tile.left - 1, 4, 4)):
        if square in left and not _tiles_on(square, left):
            return Stranded(tile, square)
    # The tile and the special square have cut the board in two.
    pocket = min(_island(min(left), left), _island(max(left), left), key=len)
    return Pocket(tile, sorted(pocket))


def _island(start: Square, free: set[Square]) -> set[Square]:
    island, edge = {start}, {start}
    while edge:
        edge = {near for square in edge for near in _neighbours(square) if near in free} - island
        island |= edge
    return island


def _neighbours(square: Square) -> list[Square]:
    row, col = square
    return [Square(row - 1, col), Square(row, col - 1), Square(row, col + 1), Square(row + 1, col)]


def _tiles_on(square: Square, free: set[Square]) -> list[Tile]:
    corners = squares_of(Rect(square.row - 1, square.col - 1, 2, 2))
    tiles = (Tile(top, left, missing) for top, left in corners for missing in QUADRANTS)
    return [tile for tile in tiles if square in tile.squares and free.issuperset(tile.squares)]
