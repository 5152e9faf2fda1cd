"""Tell when lines that look like a faulty board may be something else.

A valid tiling proves that it is a board. A faulty one does not: a border or a log of calls can look
the same, above all at 4 × 4, since a call has four coordinates. Such lines are left undecided.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, groupby, product
from operator import ne

from solver import Tiling
from solver.calls import SPECIAL
from solver.judging.judge import judge
from webapp.homework.tables import Table, labelled
from webapp.homework.tokens import Line, Tokens

LOG_WIDTH = 4
"""A log often has this many numbers on a line, and so does a board of 4 × 4."""


def doubtful_row(board: Table, log_widths: set[int]) -> Tokens | None:
    """The first or last row, if it may be a border, or a line of a log in place of a lost row.

    `log_widths` are the lengths of the printout's lines of numbers that belong to no board.
    """
    rows = board.rows
    if len(rows) == 2:
        return None if [*chain(*rows)].count("-1") == 1 else rows[0]
    if _has_border(rows):
        return rows[0]
    for edge, neighbour in (rows[:2], rows[:-3:-1]):
        if len(edge) in log_widths or _is_unlike(edge, neighbour):
            return edge
    return _stand_in_for_lost_row(rows) if board.shape == (LOG_WIDTH, LOG_WIDTH) else None


def _has_border(rows: list[Tokens]) -> bool:
    """Whether the top row and the left column have one label, which is rare inside them."""
    border = {*rows[0], *(row[0] for row in rows)}
    inside = (token for row in rows[1:-1] for token in row[1:-1])
    return len(border) == 1 and sum(token in border for token in inside) < 2


def _is_unlike(edge: Tokens, neighbour: Tokens) -> bool:
    """Whether a row has varied labels, few of which go on into the next row as tiles would."""
    shared = sum(map(set(neighbour).__contains__, edge))
    return 2 * shared < len(edge) and max(Counter(edge).values()) < len(edge) - 1


def _stand_in_for_lost_row(rows: list[Tokens]) -> Tokens | None:
    """The first or last of four rows, if the other three could be a valid board that lost a row.

    If that valid board differs from the four rows in only one square, they are a board with one
    wrong label.
    """
    for edge, others in ((rows[0], rows[1:]), (rows[-1], rows[:-1])):
        if all(map(str.isdecimal, edge)):
            differences = [sum(map(ne, chain(*rows), chain(*one))) for one in _completed(others)]
            if differences and min(differences) > 1:
                return edge
    return None


def _completed(rows: list[Tokens]) -> Iterator[list[Tokens]]:
    """The valid 4 × 4 boards that one more row makes of these three.

    That size has just one tiling for each special square, which is the recursion's.
    """
    for special_row, special_col in product(range(4), repeat=2):
        grid = Tiling(2, special_row, special_col).grid().tolist()
        for lost in range(4):
            pairs = set(zip(chain(*grid[:lost], *grid[lost + 1 :]), chain(*rows), strict=True))
            if len(label_of_tile := dict(pairs)) < len(pairs):
                continue  # Some tile would have two labels.
            # If the special square was in the lost row, it is most likely marked in a usual way.
            for mark in [label_of_tile[SPECIAL]] if SPECIAL in label_of_tile else ["-1", "0"]:
                board = [[label_of_tile.get(tile, mark) for tile in row] for row in grid]
                if not judge(labelled(board)).faults:
                    yield board


def boards_or_logs(lines: list[Line], boards: list[Table]) -> list[Table]:
    """The blocks of four lines of four numbers, among the lines that were not read as boards.

    Each may be a badly faulty board or a short log. Words beside the numbers make it a log, unless
    the rows of the boards have such words too.
    """
    usual_words = {(), *(board.lines[0].words for board in boards)}
    fours = [line for line in lines if _has_four_numbers(line)]
    runs = list(_adjacent(fours))
    if len(runs) == len(fours):  # A board may have an empty line after each row.
        runs = [fours]
    return [
        Table(run, [line.after_words for line in run])
        for run in runs
        # The first line may also hold a prompt.
        if len(run) == LOG_WIDTH and all(line.words in usual_words for line in run[1:])
    ]


def _has_four_numbers(line: Line) -> bool:
    row = line.after_words
    return len(row) == LOG_WIDTH and Line(line.number, row).is_numbers


def _adjacent(lines: list[Line]) -> Iterator[list[Line]]:
    """The runs of lines that follow one another in the printout, with nothing between them."""
    for _offset, run in groupby(enumerate(lines), lambda pair: pair[1].number - pair[0]):
        yield [line for _index, line in run]
