import re
from itertools import permutations

import numpy as np
import pytest

from benchmarks.causes import BLOCKS, HEAD, faulty_boards, is_true, labelled, printed
from solver import Square
from solver.judging.diagnosis import fitting_slips
from solver.judging.verdict import Labelled
from solver.textbook.running import writes_of
from solver.textbook.slips import SLIPS
from tests.reference import recursive_grid


def edited(quadrant, right, wrong):
    assert right in BLOCKS[quadrant]
    return [*BLOCKS[:quadrant], BLOCKS[quadrant].replace(right, wrong, 1), *BLOCKS[quadrant + 1 :]]


def named(grid, special=None):
    return [fit.slip.name for fit in fitting_slips(labelled(grid), special)]


BOUNDARY = edited(3, "dr >= tr + s", "dr > tr + s")
LATE = [block.replace("= t\n", "= tile\n") for block in BLOCKS]


@pytest.mark.parametrize("mark", [-1, 0, 99])
@pytest.mark.parametrize("order", [(0, 1, 2, 3), (3, 0, 2, 1)])
def test_a_slip_is_found_in_its_own_quadrant_in_any_order(mark, order):
    names = named(printed(HEAD, [BOUNDARY[q] for q in order], 8, (1, 2), mark, 1))
    assert "br-test-row-boundary" in names
    assert all(name.startswith("br-test") for name in names)


def test_tiles_may_count_from_any_number_or_be_letters():
    grid = np.array(printed(HEAD, BOUNDARY, 8, (1, 2), -1, 1))
    for first in (0, 10):
        assert "br-test-row-boundary" in named(np.where(grid > 0, grid - 1 + first, grid))
    ids, numbers = labelled(grid)
    letters = Labelled(ids, ["#" if n < 0 else chr(64 + n) for n in numbers])
    assert "br-test-row-boundary" in [fit.slip.name for fit in fitting_slips(letters)]


def test_a_slip_of_the_counter_needs_the_very_numbers():
    grid = np.array(printed(HEAD, LATE, 8, (2, 5), -1, 1))
    assert named(grid) == named(np.where(grid > 0, grid + 7, grid)) == ["counter-late"]
    assert named(np.where(grid > 0, 30 - grid, grid)) == []


def test_a_slip_must_fit_the_given_input():
    grid = printed(HEAD, BOUNDARY, 8, (1, 2), -1, 1)
    assert named(grid, Square(1, 2)) and not named(grid, Square(6, 1))


def test_a_board_that_was_spoilt_by_hand_has_no_cause():
    grid = recursive_grid(3, 3, 4)
    grid[0][0], grid[7][7] = grid[7][7], grid[0][0]
    assert named(grid) == []


@pytest.mark.slow
def test_programs_edited_as_text_get_true_causes():
    boards = list(faulty_boards(8, 60))
    fits = [fitting_slips(labelled(grid)) for grid in boards]
    assert len([found for found in fits if found]) >= 0.9 * len(boards)
    assert all(is_true(f, grid) for grid, found in zip(boards, fits, strict=True) for f in found)


@pytest.mark.slow
def test_the_quick_search_rules_out_no_slip_that_fits():
    orders = list(permutations(range(4)))
    for n, slip in enumerate(SLIPS.values()):
        side = (4, 8, 16)[n % 3]
        special = Square(n * 5 % side, n * 3 // 2 % side)
        grid = np.zeros((side, side), int)
        grid[special] = -(n % 2)
        for row, col, value in writes_of(slip.program, side, special, orders[n % 24]):
            if 0 <= row < side and 0 <= col < side:
                grid[row, col] = value
        assert fitting_slips(labelled(grid), None, [slip]), slip.name


@pytest.mark.parametrize(
    ("name", "blocks"),
    [
        ("tr-write-next", edited(1, "= t\n", "= tile + 1\n")),
        ("bl-midpoint", [*BLOCKS[:2], re.sub(r"t[rc] \+ s", "s", BLOCKS[2]), BLOCKS[3]]),
        ("counter-after", [re.sub(r"(.*= t)\n(.*)", r"\2\n\1ile", block) for block in BLOCKS]),
        ("br-else-origin-from-special", edited(3, "tr + s, tc + s, tr", "dr + s, dc + s, tr")),
    ],
)
def test_slips_that_move_a_line_or_run_through_one(name, blocks):
    assert name in named(printed(HEAD, blocks, 8, (2, 5), -1, 4))


@pytest.mark.parametrize(
    ("blocks", "name"),
    [
        (edited(3, "dr >= tr + s", "dc >= tr + s"), "br-test-row-other-variable"),
        (edited(3, "dc >= tc + s", "dc >= tr + s"), "br-test-col-other-axis"),
        (edited(3, "dr >= tr + s", "dr == tr + s"), "br-test-row-equal"),
        (edited(3, "dr >= tr + s", "dr >= tr + s - 1"), "br-test-row-less"),
        ([block.replace(">=", ">") for block in BLOCKS], "boundaries-after"),
    ],
)
def test_a_wrong_variable_or_a_habit_in_the_tests_is_named(blocks, name):
    assert name in named(printed(HEAD, blocks, 8, (6, 1), -1, 1))
