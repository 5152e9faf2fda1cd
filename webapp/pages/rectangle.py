"""Any size: step through the tiling of a rectangle, or see why it has none."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from flask import Blueprint, url_for
from werkzeug.wrappers import Response

from solver import Square
from solver.rectangles import Answer, Board, RectangleTiling
from solver.rectangles.answer import NeedsSpecial
from solver.rectangles.obstacles import Area, TooThin
from webapp.drawing.exports import Export
from webapp.drawing.scenes import MAX_GRID, rectangle_scene
from webapp.drawing.scenes.rectangles import RECTANGLE_SCHEMES
from webapp.inputs.query import InputError, Query, parse_special
from webapp.inputs.rectangle import answer_fields, board_fields, parse_answer, parse_size
from webapp.inputs.settings import Settings
from webapp.inputs.viewport import POINT_SCALE
from webapp.lesson.rectangle import narration, stack
from webapp.lesson.story import Story
from webapp.pages import asking
from webapp.pages.downloads import ENDING, Menu, send
from webapp.pages.practice import placing
from webapp.text.language import N_, language
from webapp.web.questions import TileQuestion
from webapp.web.responses import request_query, respond
from webapp.web.run import Run, Skip

SURPRISES = (Board(5, 5), Board(2, 8), Board(5, 8))
"""Boards to suggest, because only some of their squares can be the special one."""
blueprint = Blueprint("rectangle", __name__)


@dataclass(frozen=True)
class Rectangle(Run):
    answer: Answer
    origin: str = ""
    """The board that the user came from, as `k,row,col,order`, for the link that leads back."""

    NEXT: ClassVar = N_("Next tile")
    CARRIED: ClassVar = ("from",)

    @classmethod
    def parse(cls, query: Query) -> Self:
        return cls(Settings.parse(query), parse_answer(query), query.text("from")[:40])

    def own_fields(self) -> dict[str, object]:
        return answer_fields(self.answer) | {"from": self.origin or None}

    @property
    def carried(self) -> tuple[tuple[str, object], ...]:
        values = self.origin.split(",") if self.origin else []
        return tuple(zip(("k", "row", "col", "order"), values, strict=False))

    def shared(self) -> Self:
        return replace(self, origin="")

    @property
    def step(self) -> int:
        return self.answer.step

    @property
    def total(self) -> int:
        return self.answer.total

    def at(self, step: int) -> Self:
        return replace(self, answer=self.answer.at(step))

    @property
    def skips(self) -> tuple[Skip, ...]:
        return (Skip("finish", N_("Finish strip"), "s"),) if self.answer.has_tiles else ()

    def skipped(self, name: str) -> int:
        """The step that completes the strip, or the base case, that the next tile is in."""
        tiling = self.answer.at(self.total).shown
        ends = [call.last for call in tiling.plan] if isinstance(tiling, RectangleTiling) else []
        return min((end for end in ends if end > self.step), default=self.total)

    def story(self) -> Story:
        return narration.narrate(self.answer, self.settings.base)

    def question(self) -> TileQuestion | None:
        return asking.next_rectangle_tile(self.answer, self.settings)

    def act(self, action: Query) -> Self:
        board = self.answer.board
        if "rows" in action or "cols" in action:
            return self._resized(action)
        if "star" in action:
            return replace(self, answer=Answer(replace(board, special=None)))
        if "at" in action or "point" in action or "row" in action or "col" in action:
            return self._with_special(self._picked(action))
        return super().act(action)

    def _resized(self, action: Query) -> Self:
        """The menu sends its size and its special square together, whichever was changed."""
        board, base = self.answer.board, self.settings.base
        size = parse_size(Query.of(board_fields(board) | action.texts()))
        shown = [str(at + base) for at in board.special] if board.special else ["", ""]
        square_typed = "row" in action and [action.text("row"), action.text("col")] != shown
        state = self
        if size.rect != board.rect or "row" not in action:
            state = replace(self, answer=Answer(size))
        return state._with_special(state._picked(action)) if square_typed else state

    def _picked(self, action: Query) -> Square | None:
        board = self.answer.board
        if "at" in action:
            return action.square("at", board.rows, board.cols)
        if "point" in action:
            down, across = action.square("point", POINT_SCALE)
            return Square(down * board.rows // POINT_SCALE, across * board.cols // POINT_SCALE)
        if action.text("row") or action.text("col"):
            return parse_special(action, board.rows, board.cols, self.settings.base)
        return None

    def _with_special(self, square: Square | None) -> Self:
        """The run keeps its step when the special square moves."""
        board = self.answer.board
        if square and not board.needs_special:
            raise InputError(narration.no_special_square(board))
        moved = replace(board, special=square)
        step = self.step if board.tileable and moved.tileable else 0
        return replace(self, answer=Answer(moved, step))


@blueprint.get("/rectangle")
def show() -> Response:
    return respond(Rectangle, "pages/rectangle.html", _context)


@blueprint.get(f"/rectangle.{ENDING}")
def download(ending: str) -> Response:
    query = request_query()
    answer = parse_answer(query, finished=True)
    export = Export(ending, answer).with_options(query, web=True)
    if answer.has_tiles:
        return send(export)
    if not export.is_picture:
        raise InputError(narration.reason(answer))
    return send(replace(export, caption=_caption(answer, export)))


def _caption(answer: Answer, export: Export) -> tuple[str, str]:
    """Why there is no tiling. Only an SVG can say it in Chinese, which Pillow's font lacks."""
    # A GIF has one caption for all its frames, so it gets the one that sums up the proof.
    step = 0 if export.ending == "gif" else export.board.step
    before = language.set(language.get() if export.ending == "svg" else "en")
    story = narration.narrate(answer.at(step), export.base)
    language.reset(before)
    return story.headline, story.detail


def _context(state: Rectangle) -> dict[str, object]:
    answer, settings = state.answer, state.settings
    board, shown = answer.board, answer.shown
    scene = rectangle_scene(answer, settings.colours, bool(settings.numbers), bool(settings.frames))
    return {
        "board": board,
        "scene": scene,
        "pictured": scene.side > MAX_GRID,
        "stack": stack.call_stack(answer, settings.colours) or stack.cases(answer),
        "some_refused": isinstance(shown, NeedsSpecial) and len(shown.squares) < board.area,
        "disproved": not answer.has_tiles,
        "under_way": answer.has_tiles and answer.step > 0,
        "surprises": SURPRISES,
        "by_hand": _by_hand(answer, settings),
        "downloads": Menu("rectangle.download", Answer(board), settings),
        "schemes": RECTANGLE_SCHEMES,
        "point_scale": POINT_SCALE,
    }


def _by_hand(answer: Answer, settings: Settings) -> str:
    """The address of Tile by hand on this board, if it is small enough and worth a try."""
    board = answer.board
    if max(board.rows, board.cols) > placing.MAX_SIDE or board.area == 1:
        return ""
    if isinstance(answer.shown, NeedsSpecial | Area | TooThin):
        return ""
    fields: dict[str, Any] = {"mode": "hand"} | board_fields(board) | settings.lasting()
    return url_for("practice.show", **fields)
