"""Choose the boards among a printout's tables.

The surest kind goes first, and takes its lines out of the text:
1. whole rectangles, and squares whose labels repeat as tiles' do, however the lines are cut;
2. other squares of numbers, since a bug can leave little that is like a tile;
3. whatever else repeats like tiles, which is a misshapen board, and is refused;
4. boards of 2 × 2, which a pair of coordinates can look like;
5. if there is nothing else, a whole board on one line.

Each result also says whether one of its lines may not be a row at all: see doubts.py.
"""

from itertools import chain, pairwise, starmap
from math import isqrt
from operator import eq
from statistics import median_low
from typing import NamedTuple

from solver.judging.blanks import blank_labels
from solver.judging.judge import is_whole_rectangle, judge
from webapp.homework import progress
from webapp.homework.doubts import LOG_WIDTH, boards_or_logs, doubtful_row
from webapp.homework.misshapen import refuse_misshapen
from webapp.homework.pairs import two_by_twos
from webapp.homework.printout import MAX_BOARDS, MAX_MOMENTS, MAX_SIDE, too_many_boards
from webapp.homework.progress import Result
from webapp.homework.tables import (
    CLEAR,
    TILED,
    Table,
    goes_on,
    labelled,
    numbers_columns,
    ragged_tables,
    tables,
)
from webapp.homework.tokens import BLANK, CUTS, Line, Splitter, cut_lines, text_lines
from webapp.inputs.query import InputError
from webapp.text.language import _

_MARGIN = 2
"""How many lines as long as its rows may stand beside a board, as a border or a title does."""
_LONE_MARKS = ("-1", "0", "X", "*", "#")
_LAST_LINES = 8 * MAX_SIDE
"""A long log is slow to cut, so only this many lines at the end are cut in more than one way."""


class Reading(NamedTuple):
    results: list[Result]
    unread: list[Line]
    """Lines of numbers that are part of no board."""


def read_boards(text: str, base: int = 0, side: int | None = None) -> Reading:
    """The results in a printout. `side` is the side of the expected board, if there is one."""
    printout = _Printout(text)
    if sum("..." in line.tokens and line.is_numbers for line in printout.lines) > 1:
        raise InputError(_("The board was cut short with “...”. Print every square."))
    _take_boards(printout, base, side)
    found = sorted(printout.boards, key=lambda board: board.lines[0].number)
    _refuse_past_limits(found, printout.number_lines())
    unread = printout.unread()
    if not found:
        return Reading(_lone_square(printout.lines, side, text), unread)
    results = _results(found, unread, side)
    _refuse_partial(results, printout.goes_on_after(found[-1]))
    if side not in (None, LOG_WIDTH):
        return Reading(results, unread)
    # A block that may be a board must not be passed over, or faulty work would pass.
    blocks = boards_or_logs(printout.left(), found)[:MAX_BOARDS]
    printout.take(blocks)
    start = found[0].lines[0].number
    above = [_in_doubt(block) for block in blocks if block.lines[0].number < start]
    below = [_in_doubt(block) for block in blocks if block.lines[0].number > start]
    return Reading([*above, *results, *below], printout.unread())


def _results(found: list[Table], unread: list[Line], side: int | None) -> list[Result]:
    """The boards that are not progress. One of the expected size is surely a board."""
    log_widths = {len(line.tokens) for line in unread}

    def result(above: Table | None, board: Table) -> Result:
        row = None if board.shape == (side, side) else doubtful_row(board, log_widths)
        return Result(labelled(board.rows), " ".join(row or []), _touches(above, board))

    return progress.results(map(result, [None, *found], found))


def _in_doubt(block: Table) -> Result:
    return Result(labelled(block.rows), " ".join(block.rows[0]))


def _refuse_partial(results: list[Result], has_more_lines: bool) -> None:
    """Raise an error if the boards may be only a part of what the program meant to print."""
    if any(starmap(_are_parts_of_one_board, pairwise(results))):
        raise InputError(
            _(
                "These rows are not a square. They may be the left part of a larger board. "
                "If they are several boards, print an empty line between them."
            )
        )
    if progress.is_empty(results[-1].board) and has_more_lines:
        raise InputError(
            _(
                "The last board is empty, and the lines after it cannot be read as a board. "
                "Print the finished board with a label on every square."
            )
        )


