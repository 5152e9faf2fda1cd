"""A run on a huge board, summed up for blocks of squares so that it fits on a screen."""

import numpy as np
from numpy.typing import NDArray

from solver.board import Region, Square, tiles_in
from solver.bulk import overlap
from solver.calls import Call
from solver.progress import laid_by_depth
from solver.tiling import Tiling


def coarsened(tiling: Tiling, block: int) -> Tiling:
    """The same run on the board whose squares are this board's block × block sub-boards.

    Each of its tiles is a large L that whole tiles of this board fill exactly.
    """
    k = tiling.k - block.bit_length() + 1
    special = Square(tiling.row // block, tiling.col // block)
    return Tiling(k, *special, tiling.order, sum(laid_by_depth(tiling)[:k]))


def shares_laid(tiling: Tiling, region: Region, block: int) -> NDArray[np.float64]:
    """For each block × block sub-board of the region, the share of its own tiles that is laid."""
    out = np.zeros((region.size // block,) * 2)
    blocks = region.in_blocks(block)

    def fill(call: Call) -> None:
        if shared := overlap(call.region.in_blocks(block), blocks):
            while call.size > block:
                call = tiling.child(call, 0)
            out[shared[1]] = call.laid(tiling.order, tiling.step) / tiles_in(block)

    # Away from the path to the newest tile, all the blocks of a sub-board have as many tiles laid.
    for call in tiling.calls:
        if call.size > block:
            for child in tiling.children(call):
                fill(child)
    return out
