"""Which labels may mean "no tile", and when 0 is a tile after all."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from solver.board import Square, Tile
from solver.judging.verdict import NO_TILE, Corners, Label, Labelled, Mask, Remark

_GARBAGE = 10**8
"""No count of tiles comes near this, but the contents of an unset array do."""
_USUAL_BLANKS = {0, -1, ".", "_", "-", "None", "null", "nan"}


def blank_labels(board: Labelled) -> Mask:
    """For each label, whether it may mean "no tile": 0 and the like, or one unlike the tiles'."""
    usual: Mask = np.array([label in _USUAL_BLANKS for label in board.labels])
    for index in np.flatnonzero(usual):
        usual[index] = not _is_in_sequence(str(board.labels[index]), board.labels)
    like_tiles = _tile_numbers(board)
    if not _are_the_tiles(like_tiles, usual):
        like_tiles = np.array([str(label).isalnum() for label in board.labels]) & ~usual
        if like_tiles.sum() < 2 or not _are_the_tiles(like_tiles, usual):
            return usual
    return ~like_tiles


def _is_in_sequence(label: str, labels: list[Label]) -> bool:
    """Whether it follows another label in ASCII, as - . / 0 do when each tile takes the next."""
    return len(label) == 1 and chr(ord(label) - 1) in labels


def _are_the_tiles(alike: Mask, usual: Mask) -> bool:
    """Whether `alike` can be the tiles' labels, since the rest are only a mark and blanks."""
    others = int((~alike).sum())
    return bool(alike.any() and others <= 2 + usual.sum() and others <= alike.sum() + 1)


def _tile_numbers(board: Labelled) -> Mask:
    """Which labels are numbers that a count of tiles could reach."""
    return np.array([isinstance(label, int) and 0 < label < _GARBAGE for label in board.labels])


def tile_zero(board: Labelled, expected: Square | None) -> tuple[Tile, Remark] | None:
    """The centre tile of a program that counts its tiles from 0."""
    side, width = board.ids.shape
    if side != width or side % 2 or 0 not in board.labels:
        return None
    half = side // 2
    zeros = board.ids == board.labels.index(0)
    centre = zeros[half - 1 : half + 1, half - 1 : half + 1].ravel()
    if centre.sum() < 3 or zeros.sum() > 4:
        return None
    on_tiles = _tile_numbers(board) & (board.uses() > 1)
    numbers = [int(board.labels[index]) for index in np.flatnonzero(on_tiles)]
    others = side * side // 3 - 1
    if 1 not in numbers or len(numbers) < others:
        return None  # A count from 0 goes on to 1, and gives each other tile its own number.
    if max(numbers) == others + 1 == len(numbers) + 1:
        return None  # The numbers run from 1 and one of them is absent: it was never written.
    tile = Tile(half - 1, half - 1, int(centre.argmin()))
    if not centre.all():
        return tile, Remark.TILE_ZERO if zeros.sum() == 3 else Remark.ZERO_TWICE
    if expected in tile.squares:
        tile = tile._replace(missing=tile.squares.index(expected) + 1)
    return tile, Remark.ZERO_BLOCK


def zero_is_a_colour(board: Labelled, corners: Corners) -> bool:
    """Whether the tiles are coloured 0, 1 and 2. Two colours are too few, so 0 is not a blank."""
    tiles = np.bincount(board.ids[corners != NO_TILE])
    used = np.flatnonzero(tiles)
    if len(used) != 3 or tiles[used].min() < 2:
        return False
    return {board.labels[index] for index in used} == {0, 1, 2}


def may_be_reused(board: Labelled, blank: Mask, label: Label) -> bool:
    """Whether touching tiles may share this blank label, as when numbers wrap round to 0."""
    uses = board.uses()[~blank]
    if label != 0 or not _tile_numbers(board).any() or 2 * uses[uses > 3].sum() <= uses.sum():
        return False
    zeros = board.ids == board.labels.index(0)
    return bool(2 * _solid(zeros).sum() < zeros.sum())


def _solid(mask: Mask) -> Mask:
    """The squares in a whole 3 × 3 block, which is an area rather than tiles that touch."""
    centres = sliding_window_view(np.pad(mask, 1), (3, 3)).all(axis=(2, 3))
    return np.asarray(sliding_window_view(np.pad(centres, 1), (3, 3)).any(axis=(2, 3)))
