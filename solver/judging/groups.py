"""The groups of a board, and whether one can be cut into tiles."""

import numpy as np

from solver.board import Square
from solver.completion import SearchGaveUp, find_completion
from solver.judging.verdict import Ids, Mask

MAX_SEARCHED = 96
"""A group with more squares than this is not searched for a way to cut it into tiles."""
_BUDGET = 200
"""The search gives up after this much work, and then proves nothing."""


def find_groups(ids: Ids, among: Mask) -> Ids:
    """For each square, the index in reading order of its group's first square.

    A square that is not `among` those asked for is left in a group of its own.
    """
    first = np.arange(ids.size, dtype=np.int32)
    index = first.reshape(ids.shape)
    across = (ids[:, 1:] == ids[:, :-1]) & among[:, 1:] & among[:, :-1]
    down = (ids[1:] == ids[:-1]) & among[1:] & among[:-1]
    here = np.concatenate([index[:, :-1][across], index[:-1][down]])
    there = np.concatenate([index[:, 1:][across], index[1:][down]])
    # Join the groups on the two sides of every edge at once, until no edge has two.
    while len(here):
        first[np.maximum(here, there)] = np.minimum(here, there)
        while not np.array_equal(further := first[first], first):
            first = further
        here, there = _still_apart(first, here, there)
    return first.reshape(ids.shape)


def _still_apart(first: Ids, here: Ids, there: Ids) -> tuple[Ids, Ids]:
    here, there = first[here], first[there]
    return here[here != there], there[here != there]


def cannot_be_cut(squares: list[Square]) -> bool:
    """Whether it is proved that no tiles cover these squares, less one if there is one to spare."""
    if len(squares) % 3 == 1:
        return all(cannot_be_cut([s for s in squares if s != spare]) for spare in squares)
    if not squares:
        return False
    top, left = min(row for row, _ in squares), min(col for _, col in squares)
    return _has_no_cutting(frozenset(Square(row - top, col - left) for row, col in squares))


def _has_no_cutting(shape: frozenset[Square]) -> bool:
    # The search prepares once for each side that it meets, so round the side up.
    side = 1 << max(map(max, shape)).bit_length()
    others = {Square(row, col) for row in range(side) for col in range(side)} - shape
    try:
        return find_completion(side, side, others, _BUDGET) is None
    except SearchGaveUp:
        return False
