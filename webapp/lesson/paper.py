"""What goes on paper: the steps that are worth a slide, and the worksheet's questions."""

from typing import NamedTuple

from solver import Tiling
from solver.board import tiles_in
from solver.progress import calls_made
from webapp.text.words import call_name


def key_steps(tiling: Tiling) -> list[int]:
    """The empty board, the first few tiles, and the first and last tile of each major part."""
    total, steps = tiling.total, {0, _tile_beside_special(tiling)}
    if tiling.depth_first:
        # Every tile until the first 4 × 4 is covered; then each largest sub-board's first and last.
        steps.update(range(tiling.k + 4))
        for quadrant in tiling.children(tiling.root) if tiling.k > 1 else ():
            steps |= {quadrant.number, quadrant.number + tiles_in(quadrant.size) - 1}
    else:
        # Every tile of the first two levels; then the first and last tile of each other level.
        steps.update(range(6))
        for depth in range(1, tiling.k + 1):
            steps |= {tiles_in(2**depth), tiles_in(2**depth) + 1}
    return sorted(step for step in steps if step <= total)


def _tile_beside_special(tiling: Tiling) -> int:
    call = tiling.root
    while call.size > 2:
        call = next(child for child in tiling.children(call) if child.region.holds(tiling.special))
    return call.number


class Answers(NamedTuple):
    """The answers to the worksheet's questions about one board."""

    first_tiles: Tiling
    asked: Tiling
    """The run at the step whose call stack the student must write down."""
    calls: list[str]
    tiles: int
    calls_in_all: int
    levels: list[int]
    """How many calls there are on boards of each size, from the whole board to 1 × 1."""


def answers(tiling: Tiling, seed: int, base: int) -> Answers:
    """The seed picks the step to ask about: a 2 × 2 sub-board in the run's second half."""
    late = map(tiling.at, range(max(4, tiling.total // 2), tiling.total))
    deepest = [one for one in late if one.calls[-1].size == 2]
    asked = deepest[seed % len(deepest)]
    return Answers(
        tiling.at(3),
        asked,
        [call_name(call, base) for call in asked.calls],
        tiling.total,
        calls_made(tiling.at(tiling.total)),
        [4**depth for depth in range(tiling.k + 1)],
    )
