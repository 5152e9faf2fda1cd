from itertools import product

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from benchmarks.causes import labelled
from solver.judging import diagnosis
from solver.judging.diagnosis import fitting_slips
from solver.textbook.running import execute
from solver.textbook.slips import SLIPS
from tests.printouts import (
    LAYOUTS,
    ROTATION_LABELS,
    SHARED_LABELS,
    by_level,
    lines,
    relabelled,
    said,
    status,
    tilings,
)
from tests.reference import recursive_grid
from webapp.homework.causes import proved_causes
from webapp.homework.checking import check

NO_CAUSES = ("", None, 0, False)


@pytest.mark.slow
@settings(max_examples=40)
@given(grid=tilings(sides=(4, 5, 6, 8)), data=st.data())
def test_a_damaged_tile_never_passes(grid, data):
    squares = [(r, c) for r, c in product(range(len(grid)), repeat=2) if grid[r][c] > 0]
    row, col = data.draw(st.sampled_from(squares))
    own, label = grid[row][col], data.draw(st.sampled_from([0, -1, 500, "erase"]))
    if label == "erase":
        # With its last tile erased from the centre, a board is one that counts from 0.
        half = len(grid) // 2
        at_centre = (np.array(grid)[half - 1 : half + 1, half - 1 : half + 1] == own).sum() == 3
        assume(not (at_centre and own == np.max(grid)))
        grid = relabelled(grid, lambda number: 0 if number == own else number)
    else:
        grid[row][col] = label
    assert [name for name, form in LAYOUTS.items() if status(form(grid), *NO_CAUSES) == 0] == []


@pytest.mark.slow
@pytest.mark.parametrize("order", ["rows", "levels"])
@pytest.mark.parametrize(("blank", "special"), [(0, -1), (0, 0), (-1, 0), (".", "X")])
def test_an_unfinished_board_is_never_valid(order, blank, special):
    for k in (1, 2, 3):
        for step in range(4**k // 3):
            grid = recursive_grid(k, 1, 0, order, step)
            assert status(lines(relabelled(grid, lambda n: n or blank, special)), *NO_CAUSES) != 0


@pytest.mark.slow
def test_tile_zero_passes_at_the_centre_wherever_the_special_square_is():
    for row, col in product(range(8), repeat=2):
        [report] = check(lines(relabelled(recursive_grid(3, row, col), lambda n: max(n - 1, 0))))
        assert report.status == 0
        assert any(note.startswith("0 marks both") for note in report.notes)


def test_an_l_of_zeros_elsewhere_is_undecided():
    [report] = check(lines(recursive_grid(3, 3, 4, step=20)))
    assert report.status == 2
    assert report.notes[0].replace("\u00a0", " ") == (
        "“0” on (6, 7), (7, 6), (7, 7) may be a tile, or may mean uncovered."
    )


@pytest.mark.parametrize("colours", ["RGB", "123", "012", ["red", "green", "blue"], "@%+"])
def test_reused_colours_are_fine(colours):
    grid = np.array(recursive_grid(3, 1, 5))
    large = {1, 2, 7, 12, 17}
    board = [
        [
            "#" if n < 0 else colours[2 if n in large else (r // 2 + c // 2) % 2]
            for c, n in enumerate(row)
        ]
        for r, row in enumerate(grid)
    ]
    assert status(lines(board)) == 0
    if len(colours[0]) == 1:
        assert status(lines(board, separator="")) == 0


@pytest.mark.parametrize("name", ROTATION_LABELS)
def test_codes_of_rotations_fix_the_tiles(name):
    grid = ROTATION_LABELS[name](recursive_grid(3, 6, 2))
    [report] = check(lines(grid))
    assert (report.status, report.special) == (0, (6, 2))
    grid[0][0] = grid[0][7]
    assert status(lines(grid), *NO_CAUSES) == 1


@pytest.mark.slow
@settings(max_examples=30)
@given(grid=tilings(sides=(4, 8, 16)))
def test_any_tiling_passes_as_rotations_and_none_is_faulty_for_its_labels(grid):
    assert [name for name, form in ROTATION_LABELS.items() if status(lines(form(grid)))] == []
    for name in ("last digit", "1 to 9", "four in turn", "alphabet", "colours", "emoji"):
        assert status(lines(SHARED_LABELS[name](grid)), *NO_CAUSES) != 1, name


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in SHARED_LABELS if name != "depth"])
def test_labels_that_touching_tiles_share_prove_nothing(name):
    for k, row, col in [(3, 0, 0), (3, 3, 4), (3, 6, 1), (4, 9, 12), (5, 2, 30)]:
        [report] = check(lines(SHARED_LABELS[name](recursive_grid(k, row, col))))
        assert (report.status in (0, 2), report.causes) == (True, [])


def test_a_count_from_0_that_ends_at_the_centre_is_not_blamed():
    assert status("0 0 1 1\n0 4 -1 1\n2 4 4 3\n2 2 3 3") == 2


def test_a_board_of_one_label_is_not_a_rotation():
    assert status("1 1\n1 1", *NO_CAUSES) == 2


def test_a_doubt_comes_with_what_would_settle_it():
    words = said(lines(by_level(recursive_grid(3, 1, 5), int, "X")))
    assert words.startswith("Cannot tell")
    assert "The recursion's tiles fit these labels" in words
    assert "give each tile a number of its own" in words


def test_shared_labels_are_faulty_when_no_cutting_exists():
    text = "A A A A\nB A A C\nB B X C\nD D D C"
    assert (status(text), "“C” do not form an L-shaped tile" in said(text)) == (1, True)


@pytest.mark.parametrize("order", ["rows", "columns", "levels"])
def test_the_order_is_recognised(order):
    [report] = check(lines(recursive_grid(3, 5, 1, order)))
    assert report.notes[-1] == f"It matches the recursion in this order: {order}."


def buggy_board(bug):
    board, counter = [[0] * 8 for _ in range(8)], [0]
    board[1][2] = -1

    def cover(top, left, row, col, size, passed):
        if size == (2 if bug == "stops early" else 1):
            return
        counter[0] += 1
        tile, s = passed + 1 if bug == "by value" else counter[0], size // 2
        for down, right in product((0, 1), repeat=2):
            r, c = row, col
            inside = (row >= top + s, col >= left + s) == (down, right)
            if bug == "> for >=" and down and right:
                inside = row > top + s and col >= left + s
            if not inside:
                r, c = top + s - 1 + down, left + s - 1 + right
                astray = bug == "wrong corner" and (down, right) == (1, 0)
                board[r][left if astray else c] = counter[0] if bug == "global" else tile
            if not (bug == "missing call" and down and right and size == 8):
                cover(top + down * s, left + right * s, r, c, s, tile)

    cover(0, 0, 1, 2, 8, 0)
    return lines(board)


@pytest.mark.parametrize(
    ("bug", "words"),
    [
        ("global", "after the calls have changed it"),
        ("by value", "passed by value"),
        ("wrong corner", "assignment for the bottom-left sub-board"),
        ("> for >=", "test for the bottom-right sub-board"),
    ],
)
def test_a_slip_is_named_and_leads_to_its_line(bug, words):
    [report] = check(buggy_board(bug))
    assert (report.status, words in report.causes[0].text) == (1, True)
    assert [report.causes[0].trace[name] for name in ("k", "row", "col")] == [3, 1, 2]


def test_a_special_square_that_is_not_shown_is_not_stated_as_fact():
    unmarked = buggy_board("wrong corner").replace("-1", "0")
    assert "does not show its special square" in said(unmarked)
    assert "does not show its special square" not in said(buggy_board("wrong corner"))


def test_without_a_slip_the_first_wrong_call_is_shown():
    [report] = check(buggy_board("missing call"))
    assert (report.status, report.causes) == (1, [])
    assert "differs from the recursion's is chessBoard(4, 4, 4, 4, 4)" in report.lines()[-1]


def test_tiles_that_share_a_label_are_not_said_to_differ():
    grid = by_level(recursive_grid(3, 1, 2), int, -1)
    grid[7][7] = 9
    assert "is chessBoard(6, 6, 6, 6, 2)" in said(lines(grid))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("2 2 3 3\n2 1 -1 3\n4 1 5 5\n4 4 5 5", "do not form an L-shaped tile: (1, 1), (2, 1)."),
        ("2 2 3 3\n2 1 -1 3\n4 1 1 5\n4 4 5 -1", "second special square: “-1” on (3, 3)."),
        ("2 2 3 3\n2 1 -1 3\n0 1 1 5\n4 4 5 5", "Left uncovered: (2, 0)."),
    ],
)
def test_faults_are_named(text, words):
    assert (status(text, *NO_CAUSES), words in said(text, *NO_CAUSES)) == (1, True)


