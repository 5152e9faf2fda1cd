"""The Cost tab: the work so far, level by level, and the recurrence with this board's numbers."""

from typing import NamedTuple

from solver import Tiling
from solver.board import tiles_in
from solver.progress import calls_made, laid_by_depth
from webapp.drawing.palette import level_colour


class Bar(NamedTuple):
    size: int
    laid: int
    total: int
    colour: int


class Cost(NamedTuple):
    calls: int
    all_calls: int
    bars: list[Bar]
    unrolled: list[str]
    """The successive right-hand sides of T(side) = …"""


def cost(tiling: Tiling) -> Cost:
    k, side = tiling.k, tiling.side
    bars = [
        Bar(side >> depth, laid, 4**depth, level_colour(k - depth))
        for depth, laid in enumerate(laid_by_depth(tiling))
    ]
    terms = [f"{4**d:,} T({side >> d}) + {tiles_in(2**d):,}" for d in range(1, k + 1)]
    unrolled = terms if k <= 3 else [*terms[:2], "…", terms[-1]]
    return Cost(calls_made(tiling), tiles_in(2 * side), bars, unrolled)
