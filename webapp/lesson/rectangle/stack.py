"""What stands beside a board of any size: its call stack, or the cases of a proof."""

from dataclasses import replace

from solver import Rect, Square
from solver.rectangles import Answer, Board, RectangleTiling
from solver.rectangles.obstacles import DeadEnd, Marking, Pocket, Stranded
from solver.rectangles.recursion import Cut, RectangleCall
from webapp.drawing.scenes import Scene, rectangle_question, tiles_scene
from webapp.drawing.scenes.rectangles import MARKED, attempt_scene
from webapp.lesson.rectangle.narration import rect_name
from webapp.lesson.stack import CallStack, StackEntry, folded, folded_part
from webapp.text.language import _

_MAX_RULED = 16
_WINDOW = 5
"""How many squares a side are shown around a dead end."""


def call_stack(answer: Answer, colours: str) -> CallStack | None:
    if not isinstance(tiling := answer.shown, RectangleTiling):
        return None
    board, calls = rectangle_question(answer, colours), tiling.calls or tiling.plan[:1]
    hidden = folded_part(len(calls))
    entries = [_entry(tiling, board, call) for n, call in enumerate(calls) if n not in hidden]
    if hidden:
        entries.insert(1, folded([rect_name(calls[n].rect) for n in hidden]))
    return CallStack(entries, _("Every call has returned") if tiling.finished else "")


def cases(answer: Answer) -> CallStack | None:
    """Small boards that show why there is no tiling."""
    if isinstance(dead_end := answer.shown, DeadEnd):
        titles = _("First tile"), _("Second tile")
        entries = [
            _attempt(title, answer.board, dead_end.square, attempt)
            for title, attempt in zip(titles, dead_end.attempts, strict=True)
        ]
        return CallStack(entries, _("The two tiles that can cover the outlined square"))
    if isinstance(answer.shown, Marking):
        squares = (Square(row, col) for row in (0, 1) for col in (0, 1))
        blocks = [StackEntry("", tiles_scene(2, 2, None).painted([at], MARKED)) for at in squares]
        return CallStack(blocks, _("A tile lies within a 2 × 2 block, which has only one mark"))
    return None


def _entry(tiling: RectangleTiling, board: Scene, call: RectangleCall) -> StackEntry:
    """The picture is the call's rectangle, with the tiles that the call has laid itself."""
    current = call.first <= tiling.step <= call.last and not tiling.finished
    if current:
        note = _("lays tile {n:,}", n=tiling.step)
    elif not tiling.step:
        note = _("about to start") if tiling.total else ""
    elif isinstance(call.case, Cut):
        note = _("took off a strip {n} wide", n=call.case.width)
    else:
        note = _("by search") if call.case == "search" else _("base case")
    scene = board.until(call.last).cropped(call.rect)
    scene = replace(scene, numbers=None, ruled=scene.side <= _MAX_RULED)
    title = _("{size} board", size=rect_name(call.rect))
    return StackEntry(title, scene, note=note, rect=call.rect, current=current)


def _attempt(title: str, board: Board, square: Square, attempt: Stranded | Pocket) -> StackEntry:
    """An attempt, cropped to the squares around the dead end."""
    height, width = min(board.rows, _WINDOW), min(board.cols, _WINDOW)
    top = max(0, min(square.row - _WINDOW // 2, board.rows - height))
    left = max(0, min(square.col - _WINDOW // 2, board.cols - width))
    scene = attempt_scene(board, square, attempt).cropped(Rect(top, left, height, width))
    return StackEntry(title, scene, note=_outcome(attempt), rect=scene.rect)


def _outcome(attempt: Stranded | Pocket) -> str:
    if isinstance(attempt, Stranded):
        return _("no tile fits the red square")
    return _("shuts in {n} squares", n=len(attempt.squares))
