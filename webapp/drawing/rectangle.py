"""A board of any size as a scene: the squares to choose from, the recursion, or the obstacle."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from solver import Rect, Square, Tile
from solver.rectangles import Answer, Board, RectangleTiling
from solver.rectangles.answer import Choice
from solver.rectangles.board import squares_of
from solver.rectangles.obstacles import Area, DeadEnd, Marking, Pocket, Stranded, TooThin
from solver.rectangles.recursion import Cut, blocks
from webapp.drawing import marks
from webapp.drawing.marks import Block, Box, Frame, Label, Mark, Point, Ring, Shade, Shape
from webapp.drawing.old_palette import BLANK, NEWEST, level_colour
from webapp.drawing.scene import MAX_GRID, Look, Scene, free_scene

SCHEMES = ("level", "rotation")
"""The rule for three colours holds only on a 2^k board."""
ALLOWED, MARKED, TRIED = 2, 3, 1
"""Colours: of a square that can be special, of a marked one, and of a tile that is tried."""
OVERHANGING = Tile(0, 0, 3)
"""On a board that is one square wide, two of its squares are on the board and one is off it."""
FRAMED = 3
"""How many of the last calls have frames, besides the first."""
_FEWEST_SQUARES = 6
"""Lines on a smaller board are as thin, in squares, as on one with this side."""


def rectangle_scene(answer: Answer, colours: str = "level", numbers: bool = True) -> Scene:
    board, shown = answer.board, answer.shown
    if isinstance(shown, RectangleTiling):
        scene = _tiling_scene(shown, colours)
    else:
        bare = free_scene(board.rows, board.cols, board.special, [])
        scene = replace(bare, marks=tuple(_reason(answer)))
    if board.special and _side(board) > MAX_GRID:
        beacon = marks.beacon(Point.centre_of(board.special), _side(board))
        scene = replace(scene, marks=(*scene.marks, beacon))
    return scene if numbers else replace(scene, numbers=None)


def call_colour(tiling: RectangleTiling, depth: int) -> int:
    """As on a 2^k board, the base case has the colour of the smallest tiles."""
    return level_colour(len(tiling.plan) - depth)


def cut_line(cut: Cut) -> tuple[Point, Point]:
    """The edge that the strip and the rest share."""
    strip, rest = cut.strip, cut.rest
    return (
        Point(max(strip.left, rest.left), max(strip.top, rest.top)),
        Point(min(strip.right, rest.right), min(strip.bottom, rest.bottom)),
    )


def _side(board: Board) -> int:
    return max(board.rows, board.cols, _FEWEST_SQUARES)


def _tiling_scene(tiling: RectangleTiling, colours: str) -> Scene:
    whole = _finished(tiling.board, colours)
    if tiling.finished:
        return whole
    scene = whole.until(tiling.step)
    if not tiling.step:
        return scene
    call = tiling.calls[-1]
    newest = call.tiles[tiling.step - call.first]
    for square in newest.squares:
        scene.looks[square] = Look.of(int(scene.looks[square]))._replace(colour=NEWEST).byte
    found = [*_waiting_blocks(tiling, colours), *_frames(tiling, colours)]
    if _side(tiling.board) <= MAX_GRID:
        found.append(Shape(newest, NEWEST, marks.LANDING))
    else:
        centre = Point(newest.left + 1, newest.top + 1)
        found.append(Ring(centre, BLANK, 1.7, _side(tiling.board) / 220, "taken"))
    return replace(scene, marks=tuple(found), focus=(call.rect,))


@lru_cache(maxsize=64)
def _finished(board: Board, colours: str) -> Scene:
    """Every step of a run shows some of this."""
    tiling = RectangleTiling(board)
    by_call = [call_colour(tiling, n) for n, call in enumerate(tiling.plan) for _ in call.tiles]
    chosen = () if colours == "rotation" else by_call
    return free_scene(board.rows, board.cols, board.special, tiling.tiles, chosen)


def _waiting_blocks(tiling: RectangleTiling, colours: str) -> Iterator[Mark]:
    """Outlines of the strip's blocks that are not yet full."""
    calls = tiling.calls
    call = calls[-1]
    if isinstance(call.case, Cut):
        colour = BLANK if colours == "rotation" else call_colour(tiling, len(calls) - 1)
        full = (tiling.step - call.first + 1) // 2
        width = 0.4 * marks.line_width(_side(tiling.board))
        yield from (Frame(Box.of(one), colour, width) for one in blocks(call.case.strip)[full:])


