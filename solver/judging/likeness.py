"""How a printed board compares with what the recursion lays."""

from dataclasses import replace

import numpy as np

from solver.board import QUADRANTS
from solver.calls import ORDERS, SPECIAL
from solver.judging.blanks import blank_labels
from solver.judging.verdict import Ids, Labelled, Mask, Verdict, find_corners, in_blocks, squares_of
from solver.tiling import Tiling


def k_of(shape: tuple[int, ...]) -> int | None:
    """The k of a board of 2^k × 2^k, or None for any other shape."""
    height, width = shape
    return height.bit_length() - 1 if height == width and height.bit_count() == 1 else None


def share_in_ls(ids: Ids) -> float:
    """The share of the squares, from 0 to 1, that form an L with two others of their label."""
    bent = np.zeros(ids.shape, np.bool_)
    for missing in QUADRANTS:
        a, b, c = (in_blocks(quadrant) for quadrant in QUADRANTS if quadrant != missing)
        found = (ids[a] == ids[b]) & (ids[a] == ids[c])
        for part in (a, b, c):
            bent[part] |= found
    # An L that is a whole group is better evidence than one inside a larger group.
    return float(0.7 * bent.mean() + 0.3 * squares_of(find_corners(ids)).mean())


def recursion_for(verdict: Verdict) -> Tiling | None:
    """What the recursion makes of the same board and special square."""
    k = k_of(verdict.corners.shape)
    return None if k is None or verdict.special is None else Tiling(k, *verdict.special)


def has_same_tiles(verdict: Verdict, tiling: Tiling) -> bool:
    return np.array_equal(verdict.corners, find_corners(tiling.grid()))


def with_possible_tiles(board: Labelled, verdict: Verdict, tiling: Tiling) -> Verdict:
    """The verdict with each of the recursion's tiles that the labels allow but may not prove."""
    ids, corners, laid = board.ids, verdict.corners.copy(), find_corners(tiling.grid())
    written = ~(blank_labels(board)[ids] & verdict.at_fault)
    for missing in QUADRANTS:
        bend, arm, other = (in_blocks(missing ^ turn) for turn in (3, 1, 2))
        one_label = (ids[bend] == ids[arm]) & (ids[bend] == ids[other]) & written[bend]
        corners[bend][one_label & (laid[bend] == missing)] = missing
    return replace(verdict, corners=corners)


def matching_orders(board: Labelled, tiling: Tiling) -> list[str]:
    """The orders that number the tiles as the board does, from whatever first number."""
    values = np.array([label if isinstance(label, int) else SPECIAL for label in board.labels])
    printed = np.delete(values[board.ids], at := tiling.row * tiling.side + tiling.col)

    def matches(order: str) -> bool:
        shifts = printed - np.delete(Tiling(tiling.k, *tiling.special, order).grid(), at)
        return bool((shifts == shifts[:1]).all())

    return [*filter(matches, ORDERS)] if (printed >= 0).all() else []


def fitting_specials(ids: Ids) -> Mask:
    """The special squares for which each of the recursion's tiles would lie within one group.

    A square fits in a sub-board if it fits in its quadrant, and if the other three quadrants'
    squares at the centre have one label and fit in theirs.
    """
    k = k_of(ids.shape)
    fits = np.full(ids.shape, k is not None)
    for level in range(k or 0):
        half, size = 2**level, 2 ** (level + 1)
        centre = [np.s_[half - 1 + q // 2 :: size, half - 1 + q % 2 :: size] for q in QUADRANTS]
        quadrants = np.empty((len(ids) // half, len(ids) // half), np.bool_)
        for q in QUADRANTS:
            a, b, c = centre[:q] + centre[q + 1 :]
            one_label = (ids[a] == ids[b]) & (ids[a] == ids[c])
            quadrants[q // 2 :: 2, q % 2 :: 2] = one_label & fits[a] & fits[b] & fits[c]
        fits &= quadrants.repeat(half, axis=0).repeat(half, axis=1)
    return fits
