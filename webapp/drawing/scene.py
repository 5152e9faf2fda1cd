"""What there is to see on a board, whatever then draws it.

A square's `look` is one byte: 16 × its colour + 4 × its tile's missing quadrant + the quadrant
of that tile's 2 × 2 block in which the square lies.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver import Call, Rect, Region, Square, Tile, Tiling, bulk
from solver.board import QUADRANTS, tiles_in
from solver.overview import coarsened, shares_laid
from solver.progress import at_work
from solver.tiling import MAX_K
from webapp.drawing.marks import Mark
from webapp.drawing.old_palette import BLANK, NEWEST, SPECIAL, tile_colour
from webapp.drawing.recursion import Lens, focus_of, marks_of

Looks = NDArray[np.uint8]
MAX_GRID = 32
"""The most squares a side that are shown as HTML; a larger region is a picture."""
MAX_DETAIL = 128
"""The most squares a side that a page shows one by one; beyond, it shows OVERVIEW blocks."""
OVERVIEW = 64
FAINTEST = 4


class Look(NamedTuple):
    colour: int
    missing: int = 0
    quadrant: int = 0

    @classmethod
    def of(cls, byte: int) -> "Look":
        return cls(byte >> 4, byte >> 2 & 3, byte & 3)

    @property
    def byte(self) -> int:
        return 16 * self.colour + 4 * self.missing + self.quadrant


@cache
def is_corner(byte: int) -> bool:
    """Whether a square with this look is at its tile's bend, where the number stands."""
    look = Look.of(byte)
    return look.missing + look.quadrant == 3


_CORNERS = np.array([is_corner(byte) for byte in range(Look(SPECIAL + 1).byte)])


@dataclass(frozen=True)
class Scene:
    looks: Looks
    numbers: bulk.Numbers | None = None
    digits: int = 1
    """The length of the largest number to make room for."""
    marks: tuple[Mark, ...] = ()
    tints: Looks | None = None
    """In an overview, how far each block is from covered: 0 when it is, up to FAINTEST."""
    focus: tuple[Rect, ...] = ()
    """What is at work, and perhaps what lies around it. The rest recedes."""

    @property
    def height(self) -> int:
        return len(self.looks)

    @property
    def width(self) -> int:
        return len(self.looks[0])

    def until(self, step: int) -> "Scene":
        """The tiles up to this one, with no marks."""
        assert self.numbers is not None
        laid = self.numbers <= step
        return Scene(np.where(laid, self.looks, 0), np.where(laid, self.numbers, 0), self.digits)

    def veils(self) -> Looks:
        """How far each square recedes: 0 at work, 1 around it, 2 elsewhere."""
        veils = np.full(self.looks.shape, 2 if self.focus else 0, np.uint8)
        for veil, rect in reversed(list(enumerate(self.focus))):
            rows = slice(max(rect.top, 0), max(rect.bottom, 0))
            veils[rows, max(rect.left, 0) : max(rect.right, 0)] = veil
        return veils

    def corners(self) -> tuple[list[int], list[int]]:
        """The rows and columns of the tiles' corner squares."""
        rows, cols = np.nonzero(_CORNERS.take(self.looks))
        return rows.tolist(), cols.tolist()


def scene_of(
    tiling: Tiling, region: Region | None = None, colours: str = "level", numbers: bool = True
) -> Scene:
    """A region square by square."""
    region = region or tiling.region
    call, lens = at_work(tiling), Lens(region)
    laid = _laid(tiling, region) if numbers or not tiling.finished else None
    looks = _looks(tiling, region, colours, laid, call.tile if call else None)
    largest = tiling.total if laid is None or region == tiling.region else max(laid.max(), 1)
    focus = focus_of(tiling, lens)

    def under(square: Square) -> int:
        colour = Look.of(int(looks[square])).colour
        return colour if colour == SPECIAL or not focus or focus[0].holds(square) else BLANK

    marks = marks_of(tiling, lens, colours == "level", under)
    return Scene(looks, laid if numbers else None, len(str(largest)), marks, focus=focus)


