"""Boards on which each square names its tile's rotation, in four codes of any spelling."""

from itertools import permutations

import numpy as np

from solver.board import QUADRANTS, Square
from solver.judging.verdict import NO_TILE, Corners, Ids, Labelled, Mask, squares_of

_MAX_LABELS = 8
"""This leaves room for four codes, the special square's mark, and a few strays."""
_DIRECTIONS = [
    {a + b for vertical in verticals for side in sides for a, b in permutations((vertical, side))}
    for verticals, sides in (
        ("UL", "LR"),
        ("UD", "LR"),
        ("TB", "LR"),
        ("NS", "WE"),
        ("上下", "左右"),
    )
]


def rotation_codes(board: Labelled, blank: Mask) -> list[int]:
    """The labels that could be the codes, as indices: the four that are used most."""
    if not 1 < len(board.labels) <= _MAX_LABELS:
        return []
    uses = board.uses()
    codes = [int(index) for index in np.argsort(-uses, kind="stable")[:4] if uses[index] >= 3]
    if {board.labels[index] for index in codes} <= {0, 1, 2, 3} and len(codes) > 2:
        return codes
    return [index for index in codes if not blank[index]]


def are_directions(board: Labelled, codes: list[int]) -> bool:
    """Whether the codes say what they are, as UL and NW do."""
    names = {str(board.labels[index]).upper() for index in codes}
    return len(names) > 1 and any(names <= directions for directions in _DIRECTIONS)


def coded_tiles(board: Labelled, codes: list[int], special: Square | None) -> Corners:
    """The tiles that the codes fix, with each code given the rotation that fits best."""
    corners = np.full(board.ids.shape, NO_TILE, np.int8)
    ids = board.ids.copy()
    if special:
        ids[special] = len(board.labels)
    laid = [_laid(ids, missing) for missing in QUADRANTS]
    counts = [np.bincount(ids[found], minlength=len(board.labels)) for found in laid]
    best = max(
        permutations(QUADRANTS, len(codes)),
        key=lambda order: sum(counts[m][code] for m, code in zip(order, codes, strict=True)),
    )
    for missing, code in zip(best, codes, strict=True):
        corners[laid[missing] & (ids == code)] = missing
    return corners


def share_fitted(corners: Corners) -> float:
    return float(squares_of(corners).mean())


def _laid(ids: Ids, missing: int) -> Mask:
    """The corners of the tiles if every group were cut into tiles of this one rotation.

    Seen with the missing square at the top right, the first free square of a group can only be
    the top of a tile. So there is at most one way, and it is found a row at a time.
    """
    turn = np.s_[:: 1 if missing < 2 else -1, :: 1 if missing % 2 else -1]
    ids = ids[turn]
    free, corners = np.ones(ids.shape, np.bool_), np.zeros(ids.shape, np.bool_)
    alike = (ids[:-1, :-1] == ids[1:, :-1]) & (ids[1:, :-1] == ids[1:, 1:])
    for row in range(len(ids) - 1):
        tops = alike[row] & free[row, :-1]
        tops[1:] &= ~tops[:-1]
        corners[row + 1, :-1] = tops
        free[row + 1, :-1] &= ~tops
        free[row + 1, 1:] &= ~tops
    return corners[turn]
