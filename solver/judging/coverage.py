"""Quickly find the special squares for which a slip might print a given board.

diagnosis.py then runs the slip for each of those, to prove that it does.

A call *explains* a label if it writes on every square that has it. Each label must be explained,
and the calls on a sub-board explain at most as many squares as it has, whatever the slip. So a
call that falls short by more than the blank squares rules the slip out at once, as does a write
on a blank square.
"""

from functools import cache, reduce
from operator import or_

from solver.board import QUADRANTS, Region, Square
from solver.judging.footprints import (
    Footprint,
    Runs,
    Writes,
    shared_in,
    surely_written,
    writes_below,
)

_WRITTEN_FROM_ABOVE = 4
"""The calls above a sub-board can write on its corners."""


class Search:
    """The search on one printout. A set of squares is an integer with a bit for each."""

    def __init__(
        self, side: int, blank: int, marks: int, alike: list[int], special: Square | None
    ) -> None:
        self.side = side
        self.blank = blank
        """The squares that look uncovered. Only the first tile may be on them, as tile 0."""
        self.marks = marks
        """The squares whose label may be the special square's own."""
        self.alike = alike
        """For each square, all that have its label."""
        self.left_the_board = False
        """Whether the last search depended on where a write off the board lands."""
        self._labelled = ((1 << side**2) - 1) & ~blank
        self._most_unexplained = blank.bit_count() + _WRITTEN_FROM_ABOVE
        self._special = special
        self._found: dict[Runs, tuple[list[Square], bool]] = {}
        self._explained_by = cache(self._explained_by_one)
        self._quadrants = cache(self._possible_quadrants)

    def candidates(self) -> dict[str, list[Region]]:
        """The slips that surely write on no blank square, each with the quadrants to search."""
        found: dict[str, list[Region]] = {}
        for quadrant in self._quadrants(Region(0, 0, self.side)):
            for slip, squares in surely_written(self.side, quadrant).items():
                if not squares & self.blank:
                    found.setdefault(slip, []).append(quadrant)
        return found

    def specials(self, runs: Runs, regions: list[Region]) -> list[Square]:
        """The squares that may be special. Of several that give the same run, one is listed."""
        if runs not in self._found:
            self.left_the_board = False
            self._found[runs] = self._in_regions(runs, regions), self.left_the_board
        squares, self.left_the_board = self._found[runs]
        return squares

    def _possible_quadrants(self, region: Region) -> list[Region]:
        quadrants = map(region.quadrant, QUADRANTS)
        return [one for one in quadrants if not self._special or one.holds(self._special)]

    def _in_regions(self, runs: Runs, regions: list[Region]) -> list[Square]:
        return [square for region in regions for square in self._in_region(runs, region)]

    def _in_region(self, runs: Runs, region: Region) -> list[Square]:
        """The squares of this region that may be special. It is split until the run is known."""
        above, calls, unknown = shared_in(runs, region)
        parts, written = [], 0
        for call in calls:
            part = writes_below(runs, call)
            self.left_the_board |= part.leave_the_board
            if self._rules_out(runs, part, call[-1]):
                return []
            parts.append(part)
            written |= part.squares
        self.left_the_board |= above.leave_the_board
        if above.squares & self.blank:
            return []
        explained = self._explained(runs, above)
        # The special square's own mark is the one label that nothing need explain.
        if (self._labelled & ~explained & ~written).bit_count() > unknown + 1:
            return []
        for call, part in zip(calls, parts, strict=True):
            more = self._explained(runs, part)
            if call[-1] ** 2 - more.bit_count() > self._most_unexplained:
                return []
            explained |= more
        left_over = self._labelled & ~explained
        if left_over.bit_count() > unknown + 1:
            return []
        if unknown:
            return self._in_regions(runs, self._quadrants(region))
        return self._representatives(region, left_over)

    def _rules_out(self, runs: Runs, part: Writes, size: int) -> bool:
        """Whether the writes below one call of this size cannot be on the printout."""
        if part.squares & self.blank or size**2 - part.squares.bit_count() > self._most_unexplained:
            return True
        return runs.of_counter and size > 2 and self._splits_a_tile(part) != runs.writes_ahead

    def _representatives(self, region: Region, left_over: int) -> list[Square]:
        """The squares to try in a region where every special square gives the same run.

        `left_over` is the labelled square that no call explains, if there is one, and it must be
        the special square. Otherwise one blank square and one labelled square are enough.
        """
        top, left, size = Region(*self._special, 1) if self._special else region
        area = sum(((1 << size) - 1) << ((top + r) * self.side + left) for r in range(size))
        choices = [left_over & self.marks] if left_over else [self.blank, ~self.blank]
        chosen = filter(None, (squares & area for squares in choices))
        return [Square(*divmod(squares.bit_length() - 1, self.side)) for squares in chosen]

    def _splits_a_tile(self, writes: Writes) -> bool:
        """Whether some call of size 2 has different labels on its squares.

        The counter does not change during such a call. So this happens exactly when a slip
        writes a number that is ahead of the counter.
        """
        tiles = (footprint.squares for footprint in writes.footprints if footprint.size == 2)
        return any(squares & ~self.alike[squares.bit_length() - 1] for squares in tiles)

    def _explained(self, runs: Runs, writes: Writes) -> int:
        """The squares whose labels these calls explain."""
        if runs.of_counter:
            return reduce(or_, (footprint.squares for footprint in writes.footprints), 0)
        return reduce(or_, map(self._explained_by, writes.footprints), 0)

    def _explained_by_one(self, footprint: Footprint) -> int:
        explained, rest = 0, footprint.squares
        while rest:
            alike = self.alike[rest.bit_length() - 1]
            rest &= ~alike
            if not alike & ~footprint.squares:
                explained |= alike
        return explained
