"""A board of any size as a scene: the squares to choose from, the recursion, or the obstacle."""

from dataclasses import replace

from solver import Rect, Square, Tile
from solver.rectangles import Answer, Board, RectangleTiling
from solver.rectangles.answer import NeedsSpecial
from solver.rectangles.board import squares_of
from solver.rectangles.obstacles import Area, DeadEnd, Marking, Pocket, Stranded, TooThin
from solver.rectangles.recursion import Cut
from webapp.drawing import palette
from webapp.drawing.scenes.model import MAX_GRID, Beacon, Ghost, Outline, Scene
from webapp.drawing.scenes.tiles import Written, tiles_scene, written_scene

RECTANGLE_SCHEMES = ("level", "rotation")
"""The rule for three colours holds only on a 2^k board."""
MARKED, _TRIED = 3, 1
"""The colours of a marked square, and of a tile that is tried."""
_OVERHANGING = Tile(0, 0, 3)
"""On a board that is one square wide, two of its squares are on the board and one is off it."""


def rectangle_scene(
    answer: Answer, colours: str = "level", numbers: bool = True, cards: bool = True
) -> Scene:
    board, shown = answer.board, answer.shown
    if isinstance(shown, RectangleTiling):
        scene = _laid(shown, colours)
        if shown.step and not shown.finished:
            scene = scene.with_newest(shown.tiles[-1])
            scene = _with_calls(scene, shown) if cards else scene
    else:
        scene = _obstacle(answer)
    if scene.side > MAX_GRID:
        scene = replace(scene, labels={})
        if board.special and cards:
            scene = scene.marked(Beacon(board.special))
    return scene if numbers else replace(scene, numbering="none")


def rectangle_question(answer: Answer, colours: str = "level") -> Scene:
    """The board before its next tile, with nothing that points at that tile."""
    return _laid(RectangleTiling(answer.board, answer.step), colours)


def _call_colour(tiling: RectangleTiling, depth: int) -> int:
    """The base case has the colour of the smallest tiles, as on a 2^k board."""
    return palette.level_colour(len(tiling.plan) - depth)


def _laid(tiling: RectangleTiling, colours: str) -> Scene:
    board = tiling.board
    by_call = [_call_colour(tiling, n) for n, call in enumerate(tiling.plan) for _ in call.tiles]
    chosen = () if colours == "rotation" else by_call[: tiling.step]
    scene = tiles_scene(board.rows, board.cols, board.special, tiling.tiles, chosen)
    cuts = ((call.rect, call.case) for call in tiling.plan if isinstance(call.case, Cut))
    strips = {rect: (min(cut.strip, cut.rest), max(cut.strip, cut.rest)) for rect, cut in cuts}
    return replace(scene, strips=strips)


def _with_calls(scene: Scene, tiling: RectangleTiling) -> Scene:
    """Each call holds its strip apart from the rest, until the base case is done."""
    current = tiling.calls[-1]
    focus = current.case.strip if isinstance(current.case, Cut) else current.rect
    if scene.side > MAX_GRID:
        return replace(scene, focus=focus).marked(Outline(current.rect))
    divided = frozenset(call.rect for call in tiling.calls if isinstance(call.case, Cut))
    return replace(scene, divided=divided, focus=focus)


def _obstacle(answer: Answer) -> Scene:
    board = answer.board
    bare = tiles_scene(board.rows, board.cols, board.special)
    match answer.shown:
        case NeedsSpecial(squares):
            refused = set(squares_of(board.rect)) - set(squares)
            return replace(
                bare.painted(squares, palette.ALLOWED), labels=dict.fromkeys(refused, "×")
            )
        case Area(over):
            return _in_threes(board, over)
        case TooThin():
            return bare.marked(Ghost(_OVERHANGING, "wrong"))
        case Marking(marked):
            return _counted(bare, marked, MARKED)
        case DeadEnd(square, attempts) if answer.step:
            return attempt_scene(board, square, attempts[answer.step - 1])
        case DeadEnd(square):
            return bare.marked(Outline(Rect(*square, 1, 1), "focus"))
    return bare


def attempt_scene(board: Board, square: Square, attempt: Stranded | Pocket) -> Scene:
    """One of the two tiles that can cover `square`, and in red the squares that it spoils."""
    scene = tiles_scene(board.rows, board.cols, board.special, [attempt.tile], [_TRIED])
    spoilt = [attempt.square] if isinstance(attempt, Stranded) else attempt.squares
    scene = replace(scene.painted(spoilt, palette.WRONG), numbers=None)
    return scene.marked(Outline(Rect(*square, 1, 1), "focus"))


def _in_threes(board: Board, over: int) -> Scene:
    """The squares counted off in threes along a winding path, and those that are left over."""
    lines = [squares_of(Rect(row, 0, 1, board.cols)) for row in range(board.rows)]
    path = [one for row, line in enumerate(lines) for one in (line[::-1] if row % 2 else line)]
    path = [square for square in path if square != board.special]
    colours = palette.SHADED, palette.ALLOWED
    threes = {square: Written(0, colours[n // 3 % 2], n // 3) for n, square in enumerate(path)}
    scene = _counted(written_scene(board.rect, board.special, threes), path[-over:], palette.WRONG)
    return scene.marked(Beacon(path[-1])) if scene.side > MAX_GRID else scene


def _counted(scene: Scene, squares: list[Square], colour: int) -> Scene:
    labels = {square: str(number) for number, square in enumerate(squares, 1)}
    return replace(scene.painted(squares, colour), labels=labels)
