import random
from itertools import product

import pytest

from solver import Square, Tile
from solver.completion import SearchGaveUp, count_completions, find_completion
from tests.reference import is_l


def scattered(rng, side, attempts):
    taken = {Square(rng.randrange(side), rng.randrange(side))}
    for _ in range(attempts):
        squares = Tile(rng.randrange(side - 1), rng.randrange(side - 1), rng.randrange(4)).squares
        if taken.isdisjoint(squares):
            taken.update(squares)
    return taken


def test_a_four_by_four_board_has_one_tiling():
    assert {count_completions(4, 4, [Square(*s)]) for s in product(range(4), repeat=2)} == {1}


def test_eight_by_eight_counts_match_oeis_a233807():
    counts = {s: count_completions(8, 8, [Square(*s)]) for s in product(range(8), repeat=2)}
    assert (counts[0, 0], counts[1, 2], counts[3, 4]) == (30_355, 5_853, 13_779)
    assert sum(counts.values()) == 943_096


def test_the_search_agrees_with_the_count():
    rng = random.Random(0)
    positions = [scattered(rng, 8, rng.randrange(6)) for _ in range(150)]
    found = [find_completion(8, 8, taken) is not None for taken in positions]
    assert found == [count_completions(8, 8, taken) > 0 for taken in positions]
    assert set(found) == {True, False}


def test_a_completion_covers_exactly_what_is_left():
    taken = {Square(5, 11), *Tile(7, 7, 0).squares}
    tiles = find_completion(16, 16, taken)
    assert all(is_l(tile.squares) for tile in tiles)
    squares = [*taken, *(square for tile in tiles for square in tile.squares)]
    assert sorted(squares) == list(product(range(16), repeat=2))


def test_a_spent_budget_is_not_reported_as_impossible():
    with pytest.raises(SearchGaveUp):
        find_completion(16, 16, [Square(0, 0)], budget=10)


@pytest.mark.parametrize(
    ("height", "width", "taken", "ways"),
    [
        (5, 5, [(0, 0)], 8),
        (5, 5, [(0, 2)], 16),
        (5, 5, [(2, 2)], 32),
        (7, 7, [(0, 0)], 1_440),
        (7, 7, [(3, 3)], 736),
        (6, 6, [], 162),
        (5, 9, [], 384),
        (9, 5, [], 384),
        (2, 5, [(1, 3)], 2),
        (2, 5, [(0, 2)], 0),
        (3, 5, [], 0),
        (2, 4, [], 0),
        (1, 6, [], 0),
        (1, 1, [(0, 0)], 1),
    ],
)
def test_rectangles_are_counted_and_searched(height, width, taken, ways):
    taken = [Square(*square) for square in taken]
    assert count_completions(height, width, taken) == ways
    assert (find_completion(height, width, taken) is not None) == (ways > 0)