def _refuse_past_limits(found: list[Table], left: list[Line]) -> None:
    if not found and any(len(line.tokens) > MAX_SIDE + _MARGIN for line in left):
        raise InputError(
            _(
                "A line has more labels than the longest row, which has {most}. "
                "Print one row a line.",
                most=MAX_SIDE,
            )
        )
    if any(max(board.shape) > MAX_SIDE for board in found):
        raise InputError(_("A board can have at most {most} squares a side.", most=MAX_SIDE))
    if len(found) > MAX_MOMENTS:
        raise too_many_boards()


def _touches(above: Table | None, board: Table) -> bool:
    """Whether a board starts under one of the same width, no further from it than its rows are."""
    if not above or above.shape != board.shape:
        return False
    first, second = board.lines[0].number, board.lines[:2][-1].number
    return first - above.lines[-1].number <= second - first


def _are_parts_of_one_board(above: Result, below: Result) -> bool:
    """Whether two squares with nothing between them may be the left half of one larger board.

    Separate boards would each have a special square, and would use some of the same labels.
    """
    if not below.touches or below.earlier:
        return False
    boards = above.board, below.board
    are_marked = all((blank_labels(board) & (board.uses() == 1)).any() for board in boards)
    return not are_marked or len({*above.board.labels} & {*below.board.labels}) < 2


class _Printout:
    """A printout while it is read: the boards found so far, and the lines that are left."""

    def __init__(self, text: str) -> None:
        self._texts = text_lines(text)
        self.lines = cut_lines(self._texts, CUTS[0])
        self.boards: list[Table] = []

    def left(self, cut: Splitter = CUTS[0]) -> list[Line]:
        """The lines that no board has taken, cut into tokens in this way."""
        if cut is CUTS[0]:
            return [line for line in self.lines if self._texts[line.number]]
        return cut_lines(self._texts, cut, max(0, len(self._texts) - _LAST_LINES))

    def number_lines(self) -> list[Line]:
        return [line for line in self.left() if line.is_numbers]

    def unread(self) -> list[Line]:
        """The lines of numbers that are left, except those that only number the columns."""
        return [line for line in self.number_lines() if not numbers_columns(line.tokens)]

    def take(self, boards: list[Table]) -> None:
        self.boards += boards
        for line in chain.from_iterable(board.lines for board in boards):
            self._texts[line.number] = ""

    def goes_on_after(self, board: Table) -> bool:
        """Whether the lines after a board could be another, in a form that cannot be read."""
        last = board.lines[-1].number
        has_numbers = any(line.number > last for line in self.number_lines())
        return has_numbers or sum(map(bool, self._texts[last:])) >= len(board.rows)


def _take_boards(printout: _Printout, base: int, side: int | None) -> None:
    """Find the printout's boards, in the order that this module's docstring gives."""
    found = printout.boards
    for cut in CUTS:
        for table in list(tables(printout.left(cut))):
            is_wide = min(table.shape) > 3 and _is_rectangle(table)
            printout.take(list(filter(_could_be_whole, [table] if is_wide else _squares(table))))
    for cut in CUTS:
        printout.take([] if found else _narrow_rectangle(list(tables(printout.left(cut)))))
    printout.take(list(filter(_is_badly_faulty, tables(printout.left()))))
    sides = {board.shape[1] for board in found}
    for cut in CUTS:
        for table in ragged_tables(printout.left(cut)):
            refuse_misshapen(table, sides, base)
        if cut is CUTS[0] or not found:
            printout.take(two_by_twos(tables(printout.left(cut)), side, alone=not found))
    if not found:
        folded = list(map(_folded_into_square, printout.left()))
        printout.take(list(filter(_is_surely_board, folded)))
        if len(folded) == 1:
            printout.take(two_by_twos(folded, side, alone=False))


def _narrow_rectangle(left: list[Table]) -> list[Table]:
    """A rectangle under four squares wide. Coordinates can look like one, so it must be alone."""
    if sum(not table.lines[0].words for table in left) != 1:
        return []
    return [table for table in left if _is_rectangle(table) and _could_be_whole(table)]


