"""Check the rows that a program printed for the black and white pieces."""

import re
from itertools import islice, pairwise

from solver.pieces import rules
from solver.pieces.rules import BASE_N, BLACK, EMPTY, MAX_N, WHITE
from webapp.homework.judges import JUDGES
from webapp.homework.printout import plain
from webapp.homework.report import Report, Status, Task, compared
from webapp.homework.submission import in_format, submission
from webapp.inputs.puzzle import BREACHES, plain_row
from webapp.inputs.query import InputError, Query
from webapp.text.language import _, sentences

_MAX_ROWS = 10_000
_PREFIX = re.compile(r".*[:：>]|\W*(step|move|row)?\s*\d+[.)]?|[/#]+", re.IGNORECASE)


def check_piece_rows(lines: list[str], task: Task) -> Report:
    judge = JUDGES[task.judge]
    given, lines = submission(lines, judge, task.expect)
    if not (rows := piece_rows(lines)):
        raise InputError(_("No rows of pieces found. Print them as in oooo****--, one a line."))
    n = Query.of({"n": given or rows[0].count(WHITE)}).number("n", BASE_N, MAX_N)
    if rows != (expected := rules.recursion_rows(n)):
        return _wrong_rows(n, rows, expected)
    headline = _("All {moves} moves are the recursion's for n = {n}.", moves=len(rows) - 1, n=n)
    return in_format(Report(Status.VALID, headline), lines, judge.answer(n), judge)


def piece_rows(lines: list[str]) -> list[str]:
    return list(islice(filter(None, map(_row, filter(None, lines))), _MAX_ROWS))


def _row(line: str) -> str:
    """The row of pieces on a line, with any stray characters, or "" if it has few pieces."""
    line = plain(line[: 10 * MAX_N]).strip()
    row = plain_row(line[prefix.end() :] if (prefix := _PREFIX.match(line)) else line)
    row = row.strip("[]").replace("'", "")
    mostly_pieces = 2 * sum(map(row.count, WHITE + BLACK + EMPTY)) > len(row)
    return row if mostly_pieces and WHITE in row and BLACK in row else ""


def _wrong_rows(n: int, rows: list[str], expected: list[str]) -> Report:
    notes, quotes = [], []
    if rows[0] == expected[0]:
        for step, (before, after) in enumerate(pairwise(rows), 1):
            if reason := _illegal(before, after):
                notes.append(sentences(_("Move {step} is illegal.", step=step), reason))
                break
    if len(rows) != len(expected):
        found, moves = len(rows) - 1, len(expected) - 1
        notes.append(_("Moves printed: {found}. The recursion makes {n}.", found=found, n=moves))
    for step, (row, wanted) in enumerate(zip(rows, expected, strict=False)):
        if row != wanted:
            notes.append(_("Row {step} is the first to differ. The start is row 0.", step=step))
            quotes = compared(row, wanted)
            break
    headline = _("These are not the recursion's rows for n = {n}.", n=n)
    return Report(Status.FAULTY, headline, notes, quotes=quotes)


def _illegal(before: str, after: str) -> str:
    if sorted(before) != sorted(after) or EMPTY * 2 not in after:
        return _("A row keeps all its pieces, and two empty places side by side.")
    source = after.index(EMPTY)
    if breach := rules.breach(before, source):
        return _(BREACHES[breach])
    if rules.moved(before, source) != after:
        return _("The pair keeps its order, and no other piece moves.")
    return ""
