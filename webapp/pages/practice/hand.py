"""Tile by hand: lay tiles anywhere, with undo, and ask whether the board can still be finished."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from solver import Square, Tile
from solver.rectangles import Board
from webapp.drawing.scenes import Ghost, tiles_scene
from webapp.inputs.query import Query
from webapp.inputs.rectangle import board_fields
from webapp.inputs.settings import Settings
from webapp.lesson.story import Story
from webapp.pages.practice import advice, boards, history
from webapp.pages.practice.placing import (
    CLOCKWISE,
    MAX_SIDE,
    REFUSALS,
    Placing,
    board_context,
    fits,
    parse_turn,
)
from webapp.pages.practice.position import Position
from webapp.text.language import _, ngettext

_HELP_NOTES = ("hint", "ways")


@dataclass(frozen=True)
class Hand(Placing):
    position: Position

    PASSING: ClassVar = ("moves", "undone", "note", "turn")

    @classmethod
    def parse(cls, query: Query) -> Self:
        board = boards.parse_board(query)
        moves = history.parse_moves(query.text("moves"), board)
        position = Position(board, moves, query.number("undone", 0, len(moves), 0))
        note = query.choice("note", ("", *REFUSALS, *_HELP_NOTES))
        return cls(Settings.parse(query), parse_turn(query), note, position)

    def own_fields(self) -> dict[str, object]:
        return {
            "mode": "hand",
            **boards.address_fields(self.board),
            "turn": self.turn or None,
            "moves": history.written(self.position.moves) or None,
            "undone": self.position.undone or None,
            "note": self.note or None,
        }

    def shared(self) -> Self:
        """The tiles as they lie, without the moves that led there."""
        return self._with_position(Position(self.board).toggled(*self.position.tiles))

    @property
    def board(self) -> Board:
        return self.position.board

    @property
    def hinted(self) -> Tile | None:
        return next(iter(self.position.outlook.rest), None) if self.note == "hint" else None

    def act(self, action: Query) -> Self:
        if "note" in action:
            asked = replace(self, note=action.choice("note", _HELP_NOTES))
            hint = asked.hinted
            return replace(asked, turn=CLOCKWISE.index(hint.missing)) if hint else asked
        if "from" in action:
            return self._moved(action.square("from", MAX_SIDE), action.square("at", MAX_SIDE))
        if board := boards.board_from_menu(self.board, action, self.settings.base):
            return self if board == self.board else self._with_position(Position(board))
        if "go" in action:
            return self._pressed(action.choice("go", ("undo", "redo", "clear", "finish")))
        return super().act(action)

    def tapped(self, square: Square) -> Self:
        """A tap removes the tile there, or lays the hint there, or else lays the chosen tile."""
        if laid := self.position.tile_on(square):
            return self._with_position(self.position.toggled(laid))
        hint = self.hinted
        return self.laid(hint if hint and square in hint.squares else self.held(square))

    def laid(self, tile: Tile, *replaced: Tile) -> Self:
        if not fits(tile, self.board):
            return replace(self, note="off")
        taken = self.position.taken.difference(*(old.squares for old in replaced))
        if not taken.isdisjoint(tile.squares):
            return replace(self, note="taken")
        return self._with_position(self.position.toggled(*replaced, tile))

    def _moved(self, source: Square, target: Square) -> Self:
        """Slide the tile that is on `source`, so that the square held lands on `target`."""
        tile = self.position.tile_on(source)
        if not tile or source == target:
            return self
        top, left = tile.top + target.row - source.row, tile.left + target.col - source.col
        return self.laid(Tile(top, left, tile.missing), tile)

    def _pressed(self, button: str) -> Self:
        position = self.position
        if button in ("undo", "redo"):
            return self._with_position(position.undo(1 if button == "undo" else -1))
        if button == "clear":
            return (
                self._with_position(position.toggled(*position.tiles)) if position.tiles else self
            )
        rest = position.outlook.rest
        return self._with_position(position.toggled(*rest)) if rest else replace(self, note="ways")

    def _with_position(self, position: Position) -> Self:
        return replace(self, position=position, note="")


def context(state: Hand) -> dict[str, object]:
    board, hint = state.board, state.hinted
    scene = tiles_scene(board.rows, board.cols, board.special, state.position.tiles)
    if not state.settings.numbers:
        scene = replace(scene, numbering="none")
    # A board with no tiling is given away only if the student asked, or its area already shows it.
    revealed = state.note in _HELP_NOTES or _left_over(board)
    return {
        "refuted": bool(revealed) and not board.tileable,
        "rectangle": board_fields(board),
    } | board_context(scene.marked(Ghost(hint)) if hint else scene, _story(state), by_rotation=True)


def _left_over(board: Board) -> int:
    """The squares that remain if as many tiles are laid as the area allows."""
    return board.to_cover % 3


def _story(state: Hand) -> Story:
    board = state.board
    if state.position.won:
        if board.special:
            return Story(
                _("The board is covered."), _("Every square but the special one has a tile.")
            )
        return Story(_("The board is covered."), _("Every square has a tile."))
    if state.hinted:
        return advice.hint_story(state.hinted, state.settings.base)
    if state.note in _HELP_NOTES:
        return advice.outlook_story(board, state.position.outlook)
    if state.note:
        detail = _(REFUSALS[state.note])
    else:
        detail = _(
            "Drag a tile onto the board, or choose one and click the square for its corner. "
            "Click a tile to remove it."
        )
    if _left_over(board):
        return Story(
            _("Tiles cover 3 squares each, so 2 of these {n} are left over.", n=board.area), detail
        )
    left = board.total - len(state.position.tiles)
    headline = ngettext(
        "Cover the board: {n} tile to go.", "Cover the board: {n} tiles to go.", left
    )
    return Story(headline, detail)
