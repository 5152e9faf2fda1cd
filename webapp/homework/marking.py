"""The verdicts on many printouts, as a table: text, CSV or JSON."""

import csv
import gc
import io
import json
import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from solver import Square
from webapp.homework import printout
from webapp.homework.report import Report, Status, Task
from webapp.inputs.query import InputError
from webapp.text.language import _, sentences

COLUMNS = ("file", "status", "side", "row", "col", "verdict", "cause")
_WINDOW = 16
_SHOWN_AS_IS = re.compile(r"(0|[1-9]\d{0,3})( (0|[1-9]\d{0,3}))*", re.ASCII).fullmatch
"""A run's input, such as 3 1 5, which a spreadsheet leaves alone."""


class Marked(NamedTuple):
    name: str
    reports: list[Report]
    unusable: bool = False
    """Whether its one report only says why it could not be checked."""

    @property
    def worst(self) -> Report:
        return max(self.reports, key=lambda report: report.status)

    @property
    def status(self) -> Status:
        return self.worst.status

    @property
    def verdict(self) -> str:
        """In one line: the headline, and the first reason if it is not valid."""
        worst = self.worst
        verdict = sentences(worst.headline, *worst.notes[: 1 if worst.status else 0])
        if len(self.reports) > 1:
            number = [report is worst for report in self.reports].index(True) + 1
            counts = {"number": number, "n": len(self.reports)}
            verdict = _("Board {number} of {n}: {verdict}", verdict=verdict, **counts)
        return verdict

    def without_boards(self) -> "Marked":
        """The words alone, which are small enough to keep for a whole class."""
        return self._replace(reports=[replace(report, drawn=None) for report in self.reports])


def collect_garbage_rarely() -> None:
    """For a process that marks a class. The search for causes keeps many small objects."""
    gc.set_threshold(100_000)


def mark(name: str, data: bytes | str, task: Task) -> Marked:
    # Imported here, so that the commands that check nothing start without NumPy.
    from webapp.homework.checking import check

    try:
        data = data if isinstance(data, str) else printout.decoded(data)
        return Marked(name, check(data, task))
    except InputError as error:
        return unusable(name, str(error))


def unusable(name: str, reason: str) -> Marked:
    return Marked(name, [Report(Status.UNDECIDED, reason)], unusable=True)


def table_row(marked: Marked) -> dict[str, object]:
    """The value in each of the COLUMNS. One that is not known is None."""
    worst = marked.worst
    height, width = worst.shape or (None, None)
    row, col = worst.counting.row_and_col(worst.special) if worst.special else (None, None)
    cause = sentences(*(cause.text for cause in worst.causes))
    name, verdict, cause = map(_printable, (marked.name, marked.verdict, cause))
    side = height if height == width else f"{height} × {width}"
    values = (name, int(marked.status), side, row, col, verdict, cause)
    return dict(zip(COLUMNS, values, strict=True))


def _printable(name: str) -> str:
    return "".join(char if char.isprintable() else " " for char in name)


def as_csv(table: list[Marked]) -> bytes:
    """With a byte-order mark, without which Excel takes Chinese for the local code page."""
    text = io.StringIO()
    rows = [map(_as_text_cell, table_row(marked).values()) for marked in table]
    csv.writer(text).writerows([COLUMNS, *rows])
    return text.getvalue().encode("utf-8-sig")


def _as_text_cell(value: object) -> object:
    """An apostrophe keeps a spreadsheet from running a name as a formula, or reading a number."""
    if not isinstance(value, str) or not value:
        return value
    text = printout.plain(value).strip()
    is_formula = text.startswith(("=", "+", "-", "@")) and len(text) > 1
    is_number = text[:1].isdecimal() and not text.strip("0123456789.,:/-+eE% ")
    return f"'{value}" if is_formula or (is_number and not _SHOWN_AS_IS(value)) else value


def as_json(table: list[Marked]) -> bytes:
    rows = [table_row(marked) | {"notes": _report_lines(marked)} for marked in table]
    return (json.dumps(rows, ensure_ascii=False, indent=2) + "\n").encode()


def as_text(table: list[Marked]) -> bytes:
    """All that was found in one file, or a line for each of several and then their count."""
    if len(table) == 1:
        lines = _report_lines(table[0])
    else:
        names = [_printable(marked.name) for marked in table]
        width = max(map(len, names), default=0)
        lines = [
            f"{row['status']}  {name:{width}}  {sentences(str(row['verdict']), str(row['cause']))}"
            for name, row in zip(names, (table_row(marked) for marked in table), strict=True)
        ] + [tally(table)]
    return "".join(f"{line}\n" for line in lines).encode()


def tally(table: list[Marked]) -> str:
    valid, faulty, other = ([marked.status for marked in table].count(status) for status in Status)
    return _(
        "Valid: {valid}. Faulty: {faulty}. Undecided or unreadable: {other}.",
        valid=valid,
        faulty=faulty,
        other=other,
    )


def _report_lines(marked: Marked) -> list[str]:
    lines = []
    for number, report in enumerate(marked.reports, 1):
        headline, *notes = report.lines()
        lines.append(f"{number}. {headline}" if len(marked.reports) > 1 else headline)
        lines += [f"  {note}" for note in notes]
    return lines


def board_lines(report: Report) -> list[str]:
    """The board with brackets round each square at fault; of a large one, the part at the first."""
    if not report.drawn:
        return []
    board, verdict = report.drawn
    first = divmod(int(verdict.at_fault.argmax()), board.ids.shape[1])
    rows, cols = (
        window(at, side, _WINDOW) for at, side in zip(first, board.ids.shape, strict=True)
    )
    squares = [[Square(row, col) for col in cols] for row in rows]
    labels = {
        square: _printable(str(board.label(square))[:12]) for row in squares for square in row
    }
    width = max(map(len, labels.values()))

    def cell(square: Square) -> str:
        label = labels[square].rjust(width)
        return f"[{label}]" if verdict.at_fault[square] else f" {label} "

    return ["".join(map(cell, row)).rstrip() for row in squares]


def window(at: int, side: int, size: int) -> range:
    """Up to `size` of the rows or columns, with `at` near their middle."""
    start = max(0, min(at - size // 2, side - size))
    return range(start, min(side, start + size))


FORMATS: dict[str, Callable[[list[Marked]], bytes]] = {
    "text": as_text,
    "csv": as_csv,
    "json": as_json,
}
