"""How far a run has come: what is laid, what has returned and what is waiting."""

from itertools import pairwise

from solver.board import tiles_in
from solver.calls import Call, clamp
from solver.tiling import Tiling


def at_work(tiling: Tiling) -> Call | None:
    """The call that laid the newest tile. None before the first tile, and after the last."""
    return tiling.calls[-1] if tiling.step and not tiling.finished else None


def laid_by_depth(tiling: Tiling) -> list[int]:
    """The tiles laid at each depth of the recursion, from the root's down."""
    if not (tiling.depth_first and tiling.calls):
        return [clamp(tiling.step - tiles_in(2**depth), 4**depth) for depth in range(tiling.k)]
    earlier = [0]
    for call, child in pairwise(tiling.calls):
        earlier.append(4 * earlier[-1] + tiling.visit_of(call, child.board.covered))
    below = range(1, tiling.k - len(earlier) + 1)
    return [count + 1 for count in earlier] + [earlier[-1] * 4**depth for depth in below]


def calls_made(tiling: Tiling) -> int:
    """How many calls have been made, counting the 1 × 1 ones and any that wait in the queue."""
    if tiling.depth_first and tiling.step:
        return tiling.step + 4 * laid_by_depth(tiling)[-1]
    return 1 + 4 * tiling.step if tiling.step or tiling.finished else 0


def queued(tiling: Tiling) -> range:
    """In `levels`, the numbers of the calls that wait in the queue."""
    return range(tiling.step + 1, min(1 + 4 * tiling.step, tiling.total) + 1)


def next_finish(tiling: Tiling) -> int:
    """The next step that completes a sub-board on the call stack or, in `levels`, a level."""
    if tiling.depth_first:
        ends = [call.number + tiles_in(call.size) - 1 for call in tiling.calls]
    else:
        ends = [tiles_in(2**depth) for depth in range(tiling.k)]
    return min((end for end in ends if end > tiling.step), default=tiling.total)
