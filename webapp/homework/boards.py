"""Check printed boards, and say what was found."""

from dataclasses import replace

from solver import Tiling
from solver.judging.blanks import blank_labels
from solver.judging.judge import NAMED_SQUARES, judge
from solver.judging.likeness import (
    fitting_specials,
    has_same_tiles,
    k_of,
    matching_orders,
    recursion_for,
    with_possible_tiles,
)
from solver.judging.verdict import Fault, Flaw, Labelled, Remark, Verdict
from webapp.homework.causes import bug_in, first_difference, proved_causes
from webapp.homework.expected import for_input
from webapp.homework.progress import Result
from webapp.homework.reading import read_boards
from webapp.homework.report import Counting, Report, Status, Task, board_headline, some_squares
from webapp.inputs.query import quoted, term
from webapp.text.language import N_, _, listed, ngettext

_FLAWS = {
    Flaw.NOT_AN_L: N_("The squares labelled {label} do not form an L-shaped tile: {squares}."),
    Flaw.NO_CUTTING: N_("The squares labelled {label} cannot be split into tiles: {squares}."),
    Flaw.WRONG_ROTATION: N_("No tile with the rotation {label} fits on {squares}."),
    Flaw.UNCOVERED: N_("Left uncovered: {squares}."),
    Flaw.EXTRA_SPECIAL: N_("There is a second special square: {label} on {squares}."),
    Flaw.MAYBE_UNCOVERED: N_("{label} on {squares} may be a tile, or may mean uncovered."),
    Flaw.MAYBE_TOUCHING: N_("The label {label} covers more than one tile's squares: {squares}."),
}
_REMARKS = {
    Remark.TILE_ZERO: N_("The three zeros at the centre are taken to be tile 0."),
    Remark.ZERO_TWICE: N_(
        "0 marks both the special square and the first tile. Counting tiles from 1 is clearer."
    ),
    Remark.ZERO_BLOCK: N_(
        "0 marks both the special square and the first tile, which make a 2 × 2 block at the "
        "centre. Any of the four could be the special square."
    ),
    Remark.COLOUR_ZERO: N_("0 is taken to be a colour, like 1 and 2."),
    Remark.ROTATIONS: N_("Each label names its tile's rotation, and that fixes the tiles."),
}
_MAY_BE_A_PART = N_(
    "The special square has the number of an earlier tile, so this may be only a part of a "
    "larger board. Mark the special square with -1, or give the program's input."
)
_MAY_BE_NO_ROW = N_(
    "These lines are not a tiling, but {text} may be a border or a debug line, and not a row. "
    "Check the board by itself, and give the program's input."
)
_ASSUMED_SPECIAL = N_(
    "The board does not show its special square. The bug prints it for the special square {at}. "
    "Give the program's input to be sure."
)
_DOUBTS_NAMED = 2
_MAX_SEARCHES = 10
"""Only this many faulty boards of one printout are searched for a cause."""


def check_boards(text: str, task: Task) -> list[Report]:
    """A report for each result in the text. There may be none."""
    base = task.counting(0).base
    results, unread = read_boards(text, base, task.board.side if task.board else None)
    reports, searches = [], 0
    for result in results:
        wants_causes = task.causes and searches < _MAX_SEARCHES
        reports.append(_report(result, replace(task, causes=wants_causes)))
        searches += reports[-1].status is not Status.VALID
    if reports and unread:
        first = quoted(" ".join(unread[0].tokens))
        reports[-1].notes.append(
            _(
                "Lines of numbers left unchecked: {n:,}. The first is {text}.",
                n=len(unread),
                text=first,
            )
        )
    return reports


def _report(result: Result, task: Task) -> Report:
    board = result.board
    height, width = board.ids.shape
    verdict = judge(board, task.board.special if task.board else None)
    report = Report(
        Status.VALID,
        board_headline(Status.VALID, (height, width)),
        shape=(height, width),
        special=verdict.special,
        drawn=(board, verdict),
        counting=task.counting(height),
    )
    if verdict.faults:
        report = _flawed(report, board, verdict, task)
    elif not task.board and _may_be_a_part(board, verdict):
        report = _with_status(report, Status.UNDECIDED, [_(_MAY_BE_A_PART)])
    else:
        report = _valid(report, board, verdict)
    if verdict.faults and (doubt := _why_no_result(result, report)):
        return _with_status(replace(report, causes=[], bug=""), Status.UNDECIDED, [doubt])
    if verdict.remark:
        report.notes.append(_(_REMARKS[verdict.remark]))
    if result.earlier:
        note = _("Earlier boards that show the same run unfinished: {n:,}.", n=result.earlier)
        report.notes.append(note)
    return for_input(report, task.board) if task.board else report


def _why_no_result(result: Result, report: Report) -> str:
    """Why a board that has faults may not be a program's result at all, if it may not."""
    if result.may_be_progress:
        return _("It is unfinished, but it may only be a step on the way to another board.")
    # Almost any 2 × 2 block has a cause, so only on a larger one does a cause prove a board.
    if result.doubted and not (report.causes and len(result.board.ids) > 2):
        return _(_MAY_BE_NO_ROW, text=quoted(result.doubted))
    return ""


