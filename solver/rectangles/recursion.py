"""The recursion: cut off a strip, fill it with blocks, and go on with what is left.

A step lays one tile, and a tile's number is the step that lays it.
"""

import threading
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from cachetools import LRUCache, cached

from solver.board import Rect, Square, Tile
from solver.calls import SPECIAL, UNCOVERED
from solver.completion import find_completion
from solver.rectangles.board import Board
from solver.tiling import Tiling

Edge = Literal["top", "bottom", "left", "right"]
Base = Literal["block", "power", "search"]
"""How a base case is tiled: as one block, as any 2^k × 2^k board is, or by search."""

STRIP_WIDTHS = (2, 3, 6)
_PLAN_CACHE_BYTES = 2 * 2**20


class Cut(NamedTuple):
    """A board divided into a strip along one of its edges, and the rest."""

    edge: Edge
    strip: Rect
    rest: Rect

    @property
    def width(self) -> int:
        return self.strip.height if self.edge in ("top", "bottom") else self.strip.width

    @property
    def length(self) -> int:
        return self.strip.width if self.edge in ("top", "bottom") else self.strip.height


class RectangleCall(NamedTuple):
    """The work on one rectangle: a cut, or a base case. Its own tiles start at number `first`."""

    rect: Rect
    case: Cut | Base
    first: int
    tiles: tuple[Tile, ...]

    @property
    def last(self) -> int:
        """The number of the last of its own tiles."""
        return self.first + len(self.tiles) - 1


@dataclass(frozen=True, init=False)
class RectangleTiling:
    """A board after `step` tiles; with no `step`, finished.

    A board that has no tiling, or a step out of range, raises ValueError.
    """

    board: Board
    step: int

    def __init__(self, board: Board, step: int | None = None) -> None:
        if not board.tileable:
            raise ValueError(f"{board} has no tiling; obstacle() says why")
        if step is not None and not 0 <= step <= board.total:
            raise ValueError(f"step must be from 0 to {board.total}, not {step}")
        vars(self).update(board=board, step=board.total if step is None else step)

    @property
    def total(self) -> int:
        return self.board.total

    @property
    def finished(self) -> bool:
        return self.step == self.total

    def at(self, step: int) -> "RectangleTiling":
        return RectangleTiling(self.board, step)

    @property
    def plan(self) -> tuple[RectangleCall, ...]:
        """Every call of the run, from the whole board to the base case."""
        return _plan(self.board)

    @property
    def calls(self) -> list[RectangleCall]:
        """The calls from the root down to the one that laid the newest tile."""
        return [call for call in self.plan if call.tiles and call.first <= self.step]

    @cached_property
    def tiles(self) -> list[Tile]:
        """The tiles that are laid, from tile 1."""
        return [tile for call in self.plan for tile in call.tiles][: self.step]

    def grid(self) -> list[list[int]]:
        """The tile on each square: -1 for the special square, 0 while it is uncovered."""
        return grid_of(self.board, self.tiles)


def grid_of(board: Board, tiles: list[Tile]) -> list[list[int]]:
    grid = [[UNCOVERED] * board.cols for _ in range(board.rows)]
    for row, col in board.taken:
        grid[row][col] = SPECIAL
    for number, tile in enumerate(tiles, 1):
        for row, col in tile.squares:
            grid[row][col] = number
    return grid


def _bytes_of(plan: tuple[RectangleCall, ...]) -> int:
    """An estimate of the memory that a plan takes."""
    return sum(1000 + 80 * len(call.tiles) for call in plan)


# Each step of a page, and each frame of a GIF, needs the plan, which takes milliseconds to make.
@cached(LRUCache(_PLAN_CACHE_BYTES, getsizeof=_bytes_of), lock=threading.Lock())
def _plan(board: Board) -> tuple[RectangleCall, ...]:
    return tuple(_cover(board, board.rect, 1))


def _cover(board: Board, rect: Rect, first: int) -> list[RectangleCall]:
    """The calls that tile one rectangle of the board."""
    for cut in _cuts(rect, board.special):
        strip, rest = board.part(cut.strip), board.part(cut.rest)
        # Any strip of these widths that can be tiled at all can be tiled with blocks.
        if strip.special is None and strip.tileable and rest.tileable:
            call = RectangleCall(rect, cut, first, _fill(cut.strip))
            return [call, *_cover(board, cut.rest, call.last + 1)]
    base, tiles = _base_case(board.part(rect))
    moved = (Tile(rect.top + top, rect.left + left, missing) for top, left, missing in tiles)
    return [RectangleCall(rect, base, first, tuple(moved))]


def _cuts(rect: Rect, special: Square | None) -> Iterator[Cut]:
    """Every cut, best first: off the longer side, then narrow, then far from `special`."""
    top, left, height, width = rect
    row, col = special or (rect.bottom, rect.right)
    across: list[Edge] = ["top", "bottom"] if 2 * (row - top) >= height - 1 else ["bottom", "top"]
    down: list[Edge] = ["left", "right"] if 2 * (col - left) >= width - 1 else ["right", "left"]
    ways = [(height, across), (width, down)]
    for side, edges in ways if height >= width else reversed(ways):
        yield from (_cut(rect, edge, w) for w in STRIP_WIDTHS if w < side for edge in edges)


def _cut(rect: Rect, edge: Edge, w: int) -> Cut:
    top, left, height, width = rect
    match edge:
        case "top":
            return Cut(edge, Rect(top, left, w, width), Rect(top + w, left, height - w, width))
        case "bottom":
            return Cut(
                edge, Rect(rect.bottom - w, left, w, width), rect._replace(height=height - w)
            )
        case "left":
            return Cut(edge, Rect(top, left, height, w), Rect(top, left + w, height, width - w))
        case "right":
            return Cut(edge, Rect(top, rect.right - w, height, w), rect._replace(width=width - w))


def blocks(strip: Rect) -> list[Rect]:
    """The blocks that fill a strip, in the order in which they are laid."""
    for height, width in ((2, 3), (3, 2)):
        if strip.height % height == 0 and strip.width % width == 0:
            tops, lefts = (
                range(strip.top, strip.bottom, height),
                range(strip.left, strip.right, width),
            )
            return [Rect(top, left, height, width) for top in tops for left in lefts]
    # The strip is 6 wide and its length is odd, so the blocks at one end lie the other way.
    end = _cut(strip, "bottom" if strip.width == 6 else "right", 3)
    return blocks(end.rest) + blocks(end.strip)


def _fill(strip: Rect) -> tuple[Tile, ...]:
    """Two tiles a block: one in its top-left corner, one in its bottom-right."""
    return tuple(
        tile
        for block in blocks(strip)
        for tile in (Tile(block.top, block.left, 3), Tile(block.bottom - 2, block.right - 2, 0))
    )


def _base_case(board: Board) -> tuple[Base, tuple[Tile, ...]]:
    """A board from which no strip can be cut."""
    if board.area == 6:
        return "block", _fill(board.rect)
    if board.special and board.rows == board.cols and board.rows.bit_count() == 1:
        tiling = Tiling(board.rows.bit_length() - 1, *board.special)
        return "power", tuple(tiling.tile(step) for step in range(1, tiling.total + 1))
    found = find_completion(board.rows, board.cols, board.taken)
    assert found, "the theorem promises a tiling"
    return "search", tuple(sorted(found))