@pytest.mark.parametrize("mark", range(1, 23))
def test_a_special_square_with_a_tiles_number_is_never_blamed(mark):
    [report] = check(lines(relabelled(recursive_grid(3, 6, 2), int, mark)))
    assert (report.status != 1, report.causes) == (True, [])


def test_a_cause_holds_for_every_input_that_fits():
    # One bug prints this for (0, 0), and quite another for (1, 1).
    board = labelled([[0, 1], [1, 0]])
    specials = {fit.special for fit in fitting_slips(board)}
    assert len(specials) > 1
    for cause, special in product(proved_causes(board, None), specials):
        assert fitting_slips(board, special, [SLIPS[cause.slip]])


def test_an_exact_cause_leads_and_stands_with_one_fault():
    [report] = check(buggy_board("global"))
    assert report.lines()[1].startswith(
        "One bug explains this output. The assignments use the counter"
    )
    assert (len(report.causes), len(report.notes)) == (1, 2)


def test_only_the_first_faulty_boards_of_a_printout_are_searched_for_a_cause():
    reports = check("Next:\n".join([buggy_board("wrong corner")] * 12))
    assert [(one.status, bool(one.causes)) for one in reports] == [(1, True)] * 10 + [
        (1, False)
    ] * 2


@pytest.mark.parametrize("label", [999, 0, 7])
def test_a_near_miss_runs_few_programs(label, monkeypatch):
    runs, grid = [], recursive_grid(4, 3, 9)
    grid[12][5] = label
    monkeypatch.setattr(diagnosis, "execute", lambda *run: runs.append(execute(*run)))
    assert status(lines(grid)) == 1
    assert len(runs) < 50


def test_a_sub_board_of_a_larger_board_does_not_pass():
    corner = lines([row[:4] for row in recursive_grid(4, 9, 9)[:4]])
    assert (status(corner), "part of a larger board" in said(corner)) == (2, True)