def _with_status(report: Report, status: Status, notes: list[str]) -> Report:
    assert report.shape
    return replace(
        report, status=status, headline=board_headline(status, report.shape), notes=notes
    )


def _may_be_a_part(board: Labelled, verdict: Verdict) -> bool:
    """Whether the special square has an earlier tile's number, as it does in a sub-board."""
    numbers = sorted(label for label in board.labels if isinstance(label, int))
    if not verdict.special or board.uses().max() > 3 or len(numbers) < 2:
        return False
    # Some programs mark the special square 1, and count their tiles from 2.
    return 0 < numbers[0] == board.label(verdict.special) and numbers[1] > 2


def _valid(report: Report, board: Labelled, verdict: Verdict) -> Report:
    if verdict.special and verdict.remark is not Remark.ZERO_BLOCK:
        at = report.counting.name(verdict.special)
        report.notes.append(_("The special square is {at}.", at=at))
    height, width = board.ids.shape
    if height != width:
        report.notes.append(_("The board is not square. If it should be, some of it is missing."))
    if not (tiling := recursion_for(verdict)):
        return report
    if not has_same_tiles(verdict, tiling):
        report.notes.append(_("These are not the tiles that the recursion lays."))
        return report
    if not (orders := matching_orders(board, tiling)):
        report.notes.append(_("These are the tiles that the recursion lays."))
        return replace(report, tiling=tiling)
    names = listed([*map(term, orders)])
    report.notes.append(_("It matches the recursion in this order: {orders}.", orders=names))
    return replace(report, tiling=Tiling(tiling.k, *tiling.special, orders[0]))


def _flawed(report: Report, board: Labelled, verdict: Verdict, task: Task) -> Report:
    """The report on a board with faults or doubts.

    A doubt becomes a fault only if the input is known, and a bug prints this board for that input.
    """
    given = task.board if task.board and k_of(board.ids.shape) == task.board.k else None
    is_marked = verdict.special and blank_labels(board)[board.ids[verdict.special]]
    known = given or (recursion_for(verdict) if is_marked else None)
    # Blanks that may be a tile stay in doubt: a program that counts from 0 prints them too.
    may_be_right = all(fault.flaw is Flaw.MAYBE_UNCOVERED for fault in verdict.faults)
    needs_no_cause = may_be_right or (verdict.undecided and not known)
    special = given.special if given else None
    causes = proved_causes(board, special) if task.causes and not needs_no_cause else []
    if verdict.undecided and not causes:
        return _with_status(report, Status.UNDECIDED, _doubt_notes(board, verdict, report.counting))
    notes = _fault_notes(verdict, 1 if causes else len(verdict.faults), report.counting)
    if verdict.undecided:
        notes.append(_("If the labels are as you meant, give each tile a number of its own."))
    if causes and not known:
        notes.append(_(_ASSUMED_SPECIAL, at=report.counting.name(causes[0].special)))
    if known and not causes:
        possible = with_possible_tiles(board, verdict, known)
        notes += filter(None, [first_difference(possible, known, report.counting)])
    return replace(_with_status(report, Status.FAULTY, notes), causes=causes, bug=bug_in(causes))


def _fault_notes(verdict: Verdict, most: int, counting: Counting) -> list[str]:
    """A sentence for each of the first `most` faults, and one that counts the other squares."""
    faults = _joined(verdict.faults)[:most]
    notes = [
        _(_FLAWS[flaw], label=quoted(label), squares=some_squares(squares, size, counting))
        for flaw, label, squares, size in faults
    ]
    if others := int(verdict.at_fault.sum()) - sum(fault.size for fault in faults):
        notes.append(
            ngettext("{n:,} more square is like this.", "{n:,} more squares are like this.", others)
        )
    return notes


def _joined(faults: list[Fault]) -> list[Fault]:
    """The faults, with the scattered pieces of one tile as a single fault."""
    joined: dict[object, Fault] = {}
    for fault in faults:
        key = fault.label if fault.flaw is Flaw.NOT_AN_L else tuple(fault.squares)
        if first := joined.get(key):
            squares = [*first.squares, *fault.squares][:NAMED_SQUARES]
            fault = first._replace(squares=squares, size=first.size + fault.size)
        joined[key] = fault
    return list(joined.values())


def _doubt_notes(board: Labelled, verdict: Verdict, counting: Counting) -> list[str]:
    """The notes on an undecided board: what was seen, and what would settle it."""
    notes = _fault_notes(verdict, _DOUBTS_NAMED, counting)
    if k_of(board.ids.shape) is not None:
        fits = fitting_specials(board.ids)
        notes.append(
            _("The recursion's tiles fit these labels, but the labels do not prove them.")
            if (fits[verdict.special] if verdict.special else fits.any())
            else _("The recursion's tiles do not fit these labels.")
        )
    if any(fault.flaw is Flaw.MAYBE_TOUCHING for fault in verdict.faults):
        settle = _(
            "To settle it, give each tile a number of its own, and the special square another."
        )
    else:
        settle = _(
            "If your program never gives a tile the label {label}, those squares are uncovered. "
            "If it does, give the tile another label and check again.",
            label=quoted(verdict.faults[0].label),
        )
    return [*notes, settle]
