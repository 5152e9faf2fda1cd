"""A board of any size, read from an address or the command line."""

from solver.rectangles import MAX_SIDE, Answer, Board
from webapp.inputs.query import Query, parse_special

USUAL_ROWS, USUAL_COLS = 7, 10


def parse_size(query: Query) -> Board:
    """A board with no special square. `rows` and `cols` come together, or not at all."""
    if "rows" not in query and "cols" not in query:
        return Board(USUAL_ROWS, USUAL_COLS)
    return Board(query.number("rows", 1, MAX_SIDE), query.number("cols", 1, MAX_SIDE))


def parse_board(query: Query) -> Board:
    board = parse_size(query)
    return Board(board.rows, board.cols, parse_special(query, board.rows, board.cols))


def parse_answer(query: Query, *, finished: bool = False) -> Answer:
    """With no `step`, the answer is at its start, or at its end if `finished`."""
    board = parse_board(query)
    answer = Answer(board)
    # A link whose special square was edited may have a step that only a tiling would reach.
    most = max(answer.total, board.total)
    return answer.at(min(query.number("step", 0, most, most if finished else 0), answer.total))


def board_fields(board: Board) -> dict[str, object]:
    special = board.special._asdict() if board.special else {}
    return {"rows": board.rows, "cols": board.cols, **special}


def answer_fields(answer: Answer) -> dict[str, object]:
    return board_fields(answer.board) | {"step": answer.step}
