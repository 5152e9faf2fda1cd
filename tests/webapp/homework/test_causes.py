import numpy as np

from benchmarks.causes import BLOCKS, HEAD, labelled, printed
from solver import Square
from solver.textbook.running import writes_of
from solver.textbook.slips import SLIPS
from webapp.homework.causes import proved_causes

SPECIAL = Square(1, 2)


def told(grid, slip):
    return next(c.text for c in proved_causes(labelled(grid), SPECIAL) if c.slip == slip)


def test_a_cause_says_when_its_numbers_are_not_the_students():
    blocks = [*BLOCKS[:3], BLOCKS[3].replace("dr >= tr + s", "dr > tr + s")]
    grid = np.array(printed(HEAD, blocks, 8, (1, 2), -1, 1))
    assert told(grid, "br-test-row-boundary").endswith(
        "should be `if (dr >= tr + s && dc >= tc + s)`."
    )
    backwards = np.where(grid > 0, 30 - grid, grid)
    assert told(backwards, "br-test-row-boundary").endswith(
        "It would label the tiles differently from yours."
    )


def test_a_cause_says_when_it_writes_off_the_board():
    roomy = np.zeros((16, 16), int)
    for row, col, number in writes_of(SLIPS["br-write-col-more"].program, 8, SPECIAL, range(4)):
        roomy[row, col] = number
    roomy[SPECIAL] = -1
    assert roomy[:, 8].any()
    assert "also writes off the board" in told(roomy[:8, :8], "br-write-col-more")