def overview_of(tiling: Tiling, region: Region, colours: str) -> Scene:
    """A region block by block: the large Ls that its tiles form, paler where less is covered."""
    block = region.size // OVERVIEW
    coarse = coarsened(tiling, block)
    blocks = region.in_blocks(block)
    call = at_work(tiling)
    newest = coarse.tile(coarse.step) if call and call.size > block else None
    shares = shares_laid(tiling, region, block)
    tints = np.digitize(shares, [1, 0.5, 0.15, 0.02]).astype(np.uint8)
    looks = _looks(coarse, blocks, colours, _laid(coarse, blocks), newest)
    tints[looks >> 4 == NEWEST] = 0  # Drawn whole, like the special square, so that it is seen.
    lens = Lens(region, block)
    marks = marks_of(tiling, lens, colours == "level", lambda _square: BLANK)
    return Scene(looks, marks=marks, tints=tints, focus=focus_of(tiling, lens))


def scene_for_screen(tiling: Tiling, region: Region, colours: str) -> Scene:
    if region.size > MAX_DETAIL:
        return overview_of(tiling, region, colours)
    return scene_of(tiling, region, colours, numbers=region.size <= MAX_GRID)


def free_scene(
    height: int,
    width: int,
    special: Square | None,
    tiles: Sequence[Tile],
    colours: Sequence[int] = (),
) -> Scene:
    """Any tiles on any board, numbered in turn. With no `colours`, they go by rotation."""
    looks, numbers = np.zeros((height, width), np.uint8), np.zeros((height, width), np.int32)
    if special:
        looks[special], numbers[special] = Look(SPECIAL).byte, -1
    colours = colours or [tile_colour("rotation", 0, tile.missing, 0) for tile in tiles]
    for number, (tile, colour) in enumerate(zip(tiles, colours, strict=True), 1):
        _paint(looks, Region(0, 0, max(height, width)), tile, colour)
        for square in tile.squares:
            numbers[square] = number
    return Scene(looks, numbers, len(str(height * width // 3)))


def _laid(tiling: Tiling, region: Region) -> bulk.Numbers:
    if region.size > OVERVIEW:
        return bulk.numbers(tiling.root, tiling.order, tiling.step, region)
    finished = _finished_numbers(tiling.root, tiling.order, region)
    return np.where(finished <= tiling.step, finished, 0)


@lru_cache(maxsize=1024)
def _finished_numbers(root: Call, order: str, region: Region) -> bulk.Numbers:
    return bulk.numbers(root, order, tiles_in(root.size), region)


def _paint(looks: Looks, region: Region, tile: Tile, colour: int) -> None:
    for quadrant in QUADRANTS:
        row, col = square = tile.square(quadrant)
        if quadrant != tile.missing and region.holds(square):
            looks[row - region.top, col - region.left] = Look(colour, tile.missing, quadrant).byte


def _looks(
    tiling: Tiling, region: Region, colours: str, laid: bulk.Numbers | None, newest: Tile | None
) -> Looks:
    # Every step of a run shows some of the same finished board, so small ones are remembered.
    finished = _remembered_looks if region.size <= MAX_DETAIL else _finished_looks
    looks = finished(tiling.root, region, colours)
    looks = looks.copy() if laid is None else np.where(laid, looks, 0)
    if newest:
        _paint(looks, region, newest, NEWEST)
    return looks


def _finished_looks(root: Call, region: Region, colours: str) -> Looks:
    kinds, table = bulk.kinds(root, region), _look_table(colours)
    looks = np.empty_like(kinds)
    columns = (region.left + np.arange(region.size)) % 4 * table.shape[-1]
    for row in range(region.size):
        looks[row] = table[(region.top + row) % 4].take(columns + kinds[row])
    if region.holds(special := root.board.covered):
        looks[special.row - region.top, special.col - region.left] = Look(SPECIAL).byte
    return looks


_remembered_looks = lru_cache(maxsize=1024)(_finished_looks)


@cache
def _look_table(colours: str) -> Looks:
    """A square's look, by its row and column modulo 4 and the kind of its tile."""
    table = np.zeros((4, 4, bulk.kind(MAX_K + 1, 0)), np.uint8)
    for row, col, below, missing in np.ndindex(4, 4, MAX_K, 4):
        # The block of a 2 × 2 sub-board's tile starts on an even square; any other, on an odd one.
        quadrant = (2 * (row % 2) + col % 2) ^ (3 if below else 0)
        colour = tile_colour(colours, below + 1, missing, (row // 2 + col // 2) % 2)
        table[row, col, bulk.kind(below + 1, missing)] = Look(colour, missing, quadrant).byte
    return table
