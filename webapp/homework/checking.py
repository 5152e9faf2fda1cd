"""Check a printout, whichever kind it is."""

from dataclasses import replace

from webapp.homework.boards import check_boards
from webapp.homework.formats import refuse_source_code
from webapp.homework.judged_boards import check_judged_board
from webapp.homework.judges import JUDGES
from webapp.homework.piece_rows import check_piece_rows, piece_rows
from webapp.homework.printout import cleaned, no_board, raw_lines
from webapp.homework.report import Report, Status, Task
from webapp.homework.submission import input_on_top
from webapp.homework.tile_list import check_tile_list, looks_like_tile_list
from webapp.inputs.query import InputError
from webapp.text.language import _, sentences

ANY_BOARD = Task()


def check(printout: str, task: Task = ANY_BOARD) -> list[Report]:
    """A report for each result in the printout, or one for the task's judge."""
    text = cleaned(printout)
    if task.judge:
        return [_for_judge(raw_lines(printout), task)]
    refuse_source_code(text)
    return check_boards(text, task) or [_without_board(text, task)]


def _for_judge(lines: list[str], task: Task) -> Report:
    if JUDGES[task.judge].pieces:
        return check_piece_rows(lines, task)
    report = (check_tile_list if task.judge == "p1228" else check_judged_board)(lines, task)
    if report.drawn and report.notes and not report.quotes:
        report.notes.append(
            _("Squares are written (x, y), with y from the bottom, as they are for the judge.")
            if JUDGES[task.judge].upward
            else _("Rows and columns count from 1 here, as they do for the judge.")
        )
    return report


def _without_board(text: str, task: Task) -> Report:
    """The report on a text with no board, if it is a right list of tiles.

    Any other text raises an error that says what it is.
    """
    lines = text.split("\n")
    if looks_like_tile_list(text):
        if report := _right_tile_list(lines, task):
            return report
        seen, judge = _("This is a list of tiles, not a board."), "p1228"
    elif len(piece_rows(lines[:1000])) > 1:
        seen = _("These are rows of pieces, not a board.")
        judge = "ybt1327" if "step" in text else "p1259"
    else:
        raise no_board()
    advice = _(
        "To check it, put its input on top and choose “{title}”, which is --judge {judge}.",
        title=_(JUDGES[judge].title),
        judge=judge,
    )
    raise InputError(sentences(seen, advice))


def _right_tile_list(lines: list[str], task: Task) -> Report | None:
    """The report on a list that is right for P1228. Any other list may be in another format."""
    values, _output = input_on_top(lines, JUDGES["p1228"])
    try:
        report = check_tile_list(lines, task)
    except InputError:
        return None
    had_input = task.board or (values and not report.notes)
    if report.status is not Status.VALID or not had_input:
        return None
    return replace(report, notes=[_("It was read as a list of tiles for Luogu P1228.")])
