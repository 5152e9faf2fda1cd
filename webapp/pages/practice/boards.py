"""Read the board of Tile by hand from an address or the size menu, and write it back."""

from solver import Square
from solver.rectangles import Board
from webapp.inputs.query import Query, parse_special, parse_tiling
from webapp.inputs.rectangle import board_fields
from webapp.pages.practice.placing import KS, MAX_SIDE


def parse_board(query: Query) -> Board:
    """The board given by `rows` and `cols`, or by `k`. Only some areas need a special square."""
    if "rows" not in query and "cols" not in query:
        tiling = parse_tiling(query, ks=KS)
        return Board(tiling.side, tiling.side, tiling.special)
    board = _resized(*_size(query), None)
    return _with_special(board, query, 0) if board.special else board


def address_fields(board: Board) -> dict[str, object]:
    """A board of side 2^k is written with `k`, so that links to other pages can keep it."""
    for k in KS:
        if board.special and board.rows == board.cols == 2**k:
            return {"k": k, **board.special._asdict()}
    return board_fields(board)


def board_from_menu(board: Board, action: Query, base: int) -> Board | None:
    """The board that the size menu asks for, if this action comes from that menu.

    The special square moves to the nearest square of the new board, unless the user typed another.
    """
    if "k" in action:
        side = 2 ** action.number("k", KS[0], KS[-1])
        return _resized(side, side, board.special)
    chosen = None
    if "rows" in action or "cols" in action:
        chosen = _resized(*_size(action), board.special)
    if "row" in action or "col" in action:
        chosen = chosen or board
        shown = [str(at + base) for at in board.special or ()]
        if chosen.special and [action.text("row"), action.text("col")] != shown:
            return _with_special(chosen, action, base)
    return chosen


def _size(query: Query) -> tuple[int, int]:
    return query.number("rows", 1, MAX_SIDE), query.number("cols", 1, MAX_SIDE)


def _resized(rows: int, cols: int, near: Square | None) -> Board:
    if not Board(rows, cols).needs_special:
        return Board(rows, cols)
    if near is None:
        return Board(rows, cols, Square(0, 0))
    return Board(rows, cols, Square(min(near.row, rows - 1), min(near.col, cols - 1)))


def _with_special(board: Board, query: Query, base: int) -> Board:
    named = parse_special(query, board.rows, board.cols, base)
    return Board(board.rows, board.cols, named or board.special)
