"""Whole regions at once, on NumPy.

Off the path to the special square, a sub-board has its covered square in a corner, so each
size has only four patterns. They are built once, from the split rule, and stamped.

Memory is written fastest from start to end. So a large finished board first gets one pattern
everywhere, in a single pass, and each stamp then writes only the few squares where it differs.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from solver.board import Region, Square, SubBoard, tiles_in
from solver.calls import SPECIAL, VISITS, Call, child_number

Numbers = NDArray[np.signedinteger]
Kinds = NDArray[np.uint8]
Slices = tuple[slice, slice]
Item = TypeVar("Item", bound=np.generic)

STAMP_SIZE = 512
"""The largest pattern: big enough to hide Python's overhead, small enough to stay in cache."""
_TOP_LEFT = Square(0, 0)


class _Pattern(NamedTuple):
    """For a call that lays tile n, each square's number is `scale * n + offset`."""

    scale: Numbers
    offset: Numbers
    kinds: Kinds


class _Patch(NamedTuple):
    """The squares at which one pattern differs from another, with their scales and offsets."""

    squares: tuple[Numbers, ...]
    scale: Numbers
    offset: Numbers


def kind(level: int, missing: int) -> int:
    """A tile's level and rotation, packed into one byte. 0 stands for no tile."""
    return 4 * level + missing


