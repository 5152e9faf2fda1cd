"""The verdicts on many files, as a table: text, CSV or JSON."""

import csv
import io
import json
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from solver import Square
from webapp.homework import printout
from webapp.homework.report import Report, Status, Task
from webapp.inputs.query import InputError
from webapp.text.language import _, sentences

_WINDOW = 16
_WIDEST_NAME = 40
_BUGS_LISTED = 5
_SHOWN_AS_IS = re.compile(r"(0|[1-9]\d{0,3})( (0|[1-9]\d{0,3}))*", re.ASCII).fullmatch
"""Short numbers, such as a run's input or a list of lines, which a spreadsheet leaves alone."""


class Marked(NamedTuple):
    """The reports on one file."""

    name: str
    reports: list[Report]
    unusable: bool = False
    """Whether its one report only says why it could not be checked."""
    student: str = ""

    @property
    def worst(self) -> Report:
        return max(self.reports, key=lambda report: report.status)

    @property
    def status(self) -> Status:
        return self.worst.status

    @property
    def verdict(self) -> str:
        """The verdict in one line: the headline, and the first reason if it is not valid."""
        worst = self.worst
        headline = _as_sentence(worst.headline) if worst.program else worst.headline
        verdict = sentences(headline, *worst.notes[: 1 if worst.status else 0])
        if len(self.reports) > 1:
            number = [report is worst for report in self.reports].index(True) + 1
            counts = {"number": number, "n": len(self.reports)}
            verdict = _("Board {number} of {n}: {verdict}", verdict=verdict, **counts)
        return verdict

    def without_boards(self) -> "Marked":
        """The same verdicts without their boards, which are too large to keep for a class."""
        return self._replace(reports=[replace(report, drawn=None) for report in self.reports])


class TableRow(NamedTuple):
    """The columns of the CSV. A value that is not known is None or empty."""

    file: str
    status: int
    side: int | str | None
    row: int | None
    col: int | None
    verdict: str
    cause: str
    student: str
    line: str


def mark(name: str, data: bytes | str, task: Task) -> Marked:
    """The verdict on a printout."""
    # Imported here, so that the commands that check nothing start without NumPy.
    from webapp.homework.checking import check

    try:
        text = data if isinstance(data, str) else printout.decoded(data)
        return Marked(name, check(text, task))
    except InputError as error:
        return unusable(name, str(error))


def unusable(name: str, reason: str) -> Marked:
    return Marked(name, [Report(Status.UNDECIDED, reason)], unusable=True)


def table_row(marked: Marked) -> TableRow:
    worst = marked.worst
    height, width = worst.shape or (None, None)
    row, col = worst.counting.row_and_col(worst.special) if worst.special else (None, None)
    causes = (
        [_as_sentence(worst.bug)]
        if worst.program and worst.bug
        else [cause.text for cause in worst.causes]
    )
    return TableRow(
        file=_printable(marked.name),
        status=int(marked.status),
        side=height if height == width else f"{height} × {width}",
        row=row,
        col=col,
        verdict=_printable(marked.verdict),
        cause=_printable(sentences(*causes)),
        student=_printable(marked.student),
        line=" ".join(map(str, worst.program.lines if worst.program else ())),
    )


def _as_sentence(title: str) -> str:
    return _("{title}.", title=title)


def _printable(name: str) -> str:
    return "".join(char if char.isprintable() else " " for char in name)


def as_csv(table: list[Marked]) -> bytes:
    return csv_of([*map(table_row, table)])


def csv_of(rows: Sequence[TableRow]) -> bytes:
    """The CSV, with the byte-order mark without which Excel misreads Chinese."""
    text = io.StringIO()
    csv.writer(text).writerows([TableRow._fields, *(map(_as_text_cell, row) for row in rows)])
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
    rows = [table_row(marked)._asdict() | {"notes": _report_lines(marked)} for marked in table]
    return (json.dumps(rows, ensure_ascii=False, indent=2) + "\n").encode()


def as_text(table: list[Marked]) -> bytes:
    """All that was found in one file, or a line for each of several and then a summary."""
    lines = _report_lines(table[0]) if len(table) == 1 else _table_lines(table)
    return "".join(f"{line}\n" for line in lines).encode()


def _table_lines(table: list[Marked]) -> list[str]:
    rows = [*map(table_row, table)]
    width = min(max((len(row.file) for row in rows), default=0), _WIDEST_NAME)
    lines = [
        f"{row.status}  {row.file:{width}}  {sentences(row.verdict, row.cause)}" for row in rows
    ]
    if bugs := commonest_bugs([marked.worst.bug for marked in table]):
        lines.append(_("The commonest bugs"))
        lines += [f"{len(places):5}  {bug}" for bug, places in bugs]
    return [*lines, tally(rows)]


def commonest_bugs(bugs: Sequence[str]) -> list[tuple[str, list[int]]]:
    """The few bugs that recur most, each with its places in the list. "" stands for no bug."""
    places: dict[str, list[int]] = {}
    for place, bug in enumerate(bugs):
        places.setdefault(bug, []).append(place)
    shared = [(bug, its) for bug, its in places.items() if bug and len(its) > 1]
    return sorted(shared, key=lambda group: -len(group[1]))[:_BUGS_LISTED]


def tally(rows: Sequence[TableRow]) -> str:
    valid, faulty, other = ([row.status for row in rows].count(status) for status in Status)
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
    """The board as text, with brackets round each square at fault.

    Of a large board, only the part round the first fault is shown.
    """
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