def _frames(tiling: RectangleTiling, colours: str) -> Iterator[Mark]:
    # Thinner than usual, because several frames may share an edge, beside the axis labels.
    calls, width = tiling.calls, 0.7 * marks.line_width(_side(tiling.board))
    depths = sorted({0, *range(len(calls))[-FRAMED:]})
    strokes = [BLANK if colours == "rotation" else call_colour(tiling, n) for n in depths]
    # Only a call that has just begun arrives with a movement.
    role = marks.CURRENT if tiling.step == calls[-1].first else ""
    if isinstance(cut := calls[-1].case, Cut):
        yield marks.Cut(*cut_line(cut), strokes[-1], width, role)
    *outer, inner = marks.nested_frames([Box.of(calls[n].rect) for n in depths], strokes, width)
    yield from (*outer, replace(inner, role=role))


def _reason(answer: Answer) -> Iterator[Mark]:
    board = answer.board
    match answer.shown:
        case Choice(squares):
            yield from _choices(board, set(squares))
        case Area(over):
            yield from _in_threes(board, over)
        case TooThin():
            yield Shape(OVERHANGING, NEWEST, "ghost")
        case Marking(marked):
            for number, square in enumerate(marked, 1):
                yield from _numbered(board, square, MARKED, number)
        case DeadEnd(square, attempts):
            yield from attempt_marks(square, attempts[answer.step - 1] if answer.step else None)


def _choices(board: Board, allowed: set[Square]) -> Iterator[Mark]:
    """Runs of allowed squares are shaded as one, so that a large board takes few shapes."""
    refused = [square for square in squares_of(board.rect) if square not in allowed]
    for row in range(board.rows):
        ends = [-1, *(square.col for square in refused if square.row == row), board.cols]
        for before, after in pairwise(ends):
            if after > before + 1:
                yield Shade(Box(before + 1, row, after, row + 1), ALLOWED, 0.4, "allowed")
    yield from (Label(Point.centre_of(square), "×", 0.6, BLANK, "refused") for square in refused)


def _in_threes(board: Board, over: int) -> Iterator[Mark]:
    """The squares counted off along a winding path, and those that are left over."""
    lines = [squares_of(Rect(row, 0, 1, board.cols)) for row in range(board.rows)]
    path = [s for row, line in enumerate(lines) for s in (line[::-1] if row % 2 else line)]
    path = [square for square in path if square != board.special]
    for first in range(0, len(path) - over, 3):
        colour = TRIED if first % 2 else ALLOWED
        yield from (Shade(bar, colour, 1) for bar in _bars(path[first : first + 3]))
    for number, square in enumerate(path[-over:], 1):
        yield from _numbered(board, square, NEWEST, number)
    if _side(board) > MAX_GRID:
        yield marks.beacon(Point.centre_of(path[-1]), _side(board))


def _bars(squares: Sequence[Square]) -> Iterator[Box]:
    """A thick line through the squares. It breaks where it passes over the special square."""
    first, last = min(squares), max(squares)
    if abs(last.row - first.row) + abs(last.col - first.col) == len(squares) - 1 and (
        first.row == last.row or first.col == last.col
    ):
        yield Box(first.col + 0.3, first.row + 0.3, last.col + 0.7, last.row + 0.7)
    else:
        yield from (*_bars(squares[:-1]), *_bars(squares[1:]))


def _numbered(board: Board, square: Square, colour: int, number: int) -> Iterator[Mark]:
    yield Block(square, colour)
    if _side(board) <= MAX_GRID:
        yield Label(Point.centre_of(square), str(number), 0.45, colour)


def attempt_marks(square: Square, attempt: Stranded | Pocket | None) -> Iterator[Mark]:
    """The square that only two tiles can cover; with an attempt, one of them and what it spoils."""
    if attempt:
        yield Shape(attempt.tile, TRIED)
        spoilt = [attempt.square] if isinstance(attempt, Stranded) else attempt.squares
        yield from (Block(one, NEWEST) for one in spoilt)
    yield Ring(Point.centre_of(square), TRIED if attempt else BLANK, 0.33, 0.075)
