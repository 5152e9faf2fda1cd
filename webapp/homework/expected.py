"""Whether a board is the one for the input that the program was given."""

from dataclasses import replace

from solver import Square, Tiling
from webapp.homework.printout import MAX_SIDE
from webapp.homework.report import Counting, Report, Status
from webapp.inputs.query import Query
from webapp.text.language import N_, _, sentences
from webapp.text.words import size_name

FIELDS = ("k", "row", "col")
KS = range(MAX_SIDE.bit_length())
_BY_ONE = (-1, 1)


def parse_expected(query: Query, base: int = 0, ks: range = KS) -> Tiling:
    k = query.number("k", ks[0], ks[-1])
    row, col = (query.number(name, base, 2**k - 1 + base) - base for name in FIELDS[1:])
    return Tiling(k, row, col)


def for_input(report: Report, tiling: Tiling) -> Report:
    """The report, made faulty if its board is for another input."""
    if not (note := _difference(report, tiling)):
        return report
    headline = report.headline
    if report.status is Status.VALID:
        headline = _("A valid tiling, but for another input.")
    elif report.status is Status.UNDECIDED:
        headline = _("This board is for another input.")
    return replace(report, status=Status.FAULTY, headline=headline, notes=[note, *report.notes])


def _difference(report: Report, tiling: Tiling) -> str:
    shape, wanted = (tiling.side, tiling.side), report.counting.name(tiling.special)
    if report.shape and report.shape != shape:
        return _(
            "The board is {found}, where k = {k} asks for {size}.",
            found=size_name(*report.shape),
            k=tiling.k,
            size=size_name(*shape),
        )
    if report.causes:
        return ""  # They were proved for the expected input.
    if report.special and report.special != tiling.special and _is_surely_special(report):
        found = report.counting.name(report.special)
        return sentences(
            _("The special square should be {wanted}, not {found}.", wanted=wanted, found=found),
            _mistake(report.special, tiling, report.counting),
        )
    if report.drawn and not report.special and not report.drawn[1].at_fault[tiling.special]:
        return _("The special square, {wanted}, is under a tile.", wanted=wanted)
    return ""


def _is_surely_special(report: Report) -> bool:
    """Whether the mark is sure. On a faulty board, a lone number may be one more fault."""
    if report.status is not Status.FAULTY or not report.drawn or not report.special:
        return True
    label = report.drawn[0].label(report.special)
    return isinstance(label, str) or label < 0


def _mistake(found: Square, tiling: Tiling, counting: Counting) -> str:
    """The way of misreading the input that puts the special square here, if only one does."""
    (row, col), last = tiling.special, tiling.side - 1
    misreadings = {
        N_("That is transposed: the row and the column are swapped."): [(col, row)],
        N_("That is off by one, as if the input counted from 1."): [(row - 1, col - 1)],
        N_("That is off by one, as if the input counted from 0."): [(row + 1, col + 1)],
        N_("That is where it would be with the board upside down."): [(last - row, col)],
        N_("That is transposed and off by one."): [
            (col + d, row + d) for d in _BY_ONE if row != col
        ],
        N_("That is off by one."): [(row + d, col) for d in _BY_ONE]
        + [(row, col + d) for d in _BY_ONE],
    }
    if counting.upward_height:
        misreadings[N_("That is where it would be with x and y swapped.")] = [
            (last - col, last - row)
        ]
        misreadings[N_("That reads x and y as the row and the column.")] = [(col, last - row)]
    fitting = [message for message, squares in misreadings.items() if found in squares]
    return _(fitting[0]) if len(fitting) == 1 else ""
