"""Whether a grid of labels is a tiling. A fault is what no right program could have printed."""

import numpy as np

from solver.board import Square
from solver.judging import blanks, rotations
from solver.judging.groups import MAX_SEARCHED, cannot_be_cut, find_groups
from solver.judging.likeness import fitting_specials
from solver.judging.verdict import (
    NO_TILE,
    Corners,
    Fault,
    Flaw,
    Ids,
    Labelled,
    Mask,
    Remark,
    Verdict,
    find_corners,
    first_squares,
    squares_of,
)

MAX_FAULTS = 8
"""How many faults are described. Every square at fault is marked."""
NAMED_SQUARES = 4
_MAX_SEARCHES = 200


def judge(board: Labelled, expected: Square | None = None) -> Verdict:
    """The verdict on a board. `expected` is taken as special only if the labels leave it open."""
    blank = blanks.blank_labels(board)
    verdict = _by_groups(board, blank, expected)
    if verdict.faults and (codes := rotations.rotation_codes(board, blank)):
        return _by_rotations(board, codes, verdict) or verdict
    return verdict


def is_whole_rectangle(board: Labelled) -> bool:
    """Whether it is a valid tiling, with no sign of being a square board that lost some rows."""
    (height, width), uses = board.ids.shape, board.uses()
    if height * width % 3 == 2:
        return False
    verdict = judge(board)
    if verdict.faults or (verdict.special and uses[board.ids[verdict.special]] > 1):
        return False
    if uses.max() > 3:
        # Colours leave no trace of a lost row, so pass only shapes that a loss does not explain.
        return bool(abs(height - width) > 1 and max(height, width) % min(height, width))
    numbers = [label for label, n in zip(board.labels, uses, strict=True) if n == 3]
    if not all(isinstance(label, int) for label in numbers):
        return True
    marked = not verdict.special or blanks.blank_labels(board)[board.ids[verdict.special]]
    return bool(marked) and max(map(int, numbers)) - min(map(int, numbers)) < len(numbers)


def _by_groups(board: Labelled, blank_labels: Mask, expected: Square | None) -> Verdict:
    """The verdict if each group of squares is meant to be one tile, or several that touch."""
    ids, blank, remark = board.ids.copy(), blank_labels[board.ids], None
    if tile_zero := blanks.tile_zero(board, expected):
        centre, remark = tile_zero
        for square in centre.squares:
            ids[square], blank[square] = len(board.labels), False
    corners = find_corners(ids)
    loose = ~squares_of(corners)
    if not remark and blanks.zero_is_a_colour(board, corners):
        blank &= loose
        remark = Remark.COLOUR_ZERO
    open_squares = loose | blank
    groups = find_groups(ids, open_squares)
    special = _special(board, groups, loose, blank, expected) if ids.size % 3 == 1 else None
    if special:
        open_squares[special] = False
    if not open_squares.any():
        return Verdict(corners, special, open_squares, [], remark)

    uncovered = blank & loose & open_squares
    if uncovered.any() and _may_be_tiles(board, blank_labels, groups, uncovered, special):
        uncovered[:] = False
    wrong = uncovered | _uncuttable(ids, groups, open_squares & loose & ~uncovered, special)
    at_fault = wrong if wrong.any() else open_squares
    faults = [
        _fault(board, group, blank, proved=bool(wrong.any()))
        for group in _first_groups(groups, at_fault)
    ]
    corners[open_squares] = NO_TILE
    return Verdict(corners, special, at_fault, faults, remark)


def _special(
    board: Labelled, groups: Ids, loose: Mask, blank: Mask, expected: Square | None
) -> Square | None:
    """The likeliest special square, among those that are alone in their group.

    `loose` marks the squares that are in no L-shaped group.
    """
    if loose.sum() == 1:
        return first_squares(loose, 1)[0]
    sizes = np.bincount(groups.ravel())[groups]
    alone = loose & (sizes == 1)
    if alone.sum() == 1 and not (loose & ~alone & (sizes % 3 > 0)).any():
        return first_squares(alone, 1)[0]
    uses = board.uses()[board.ids]
    zero = board.ids == (board.labels.index(0) if 0 in board.labels else -1)
    marks = [loose & blank & ~zero & (uses <= 2), loose & zero & (uses == 1)]
    if alone.sum() == 1:
        marks.append(alone & (uses == 1))
    for marked in marks:
        if marked.any():
            held = expected and expected.row < len(marked) and expected.col < marked.shape[1]
            if expected and held and marked[expected]:
                return expected
            return (first_squares(marked & (uses == 1), 1) or first_squares(marked, 1))[0]
    return None


