"""The verdict on one file, with its boards and its lines of code ready to show."""

from dataclasses import replace
from typing import NamedTuple

from solver import Rect, Square
from solver.judging.verdict import Labelled, first_squares
from solver.programs.parsing import tidied
from solver.programs.recording import record
from solver.programs.results import SIDES, Obstacle, ProgramVerdict, Role, Undecided
from webapp.drawing import palette
from webapp.drawing.scenes import MAX_GRID, Beacon, Scene, checked_scene, tiles_scene
from webapp.homework import printout
from webapp.homework.archives import File
from webapp.homework.marking import Marked, window
from webapp.homework.report import Report, Status, Task
from webapp.homework.work import mark_file
from webapp.lesson.listings import CodeLine, Mark, highlighted
from webapp.lesson.trace import board
from webapp.lesson.trace.timeline import Timeline
from webapp.pages.trace.own import trace_fields

_MAX_DRAWN = 12
"""The most boards of one printout that are drawn."""
_CLOSE_UP = 12
"""The side of the part of a large board that is shown with its labels."""
_LONGEST_LABEL = 8
_LINES_BEFORE, _LINES_AFTER = 4, 2
_EXAMPLE = 8, Square(1, 5)
"""The board on which a right program is shown."""


class ProgramView(NamedTuple):
    verdict: ProgramVerdict
    scene: Scene | None
    """The smallest failure at its first wrong step, or a board that a right program covered."""
    lines: list[CodeLine]
    """The wrong or doubtful lines of code, with a few before and after them."""
    marks: dict[str, Mark]
    maps: list[Scene]
    """For each size, the special squares for which the program fails."""
    trace: dict[str, object]
    stated: tuple[Role, ...]
    """What the student said that the parameters mean."""

    @property
    def asks_roles(self) -> bool:
        doubt = self.verdict.doubt
        return bool(self.stated or (doubt and doubt.obstacle is Obstacle.PARAMETERS))


class FileView(NamedTuple):
    marked: Marked
    scenes: list[list[Scene]]
    """The boards to draw for each report on a printout."""
    program: ProgramView | None = None


def file_view(file: File, task: Task, parameters: tuple[str, ...] = ()) -> FileView:
    """Check a file, and prepare its verdict for the page.

    `parameters` are the names for which the student gave the task's roles. If the program's
    parameters have changed since, those roles are dropped.
    """
    marked = mark_file(file, task)
    verdict = marked.worst.program
    if verdict and task.roles and verdict.parameters != parameters:
        return file_view(file, replace(task, roles=()))
    if verdict:
        return FileView(marked, [], _program_view(printout.decoded(file.read()), verdict, task))
    # In a long list, the boards with something wrong are the ones to draw.
    drawn = sorted(range(len(marked.reports)), key=lambda i: -marked.reports[i].status)[:_MAX_DRAWN]
    scenes = [_scenes(report) if i in drawn else [] for i, report in enumerate(marked.reports)]
    return FileView(marked.without_boards(), scenes)


def trace_of(report: Report, file: File) -> dict[str, object]:
    """The parameters of /trace for a program, or for the bug that explains a printout."""
    if report.program:
        return trace_fields(printout.decoded(file.read()), report.program)
    return report.causes[0].trace if report.causes else {}


def _program_view(text: str, verdict: ProgramVerdict, task: Task) -> ProgramView:
    first_wrong = verdict.failure.wrong if verdict.failure else verdict.doubt
    pointed = verdict.lines or ((first_wrong.line,) if first_wrong and first_wrong.line else ())
    near = {at + step for at in pointed for step in range(-_LINES_BEFORE, _LINES_AFTER + 1)}
    lines = highlighted(tidied(text), verdict.language).lines if pointed else ()
    mark = Mark(current=True, wrong=bool(verdict.failure))
    return ProgramView(
        verdict,
        None if verdict.doubt else _run_scene(text, verdict),
        [line for line in lines if line.number in near],
        dict.fromkeys(map(str, pointed), mark),
        [_failures_on(side, verdict) for side in SIDES if verdict.failure],
        trace_fields(text, verdict, task.roles),
        task.roles,
    )


def _run_scene(text: str, verdict: ProgramVerdict) -> Scene | None:
    side, special = verdict.failure[:2] if verdict.failure else _EXAMPLE
    try:
        steps, wrong, _base = record(text, side, special, verdict.calling)
    except Undecided:
        return None
    timeline = Timeline(steps, side, special, finishes=not wrong)
    if not wrong:
        return board.squares_scene(timeline, timeline.total)
    return board.with_faults(board.step_scene(timeline, wrong.step), wrong.squares)


def _failures_on(side: int, verdict: ProgramVerdict) -> Scene:
    failing = [square for its_side, square in verdict.failing if its_side == side]
    return tiles_scene(side, side, None).painted(failing, palette.WRONG)


def _scenes(report: Report) -> list[Scene]:
    """A small board with its labels, or a picture of a large one and a close-up of its fault."""
    if not report.drawn:
        return []
    printed, verdict = report.drawn
    is_doubt = report.status is Status.UNDECIDED
    scene = checked_scene(verdict, palette.SHADED if is_doubt else palette.WRONG)
    if scene.side <= MAX_GRID:
        return [_with_labels(scene, printed)]
    faults = first_squares(verdict.at_fault, 1)
    pointed = faults or ([verdict.special] if verdict.special else [])
    scenes = [scene.marked(*map(Beacon, pointed))]
    for row, col in faults:
        rows, cols = window(row, scene.height, _CLOSE_UP), window(col, scene.width, _CLOSE_UP)
        close_up = scene.cropped(Rect(rows.start, cols.start, len(rows), len(cols)))
        scenes.append(_with_labels(close_up, printed))
    return scenes


def _with_labels(scene: Scene, printed: Labelled) -> Scene:
    top, left, height, width = scene.rect
    squares = (Square(top + row, left + col) for row in range(height) for col in range(width))
    labels = {at: str(printed.label(at))[:_LONGEST_LABEL] for at in squares if at != scene.special}
    return replace(scene, labels=labels, digits=max(map(len, labels.values()), default=1))
