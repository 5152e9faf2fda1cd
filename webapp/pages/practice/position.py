"""A board that is being tiled by hand, with the moves that led to it."""

from dataclasses import dataclass, replace

from werkzeug.utils import cached_property

from solver import Square, Tile
from solver.rectangles import Board
from webapp.pages.practice import advice, history
from webapp.pages.practice.history import HandMove


@dataclass(frozen=True)
class Position:
    board: Board
    moves: tuple[HandMove, ...] = ()
    undone: int = 0
    """How many of the last moves have been undone, and can be redone."""

    @property
    def made(self) -> tuple[HandMove, ...]:
        return self.moves[: len(self.moves) - self.undone]

    @cached_property
    def tiles(self) -> HandMove:
        return history.tiles_after(self.made)

    @cached_property
    def taken(self) -> frozenset[Square]:
        return frozenset([*self.board.taken, *(s for tile in self.tiles for s in tile.squares)])

    @property
    def won(self) -> bool:
        return len(self.taken) == self.board.area

    @cached_property
    def outlook(self) -> advice.Outlook:
        return advice.outlook(self.board, self.taken)

    def tile_on(self, square: Square) -> Tile | None:
        return next((tile for tile in self.tiles if square in tile.squares), None)

    def toggled(self, *tiles: Tile) -> "Position":
        """Make one move: remove those of the tiles that are on the board, and lay the others."""
        return Position(self.board, history.shortened((*self.made, tiles)))

    def undo(self, count: int) -> "Position":
        """Take back `count` moves. A negative count redoes them."""
        return replace(self, undone=max(0, min(self.undone + count, len(self.moves))))
