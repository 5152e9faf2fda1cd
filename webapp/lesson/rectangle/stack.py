"""The small boards beside a board of any size: its open calls, or the cases of a proof."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from solver import Rect, Square, Tile
from solver.board import QUADRANTS
from solver.rectangles import Answer, Board, RectangleTiling
from solver.rectangles.obstacles import DeadEnd, Marking, Pocket, Stranded
from solver.rectangles.recursion import Call, Cut
from webapp.drawing import marks
from webapp.drawing.marks import Block, Box, Frame, Mark, Point, Ruling, Shade, Shape
from webapp.drawing.palette import BLANK, NEWEST, SPECIAL
from webapp.drawing.rectangle import FRAMED, MARKED, attempt_marks, call_colour, cut_line
from webapp.lesson.old_stack import MAX_SLOTS, SmallBoard, Stack, left_out
from webapp.lesson.rectangle.narration import rect_name
from webapp.text.language import _

_MAX_RULED = 16
"""Past this many squares a side, a small board has no lines, and no tiles but its shading."""
_WINDOW = 5
"""How many squares a side of a dead end are shown."""

Stage = Literal["waiting", "working", "done"]


def stack(answer: Answer) -> Stack | None:
    match answer.shown:
        case RectangleTiling() as tiling:
            return _calls(tiling)
        case DeadEnd() as dead_end:
            return _attempts(answer.board, dead_end)
        case Marking():
            return _windows()
    return None


def _calls(tiling: RectangleTiling) -> Stack:
    slots = min(MAX_SLOTS, len(tiling.plan))
    if not tiling.step:
        first = _small(tiling, 0, "waiting", _("about to start") if tiling.total else "")
        return Stack(_("The first call"), (first,), slots)
    depths = range(len(tiling.calls))
    if len(depths) <= MAX_SLOTS:
        boards = [_open(tiling, depth) for depth in depths]
    else:
        last = [_open(tiling, depth) for depth in depths[-FRAMED:]]
        boards = [_open(tiling, 0), left_out(len(depths) - 1 - FRAMED), *last]
    caption = _("Every call has returned") if tiling.finished else _("The calls that are open")
    return Stack(caption, tuple(boards), slots)


def _open(tiling: RectangleTiling, depth: int) -> SmallBoard:
    call = tiling.plan[depth]
    if call.first <= tiling.step <= call.last and not tiling.finished:
        return _small(tiling, depth, "working", _("lays tile {n:,}", n=tiling.step))
    if isinstance(call.case, Cut):
        return _small(tiling, depth, "done", _("strip {n} wide", n=call.case.width))
    return _small(
        tiling, depth, "done", _("by search") if call.case == "search" else _("base case")
    )


def _small(tiling: RectangleTiling, depth: int, stage: Stage, note: str) -> SmallBoard:
    call, colour = tiling.plan[depth], call_colour(tiling, depth)
    laid = {"waiting": 0, "working": tiling.step - call.first + 1, "done": len(call.tiles)}[stage]
    star = tiling.board.part(call.rect).special
    drawn = _drawn(call, star, laid, stage, colour, call_colour(tiling, depth + 1))
    height, width = call.rect[2:]
    return SmallBoard(rect_name(call.rect), note, colour, height, width, drawn, call.rect)


@lru_cache(maxsize=1024)
def _drawn(
    call: Call, star: Square | None, laid: int, stage: Stage, colour: int, next_colour: int
) -> tuple[Mark, ...]:
    """A call on a board of its own, with the first `laid` of its tiles."""
    rect, side = call.rect, max(call.rect[2:])
    whole, width = Box.of(_within(rect, rect)), side / 45
    found: list[Mark] = []
    cut = None
    if isinstance(call.case, Cut) and stage != "waiting":
        cut = Cut(call.case.edge, _within(rect, call.case.strip), _within(rect, call.case.rest))
    tiles = [_tile_within(rect, tile) for tile in call.tiles[:laid]]
    if side <= _MAX_RULED:
        found += [Ruling(whole, side / 160), *(Shape(tile, colour) for tile in tiles)]
    elif cut:
        found.append(Shade(Box.of(cut.strip), colour, 1 if stage == "done" else 0.4))
    if stage == "working":
        found.append(Shape(tiles[-1], NEWEST))
    if star:
        found.append(Block(star, SPECIAL))
        if side > _MAX_RULED:
            found.append(marks.Ring(Point.centre_of(star), BLANK, side / 20, side / 80))
    found.append(Frame(whole, colour, width))
    if cut and stage == "done":
        found.append(Frame(Box.of(cut.rest), next_colour, width))
    elif cut:
        found.append(marks.Cut(*cut_line(cut), colour, width / 1.5))
    return tuple(found)


def _within(outer: Rect, rect: Rect) -> Rect:
    return rect._replace(top=rect.top - outer.top, left=rect.left - outer.left)


def _tile_within(outer: Rect, tile: Tile) -> Tile:
    return tile._replace(top=tile.top - outer.top, left=tile.left - outer.left)


def _square_within(outer: Rect, square: Square) -> Square:
    return Square(square.row - outer.top, square.col - outer.left)


def _attempts(board: Board, dead_end: DeadEnd) -> Stack:
    """Both attempts side by side, each cropped to the squares around the dead end."""
    height, width = min(board.rows, _WINDOW), min(board.cols, _WINDOW)
    top = max(0, min(dead_end.square.row - _WINDOW // 2, board.rows - height))
    left = max(0, min(dead_end.square.col - _WINDOW // 2, board.cols - width))
    window = Rect(top, left, height, width)
    whole = Box(0, 0, width, height)

    def drawn(attempt: Stranded | Pocket) -> Iterator[Mark]:
        spoilt = [attempt.square] if isinstance(attempt, Stranded) else attempt.squares
        seen = [_square_within(window, square) for square in spoilt if window.holds(square)]
        yield Ruling(whole, 0.03)
        yield from (Block(_square_within(window, star), SPECIAL) for star in board.taken)
        cropped = Pocket(_tile_within(window, attempt.tile), seen)
        yield from attempt_marks(_square_within(window, dead_end.square), cropped)

    def note(attempt: Stranded | Pocket) -> str:
        if isinstance(attempt, Stranded):
            return _("no tile fits the red square")
        return _("cuts off {n} squares", n=len(attempt.squares))

    titles = _("First tile"), _("Second tile")
    boards = (
        SmallBoard(title, note(attempt), BLANK, height, width, tuple(drawn(attempt)), window)
        for title, attempt in zip(titles, dead_end.attempts, strict=True)
    )
    return Stack(_("The two tiles that can cover the ringed square"), tuple(boards), 2)


def _windows() -> Stack:
    """The four ways in which a 2 × 2 can lie among the marks."""
    ruling = Ruling(Box(0, 0, 2, 2), 0.02)
    squares = (Tile(0, 0, 0).square(quadrant) for quadrant in QUADRANTS)
    boards = (SmallBoard("", "", BLANK, 2, 2, (ruling, Block(at, MARKED))) for at in squares)
    return Stack(_("A tile lies within a 2 × 2, and no 2 × 2 has two marks"), tuple(boards), 4)
