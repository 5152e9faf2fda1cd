"""What both kinds of practice share: a small board, and a chosen tile to place on it."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple, Self

from solver import Square, Tile
from solver.rectangles import Board
from webapp.drawing.palette import tile_colour
from webapp.drawing.scenes import Scene
from webapp.inputs.query import Query
from webapp.inputs.state import State
from webapp.lesson.story import Story
from webapp.text.language import N_

KS = range(2, 5)
MAX_SIDE = 1 << KS[-1]
CLOCKWISE = (3, 2, 0, 1)
"""A tile's missing quadrant at each quarter turn. The first has its corner at the top left."""
REFUSALS = {
    "off": N_("Part of the tile would be off the board there."),
    "taken": N_("The tile would overlap another tile or the special square."),
}


def parse_turn(query: Query) -> int:
    return query.number("turn", 0, len(CLOCKWISE) - 1, 0)


@dataclass(frozen=True)
class Placing(State):
    turn: int
    note: str
    """The name of the message about the last action, such as a key of REFUSALS, or empty."""

    CARRIED: ClassVar = ("k", "row", "col", "order")

    @abstractmethod
    def laid(self, tile: Tile) -> Self:
        """The state after an attempt to lay this tile."""

    def tapped(self, square: Square) -> Self:
        return self.laid(self.held(square))

    def held(self, corner: Square) -> Tile:
        return Tile.with_corner(corner, CLOCKWISE[self.turn])

    def act(self, action: Query) -> Self:
        if "at" in action and "turn" in action:
            # A tile was dragged from the tray.
            turned = replace(self, turn=parse_turn(action))
            return turned.laid(turned.held(action.square("at", MAX_SIDE)))
        if "at" in action:
            return self.tapped(action.square("at", MAX_SIDE))
        if action.text("turn") == "next":
            return replace(self, turn=(self.turn + 1) % len(CLOCKWISE))
        return super().act(action)


def fits(tile: Tile, board: Board) -> bool:
    return all(board.rect.holds(square) for square in tile.squares)


class TrayTile(NamedTuple):
    """One of the four tiles in the tray."""

    missing: int
    colour: int
    offsets: str
    """Its squares as `row,col` from its corner, which static/drag.js draws."""


def board_context(scene: Scene, story: Story, *, by_rotation: bool) -> dict[str, object]:
    """What practice/base.html shows. `by_rotation` says that a tile's turn gives its colour."""

    def tray_tile(missing: int) -> TrayTile:
        colour = tile_colour("rotation" if by_rotation else "level", 1, missing, 0)
        squares = Tile.with_corner(Square(0, 0), missing).squares
        return TrayTile(missing, colour, " ".join(f"{row},{col}" for row, col in squares))

    turns = list(map(tray_tile, CLOCKWISE))
    return {"scene": scene, "story": story, "ks": KS, "turns": turns, "by_rotation": by_rotation}
