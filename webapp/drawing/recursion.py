"""The recursion on the board: a frame and a cut for each open call, and the rings."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from solver import Call, Rect, Region, Square, Tile, Tiling
from solver.bulk import overlap
from solver.progress import at_work, just_returned, queued
from webapp.drawing import marks
from webapp.drawing.marks import CLOSING, CURRENT, LANDING, Box, Cut, Frame, Mark, Point, Ring
from webapp.drawing.old_palette import BLANK, NEWEST, level_colour

MAX_RINGED = 32
"""The most squares a side at which a ring fits on one."""
_FINEST = 32
"""A frame is drawn at least this fraction of the view wide, or it could not be seen."""


class Lens(NamedTuple):
    """From the board's squares to drawn ones, each of which stands for block × block."""

    region: Region
    block: int = 1

    @property
    def side(self) -> int:
        return self.region.size // self.block

    def point(self, row: float, col: float) -> Point:
        return Point((col - self.region.left) / self.block, (row - self.region.top) / self.block)

    def centre_of(self, square: Square) -> Point:
        return self.point(square.row + 0.5, square.col + 0.5)

    def box(self, region: Region) -> Box:
        x, y = self.point(region.top + region.size / 2, region.left + region.size / 2)
        half = max(region.size / self.block, self.side / _FINEST) / 2
        return Box(x - half, y - half, x + half, y + half)

    def clipped(self, value: float) -> float:
        """Dashes along a line a million squares long would take ages to draw."""
        return max(-self.side / 8, min(value, self.side * 9 / 8))

    def rect(self, region: Region) -> Rect:
        """The drawn squares that the region touches."""
        size = region.size // self.block
        top, left = region.top - self.region.top, region.left - self.region.left
        return Rect(top // self.block, left // self.block, size, size)


def focus_of(tiling: Tiling, lens: Lens) -> tuple[Rect, ...]:
    """The call at work and the one that made it, unless they are lost in the view or out of it."""
    call = at_work(tiling)
    if not call or not overlap(call.region, lens.region) or call.size * _FINEST < lens.region.size:
        return ()
    return tuple([lens.rect(one.region) for one in tiling.calls[:-3:-1]])


def marks_of(
    tiling: Tiling, lens: Lens, by_level: bool, under: Callable[[Square], int]
) -> tuple[Mark, ...]:
    """`by_level` says that colours stand for levels; `under` gives a drawn square's colour."""
    found: list[Mark] = []
    if call := at_work(tiling):
        found += _frames(tiling, lens, by_level)
        if lens.region.size <= MAX_RINGED:
            found += _rings(tiling, call, lens.region, under)
            top, left, missing = call.tile
            tile = Tile(top - lens.region.top, left - lens.region.left, missing)
            found.append(marks.Shape(tile, NEWEST, LANDING))
        elif call.size * 8 >= lens.region.size:
            taken = [child.board.covered for child in tiling.children(call)]
            found += [_wide_ring(lens, square) for square in taken if lens.region.holds(square)]
    if lens.region.size > MAX_RINGED and lens.region.holds(tiling.special):
        found.append(marks.beacon(lens.centre_of(tiling.special), lens.side))
    return tuple(found)


def _frames(tiling: Tiling, lens: Lens, by_level: bool) -> tuple[Mark, ...]:
    top, left, view = lens.region
    *above, current = tiling.calls if tiling.depth_first else tiling.calls[-1:]

    def in_view(call: Call) -> Region:
        return Region(call.region.top - top, call.region.left - left, call.size)

    def seen(calls: Iterable[Call]) -> tuple[Region, ...]:
        """Larger calls are the whole view, and smaller ones cannot be told from the current one."""
        return tuple([in_view(call) for call in calls if view // _FINEST < call.size <= view])

    taken = current.tile.missing if current.size == 2 else None
    regions, closing = (*seen(above), in_view(current)), seen(just_returned(tiling))
    return _nested(Lens(Region(0, 0, view), lens.block), by_level, regions, taken, closing)


@lru_cache(maxsize=4096)
def _nested(
    lens: Lens,
    by_level: bool,
    regions: tuple[Region, ...],
    taken: int | None,
    closing: tuple[Region, ...],
) -> tuple[Mark, ...]:
    """These hardly depend on the special square, so views of one size share them."""

    def colour(region: Region) -> int:
        return level_colour(region.size.bit_length() - 1) if by_level else BLANK

    def clipped(box: Box) -> Box:
        return Box._make(map(lens.clipped, box))

    width = marks.line_width(lens.side)
    found: list[Mark] = []
    for region in regions:
        if region.size * _FINEST > lens.region.size:
            role = CURRENT if region == regions[-1] else ""
            for line in _cut_lines(lens.box(region), taken if role else None):
                x1, y1, x2, y2 = clipped(line)
                found.append(Cut(Point(x1, y1), Point(x2, y2), colour(region), 0.6 * width, role))
    boxes = [clipped(lens.box(region)) for region in regions]
    found += marks.nested_frames(boxes, [*map(colour, regions)], width)
    found += [Frame(lens.box(region), colour(region), width, CLOSING) for region in closing]
    return tuple(found)


def _cut_lines(box: Box, taken: int | None) -> tuple[Box, Box]:
    """Across and down. Of a 2 × 2, only the `taken` quadrant is cut off: the rest is one tile."""
    left, top, right, bottom = box
    x, y = (left + right) / 2, (top + bottom) / 2
    if taken is not None:
        left, right = (x, right) if taken % 2 else (left, x)
        top, bottom = (y, bottom) if taken // 2 else (top, y)
    return Box(left, y, right, y), Box(x, top, x, bottom)


def _rings(
    tiling: Tiling, call: Call, region: Region, under: Callable[[Square], int]
) -> Iterator[Ring]:
    """On the taken square of the call at work, boldly, and on that of each waiting quadrant."""
    own = call.board.covered
    for square in dict.fromkeys([own, *_waiting(tiling, region)]):
        if region.holds(square):
            drawn = Square(square.row - region.top, square.col - region.left)
            width, role = (0.075, CURRENT) if square == own != tiling.special else (0.04, "")
            yield Ring(Point.centre_of(drawn), under(drawn), 0.37, width, role)


def _wide_ring(lens: Lens, square: Square) -> Ring:
    return Ring(lens.centre_of(square), BLANK, lens.side / 90, lens.side / 300, "taken")


def _waiting(tiling: Tiling, region: Region) -> Iterator[Square]:
    if not tiling.depth_first:
        queue = queued(tiling)
        calls = _calls_within(tiling.at(0), region)
        yield from (covered for number, covered in calls if number in queue)
        return
    for call, below in pairwise(tiling.calls):
        yield from _waiting_after(call, below.number, tiling.order, region)
    if (current := tiling.calls[-1]).size > 2:
        yield from (child.board.covered for child in tiling.children(current))


@lru_cache(maxsize=8192)
def _waiting_after(call: Call, number: int, order: str, region: Region) -> list[Square]:
    """The taken squares, in the region, of the call's quadrants after the one with that number."""
    children = [call.child(order, visit) for visit in range(4)]
    taken = [child.board.covered for child in children if child.number > number]
    return list(filter(region.holds, taken))


@lru_cache(maxsize=128)
def _calls_within(tiling: Tiling, region: Region) -> list[tuple[int, Square]]:
    """The number and taken square of each call that lays a tile and reaches into the region."""
    calls = [tiling.root]
    for call in calls:
        if call.size > 2:
            calls += [child for child in tiling.children(call) if overlap(child.region, region)]
    return [(call.number, call.board.covered) for call in calls]