def _may_be_tiles(
    board: Labelled, blank_labels: Mask, groups: Ids, squares: Mask, special: Square | None
) -> bool:
    """Whether these blank squares may be tiles that touch, or a tile and the special square."""
    [first] = first_squares(squares, 1)
    if (board.ids[squares] != board.ids[first]).any():
        return False
    if not special and squares.sum() == 4 and (groups[squares] == groups[first]).all():
        return not cannot_be_cut(first_squares(squares, 4))
    return blanks.may_be_reused(board, blank_labels, board.label(first))


def _uncuttable(ids: Ids, groups: Ids, squares: Mask, special: Square | None) -> Mask:
    """The squares, among those given, whose groups cannot be cut into tiles."""
    sizes = np.bincount(groups[squares], minlength=groups.size)
    wrong = sizes % 3 > 0
    if not special and ids.size % 3 == 1 and (sizes[wrong] % 3).tolist() == [1]:
        wrong[:] = False  # The one square to spare may be the special square.
    if fitting_specials(ids).any():
        return wrong[groups] & squares
    wrong |= sizes == 3
    searched = np.flatnonzero(~wrong & (sizes > 0) & (sizes <= MAX_SEARCHED))
    searched = searched[np.argsort(sizes[searched], kind="stable")[:_MAX_SEARCHES]]
    members: dict[int, list[Square]] = {}
    for square in first_squares(np.isin(groups, searched), groups.size):
        members.setdefault(int(groups[square]), []).append(square)
    for group, its_squares in members.items():
        wrong[group] = cannot_be_cut(its_squares)
    return wrong[groups] & squares


def _first_groups(groups: Ids, squares: Mask) -> list[Mask]:
    firsts = np.flatnonzero(np.bincount(groups[squares]))[:MAX_FAULTS]
    return [squares & (groups == first) for first in firsts]


def _fault(board: Labelled, group: Mask, blank: Mask, proved: bool) -> Fault:
    squares, size = first_squares(group, NAMED_SQUARES), int(group.sum())
    label, is_blank = board.label(squares[0]), blank[squares[0]]
    if not proved:
        flaw = Flaw.MAYBE_UNCOVERED if is_blank else Flaw.MAYBE_TOUCHING
    elif not is_blank:
        flaw = Flaw.NOT_AN_L if size <= 3 else Flaw.NO_CUTTING
    elif label != 0 and (board.ids == board.ids[squares[0]]).sum() <= 2:
        flaw = Flaw.EXTRA_SPECIAL
    else:
        flaw = Flaw.UNCOVERED
    return Fault(flaw, label, squares, size)


def _by_rotations(board: Labelled, codes: list[int], by_groups: Verdict) -> Verdict | None:
    """The verdict that the labels give as codes of rotations, if that is what they are."""
    marked = by_groups.special
    specials: list[Square | None] = [marked]
    if not marked:
        specials += first_squares(fitting_specials(board.ids), 4)
    attempts = (rotations.coded_tiles(board, codes, special) for special in specials)
    corners = max(attempts, key=rotations.share_fitted)
    left = ~squares_of(corners)
    if left.sum() == left.size % 3 < 2:
        special = first_squares(left, 1)[0] if left.any() else None
        return Verdict(corners, special, np.zeros_like(left), [], Remark.ROTATIONS)
    if not marked or not _are_rotations(board, codes, corners, by_groups):
        return None
    left[marked] = False
    faults = [
        Fault(Flaw.WRONG_ROTATION, board.label(squares[0]), squares, int(group.sum()))
        for group in _first_groups(find_groups(board.ids, left), left)
        for squares in [first_squares(group, NAMED_SQUARES)]
    ]
    return Verdict(corners, marked, left, faults, Remark.ROTATIONS)


def _are_rotations(board: Labelled, codes: list[int], corners: Corners, by_groups: Verdict) -> bool:
    """Whether the labels are surely rotations. Colours or levels fit them only here and there."""
    if board.uses()[codes].sum() < board.ids.size - 1:
        return False  # Some squares have no code, and the groups say more about those.
    share = rotations.share_fitted(corners)
    if rotations.are_directions(board, codes):
        return share > 0.5
    return board.ids.size >= 64 and share > (0.88 if by_groups.undecided else 0.75)
