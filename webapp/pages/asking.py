"""The question that a class is asked about a run that lays tiles.

Its board is the finished one less the later tiles: so no frame points at the next call, and the
newest tile's colour is kept for the answers.
"""

from functools import partial

from solver import Tile, Tiling
from solver.rectangles import Answer, RectangleTiling
from webapp.drawing.grid import Grid
from webapp.drawing.rectangle import rectangle_scene
from webapp.drawing.scene import scene_of
from webapp.inputs.settings import Settings
from webapp.lesson.mistakes import Correction, correction
from webapp.text.language import _
from webapp.text.words import size_name
from webapp.web.questions import TileQuestion

MAX_SIDE = 16
"""On a larger board, a phone's squares are too small to tap."""


def next_tile(tiling: Tiling, settings: Settings) -> TileQuestion | None:
    if tiling.finished or tiling.side > MAX_SIDE:
        return None
    finished = scene_of(tiling.at(tiling.total), colours=settings.colours)
    board = Grid(finished.until(tiling.step), tiling.region.rect, tiling.special, settings.base)
    mistake = partial(correction, tiling, base=settings.base)
    identity = f"tile {tiling.k} {tiling.row} {tiling.col} {tiling.order} {tiling.step}"
    title = _title(tiling.step, tiling.side, tiling.side)
    return TileQuestion(identity, title, board, tiling.tile(tiling.step + 1), mistake, tiling.order)


def next_rectangle_tile(answer: Answer, settings: Settings) -> TileQuestion | None:
    board = answer.board
    has_next = isinstance(answer.shown, RectangleTiling) and not answer.finished
    if not has_next or max(board.rows, board.cols) > MAX_SIDE:
        return None
    scene = rectangle_scene(answer.at(answer.total), settings.colours).until(answer.step)
    right = RectangleTiling(board).tiles[answer.step]

    def mistake(tile: Tile) -> Correction | None:
        if tile == right:
            return None
        if any(scene.looks[square] for square in tile.squares):
            return Correction(_("No room there."), _("Your tile covers a square that is taken."))
        reason = _("Your tile fits there, but the recursion lays another one next.")
        return Correction(_("Not the next tile."), reason)

    identity = f"rectangle {board.rows} {board.cols} {board.special} {answer.step}"
    grid = Grid(scene, board.rect, board.special, settings.base)
    return TileQuestion(identity, _title(answer.step, board.rows, board.cols), grid, right, mistake)


def _title(laid: int, rows: int, cols: int) -> str:
    return _("Tile {n} on {size}", n=laid + 1, size=size_name(rows, cols))
