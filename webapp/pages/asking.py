"""The question "Where does the next tile go?", which a teacher can put to a live class."""

from functools import partial

from solver import Tile, Tiling
from solver.rectangles import Answer, RectangleTiling
from webapp.drawing.scenes import question_scene, rectangle_question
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
    return TileQuestion(
        identity=f"tile {tiling.k} {tiling.row} {tiling.col} {tiling.order} {tiling.step}",
        title=_title(tiling.step, tiling.side, tiling.side),
        board=question_scene(tiling, settings.colours),
        answer=tiling.tile(tiling.step + 1),
        mistake=partial(correction, tiling, base=settings.base),
        order=tiling.order,
    )


def next_rectangle_tile(answer: Answer, settings: Settings) -> TileQuestion | None:
    board = answer.board
    has_next = isinstance(answer.shown, RectangleTiling) and not answer.finished
    if not has_next or max(board.rows, board.cols) > MAX_SIDE:
        return None
    tiles = RectangleTiling(board).tiles
    right = tiles[answer.step]
    covered = {board.special} | {square for tile in tiles[: answer.step] for square in tile.squares}

    def mistake(tile: Tile) -> Correction | None:
        if tile == right:
            return None
        if covered.intersection(tile.squares):
            return Correction(_("No room there."), _("Your tile covers a square that is not free."))
        reason = _("Your tile fits there, but the recursion lays another one next.")
        return Correction(_("Not the next tile."), reason)

    special = tuple(board.special or ())
    return TileQuestion(
        identity=f"rectangle {board.rows} {board.cols} {special} {answer.step}",
        title=_title(answer.step, board.rows, board.cols),
        board=rectangle_question(answer, settings.colours),
        answer=right,
        mistake=mistake,
    )


def _title(laid: int, rows: int, cols: int) -> str:
    return _("Tile {n} on the {size} board", n=laid + 1, size=size_name(rows, cols))
