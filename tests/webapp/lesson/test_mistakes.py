import itertools

import pytest

from solver import ORDERS, Square, Tile, Tiling
from webapp.lesson.mistakes import correction

WRONG_TURN = "Right place, but turned the wrong way."


@pytest.mark.parametrize("order", ORDERS)
def test_the_right_corner_in_another_rotation_is_a_wrong_turn(order):
    finished = Tiling(3, 1, 5, order)
    for step, missing in itertools.product(range(finished.total), range(4)):
        answer = finished.tile(step + 1)
        guess = Tile.with_corner(answer.corner, missing)
        if guess == answer:
            assert correction(finished.at(step), guess) is None
        elif all(map(finished.region.holds, guess.squares)):
            assert correction(finished.at(step), guess).verdict == WRONG_TURN


@pytest.mark.parametrize(
    ("step", "corner", "missing", "verdict", "reason"),
    [
        (0, (4, 3), 0, WRONG_TURN, "leave out the top-right sub-board"),
        (0, (3, 3), 3, WRONG_TURN, "reaches into the top-right sub-board"),
        (0, (0, 0), 3, "Not at the centre.", "the whole board"),
        (1, (0, 1), 3, "Not at the centre.", "sub-board at (0,\xa00)"),
        (6, (0, 4), 3, "Not at the centre.", "sub-board at (0,\xa04)"),
        (1, (6, 6), 0, "Wrong sub-board.", "chessBoard(0, 0, 3, 3, 4)"),
    ],
)
def test_each_mistake_has_its_words(step, corner, missing, verdict, reason):
    said = correction(Tiling(3, 1, 5, step=step), Tile.with_corner(Square(*corner), missing))
    assert said.verdict == verdict
    assert reason in said.reason
