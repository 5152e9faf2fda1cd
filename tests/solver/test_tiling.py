import random
from itertools import product

import numpy as np
import pytest

from solver import ORDERS, Region, Tiling, bulk, overview, progress
from tests.reference import is_l, recursive_grid, recursive_run

every_order = pytest.mark.parametrize("order", ORDERS)


def arguments(call):
    return (*call.region[:2], *call.board.covered, call.size)


def random_tiling(rng, k, order):
    side = 2**k
    step = rng.randint(1, side * side // 3)
    return Tiling(k, rng.randrange(side), rng.randrange(side), order, step)


def test_the_textbook_boards():
    assert Tiling(3, 3, 4).grid()[3:5].tolist() == [
        [5, 5, 6, 1, -1, 10, 11, 11],
        [13, 13, 14, 1, 1, 18, 19, 19],
    ]
    columns = Tiling(2, 1, 0, "columns").grid()
    assert columns.tolist() == [[2, 2, 4, 4], [-1, 2, 1, 4], [3, 1, 1, 5], [3, 3, 5, 5]]
    assert columns.T.tolist() == Tiling(2, 0, 1).grid().tolist()


@every_order
@pytest.mark.parametrize("k", range(5))
def test_every_special_square_matches_a_plain_recursion(k, order):
    for row, col in product(range(2**k), repeat=2):
        assert Tiling(k, row, col, order).grid().tolist() == recursive_grid(k, row, col, order)


@every_order
def test_every_step_resumes_where_a_plain_recursion_stands(order):
    _, stacks = recursive_run(4, 5, 10, order)
    for step, stack in enumerate(stacks, 1):
        tiling = Tiling(4, 5, 10, order, step)
        expected = recursive_grid(4, 5, 10, order, step)
        assert [arguments(call) for call in tiling.calls] == stack
        assert tiling.grid().tolist() == expected
        assert [tiling.number_at(7, col) for col in range(16)] == expected[7]
        row, col = tiling.calls[-1].board.covered
        assert tiling.calls[-1].covered_by == expected[row][col]
        depths = [len(earlier) - 1 for earlier in stacks[:step]]
        assert progress.laid_by_depth(tiling) == [depths.count(depth) for depth in range(4)]


@every_order
@pytest.mark.slow
def test_a_board_larger_than_a_stamp_matches_part_way(order):
    assert Tiling(9, 300, 77, order, 60_000).grid().tolist() == recursive_grid(
        9, 300, 77, order, 60_000
    )


@every_order
@pytest.mark.parametrize("k", [4, 5, 6])
def test_a_finished_board_of_many_stamps_matches_a_plain_recursion(k, order, monkeypatch):
    monkeypatch.setattr(bulk, "STAMP_SIZE", 8)
    monkeypatch.setattr(np, "setbufsize", lambda size: None)  # It refuses so small a buffer.
    last = 2**k - 1
    for row, col in [(0, 0), (last, last), (8, 7), (3, last - 2)]:
        assert Tiling(k, row, col, order).grid().tolist() == recursive_grid(k, row, col, order)


@every_order
@pytest.mark.parametrize("k", range(5, 21))
def test_random_tiles_of_large_boards_are_ls_that_hold_their_squares(k, order):
    rng = random.Random(k)
    for _ in range(10):
        tiling = random_tiling(rng, k, order)
        squares = tiling.tile(tiling.step).squares
        assert is_l(squares)
        assert {tiling.number_at(*square) for square in squares} == {tiling.step}
        assert tiling.at(tiling.step - 1).number_at(*squares[0]) == 0
        finished = tiling.at(tiling.total)
        square = (rng.randrange(2**k), rng.randrange(2**k))
        if square != tiling.special:
            assert square in finished.tile(finished.number_at(*square)).squares


@every_order
def test_a_region_of_a_huge_board_matches_its_squares(order):
    tiling = random_tiling(random.Random(1), 20, order)
    top, left, _ = tiling.tile(tiling.step)
    region = Region(top - 7, left - 5, 16)
    expected = [[tiling.number_at(top - 7 + r, left - 5 + c) for c in range(16)] for r in range(16)]
    assert bulk.numbers(tiling.root, tiling.order, tiling.step, region).tolist() == expected
    call = tiling.calls[-1]
    row, col = call.tile.corner
    kind = bulk.kinds(tiling.root, region)[row - region.top, col - region.left]
    assert divmod(kind, 4) == (call.level, call.tile.missing)


@every_order
def test_the_overview_tells_how_much_of_each_block_is_covered(order):
    rng = random.Random(2)
    for _ in range(30):
        tiling = random_tiling(rng, 6, order)
        covered = (tiling.grid() != 0).reshape(16, 4, 16, 4).sum(axis=(1, 3))
        coarse = overview.coarsened(tiling, 4).grid() != 0
        assert np.allclose(overview.shares_laid(tiling, tiling.region, 4) * 15 + coarse, covered)


def test_each_large_l_of_the_overview_is_made_of_whole_tiles():
    tiling = Tiling(5, 9, 20)
    large = np.kron(overview.coarsened(tiling, 4).grid(), np.ones((4, 4), int))
    assert len(set(zip(tiling.grid().flat, large.flat, strict=True))) == tiling.total + 1


@pytest.mark.parametrize(
    ("order", "step", "calls", "finish"),
    [
        ("rows", 0, 0, 21),
        ("rows", 2, 2, 6),
        ("rows", 3, 7, 6),
        ("rows", 6, 22, 21),
        ("rows", 21, 85, 21),
        ("levels", 0, 0, 1),
        ("levels", 1, 5, 5),
        ("levels", 5, 21, 21),
        ("levels", 21, 85, 21),
    ],
)
def test_calls_made_and_the_next_finish(order, step, calls, finish):
    tiling = Tiling(3, 3, 4, order, step)
    assert (progress.calls_made(tiling), progress.next_finish(tiling)) == (calls, finish)


@pytest.mark.parametrize(
    ("values", "name"),
    [
        ((21, 0, 0), "k"),
        ((-1, 0, 0), "k"),
        ((2, 4, 0), "row"),
        ((2, 0, -1), "col"),
        ((2, 0, 0, "spiral"), "order"),
        ((2, 0, 0, "rows", 6), "step"),
    ],
)
def test_a_value_out_of_range_is_named(values, name):
    with pytest.raises(ValueError, match=f"^{name} must"):
        Tiling(*values)


def test_grid_refuses_past_its_limit():
    with pytest.raises(ValueError, match="k = 13"):
        Tiling(14, 0, 0).grid()
