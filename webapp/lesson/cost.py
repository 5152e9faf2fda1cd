"""The Complexity tab: the calls made so far, and the recurrence unrolled for this board."""

from typing import NamedTuple

from solver import Tiling
from solver.board import tiles_in
from solver.progress import calls_made

_MOST_UNROLLED = 3


class Cost(NamedTuple):
    calls: int
    all_calls: int
    unrolled: list[str]
    """The formulas that together say T(k) = … = all_calls. A line may break between them."""


def cost(tiling: Tiling) -> Cost:
    k, all_calls = tiling.k, tiles_in(2 * tiling.side)
    terms = [f"{4**depth:,}T({k - depth}) + {tiles_in(2**depth):,}" for depth in range(1, k + 1)]
    if k > _MOST_UNROLLED:
        terms = [terms[0], "⋯", f"4^{k}T(0) + (4^{k} − 1)/3"]
    unrolled = [f"T({k})", *(f"= {term}" for term in terms), f"= {all_calls:,}"]
    return Cost(calls_made(tiling), all_calls, unrolled)
