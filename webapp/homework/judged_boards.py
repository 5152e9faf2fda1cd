"""Check a board for the judges that want a grid: the tiling first, then their own rules."""

from dataclasses import replace

from solver import Tiling
from solver.calls import SPECIAL
from solver.judging.likeness import recursion_for
from solver.judging.verdict import Labelled, Verdict
from webapp.homework.boards import check_boards
from webapp.homework.judges import JUDGES, Judge, spaced
from webapp.homework.printout import no_board, plain
from webapp.homework.report import Report, Status, Task, compared
from webapp.homework.submission import in_format, submission
from webapp.inputs.query import quoted
from webapp.text.language import _


def check_judged_board(lines: list[str], task: Task) -> Report:
    judge = JUDGES[task.judge]
    given, lines = submission(lines, judge, task.expect)
    reports = check_boards(plain("\n".join(lines)), replace(task, expect=given))
    if not reports:
        raise no_board()
    report = max(reports, key=lambda report: report.status is Status.FAULTY)
    if report.status is Status.FAULTY or not report.drawn:
        return report
    board, verdict = report.drawn
    if not judge.any_tiling and not verdict.faults and not report.tiling:
        headline = _("A valid tiling, but the judge takes only the recursion's tiles.")
        return replace(report, status=Status.FAULTY, headline=headline)
    if not (tiling := recursion_for(verdict)) or verdict.faults:
        return _misnumbered(report, judge, [])
    printed = list(spaced([board.labels[i] for i in row] for row in board.ids.tolist()))
    if judge.any_tiling and not _has_own_numbers(board, verdict):
        return _misnumbered(report, judge, [])
    wanted = printed if judge.any_tiling else list(judge.answer(tiling))
    for row, expected in zip(printed, wanted, strict=True):
        if row != expected:
            return _misnumbered(report, judge, compared(row, expected))
    # The numbers are the judge's, so it is beside the point which order they follow.
    report = in_format(replace(report, notes=report.notes[:1]), lines, wanted, judge)
    return report if given or report.status is Status.FAULTY else _unsure(report, judge, tiling)


def _has_own_numbers(board: Labelled, verdict: Verdict) -> bool:
    tiles = [label for label in board.labels if isinstance(label, int) and label > 0]
    marked = verdict.special is not None and board.label(verdict.special) == SPECIAL
    return marked and len(tiles) == board.ids.size // 3


def _misnumbered(report: Report, judge: Judge, quotes: list[str]) -> Report:
    rule = (
        _("It wants -1 on the special square, and a different positive number for each tile.")
        if judge.any_tiling
        else _(
            "It wants 0 on the special square, and the tiles numbered from 1 "
            "in the order that a row-by-row scan meets them."
        )
    )
    headline = _("The board is not numbered as the judge asks.")
    return replace(report, status=Status.FAULTY, headline=headline, notes=[rule], quotes=quotes)


def _unsure(report: Report, judge: Judge, tiling: Tiling) -> Report:
    """The report when no input was given.

    It is undecided, because a board that is upside down is the right answer to another input.
    """
    note = _(
        "It is right for the input {input}. Put your input above the board, and check again.",
        input=quoted(judge.input_for(tiling)),
    )
    headline = _("Cannot tell without the judge's input.")
    return replace(report, status=Status.UNDECIDED, headline=headline, notes=[note])
