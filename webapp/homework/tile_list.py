"""Check a list of tiles for the judge p1228, which counts rows and columns from 1."""

import re
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from solver import Square, Tile, Tiling
from solver.board import QUADRANTS, tiles_in
from solver.judging.judge import NAMED_SQUARES
from solver.judging.likeness import has_same_tiles, recursion_for
from solver.judging.verdict import NO_TILE, Labelled, Mask, Verdict, first_squares
from webapp.homework.expected import for_input
from webapp.homework.judges import JUDGES, MAX_JUDGED_K, spaced
from webapp.homework.printout import plain
from webapp.homework.report import Counting, Report, Status, Task, board_headline, some_squares
from webapp.homework.submission import in_format, input_on_top
from webapp.inputs.query import InputError, quoted
from webapp.text.language import N_, _

Entries = NDArray[np.int64]
"""A row for each tile: its corner's row and column, and its code."""

_JUDGE = JUDGES["p1228"]
_COUNTING = Counting(base=1)
_BAD_CODE = N_("Tile {n}, {tile}, has a wrong code. The code must be 1, 2, 3 or 4.")
_OFF_BOARD = N_("Tile {n}, {tile}, goes off the board.")
_TWICE = N_("Covered twice: {squares}.")
_NEVER = N_("Never covered: {squares}.")
_NUMBER = re.compile(r"-?\d{1,12}")
_WORD = re.compile(r"[^\W\d]")
_ENTRY = re.compile(r"^[ \t]*\d{1,4}[ \t]+\d{1,4}[ \t]+[1-4][ \t]*$", re.MULTILINE)
_ARMS = np.array([Tile.with_corner(Square(0, 0), missing).squares for missing in QUADRANTS])
_K_FOR_COUNT = {tiles_in(2**k): k for k in _JUDGE.sizes}


def looks_like_tile_list(text: str) -> bool:
    entries = sum(1 for _entry in _ENTRY.finditer(text))
    return entries >= 4 and 2 * entries > sum(1 for line in text.split("\n") if line.strip())


def check_tile_list(lines: list[str], task: Task) -> Report:
    given, lines, entries = _read(lines, task.board)
    if not given and not len(entries):
        raise InputError(_("No tiles found. Print a line for each: its row, column and code."))
    report = _judged(entries, given.k if given else _k_for(entries), given)
    if report.status is Status.VALID:
        report = in_format(report, lines, spaced(entries.tolist()), _JUDGE)
    if not given and report.special and report.shape:
        worked_out = Tiling(report.shape[0].bit_length() - 1, *report.special)
        note = _(
            "No input was given. The list is for the input {input}: check that this is yours.",
            input=quoted(_JUDGE.input_for(worked_out)),
        )
        return replace(report, notes=[*report.notes, note])
    if given and report.status is Status.FAULTY and _K_FOR_COUNT.get(len(entries)):
        alone = _judged(entries, _k_for(entries), None)
        if alone.status is Status.VALID and (other := for_input(alone, given)) is not alone:
            return other
    return report


def _read(lines: list[str], expect: Tiling | None) -> tuple[Tiling | None, list[str], Entries]:
    """The input, the lines of output and their tiles."""
    values, output = input_on_top(lines, _JUDGE)
    entries = _entries(output)
    first_line = next((line for line in map(plain, lines) if line.strip()), "")
    if values and len(_NUMBER.findall(first_line)) == 3 and not _is_input(values, entries, expect):
        return expect, lines, _entries(lines)
    given = _JUDGE.given(values) if values and not expect else expect
    return given if isinstance(given, Tiling) else None, output, entries


def _is_input(values: list[str], rest: Entries, expect: Tiling | None) -> bool:
    """Whether three numbers on the first line are surely the input, and not the first tile."""
    k, row, col = map(int, values)
    if k not in _JUDGE.sizes or not (0 < row <= 2**k and 0 < col <= 2**k):
        return False
    if expect and values != _JUDGE.input_for(expect).split():
        return False
    has_no_code = col > len(QUADRANTS) and len(rest) + 1 not in _K_FOR_COUNT
    return has_no_code or len(rest) == tiles_in(2**k)