def _is_rectangle(table: Table) -> bool:
    height, width = table.shape
    if height == width or height > MAX_SIDE:
        return False
    return table.likeness >= CLEAR and is_whole_rectangle(labelled(table.rows))


def _squares(table: Table) -> list[Table]:
    """The table as one board, as several with nothing between them, or as one amid other lines."""
    height, side = table.shape
    if not 4 <= side <= height:
        return []
    # Five or six numbers to a line are more often the arguments of calls than a board.
    needed = TILED if side.bit_count() == 1 else CLEAR
    return _stacked(table, needed) or _amid_other_lines(table, needed)


def _stacked(table: Table, needed: float) -> list[Table]:
    """The table as square boards one under another, if they have the `needed` likeness."""
    height, side = table.shape
    if height % side:
        return []
    boards = [table.part(start, side) for start in range(0, height, side)]
    sample = boards[:: 1 + len(boards) // 20]
    # A faulty run's boards after each tile are less like tilings, but share most of their rows.
    is_progress = len(boards) > 2 and any(map(eq, boards[-2].rows, boards[-1].rows))
    likeness = median_low(board.likeness for board in sample)
    return boards if likeness >= (needed / 2 if is_progress else needed) else []


def _amid_other_lines(table: Table, needed: float) -> list[Table]:
    """The one square board in the table, if the lines above and below it are not rows."""
    height, side = table.shape
    starts = range(height - side + 1) if height <= side + 2 * _MARGIN else [height - side]
    start = max(starts, key=lambda start: table.part(start, side).likeness)
    board, others = table.part(start, side), (table.part(0, start), table.part(start + side, side))
    if any(other.likeness >= CLEAR for other in others):
        return []
    edges = [pair for at in (start, start + side) if len(pair := table.rows[at - 1 : at + 1]) == 2]
    if side > 4 and any(goes_on(*pair) for pair in edges):
        return []  # It has too many rows.
    if any(line.is_numbers for other in others for line in other.lines):
        return [board] if _is_surely_board(board) else []
    return [board] if board.likeness >= needed else []


def _is_surely_board(board: Table) -> bool:
    """Whether it is a square of 2^k rows, with nearly every label in an L shape."""
    height, side = board.shape
    return height == side > 2 and side.bit_count() == 1 and board.likeness >= CLEAR


def _could_be_whole(board: Table) -> bool:
    """Whether the table has a board's top row, and has lost no square.

    Some tile of a top row goes on into the second row. Only the special square can be printed as
    nothing. At the end of a row it may have been lost instead, so such a board is not called
    faulty.
    """
    if not any(map(eq, *board.rows[:2])):
        return False
    blanks = sum(row.count(BLANK) for row in board.rows)
    if blanks != 1:
        return not blanks
    verdict = judge(labelled(board.rows))
    return not verdict.faults or verdict.undecided or all(r[-1] != BLANK for r in board.rows)


def _is_badly_faulty(table: Table) -> bool:
    """Whether it is a square of numbers that a bug may have left with few tiles."""
    height, side = table.shape
    if height != side or side < 4 or side.bit_count() > 1:
        return False
    if table.is_list or (side == 4 and table.lines[0].words):
        return False
    return all(line.is_numbers for line in table.lines) or table.likeness > 0.2


def _folded_into_square(line: Line) -> Table:
    """The labels after the line's last word, in rows that make a square if their number allows."""
    labels = line.after_words or line.tokens
    side = isqrt(len(labels))
    if side * side != len(labels):
        return Table([line], [labels])
    return Table([line], [labels[start : start + side] for start in range(0, side * side, side)])


def _lone_square(lines: list[Line], side: int | None, text: str) -> list[Result]:
    """The board of 1 × 1, which is only its special square."""
    if lines and (side == 1 or len(text.split(maxsplit=1)) == 1):
        for line in reversed(lines):
            if line.tokens[-1] in _LONE_MARKS and (len(line.tokens) == 1 or side == 1):
                return [Result(labelled([line.tokens[-1:]]))]
    return []
