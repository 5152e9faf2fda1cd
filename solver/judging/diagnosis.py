"""Which slips of the textbook program print a given board. A slip is one small wrong edit.

A slip *fits* if, for some special square and some order of the four blocks, it leaves the same
groups of squares. A slip of the counter must leave the very numbers, counted from any first one.
"""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from itertools import combinations, permutations
from statistics import median_low
from typing import NamedTuple

from solver.board import QUADRANTS, Region, Square, tiles_in
from solver.calls import VISITS, Call
from solver.judging.coverage import Search
from solver.judging.footprints import LANDINGS, Landing, place_of, runs_of
from solver.judging.verdict import NO_TILE, Label, Labelled, Verdict, find_corners
from solver.textbook.running import Fields, execute
from solver.textbook.slips import SLIPS, Slip
from solver.tiling import Tiling

MAX_SIDE = 64
_VISITS = list(dict.fromkeys([*VISITS.values(), *permutations(QUADRANTS)]))
"""The usual orders come first."""


class Fit(NamedTuple):
    slip: Slip
    special: Square
    visits: tuple[int, ...]
    same_numbers: bool
    hides_a_write: bool
    """Whether the special square must have been marked after the run, over a tile's number."""
    leaves_the_board: bool


class _Evidence(NamedTuple):
    side: int
    labels: list[Label]
    """The label of each square, in reading order."""
    blank: Label | None
    """The label of a square that was never written on."""
    marks: list[Label]
    """The labels that may be the special square's own."""
    marked: Square | None
    """The special square, if its label leaves no doubt about it."""
    orders: list[tuple[int, ...]]
    """The orders of the four blocks, the likeliest first."""

    def is_labelled(self, square: Square) -> bool:
        return self.labels[square.row * self.side + square.col] != self.blank


def fitting_slips(
    board: Labelled, special: Square | None = None, slips: Iterable[Slip] = SLIPS.values()
) -> list[Fit]:
    """The slips that fit, exact numbers first. An unknown special square is searched for."""
    side, width = board.ids.shape
    if side != width or side.bit_count() != 1 or not 1 < side <= MAX_SIDE:
        return []
    printout = _read(board)
    # No slip adds a call, and a call writes one number, unless it reads the counter.
    if len({*printout.labels} - {printout.blank}) > tiles_in(side) + bool(printout.marks):
        slips = [slip for slip in slips if slip.of_counter]
    search = _search(printout, special or printout.marked)
    regions = search.candidates()
    tried = (_first_fit(s, printout, search, regions[s.name]) for s in slips if s.name in regions)
    fits = [fit for fit in tried if fit]
    fits = [fit for fit in fits if not fit.hides_a_write] or fits
    fits = [fit for fit in fits if not fit.slip.moves_a_line] or fits
    return sorted(fits, key=lambda fit: (not fit.same_numbers, len(fit.slip.lines)))


def still_fitting(fits: list[Fit], board: Labelled, special: Square) -> list[Fit]:
    """The fits whose slips also print this board, of any size, for this special square."""
    printout = _read(board)
    return [
        fit
        for fit in fits
        if any(_in_best_order(fit.slip, special, way, printout, fit.visits) for way in LANDINGS)
    ]


def _read(board: Labelled) -> _Evidence:
    side = len(board.ids)
    labels = [board.labels[index] for index in board.ids.ravel().tolist()]
    uses = Counter(labels)
    numbers = [label for label in uses if isinstance(label, int) and label > 0]
    lettered = sum(isinstance(label, str) and label.isalpha() for label in uses) > 2
    letters = [label for label in uses if lettered and str(label).isalpha()]
    tiles = {*numbers, *letters}
    others = [label for label in uses if label not in tiles]
    blanks = [label for label in others if label == 0 or uses[label] > 1]
    blank = max(blanks, key=uses.__getitem__, default=None)
    orders = _likely_orders(labels, side)
    if sure := [label for label in others if label != blank and uses[label] == 1]:
        marked = Square(*divmod(labels.index(sure[0]), side))
        return _Evidence(side, labels, blank, sure[:1], marked, orders)
    ends = [min(numbers), max(numbers)] if numbers else []
    marks = [label for label in dict.fromkeys([*ends, *letters]) if uses[label] == 1]
    return _Evidence(side, labels, blank, marks, None, orders)