def _entries(lines: list[str]) -> Entries:
    numbers: list[str] = []
    for number, line in enumerate(plain("\n".join(lines)).split("\n"), 1):
        line = line.rpartition(":")[2]
        values, worded = _NUMBER.findall(line[:200]), _WORD.search(line)
        if len(values) == 3:
            numbers += values
        elif values and not worded:
            raise InputError(
                _("Line {n} should be row, column and code: {text}.", n=number, text=quoted(line))
            )
    return np.array(list(map(int, numbers)), np.int64).reshape(-1, 3)


def _k_for(entries: Entries) -> int:
    """The k of the board that takes this many tiles, or else of one that holds most of them."""
    if len(entries) in _K_FOR_COUNT:
        return _K_FOR_COUNT[len(entries)]
    reach = int(np.median(entries[:, :2].max(axis=1)))
    return min(max(reach - 1, 1).bit_length(), MAX_JUDGED_K)


def _judged(entries: Entries, k: int, given: Tiling | None) -> Report:
    """Lay the listed tiles on a board of 2^k × 2^k, and report what is wrong."""
    side = 2**k
    numbers = np.arange(1, len(entries) + 1)
    bad_code = (entries[:, 2] < 1) | (entries[:, 2] > len(QUADRANTS))
    squares = entries[:, None, :2] - 1 + _ARMS[np.where(bad_code, 0, entries[:, 2] - 1)]
    off_board = ~bad_code & ((squares < 0) | (squares >= side)).any(axis=(1, 2))
    laid = ~bad_code & ~off_board
    places = squares[laid] @ (side, 1)
    covers = np.bincount(places.ravel(), minlength=side * side).reshape(side, side)
    special = given.special if given else None
    if not given and (covers == 0).sum() == 1:
        [special] = first_squares(covers == 0, 1)
    if special:
        covers[special] += 1

    notes = _list_faults(entries, side, bad_code, off_board) + _cover_faults(covers)
    if not special:
        notes.append(_("One of those is the special square. Put the input on top to say which."))

    ids = np.zeros((side, side), np.int32)
    ids.ravel()[places] = numbers[laid, None]
    corners = np.full((side, side), NO_TILE, np.int8)
    rows, cols, codes = (entries[laid] - 1).T
    corners[rows, cols] = codes
    verdict = Verdict(corners, special, covers != 1, [])
    tiling = None if notes else recursion_for(verdict)
    status = Status.FAULTY if notes else Status.VALID
    return Report(
        status,
        board_headline(status, (side, side)),
        notes,
        shape=(side, side),
        special=special,
        drawn=(Labelled(ids, list(range(len(entries) + 1))), verdict),
        tiling=tiling if tiling and has_same_tiles(verdict, tiling) else None,
        counting=_COUNTING,
    )


def _list_faults(entries: Entries, side: int, bad_code: Mask, off_board: Mask) -> list[str]:
    notes = []
    if len(entries) != tiles_in(side):
        counts = {"found": len(entries), "n": tiles_in(side)}
        notes.append(_("Tiles in the list: {found:,}. This board takes {n:,}.", **counts))
    for message, wrong in ((_BAD_CODE, bad_code), (_OFF_BOARD, off_board)):
        for index in np.flatnonzero(wrong)[:NAMED_SQUARES]:
            notes.append(_(message, n=index + 1, tile=quoted(" ".join(map(str, entries[index])))))
    return notes


def _cover_faults(covers: NDArray[np.intp]) -> list[str]:
    """`covers` says how many times each square is covered."""
    return [
        _(message, squares=some_squares(first_squares(at, NAMED_SQUARES), int(at.sum()), _COUNTING))
        for message, at in ((_TWICE, covers > 1), (_NEVER, covers == 0))
        if at.any()
    ]
