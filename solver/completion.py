"""Whether, and in how many ways, tiles laid freely can be completed to a tiling.

A set of squares is one integer, with a bit for each square. Each row ends in a spare bit that is
always clear, so that a shift never carries a square into the next row.
"""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import product, starmap

from solver.board import QUADRANTS, Square, Tile

MAX_COUNTED_SIDE = 8
"""Counting is quick while the shorter side of the board is at most this."""
SEARCH_BUDGET = 12_000
"""Positions that one search may visit before it gives up."""
_RESTART_AFTER = 600


class SearchGaveUp(Exception):
    """The search spent its budget with neither a tiling nor a proof that there is none."""


def count_completions(height: int, width: int, taken: Iterable[Square]) -> int:
    """The exact number of ways to tile the squares that are left."""
    if width > height:
        # The work doubles with each square of a row, so make the rows the short way.
        return count_completions(width, height, [Square(col, row) for row, col in taken])
    board = _Bits(height, width)
    free = board.free(taken)
    # Always cover the first free square next, and count equal positions together.
    positions = Counter([free])
    for _tile in range(free.bit_count() // 3):
        earlier, positions = positions, Counter()
        for left, ways in earlier.items():
            for tile in board.tiles_on(left & -left, left):
                positions[left ^ tile] += ways
    return positions[0]


def find_completion(
    height: int, width: int, taken: Iterable[Square], budget: int = SEARCH_BUDGET
) -> list[Tile] | None:
    """Tiles for the squares that are left, or None where there is provably no way."""
    board = _Bits(height, width)
    free = board.free(taken)
    dead: set[int] = set()
    # One poor early choice can cost a whole search, so restart often, but remember the dead ends.
    for attempt in range(max(1, budget // _RESTART_AFTER)):
        search = _RandomSearch(board, dead, random.Random(attempt), min(budget, _RESTART_AFTER))
        try:
            found = search.cover(free)
        except SearchGaveUp:
            continue
        return None if found is None else [board.tiles[tile] for tile in found]
    raise SearchGaveUp


class _Bits:
    """A board of one size, with every tile that fits on it as a set of bits."""

    def __init__(self, height: int, width: int) -> None:
        self.stride = width + 1
        self.whole = self.bits(starmap(Square, product(range(height), range(width))))
        tiles = starmap(Tile, product(range(height - 1), range(width - 1), QUADRANTS))
        self.tiles = {self.bits(tile.squares): tile for tile in tiles}
        self.covering: dict[int, list[int]] = {}
        for bits, tile in self.tiles.items():
            for square in tile.squares:
                self.covering.setdefault(self.bits([square]), []).append(bits)

    def bits(self, squares: Iterable[Square]) -> int:
        return sum(1 << row * self.stride + col for row, col in set(squares))

    def free(self, taken: Iterable[Square]) -> int:
        return self.whole & ~self.bits(taken)

    def tiles_on(self, square: int, free: int) -> list[int]:
        return [tile for tile in self.covering.get(square, []) if tile & free == tile]

    def islands(self, free: int) -> Iterator[int]:
        """The edge-connected groups of free squares."""
        while free:
            island, grown = 0, free & -free
            while grown != island:
                island = grown
                grown |= island << 1 | island >> 1 | island << self.stride | island >> self.stride
                grown &= free
            yield island
            free ^= island

    def tightest(self, free: int) -> int:
        """The free square that the fewest tiles could cover, since it leaves the least choice."""
        shifts = [0, 1, self.stride, self.stride + 1]
        once = twice = thrice = 0
        for missing in QUADRANTS:
            a, b, c = (shift for q, shift in enumerate(shifts) if q != missing)
            fits = free >> a & free >> b & free >> c
            for covered in (fits << a, fits << b, fits << c):
                thrice |= twice & covered
                twice |= once & covered
                once |= covered
        squares = free & ~once or free & ~twice or free & ~thrice or free
        return squares & -squares


class _RandomSearch:
    """One randomised attempt. `dead` holds the islands that are proved to have no tiling."""

    def __init__(self, board: _Bits, dead: set[int], rng: random.Random, budget: int) -> None:
        self.board, self.dead, self.rng, self.budget = board, dead, rng, budget

    def cover(self, free: int) -> list[int] | None:
        islands = sorted(self.board.islands(free), key=int.bit_count)
        if any(island.bit_count() % 3 or island in self.dead for island in islands):
            return None
        tiles: list[int] = []
        for island in islands:
            if (found := self._cover_island(island)) is None:
                self.dead.add(island)
                return None
            tiles += found
        return tiles

    def _cover_island(self, island: int) -> list[int] | None:
        self.budget -= 1
        if self.budget < 0:
            raise SearchGaveUp
        choices = self.board.tiles_on(self.board.tightest(island), island)
        self.rng.shuffle(choices)
        for tile in choices:
            if (rest := self.cover(island ^ tile)) is not None:
                return [tile, *rest]
        return None
