"""The squares on which each call of a slip writes. No printout affects that, so it is cached.

Which call writes on which squares does not depend on the order of the blocks either, so what is
found here holds in all 24 orders. A set of squares is an integer with a bit for each.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, cast
from weakref import WeakValueDictionary

from cachetools import FIFOCache, cached

from solver.board import QUADRANTS, Region, Square
from solver.textbook.program import TEXTBOOK, Arguments, Variant, effect_of
from solver.textbook.running import first_call
from solver.textbook.slips import SLIPS

Landing = Callable[[int, int, int], int | None]
"""Where a write off the board lands, from its row and column and the board's side."""
_PART_SIZE = 8
"""Calls up to this size are followed to the end only when they are asked for."""
_WRITES_CACHE_BYTES, _SHARED_CACHE_BYTES = 32 * 2**20, 12 * 2**20
"""These hold the work for boards up to 32 × 32. They count a shared footprint each time that it is
used, so the caches really take about half as much."""


def lost(row: int, col: int, side: int) -> int | None:
    """A write off the board is lost in an array that is larger than the board."""
    return None


def wrapped(row: int, col: int, side: int) -> int | None:
    """A write wraps round in Python's lists, where -1 is the last place."""
    inside = -side <= row < side and -side <= col < side
    return row % side * side + col % side if inside else None


def run_on(row: int, col: int, side: int) -> int | None:
    """A write runs on into the next row in a C array of just the board's size."""
    index = row * side + col
    return index if 0 <= index < side * side else None


LANDINGS = (lost, wrapped, run_on)


def place_of(row: int, col: int, side: int, landing: Landing) -> int | None:
    """The index in reading order of the square that a write changes."""
    return row * side + col if 0 <= row < side and 0 <= col < side else landing(row, col, side)


@dataclass(frozen=True, eq=False, slots=True, weakref_slot=True)
class Footprint:
    """The squares that one call writes on, and the side of its sub-board."""

    squares: int
    leaves_the_board: bool
    size: int


class Writes(NamedTuple):
    """The writes of several calls."""

    footprints: list[Footprint]
    squares: int
    """The squares written, except by the first call, whose tile may be numbered 0."""
    leave_the_board: bool


class Shared(NamedTuple):
    """What a program does for every special square of a region."""

    writes: Writes
    parts: list[Arguments]
    """The calls that are still to be followed."""
    unknown: int
    """At most how many squares the rest of the run writes on."""


_IN_USE: WeakValueDictionary[tuple[int, bool, int], Footprint] = WeakValueDictionary()
"""Equal footprints are one object, so that a search need explain each only once."""


def _footprint(squares: list[tuple[int, int]], size: int, side: int, landing: Landing) -> Footprint:
    places = {place_of(row, col, side, landing) for row, col in squares}
    leaves = any(place_of(row, col, side, lost) is None for row, col in squares)
    fields = sum(1 << place for place in places if place is not None), leaves, size
    return _IN_USE.get(fields) or _IN_USE.setdefault(fields, Footprint(*fields))


def _bytes_of(writes: Writes) -> int:
    return 500 + len(writes.footprints) * (100 + writes.squares.bit_length() // 8)


def _key(runs: "Runs", place: tuple[int, ...]) -> Hashable:
    """A plain tuple, which is much quicker to hash than the library's own key."""
    return runs, place


class Runs:
    """One program on boards of one side.

    `of_counter` says that its slip changes only the tiles' numbers, and `writes_ahead` that it
    writes a number that the counter has not reached.
    """

    def __init__(
        self, program: Variant, of_counter: bool, writes_ahead: bool, side: int, landing: Landing
    ) -> None:
        self.side, self.landing = side, landing
        self.of_counter, self.writes_ahead = of_counter, writes_ahead
        self.base_size = program.base_size
        self.effects = [effect_of(block) for block in program.blocks]

    def together(self, footprints: list[Footprint]) -> Writes:
        """The calls' writes as one value."""
        squares, leave = 0, False
        for footprint in footprints:
            leave |= footprint.leaves_the_board
            if footprint.size < self.side:
                squares |= footprint.squares
        return Writes(footprints, squares, leave)


_runs = cache(Runs)
"""Equal arguments give one object, which is the key of the caches below."""


@cache
def runs_of(name: str, side: int, landing: Landing) -> Runs:
    """The runs of the slip with this name.

    The slips of the counter all write where the textbook does, so they share one program.
    """
    slip = SLIPS[name]
    program = TEXTBOOK if slip.of_counter else slip.program
    return _runs(program, slip.of_counter, "tile + 1" in slip.values, side, landing)


@cached(FIFOCache(_WRITES_CACHE_BYTES, _bytes_of), key=_key)
def writes_below(runs: Runs, first: Arguments) -> Writes:
    """The writes of a call and of all the calls that it leads to."""
    calls, footprints = [first], []
    for tr, tc, dr, dc, size in calls:
        squares, s = [], size // 2
        for effect in runs.effects:
            _, square, call = effect(tr, tc, dr, dc, size, s)
            if square:
                squares.append(square)
            if call and s > runs.base_size:
                calls.append(call)
        footprints.append(_footprint(squares, size, runs.side, runs.landing))
    return runs.together(footprints)


@cached(FIFOCache(_SHARED_CACHE_BYTES, lambda shared: _bytes_of(shared.writes)), key=_key)
def shared_in(runs: Runs, region: Region) -> Shared:
    """What the program does wherever in the region the special square is.

    A test that gives one answer at all four corners of the region gives it everywhere between.
    """
    top, left, span = region
    corners = {Square(top + r, left + c) for r in (0, span - 1) for c in (0, span - 1)}
    pending = [{first_call(runs.side, corner) for corner in corners}]
    parts: list[Arguments] = []
    footprints, unknown = [], 0
    for calls in pending:
        (_tr, _tc, dr, dc, size), *others = calls
        if size <= runs.base_size:
            continue
        # A call that is passed the special square is unlikely to come up in another region.
        is_common = not others and (span > 1 or (dr, dc) != (top, left))
        if is_common and size <= min(_PART_SIZE, runs.side // 2):
            parts += calls
            continue
        squares, below, undecided = _common_effects(runs, calls)
        pending += below
        s = size // 2
        if undecided:
            unknown += len(QUADRANTS) + (undecided * s * s if s > 1 else 0)
        footprints.append(_footprint(squares, size, runs.side, runs.landing))
    return Shared(runs.together(footprints), parts, unknown)


def _common_effects(
    runs: Runs, calls: set[Arguments]
) -> tuple[list[tuple[int, int]], list[set[Arguments]], int]:
    """The writes and calls of the blocks that act alike in all the calls, and how many do not."""
    squares, below, undecided = [], [], 0
    for effect in runs.effects:
        effects = [effect(*call, call[-1] // 2) for call in calls]
        inside, square, call = effects[0]
        if any(other[:2] != (inside, square) for other in effects):
            undecided += 1
            continue
        if square:
            squares.append(square)
        if call:
            below.append(cast("set[Arguments]", {other[2] for other in effects}))
    return squares, below, undecided


@cache
def surely_written(side: int, region: Region) -> dict[str, int]:
    """For each slip, some squares that it writes on wherever in the region the special one is."""
    squares = {}
    for slip in SLIPS:
        runs = runs_of(slip, side, lost)
        parts = shared_in(runs, region).parts
        squares[slip] = writes_below(runs, parts[0]).squares if parts else 0
    return squares