def _likely_orders(labels: list[Label], side: int) -> list[tuple[int, ...]]:
    """The orders, sorted by how well they agree that a later quadrant has higher numbers."""
    numbers: dict[int, list[int]] = {}
    for index, label in enumerate(labels):
        if isinstance(label, int) and label > 0:
            row, col = divmod(index, side)
            numbers.setdefault(2 * (2 * row // side) + 2 * col // side, []).append(label)
    seen = set(combinations(sorted(numbers, key=lambda q: median_low(numbers[q])), 2))
    return sorted(_VISITS, key=lambda visits: len(seen.difference(combinations(visits, 2))))


def _search(printout: _Evidence, special: Square | None) -> Search:
    squares: Counter[Label | None] = Counter()
    for index, label in enumerate(printout.labels):
        squares[label] |= 1 << index
    marks = sum(squares[label] for label in printout.marks)
    alike = [squares[label] for label in printout.labels]
    return Search(printout.side, squares[printout.blank], marks, alike, special)


def _first_fit(
    slip: Slip, printout: _Evidence, search: Search, regions: list[Region]
) -> Fit | None:
    """The fit for the first special square that has one. Blank squares are tried first."""
    for landing in LANDINGS:
        specials = search.specials(runs_of(slip.name, printout.side, landing), regions)
        for special in sorted(specials, key=printout.is_labelled):
            if fit := _in_best_order(slip, special, landing, printout, printout.orders[0]):
                return fit
        if not search.left_the_board:
            break
    return None


def _in_best_order(
    slip: Slip, special: Square, landing: Landing, printout: _Evidence, likely: tuple[int, ...]
) -> Fit | None:
    """The fit of a slip for this special square, if it prints the board.

    Every order of the four blocks is tried, starting with the `likely` one, until one gives the
    very same numbers.
    """
    side = printout.side
    strokes: list[Fields] = []
    execute(slip.program, side, special, likely, strokes.append)
    # Every order writes on each square equally often.
    places = [place_of(stroke[0], stroke[1], side, landing) for stroke in strokes]
    writes = Counter(places)
    at = special.row * side + special.col
    hidden = at in writes and special == printout.marked
    if not _unwritten_are_blank(printout, writes, at):
        return None
    del writes[None]
    if hidden:
        del writes[at]
    if not slip.of_counter and not _calls_keep_one_label(printout, strokes, places, writes):
        return None
    best, leaves = None, any(not (0 <= s[0] < side and 0 <= s[1] < side) for s in strokes)
    for visits in dict.fromkeys([likely, *printout.orders]):
        pairing = _Pairing(printout, landing, writes, exact=slip.of_counter or bool(best))
        with suppress(_Mismatch):
            execute(slip.program, side, special, visits, pairing.write)
            if pairing.has_same_numbers:
                return Fit(slip, special, visits, True, hidden, leaves)
            if not best and printout.blank not in pairing.numbers:
                best = Fit(slip, special, visits, False, hidden, leaves)
    return best


def _unwritten_are_blank(printout: _Evidence, writes: Counter[int | None], special: int) -> bool:
    labels = printout.labels
    if any(
        labels[place] != printout.blank for place in set(range(len(labels))) - {special, *writes}
    ):
        return False
    return special in writes or labels[special] in (printout.blank, *printout.marks)


def _calls_keep_one_label(
    printout: _Evidence,
    strokes: list[Fields],
    places: list[int | None],
    writes: Counter[int | None],
) -> bool:
    """Whether the squares that only one call writes on have one label for each such call.

    That holds in every order of the blocks or in none, so it spares trying all 24.
    """
    labels: dict[int, Label] = {}
    for stroke, place in zip(strokes, places, strict=True):
        if place is not None and writes[place] == 1:
            label = printout.labels[place]
            if labels.setdefault(stroke[2], label) != label:
                return False
    return True


class _Mismatch(Exception):
    """The run has written a number that the printout cannot have on that square."""


class _Pairing:
    """Pairs a run's numbers with the labels, and stops it at the first that cannot be paired.

    If it is `exact`, each label must be its number plus one constant.
    """

    def __init__(
        self, printout: _Evidence, landing: Landing, writes: Counter[int | None], exact: bool
    ) -> None:
        self._side, self._printed, self._landing = printout.side, printout.labels, landing
        self._to_come = dict(writes)
        self._labels: dict[int, Label] = {}
        self.numbers: dict[Label, int] = {}
        self._shift: int | None = None
        self._exact, self.has_same_numbers = exact, True

    def write(self, stroke: Fields) -> None:
        row, col, number = stroke
        place = place_of(row, col, self._side, self._landing)
        if place is None or place not in self._to_come:
            return
        self._to_come[place] -= 1
        if self._to_come[place]:
            return  # Only a square's last number is printed.
        label = self._printed[place]
        if self._labels.setdefault(number, label) != label:
            raise _Mismatch
        if self.numbers.setdefault(label, number) != number:
            raise _Mismatch
        if self.has_same_numbers:
            shift = label - number if isinstance(label, int) else None
            self.has_same_numbers = shift is not None and self._shift in (None, shift)
            self._shift = shift
            if self._exact and not self.has_same_numbers:
                raise _Mismatch


def first_differing_call(verdict: Verdict, tiling: Tiling) -> Call | None:
    """The recursion's first call whose tile is not on the board."""
    grid = tiling.grid()
    corners = find_corners(grid)
    absent = grid[(corners != NO_TILE) & (corners != verdict.corners)]
    return tiling.call(int(absent.min())) if absent.size else None