def numbers(root: Call, order: str, step: int, region: Region) -> Numbers:
    """The tile on each square of the region, `step` tiles into the run that starts at `root`."""
    out = np.zeros(
        (region.size, region.size), np.int32 if tiles_in(root.size) < 2**31 else np.int64
    )
    scratch = np.empty_like(out[:STAMP_SIZE, :STAMP_SIZE])

    underlaid = region == root.region and region.size > STAMP_SIZE and step == tiles_in(root.size)

    def stamp(call: Call, covered: Square, source: Slices, target: Numbers) -> None:
        number = out.dtype.type(call.number)
        if underlaid and call.size == STAMP_SIZE:
            patch = _patch(call.size, covered, order)
            target[patch.squares] = patch.scale * number + patch.offset
            return
        pattern = _pattern(call.size, covered, order)
        block = scratch[: len(target), : target.shape[1]]
        # Depth first, every scale is 1.
        base = np.multiply(pattern.scale[source], number, block) if order == "levels" else number
        if call.laid(order, step) == tiles_in(call.size):
            np.add(pattern.offset[source], base, out=target)
        else:
            np.add(pattern.offset[source], base, out=block)
            np.multiply(block, block <= step, out=target)

    with np.errstate():  # Leaving this block restores NumPy's buffer size.
        # With a buffer longer than a stamp's row, NumPy copies each stamp through it.
        np.setbufsize(STAMP_SIZE // 2)
        if underlaid:
            _underlay(root, order, out)
        _paint(root, order, step, region, out, stamp, lambda call: call.number)
    _put(out, region, root.board.covered, SPECIAL)
    return out


def kinds(root: Call, region: Region) -> Kinds:
    """The `kind` of the tile that each square of the region has once the run is finished."""
    out = np.zeros((region.size, region.size), np.uint8)

    def stamp(call: Call, covered: Square, source: Slices, target: Kinds) -> None:
        target[:] = _pattern(call.size, covered, "rows").kinds[source]

    _paint(
        root,
        "rows",
        tiles_in(root.size),
        region,
        out,
        stamp,
        lambda call: kind(call.level, call.tile.missing),
    )
    return out


def _paint(
    root: Call,
    order: str,
    step: int,
    region: Region,
    out: NDArray[Item],
    stamp: Callable[[Call, Square, Slices, NDArray[Item]], None],
    value: Callable[[Call], int],
) -> None:
    """Run the recursion within the region, but stamp each sub-board that has a pattern."""
    calls, unstamped = [root], []
    while calls:
        call = calls.pop()
        shared = overlap(call.region, region)
        if call.size == 1 or call.number > step or not shared:
            continue
        (top, left, size), (row, col) = call.board
        covered = Square(row - top, col - left)
        if size <= min(STAMP_SIZE, region.size) and set(covered) <= {0, size - 1}:
            stamp(call, covered, shared[0], out[shared[1]])
        else:
            calls += [call.child(order, visit) for visit in range(4)]
            unstamped.append(call)
    # These tiles go on last, because a stamp also writes on its covered square.
    for call in unstamped:
        for square in call.tile.squares:
            _put(out, region, square, value(call))
    _put(out, region, root.board.covered, 0)


def _underlay(root: Call, order: str, out: Numbers) -> None:
    """Number the whole board as if each stamp had its covered square at the top left."""
    count = root.size // STAMP_SIZE
    pattern = _pattern(STAMP_SIZE, _TOP_LEFT, order)
    # The axes are: a row of stamps, a row within it, a stamp in that row, a column within it.
    bands = out.reshape(count, STAMP_SIZE, count, STAMP_SIZE)
    scale, offset = pattern.scale[:, np.newaxis], pattern.offset[:, np.newaxis]
    firsts = _stamp_numbers(root, order).astype(out.dtype)[:, np.newaxis, :, np.newaxis]
    if order != "levels":
        np.add(offset, firsts, out=bands)
        return
    np.multiply(scale, firsts[0], out=bands[0])
    bands[0] += offset
    # Every stamp of a band is the same number of tiles after the one above it in the first band.
    for band, later in zip(bands[1:], firsts[1:, 0, 0, 0] - firsts[0, 0, 0, 0], strict=True):
        np.add(bands[0], scale * later, out=band)


def _stamp_numbers(root: Call, order: str) -> Numbers:
    """The tile at the centre of each sub-board of STAMP_SIZE."""
    found, size = np.array([[root.number]]), root.size
    while size > STAMP_SIZE:
        parents, found = found, np.empty((2 * len(found), 2 * len(found)), found.dtype)
        for visit, quadrant in enumerate(VISITS[order]):
            scale, offset = _child_rule(order, size, visit)
            found[quadrant // 2 :: 2, quadrant % 2 :: 2] = scale * parents + offset
        size //= 2
    return found


def _child_rule(order: str, size: int, visit: int) -> tuple[int, int]:
    """For a call that lays tile n, its child lays `scale * n + offset`."""
    at_zero, at_one = (child_number(order, n, size, visit) for n in (0, 1))
    return at_one - at_zero, at_zero


@cache
def _patch(size: int, covered: Square, order: str) -> _Patch:
    """Where a pattern differs from the one whose covered square is at the top left."""
    own, plain = _pattern(size, covered, order), _pattern(size, _TOP_LEFT, order)
    squares = np.nonzero((own.scale != plain.scale) | (own.offset != plain.offset))
    return _Patch(squares, own.scale[squares], own.offset[squares])


@cache
def _pattern(size: int, covered: Square, order: str) -> _Pattern:
    scale, offset = np.zeros((2, size, size), np.int32)
    looks = np.zeros((size, size), np.uint8)
    if size > 1:
        board = SubBoard(Region(0, 0, size), covered)
        for visit, quadrant in enumerate(VISITS[order]):
            (top, left, half), (row, col) = board.split(quadrant)
            child = _pattern(half, Square(row - top, col - left), order)
            times, plus = _child_rule(order, size, visit)
            part = np.s_[top : top + half, left : left + half]
            scale[part] = child.scale * times
            offset[part] = child.scale * plus + child.offset
            looks[part] = child.kinds
        for square in board.tile.squares:
            scale[square] = 1
            looks[square] = kind(size.bit_length() - 1, board.tile.missing)
    return _Pattern(scale, offset, looks)


def overlap(first: Region, second: Region) -> tuple[Slices, Slices] | None:
    """The squares that two regions share, as slices of each."""
    top, left = max(first.top, second.top), max(first.left, second.left)
    bottom = min(first.top + first.size, second.top + second.size)
    right = min(first.left + first.size, second.left + second.size)
    if top >= bottom or left >= right:
        return None

    def within(of: Region) -> Slices:
        return slice(top - of.top, bottom - of.top), slice(left - of.left, right - of.left)

    return within(first), within(second)


def _put(out: NDArray[Item], region: Region, square: Square, value: int) -> None:
    if region.holds(square):
        out[square.row - region.top, square.col - region.left] = value
