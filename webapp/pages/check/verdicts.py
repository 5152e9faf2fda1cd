"""The verdicts on a page's printouts, with their boards ready to draw."""

from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from solver import Rect
from solver.judging.verdict import Labelled, Verdict, first_squares
from webapp.drawing.checked import checked_scene
from webapp.drawing.grid import Grid, look_classes
from webapp.drawing.marks import Point, beacon
from webapp.drawing.scene import MAX_GRID, Scene
from webapp.homework import printout
from webapp.homework.marking import Marked, mark, window
from webapp.homework.report import Report, Status, Task
from webapp.pages.check.work import Packed
from webapp.text.language import _

_MAX_DRAWN = 12
"""Boards of one printout."""
_MAX_SQUARES = 2**17
"""With labels, on one page. Past this, boards are pictures."""
_CLOSE_UP = 12
_LONGEST_LABEL = 8


class Drawing(NamedTuple):
    """A picture of a large board, or a small board's own labels square by square."""

    grid: Grid
    picture: str
    rows: list[list[tuple[int, int, str, str]]]
    """Each square's row, column, classes and label."""


class Row(NamedTuple):
    marked: Marked
    drawings: list[list[Drawing]]
    """For each of its reports."""


def verdicts(printouts: list[Packed], task: Task) -> list[Row]:
    if len(printouts) > 1:
        _refuse_too_much(printouts)
    rows = []
    base = 1 if task.judge else task.base
    most = _MAX_DRAWN if len(printouts) == 1 else 1
    for one in printouts:
        marked = mark(one.name or _("Pasted text"), one.unpacked(), task)
        # In a long list, the boards with something wrong are the ones to draw.
        drawn = sorted(range(len(marked.reports)), key=lambda i: -marked.reports[i].status)[:most]
        drawings = [
            _drawings(report, base, _MAX_SQUARES // len(printouts)) if index in drawn else []
            for index, report in enumerate(marked.reports)
        ]
        rows.append(Row(marked.without_boards(), drawings))
    return rows


def _refuse_too_much(printouts: list[Packed]) -> None:
    """A file that is too large by itself is refused in its own row."""
    sizes = (len(one.unpacked()) for one in printouts)
    totals = accumulate(size for size in sizes if size <= printout.MAX_BYTES)
    if any(total > printout.MAX_BYTES for total in totals):
        raise printout.too_large()


def _drawings(report: Report, base: int, most_squares: int) -> list[Drawing]:
    if not report.drawn:
        return []
    board, verdict = report.drawn
    scene, (height, width) = checked_scene(verdict), board.ids.shape
    whole = Rect(0, 0, height, width)
    flag = "doubt" if report.status is Status.UNDECIDED else "fault"
    if max(height, width) <= MAX_GRID and height * width <= most_squares:
        return [_squares(board, verdict, Grid(scene, whole, None, base), flag)]
    faults = first_squares(verdict.at_fault, 1)
    pointed = faults[0] if faults else verdict.special
    marks = (beacon(Point.centre_of(pointed), max(height, width)),) if pointed else ()
    grid = Grid(replace(scene, marks=marks), whole, None, base)
    drawings = [Drawing(grid, grid.picture().address(), [])]
    for row, col in faults:
        rows, cols = window(row, height, _CLOSE_UP), window(col, width, _CLOSE_UP)
        part = Scene(scene.looks[rows.start : rows.stop, cols.start : cols.stop])
        rect = Rect(rows.start, cols.start, len(rows), len(cols))
        drawings.append(_squares(board, verdict, Grid(part, rect, None, base), flag))
    return drawings


def _squares(board: Labelled, verdict: Verdict, grid: Grid, flag: str) -> Drawing:
    top, left = grid.rect.top, grid.rect.left

    looks = grid.scene.looks
    part = np.s_[top : top + len(looks), left : left + looks.shape[1]]
    at_fault, ids = verdict.at_fault[part].tolist(), board.ids[part].tolist()

    def cell(row: int, col: int, look: int) -> tuple[int, int, str, str]:
        css = flag if at_fault[row][col] else look_classes(look)
        label = "" if css == "special" else str(board.labels[ids[row][col]])
        return top + row, left + col, css, label[:_LONGEST_LABEL]

    rows = [
        [cell(row, col, look) for col, look in enumerate(line)]
        for row, line in enumerate(looks.tolist())
    ]
    digits = max(len(label) for row in rows for *_place, label in row) or 1
    return Drawing(replace(grid, scene=replace(grid.scene, digits=digits)), "", rows)
